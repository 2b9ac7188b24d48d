"""Brushes from a few solids, and the ways in which a texture can lie on them."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..formats.brushwork import Axis, Brush, Point, Side
from .cuboids import Cuboid, Heading, Span, X, Y, Z, point_on

SOLID = 0x1
MIST = 0x40  # contents that are seen, but not felt
DETAIL = 0x8000000  # contents that do not split a level for visibility
LIGHT, GLOW = 0x1, 140  # the flag of a surface that shines, and enough to show it at full strength
CRAG = (1, 0.2), (0.5, 0.9), (-0.4, 1), (-1, 0.1), (-0.6, -0.8), (0.5, -0.9)
BOX_NORMALS = (0, 0, -1), (0, 0, 1), (-1, 0, 0), (0, -1, 0), (1, 0, 0), (0, 1, 0)
OCTAGON = (
    (1, 0.4), (0.4, 1), (-0.4, 1), (-1, 0.4), (-1, -0.4), (-0.4, -1), (0.4, -1), (1, -0.4),
)  # fmt: skip


class Coat(NamedTuple):
    texture: str
    axes: tuple[Axis, Axis]
    flags: int = 0
    value: int = 0


Paint = Callable[[Point, Cuboid], Coat]  # from a side's normal, and the bounds of its brush


@lru_cache(maxsize=4096)
def tiled(texture: str, top: str | None = None, base: float = 0, flags: int = 0) -> Paint:
    """Repeated along the axes of the world. On walls, a repeat stands at the height `base`."""

    @lru_cache(maxsize=64)
    def coat(normal: Point) -> Coat:
        right, down = _directions(normal)
        chosen = top if top and not down[Z] else texture
        return Coat(chosen, ((*right, 0), (*down, base + 0.0 if down[Z] else 0)), flags)

    return lambda normal, bounds: coat(normal)


def fitted(
    texture: str, width: int, height: int, edges: str | None = None, glows: bool = False
) -> Paint:
    """One repeat, of so many texels, over each side of a box. `edges` is for narrow sides."""
    flags, value = (LIGHT, GLOW) if glows else (0, 0)

    def paint(normal: Point, bounds: Cuboid) -> Coat:
        axes, (low, high) = [], zip(*bounds, strict=True)
        for (x, y, z), texels in zip(_directions(normal), (width, height), strict=True):
            places = dot((x, y, z), low), dot((x, y, z), high)
            scale = texels / abs(places[1] - places[0])
            if edges and scale > 2:
                return tiled(edges)(normal, bounds)
            axes.append((x * scale, y * scale, z * scale, -min(places) * scale))
        return Coat(texture, (axes[0], axes[1]), flags, value)

    return paint


def box(cuboid: Cuboid, paint: Paint, contents: int = SOLID) -> Brush:
    (west, east), (south, north), (bottom, top) = cuboid
    planes = zip(BOX_NORMALS, (-bottom, top, -west, -south, east, north), strict=True)
    sides = [Side(normal, distance + 0.0, *paint(normal, cuboid)) for normal, distance in planes]
    return Brush(tuple(sides), contents, _place(cuboid))


def wedge(cuboid: Cuboid, thick_end: Heading, paint: Paint, hanging: bool = False) -> Brush:
    """Half of a box: a ramp that rises toward `thick_end`, or the same upside down."""
    axis = thick_end.axis
    thick, thin = thick_end.end_of(cuboid[axis]), thick_end.reversed().end_of(cuboid[axis])
    flat, tip = reversed(cuboid.z) if hanging else cuboid.z
    profile = (thin, flat), (thick, flat), (thick, tip)
    near, far = (
        [point_on(axis, along, across, z) for along, z in profile]
        for across in cuboid[thick_end.across]
    )
    return loft(near, far, paint)


def column(
    foot: Point,
    radius: float,
    height: float,
    paint: Paint,
    taper: float = 1,
    outline: Sequence[tuple[float, float]] = OCTAGON,
) -> Brush:
    """`taper` is the radius at the top, as a share of that at the foot."""
    x, y, z = foot
    offsets = [(round(across * radius), round(along * radius)) for across, along in outline]
    bottom = [(x + east, y + north, z) for east, north in offsets]
    top = [(x + east * taper, y + north * taper, z + height) for east, north in offsets]
    return loft(bottom, top, paint)


def crag(foot: Point, radius: float, height: float, paint: Paint, stretch: Span = (1, 1)) -> Brush:
    """A rough, tapering rock, which is turned one way or another according to its place."""
    outline = CRAG if (foot[X] + foot[Y]) // 8 % 2 else [(north, -east) for east, north in CRAG]
    stretched = [(east * stretch[X], north * stretch[Y]) for east, north in outline]
    return column(foot, radius, height, paint, taper=0.5, outline=stretched)


def loft(
    first: Sequence[Point], second: Sequence[Point], paint: Paint, contents: int = SOLID | DETAIL
) -> Brush:
    """The solid between two convex rings whose edges are parallel."""
    xs, ys, zs = zip(*first, *second, strict=True)
    bounds = Cuboid((min(xs), max(xs)), (min(ys), max(ys)), (min(zs), max(zs)))
    inside = sum(xs) / len(xs), sum(ys) / len(ys), sum(zs) / len(zs)
    flanks = [(first[k - 1], first[k], second[k]) for k in range(len(first))]
    planes = [_plane(corners, inside) for corners in (first, second, *flanks)]
    sides = [Side(normal, distance, *paint(normal, bounds)) for normal, distance in planes]
    return Brush(tuple(sides), contents, _place(bounds))


def dot(a: Point, b: Point) -> float:
    return a[X] * b[X] + a[Y] * b[Y] + a[Z] * b[Z]


def _place(bounds: Cuboid) -> str:
    return "the brush at ({:.0f}, {:.0f}, {:.0f})".format(*bounds.centre)


def _plane(corners: Sequence[Point], inside: Point) -> tuple[Point, float]:
    """Through the first three corners, and facing away from `inside`."""
    (x, y, z), (bx, by, bz), (cx, cy, cz) = corners[:3]
    ux, uy, uz, vx, vy, vz = bx - x, by - y, bz - z, cx - x, cy - y, cz - z
    a, b, c = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    outward = a * (x - inside[X]) + b * (y - inside[Y]) + c * (z - inside[Z])
    length = math.copysign(math.sqrt(a * a + b * b + c * c), outward)
    a, b, c = a / length + 0.0, b / length + 0.0, c / length + 0.0  # no -0
    return (a, b, c), a * x + b * y + c * z


def _directions(normal: Point) -> tuple[Point, Point]:
    """Right and down in a picture on such a side, so that writing is never mirrored."""
    x, y, z = normal
    if abs(z) > max(abs(x), abs(y)):
        return (1, 0, 0), (0, -1, 0)
    if abs(x) >= abs(y):
        return (0, math.copysign(1, x), 0), (0, 0, -1)
    return (-math.copysign(1, y), 0, 0), (0, 0, -1)
