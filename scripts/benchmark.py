"""Measure q2gym and ViZDoom in one run, and print q2gym's rates as ratios to the peer's.

Each contestant lives in its own process, pinned to one core where the system allows it. They take
turns at short windows of random play, so a busy machine slows both sides of a ratio alike. A step
is one observation and 100 ms (q2gym) or 114 ms (ViZDoom, frame skip 4) of game time. Episodes last
at most a minute. Resets are timed but not counted as steps, and CPU time includes child processes.

    pip install ".[benchmark]"
    python scripts/benchmark.py
"""

from __future__ import annotations

import itertools
import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import numpy as np
import psutil
from tqdm import tqdm

import q2gym

Advance = Callable[[], int]  # plays on, and returns how many steps that was
Contestant = Callable[[], AbstractContextManager[Advance]]

LEVEL = "Quake2-base1-v0"
WORLDS = 32
EPISODE_STEPS, EPISODE_TICS = 600, 2100
FRAME_SKIP = 4
ACTION_POOL = 1024
WARM_UP_SECONDS = 1


@contextmanager
def doom(size: str) -> Iterator[Advance]:
    """The raw API on Freedoom MAP01. Each button is held half of the time."""
    import vizdoom

    game, folder = vizdoom.DoomGame(), Path(vizdoom.__file__).parent
    game.load_config(str(folder / "scenarios" / "freedoom2.cfg"))
    game.set_doom_game_path(str(folder / "freedoom2.wad"))
    game.set_doom_map("map01")
    game.set_episode_timeout(EPISODE_TICS)
    game.set_screen_resolution(getattr(vizdoom.ScreenResolution, f"RES_{size.upper()}"))
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_automap_buffer_enabled(False)
    game.set_audio_buffer_enabled(False)
    game.set_window_visible(False)
    game.set_seed(0)
    is_axis = np.array([vizdoom.is_delta_button(each) for each in game.get_available_buttons()])
    random, shape = np.random.default_rng(0), (ACTION_POOL, len(is_axis))
    pool = np.where(is_axis, random.uniform(-10, 10, shape), random.integers(0, 2, shape))
    actions = itertools.cycle(pool.tolist())

    def advance() -> int:
        game.make_action(next(actions), FRAME_SKIP)
        if game.is_episode_finished():
            game.new_episode()
        return int(game.get_state().screen_buffer is not None)

    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):  # it writes a settings file
        game.init()
        try:
            yield advance
        finally:
            game.close()


@contextmanager
def quake_batch(**options: Any) -> Iterator[Advance]:
    envs = gym.make_vec(LEVEL, WORLDS, threads=1, max_episode_steps=EPISODE_STEPS, **options)
    envs.reset(seed=0)
    actions = _random_actions(envs.action_space)
    yield lambda: int(envs.step(next(actions))[-1]["events"]["step"].sum())
    envs.close()


@contextmanager
def quake_single() -> Iterator[Advance]:
    with gym.make(LEVEL, max_episode_steps=EPISODE_STEPS) as env:
        env.reset(seed=0)
        actions = _random_actions(env.action_space)

        def advance() -> int:
            if any(env.step(next(actions))[2:4]):
                env.reset()
            return 1

        yield advance


SMALL_DOOM, LARGE_DOOM = "ViZDoom 160×120", "ViZDoom 320×240"
CONTESTANTS: dict[str, tuple[Contestant, str | None]] = {  # each with its peer
    SMALL_DOOM: (partial(doom, "160x120"), None),
    "160×120 RGB": (quake_batch, SMALL_DOOM),
    "84×84 RGB": (partial(quake_batch, resolution=(84, 84)), SMALL_DOOM),
    "status only": (partial(quake_batch, observation="status"), SMALL_DOOM),
    "160×120 RGB, one env": (quake_single, SMALL_DOOM),
    LARGE_DOOM: (partial(doom, "320x240"), None),
    "320×240 RGB": (partial(quake_batch, resolution=(320, 240)), LARGE_DOOM),
}


def _random_actions(space: gym.Space[Any]) -> Iterator[Any]:
    space.seed(0)
    return itertools.cycle([space.sample() for _ in range(ACTION_POOL)])


def _cpu_seconds() -> float:
    children = (child.cpu_times() for child in psutil.Process().children(recursive=True))
    return time.process_time() + sum(float(each.user + each.system) for each in children)


def _serve(name: str, pipe: Connection) -> None:
    """Answer each number of seconds with the steps per CPU second over a window that long."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with CONTESTANTS[name][0]() as advance:
        while seconds := pipe.recv():
            steps, cpu, end = 0, _cpu_seconds(), time.perf_counter() + seconds
            while time.perf_counter() < end:
                steps += advance()
            pipe.send(steps / (_cpu_seconds() - cpu))


@contextmanager
def _started(name: str) -> Iterator[Callable[[float], float]]:
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=_serve, args=(name, far_end))
    process.start()
    far_end.close()

    def measure(seconds: float) -> float:
        pipe.send(seconds)
        return float(pipe.recv())

    try:
        measure(WARM_UP_SECONDS)
        yield measure
    finally:
        if process.is_alive():
            pipe.send(0)
        process.join()


def _spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}}–{max(values):{form}})"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=9, help="Windows for each contestant.")
@click.option("--seconds", type=click.FloatRange(0.1), default=2.0, help="The length of a window.")
def main(rounds: int, seconds: float) -> None:
    try:
        gym.make(LEVEL).close()  # compile on every core, and fail early without the data
    except q2gym.Q2GymError as error:
        raise click.ClickException(str(error)) from None
    rates: dict[str, list[float]] = {name: [] for name in CONTESTANTS}
    with ExitStack() as stack:
        measures = {name: stack.enter_context(_started(name)) for name in CONTESTANTS}
        for _ in tqdm(range(rounds), unit="round", leave=False, disable=None):
            for name, measure in measures.items():
                rates[name].append(measure(seconds))
    click.echo("| Case | Steps per CPU second | Times the peer |\n|---|---|---|")
    for name, (_contestant, peer) in CONTESTANTS.items():
        ratios = np.divide(rates[name], rates[peer]).tolist() if peer else None
        ratio = _spread(ratios, ".2f") if ratios else ""
        click.echo(f"| {name} | {_spread(rates[name], ',.0f')} | {ratio} |")


if __name__ == "__main__":
    main()
