"""The training scripts and examples, for a few hundred steps each."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from gymnasium import spaces

from q2gym import learning
from q2gym.cli import main

torch = pytest.importorskip("torch", reason="it needs the train extra")
pytest.importorskip("tyro", reason="it needs the train extra")

ROOT = Path(__file__).parent.parent.parent
PPO, SELFPLAY = ROOT / "scripts" / "train_ppo.py", ROOT / "scripts" / "train_selfplay.py"
TINY = "--folder run --worlds 4 --horizon 32 --width 16 --episodes 2 --threads 1 --device cpu"
BLIND = "--observation status --no-video"


def command(script, arguments):
    return [sys.executable, script, *TINY.split(), *arguments.split()]


def run(command, folder, **settings):
    settings["OMP_NUM_THREADS"] = "1"  # torch's threads crawl when other tests have the cores
    result = subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def progress(folder):
    return learning.Checkpoint.load(folder / "run" / "agent.safetensors").progress


def charted(run):
    """The run's points, as they are read back from the table beside a picture of its curve."""
    import learning_curves

    picture = run.with_name("curves.png")
    for runs in [str(run)], []:
        picture.unlink(missing_ok=True)
        result = CliRunner().invoke(learning_curves.main, [str(picture), *runs])
        assert picture.exists(), result.output
    return learning_curves.read_table(picture.with_suffix(".csv"))[run.name]


def test_ppo_leaves_logs_a_curve_a_video_and_a_checkpoint_that_the_commands_take(tmp_path):
    arguments = "--steps 512 --observation rgb status --recurrent --imitation 0.5"
    run(command(PPO, arguments), tmp_path)
    folder, checkpoint = tmp_path / "run", str(tmp_path / "run" / "agent.safetensors")
    for pattern in "events.out.tfevents.*", "curve.png", "*.mp4":
        assert next(folder.glob(pattern)).stat().st_size > 100
    again = tmp_path / "again.json"
    CliRunner().invoke(main, ["eval", checkpoint, "--episodes", "2", "--json", str(again)])
    assert json.loads(again.read_text()) == json.loads((folder / "evaluation.json").read_text())
    video = tmp_path / "agent.mp4"
    arguments = ["record", "Quake2-TargetPractice-v0", str(video), "--policy", checkpoint]
    result = CliRunner().invoke(main, arguments)
    assert video.exists(), result.output


def test_ppo_learns(tmp_path):
    arguments = (
        "--steps 80000 --worlds 32 --width 64 --learning-rate 0.003 --episodes 25 --no-video"
    )
    output = run(command(PPO, f"{arguments} --observation entities"), tmp_path)
    assert int(re.search(r"success (\d+)%", output)[1]) >= 80
    steps, _, success, imitates = charted(tmp_path / "run")[-1]
    assert (steps, imitates) == (progress(tmp_path)["steps"], False)
    assert success == pytest.approx(progress(tmp_path)["curve"][-1][2], abs=0.006)


def test_replayed_actions_succeed_until_episodes_differ(tmp_path):
    import replayed_baseline

    def success(**options):
        agent = learning.Agent.for_spaces(spaces.Box(0, 1), spaces.Discrete(2), width=16)
        learning.Checkpoint(agent, "Quake2-RocketJump-v0", options).save(tmp_path / "agent")
        result = CliRunner().invoke(replayed_baseline.main, [str(tmp_path / "agent")])
        return int(re.search(r"success (\d+)%", result.output)[1])

    assert success() > success(sticky_actions=0.25, randomise={"yaw": [0, 360]})


def test_a_killed_run_resumes(tmp_path):
    endless = command(PPO, f"{BLIND} --steps 100000000 --save-seconds 0")
    with subprocess.Popen(endless, cwd=tmp_path) as process:
        while process.poll() is None and not (tmp_path / "run" / "agent.safetensors").exists():
            time.sleep(0.1)
        time.sleep(0.5)
        process.kill()
    before = progress(tmp_path)
    run(command(PPO, f"{BLIND} --steps {before['steps'] + 256}"), tmp_path)
    after = learning.Checkpoint.load(tmp_path / "run" / "agent.safetensors")
    assert after.progress["steps"] == before["steps"] + 256
    assert after.progress["curve"][: len(before["curve"])] == before["curve"]
    assert after.moments["0.step"] == after.progress["steps"] / 128 * 8  # updates, all counted
    with pytest.raises(AssertionError, match="choose another --folder"):
        run(command(PPO, f"{BLIND} --width 32"), tmp_path)


SAVE_EACH_RANK = """
import sys, gymnasium as gym, tyro, train_ppo
args = tyro.cli(train_ppo.Args)
def run():
    envs = gym.make_vec(args.id, args.worlds, autoreset_mode="same_step", **args.env_options())
    def note(result): result.progress["place"] = envs.games[0].player.origin
    result = train_ppo.train(args, envs, before_update=note)
    result.save(f"rank-{train_ppo.RANK}")
train_ppo.launch(args, run)
"""


def test_two_ranks_play_different_worlds_and_keep_the_same_weights(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (script := tmp_path / "ranks.py").write_text(SAVE_EACH_RANK)
    torchrun = "-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1"
    torchrun += f" --master-port {port}"
    python, *rest = command(script, f"{BLIND} --steps 1024")
    path = os.pathsep.join([str(ROOT), str(PPO.parent)])
    loopback = {"GLOO_SOCKET_IFNAME": socket.if_nameindex()[0][1], "PYTHONPATH": path}
    run([python, *torchrun.split(), *rest], tmp_path, **loopback)
    first, second = (learning.Checkpoint.load(tmp_path / f"rank-{rank}") for rank in (0, 1))
    assert first.progress["place"] != second.progress["place"]
    assert all(map(torch.equal, first.agent.parameters(), second.agent.parameters()))
    assert progress(tmp_path)["steps"] == 1024


def test_selfplay_fills_its_pool_and_is_rated_against_each_skill(tmp_path):
    arguments = "--steps 512 --minibatches 2 --pool-steps 128 --minutes 0.1 --no-video"
    output = run(command(SELFPLAY, arguments), tmp_path)
    assert len(list((tmp_path / "run" / "pool-0").iterdir())) == 4
    assert re.findall(r"^\| (\d) \|", output, re.M) == list("12345")


def test_the_example_for_stable_baselines(tmp_path):
    pytest.importorskip("stable_baselines3", reason="it needs the sb3 extra")
    assert "100 episodes" in run([sys.executable, ROOT / "examples/train_sb3.py", "500"], tmp_path)
    assert charted(tmp_path / "runs" / "SB3-TargetPractice_1")[0][0] == 1024


def test_the_notebook(tmp_path):
    pytest.importorskip("IPython", reason="it needs IPython")
    pytest.importorskip("stable_baselines3", reason="it needs the sb3 extra")
    cells = json.loads((ROOT / "examples" / "first_agent.ipynb").read_text("utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    (script := tmp_path / "notebook.py").write_text(re.sub(r"STEPS = [\d_]+", "STEPS = 500", code))
    run([sys.executable, script], tmp_path, Q2GYM_DATA="nowhere", MPLBACKEND="agg")
    assert next(tmp_path.rglob("*.mp4")).stat().st_size > 1000
