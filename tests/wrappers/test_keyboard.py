import os
from contextlib import closing
from unittest.mock import Mock

import gymnasium as gym
import numpy as np
import pytest

import q2gym
from q2gym.envs import deathmatch_v0
from q2gym.mapping import Blueprint
from q2gym.runtime.prediction import Predictor
from q2gym.wrappers import KeyboardPlay, VideoRecorder
from tests.envs.playing import random_actions

from .desk import pygame
from .footage import difference, hall, pictures_of

SIZE = (96, 64)
DEGREES_PER_COUNT = 0.066
LOADOUT = {"shotgun": 1, "shells": 20, "railgun": 1, "slugs": 5, "quad damage": 1, "silencer": 1}


class Diary(gym.Wrapper):
    def __init__(self, env):
        super().__init__(env)
        self.actions, self.origins, self.shots = [], [], 0

    def step(self, action):
        assert action in self.action_space
        result = self.env.step(action)
        self.actions.append(action)
        self.origins.append(self.unwrapped.game.player.origin)
        self.shots += result[4]["events"]["shot"]
        return result


def played(desk, seconds, env=None, **options):
    """The diary of a game that is quit after so long."""
    diary = Diary(env or hall(actions="raw", loadout=LOADOUT))
    desk.press("f10", seconds + 0.01)
    KeyboardPlay(diary, size=SIZE, **options).play(seed=0)
    return diary


@pytest.fixture
def cameras(monkeypatch):
    """That of each picture that has been drawn from a predicted eye."""
    seen, render = [], q2gym.Game.render

    def spy(game, size, **options):
        seen.extend([options["camera"]] if isinstance(options["camera"], q2gym.Camera) else [])
        return render(game, size, **options)

    monkeypatch.setattr(q2gym.Game, "render", spy)
    return seen


def test_a_step_takes_its_real_time_and_has_six_pictures(desk):
    assert len(played(desk, 2).actions) == 20
    assert len(desk.pictures) == pytest.approx(120, abs=2)


@pytest.mark.parametrize(
    ("keys", "velocity"),
    [
        (["w"], (300, 0)),
        (["w", "shift"], (200, 0)),
        (["s"], (-300, 0)),
        (["a"], (0, 300)),
        (["."], (0, -300)),
        (["alt", "rightarrow"], (0, -300)),
        (["w", "c"], (100, 0)),
        (["w", "s"], (0, 0)),
    ],
)
def test_keys_move(desk, keys, velocity):
    for key in keys:
        desk.press(key, 0.4, seconds=5)
    assert played(desk, 1).unwrapped.game.player.velocity[:2] == pytest.approx(velocity, abs=1)


def test_the_mouse_turns_the_very_next_picture_and_the_game_agrees(desk, cameras):
    desk.move_mouse(500, -200, at=0.11)
    player = played(desk, 0.3).unwrapped.game.player
    wanted = pytest.approx((-200 * DEGREES_PER_COUNT, -500 * DEGREES_PER_COUNT, 0), abs=0.01)
    assert (cameras[6].angles, cameras[7].angles, player.view_angles) == ((0, 0, 0), wanted, wanted)


def test_arrows_turn_and_end_levels_the_view(desk):
    desk.move_mouse(0, 10_000, at=0)
    desk.press("leftarrow", 0.1, seconds=0.5)
    desk.press("end", 0.7)
    pitch, yaw, _ = played(desk, 1).unwrapped.game.player.view_angles
    assert (pitch, yaw) == (pytest.approx(0, abs=0.1), pytest.approx(70, abs=3))


def test_the_shortest_tap_fires_and_jumps(desk):
    desk.press("mouse1", 1.003)
    desk.press("space", 1.003)
    diary = played(desk, 1.4)
    assert diary.shots == 1
    assert diary.origins[-1][2] > diary.origins[9][2] + 30


@pytest.mark.parametrize(
    ("keys", "weapon"),
    [(["9"], "railgun"), (["mwheelup"], "shotgun"), (["/", "/"], "railgun")],
)
def test_keys_switch_weapons(desk, keys, weapon):
    desk.press("1", 0.1)
    for key in keys:
        desk.press(key, 2)
    assert played(desk, 4).unwrapped.game.player.weapon == f"weapon_{weapon}"


@pytest.mark.parametrize(
    ("keys", "left"),
    [(["q"], "item_silencer"), (["n"], "item_quad"), (["]", "]", "enter"], "item_quad")],
)
def test_keys_use_items(desk, keys, left):
    for key in keys:
        desk.press(key, 0.1)
    inventory = played(desk, 0.3).unwrapped.game.player.inventory
    assert inventory.keys() & {"item_quad", "item_silencer"} == {left}


def test_prediction_equals_the_result_in_an_empty_room():
    with hall(actions="raw") as env:
        env.reset(seed=0)
        game, places = env.unwrapped.game, set()
        predictor = Predictor(game)
        for action in random_actions(env.action_space, 200):
            before, forecast = game.snapshot().block, predictor.forecast(action)
            assert game.snapshot().block == before
            env.step(action)
            assert tuple(forecast.origins[-1]) == game.player.origin
            assert tuple(forecast.angles[-1]) == game.player.view_angles[:2]
            places.add(game.player.origin)
    assert len(places) > 150


def test_the_eye_moves_at_once_and_evenly(desk, cameras):
    desk.press("w", 0.505, seconds=5)
    played(desk, 1.5)
    strides = np.diff([camera.origin[0] for camera in cameras])
    assert np.flatnonzero(strides)[0] == 30  # the picture after the key
    assert strides[45:] == pytest.approx(300 / 60, abs=0.1)


def test_the_eye_glides_up_a_stair(desk, cameras):
    plan = Blueprint("stair")
    plan.room((-64, 512), (-128, 128))
    plan.block((128, 512), (-128, 128), (0, 16))
    plan.start((0, 0))
    desk.press("w", 0.5, seconds=5)
    played(desk, 1.5, hall(level=plan, actions="raw"))
    rises = np.diff([camera.origin[2] for camera in cameras[30:]])
    assert rises.sum() == pytest.approx(16, abs=0.3)
    assert rises.min() > -0.01 and rises.max() < 3


def test_what_was_not_predicted_is_blended_in(desk, cameras):
    class Conveyor(gym.Wrapper):
        def step(self, action):
            return self.env.step(action + np.float32([0, 1, 0, 0, 0, 0, 0, 0]))

    played(desk, 1, Conveyor(hall(actions="raw")))
    strides = -np.diff([camera.origin[1] for camera in cameras[30:]])
    assert strides.min() > 0 and strides.max() < 8


@pytest.mark.parametrize(
    "options",
    [
        {"actions": "multi_discrete"},
        {"actions": "continuous"},
        {"actions": "discrete"},
        {"actions": "raw", "frame_skip": 2},
    ],
    ids=str,
)
def test_coarser_actions_are_quantised_and_the_view_still_follows_the_mouse(desk, cameras, options):
    desk.move_mouse(500, 0, at=0.11)
    desk.press("w", 1, seconds=0.6)
    desk.press("ctrl", 1.9)
    diary = played(desk, 2.4, hall(**options))
    assert [each.angles[1] for each in cameras[7:]] == pytest.approx(
        [-33] * len(cameras[7:]), abs=0.1
    )
    assert diary.unwrapped.game.player.view_angles[1] == pytest.approx(-33, abs=2)
    assert np.hypot(*diary.origins[-1][:2]) > 120
    assert diary.shots == 1


def test_the_view_does_not_turn_if_no_action_does(desk, cameras):
    desk.move_mouse(500, 500, at=0.1)
    played(desk, 0.5, hall(actions=[{}, {"right": 1}]))
    assert {camera.angles for camera in cameras} == {(0, 0, 0)}


def test_what_was_played_is_a_demonstration_whatever_was_looked_at(desk):
    desk.press("w", 0.2, seconds=0.7)
    desk.move_mouse(300, 40, at=0.4)
    for at, key in enumerate(["f1", "tab", "]", "mouse1", "9", "tab"]):
        desk.press(key, 0.3 + at / 5)
    diary = played(desk, 2)
    with hall(actions="raw", loadout=LOADOUT) as again:
        again.reset(seed=0)
        for action in diary.actions:
            again.step(action)
        assert again.unwrapped.snapshot().block == diary.unwrapped.snapshot().block


@pytest.mark.parametrize("key", ["f1", "tab"])
def test_a_screen_opens_and_shuts(desk, key):
    desk.press(key, 1.05)
    desk.press(key, 1.15)
    played(desk, 1.3)
    before, during, after = (desk.pictures[at][20:40, 20:60] for at in (60, 66, 75))
    assert difference(before, after) < 3 < 15 < difference(before, during)


@pytest.mark.parametrize("cause", ["escape", "focus"])
def test_a_pause_stops_the_game_and_lets_go_of_keys_and_mouse(desk, cause):
    desk.press("w", 0, seconds=9)
    desk.press("escape", 0.55) if cause == "escape" else desk.send(0.55, pygame.WINDOWFOCUSLOST)
    desk.move_mouse(500, 0, at=1)
    desk.press("mouse1", 1.55)
    diary = played(desk, 2.55)
    player = diary.unwrapped.game.player
    assert (len(diary.actions), diary.shots) == (15, 0)
    assert player.velocity == player.view_angles == (0, 0, 0)


def test_quick_load_returns_to_the_quick_save_in_a_later_run_too(desk):
    desk.press("f9", 0.05)  # with nothing to load
    desk.press("w", 0.1, seconds=0.3)
    desk.press("f6", 1.05)
    desk.press("a", 1.1, seconds=0.3)
    desk.press("f9", 2.05)
    origins = played(desk, 2.3, save="quick.q2save").origins
    assert origins[0] != origins[9] == origins[-1] != origins[19]
    desk.press("f9", 2.45)
    assert played(desk, 2.7, save="quick.q2save").origins[-1] == origins[9]


def test_a_damaged_save_does_not_end_the_game(desk, tmp_path):
    (tmp_path / "quick.q2save").write_text("rubbish")
    desk.press("f9", 0.15)
    assert len(played(desk, 0.5, save="quick.q2save").actions) == 5


def test_screenshots_never_replace_each_other(desk):
    desk.press("f12", 0.05)
    desk.press("f12", 0.1)
    played(desk, 0.2)
    assert sorted(os.listdir()) == ["q2gym-000.png", "q2gym-001.png"]


def test_an_ending_waits_for_a_click_or_a_load(desk):
    desk.press("f6", 1.15)
    desk.press("mouse1", 0.4)  # too soon to be meant
    desk.press("mouse1", 1)
    desk.press("f9", 2)
    desk.send(5, pygame.QUIT)
    diary = Diary(hall(actions="raw", max_episode_steps=3, rewards={"step": 1}))
    assert KeyboardPlay(diary, size=SIZE).play() == [3, 3 + 2]
    assert not pygame.display.get_init()


def test_play_can_be_called_again(desk):
    env = KeyboardPlay(hall(rewards={"step": 1}), size=SIZE)
    for at in 0.25, 0.6:
        desk.press("f10", at)
    assert env.play() + env.play() == [2, 3]


def test_a_loop_of_ones_own_can_be_filmed(desk):
    desk.press("f10", 0.55)
    inner = VideoRecorder(hall(actions="discrete"), "play.mp4", size=SIZE)
    with KeyboardPlay(inner, size=SIZE) as env:
        env.reset()
        while (action := env.human_action()) is not None:
            env.step(action)
        assert env.human_action() is None
    assert len(pictures_of("play.mp4")[0]) == 15


def test_a_person_plays_a_match_against_a_policy_and_the_expert(desk):
    calls = []

    def policy(observation):
        calls.append(observation.shape)
        return np.zeros((4, 8), np.float32)

    policy.reset = lambda: calls.append("reset")
    desk.move_mouse(500, 0, at=0.5)
    match = deathmatch_v0.parallel_env(players=3, actions="raw", observation="rays", max_cycles=10)
    match.reset(seed=0)
    starts = [(player.origin[:2], player.view_angles[1]) for player in match.game.players]
    with closing(KeyboardPlay(match, player=1, size=SIZE)) as env:
        env.play(seed=0, episodes=1, policies={"player_0": policy})
        idle, person, expert = env.game.players
        assert calls == ["reset"] + [(32, 3)] * 10
        assert idle.origin[:2] == starts[0][0] and expert.origin[:2] != starts[2][0]
        assert (starts[1][1] - person.view_angles[1]) % 360 == pytest.approx(33, abs=0.05)


def test_shots_reach_the_sound_device(desk, monkeypatch):
    heard, sound = [], pygame.mixer.Sound
    monkeypatch.setattr(
        pygame.mixer, "Sound", lambda buffer: heard.append(buffer) or sound(buffer[:1])
    )
    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: Mock(get_busy=bool))
    desk.press("mouse1", 0, seconds=2)
    played(desk, 1.5)
    assert len(heard) == 15 and np.abs(np.vstack(heard)).max() > 1000


def test_without_a_sound_device_it_says_so_and_plays_on(desk, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    assert len(played(desk, 0.3).actions) == 3
    assert "no sound device" in caplog.text


def test_what_cannot_be_played_is_refused(desk):
    rescaled = gym.wrappers.RescaleAction(hall(actions="continuous"), np.float32(0), np.float32(1))
    for env, options, complaint in [
        (gym.make_vec("Quake2-arena-v0", observation="status"), {}, "one world"),
        (rescaled, {}, "changed the actions"),
        (hall(render_mode="human"), {}, "window of its own"),
        (hall(), {"player": 1}, "from 0 to 0"),
        (hall(), {"size": 9}, "width, height"),
        (hall(), {"keys": {}}, "'bindings'"),
    ]:
        with closing(env), pytest.raises(ValueError, match=complaint):
            KeyboardPlay(env, **options)
