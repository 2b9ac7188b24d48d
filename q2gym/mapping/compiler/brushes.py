"""Gives brushes their shape: a polygon for each side, bounds, bevels and numbered planes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...errors import FormatError
from ...formats.binary import Table
from ...formats.brushwork import Brush, Point
from ...formats.map_flags import Fill, Finish
from ...jit import Array, Struct, array_of, dtype_of, inline, rule
from .geometry import (
    EXACT,
    NOWHERE,
    TOLERANCE,
    Bounds,
    Plane,
    Vector,
    axis_of,
    distinct_rows,
    packed,
    room_for,
    unpacked,
)
from .polygons import (
    NOTHING,
    Polygon,
    Pool,
    bounds_of,
    copy_of,
    front_part,
    new_pool,
    span_of,
    whole_plane,
)

MAX_COORDINATE = 32000  # the bounds of nodes are 16-bit numbers
MAX_SIDES = 256  # of a brush
MAX_TEXTURE_NAME = 31  # bytes
MAX_TEXEL_DENSITY = 64  # to a unit
SHORTEST_BEVELLED_EDGE = 0.5
BEVEL_TOLERANCE = 0.1


class Solid(Struct):
    """A brush. Its sides are the six of its bounds, its other own sides, and then its bevels."""

    first_side: int
    side_count: int
    contents: int
    bounds: Bounds


class Facet(Struct):
    """A side of a brush."""

    plane: Plane
    number: int  # of the plane: `number ^ 1` is its reverse, and even ones face the positive way
    polygon: Polygon  # nothing for a bevel
    solid: int
    texture: int
    flags: int


class Shapes(Struct):
    """All the brushes of a map."""

    solids: Array[Solid]
    facets: Array[Facet]
    facet_count: int
    pool: Pool

    @inline
    def holds(self, solid: Solid, point: Vector) -> bool:
        if not solid.bounds.holds(Bounds(point, point)):
            return False
        for side in range(solid.first_side, solid.first_side + solid.side_count):
            facet = self.facets[side]
            if facet.polygon.count and facet.plane.height_of(point) > EXACT:
                return False
        return True


@dataclass(frozen=True)
class Brushwork:
    shapes: Shapes
    planes: Table  # [n, 4]
    textures: dict[str, Any]  # the columns of that lump


def shape_brushes(name: str, brushes: Sequence[Brush], origins: Sequence[Point]) -> Brushwork:
    """Each brush comes out relative to its origin, with its textures staying in place."""
    counts = np.array([len(brush.sides) for brush in brushes])
    _require(name, brushes, counts >= 4, "has fewer than 4 sides")
    _require(name, brushes, counts <= MAX_SIDES, f"has more than {MAX_SIDES} sides")
    owners = np.repeat(np.arange(len(brushes)), counts)
    given, textures = _given_sides(name, brushes, np.array(origins, float), owners)

    solids = np.zeros(len(brushes), dtype_of(Solid))
    solids["first_side"], solids["side_count"] = np.cumsum(counts) - counts, counts
    solids["contents"] = np.array([brush.contents for brush in brushes]).astype(np.int32)
    # A brush of n sides has under 3 n edges, each with up to 6 bevels, and under 6 n corners.
    shapes = Shapes(solids=array_of(solids), facets=room_for(Facet, 20 * len(given)))
    shapes.pool.points = room_for(Vector, 8 * len(given))
    _shape_all(shapes, array_of(given), new_pool(MAX_SIDES * MAX_SIDES))
    bounds = unpacked(solids["bounds"])
    has_volume = (bounds[:, 3:] - bounds[:, :3] > TOLERANCE).all(1)
    _require(name, brushes, has_volume, "encloses no space: a side faces the wrong way")
    is_closed = (np.abs(bounds) <= MAX_COORDINATE).all(1)
    _require(name, brushes, is_closed, f"lacks a side, or reaches beyond ±{MAX_COORDINATE}")

    facets = shapes.facets.numpy()[: shapes.facet_count]
    planes, facets["number"] = _number_planes(unpacked(facets["plane"]))
    facets["plane"] = packed(Plane, planes[facets["number"]])
    shapes.facets = array_of(facets)
    return Brushwork(shapes, planes, textures)


def brush_centre(name: str, brush: Brush) -> list[float]:
    solids = shape_brushes(name, [brush], [(0, 0, 0)]).shapes.solids.numpy()
    return [round(each, 3) + 0.0 for each in unpacked(solids["bounds"]).reshape(2, 3).mean(0)]


def _require(name: str, brushes: Sequence[Brush], is_sound: Any, fault: str) -> None:
    if not is_sound.all():
        number = int(np.argmin(is_sound))
        raise FormatError(
            f"{name}: {brushes[number].place or f'brush {number}'}: this brush {fault}"
        )


def _given_sides(
    name: str, brushes: Sequence[Brush], origins: Table, owners: Table
) -> tuple[Table, dict[str, Any]]:
    """The sides as facets that lack polygons, and the distinct ways in which they are textured."""

    def require(is_sound: Table, fault: str) -> None:
        _require(name, brushes, np.bincount(owners, ~is_sound) == 0, fault)

    sides = [side for brush in brushes for side in brush.sides]
    planes = np.array([(*side.normal, side.distance) for side in sides], float)
    is_unit = np.abs(np.square(planes[:, :3].clip(-2, 2)).sum(1) - 1) < 1e-4
    require(is_unit & np.isfinite(planes[:, 3]), "has a side whose plane is not valid")
    planes[:, 3] -= (planes[:, :3] * origins[owners]).sum(1)

    known: dict[tuple[Any, ...], int] = {}
    looks = [
        known.setdefault((side.texture, side.axes, side.flags, side.value, origin), len(known))
        for brush, origin in zip(brushes, map(tuple, origins.tolist()), strict=True)
        for side in brush.sides
    ]
    names, axes, flags, values, shifts = map(np.array, zip(*known, strict=True))
    names, axes = np.strings.encode(names, "latin-1", "replace"), axes.astype(float)
    require(
        np.strings.str_len(names)[looks] <= MAX_TEXTURE_NAME,
        f"has a texture whose name is longer than {MAX_TEXTURE_NAME} characters",
    )
    limits = [MAX_TEXEL_DENSITY] * 3 + [1e6]
    is_sane = np.asarray((np.abs(axes) <= limits).all((1, 2)))
    require(is_sane[looks], "has a texture scaled or shifted too far")
    axes[..., 3] += (axes[..., :3] * shifts[:, None]).sum(2)
    textures: dict[str, Any] = {
        "name": names,
        "axes": axes.astype(np.float32),
        "flags": flags.astype(np.uint32),
        "value": values.astype(np.int32),
        "next": -1,
    }
    given = np.zeros(len(sides), dtype_of(Facet))
    given["plane"], given["solid"] = packed(Plane, _snapped(planes)), owners
    given["texture"], given["flags"] = looks, textures["flags"][looks]
    return given, textures


def _snapped(planes: Table) -> Table:
    """Editors leave planes a hair off an axis or off the grid. Put them back."""
    normals, distances = planes[:, :3], planes[:, 3]
    normals[np.abs(normals) < 1e-6] = 0
    is_axial = np.count_nonzero(normals, axis=1) == 1
    normals[is_axial] = np.sign(normals[is_axial])
    is_near = is_axial & (np.abs(distances - distances.round()) < TOLERANCE)
    distances[is_near] = distances[is_near].round()
    return planes


def _number_planes(planes: Table) -> tuple[Table, Table]:
    """The distinct planes, each followed by its reverse, and the number of each given one."""
    keys = np.rint(planes * [1e8, 1e8, 1e8, 1e3]).astype(np.int64)
    is_reversed = keys[np.arange(len(keys)), np.abs(keys[:, :3]).argmax(1)] < 0
    signs = np.where(is_reversed, -1, 1)[:, None]
    firsts, numbers = distinct_rows(keys * signs)
    distinct = (planes * signs)[firsts]
    pairs = np.stack([distinct, -distinct], axis=1).reshape(-1, 4) + 0.0  # no negative zeros
    return pairs, 2 * numbers + is_reversed


@inline
def is_drawn(solid: Solid, facet: Facet) -> bool:
    is_hidden = facet.flags & (Finish.NO_DRAW | Finish.HINT | Finish.SKIP) != 0
    is_shown = not is_hidden or facet.flags & Finish.SKY != 0
    return is_shown and solid.contents & Fill.VISIBLE != 0 and facet.polygon.count > 0


@rule
def _shape_all(shapes: Shapes, given: Array[Facet], scratch: Pool) -> None:
    for solid in shapes.solids:
        first, end = solid.first_side, solid.first_side + solid.side_count
        solid.bounds = NOWHERE
        for side in range(first, end):
            scratch.used = 0
            polygon = _side_polygon(given, side, first, end, scratch)
            given[side].polygon = copy_of(scratch, polygon, shapes.pool, False)
            solid.bounds = solid.bounds.joined(bounds_of(scratch, polygon))
        solid.first_side, solid.side_count = shapes.facet_count, 0
        for wall in range(6):
            _add_side(shapes, solid, given[first], solid.bounds.wall(wall), NOTHING)
        for side in range(first, end):
            _add_side(shapes, solid, given[side], given[side].plane, given[side].polygon)
        for side in range(first, end):
            _add_bevels(shapes, solid, given[side])


@rule
def _side_polygon(given: Array[Facet], side: int, first: int, end: int, pool: Pool) -> Polygon:
    plane = given[side].plane
    polygon = whole_plane(pool, plane)
    for other in range(first, end):
        if _coincide(plane, given[other].plane):
            if other < side:
                return NOTHING
        else:
            polygon = front_part(pool, polygon, -given[other].plane, EXACT)
    return polygon


@inline
def _coincide(one: Plane, other: Plane) -> bool:
    is_parallel = (one.normal - other.normal).length() < 1e-7
    return is_parallel and abs(one.distance - other.distance) < 1e-3


@rule
def _add_side(shapes: Shapes, solid: Solid, like: Facet, plane: Plane, polygon: Polygon) -> None:
    """A real side takes the place of a bevel in the same plane."""
    index = solid.first_side
    while index < shapes.facet_count and not _coincide(plane, shapes.facets[index].plane):
        index += 1
    if index == shapes.facet_count:
        shapes.facet_count += 1
        solid.side_count += 1
    elif not polygon.count:
        return
    shapes.facets[index] = like
    shapes.facets[index].plane, shapes.facets[index].polygon = plane, polygon


@rule
def _add_bevels(shapes: Shapes, solid: Solid, facet: Facet) -> None:
    """Planes through slanted edges, without which a swept box would snag far from them."""
    for number in range(facet.polygon.count):
        start = shapes.pool.corner(facet.polygon, number)
        edge = shapes.pool.corner(facet.polygon, number + 1) - start
        if edge.length() < SHORTEST_BEVELLED_EDGE:
            continue
        for way in range(6):
            normal = edge.unit().cross(axis_of(way // 2)) * (1 if way & 1 else -1)
            plane = Plane(normal.unit(), normal.unit().dot(start))
            if normal.length() > 0.5 and _is_new_bevel(shapes, solid, plane):
                _add_side(shapes, solid, facet, plane, NOTHING)


@rule
def _is_new_bevel(shapes: Shapes, solid: Solid, plane: Plane) -> bool:
    for side in range(solid.first_side, solid.first_side + solid.side_count):
        facet = shapes.facets[side]
        if (facet.plane.normal - plane.normal).length() < 1e-4:
            return False
        if span_of(shapes.pool, facet.polygon, plane)[1] > BEVEL_TOLERANCE:
            return False
    return True
