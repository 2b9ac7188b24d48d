"""Measure snapshots against steps of the same 160×120 environment, in CPU time."""

import pickle
import statistics
import time
from collections.abc import Callable
from typing import Any

import click
import gymnasium as gym

import q2gym

IDS = "Quake2-base1-v0", "Quake2-outpost-v0", "Quake2-Deathmatch-v0"
STEPS, PICKLES = 300, 10


def microseconds(work: Callable[[], object], times: int) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return 1e6 * (time.process_time() - start) / times


def measure(env: Any, seed: int) -> tuple[float, ...]:
    """After some random play."""
    env.reset(seed=seed)
    env.action_space.seed(seed)
    actions = iter([env.action_space.sample() for _ in range(STEPS)])
    step = microseconds(lambda: env.step(next(actions)), STEPS)
    snapshot = env.snapshot()
    taking = microseconds(env.snapshot, STEPS)
    both = microseconds(lambda: env.restore(env.snapshot()), STEPS)
    pickling = microseconds(lambda: pickle.loads(pickle.dumps(snapshot)), PICKLES)
    return len(snapshot.block) / 1000, taking, both - taking, both / step, pickling / 1000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=9)
def main(rounds: int) -> None:
    for id in IDS:
        try:
            env = gym.make(id).unwrapped
        except q2gym.DataNotFoundError as error:
            click.echo(f"Skipping {id}. {error}", err=True)
            continue
        with env:
            columns = zip(*(measure(env, seed) for seed in range(rounds)), strict=True)
            row = "| `{}` | {:.0f} kB | {:.0f} µs | {:.0f} µs | {:.2f} | {:.1f} ms |"
            click.echo(row.format(id, *map(statistics.median, columns)))


if __name__ == "__main__":
    main()
