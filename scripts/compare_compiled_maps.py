"""Compile every .map in SOURCES, play it, and compare it with another compiler's build in BUILDS.

Half of the query points lie anywhere in the other build, and half in its open leaves. A trace, of
a point or of a player's box, agrees if both or neither start in a solid, and the others end within
an eighth of a unit.

Contents are given twice. "By leaf" compares what the leaves say. But other compilers mark a whole
leaf as clip if a clip brush touches it, which tells of their tree and not of the map, and which the
game never reads. So the first figure asks the brushes whether the point is in clip.

    python scripts/compare_compiled_maps.py SOURCES BUILDS
"""

import math
import time
import warnings
from dataclasses import astuple
from pathlib import Path

import click
import numpy as np

import q2gym
from q2gym.assets import GameData, find_data
from q2gym.assets.files import Member
from q2gym.engine.collision.queries import trace_world, world_contents
from q2gym.engine.contents import Contents, Mask
from q2gym.engine.geometry import Box, Vec3
from q2gym.formats.binary import Table
from q2gym.formats.bsp import Bsp, read_bsp
from q2gym.runtime.compiling import NO_DATA, file_source
from q2gym.runtime.levels import LoadedLevel, level_of

POINT, PLAYER = Box(Vec3(0, 0, 0), Vec3(0, 0, 0)), Box(Vec3(-16, -16, -24), Vec3(16, 16, 32))
SWEEPS = (POINT, Mask.SHOT), (PLAYER, Mask.PLAYER)
TOLERANCE = 1 / 8  # units: the grid on which players move
KNOWN, CLIPS = sum(Contents), (Contents.PLAYER_CLIP, Contents.MONSTER_CLIP)
PLAYED_STEPS = 300

Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def query_points(bsp: Bsp, count: int, random: np.random.Generator) -> Table:
    leaves = bsp.leaves["bounds"][bsp.leaves["cluster"] >= 0].astype(float)
    volumes = (leaves[:, 3:] - leaves[:, :3]).prod(1)
    chosen = random.choice(leaves, count // 2, p=volumes / volumes.sum())
    anywhere = random.uniform(leaves[:, :3].min(0), leaves[:, 3:].max(0), (count - count // 2, 3))
    return np.vstack([anywhere, random.uniform(chosen[:, :3], chosen[:, 3:])])


def leaf_contents(level: LoadedLevel, point: Vec3) -> int:
    """Compilers differ in what else they say of a solid."""
    contents = world_contents(level.geometry, point) & KNOWN
    return Contents.SOLID if contents & Contents.SOLID else contents


def contents_at(level: LoadedLevel, point: Vec3) -> int:
    contents = leaf_contents(level, point)
    for clip in CLIPS:
        if contents & clip and not trace_world(level.geometry, point, point, POINT, clip).all_solid:
            contents -= clip
    return contents


def traces_agree(levels: list[LoadedLevel], start: Vec3, end: Vec3, box: Box, mask: int) -> bool:
    one, other = (trace_world(level.geometry, start, end, box, mask) for level in levels)
    if one.starts_solid or other.starts_solid:
        return one.starts_solid == other.starts_solid
    return math.dist(astuple(one.end), astuple(other.end)) <= TOLERANCE


def agreement(ours: LoadedLevel, theirs: LoadedLevel, count: int) -> str:
    random = np.random.default_rng(0)
    starts = query_points(theirs.read_map(), count, random)
    ends = starts + random.normal(size=starts.shape) * random.choice([32, 512], (count, 1))
    contents = leaves = traces = 0
    for number, (first, last) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
        start, end = Vec3(*first), Vec3(*last)
        contents += contents_at(ours, start) == contents_at(theirs, start)
        leaves += leaf_contents(ours, start) == leaf_contents(theirs, start)
        traces += traces_agree([ours, theirs], start, end, *SWEEPS[number % 2])
    return (
        f"contents agree on {contents / count:.3%} (by leaf {leaves / count:.1%}), "
        f"and traces on {traces / count:.3%}"
    )


def play(level: LoadedLevel) -> str:
    """Run about at random, and draw the last frame."""
    is_arena = any(block["classname"] == "info_player_deathmatch" for block in level.blocks)
    game = q2gym.Game(level, mode="deathmatch" if is_arena else "single")  # type: ignore[arg-type]
    random, places = np.random.default_rng(0), set()
    for step in range(PLAYED_STEPS):
        yaw = random.uniform(0, 360) if step % 5 == 0 else None
        game.step(q2gym.Command(forward=400, yaw=yaw, attack=step % 7 == 0))
        places.add(tuple(np.floor_divide(game.player.origin, 64)))
    return f"plays ({len(places)} cells visited, mean pixel {game.render((160, 120)).mean():.0f})"


def report(path: Path, builds: Path, data: GameData, queries: int) -> str:
    start = time.process_time()
    try:
        compiled = file_source(Member(path), data)._replace(shows_progress=False).build()
    except q2gym.FormatError as error:
        return f"is refused: {error}"
    line = f"compiles in {time.process_time() - start:.1f} s of CPU"
    ours = level_of(path.stem, read_bsp(str(path), compiled))
    line += f", {play(ours)}"
    if (build := builds / f"{path.stem}.bsp").is_file():
        theirs = level_of(path.stem, read_bsp(str(build), build.read_bytes()))
        line += f"; {agreement(ours, theirs, queries)}"
    return line


@click.command(help=__doc__)
@click.argument("sources", type=Folder)
@click.argument("builds", type=Folder)
@click.option("--queries", default=40_000, show_default=True, type=click.IntRange(2))
@click.option("--only", default="*", help="A pattern for the names of the maps.")
def main(sources: Path, builds: Path, queries: int, only: str) -> None:
    warnings.simplefilter("ignore")  # of missing art
    try:
        data = find_data()
    except q2gym.DataNotFoundError:
        data = NO_DATA
    for path in sorted(sources.glob(f"{only}.map")):
        click.echo(f"{path.name} {report(path, builds, data, queries)}")


if __name__ == "__main__":
    main()
