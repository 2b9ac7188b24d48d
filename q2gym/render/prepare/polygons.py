"""Makes a map's faces fit to be drawn by their edges: flat, convex, of at most eight corners."""

from typing import Annotated

import numpy as np

from ...engine.geometry import ZERO, Box, Vec3
from ...engine.loader import table_of
from ...formats.binary import Table
from ...jit import Array, Struct, array_of, dtype_of, inline, rule
from ..scenery import Form
from .surfaces import Surfaces

MAX_CORNERS = 8
LEAST_BULGE = 0.002  # units by which a corner must stand out from its neighbours


class Outline(Struct):
    """A face as the map has it: a run of points."""

    face: int
    plane: Form
    first: int
    count: int


class Polygon(Struct):
    face: int
    plane: Form
    box: Box
    count: int
    corners: Annotated[Array[Vec3], MAX_CORNERS]  # the spare ones repeat the first


def polygons_of(surfaces: Surfaces) -> Table:
    """Of the faces that are drawn, in their order."""
    faces = surfaces.bsp.faces
    outlines = table_of(Outline, faces, face=np.arange(len(faces)), plane=surfaces.planes)
    outlines = outlines[surfaces.is_drawn & (faces["count"] >= 3)]
    points = surfaces.bsp.corners.astype(np.float32).view(dtype_of(Vec3)).ravel()
    polygons = np.zeros((outlines["count"] // (MAX_CORNERS - 2) + 1).sum(), dtype_of(Polygon))
    return polygons[: _shape(array_of(outlines), array_of(points), array_of(polygons))]


@rule
def _shape(outlines: Array[Outline], points: Array[Vec3], polygons: Array[Polygon]) -> int:
    count = 0
    for outline in outlines:
        _flatten(outline, points)
        while outline.count > 3 and _drop_faulty_corner(outline, points):
            pass
        for start in range(1, outline.count - 1, MAX_CORNERS - 2):
            _cut(outline, points, start, polygons[count])
            count += 1
    return count


@inline
def _flatten(outline: Outline, points: Array[Vec3]) -> None:
    """Welded corners lie up to half a unit off their plane. Such a face grows, to leave no gap."""
    plane, first, end = outline.plane, outline.first, outline.first + outline.count
    centre, error, reach = ZERO, 0.0, ZERO
    for index in range(first, end):
        centre += points[index] * (1 / outline.count)
        error = max(error, abs(plane.at(points[index])))
    for index in range(first, end):
        away = abs(points[index] - centre)
        reach = Vec3(max(reach.x, away.x), max(reach.y, away.y), max(reach.z, away.z))
    growth = Vec3(1 / (reach.x + 1), 1 / (reach.y + 1), 1 / (reach.z + 1)) * (3 * min(error, 1))
    for index in range(first, end):
        point = points[index] + (points[index] - centre).times(growth)
        points[index] = point - plane.axis * plane.at(point)


@inline
def _drop_faulty_corner(outline: Outline, points: Array[Vec3]) -> bool:
    """One that is in line with its neighbours, or turns inward."""
    first, count = outline.first, outline.count
    for place in range(count):
        before = points[first + (place - 1) % count]
        chord = points[first + (place + 1) % count] - before
        bulge = chord.cross(points[first + place] - before).dot(outline.plane.axis)
        if bulge < LEAST_BULGE * chord.length():
            for index in range(first + place, first + count - 1):
                points[index] = points[index + 1]
            outline.count -= 1
            return True
    return False


@inline
def _cut(outline: Outline, points: Array[Vec3], start: int, polygon: Polygon) -> None:
    """A piece of a fan: the first corner, and up to seven more from `start` on."""
    hub = points[outline.first]
    polygon.face, polygon.plane, polygon.box = outline.face, outline.plane, Box(hub, hub)
    polygon.count = min(outline.count - start + 1, MAX_CORNERS)
    for place in range(MAX_CORNERS):
        corner = points[outline.first + start + place - 1] if 0 < place < polygon.count else hub
        polygon.corners[place], polygon.box = corner, polygon.box.joined(Box(corner, corner))
