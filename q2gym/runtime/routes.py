"""A level's navigation graph, and what is derived from it: routes and missing starts."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..assets.prepared import Tables, prepared
from ..bots.building import graph_from, graph_tables
from ..bots.gates import is_unlocked, node_near
from ..bots.graph import ENDLESS, NONE, Gait, Graph
from ..bots.search import BARRED, Router
from ..bots.staging import Floats
from ..bots.starts import gather_round, spread_out
from ..engine.geometry import Vec3
from ..formats.entity_text import Block, integer_of, vector_of
from ..game.classes import CLASSES
from ..game.entities.places import MISNAMED_COOP_STARTS
from ..game.starting import NOT_IN_DEATHMATCH
from ..game.state import MatchFlag, Mode, Settings, World
from ..jit import allocate_worlds
from .levels import LoadedLevel, file_names
from .session import Session, parse_destination

THE_END = "end"  # stands for the destination of the exit that ends the game
ITEM_BANS = MatchFlag.NO_HEALTH | MatchFlag.NO_POWERUPS | MatchFlag.NO_ARMOR
ITEM_BANS |= MatchFlag.INFINITE_AMMO


class Route(NamedTuple):
    points: Floats  # (n, 3): the origins of a player on its way
    gaits: tuple[str, ...]  # from each point to the next: "walk", "jump", "ride" and so on
    distance: float


class _Rules(NamedTuple):
    """All that a graph depends on, besides the level."""

    mode: Mode
    skill: int
    flags: int
    gravity: float | None
    entry: str
    goals: tuple[str, ...] | None


def load_graph(
    level: LoadedLevel,
    settings: Settings,
    entry: str = "",
    goal_exits: Collection[str] | None = None,
) -> Graph:
    """Built when it is first needed, and cached. It suits any number of players.

    Its errands lead from the start named `entry` to the nearest exit into one of the levels
    `goal_exits`, among which may be "end". By default they lead to the farthest exit.
    """
    return _load(level, _rules(settings, entry, goal_exits))


def find_route(world: World, graph: Graph, start: Vec3, end: Vec3) -> Route | None:
    """Between the nearest nodes. It passes what is still locked only if there is no other way."""
    if not len(graph.nodes):
        return None
    poses, nodes, edges = graph.poses.numpy(), graph.nodes.numpy(), graph.edges.numpy()
    is_shut = poses["is_locked"].copy()
    for number in np.flatnonzero(is_shut):
        is_shut[number] = not is_unlocked(world, graph, int(number))
    router, first = Router(nodes, edges, poses), node_near(world, graph, start)
    costs = router.costs + is_shut[router.poses].any(axis=0) * BARRED
    routes, visited, gaits = router.toward([node_near(world, graph, end)], costs), [first], []
    if routes.costs[first] >= ENDLESS:
        return None
    while (edge := routes.edges[visited[-1]]) != NONE:
        visited.append(edges["target"][edge])
        gaits.append(Gait(edges["gait"][edge]).name.lower())
    points = np.array(nodes["origin"][visited].tolist(), np.float32)
    return Route(points, tuple(gaits), float(routes.lengths[first]))


def with_enough_starts(level: LoadedLevel, settings: Settings) -> LoadedLevel:
    """With a start for each player: spread out in deathmatch, and by each entry in co-op."""
    if settings.player_count == 1:
        return level
    return _with_starts(level, _rules(settings), settings.player_count)


def _rules(settings: Settings, entry: str = "", goals: Collection[str] | None = None) -> _Rules:
    gravity = settings.gravity if settings.overrides_gravity else None
    if settings.mode == Mode.DEATHMATCH:
        return _Rules(Mode.DEATHMATCH, 1, settings.flags & ITEM_BANS, gravity, "", None)
    files = tuple(sorted({file for name in goals or () for file in file_names(name)}))
    mode = Mode(settings.mode)
    return _Rules(mode, settings.skill, 0, gravity, entry, None if goals is None else files)


@lru_cache(maxsize=16)
def _with_starts(level: LoadedLevel, rules: _Rules, players: int) -> LoadedLevel:
    derive = _deathmatch_starts if rules.mode == Mode.DEATHMATCH else _coop_starts
    text = "".join(
        "\n{ " + " ".join(f'"{key}" "{value}"' for key, value in block.items()) + " }"
        for block in derive(level, rules, players)
    )
    return (
        level.with_entities(level.source, level.entity_text.rstrip("\0") + text) if text else level
    )


def _deathmatch_starts(level: LoadedLevel, rules: _Rules, players: int) -> Iterator[Block]:
    """Each faces the middle of the level."""
    starts = [
        block
        for block in _blocks(level, "info_player_deathmatch")
        if not integer_of(block.get("spawnflags", "")) & NOT_IN_DEATHMATCH
    ]
    if (lacking := players - len(starts)) > 0:
        graph, box = _load(level, rules), level.geometry.models[0].box
        for point in spread_out(graph, level.geometry, _points(starts), _taken(level), lacking):
            north, east = (
                box.mins.y + box.maxs.y - 2 * point[1],
                box.mins.x + box.maxs.x - 2 * point[0],
            )
            yield _start(
                "info_player_deathmatch", point, f"{math.degrees(math.atan2(north, east)):.0f}"
            )


def _coop_starts(level: LoadedLevel, rules: _Rules, players: int) -> Iterator[Block]:
    if level.name in MISNAMED_COOP_STARTS:  # the game pairs these with their entries itself
        return
    names = [block.get("targetname", "").lower() for block in _blocks(level, "info_player_coop")]
    starts = _blocks(level, "info_player_start")
    entries = {block.get("targetname", "").lower(): block for block in reversed(starts)}
    for entry, start in (({"": starts[0]} if starts else {}) | entries).items():
        if (lacking := players - 1 - names.count(entry)) > 0:
            graph, [origin] = _load(level, rules), _points([start])
            for point in gather_round(graph, level.geometry, origin, _taken(level), lacking):
                block = _start("info_player_coop", point, start.get("angle", "0"))
                yield block | ({"targetname": entry} if entry else {})


def _blocks(level: LoadedLevel, classname: str) -> list[Block]:
    return [block for block in level.blocks if block.get("classname") == classname]


def _taken(level: LoadedLevel) -> Floats:
    solid = "info_player", "monster_", "misc_"
    return _points(each for each in level.blocks if each.get("classname", "").startswith(solid))


def _points(blocks: Iterable[Block]) -> Floats:
    origins = [vector_of(block.get("origin", "")) for block in blocks]
    return np.array(origins, np.float32).reshape(-1, 3)


def _start(classname: str, point: Floats, angle: str) -> Block:
    return {"classname": classname, "origin": " ".join(map(str, point.tolist())), "angle": angle}


def _load(level: LoadedLevel, rules: _Rules) -> Graph:
    key = Graph, rules, level.entity_text
    if key not in level.derived:
        level.derived[key] = graph_from(_tables(level, rules))
    graph: Graph = level.derived[key]
    return graph


def _tables(level: LoadedLevel, rules: _Rules) -> Tables:
    if level.seed is not None:
        return _build(level, rules)
    known = sorted({block.get("classname", "") for block in level.blocks} & CLASSES.keys())
    key = f"{level.stamp} {level.name} {rules} {known} {level.entity_text}"
    return prepared("graph", key, lambda: _build(level, rules))


def _build(level: LoadedLevel, rules: _Rules) -> Tables:
    def counts(text: str) -> bool:
        destination = parse_destination(text, rules.mode)
        return (destination.level if destination else THE_END) in (rules.goals or ())

    settings = Settings(mode=rules.mode, skill=rules.skill, flags=rules.flags, player_count=1)
    settings.overrides_gravity, settings.gravity = rules.gravity is not None, rules.gravity or 0
    session = Session(allocate_worlds(World, 1)[0])
    session.begin(level, rules.entry, settings)
    return graph_tables(session.world, None if rules.goals is None else counts)
