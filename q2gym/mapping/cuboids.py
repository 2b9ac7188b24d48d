"""Boxes along the axes, of which a blueprint's rooms and walls are made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..formats.brushwork import Point

Span = tuple[float, float]  # the lower end first

X, Y, Z = range(3)


class Heading(NamedTuple):
    axis: int
    sign: int

    @property
    def across(self) -> int:
        """The other level axis."""
        return 1 - self.axis

    @property
    def yaw(self) -> int:
        return 90 * self.axis + (0 if self.sign > 0 else 180)

    def reversed(self) -> Heading:
        return Heading(self.axis, -self.sign)

    def end_of(self, span: Span) -> float:
        return span[self.sign > 0]


COMPASS = {
    "east": Heading(X, 1),
    "north": Heading(Y, 1),
    "west": Heading(X, -1),
    "south": Heading(Y, -1),
}
UP, DOWN = Heading(Z, 1), Heading(Z, -1)


class Cuboid(NamedTuple):
    x: Span
    y: Span
    z: Span

    @classmethod
    def standing(cls, foot: Point, width: float, height: float) -> Cuboid:
        x, y, z = foot
        return cls(around(x, width), around(y, width), (z, z + height))

    @property
    def centre(self) -> Point:
        return middle(self.x), middle(self.y), middle(self.z)

    def size(self, axis: int) -> float:
        return self[axis][1] - self[axis][0]

    def spanning(self, axis: int, a: float, b: float) -> Cuboid:
        """A copy with other ends on one axis."""
        spans = list(self)
        spans[axis] = (a, b) if a < b else (b, a)
        return Cuboid(*spans)

    def beyond(self, side: Heading, depth: float) -> Cuboid:
        """The layer outside one of its sides, or inside if `depth` is negative."""
        end = side.end_of(self[side.axis])
        return self.spanning(side.axis, end, end + side.sign * depth)

    def grown(self, level: float, upright: float = 0) -> Cuboid:
        (west, east), (south, north), (bottom, top) = self
        x, y = (west - level, east + level), (south - level, north + level)
        return Cuboid(x, y, (bottom - upright, top + upright))

    def covers(self, x: float, y: float) -> bool:
        return self.x[0] <= x <= self.x[1] and self.y[0] <= y <= self.y[1]

    def holds(self, point: Point) -> bool:
        (west, east), (south, north), (bottom, top) = self
        x, y, z = point
        return west <= x <= east and south <= y <= north and bottom <= z <= top

    def overlaps(self, other: Cuboid) -> bool:
        """Touching is not enough."""
        (x, y, z), (u, v, w) = self, other
        return (
            x[0] < u[1] and u[0] < x[1] and y[0] < v[1] and v[0] < y[1]
            and z[0] < w[1] and w[0] < z[1]
        )  # fmt: skip

    def without(self, holes: Iterable[Cuboid]) -> list[Cuboid]:
        pieces = [self]
        for hole in filter(self.overlaps, holes):
            pieces = [rest for piece in pieces for rest in piece._outside(hole)]
        return pieces

    def _outside(self, hole: Cuboid) -> Iterator[Cuboid]:
        if not self.overlaps(hole):
            yield self
            return
        core = self
        for axis in (X, Y, Z):
            (low, high), (start, end) = core[axis], hole[axis]
            if low < start:
                yield core.spanning(axis, low, start)
            if end < high:
                yield core.spanning(axis, end, high)
            core = core.spanning(axis, max(low, start), min(high, end))


def middle(span: Span) -> float:
    return (span[0] + span[1]) / 2


def around(centre: float, width: float) -> Span:
    return centre - width / 2, centre + width / 2


def point_on(axis: int, along: float, across: float, z: float) -> Point:
    return (along, across, z) if axis == X else (across, along, z)
