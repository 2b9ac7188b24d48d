"""Searches over the whole graph: the cheapest routes to a goal, and the regions."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..formats.binary import Table
from ..jit import Array, Long, Struct, array_of, inline, rule
from .graph import ENDLESS, NONE, Footing, Gait

# What a route pays, in units of walking: for each unit of an edge's length, and once.
GAIT_COSTS = {
    Gait.WALK: (1, 0),
    Gait.CROUCH: (3, 0),
    Gait.SWIM: (2, 0),
    Gait.DROP: (1, 40),
    Gait.JUMP: (1.5, 140),
    Gait.CLIMB: (2, 100),
    Gait.RIDE: (2, 150),
    Gait.FLY: (0.7, 60),
    Gait.TELEPORT: (1, 60),
}
FOOTING_COSTS = {
    Footing.WALL: 10,
    Footing.BRINK: 16,
    Footing.PERIL: 50,
    Footing.OVERHANG: 60,
    Footing.SUBMERGED: 40,
    Footing.SLIME: 600,
}
DAMAGE_COST = 60  # for a point of health
RISK_COST = 500  # of a jump from where a slip would hurt
SHOOTING_COST = 200
AWKWARD_COST = 700
BARRED = 1e6  # such an edge is taken only if there is no other way

Flags = NDArray[np.bool_]


class Routes(NamedTuple):
    """From every node to one goal."""

    edges: NDArray[np.int32]  # the first to take, or `NONE`
    costs: NDArray[np.float32]  # `ENDLESS` where there is no way
    lengths: NDArray[np.float32]
    tolls: NDArray[np.int64]  # of all the route's edges together


class _Work(Struct):
    # For each edge.
    sources: Array[int]
    edge_costs: Array[float]
    edge_lengths: Array[float]
    edge_tolls: Array[Long]
    # The edges that lead into node n are `inward[first_inward[n] : first_inward[n + 1]]`.
    inward: Array[int]
    first_inward: Array[int]
    # For each node.
    edges: Array[int]
    costs: Array[float]
    lengths: Array[float]
    tolls: Array[Long]
    # A binary heap of nodes, in which a node may be stale.
    heap: Array[int]
    heap_costs: Array[float]
    heap_size: int


class Router:
    def __init__(self, nodes: Table, edges: Table, poses: Table) -> None:
        self.nodes, self.edges = nodes, edges
        self.sources, self.targets = edges["source"].copy(), edges["target"].copy()
        # Shaped (3, edges): what each edge depends on.
        self.poses = np.stack(
            [edges["pose"], nodes["pose"][self.sources], nodes["pose"][self.targets]]
        )
        self.costs = _costs(nodes, edges) + poses["is_shot"][edges["pose"]] * SHOOTING_COST
        self._inward = _grouped(self.targets, len(nodes))
        self._outward = _grouped(self.sources, len(nodes))
        self._work = _Work(
            edge_lengths=edges["length"].copy(),
            heap=np.zeros(len(edges) + len(nodes), np.int32),
            heap_costs=np.zeros(len(edges) + len(nodes), np.float32),
        )

    def toward(self, goals: Any, costs: Any, tolls: Any = None) -> Routes:
        """`goals` are nodes. `costs` and `tolls`, which are bit masks, are for each edge."""
        return self._search(goals, costs, tolls, self.sources, self._inward)

    def outward_from(self, starts: Any, costs: Any) -> Routes:
        """The same with every edge reversed."""
        return self._search(starts, costs, None, self.targets, self._outward)

    def regions(self, usable: Flags) -> NDArray[np.int32]:
        """The strongly connected parts, numbered from the largest."""
        labels = np.full(len(self.nodes), NONE, np.int32)
        ends = np.stack([self.sources, self.targets])
        groups = [_grouped(each, len(self.nodes)) for each in ends[:, usable]]
        ahead = self.targets[usable][groups[0][0]], groups[0][1]
        behind = self.sources[usable][groups[1][0]], groups[1][1]
        spare = np.zeros((3, len(labels)), np.int32)
        _label_regions(*map(array_of, (*ahead, *behind, labels, *spare)))
        _, numbers, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        ranks: NDArray[np.int32] = np.argsort(np.argsort(-sizes, kind="stable")).astype(np.int32)
        return ranks[numbers]

    def _search(self, goals: Any, costs: Any, tolls: Any, far_ends: Any, groups: Any) -> Routes:
        count, work = len(self.nodes), self._work
        routes = Routes(
            np.full(count, NONE, np.int32),
            np.full(count, ENDLESS, np.float32),
            np.zeros(count, np.float32),
            np.zeros(count, np.int64),
        )
        work.sources, (work.inward, work.first_inward) = far_ends, groups
        work.edge_costs = array_of(np.asarray(costs, np.float32))
        work.edge_tolls = array_of(np.zeros(len(self.edges), np.int64) if tolls is None else tolls)
        work.edges, work.costs, work.lengths, work.tolls = (
            array_of(np.asarray(each)) for each in routes
        )
        _spread(work, array_of(np.unique(goals).astype(np.int32)))
        return routes


def _costs(nodes: Table, edges: Table) -> NDArray[np.float32]:
    rates, fees = np.array([GAIT_COSTS[gait] for gait in Gait])[edges["gait"]].T
    costs = edges["length"] * rates + fees + edges["damage"] * DAMAGE_COST + 1
    costs += edges["is_awkward"] * AWKWARD_COST
    for footing, cost in FOOTING_COSTS.items():
        costs += (nodes["footing"][edges["target"]] & footing != 0) * cost
    is_perilous = nodes["footing"][edges["source"]] & Footing.PERIL != 0
    costs += (is_perilous & (edges["gait"] == Gait.JUMP)) * RISK_COST
    return np.asarray(costs, np.float32)


def _grouped(ends: NDArray[Any], count: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The edges in the order of their ends, and where each node's begin."""
    order = np.argsort(ends, kind="stable")
    firsts = np.searchsorted(ends[order], np.arange(count + 1))
    return order.astype(np.int32), firsts.astype(np.int32)


@rule
def _spread(work: _Work, goals: Array[int]) -> None:
    """Dijkstra's search, backward from the goals."""
    work.heap_size = 0
    for goal in goals:
        work.costs[goal] = 0
        _push(work, goal, 0)
    while work.heap_size:
        node, cost = work.heap[0], work.heap_costs[0]
        _pop(work)
        if cost > work.costs[node]:
            continue
        for place in range(work.first_inward[node], work.first_inward[node + 1]):
            edge = work.inward[place]
            source, total = work.sources[edge], cost + work.edge_costs[edge]
            if total < work.costs[source]:
                work.costs[source], work.edges[source] = total, edge
                work.lengths[source] = work.lengths[node] + work.edge_lengths[edge]
                work.tolls[source] = work.tolls[node] | work.edge_tolls[edge]
                _push(work, source, total)


@inline
def _push(work: _Work, node: int, cost: float) -> None:
    place = work.heap_size
    work.heap_size += 1
    while place and work.heap_costs[(place - 1) // 2] > cost:
        parent = (place - 1) // 2
        work.heap[place], work.heap_costs[place] = work.heap[parent], work.heap_costs[parent]
        place = parent
    work.heap[place], work.heap_costs[place] = node, cost


@inline
def _pop(work: _Work) -> None:
    work.heap_size = size = work.heap_size - 1
    node, cost, place = work.heap[size], work.heap_costs[size], 0
    while (child := 2 * place + 1) < size:
        if child + 1 < size and work.heap_costs[child + 1] < work.heap_costs[child]:
            child += 1
        if work.heap_costs[child] >= cost:
            break
        work.heap[place], work.heap_costs[place] = work.heap[child], work.heap_costs[child]
        place = child
    work.heap[place], work.heap_costs[place] = node, cost


@rule
def _label_regions(
    ahead: Array[int],
    first_ahead: Array[int],
    behind: Array[int],
    first_behind: Array[int],
    labels: Array[int],
    stack: Array[int],
    visits: Array[int],
    finished: Array[int],
) -> None:
    """Kosaraju's algorithm. `visits` is 1 more than the number of a node's edges followed."""
    count = 0
    for root in range(len(labels)):
        stack[0], depth = root, int(not visits[root])
        visits[root] = max(visits[root], 1)
        while depth:
            node = stack[depth - 1]
            place = first_ahead[node] + visits[node] - 1
            visits[node] += 1
            if place == first_ahead[node + 1]:
                finished[count], count, depth = node, count + 1, depth - 1
            elif not visits[ahead[place]]:
                stack[depth], visits[ahead[place]], depth = ahead[place], 1, depth + 1
    for rank in range(count - 1, -1, -1):
        root = finished[rank]
        if labels[root] == NONE:
            stack[0], labels[root], depth = root, root, 1
            while depth:
                node, depth = stack[depth - 1], depth - 1
                for place in range(first_behind[node], first_behind[node + 1]):
                    if labels[behind[place]] == NONE:
                        stack[depth], labels[behind[place]], depth = behind[place], root, depth + 1
