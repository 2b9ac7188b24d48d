"""Works out which errands lead from the start to an exit, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from ..engine.contents import Mask
from ..engine.geometry import Vec3
from ..engine.movement.footing import DUCKED_BOX, STANDING_BOX, STANDING_VIEW_HEIGHT
from ..game.state import Entity, World
from ..game.traces import trace_line
from ..jit import Array, array_of, rule
from .graph import ENDLESS, Footing, Gait, Purpose
from .search import BARRED, Router, Routes
from .staging import Floats, Stage, floats
from .wiring import DOORS, Errand, Way

MAX_ERRANDS = 62  # each has a bit
LOCK_COST = 1000  # so that a route needs no errand merely to save a few steps
MARGINS = -4, 0, 12, 28  # round a thing to touch, tried until some node is within
SHOOTING_RANGES = 250, 600
EXIT = 0  # stands for a gate

Nodes = NDArray[np.intp]


@dataclass
class Plan:
    ways: dict[int, Way]  # by gate, in the order of opening, with the exit last
    routes: dict[Errand, Routes] = field(default_factory=dict)  # in the order of doing
    length: float = 0

    def bits(self, way: Iterable[Errand]) -> int:
        order = list(dict.fromkeys(errand for each in self.ways.values() for errand in each))
        return sum(1 << order.index(errand) for errand in set(way))


class Planner:
    def __init__(self, world: World, stage: Stage, router: Router) -> None:
        self.world, self.stage, self.router = world, stage, router
        self.origins: Floats = structured_to_unstructured(router.nodes["origin"])
        poses = stage.poses
        # Shaped (3, edges): the gates that must have been unlocked, or 0.
        self.locks = np.where(poses["is_locked"], poses["gate"], 0)[router.poses]
        self._spots: dict[tuple[Purpose, int], Nodes] = {}

    def best_plan(self, start: int, counts: Callable[[str], bool] | None) -> Plan | None:
        """To the nearest exit whose `map` counts. Without `counts`, to the farthest of all."""
        exits, plans = self.stage.wiring.of_class("target_changelevel"), []
        for exit in exits:
            if counts is None or counts(exit.map):
                wrong = [each for each in exits if not (counts and counts(each.map))]
                costs = self.costs_avoiding(each for each in wrong if each.map != exit.map)
                plans.append(self._plan(start, self.stage.wiring.ways_to_use(exit), costs))
        choose = max if counts is None else min
        return choose(filter(None, plans), key=lambda plan: plan.length, default=None)

    def costs_avoiding(self, exits: Iterable[Entity]) -> Floats:
        """The edges' costs, with those that would take one of these exits barred."""
        is_barred = np.zeros(len(self.origins), bool)
        for exit in exits:
            for way in self.stage.wiring.ways_to_use(exit):
                entity = self.world.entities[way[-1].slot] if way else exit
                if entity.classname.startswith("trigger_"):
                    is_barred[self._touching(floats(entity.bounds), 8)] = True
        costs: Floats = self.router.costs + is_barred[self.router.targets] * np.float32(BARRED)
        return costs

    def spots(self, purpose: Purpose, slot: int) -> Nodes:
        """The nodes from which it can be done."""
        if (purpose, slot) not in self._spots:
            self._spots[purpose, slot] = self._find_spots(purpose, self.world.entities[slot])
        return self._spots[purpose, slot]

    def bounds(self, entity: Entity, purpose: Purpose) -> Floats:
        """Where it will be when it is wanted."""
        bounds = floats(entity.bounds) if entity.link_count else floats(entity.origin)[None][[0, 0]]
        if purpose == Purpose.FETCH and (pose := self._pedestal(entity)):
            first, second = structured_to_unstructured(self.stage.poses["origin"][pose : pose + 2])
            bounds += second - first
        return bounds

    def _pedestal(self, item: Entity) -> int:
        """The first pose of the locked thing on which it lies, or 0."""
        poses, number = self.stage.poses, item.ground.slot - self.world.settings.player_count
        found = np.flatnonzero((poses["entity"] == number) & poses["is_locked"])
        return int(found[0]) - 1 if item.item and len(found) else 0

    def _find_spots(self, purpose: Purpose, entity: Entity) -> Nodes:
        bounds = self.bounds(entity, purpose)
        if purpose in (Purpose.SHOOT, Purpose.KILL):
            return self._overlooking(entity, bounds.mean(axis=0))
        margins = MARGINS[:2] if purpose == Purpose.ITEM else MARGINS
        for margin in (*margins, 60) if entity.classname in DOORS else margins:
            if len(found := self._touching(bounds, margin)):
                return found
        return self._falling_through(bounds) if purpose == Purpose.TOUCH else found

    def _touching(self, bounds: Floats, margin: float) -> Nodes:
        is_low = self.router.nodes["footing"] & Footing.LOW != 0
        boxes = np.where(is_low[:, None, None], floats(DUCKED_BOX), floats(STANDING_BOX))
        reach = np.array([margin, margin, min(margin, 0)])
        low, high = self.origins + boxes[:, 0] - reach, self.origins + boxes[:, 1] + reach
        return np.flatnonzero(((low <= bounds[1]) & (high >= bounds[0])).all(axis=1))

    def _falling_through(self, bounds: Floats) -> Nodes:
        """Where the drops and the rides that pass through the bounds end."""
        router = self.router
        starts, ends = self.origins[router.sources], self.origins[router.targets]
        is_under = ((ends >= bounds[0] - 16) & (ends <= bounds[1] + 16))[:, :2].all(axis=1)
        low, high = np.sort([starts[:, 2], ends[:, 2]], axis=0)
        passes = is_under & (low <= bounds[1, 2]) & (high >= bounds[0, 2])
        passes &= np.isin(router.edges["gait"], (Gait.DROP, Gait.RIDE, Gait.CLIMB))
        return np.unique(router.targets[passes]).astype(np.intp)

    def _overlooking(self, entity: Entity, point: Floats) -> Nodes:
        gaps = np.linalg.norm(self.origins - point, axis=1)
        for reach in SHOOTING_RANGES:
            near = np.flatnonzero(gaps < reach)
            sees, origins = np.zeros(len(near), bool), self.router.nodes["origin"][near].copy()
            _look_at(entity, Vec3(*point.tolist()), array_of(origins), array_of(sees))
            if sees.any():
                break
        return near[sees]

    def _plan(self, start: int, finales: list[Way], costs: Floats) -> Plan | None:
        """Open every gate that can be opened, round after round, and then drop the needless."""
        ways: dict[int, Way] = {}
        while True:
            reach = self.router.outward_from([start], self._costs(costs, ways)).costs
            if finale := self._cheapest(finales, reach, ways):
                break
            found = {
                gate: way
                for gate, choices in enumerate(self.stage.ways)
                if gate not in ways and (way := self._cheapest(choices, reach, ways))
            }
            if not found or sum(map(len, (ways | found).values())) > MAX_ERRANDS - 16:
                return None
            ways |= found
        draft = self._route(Plan(ways | {EXIT: finale}), start, costs)
        needed = draft.bits(finale)
        for errand, routes in reversed(draft.routes.items()):
            if needed & draft.bits([errand]):
                needed |= int(routes.tolls[start]) | self.prerequisites(draft, errand)
        kept = {gate: way for gate, way in draft.ways.items() if not draft.bits(way) & ~needed}
        return self._route(Plan(kept), start, costs)

    def prerequisites(self, plan: Plan, errand: Errand) -> int:
        """The errands that raise the pedestal of a key."""
        pose = self._pedestal(self.world.entities[errand.slot])
        return plan.bits(plan.ways.get(self.stage.poses["gate"][pose], ())) if pose else 0

    def _cheapest(self, choices: Iterable[Way], reach: Floats, opened: dict[int, Way]) -> Way:
        """Of the ways whose errands are all within reach. Empty if there is none."""

        def cost(errand: Errand) -> float:
            pose = self._pedestal(self.world.entities[errand.slot])
            if pose and self.stage.poses["gate"][pose] not in opened:
                return ENDLESS
            return float(reach[self.spots(errand.purpose, errand.slot)].min(initial=ENDLESS))

        totals = {way: sum(map(cost, way)) for way in choices if len(way) <= 16}
        return min(
            (way for way in totals if totals[way] < BARRED), key=totals.__getitem__, default=()
        )

    def _costs(self, costs: Floats, opened: Iterable[int]) -> Any:
        fees = np.full(len(self.stage.ways), BARRED, np.float32)
        fees[list(opened)], fees[0] = LOCK_COST, 0
        leaves_lock = self.locks[1] == self.locks[0]  # so each lock is paid for about once
        paid = fees[self.locks].max(axis=0)
        return costs + np.where(leaves_lock & (paid < BARRED), 0, paid)

    def _route(self, plan: Plan, start: int, costs: Floats) -> Plan:
        """Each errand's routes may pass the gates before its own."""
        tolls, poses, node = np.zeros(len(self.stage.ways), np.int64), self.stage.poses, start
        opened: list[int] = []
        for gate, way in plan.ways.items():
            edge_tolls = np.bitwise_or.reduce(tolls[self.locks])
            is_past = np.isin(poses["gate"], opened) & poses["is_final"][np.arange(len(poses)) ^ 1]
            fees = self._costs(costs, opened) + is_past[self.router.poses].any(axis=0) * BARRED
            for errand in way:
                if errand not in plan.routes:
                    spots = self.spots(errand.purpose, errand.slot)
                    routes = plan.routes[errand] = self.router.toward(spots, fees, edge_tolls)
                    plan.length += routes.lengths[node]
                    node = self.end_of(routes, node)
            if gate != EXIT:
                tolls[gate] = plan.bits(way)
                opened.append(gate)
        return plan

    def end_of(self, routes: Routes, node: int) -> int:
        while routes.edges[node] >= 0:
            node = int(self.router.targets[routes.edges[node]])
        return node


@rule
def _look_at(target: Entity, point: Vec3, origins: Array[Vec3], sees: Array[bool]) -> None:
    for number in range(len(origins)):
        muzzle = origins[number].raised(STANDING_VIEW_HEIGHT - 8)
        trace = trace_line(muzzle, point, Mask.SOLID, target.world.nobody)
        sees[number] = trace.fraction == 1 or trace.entity == target
