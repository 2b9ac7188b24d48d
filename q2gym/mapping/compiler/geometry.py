"""Vectors, bounds and planes in double precision, which repeated cutting needs."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...formats.binary import Table
from ...jit import Double, Value, dtype_of, inline

FAR = 131072.0  # units: well beyond any map
TOLERANCE = 0.01  # units: a corner this near to a plane lies in it
EXACT = 1e-5  # the same, where only rounding is to be forgiven


class Vector(Value):
    x: Double
    y: Double
    z: Double

    @inline
    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    @inline
    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    @inline
    def __mul__(self, scale: Double) -> Vector:
        return Vector(self.x * scale, self.y * scale, self.z * scale)

    @inline
    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y, -self.z)

    @inline
    def dot(self, other: Vector) -> Double:
        return self.x * other.x + self.y * other.y + self.z * other.z

    @inline
    def cross(self, other: Vector) -> Vector:
        return Vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    @inline
    def times(self, other: Vector) -> Vector:
        return Vector(self.x * other.x, self.y * other.y, self.z * other.z)

    @inline
    def length(self) -> Double:
        return math.sqrt(self.dot(self))

    @inline
    def largest(self) -> Double:
        return max(self.x, self.y, self.z)

    @inline
    def unit(self) -> Vector:
        length = self.length()
        return Vector(self.x / length, self.y / length, self.z / length) if length else self

    @inline
    def is_axial(self) -> bool:
        return (self.x != 0) + (self.y != 0) + (self.z != 0) == 1

    @inline
    def sideways(self) -> Vector:
        """Some direction at a right angle to this one."""
        return self.cross(Vector(1, 0, 0) if abs(self.z) > 0.7 else Vector(0, 0, 1)).unit()


ZERO = Vector(0, 0, 0)
ONE = Vector(1, 1, 1)


class Plane(Value):
    normal: Vector
    distance: Double

    @inline
    def __neg__(self) -> Plane:
        return Plane(-self.normal, -self.distance)

    @inline
    def height_of(self, point: Vector) -> Double:
        return self.normal.dot(point) - self.distance


class Bounds(Value):
    low: Vector
    high: Vector

    @inline
    def joined(self, other: Bounds) -> Bounds:
        a, b, c, d = self.low, other.low, self.high, other.high
        return Bounds(
            Vector(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)),
            Vector(max(c.x, d.x), max(c.y, d.y), max(c.z, d.z)),
        )

    @inline
    def grown(self, margin: Double) -> Bounds:
        return Bounds(self.low - ONE * margin, self.high + ONE * margin)

    @inline
    def is_empty(self) -> bool:
        return self.low.x > self.high.x

    @inline
    def touches(self, other: Bounds) -> bool:
        return max((self.low - other.high).largest(), (other.low - self.high).largest()) <= EXACT

    @inline
    def holds(self, other: Bounds) -> bool:
        return max((self.low - other.low).largest(), (other.high - self.high).largest()) <= EXACT

    @inline
    def wall(self, number: int) -> Plane:
        """One of the six planes, facing out: -x, +x, -y, +y, -z, +z."""
        axis = axis_of(number // 2)
        return Plane(axis, axis.dot(self.high)) if number & 1 else -Plane(axis, axis.dot(self.low))


NOWHERE = Bounds(Vector(FAR, FAR, FAR), Vector(-FAR, -FAR, -FAR))


@inline
def axis_of(number: int) -> Vector:
    return Vector(int(number == 0), int(number == 1), int(number == 2))


def distinct_rows(keys: Table) -> tuple[Table, Table]:
    """As `np.unique` along axis 0, but far faster: where each first is, and which each row is."""
    order = np.lexsort(keys.T[::-1])
    is_first = np.append(True, (keys[order[1:]] != keys[order[:-1]]).any(1))[: len(keys)]
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(is_first) - 1
    return order[is_first], numbers


def room_for(cls: type, count: int) -> Any:
    """Zeroed items, for numpy or for a rule. Only those that get used take up memory."""
    return np.zeros(count, dtype_of(cls))


def packed(cls: type, rows: Any) -> Table:
    """An array of vectors, planes or bounds, from a row of numbers for each."""
    return np.ascontiguousarray(rows, np.float64).reshape(-1).view(dtype_of(cls))


def unpacked(values: Table) -> Table:
    """The reverse of `packed`."""
    return np.ascontiguousarray(values).view(np.float64).reshape(-1, values.itemsize // 8)
