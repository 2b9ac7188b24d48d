"""Ways to play, of q2gym and of its peer."""

from __future__ import annotations

import itertools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, chdir, closing, contextmanager
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from q2gym.envs import deathmatch_v0

Advance = Callable[[], int]  # plays on, and returns how many steps that was
Contestant = Callable[[], AbstractContextManager[Advance]]

LEVEL = "Quake2-base1-v0"
WORLDS = 32
EPISODE_STEPS, EPISODE_TICS = 600, 2100
FRAME_SKIP = 4
ACTION_POOL = 1024


@contextmanager
def doom(size: str = "160x120", scenario: str = "freedoom2") -> Iterator[Advance]:
    """The raw API, by default on Freedoom MAP01. Each button is held half of the time."""
    import vizdoom

    game = vizdoom.DoomGame()
    _configure(game, size, scenario)
    is_axis = np.array([vizdoom.is_delta_button(each) for each in game.get_available_buttons()])
    random, shape = np.random.default_rng(0), (ACTION_POOL, len(is_axis))
    pool = np.where(is_axis, random.uniform(-10, 10, shape), random.integers(0, 2, shape))
    actions = itertools.cycle(pool.tolist())

    def advance() -> int:
        game.make_action(next(actions), FRAME_SKIP)
        if game.is_episode_finished():
            game.new_episode()
        return int(game.get_state().screen_buffer is not None)

    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), closing(game):
        game.init()  # which writes a settings file
        yield advance


@contextmanager
def doom_env() -> Iterator[Advance]:
    """Its Gymnasium environment, with the same settings."""
    import vizdoom
    import vizdoom.gymnasium_wrapper

    settings = {
        "screen_resolution": vizdoom.ScreenResolution.RES_160X120,
        "episode_timeout": EPISODE_TICS,
        "automap_buffer_enabled": False,
        "audio_buffer_enabled": False,
    }
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        env = gym.make("VizdoomFreedoom2MAP01-S3-v0", frame_skip=FRAME_SKIP, **settings)
        with _playing(env) as advance:
            yield advance


def _configure(game: Any, size: str, scenario: str) -> None:
    import vizdoom

    folder = Path(vizdoom.__file__).parent
    game.load_config(str(folder / "scenarios" / f"{scenario}.cfg"))
    if scenario == "freedoom2":
        game.set_doom_game_path(str(folder / "freedoom2.wad"))
        game.set_doom_map("map01")
        game.set_episode_timeout(EPISODE_TICS)
    game.set_screen_resolution(getattr(vizdoom.ScreenResolution, f"RES_{size.upper()}"))
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_automap_buffer_enabled(False)
    game.set_audio_buffer_enabled(False)
    game.set_window_visible(False)
    game.set_seed(0)


@contextmanager
def batch(
    id: str = LEVEL, worlds: int = WORLDS, threads: int = 1, expert: bool = False, **options: Any
) -> Iterator[Advance]:
    """Random play has episodes of at most a minute, and the expert as long as it needs."""
    if id == LEVEL and not expert:
        options["max_episode_steps"] = EPISODE_STEPS
    with _stepping(gym.make_vec(id, worlds, threads=threads, **options), expert) as advance:
        yield advance


@contextmanager
def matches(players: int) -> Iterator[Advance]:
    """Deathmatch on base1, with as many agents in all as a batch has. Each one's step counts."""
    options = {"level": "base1", "players": players, "max_cycles": EPISODE_STEPS}
    with _stepping(deathmatch_v0.vector_env(WORLDS // players, threads=1, **options)) as advance:
        yield advance


@contextmanager
def single() -> Iterator[Advance]:
    with _playing(gym.make(LEVEL, max_episode_steps=EPISODE_STEPS)) as advance:
        yield advance


@contextmanager
def resets() -> Iterator[Advance]:
    """Each world's reset, with its first picture, counts as a step."""
    with closing(gym.make_vec(LEVEL, WORLDS, threads=1)) as envs:
        envs.reset(seed=0)
        yield lambda: len(envs.reset()[0])


@contextmanager
def snapshots() -> Iterator[Advance]:
    """A snapshot and a restore, with its picture, count as a step."""
    env: Any = gym.make(LEVEL).unwrapped
    with _playing(env) as advance:
        for _ in range(100):
            advance()
        yield lambda: int(env.restore(env.snapshot()) is not None)


@contextmanager
def _stepping(envs: Any, expert: bool = False) -> Iterator[Advance]:
    """The worlds' clocks are set apart, so that any window has its share of resets."""
    with closing(envs):
        envs.reset(seed=0)
        actions = _random_actions(envs.action_space)
        act = envs.expert_actions if expert else lambda: next(actions)
        for turn in range(WORLDS):
            for _ in range(EPISODE_STEPS // WORLDS):
                envs.step(act())
            envs.reset(
                options={"reset_mask": np.arange(envs.num_envs) * WORLDS // envs.num_envs == turn}
            )
        yield lambda: int(envs.step(act())[-1]["events"]["step"].sum())


@contextmanager
def _playing(env: gym.Env[Any, Any]) -> Iterator[Advance]:
    actions = _random_actions(env.action_space)

    def advance() -> int:
        if any(env.step(next(actions))[2:4]):
            env.reset()
        return 1

    with env:
        env.reset(seed=0)
        yield advance


def _random_actions(space: gym.Space[Any]) -> Iterator[Any]:
    space.seed(0)
    return itertools.cycle([space.sample() for _ in range(ACTION_POOL)])
