"""Measure procedural levels: the time to build one, the memory of a pool, and the cost of endless.

Play is random, on `Quake2-Procedural-v0` with its default settings. The rates are taken after a
warm-up of one whole time limit, by when the worlds' episodes end at unrelated times.

    pip install ".[benchmark]"
    python scripts/benchmark_levels.py
"""

import hashlib
import statistics
import time
from contextlib import closing
from typing import Any, NamedTuple

import click
import gymnasium as gym
import numpy as np
import psutil

import q2gym  # noqa: F401

ID = "Quake2-Procedural-v0"
POOL, SAMPLE = 200, 10
ACTION_POOL = 1024


class Run(NamedTuple):
    rate: float  # steps a second
    cpu_rate: float  # steps for each second of CPU time, the builders' included
    episode: float  # steps for each episode that ended


def build_seconds(difficulty: int) -> list[float]:
    """CPU time of a reset on a new level: to design, compile, load and first draw it."""
    seconds = []
    with gym.make(ID, difficulty=difficulty, num_levels=1) as env:
        for level in range(1, 1 + 2 * SAMPLE):
            start = time.process_time()
            env.reset(options={"level": level})
            seconds.append(time.process_time() - start)
    return seconds[SAMPLE:]  # the first levels also paint the textures that all share


def random_actions(envs: Any) -> list[Any]:
    envs.action_space.seed(0)
    return [envs.action_space.sample() for _ in range(ACTION_POOL)]


def play(envs: Any, steps: int, seed: int) -> Run:
    actions, ends = random_actions(envs), 0
    envs.reset(seed=seed)
    for step in range(gym.spec(ID).max_episode_steps or 0):
        envs.step(actions[step % ACTION_POOL])
    start, cpu_start = time.perf_counter(), time.process_time()
    for step in range(steps):
        _, _, terminated, truncated, _ = envs.step(actions[step % ACTION_POOL])
        ends += int(np.count_nonzero(terminated | truncated))
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    total = steps * envs.num_envs
    return Run(total / seconds, total / cpu_seconds, total / max(ends, 1))


def full_pool(worlds: int, threads: int) -> Any:
    envs = gym.make_vec(ID, worlds, threads=threads, num_levels=POOL)
    for first in range(0, POOL, worlds):
        envs.reset(options={"level": [(first + world) % POOL for world in range(worlds)]})
    return envs


def fingerprint(threads: int) -> str:
    """Of all that four worlds return, over short episodes on endless levels."""
    envs, digest = gym.make_vec(ID, 4, threads=threads, max_episode_steps=40), hashlib.sha256()
    envs.reset(seed=0)
    for action in random_actions(envs)[:130]:
        *results, info = envs.step(action)
        for each in *results, info["level_seed"]:
            digest.update(np.asarray(each).tobytes())
    envs.close()
    return digest.hexdigest()[:12]


@click.command(help=__doc__)
@click.option("--worlds", default=16, show_default=True, type=click.IntRange(1))
@click.option("--threads", default=2, show_default=True, type=click.IntRange(1))
@click.option("--steps", default=5000, show_default=True, type=click.IntRange(1), help="A world.")
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1))
def main(worlds: int, threads: int, steps: int, rounds: int) -> None:
    for difficulty in range(4):
        seconds = build_seconds(difficulty)
        click.echo(
            f"difficulty {difficulty}: a level takes {statistics.median(seconds):.2f} s of CPU, "
            f"and at most {max(seconds):.2f} s"
        )
    envs = full_pool(worlds, threads)
    memory = psutil.Process().memory_info().rss / 2**30
    click.echo(f"the whole process, with a pool of {POOL} and {worlds} worlds: {memory:.2f} GiB")
    for round in range(rounds):
        pool = play(envs, steps, round * worlds)
        with closing(gym.make_vec(ID, worlds, threads=threads)) as others:
            endless = play(others, steps, round * worlds)
        click.echo(
            f"endless keeps {endless.rate / pool.rate:.0%} of the pool's {pool.rate:.0f} steps/s, "
            f"and {endless.cpu_rate / pool.cpu_rate:.0%} by CPU time, "
            f"with {endless.episode:.0f} steps an episode"
        )
    envs.close()
    prints = {count: fingerprint(count) for count in (1, 2, 4)}
    click.echo(f"results by threads: {prints}")
    if len(set(prints.values())) > 1:
        raise click.ClickException("the results depend on the number of threads")


if __name__ == "__main__":
    main()
