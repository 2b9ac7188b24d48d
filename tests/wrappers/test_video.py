import copy
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from PIL import Image

import q2gym
from q2gym.envs import DISCRETE_ACTIONS, deathmatch_v0
from q2gym.envs.actions import action_set
from q2gym.media.films import Film
from q2gym.wrappers import VideoRecorder
from q2gym.wrappers.insets import describe
from tests.envs.playing import assert_same, random_actions, transcript

from .footage import HALL, difference, hall, likest, loudness, pictures_of, sound_of

WAIT, FORWARD, TURN, ATTACK = map(
    DISCRETE_ACTIONS.index, ("wait", "forward", "turn_left", "attack")
)
SIZE = (96, 64)


def filmed(path, env=None, **options):
    return VideoRecorder(env or hall(actions="discrete"), path, **{"size": SIZE, **options})


def play(env, actions, seed=0):
    env.reset(seed=seed)
    for action in actions:
        env.step(action)


@pytest.mark.parametrize(
    ("size", "fps", "name"),
    [
        ((84, 84), 30, "a.mp4"),
        ((85, 63), 60, "a.MP4"),
        (SIZE, 25, "a.mp4"),
        ((85, 63), 20, "a.gif"),
    ],
)
def test_a_video_has_its_size_and_length_and_ends_on_the_last_frame(tmp_path, size, fps, name):
    with filmed(tmp_path / name, size=size, fps=fps) as env:
        play(env, [TURN] * 10)
        last = env.still()
    pictures, rate = pictures_of(tmp_path / name)
    assert (pictures.shape, rate) == ((fps, size[1], size[0], 3), fps)
    assert likest(pictures, last) == fps - 1
    assert list(tmp_path.iterdir()) == env.videos == [tmp_path / name]


@pytest.mark.parametrize("frame_skip", [1, 5])
def test_frame_skip_changes_neither_the_speed_nor_the_smoothness(tmp_path, frame_skip):
    with filmed(tmp_path / "a.mp4", hall(actions="discrete", frame_skip=frame_skip)) as env:
        play(env, [TURN] * (10 // frame_skip))
    pictures, _ = pictures_of(tmp_path / "a.mp4")
    assert len(pictures) == 30
    assert min(map(difference, pictures, pictures[1:])) > 1


@pytest.mark.parametrize("frame_skip", [1, 2])
def test_a_shot_is_heard_when_it_is_fired(tmp_path, frame_skip):
    with filmed(tmp_path / "a.mp4", hall(actions="discrete", frame_skip=frame_skip)) as env:
        play(env, np.repeat([WAIT, ATTACK], [20 // frame_skip, 10 // frame_skip]))
    samples = sound_of(tmp_path / "a.mp4")
    assert len(samples) / 22050 == pytest.approx(3, abs=0.1)
    assert np.argmax(np.abs(samples[:, 0]) > 200) / 22050 == pytest.approx(2, abs=0.03)
    assert loudness(samples[2 * 22050 :]) > 300


def test_sound_can_be_left_out(tmp_path):
    with filmed(tmp_path / "a.mp4", sound=False) as env:
        play(env, [ATTACK] * 3)
    assert (len(pictures_of(env.videos[0])[0]), len(sound_of(env.videos[0]))) == (9, 0)


def test_recording_never_changes_the_run(tmp_path):
    options = {"observation": ("rgb", "automap"), "resolution": (48, 36), "max_episode_steps": 8}
    plain, other = (gym.make("Quake2-Deathmatch-v0", **options) for _ in range(2))
    actions = random_actions(plain.action_space, 12)
    with plain, filmed(tmp_path, other, inset=True, camera=["chase", "first_person"]) as env:
        assert_same(transcript(plain, actions, 3), transcript(env, actions, 3))
        assert plain.unwrapped.snapshot().block == env.unwrapped.snapshot().block


@pytest.mark.parametrize(("trigger", "numbers"), [(2, [0, 2]), (lambda number: number == 1, [1])])
def test_the_trigger_picks_episodes_and_each_is_ready_when_it_ends(tmp_path, trigger, numbers):
    with filmed(tmp_path, hall(actions="discrete", max_episode_steps=2), trigger=trigger) as env:
        env.reset()  # which begins no episode that counts
        for _ in range(3):
            play(env, [FORWARD] * 2)
        assert sorted(os.listdir(tmp_path)) == [f"episode-{each:06}.mp4" for each in numbers]


def test_one_file_takes_all_episodes_up_to_its_limit(tmp_path):
    with filmed(tmp_path / "all.mp4", seconds=0.7) as env:
        for _ in range(4):
            play(env, [FORWARD] * 3)
    assert len(pictures_of(tmp_path / "all.mp4")[0]) == 21


def test_videos_of_an_earlier_run_are_kept(tmp_path):
    for steps in 1, 2:
        with filmed(tmp_path) as env:
            play(env, [FORWARD] * steps)
    lengths = {path.name: len(pictures_of(path)[0]) for path in tmp_path.iterdir()}
    assert lengths == {"episode-000000.mp4": 3, "episode-000000-2.mp4": 6}


@pytest.mark.parametrize("mode", ["next_step", "same_step", "disabled"])
def test_a_batch_is_a_grid_whose_videos_end_with_the_first_worlds_episodes(tmp_path, mode):
    with filmed(tmp_path / "single.mp4", size=(48, 32)) as single:
        play(single, [TURN] * 3)
        last = single.still()
    options = {"level": HALL, "observation": "status", "actions": "discrete", "threads": 1}
    envs = gym.make_vec("Quake2-v0", 3, autoreset_mode=mode, max_episode_steps=3, **options)
    with closing(filmed(tmp_path, envs)) as envs:
        assert isinstance(envs, gym.vector.VectorEnv)
        envs.reset(seed=0)
        for _ in range(7 if mode == "next_step" else 6):
            ended = envs.step([TURN, WAIT, WAIT])[3]
            if mode == "disabled" and ended.any():
                envs.reset(options={"reset_mask": ended})
        assert len(envs.videos) == 2
    for path in envs.videos:
        pictures, _ = pictures_of(path)
        assert len(pictures) == 9
        assert likest([*pictures[:, :32, :48], pictures[-1, :32, 48:]], last) == 8
        assert pictures[:, 40:, 56:].max() < 16  # the cell that no world has


def test_a_match_is_split_among_its_players_in_both_forms(tmp_path):
    options = {"observation": "status", "actions": "discrete", "max_cycles": 4}
    with closing(filmed(tmp_path / "parallel", deathmatch_v0.parallel_env(**options))) as env:
        env.reset(seed=0)
        while env.agents:
            env.step(dict.fromkeys(env.agents, TURN))
        overlays = "status_bar", "crosshair", "messages", "kill_feed"
        views = [env.game.render((48, 64), player=each, overlays=overlays) for each in (0, 1)]
        pictures, _ = pictures_of(*env.videos)
        assert (env.still() == np.hstack(views)).all()
    with closing(filmed(tmp_path / "turns", deathmatch_v0.env(**options))) as env:
        env.reset(seed=0)
        for _ in env.agent_iter():
            env.step(None if env.last()[3] else TURN)
        assert len(pictures) == 12
        assert (pictures_of(*env.videos)[0] == pictures).all()


def test_a_batch_of_matches_shows_empty_slots_black(tmp_path):
    envs = deathmatch_v0.vector_env(2, observation="status", actions="discrete", threads=1)
    with closing(filmed(tmp_path, envs, worlds=1, inset=True)) as envs:
        envs.reset(seed=0, options={"slots": ["agent", "empty"]})
        envs.step(np.full((2, 2), FORWARD))
        still = envs.still()
    assert still[:, :48].mean() > 10 > still[40:, 48:].mean()


def test_a_camera_can_move_with_time(tmp_path):
    times = []

    def dolly(game, seconds):
        times.append(seconds)
        return q2gym.Camera((100 * seconds, 0, 60), (0, 90 * seconds, 0))

    with filmed(tmp_path, camera=dolly, fps=20) as env:
        play(env, [WAIT] * 2)
    assert times == [0.05, 0.1, 0.15, 0.2]


@pytest.mark.parametrize("observation", ["rgb", "gray", "depth", "labels", "status"])
def test_the_inset_shows_what_the_agent_saw_before_it_acted(tmp_path, observation):
    inner = hall(actions="discrete", observation=observation, resolution=(80, 60))
    with filmed(tmp_path, inner, size=(320, 240), inset=True, overlays=()) as env:
        seen, _ = env.reset(seed=0)
        env.step(TURN)
        still, bare = env.still(tmp_path / "still.png"), env.unwrapped.game.render((320, 240))
    assert (np.asarray(Image.open(tmp_path / "still.png")) == still).all()
    assert (still[:, 160:] == bare[:, 160:]).all()
    assert (still[48:120, :80] != bare[48:120, :80]).mean() > 0.3
    if observation in ("rgb", "gray"):
        assert (still[49:107, 5:83] == seen[1:-1, 1:-1]).all()


def test_the_inset_is_the_same_for_stacked_and_planar_observations(tmp_path):
    stills = []
    for layout in {}, {"channels_first": True, "frame_stack": 3}:
        with filmed(
            tmp_path, hall(actions="discrete", observation="rgb", **layout), inset=True
        ) as env:
            play(env, [TURN] * 2)
            stills.append(env.still())
    assert (stills[0] == stills[1]).all()


def test_actions_are_put_in_words():
    actions = action_set("multi_discrete")
    assert describe(actions.controls([0] * 8, ())) == "wait"
    assert describe(actions.controls([2, 1, 3, 1, 1, 1, 10, 1], ())) == (
        "back, step left, jump, left 10°, up 2°, fire, select railgun, use"
    )


@pytest.mark.parametrize("text", ["50% {x} 'a':b=c \\n $(d)", "größe 日本\n\tnext\0", "w" * 5000])
def test_names_and_captions_are_only_text(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    name = "-y 100%d $(a) é'.mp4"
    with filmed(name, caption=text, overlays=()) as env:
        play(env, [WAIT])
        assert (env.still() != env.unwrapped.game.render(SIZE)).any()
    assert os.listdir() == [name]
    assert len(pictures_of(name)[0]) == 3


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"size": 640}, "width, height"),
        ({"size": (0, 5)}, "the width"),
        ({"fps": 29.97}, "whole number"),
        ({"fps": 60, "format": "gif"}, "1 to 50"),
        ({"format": "avi"}, "'gif'"),
        ({"camera": "behind"}, "'chase'"),
        ({"camera": []}, "empty"),
        ({"players": [1]}, "from 0 to 0"),
        ({"trigger": 0}, "trigger"),
        ({"overlays": ["hud"]}, "'status_bar'"),
        ({"caption": 3}, "string"),
        ({"resolution": (8, 8)}, "'size'"),
    ],
)
def test_a_wrong_option_is_refused_at_once(tmp_path, options, complaint):
    with hall() as env, pytest.raises(ValueError, match=complaint):
        filmed(tmp_path, env, **options)


def test_other_environments_and_places_are_refused(tmp_path):
    with pytest.raises(ValueError, match="environment of q2gym"):
        filmed(tmp_path, gym.make("CartPole-v1"))
    (tmp_path / "notes").touch()
    with pytest.raises(ValueError, match="is a file"):
        filmed(tmp_path / "notes")
    with pytest.raises(ValueError, match=r"\.mp4 or \.gif"):
        filmed(tmp_path / "clip.avi")


def test_a_copy_films_only_its_own_episodes(tmp_path):
    with filmed(tmp_path) as env:
        play(env, [FORWARD])
        with copy.deepcopy(env) as twin:
            twin.step(FORWARD)
            play(twin, [FORWARD] * 2)
    assert [len(pictures_of(*each.videos)[0]) for each in (env, twin)] == [3, 6]


def test_a_failing_encoder_is_reported_and_spoils_no_file(tmp_path, monkeypatch):
    (path := tmp_path / "a.mp4").write_text("an earlier video")
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", sys.executable)
    with (
        pytest.raises(q2gym.Q2GymError, match="ffmpeg could not"),
        Film(path, (640, 480), 30) as film,
    ):
        film.add(np.zeros((480, 640, 3), np.uint8))
    assert path.read_text() == "an earlier video"


def test_an_encoder_that_cannot_start_is_named_and_leaves_no_draft(tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "gone"))
    with pytest.raises(q2gym.Q2GymError, match=r"gone.*IMAGEIO_FFMPEG_EXE"):
        Film(tmp_path / "a.mp4", (640, 480), 30)
    assert not list(tmp_path.iterdir())


ENDLESS = """
import os, sys, time, numpy as np, pathlib
from q2gym.media.films import Film
film = Film(pathlib.Path(sys.argv[1]), (64, 48), 30)
for step in range(100):
    film.add_sound((8000 * np.sin(np.arange(4410) / 20)).astype(np.int16).reshape(-1, 2))
    for _ in range(3):
        film.add(np.full((48, 64, 3), step, np.uint8))
print(film._encoder._process.pid, flush=True)
time.sleep(60)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("how", ["interrupted", "killed", "killed with ffmpeg"])
def test_an_interrupted_recording_leaves_a_playable_file(tmp_path, how):
    command = [sys.executable, "-c", ENDLESS, tmp_path / "a.mp4"]
    root, draft = Path(__file__).parents[2], tmp_path / "a.partial.mp4"
    with subprocess.Popen(command, cwd=root, stdout=-1, stderr=-3, start_new_session=True) as child:
        ffmpeg = int(child.stdout.readline())
        if how == "killed with ffmpeg":
            wait_for(lambda: draft.read_bytes().count(b"moof") > 5)
            os.kill(ffmpeg, signal.SIGKILL)
        os.killpg(child.pid, signal.SIGINT if how == "interrupted" else signal.SIGKILL)
    if how == "killed":
        wait_for(lambda: b"mfra" in draft.read_bytes())  # which ffmpeg writes last
    (path,) = tmp_path.iterdir()
    assert path.name == ("a.mp4" if how == "interrupted" else draft.name)
    assert len(pictures_of(path)[0]) >= (150 if how == "killed with ffmpeg" else 300)
    assert loudness(sound_of(path)) > 4000


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_keep_a_film_from_closing(tmp_path):
    with Film(tmp_path / "a.mp4", (16, 16), 10, sound=False) as film:
        film.add(np.zeros((16, 16, 3), np.uint8))
        if not (child := os.fork()):
            time.sleep(60)
            os._exit(0)
    assert os.waitpid(child, os.WNOHANG) == (0, 0)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
