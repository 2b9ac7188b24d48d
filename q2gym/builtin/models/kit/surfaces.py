"""What is known of each texel of a model before it is painted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ....formats.binary import Table
from .charts import CELL, Chart
from .paints import Finish, Paint
from .shapes import Shape
from .space import dot, length, placed, scale_of, unit

SHADOW_GRAIN = CELL // 2  # texels along each side that share a sample of shadow
NO_MARK = 99


@dataclass(frozen=True)
class Piece:
    """A shape as it stands while it is painted."""

    shape: Shape
    place: Table
    charts: Sequence[Chart]


@dataclass(frozen=True)
class Surface:
    """A row for each texel of the pieces' charts. Distances are in texels."""

    paints: list[Paint]
    paint: Table  # among `paints`
    mark_paint: Table  # that of the nearest mark
    border: Table  # to the nearest mark's edge; negative inside it
    own_points: Table  # in the axes of its shape
    own_normals: Table
    points: Table  # in those of the model
    normals: Table
    creases: Table
    room: Table
    height: Table  # from 0 at the foot of its piece to 1 at the top
    sky: Table  # the share of it that is in view

    def has(self, *finishes: Finish) -> Table:
        chosen: Table = np.array([each.finish in finishes for each in self.paints]).take(self.paint)
        return chosen


def surface_of(pieces: Sequence[Piece], blockers: Table, density: float) -> Surface:
    """`blockers` are balls (x, y, z, radius) that stand for the whole model's bulk."""
    numbers: dict[Paint, int] = {}
    layers = [_layers(piece, numbers, blockers, density) for piece in pieces]
    joined = {name: np.concatenate([each[name] for each in layers]) for name in layers[0]}
    return Surface(list(numbers), **joined)


def blockers_of(shape: Shape, place: Table) -> Table:
    """A ball between each two rings, that fits inside them."""
    rings = placed((shape.rings[1:] + shape.rings[:-1]) / 2, place)
    centres, height = rings.mean(1), length(np.ptp(shape.rings.mean(1), axis=0)) * scale_of(place)
    radii = length((rings + np.roll(rings, 1, 1)) / 2 - centres[:, None]).min(1)
    return np.column_stack([centres, np.minimum(radii, height / 2)]).astype(np.float32)


def _layers(
    piece: Piece, numbers: dict[Paint, int], blockers: Table, density: float
) -> dict[str, Table]:
    own, own_normals, creases, room = (
        np.concatenate(
            [getattr(chart, name).reshape(chart.room.size, -1) for chart in piece.charts]
        )
        for name in ("points", "normals", "creases", "room")
    )
    place = piece.place.astype(np.float32)
    own_density = density * scale_of(place)
    paint = np.full(len(own), numbers.setdefault(piece.shape.paint, len(numbers)))
    border, mark_paint = np.full(len(own), NO_MARK, np.float32), paint.copy()
    for mark in piece.shape.marks:
        distance = mark.distance(own) * own_density
        is_nearest = distance < np.abs(border)
        if mark.paint:
            paint[distance < 0] = numbers.setdefault(mark.paint, len(numbers))
        np.copyto(border, distance, where=is_nearest)
        np.copyto(mark_paint, numbers[mark.paint] if mark.paint else paint, where=is_nearest)
    points, normals = placed(own, place), unit(own_normals @ np.linalg.inv(place[:3, :3]))
    heights = points[:, 2] - points[:, 2].min()
    is_cloth = piece.shape.paint.finish == Finish.CLOTH  # whose pieces should not stand apart
    return {
        "paint": paint,
        "mark_paint": mark_paint,
        "border": border,
        "own_points": own * own_density,
        "own_normals": own_normals,
        "points": points * density,
        "normals": normals,
        "creases": creases * own_density,
        "room": room[:, 0] * own_density,
        "height": np.full_like(heights, 0.6) if is_cloth else heights / (heights.max() + 1e-6),
        "sky": _sky(piece.charts, points, normals, blockers),
    }


def _sky(charts: Sequence[Chart], points: Table, normals: Table, blockers: Table) -> Table:
    """It is judged at a few texels, and spread between them."""
    shares, start = [], 0
    for chart in charts:
        rows, columns = (np.arange(SHADOW_GRAIN // 2, n, SHADOW_GRAIN) for n in chart.room.shape)
        samples = start + rows[:, None] * chart.room.shape[1] + columns
        at, facing, centres = points[samples], normals[samples], blockers[:, :3]
        squares = np.abs(dot(centres, centres) - 2 * at @ centres.T + dot(at, at)[..., None]) + 1e-2
        cosines = np.maximum(facing @ centres.T - dot(facing, at)[..., None], 0) / np.sqrt(squares)
        seen = 1 / (1 + 1.3 * dot(cosines, np.minimum(blockers[:, 3] ** 2 / squares, 1)))
        shares.append((_stretcher(len(rows)) @ seen @ _stretcher(len(columns)).T).ravel())
        start += chart.room.size
    return np.concatenate(shares)


@cache
def _stretcher(count: int) -> Table:
    """The matrix that interpolates between `count` samples."""
    places = np.clip((np.arange(count * SHADOW_GRAIN) + 0.5) / SHADOW_GRAIN - 0.5, 0, count - 1)
    weights: Table = np.maximum(1 - np.abs(places[:, None] - np.arange(count)), 0)
    return weights.astype(np.float32)
