"""Sweeps against an entity that collides as its bounding box."""

from typing import Annotated

from ...jit import Array, Scratch, inline, rule
from ..contents import Contents
from ..geometry import SLANTED, Box, Plane, Vec3
from ..level import Brush, Side
from .sweep import Sweep, clip_to_brush, stick_in_brush
from .tree import Piece, split

AXES = (Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1))


class BoxBrush(Scratch):
    brush: Brush
    sides: Annotated[Array[Side], 6]


@rule
def sweep_box(target: Box, sweep: Sweep) -> None:
    if not sweep.mask & Contents.BODY:
        return
    solid = BoxBrush()
    _shape(solid, target)
    if sweep.is_stationary():
        stick_in_brush(sweep, solid.brush, solid.sides)
    elif _comes_near(target, sweep):
        clip_to_brush(sweep, solid.brush, solid.sides)


@inline
def _shape(solid: BoxBrush, box: Box) -> None:
    solid.brush.contents = Contents.BODY
    solid.brush.side_count = len(solid.sides)
    for axis in range(3):
        normal = AXES[axis]
        solid.sides[2 * axis].plane = Plane(normal, box.maxs.along(axis), axis)
        solid.sides[2 * axis + 1].plane = Plane(-normal, -box.mins.along(axis), SLANTED)


@rule
def _comes_near(target: Box, sweep: Sweep) -> bool:
    """Whether the sweep gets through a tree of the box's six planes. A grazing one may not."""
    piece = Piece(sweep.start, sweep.end, 0, 1)
    for axis in range(3):
        reach = sweep.reach.along(axis)
        for corner, inside_is_front in ((target.maxs, False), (target.mins, True)):
            distance = corner.along(axis)
            start, end = piece.start.along(axis) - distance, piece.end.along(axis) - distance
            in_front, behind = min(start, end) >= reach, max(start, end) < -reach
            if not (in_front or behind):
                near_piece, far_piece = split(piece, start, end, reach)
                piece = near_piece if (start >= end) == inside_is_front else far_piece
            elif in_front != inside_is_front:
                return False
    return piece.start_fraction < 1
