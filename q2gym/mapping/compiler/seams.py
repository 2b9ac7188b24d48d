"""Makes faces share their corners, so that no gaps flicker between them."""

from __future__ import annotations

import numpy as np

from ...formats.binary import Table
from ...jit import Array, Double, Struct, array_of, inline, rule
from .geometry import TOLERANCE, Vector, distinct_rows, packed

GRID = 256  # corners that round to the same 1/256 of a unit are one vertex
MAX_CORNERS = 60  # the original's renderers draw no more than 64


class Outlines(Struct):
    vertices: Array[Vector]  # by ascending x
    corners: Array[int]
    count: int


def stitch(counts: Table, corners: Table) -> tuple[Table, Table, Table]:
    """Weld the corners of faces, and add to each edge the vertices that lie on it.

    Returns the vertices, each face's new number of corners, and the corners' vertices.
    """
    firsts, numbers = distinct_rows(np.rint(corners * GRID).astype(np.int64))
    vertices = corners[firsts].round(6) + 0.0
    stitched = np.zeros(len(corners) + MAX_CORNERS * len(counts), np.int32)
    outlines = Outlines(vertices=array_of(packed(Vector, vertices)), corners=array_of(stitched))
    counts = counts.astype(np.int32)
    _stitch_all(outlines, array_of(counts), array_of(numbers))
    return vertices.astype(np.float32), counts, stitched[: outlines.count]


@rule
def _stitch_all(outlines: Outlines, counts: Array[int], given: Array[int]) -> None:
    first = 0
    for face in range(len(counts)):
        before, count = outlines.count, counts[face]
        for number in range(count):
            start, end = given[first + number], given[first + (number + 1) % count]
            _add_edge(outlines, start, end, before + MAX_CORNERS - (count - number))
        counts[face], first = outlines.count - before, first + count


@rule
def _add_edge(outlines: Outlines, start: int, end: int, limit: int) -> None:
    """Add its start, and then the vertices along it while there are fewer than `limit` corners."""
    vertices, corners = outlines.vertices, outlines.corners
    origin, way = vertices[start], (vertices[end] - vertices[start]).unit()
    length = (vertices[end] - origin).length()
    corners[outlines.count], outlines.count = start, outlines.count + 1
    first, last_x = outlines.count, max(origin.x, vertices[end].x) + TOLERANCE
    vertex = _first_beyond(vertices, min(origin.x, vertices[end].x) - TOLERANCE)
    while vertex < len(vertices) and vertices[vertex].x < last_x and outlines.count < limit:
        offset = vertices[vertex] - origin
        along, aside = offset.dot(way), offset.cross(way)
        if aside.dot(aside) < TOLERANCE * TOLERANCE and TOLERANCE < along < length - TOLERANCE:
            place = outlines.count
            while place > first and (vertices[corners[place - 1]] - origin).dot(way) > along:
                corners[place], place = corners[place - 1], place - 1
            corners[place], outlines.count = vertex, outlines.count + 1
        vertex += 1


@inline
def _first_beyond(vertices: Array[Vector], x: Double) -> int:
    low, high = 0, len(vertices)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if vertices[middle].x < x else (low, middle)
    return low
