"""Flat shapes. Lengths are in texels, x runs right and y runs down."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise

import numpy as np

from .fields import Field, ramp, random_values
from .font import GLYPH_SIZE, lettering

Point = tuple[float, float]

SAMPLES = 2  # along a texel
ONCE = 1024  # a period so long that a shape does not repeat
DIAGONAL = math.sqrt(0.5)


@dataclass(frozen=True)
class Shape:
    depth: Field  # how far inside the outline each sample lies; negative outside

    @cached_property
    def mask(self) -> Field:
        return ramp(self.depth, -0.5 / SAMPLES, 0.5 / SAMPLES)

    def __or__(self, other: Shape) -> Shape:
        return Shape(np.maximum(self.depth, other.depth))

    def __and__(self, other: Shape) -> Shape:
        return Shape(np.minimum(self.depth, other.depth))

    def __sub__(self, other: Shape) -> Shape:
        return Shape(np.minimum(self.depth, -other.depth))

    def inset(self, by: float | Field) -> Shape:
        """Negative grows it, and noise makes it ragged."""
        return Shape(self.depth - by)

    def rim(self, width: float) -> Shape:
        return self - self.inset(width)

    def mirrored(self) -> Shape:
        """With its reflection, left to right."""
        return self | Shape(self.depth[:, ::-1])

    def flipped(self) -> Shape:
        """With its reflection, top to bottom."""
        return self | Shape(self.depth[::-1])

    def crossed(self) -> Shape:
        """With its reflection in the diagonal of a square picture."""
        return self | Shape(self.depth.T)


@dataclass(frozen=True)
class Grid:
    """Makes shapes that repeat with a period. Each must fit within one period."""

    width: int
    height: int
    period: Point
    stagger: float = 0  # how far each row lies to the right of the one above

    @property
    def x(self) -> Field:
        return (np.arange(self.width * SAMPLES, dtype=np.float32)[None] + 0.5) / SAMPLES

    @property
    def y(self) -> Field:
        return (np.arange(self.height * SAMPLES, dtype=np.float32)[:, None] + 0.5) / SAMPLES

    def every(self, across: float = 0, down: float = 0, stagger: float = 0) -> Grid:
        period = across or self.period[0], down or self.period[1]
        return Grid(self.width, self.height, period, stagger)

    def offsets(self, x: float, y: float) -> tuple[Field, Field]:
        """From the nearest repeat of a point to each sample."""
        across, down = self.period
        row, below = np.divmod(self.y - y + down / 2, down)
        shifted = self.x - row * self.stagger if self.stagger else self.x
        return _wrapped(shifted - x + across / 2, across) - across / 2, below - down / 2

    def everywhere(self) -> Shape:
        return Shape(np.full((1, 1), ONCE, np.float32))

    def band(self, top: float, height: float) -> Shape:
        return Shape(height / 2 - np.abs(self.offsets(0, top + height / 2)[1]))

    def post(self, left: float, width: float) -> Shape:
        return Shape(width / 2 - np.abs(self.offsets(left + width / 2, 0)[0]))

    def box(
        self, left: float, top: float, width: float, height: float, cut: float = 0, curve: float = 0
    ) -> Shape:
        """Its corners are square, or cut off at 45°, or curved with a radius."""
        across, down = self.offsets(left + width / 2, top + height / 2)
        across, down = width / 2 - np.abs(across), height / 2 - np.abs(down)
        depth = np.minimum(across, down)
        if cut:
            depth = np.minimum(depth, (across + down - cut) * DIAGONAL)
        if curve:
            corner = curve - _length(np.maximum(curve - across, 0), np.maximum(curve - down, 0))
            depth = np.where(depth < curve, corner, depth)
        return Shape(depth)

    def disc(self, x: float, y: float, radius: float) -> Shape:
        return Shape(radius - _length(*self.offsets(x, y)))

    def diamond(self, x: float, y: float, reach: float) -> Shape:
        across, down = self.offsets(x, y)
        return Shape((reach - np.abs(across) - np.abs(down)) * DIAGONAL)

    def line(self, radius: float, *points: Point) -> Shape:
        return Shape(radius - reduce(np.minimum, (self._gap(*ends) for ends in pairwise(points))))

    def polygon(self, *corners: Point) -> Shape:
        """It must be convex, with its corners in clockwise order."""
        x, y = ((min(values) + max(values)) / 2 for values in zip(*corners, strict=True))
        across, down = self.offsets(x, y)
        depths = []
        for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
            run, rise = x1 - x0, y1 - y0
            side = (down + (y - y0)) * run - (across + (x - x0)) * rise
            depths.append(side / math.sqrt(run * run + rise * rise))
        return Shape(reduce(np.minimum, depths))

    def stripes(self, spacing: float, width: float, slant: int = 1) -> Shape:
        """Diagonal. The spacing and width are measured along x."""
        across = _wrapped(self.x + slant * self.y, spacing) - spacing / 2
        return Shape((width / 2 - np.abs(across)) * DIAGONAL)

    def text(self, words: str, x: float, y: float, size: float = 1) -> Shape:
        """Centred on a point, with letters `size` times as large as the font's."""
        dots = np.pad(lettering(words), 1)
        across, down = self.offsets(x, y)
        rows = np.clip(down / size + GLYPH_SIZE / 2 + 1 - 0.5, 0, GLYPH_SIZE + 1)
        columns = np.clip(across / size + dots.shape[1] / 2 - 1, 0, dots.shape[1] - 1)
        return Shape(dots[rows.astype(int), columns.astype(int)].astype(np.float32) * 2 - 1)

    def shades(self, seed: int) -> Field:
        """A value from -1 to 1 for each period's cell."""
        across, down = self.period
        rows, columns = max(int(self.height / down), 1), max(int(self.width / across), 1)
        row = self.y // down
        column = np.floor((self.x - row * self.stagger) / across).astype(int) % columns
        values: Field = random_values(seed, rows, columns)[row.astype(int) % rows, column] * 2 - 1
        return values

    def cobbles(self, seed: int, disorder: float = 0.9) -> tuple[Shape, Field]:
        """One stone to a period, all touching, and a value from -1 to 1 for each.

        With no disorder and a stagger of half a period they are hexagons.
        """
        across, down = self.period
        rows, columns = round(self.height / down), round(self.width / across)
        draws = random_values(seed, 3, rows, columns)
        row, column = (self.y // down).astype(int), (self.x // across).astype(int)
        nearest = second = np.full((1, 1), ONCE, np.float32)
        shade = np.zeros((1, 1), np.float32)
        for step in range(9):
            near_row, near_column = row + step // 3 - 1, column + step % 3 - 1
            dx, dy, own = draws[:, near_row[:, 0] % rows][..., near_column[0] % columns] - 0.5
            x = (near_column * across + near_row % 2 * self.stagger).astype(np.float32)
            x = x + (0.5 + dx * disorder) * across - self.stagger / 2
            y = (near_row.astype(np.float32) + 0.5 + dy * disorder) * down
            distance = _length(self.x - x, self.y - y)
            shade = np.where(distance < nearest, own * 2, shade)
            second = np.minimum(second, np.maximum(nearest, distance))
            nearest = np.minimum(nearest, distance)
        return Shape((second - nearest) / 2), shade

    def _gap(self, start: Point, end: Point) -> Field:
        """The distance to a segment."""
        across, down = self.offsets((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        run, rise = end[0] - start[0], end[1] - start[1]
        along = np.clip((across * run + down * rise) / (run * run + rise * rise), -0.5, 0.5)
        return _length(across - along * run, down - along * rise)


def _wrapped(values: Field, period: float) -> Field:
    rest: Field = values - np.floor(values / period) * period
    return rest


def _length(across: Field, down: Field) -> Field:
    length: Field = np.sqrt(across * across + down * down)
    return length
