"""Measure q2gym and ViZDoom in one run, and print q2gym's rates as ratios to a peer's.

Contestants take turns at short windows of play, so a busy machine slows both sides of a ratio
alike. A step is one observation and 100 ms (q2gym) or 114 ms (ViZDoom, frame skip 4) of game time.
Resets are timed but not counted as steps. Name cases by any part of their names, or else all run.

    pip install ".[benchmark]"
    python scripts/benchmark.py
"""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import click
import gymnasium as gym
import numpy as np
from benchmarks import costs
from benchmarks.contestants import (
    LEVEL,
    Contestant,
    batch,
    doom,
    doom_env,
    matches,
    resets,
    single,
    snapshots,
)
from benchmarks.windows import measure, started
from tqdm import tqdm

import q2gym


class Case(NamedTuple):
    contestant: Contestant
    peer: str | None = None
    cores: Sequence[Sequence[int]] = [[-1]]  # for each process; on several, wall time counts


SMALL_DOOM, LARGE_DOOM, BASIC = "ViZDoom 160×120", "ViZDoom 320×240", "ViZDoom's basic"
DOOM_ENV, PLAIN, SINGLE = "ViZDoom's Gymnasium env", "160×120 RGB", "one env, through gym.make"
PROCESSES = "two processes, per wall second"
CASES = {
    SMALL_DOOM: Case(doom),
    PLAIN: Case(batch, SMALL_DOOM),
    "84×84 RGB": Case(partial(batch, resolution=(84, 84)), SMALL_DOOM),
    "status only": Case(partial(batch, observation="status"), SMALL_DOOM),
    LARGE_DOOM: Case(partial(doom, "320x240")),
    "320×240 RGB": Case(partial(batch, resolution=(320, 240)), LARGE_DOOM),
    DOOM_ENV: Case(doom_env),
    SINGLE: Case(single, DOOM_ENV),
    BASIC: Case(partial(doom, scenario="basic")),
    "TargetPractice": Case(partial(batch, "Quake2-TargetPractice-v0"), BASIC),
    "the bot playing through": Case(partial(batch, expert=True), PLAIN),
    "1,024 worlds": Case(partial(batch, worlds=1024), PLAIN),
    "eight-agent matches": Case(partial(matches, 8), PLAIN),
    "resets": Case(resets, PLAIN),
    "snapshot and restore": Case(snapshots, SINGLE),
    PROCESSES: Case(batch, cores=[[-1], [-2]]),
    "two threads, per wall second": Case(partial(batch, threads=2), PROCESSES, [[-1, -2]]),
}


def rates(names: list[str], rounds: int, seconds: float) -> None:
    found: dict[str, list[float]] = {name: [] for name in names}
    with ExitStack() as stack:
        pipes = {
            name: [
                stack.enter_context(started(CASES[name].contestant, cores))
                for cores in CASES[name].cores
            ]
            for name in tqdm(names, "starting", leave=False, disable=None)
        }
        for _ in tqdm(range(rounds), unit="round", leave=False, disable=None):
            for name in names:
                rate = measure(pipes[name], seconds)
                found[name].append(rate.wall if np.size(CASES[name].cores) > 1 else rate.cpu)
    click.echo("| Case | Steps per CPU second | Ratio | To |\n|---|---:|---:|---|")
    for name in names:
        peer = CASES[name].peer
        ratio = _spread(np.divide(found[name], found[peer]).tolist(), ".2f") if peer else ""
        click.echo(f"| {name} | {_spread(found[name], ',.0f')} | {ratio} | {peer or ''} |")


def other_costs(rounds: int) -> None:
    click.echo("\n| Cost | |\n|---|---:|")
    own, shared, each = costs.memory()
    click.echo(f"| a process's own memory, with one world | {own:.0f} MiB |")
    click.echo(f"| what it shares with others | {shared:.0f} MiB |")
    click.echo(f"| each further world, with its pictures | {each:.2f} MiB |")
    for worlds in 32, 512:
        click.echo(f"| Python's share, {worlds} worlds | {costs.serial_share(worlds):.1%} |")
    starts = [costs.warm_start(LEVEL) for _ in range(rounds)]
    click.echo(f"| a warm start | {_spread(starts, '.2f')} s |")
    click.echo(
        f"| the first start ever, on outpost | {costs.cold_start('Quake2-outpost-v0'):.0f} s |"
    )


def _spread(values: list[float], form: str) -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}}–{max(values):{form}})"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("cases", nargs=-1)
@click.option("--rounds", type=click.IntRange(1), default=9, help="Windows for each contestant.")
@click.option("--seconds", type=click.FloatRange(0.1), default=1.0, help="The length of a window.")
def main(cases: tuple[str, ...], rounds: int, seconds: float) -> None:
    chosen = {name for name in CASES if not cases or any(each in name for each in cases)}
    if not chosen:
        raise click.UsageError(f"no case has such a name: {'; '.join(CASES)}")
    for name in reversed(CASES):  # a peer comes before its case
        chosen |= {peer} if name in chosen and (peer := CASES[name].peer) else set()
    try:
        gym.make(LEVEL).close()  # compile on every core, and fail early without the data
    except q2gym.Q2GymError as error:
        raise click.ClickException(str(error)) from None
    rates([name for name in CASES if name in chosen], rounds, seconds)
    if not cases:
        other_costs(rounds)


if __name__ == "__main__":
    main()
