"""Plays random steps on every level, mode and skill, and fails on an error or on growing memory."""

import ctypes
import gc
import itertools
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click
import numpy as np

from q2gym import Game
from q2gym.envs import Quake2VectorEnv
from q2gym.envs.match_vector import Quake2MatchVectorEnv

MODES: dict[str, dict[str, Any]] = {
    "single": {"campaign": True},
    "coop": {"players": 2, "campaign": True},
    "deathmatch": {"players": 4},
}
SKILLS = range(4)
WORLDS = 16
HOLD = 4  # steps for which an action lasts, so that the players get somewhere
SCATTER_PERIOD = 100  # steps
REACH, RAISED = 4000, (0, 0, 16)
DRAWN_SHARE = 0.02  # of the steps have pictures too
PASSES = 10  # over all the settings. The first fills the caches.
ALLOWED_GROWTH = 8  # MiB, for the allocator's own drift
TALLIED = "kill", "death", "frag", "exit", "secret"


def resident_mib() -> float:
    """The process's own memory. Mapped files are left out, since the system pages them at will."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # glibc holds on to freed pages until it is asked
    status = Path("/proc/self/status").read_text()
    return int(status.partition("RssAnon:")[2].split()[0]) / 1024


def scatter(game: Game, random: np.random.Generator) -> None:
    """Arm a player and put it beside some entity, since random walks stay near the start."""
    number, entities = int(random.integers(len(game.players))), game.entities()
    player, place = game.players[number], np.array(entities[random.integers(len(entities))].origin)
    if not player.dead and 0 < abs(place).max() < REACH:
        game.give("all", player=number)
        game.teleport(player, place + RAISED)


def soak(steps: int, random: np.random.Generator, **options: Any) -> Counter[str]:
    kind = Quake2VectorEnv if options["mode"] == "single" else Quake2MatchVectorEnv
    envs, tally = kind(WORLDS, threads=1, rewards="sparse", **options), Counter[str]()
    envs.reset(seed=int(random.integers(2**31)))
    envs.action_space.seed(int(random.integers(2**31)))
    for step in range(-(-steps // WORLDS)):
        if step % HOLD == 0:
            actions = envs.action_space.sample()
        if step % SCATTER_PERIOD == SCATTER_PERIOD - 1:
            for game in envs.games[1::2]:
                scatter(game, random)
        events = envs.step(actions)[-1]["events"]
        tally.update({name: int(events[name].sum()) for name in TALLIED}, step=WORLDS)
    envs.close()
    return tally


@click.command(help=__doc__)
@click.argument("levels", nargs=-1)
@click.option("--steps", type=click.IntRange(1), default=10_000_000, help="Of a world, in all.")
@click.option("--seed", type=click.IntRange(0), default=0)
def main(levels: tuple[str, ...], steps: int, seed: int) -> None:
    settings = list(itertools.product(levels or ("base1", "base2", "base3"), MODES, SKILLS))
    share, random = steps / PASSES / len(settings), np.random.default_rng(seed)
    portions = {("status",): 1 - DRAWN_SHARE, ("status", "rgb", "labels"): DRAWN_SHARE}
    tally, sizes = Counter[str](), []
    for _ in range(PASSES):
        for (level, mode, skill), observation in itertools.product(settings, portions):
            options = {"level": level, "mode": mode, "skill": skill, "observation": observation}
            try:
                tally += soak(
                    int(share * portions[observation]) + 1, random, **options, **MODES[mode]
                )
            except Exception as error:
                error.add_note(f"with {options} and --seed {seed}")
                raise
        sizes.append(resident_mib())
        counts = ", ".join(f"{name} {count:,}" for name, count in tally.items())
        click.echo(f"{time.process_time():5.0f} s of CPU, {sizes[-1]:.1f} MiB resident: {counts}")
    if (growth := sizes[-1] - sizes[0]) > ALLOWED_GROWTH:
        raise click.ClickException(f"memory grew by {growth:.1f} MiB after the first pass")


if __name__ == "__main__":
    main()
