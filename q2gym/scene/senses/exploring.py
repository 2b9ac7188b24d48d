"""What each player has seen of a level, as bits of a coarse grid that lives in the world."""

import math

from ...engine.angles import RADIANS_PER_DEGREE
from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...engine.level import WORLD_MODEL
from ...game.state import Entity
from ...game.traces import trace_line
from ...jit import Value, inline, rule
from ...jit.simd import Bools, Floats, Ints, gather, maximum, minimum
from ...render.lanes import Triple

LEAST_CELL, STOREY = 32, 128  # units across and up
GLANCES, REACH = 48, 1024  # lines of sight, and their length
NEARBY = 48  # what is this close counts as seen, even behind the player
# A line of sight reveals the floors in the storeys that are this far above the player's origin.
LOWER, UPPER = -72, 24


class Grid(Value):
    """One player's share of `World.explored`. More players, or a larger level, make it coarser."""

    corner: Vec3
    cell: float
    columns: int
    rows: int
    storeys: int
    first: int  # bit

    @inline
    def bit_at(self, point: Vec3) -> int:
        way = point - self.corner
        column = int(min(max(way.x / self.cell, 0), self.columns - 1))
        row = int(min(max(way.y / self.cell, 0), self.rows - 1))
        storey = int(min(max(way.z / STOREY, 0), self.storeys - 1))
        return self.first + (storey * self.rows + row) * self.columns + column

    @inline
    def bits_at(self, points: Triple) -> Ints:
        column = _index((points.x - self.corner.x) * (1 / self.cell), self.columns)
        row = _index((points.y - self.corner.y) * (1 / self.cell), self.rows)
        storey = _index((points.z - self.corner.z) * (1 / STOREY), self.storeys)
        return (storey * self.rows + row) * self.columns + column + self.first


@rule
def grid_of(viewer: Entity) -> Grid:
    world = viewer.world
    box, share = (
        world.space.level.models[WORLD_MODEL].box,
        32 * len(world.explored) // world.settings.player_count,
    )
    size = abs(box.maxs - box.mins)
    storeys, cell = min(int(size.z / STOREY) + 1, share), float(LEAST_CELL)
    while (int(size.x / cell) + 1) * (int(size.y / cell) + 1) * storeys > share:
        cell *= 1.25
    columns, rows = int(size.x / cell) + 1, int(size.y / cell) + 1
    return Grid(box.mins, cell, columns, rows, storeys, share * (viewer.slot - 1))


@rule
def explore(viewer: Entity, fov: float) -> None:
    """Note what the player sees now, along level lines across `fov` degrees. No rule reads it."""
    grid, eye, height = grid_of(viewer), viewer.eye(), viewer.origin.z
    for glance in range(GLANCES):
        yaw = viewer.player.aim.y + fov * (glance / (GLANCES - 1) - 0.5)
        _glance(viewer, grid, eye, yaw, REACH, height)
    for degrees in range(0, 360, 45):
        _glance(viewer, grid, eye, degrees, NEARBY, height)


@inline
def is_explored(viewer: Entity, grid: Grid, floors: Triple) -> Bools:
    bit = grid.bits_at(floors)
    return gather(viewer.world.explored, bit >> 5) >> (bit & 31) & 1 != 0


@rule
def _glance(viewer: Entity, grid: Grid, eye: Vec3, yaw: float, reach: float, height: float) -> None:
    radians, explored = yaw * RADIANS_PER_DEGREE, viewer.world.explored
    end = eye + Vec3(math.cos(radians), math.sin(radians), 0) * reach
    end = trace_line(eye, end, Mask.OPAQUE, viewer).end
    steps = int((end - eye).length() * 1.5 / grid.cell) + 1
    for step in range(steps + 1):
        point = eye.toward(end, step / steps)
        for rise in (LOWER, UPPER):
            bit = grid.bit_at(point.with_z(height + rise))
            explored[bit >> 5] |= 1 << (bit & 31)


@inline
def _index(place: Floats, count: int) -> Ints:
    return Ints(minimum(maximum(place, 0), count - 1))
