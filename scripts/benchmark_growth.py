"""Measure how time and memory grow from a usual size to about ten times that. It needs Linux.

Each size of each case runs in a new process, after a small one that loads the code and the art.
Name some CASES to run only those.
"""

import multiprocessing
import secrets
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
import gymnasium as gym
import numpy as np

from q2gym import Command, Game
from q2gym.envs import deathmatch_v0
from q2gym.mapping import Blueprint
from q2gym.wrappers import Replay, ReplayRecorder

ID = "Quake2-outpost-v0"
STEPS = 200
ROW = 15  # rooms or bodies, side by side
SPACING, ROOM = 512, 384

Work = Callable[[], object]


class Case(NamedTuple):
    prepare: Callable[[int, Path], Work]  # from a size and an empty folder, to what is measured
    sizes: tuple[int, int, int]  # to warm up, usual and large


def rooms(count: int, folder: Path) -> Work:
    """Compile a level of joined rooms, and draw it. Its title keeps it out of the cache."""
    plan = Blueprint(secrets.token_hex(4))
    places = [np.multiply(divmod(number, ROW), SPACING) - 3840 for number in range(count)]
    built = [plan.room((x, x + ROOM), (y, y + ROOM)) for x, y in np.array(places).tolist()]
    for number in range(1, count):
        plan.corridor(built[number - (1 if number % ROW else ROW)], built[number])
    plan.start(built[0].at())
    plan.exit(built[-1].at())

    def work() -> None:
        game = Game(plan)
        game.render()
        game.route(game.player.origin, (*built[-1].at(), 24))

    return work


def bodies(classname: str, count: int, folder: Path) -> Work:
    """Run in circles in a hall that has so many of a class, all in sight of each other."""
    plan = Blueprint("Hall")
    plan.room((-512, 3584), (-1024, 1024))
    plan.start((-256, 0))
    game = Game(plan)
    game.console("god")
    for row, column in (divmod(number, ROW) for number in range(count)):
        game.spawn(classname, (56 * row, 128 * column - 896, 32), angle=180)

    def work() -> None:
        for step in range(STEPS):
            game.step(Command(forward=200, yaw=10 * step))
            game.render((160, 120))

    return work


def packed_files(count: int, folder: Path) -> Work:
    with zipfile.ZipFile(path := folder / "many.pkz", "w") as archive:
        for number in range(count):
            archive.writestr(f"textures/{number % 100}/{number}.wal", bytes(100))
    return lambda: Game("outpost", data=path).step()


def batch(envs: Any) -> None:
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(STEPS):
        envs.step(envs.action_space.sample())
    envs.close()


def pixels(count: int, folder: Path) -> Work:
    side = round(count**0.5)
    return lambda: batch(gym.make_vec(ID, 8, threads=1, resolution=(side, side)))


def worlds(count: int, folder: Path) -> Work:
    return lambda: batch(gym.make_vec(ID, count, threads=1))


def players(count: int, folder: Path) -> Work:
    return lambda: batch(deathmatch_v0.vector_env(4, threads=1, players=count))


def replayed_steps(count: int, folder: Path) -> Work:
    env = gym.make("Quake2-Maze-v0", observation="status", max_episode_steps=count)
    with ReplayRecorder(env, folder) as recorder:
        recorder.reset(seed=0)
        for _ in range(count):
            recorder.step(np.zeros_like(env.action_space.sample()))
    return lambda: Replay(recorder.paths[0]).verify()


CASES = {
    "rooms": Case(rooms, (2, 21, 210)),
    "items": Case(partial(bodies, "ammo_shells"), (1, 90, 900)),
    "monsters": Case(partial(bodies, "monster_soldier"), (1, 30, 300)),
    "packed files": Case(packed_files, (1, 3000, 30_000)),
    "pixels": Case(pixels, (90_000, 90_000, 900_000)),
    "worlds": Case(worlds, (1, 32, 320)),
    "players": Case(players, (2, 2, 16)),
    "replayed steps": Case(replayed_steps, (10, 6000, 60_000)),
}


def measure(name: str, size: int) -> tuple[float, float]:
    """CPU seconds, and the whole process's peak of resident MiB."""
    for each in CASES[name].sizes[0], size:
        with tempfile.TemporaryDirectory() as folder:
            work = CASES[name].prepare(each, Path(folder))
            Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
            start = time.process_time()
            work()
            seconds = time.process_time() - start
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return seconds, int(peak) / 1024


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
def main(cases: tuple[str, ...]) -> None:
    click.echo("| Size | CPU seconds | Ratio | Peak MiB |\n|---|---:|---:|---:|")
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for name in cases or CASES:
            usual, large = sizes = CASES[name].sizes[1:]
            (before, low), (after, high) = pool.map(partial(measure, name), sizes)
            click.echo(
                f"| {usual:,} and {large:,} {name} | {before:.2f} and {after:.2f} "
                f"| {after / before:.1f} | {low:,.0f} and {high:,.0f} |"
            )


if __name__ == "__main__":
    main()
