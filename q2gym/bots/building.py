"""Builds the tables of a `Graph` from a world."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from ..assets.prepared import Tables
from ..engine.geometry import Vec3
from ..formats.binary import Table
from ..game.players.starts import entry_start
from ..game.state import Trait, World
from ..jit import Array, array_of, dtype_of, id_of
from .graph import (
    CELL,
    ENDLESS,
    NONE,
    SIGNPOST_UNIT,
    Edge,
    Footing,
    Gait,
    Goal,
    Graph,
    Node,
    Purpose,
    Signpost,
)
from .planning import EXIT, Plan, Planner
from .search import BARRED, Router, Routes
from .staging import Floats, Stage, floats, set_stage
from .survey import Survey, explore

T = TypeVar("T")

STARTS = "info_player_start", "info_player_coop", "info_player_deathmatch"
ARRIVAL = np.array([0, 0, 10], np.float32)  # a player appears this far from its start
REACH = 4096  # of the movement code, from the map's origin
FIRST_CAPACITY, EDGES_PER_NODE = 1 << 15, 16
MAX_PLACES, PLACE_SPACING = 96, 256
SMALLEST_REGION = 24  # nodes, for it to have a place
NUMBERS = "columns", "errand_count", "first_place", "finale"
ROUGH = Footing.BRINK | Footing.LOW | Footing.AFLOAT | Footing.SLIME | Footing.CARRIED


def graph_tables(world: World, counts: Callable[[str], bool] | None) -> Tables:
    """The world must be freshly started, with no player in it. It is of no use afterwards.

    `counts` tells from its `map` whether an exit is a goal. Without it, the farthest one is.
    """
    stage = set_stage(world)
    survey = _survey(world, stage)
    nodes = survey.nodes.numpy()[: survey.node_count].copy()
    edges = survey.edges.numpy()[: survey.edge_count].copy()
    planner = Planner(world, stage, Router(nodes, edges, stage.poses))
    plan, start, goals = None, entry_start(world), _Goals(planner)
    if start and len(nodes) and not world.deathmatch:
        first = int(np.linalg.norm(planner.origins - floats(start.origin), axis=1).argmin())
        if plan := planner.best_plan(first, counts):
            goals.add_errands(plan, first)
    errand_count = len(goals.rows)
    costs = _everyday_costs(planner)
    nodes["region"] = planner.router.regions(costs < BARRED)
    goals.add_items(costs)
    first_place = len(goals.rows)
    nodes["landmark"] = goals.add_places(costs)
    goals.add_air()
    numbers = survey.columns, errand_count, first_place, plan.bits(plan.ways[EXIT]) if plan else 0
    return {
        "nodes": nodes,
        "edges": edges,
        "long_edges": np.flatnonzero(np.isin(edges["gait"], (Gait.FLY, Gait.CLIMB))).astype("i4"),
        "poses": stage.poses,
        "cells": survey.cells.numpy().copy(),
        "goals": _joined(goals.rows, Goal),
        "signposts": _joined(goals.signposts, Signpost),
        "needs": np.array(
            [each.tolls for each in plan.routes.values()] if plan else [], "i8"
        ).ravel(),
        "corner": floats(survey.corner),
        "numbers": np.array(numbers, np.int64),
    }


def graph_from(tables: Tables) -> Graph:
    arrays = {name: table for name, table in tables.items() if name not in ("corner", "numbers")}
    numbers = dict(zip(NUMBERS, tables["numbers"].tolist(), strict=True))
    return Graph(**arrays, **numbers, corner=Vec3(*tables["corner"].tolist()))


def _joined(tables: list[Table], struct: type) -> Table:
    return np.frombuffer(b"".join(table.tobytes() for table in tables), dtype_of(struct))


def _survey(world: World, stage: Stage) -> Survey:
    low, high = floats(world.space.level.models[0].box).clip(-REACH, REACH)
    corner = np.floor(low / CELL) * CELL - CELL / 2  # so that nodes lie on the lines of map grids
    columns, rows = ((high - corner)[:2] // CELL).clip(0).astype(int) + 1
    seeds = np.array(list(_seeds(stage)), np.float32).reshape(-1, 3).view(dtype_of(Vec3)).ravel()
    survey = Survey(
        nodes=np.zeros(FIRST_CAPACITY, dtype_of(Node)),
        edges=np.zeros(FIRST_CAPACITY * EDGES_PER_NODE, dtype_of(Edge)),
        poses=stage.poses,
        corner=Vec3(*corner.tolist()),
        columns=int(columns),
        cells=np.full(columns * rows, NONE, np.int32),
        flipped=np.zeros(len(stage.ways), bool),
    )
    while not explore(world, survey, array_of(seeds)):
        survey.nodes, survey.edges = _doubled(survey.nodes), _doubled(survey.edges)
    return survey


def _doubled(rows: Array[T]) -> Array[T]:
    table = np.zeros(2 * len(rows), rows.numpy().dtype)
    table[: len(rows)] = rows.numpy()
    return array_of(table)


def _seeds(stage: Stage) -> Iterator[Floats]:
    for entity in (*stage.wiring.of_class(*STARTS), *stage.wiring.items()):
        yield floats(entity.origin) + ARRIVAL


def _everyday_costs(planner: Planner) -> Floats:
    """For the routes that need no errand. In a campaign, they also avoid what one may change."""
    poses, exits = planner.stage.poses, planner.stage.wiring.of_class("target_changelevel")
    is_barred = poses["is_locked"].copy()
    if not planner.world.deathmatch:
        is_barred[::2] = poses["is_locked"][1::2] & poses["is_final"][1::2]
    costs: Floats = planner.costs_avoiding(exits)
    costs[is_barred[planner.router.poses].any(axis=0)] = ENDLESS
    return costs


class _Goals:
    """Collects goals, each with its row of signposts."""

    def __init__(self, planner: Planner) -> None:
        self._planner, self._router, self._world = planner, planner.router, planner.world
        self.rows: list[Table] = []
        self.signposts: list[Table] = []

    def add_errands(self, plan: Plan, node: int) -> None:
        planner, poses = self._planner, self._planner.stage.poses
        for errand, routes in plan.routes.items():
            node = planner.end_of(routes, node)
            row = self._add_entity(errand.purpose, errand.slot, routes, node)
            gate = next(gate for gate, way in plan.ways.items() if errand in way)
            item = self._world.entities[errand.slot].item
            row["item"] = item.index if item and item.traits & Trait.KEY else 0
            row["lock"] = errand.lock and errand.lock - self._world.settings.player_count
            row["pose"] = np.flatnonzero(poses["gate"] == gate)[1] if gate != EXIT else 0
            row["after"] = planner.prerequisites(plan, errand)

    def add_items(self, costs: Floats) -> None:
        for entity in self._planner.stage.wiring.items():
            if len(spots := self._planner.spots(Purpose.ITEM, entity.slot)):
                node = spots[self._router.nodes["region"][spots].argmin()]
                self._add_entity(Purpose.ITEM, entity.slot, self._router.toward(spots, costs), node)

    def add_places(self, costs: Floats) -> Table:
        """Each as far as can be from those before it. Returns the nearest to each node."""
        nodes, origins = self._router.nodes, self._planner.origins
        is_roomy = np.bincount(nodes["region"])[nodes["region"]] >= SMALLEST_REGION
        is_fit = is_roomy & (nodes["footing"] & ROUGH == 0)
        gaps, nearest = np.full(len(nodes), ENDLESS, np.float32), np.full(len(nodes), NONE)
        for _ in range(MAX_PLACES if is_fit.any() else 0):
            node = int((gaps * is_fit).argmax())
            if gaps[node] < PLACE_SPACING or not is_fit[node]:
                break
            routes = self._router.toward([node], costs)
            lengths = np.where(routes.costs < BARRED, routes.lengths, ENDLESS)
            nearest[lengths < gaps], gaps = len(self.rows), np.minimum(gaps, lengths)
            self._add(Purpose.PLACE, routes, node, origins[node])
        return nearest

    def add_air(self) -> None:
        is_dry = self._router.nodes["footing"] & (Footing.SUBMERGED | Footing.SLIME) == 0
        costs = self._router.costs + self._planner.locks.any(axis=0) * BARRED
        self._add(Purpose.AIR, self._router.toward(np.flatnonzero(is_dry), costs), 0, np.zeros(3))

    def _add_entity(self, purpose: Purpose, slot: int, routes: Routes, node: int) -> Table:
        entity = self._world.entities[slot]
        row = self._add(purpose, routes, node, self._planner.bounds(entity, purpose).mean(axis=0))
        row["entity"] = slot - self._world.settings.player_count
        row["classname"] = id_of(entity.classname)
        return row

    def _add(self, purpose: Purpose, routes: Routes, node: int, point: Table) -> Table:
        row, nodes = np.zeros(1, dtype_of(Goal)), self._router.nodes
        row["purpose"], row["node"], row["point"] = purpose, node, tuple(point)
        is_everyday = purpose in (Purpose.ITEM, Purpose.PLACE)
        leads = routes.costs < (BARRED if is_everyday else ENDLESS)
        signposts = np.zeros(len(nodes), dtype_of(Signpost))
        has_edge = leads & (routes.edges != NONE)
        signposts["edge"] = np.where(has_edge, routes.edges - nodes["first_edge"], NONE)
        lengths = routes.costs if purpose == Purpose.ITEM else routes.lengths
        units = np.rint(lengths / SIGNPOST_UNIT).clip(0, np.iinfo(np.int16).max)
        signposts["distance"] = np.where(leads, units, NONE)
        self.rows.append(row)
        self.signposts.append(signposts)
        return row
