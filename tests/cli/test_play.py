import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from q2gym.cli import main
from q2gym.runtime.compiling import NO_DATA, blueprint_source
from q2gym.wrappers.replays import Replay
from tests.wrappers.conftest import desk
from tests.wrappers.footage import HALL

__all__ = ["desk"]

ROOT = Path(__file__).parents[2]
# `q2gym play` itself, which also prints the player after each step.
REPORTING = """
import json
from q2gym.cli import main
from q2gym.wrappers.drivers import Driver

def after_step(self, after_step=Driver.after_step):
    after_step(self)
    player = self._game.player
    print(json.dumps({
        "x": player.origin[0], "yaw": player.view_angles[1], "weapon": player.weapon,
        "shells": player.inventory["ammo_shells"],
        "miss": abs(self._expected - player.origin).max(),
    }), flush=True)

Driver.after_step = after_step
main()
"""


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.delenv("Q2GYM_DATA", raising=False)
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "data")


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def run(line, status=0):
    result = CliRunner().invoke(main, ["play", *line.split()], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def environment(**variables):
    unwanted = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"SDL_AUDIODRIVER": "dummy"} | variables


def test_real_keys_and_mouse_play_and_the_replay_verifies(display, tmp_path):
    (tmp_path / "hall.bsp").write_bytes(blueprint_source(HALL, NO_DATA).build(draft=True))
    (tmp_path / "keys.cfg").write_text("set sensitivity 5")
    command = [sys.executable, "-c", REPORTING, "play", tmp_path / "hall.bsp", "--size", "320x240"]
    command += ["--replay", tmp_path / "replays", "--bindings", tmp_path / "keys.cfg"]
    command += ["--set", "loadout={'shotgun': 1, 'shells': 20}"]
    variables, steps = environment(DISPLAY=display, SDL_VIDEODRIVER="x11"), []

    def send(events, until):
        if events:
            subprocess.run(["xdotool", *events.split()], env=variables, check=True)
        for _ in range(100):
            steps.append(json.loads(game.stdout.readline()))
            if until(steps[-1]):
                return
        pytest.fail(f"after {events!r} the player is {steps[-1]}")

    with subprocess.Popen(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE) as game:
        try:
            send("", until=lambda _: len(steps) > 5)
            send("keydown w", until=lambda player: player["x"] > 100)
            yaw = steps[-1]["yaw"] - 300 * 5 * 0.022
            send("keyup w mousemove_relative 300 0", until=lambda now: abs(now["yaw"] - yaw) < 0.1)
            send("key space click 1", until=lambda player: player["shells"] == 19)
            send("key 1", until=lambda player: player["weapon"] == "weapon_blaster")
            subprocess.run(["xdotool", "key", "F10"], env=variables, check=True)
            assert game.wait(60) == 0
        finally:
            game.kill()
    assert max(step["miss"] for step in steps) == 0
    replay = Replay(*(tmp_path / "replays").glob("*.q2replay"))
    assert len(replay) >= len(steps)
    replay.verify()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_it_says_so(tmp_path):
    command, variables = [sys.executable, "-m", "q2gym", "play"], environment()
    variables["XDG_RUNTIME_DIR"] = str(tmp_path)  # where Wayland would be found
    result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert result.returncode == 1
    assert "there is no display" in result.stderr and "Traceback" not in result.stderr


def test_without_pygame_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    assert 'pip install "q2gym[play]"' in run("", status=1)


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("", "Quake2-outpost_campaign-v0"),
        ("TargetPractice", "Quake2-TargetPractice-v0"),
        ("--bots 2", "Quake2-arena-v0-against-2"),
        (
            "arena --bots 1 --against mine:wait --set observation=status",
            "Quake2-arena-v0-against-2",
        ),
    ],
)
def test_a_run_with_a_quick_load_verifies(desk, tmp_path, monkeypatch, line, saved):
    monkeypatch.setenv("Q2GYM_DATA", "nowhere")
    (tmp_path / "mine.py").write_text("def wait(observation): return [0] * 8")
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    for at, key in enumerate(["w", "f6", "tab", "f9", "mouse1", "f10"]):
        desk.press(key, 0.11 * at, seconds=1)
    assert "Returns: " in run(f"{line} --size 96x64 --replay replays")
    assert os.listdir("data/saves") == [f"{saved}.q2save"]
    replay = Replay(*Path("replays").glob("*.q2replay"))
    replay.verify()
    assert len(replay.jumps) == 1


def test_the_users_own_bindings_are_found_and_shown(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/bindings.cfg").write_text("unbindall\nbind F +attack")
    assert run("--show-bindings").startswith("unbindall\nbind f +attack\nset ")


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("Quake2-outpots-v0", 1, "Did you mean"),
        ("nowhere.bsp", 1, "nowhere.bsp"),
        ("Maze --bots 1", 2, "is a task"),
        ("arena --size 9000x10", 1, "the width"),
    ],
)
def test_a_mistake_is_named(desk, line, status, complaint):
    assert complaint in run(line, status)
