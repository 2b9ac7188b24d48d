"""The light samples of faces: where they lie in the world, and what they hold so far."""

from __future__ import annotations

from ...formats.map_flags import Finish
from ...jit import Array, Byte, Double, Struct, inline, rule
from .geometry import Plane, Vector
from .lamps import Lamp
from .rays import Occluders, cluster_at, covers, is_clear, nearest_on_rim

LIFT = 0.25  # units between a face and its samples
INSET = 0.5  # units by which a sample keeps away from the rim of its face


class Sheet(Struct):
    """The grid of samples on one face."""

    corner: Vector  # sample (0, 0)
    across: Vector  # to the next in a row
    down: Vector  # to the next row
    column: Plane  # a point's height above this is its column
    row: Plane
    first_column: int  # counted from the texture's origin
    first_row: int
    width: int  # 0 if it takes no light
    height: int
    first: int  # of its samples in the studio's tables
    flags: int
    centre: Vector
    radius: Double
    albedo: Vector  # the share of light that it reflects
    glow: Vector  # what it gives
    least: Vector
    mean: Vector  # of the light on it so far

    @inline
    def is_sky(self) -> bool:
        return self.flags & Finish.SKY != 0


class Studio(Struct):
    """All that lighting works with."""

    world: Occluders
    sheets: Array[Sheet]
    lamps: Array[Lamp]  # by style
    visible: Array[Byte]  # [clusters, row_size]
    row_size: int
    sky: Vector
    ambient: Vector
    direct: Array[Vector]  # the steady light that comes straight from lamps
    indirect: Array[Vector]  # the rest of it


@rule
def sample_point(studio: Studio, face: int, column: Double, row: Double) -> Vector:
    """Just off the face. A grid reaches beyond its face, but its samples never pass a wall."""
    world, sheet = studio.world, studio.sheets[face]
    point = sheet.corner + sheet.across * column + sheet.down * row
    lift = world.outlines[face].plane.normal * LIFT
    inward = (sheet.centre - point).unit() * INSET
    if covers(world, face, point - inward, 0):
        return point + lift
    rim = point if covers(world, face, point, 0) else nearest_on_rim(world, face, point)
    anchor = rim + (sheet.centre - rim).unit() * INSET + lift
    if cluster_at(world, anchor) < 0:
        return sheet.centre + lift
    return point + lift if is_clear(world, anchor, point + lift - inward) else anchor
