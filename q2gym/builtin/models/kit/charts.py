"""Unwrapping shapes into rectangles of a skin, each texel of which knows where it lies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....formats.binary import Table
from .shapes import Shape
from .space import cross, dot, length, unit

CELL = 8  # texels; charts fill whole cells, so that no mip mixes two of them
INSET = 0.1  # texels between a chart's edge and its triangles
FAR = 1e3
# Faces whose normals agree by more than this cosine are shaded as one surface.
SMOOTH_AROUND, SMOOTH_ALONG, SMOOTH_FLAT = 0.25, 0.72, 0.97
TINY = 1e-4

Layout = tuple[list[tuple[int, int]], tuple[int, int]]  # each corner, and the size: (column, row)


@dataclass(frozen=True, eq=False)
class Chart:
    points: Table  # [height, width, 3]
    normals: Table  # [height, width, 3]
    creases: Table  # [height, width, 2]: how far the nearest are, across and along
    room: Table  # [height, width]: the breadth of the face
    triangles: Table  # [triangles, 3] among the shape's vertices, anticlockwise from outside
    corners: Table  # [triangles, 3, 2] in texels


def charts_of(shape: Shape, density: float) -> list[Chart]:
    """Its wall and its caps, at `density` texels to a unit."""
    rings = shape.rings.astype(np.float32)
    numbers = np.arange(rings[..., 0].size).reshape(rings.shape[:2])
    if _volume(rings) < 0:
        rings, numbers = rings[:, ::-1], numbers[:, ::-1]
    ends = (rings[0, ::-1], numbers[0, ::-1]), (rings[-1], numbers[-1])
    caps = [
        _cap(ring, each, density)
        for (ring, each), wanted in zip(ends, shape.caps, strict=True)
        if wanted and length(_area(ring)) > TINY
    ]
    return [_wall(rings, numbers, shape.is_round, density), *caps]


def pack(charts: Sequence[Chart]) -> Layout:
    """The tighter of two skins that are roughly square."""
    sizes = [(chart.room.shape[1] // CELL, chart.room.shape[0] // CELL) for chart in charts]
    side, widest = sum(w * h for w, h in sizes) ** 0.5, max(w for w, _ in sizes)
    layouts = (_packed(sizes, max(widest, round(side * share))) for share in (0.7, 1))
    return min(layouts, key=lambda layout: layout[1][0] * layout[1][1])


def _packed(sizes: Sequence[tuple[int, int]], width: int) -> Layout:
    """The widest go first, each as high as it can."""
    skyline, places = [0] * width, [(0, 0)] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda each: sizes[each], reverse=True):
        w, h = sizes[index]
        row, column = min((max(skyline[at : at + w]), at) for at in range(width - w + 1))
        skyline[column : column + w] = [row + h] * w
        places[index] = column * CELL, row * CELL
    return places, (width * CELL, max(skyline) * CELL)


def _wall(rings: Table, numbers: Table, is_round: bool, density: float) -> Chart:
    quads = _quads(np.concatenate([rings, rings[:, :1]], axis=1))  # [rows, columns, 4, 3]
    sides = quads[:, :, [1, 2, 3, 0]] - quads  # below, right, above, left
    lengths = length(sides)
    widths, heights = lengths[..., ::2].max(2), lengths[..., 1::2].max(2)
    columns, column, a = _spread(widths.max(0), density)
    rows, row, b = _spread(heights.max(1), density)
    normals = unit(cross(quads[:, :, 2] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 1]))

    rim = np.zeros_like(normals[:1])
    below, above = np.concatenate([rim, normals[:-1]]), np.concatenate([normals[1:], rim])
    beside = np.stack([below, np.roll(normals, -1, 1), above, np.roll(normals, 1, 1)], axis=2)
    limits = [SMOOTH_ALONG, SMOOTH_AROUND] * 2 if is_round else [SMOOTH_FLAT] * 4
    is_smooth = dot(beside, normals[:, :, None]) > limits
    bends = (beside - normals[:, :, None]) * is_smooth[..., None]
    inward = unit(cross(normals[:, :, None], sides))
    offsets = np.float32(FAR) * (is_smooth | (lengths < TINY)) - dot(inward, quads)

    def each(table: Table) -> Table:
        return table.take(row, 0).take(column, 1)

    a, b = np.broadcast_arrays(a[None], b[:, None])
    least = np.minimum(a, b)  # these weights follow the two triangles of a quad
    weights = np.stack([1 - a - b + least, a - least, least, b - least], axis=2)
    points = (weights[:, :, None] @ each(quads))[:, :, 0]
    nearness = np.maximum(np.stack([0.5 - b, a - 0.5, b - 0.5, 0.5 - a], axis=2), 0)
    gaps = np.abs(dot(each(inward), points[:, :, None]) + each(offsets))

    halves = [[0, 1, 2], [0, 2, 3]]
    triangles = _quads(np.column_stack([numbers, numbers[:, 0]]))[:, :, halves].reshape(-1, 3)
    corners = _quads(np.stack(np.meshgrid(columns, rows), axis=2))[:, :, halves].reshape(-1, 3, 2)
    kept = (lengths[..., ::2] > TINY).ravel()
    return Chart(
        points,
        unit(each(normals) + (nearness[:, :, None] @ each(bends))[:, :, 0]),
        np.minimum(gaps[..., [1, 0]], gaps[..., [3, 2]]),
        each(heights if is_round else np.minimum(widths, heights)),
        triangles[kept],
        corners[kept],
    )


def _cap(ring: Table, numbers: Table, density: float) -> Chart:
    edges = np.roll(ring, -1, 0) - ring
    normal, across = unit(_area(ring)), unit(edges[length(edges).round(2).argmax()])
    axes = np.stack([across, cross(normal, across)])
    flat = (ring - ring[0]) @ axes.T
    low, size = flat.min(0), np.ptp(flat, axis=0)
    (columns, _, a), (rows, _, b) = _spread(size[:1], density), _spread(size[1:], density)
    grid = low + size * np.stack(np.meshgrid(a, b), axis=2)
    sides, ways = np.roll(flat, -1, 0) - flat, grid[:, :, None] - flat
    shares = np.clip(dot(ways, sides) / (dot(sides, sides) + TINY), 0, 1)
    gaps = np.sort(length(ways - shares[..., None] * sides), axis=2)
    triangles = np.array(_ears(flat.tolist()))
    corners = INSET + (flat - low) / size * (columns[-1] - INSET, rows[-1] - INSET)
    points = ring[0] + grid @ axes
    return Chart(
        points,
        np.broadcast_to(normal, points.shape),
        gaps[..., :2],
        np.full(grid.shape[:2], size.min()),
        numbers[triangles],
        corners[triangles],
    )


def _quads(grid: Table) -> Table:
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)


def _spread(lengths: Table, density: float) -> tuple[Table, Table, Table]:
    """Lay lengths along whole cells: their ends, and each texel's length and share of it."""
    ends = np.concatenate([[0], np.cumsum(lengths + TINY)])
    count = CELL * max(round(ends[-1] * density / CELL + 0.2), 1)
    ends = INSET + ends * (count - 2 * INSET) / ends[-1]
    shares, which = np.modf(np.interp(np.arange(count) + 0.5, ends, np.arange(len(ends))))
    return ends, which.astype(int), shares.astype(np.float32)


def _area(ring: Table) -> Table:
    """Along its normal, and twice its area long."""
    total: Table = cross(ring - ring[0], np.roll(ring, -1, 0) - ring[0]).sum(0)
    return total


def _volume(rings: Table) -> float:
    """Only its sign is used, which tells which way the rings turn."""
    quads = _quads(np.concatenate([rings, rings[:, :1]], axis=1))
    areas = cross(quads[:, :, 2] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 1])
    caps = _area(rings[-1]) @ rings[-1, 0] - _area(rings[0]) @ rings[0, 0]
    return float(dot(areas, quads.mean(2)).sum() + caps)


def _ears(outline: list[list[float]]) -> list[tuple[int, int, int]]:
    """Triangles that fill an anticlockwise outline, which need not be convex."""

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = outline[a], outline[b], outline[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    def is_ear(a: int, b: int, c: int) -> bool:
        others = (each for each in left if each not in (a, b, c))
        return turn(a, b, c) > -TINY and all(
            min(turn(a, b, each), turn(b, c, each), turn(c, a, each)) < -TINY for each in others
        )

    left, ears = list(range(len(outline))), []
    while len(left) > 2:
        corners = ((left[at - 2], left[at - 1], left[at]) for at in range(len(left)))
        if (ear := next((each for each in corners if is_ear(*each)), None)) is None:
            raise ValueError("an outline crosses itself")
        ears.append(ear)
        left.remove(ear[1])
    return ears
