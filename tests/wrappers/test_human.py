"""`render_mode="human"`, Gymnasium's own player, and the raw actions that people play with."""

import sys
from contextlib import closing

import gymnasium as gym
import numpy as np
import pytest

import q2gym
from q2gym.envs import DISCRETE_ACTIONS, deathmatch_v0, human
from q2gym.envs.actions import action_set
from q2gym.envs.keys import LEFT, LEFT_CTRL
from q2gym.runtime.batch import CONTROLS

from .desk import pygame
from .footage import HALL, hall

TURN = DISCRETE_ACTIONS.index("turn_left")
WATCHED = {"actions": "discrete", "observation": "status", "render_mode": "human"}


@pytest.fixture(autouse=True)
def small_window(monkeypatch):
    monkeypatch.setattr(human, "DEFAULT_SIZE", (96, 64))


@pytest.mark.parametrize("frame_skip", [1, 3])
def test_each_step_is_shown_smoothly_in_its_real_time(desk, frame_skip):
    with hall(frame_skip=frame_skip, **WATCHED) as env:
        env.reset(seed=0)
        for _ in range(5):
            env.step(TURN)
        assert env.render() is None
    assert desk.now == pytest.approx(frame_skip / 2, abs=0.02)
    assert len({each.tobytes() for each in desk.pictures}) == pytest.approx(30 * frame_skip, abs=2)
    assert not pygame.display.get_init()


def test_batches_and_matches_share_the_window_among_their_views(desk):
    envs = gym.make_vec("Quake2-v0", 2, level=HALL, threads=1, **WATCHED)
    match = deathmatch_v0.parallel_env(**WATCHED)
    for env, actions in (envs, [0, TURN]), (match, {"player_0": 0, "player_1": TURN}):
        with closing(env):
            env.reset(seed=0)
            env.step(actions)
        assert (desk.pictures[-1][:, :48] != desk.pictures[-1][:, 48:]).mean() > 0.5


def test_closing_the_window_lets_the_run_go_on_at_full_speed(desk):
    desk.send(0.15, pygame.QUIT)
    with hall(**WATCHED) as env:
        for _ in range(2):
            env.reset(seed=0)
            for _ in range(10):
                env.step(TURN)
    assert desk.now < 0.2


def test_without_pygame_it_says_so_and_goes_on(desk, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with hall(**WATCHED) as env:
        env.reset(seed=0)
        env.step(TURN)
    assert caplog.text.count("q2gym[play]") == 1


@pytest.mark.filterwarnings("ignore:.*matplotlib")
def test_gymnasiums_own_player_works(desk):
    from gymnasium.utils.play import play

    taken = []
    presses = iter([pygame.K_w, pygame.K_LEFT, pygame.K_ESCAPE])

    def on_step(before, after, action, *rest):
        taken.append(DISCRETE_ACTIONS[action])
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=next(presses, pygame.K_ESCAPE)))

    with hall(actions="discrete", render_mode="rgb_array") as env:
        play(env, fps=1000, callback=on_step)
    assert taken == ["wait", "forward", "veer_left"]


@pytest.mark.parametrize("actions", ["multi_discrete", "discrete", "continuous", "raw"])
def test_every_set_of_keys_has_an_action(actions):
    with hall(actions=actions) as env:
        table = env.unwrapped.get_keys_to_action()
    assert all(action in env.action_space for action in table.values())
    assert (LEFT, LEFT_CTRL) == (pygame.K_LEFT, pygame.K_LCTRL)
    controls = action_set(actions).controls(table[ord("w"), LEFT_CTRL], ()).reshape(-1, 8)
    assert dict(zip(CONTROLS, controls[0], strict=True)) == (
        dict.fromkeys(CONTROLS, 0) | {"forward": 1, "attack": 1}
    )


def raw(*rows):
    return np.array([[row.get(name, 0) for name in CONTROLS] for row in rows], np.float32)


def test_raw_actions_are_the_games_own_commands():
    rows = {"forward": 1}, {"right": -0.5, "turn": 45}, {"up": 1, "look": 22.5}, {"attack": 1}
    commands = [
        q2gym.Command(forward=400),
        q2gym.Command(right=-200, yaw=-45),
        q2gym.Command(up=400, pitch=-22.5),
        q2gym.Command(attack=True),
    ]
    with hall(actions="raw") as env, q2gym.Game(HALL) as game:
        env.reset(seed=0)
        for _ in range(10):
            env.step(raw({}, {}, {}, {}))
            game.step()
        assert env.step(raw(*rows))[4]["events"]["shot"] == 1
        game.step(commands)
        ours, its = env.unwrapped.game.player, game.player
        assert (ours.origin, ours.velocity) == (its.origin, its.velocity) != ((0, 0, 24), (0, 0, 0))
        assert ours.view_angles == its.view_angles == (-22.5, -45, 0)


@pytest.mark.parametrize("row", [{"forward": 1.1}, {"turn": np.nan}, {"weapon": 99}, {"use": -1}])
def test_a_raw_action_outside_its_space_is_refused(row):
    with hall(actions="raw") as env, pytest.raises(ValueError, match="outside"):
        env.reset(seed=0)
        env.unwrapped.step(raw({}, {}, row, {}))


def test_raw_actions_work_in_batches_and_for_the_expert():
    options = {"actions": "raw", "observation": "status"}
    with closing(deathmatch_v0.vector_env(2, threads=1, **options)) as envs:
        match = deathmatch_v0.parallel_env(**options)
        envs.reset(seed=0), match.reset(seed=1)
        for _ in range(30):
            actions = envs.expert_actions()
            assert actions in envs.action_space
            seen = envs.step(actions)[0]
            alone = match.step(dict(zip(match.agents, actions[1], strict=True)))[0]
            assert (seen[1] == list(alone.values())).all()
        assert np.abs(seen[..., 4:6]).max() > 100  # they are running
