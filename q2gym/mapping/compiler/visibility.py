"""Groups leaves into clusters, and finds which clusters may see and hear each other.

Sight spreads from each window between two clusters through the others. For every window that it
reaches, only the bounds of the part that is seen are kept, whatever the path. So the work grows
with the square of the number of windows, and never with the number of paths.
"""

from __future__ import annotations

import numpy as np

from ...formats.binary import Table
from ...formats.map_flags import Fill
from ...jit import Array, Byte, Double, Struct, array_of, dtype_of, inline, rule
from .geometry import EXACT, NOWHERE, TOLERANCE, Bounds, Plane, Vector, packed, room_for, unpacked
from .polygons import (
    Polygon,
    Pool,
    bounds_of,
    copy_of,
    front_part,
    part_within,
    span_of,
    whole_plane,
)
from .progress import Progress
from .tree import ROOT, Tree, nodes_of, part_in_cell

GROWTH = 2  # units added to the part that is seen, so that it soon stops growing
MAX_LIMITS = 64


class Window(Struct):
    """A way from one cluster into another."""

    plane: Plane  # facing into `target`
    polygon: Polygon
    bounds: Bounds
    origin: int
    target: int
    # What is known of it for the current source:
    source: int  # counting from 1
    seen: Bounds
    is_queued: bool
    distance: Double


class Sight(Struct):
    windows: Array[Window]  # by origin
    starts: Array[int]  # each cluster's first window, and one more
    pool: Pool
    queue: Array[int]
    queued: int
    limits: Array[Plane]  # what is seen through the current window lies in front of these
    limit_count: int
    visible: Array[Byte]  # [clusters, clusters]


def find_visibility(
    tree: Tree, contacts: Table, cluster_size: float, progress: Progress
) -> tuple[Table, Table]:
    """Give each leaf its cluster. Returns [clusters, bytes] bits for sight, and for hearing."""
    cells = np.zeros(tree.node_count, np.int32)
    count = _number_clusters(tree, cluster_size, array_of(cells))
    windows = _windows(nodes_of(tree), contacts)
    visible = np.eye(count, dtype=np.uint8)
    sight = Sight(
        windows=array_of(windows),
        starts=array_of(np.searchsorted(windows["origin"], range(count + 1)).astype(np.int32)),
        queue=array_of(np.zeros(len(windows), np.int32)),
        limits=room_for(Plane, MAX_LIMITS),
        visible=array_of(visible),
    )
    sight.pool.points = room_for(Vector, 32 * len(windows) + 65536)
    _shape_windows(sight, tree, array_of(cells))
    for first, end in progress.batches("visibility", len(windows)):
        _look_from_all(sight, first, end)
    is_visible = (visible & visible.T) != 0  # each errs only on the side of seeing too much
    rows = np.packbits(is_visible, axis=1, bitorder="little")
    return rows, np.array([np.bitwise_or.reduce(rows[seen]) for seen in is_visible])


def _windows(nodes: Table, contacts: Table) -> Table:
    """One for each ordered pair of clusters that touch, as yet without its polygon."""
    front, back = nodes["cluster"][contacts["front"]], nodes["cluster"][contacts["back"]]
    kept = np.flatnonzero((front >= 0) & (back >= 0) & (front != back))
    origins, targets = np.append(back[kept], front[kept]), np.append(front[kept], back[kept])
    planes = unpacked(nodes["plane"][contacts["node"][kept]])
    pairs = origins.astype(np.int64) * len(nodes) + targets
    _, firsts, groups = np.unique(pairs, return_index=True, return_inverse=True)
    pieces = np.tile(unpacked(contacts["bounds"][kept]), (2, 1))
    bounds = pieces[firsts]
    np.minimum.at(bounds[:, :3], groups, pieces[:, :3])
    np.maximum.at(bounds[:, 3:], groups, pieces[:, 3:])
    windows = np.zeros(len(firsts), dtype_of(Window))
    windows["origin"], windows["target"] = origins[firsts], targets[firsts]
    windows["plane"] = packed(Plane, np.vstack([planes, -planes])[firsts])
    windows["bounds"] = packed(Bounds, bounds)
    return windows


@rule
def _number_clusters(tree: Tree, size: Double, cells: Array[int]) -> int:
    """A cluster is a cell that is small, or that only detail divides. `cells` gets their nodes."""
    count = 0
    for index in range(ROOT, tree.node_count):
        node = tree.nodes[index]
        if node.contents & Fill.SOLID or node.bounds.is_empty():
            continue
        node.cluster = tree.nodes[node.parent].cluster
        is_small = (node.bounds.high - node.bounds.low).largest() <= size
        if node.cluster < 0 and (not node.front or node.is_detail or is_small):
            node.cluster, cells[count], count = count, index, count + 1
    return count


@rule
def _shape_windows(sight: Sight, tree: Tree, cells: Array[int]) -> None:
    for window in sight.windows:
        tree.start_afresh()
        rough = part_within(tree.pool, whole_plane(tree.pool, window.plane), window.bounds)
        polygon = part_in_cell(tree, cells[window.origin], rough)
        polygon = part_in_cell(tree, cells[window.target], polygon)
        window.polygon = copy_of(tree.pool, polygon, sight.pool, False)


@rule
def _look_from_all(sight: Sight, first: int, end: int) -> None:
    count, used = len(sight.starts) - 1, sight.pool.used
    for number in range(first, end):
        source = sight.windows[number]
        source.source, source.seen = number + 1, source.bounds
        sight.queue[0], sight.queued = number, 1
        while sight.queued:
            window = sight.windows[_take_nearest(sight)]
            sight.visible[source.origin * count + window.target] = 1
            _look_through(sight, source, window)
            sight.pool.used = used


@inline
def _take_nearest(sight: Sight) -> int:
    """Near windows go first, so that most are complete by their turn."""
    queue, best = sight.queue, 0
    for place in range(1, sight.queued):
        if sight.windows[queue[place]].distance < sight.windows[queue[best]].distance:
            best = place
    number, sight.queued = queue[best], sight.queued - 1
    queue[best], sight.windows[number].is_queued = queue[sight.queued], False
    return number


@rule
def _look_through(sight: Sight, source: Window, window: Window) -> None:
    """Widen what is seen of each window that leads on from this one."""
    pool, sight.limit_count = sight.pool, 0
    for number in range(sight.starts[window.target], sight.starts[window.target + 1]):
        onward = sight.windows[number]
        if onward.source != source.source:
            onward.source, onward.seen = source.source, NOWHERE
        if onward.target == window.origin or onward.seen.holds(onward.bounds):
            continue
        if span_of(pool, source.polygon, onward.plane)[0] >= -TOLERANCE:  # it is seen from behind
            continue
        if span_of(pool, onward.polygon, source.plane)[1] <= TOLERANCE:
            continue
        if not sight.limit_count:
            _set_limits(sight, source, window)
        part = onward.polygon
        for limit in range(sight.limit_count):
            if part.count:
                part = front_part(pool, part, sight.limits[limit], TOLERANCE)
        if part.count and not onward.seen.holds(bounds := bounds_of(pool, part)):
            onward.seen = onward.seen.joined(bounds.grown(GROWTH))
            if not onward.is_queued:
                offset = bounds.low + bounds.high - source.bounds.low - source.bounds.high
                onward.is_queued, onward.distance = True, offset.dot(offset)
                sight.queue[sight.queued], sight.queued = number, sight.queued + 1


@rule
def _set_limits(sight: Sight, source: Window, window: Window) -> None:
    pool = sight.pool
    sight.limits[0], sight.limits[1], sight.limit_count = source.plane, window.plane, 2
    if source == window:
        return
    opening = window.polygon
    if not window.seen.holds(window.bounds):
        opening = part_within(pool, opening, window.seen)
    opening = front_part(pool, opening, source.plane, TOLERANCE)
    eye = front_part(pool, source.polygon, -window.plane, TOLERANCE)
    _add_separators(sight, opening, eye, 1)
    _add_separators(sight, eye, opening, -1)


@rule
def _add_separators(sight: Sight, one: Polygon, other: Polygon, sign: int) -> None:
    """For each edge of `one`, the plane through it that touches `other` and lies between the two.

    A line through both never crosses such a plane again. With sign 1 the planes face `one`.
    """
    pool = sight.pool
    for number in range(one.count):
        start = pool.corner(one, number)
        edge = pool.corner(one, number + 1) - start
        inward = pool.corner(one, number + 2) - start
        for index in range(other.first, other.first + other.count):
            normal = edge.cross(pool.points[index] - start)
            length, lean = normal.length(), normal.dot(inward)
            if length < TOLERANCE or abs(lean) <= TOLERANCE * length:
                continue
            normal = normal * ((1 if lean > 0 else -1) / length)
            plane = Plane(normal, normal.dot(start))
            low, high = span_of(pool, other, plane)
            if high <= EXACT and low < -TOLERANCE and sight.limit_count < MAX_LIMITS:
                sight.limits[sight.limit_count] = plane if sign > 0 else -plane
                sight.limit_count += 1
                break
