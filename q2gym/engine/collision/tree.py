"""Walks a model's tree to find the leaves and brushes that a point or a sweep can meet."""

from __future__ import annotations

from ...jit import Value, double, inline, rule
from ..geometry import ONE, SLANTED, Box, Plane, Vec3, clamp
from ..level import Leaf, Level, is_leaf, leaf_of
from .sweep import MARGIN, Sweep, clip_to_brush, stick_in_brush


class Piece(Value):
    """A stretch of a sweep, and the fractions of the whole at which it starts and ends."""

    start: Vec3
    end: Vec3
    start_fraction: float
    end_fraction: float

    @inline
    def cut(self, share: float) -> tuple[Piece, Piece]:
        point = self.start.toward(self.end, share)
        fraction = self.start_fraction + share * (self.end_fraction - self.start_fraction)
        return (
            Piece(self.start, point, self.start_fraction, fraction),
            Piece(point, self.end, fraction, self.end_fraction),
        )


@rule
def leaf_at(level: Level, model: int, point: Vec3) -> Leaf:
    return leaf_below(level, level.models[model].root, point)


@inline
def leaf_below(level: Level, child: int, point: Vec3) -> Leaf:
    while not is_leaf(child):
        node = level.nodes[child]
        child = node.back if node.plane.height_of(point) < 0 else node.front
    return leaf_of(level, child)


@rule
def area_in(level: Level, child: int, bounds: Box) -> int:
    """The first area that the bounds reach below `child`, or 0."""
    while not is_leaf(child):
        node = level.nodes[child]
        in_front, behind = _sides_reached(node.plane, bounds)
        if in_front and behind and (area := area_in(level, node.front, bounds)):
            return area
        child = node.back if behind else node.front
    return leaf_of(level, child).area


@rule
def sweep_tree(level: Level, root: int, sweep: Sweep) -> None:
    if sweep.is_stationary():
        _visit_bounds(level, sweep, root, (sweep.box + sweep.start).grown(ONE))
    else:
        _visit_piece(level, sweep, root, Piece(sweep.start, sweep.end, 0, 1))


@inline
def split(piece: Piece, start: float, end: float, reach: float) -> tuple[Piece, Piece]:
    """Divide a piece whose ends are at these heights above a plane: the nearer part, the farther.

    The parts overlap, because the box is on both sides while it is within `reach` of the plane.
    """
    if start == end:
        return piece.cut(1)[0], piece.cut(0)[1]
    scale = double(1 / (start - end))
    rear, front = double(start - reach), double(start + reach)
    if start > end:
        near_share, far_share = (front + MARGIN) * scale, (rear - MARGIN) * scale
    else:  # quirk: here the margin shortens the nearer part instead of lengthening it
        near_share, far_share = (rear + MARGIN) * scale, (front + MARGIN) * scale
    return piece.cut(clamp(near_share, 0, 1))[0], piece.cut(clamp(far_share, 0, 1))[1]


@rule
def _visit_piece(level: Level, sweep: Sweep, child: int, piece: Piece) -> None:
    """Visit the nearer side first, so that a hit there spares the farther one."""
    while piece.start_fraction < sweep.fraction:
        if is_leaf(child):
            _visit_leaf(level, sweep, leaf_of(level, child))
            return
        node = level.nodes[child]
        start, end = node.plane.height_of(piece.start), node.plane.height_of(piece.end)
        reach = _reach_across(node.plane, sweep.reach)
        if start >= reach and end >= reach:
            child = node.front
        elif start < -reach and end < -reach:
            child = node.back
        else:
            near, child = (node.back, node.front) if start < end else (node.front, node.back)
            near_piece, piece = split(piece, start, end, reach)
            _visit_piece(level, sweep, near, near_piece)


@rule
def _visit_bounds(level: Level, sweep: Sweep, child: int, bounds: Box) -> None:
    """Visit the leaves that `bounds` reaches, front first, until the sweep is stuck."""
    while not sweep.all_solid:
        if is_leaf(child):
            _visit_leaf(level, sweep, leaf_of(level, child))
            return
        node = level.nodes[child]
        in_front, behind = _sides_reached(node.plane, bounds)
        if in_front and behind:
            _visit_bounds(level, sweep, node.front, bounds)
        child = node.back if behind else node.front


@inline
def _visit_leaf(level: Level, sweep: Sweep, leaf: Leaf) -> None:
    if leaf.contents & sweep.mask:
        _visit_brushes(level, sweep, leaf)


@rule
def _visit_brushes(level: Level, sweep: Sweep, leaf: Leaf) -> None:
    """A brush may be in several leaves. Testing it again changes nothing, and only costs time."""
    for index in range(leaf.first_brush, leaf.first_brush + leaf.brush_count):
        brush = level.leaf_brushes[index]
        is_new = (brush.first_side + 1 != sweep.last_brush) & (brush.side_count > 0)
        if not (brush.bounds.touches(sweep.bounds) & (brush.contents & sweep.mask != 0) & is_new):
            continue
        sweep.last_brush = brush.first_side + 1
        if sweep.is_stationary():
            stick_in_brush(sweep, brush, level.sides)
        else:
            clip_to_brush(sweep, brush, level.sides)
        if sweep.fraction == 0:
            return


@inline
def _reach_across(plane: Plane, reach: Vec3) -> float:
    if plane.axis < SLANTED:
        return reach.along(plane.axis)
    x, y, z = reach.x * plane.normal.x, reach.y * plane.normal.y, reach.z * plane.normal.z
    return double(abs(x)) + abs(y) + abs(z)


@inline
def _sides_reached(plane: Plane, bounds: Box) -> tuple[bool, bool]:
    """Whether the bounds reach in front of the plane, and whether they reach behind it."""
    if plane.axis < SLANTED:
        behind = bounds.mins.along(plane.axis) < plane.distance
        return not behind or bounds.maxs.along(plane.axis) > plane.distance, behind
    front_corner, rear_corner = bounds.rear_corner(-plane.normal), bounds.rear_corner(plane.normal)
    return plane.height_of(front_corner) >= 0, plane.height_of(rear_corner) < 0
