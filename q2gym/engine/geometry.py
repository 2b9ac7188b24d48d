"""Vectors, boxes and planes. Lengths are map units, and z is up."""

from __future__ import annotations

import math

from ..jit import Value, inline

SLANTED = 3  # a plane's axis is 0, 1 or 2 if it faces along +x, +y or +z, else at least this


@inline
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@inline
def wrap_int16(value: int) -> int:
    """The low 16 bits, read as signed."""
    return ((value + 0x8000) & 0xFFFF) - 0x8000


class Vec3(Value):
    x: float
    y: float
    z: float

    @inline
    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    @inline
    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    @inline
    def __mul__(self, scale: float) -> Vec3:
        return Vec3(self.x * scale, self.y * scale, self.z * scale)

    @inline
    def __neg__(self) -> Vec3:
        return Vec3(-self.x, -self.y, -self.z)

    @inline
    def __abs__(self) -> Vec3:
        return Vec3(abs(self.x), abs(self.y), abs(self.z))

    @inline
    def along(self, axis: int) -> float:
        return self.x if axis == 0 else self.y if axis == 1 else self.z

    @inline
    def dot(self, other: Vec3) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    @inline
    def cross(self, other: Vec3) -> Vec3:
        return Vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    @inline
    def times(self, other: Vec3) -> Vec3:
        """Component by component."""
        return Vec3(self.x * other.x, self.y * other.y, self.z * other.z)

    @inline
    def length(self) -> float:
        return math.sqrt(self.dot(self))

    @inline
    def largest(self) -> float:
        return max(self.x, self.y, self.z)

    @inline
    def unit(self) -> Vec3:
        """The same direction with length 1. A zero vector stays zero."""
        length = self.length()
        return self * (1 / length) if length else self

    @inline
    def toward(self, other: Vec3, share: float) -> Vec3:
        return self + (other - self) * share

    @inline
    def clamped(self, low: Vec3, high: Vec3) -> Vec3:
        return Vec3(
            clamp(self.x, low.x, high.x), clamp(self.y, low.y, high.y), clamp(self.z, low.z, high.z)
        )

    @inline
    def with_x(self, x: float) -> Vec3:
        return Vec3(x, self.y, self.z)

    @inline
    def with_y(self, y: float) -> Vec3:
        return Vec3(self.x, y, self.z)

    @inline
    def with_z(self, z: float) -> Vec3:
        return Vec3(self.x, self.y, z)

    @inline
    def raised(self, height: float) -> Vec3:
        return Vec3(self.x, self.y, self.z + height)


ZERO = Vec3(0, 0, 0)
ONE = Vec3(1, 1, 1)
UP = Vec3(0, 0, 1)


class Box(Value):
    mins: Vec3
    maxs: Vec3

    @inline
    def __add__(self, offset: Vec3) -> Box:
        return Box(self.mins + offset, self.maxs + offset)

    @inline
    def grown(self, margin: Vec3) -> Box:
        return Box(self.mins - margin, self.maxs + margin)

    @inline
    def joined(self, other: Box) -> Box:
        """The smallest box that holds both."""
        a, b, c, d = self.mins, other.mins, self.maxs, other.maxs
        return Box(
            Vec3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)),
            Vec3(max(c.x, d.x), max(c.y, d.y), max(c.z, d.z)),
        )

    @inline
    def with_top(self, z: float) -> Box:
        return Box(self.mins, self.maxs.with_z(z))

    @inline
    def centre(self) -> Vec3:
        return (self.mins + self.maxs) * 0.5

    @inline
    def touches(self, other: Box) -> bool:
        a, b, c, d = self.mins, other.maxs, other.mins, self.maxs
        across = (a.x <= b.x) & (c.x <= d.x) & (a.y <= b.y) & (c.y <= d.y)  # without branches
        return across & (a.z <= b.z) & (c.z <= d.z)

    @inline
    def holds(self, other: Box) -> bool:
        return Box(self.mins, other.mins).is_ordered() & Box(other.maxs, self.maxs).is_ordered()

    @inline
    def is_ordered(self) -> bool:
        low, high = self.mins, self.maxs
        return (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)

    @inline
    def overlaps(self, other: Box) -> bool:
        """Touching is not enough."""
        a, b, c, d = self.mins, other.maxs, other.mins, self.maxs
        return a.x < b.x and c.x < d.x and a.y < b.y and c.y < d.y and a.z < b.z and c.z < d.z

    @inline
    def rear_corner(self, direction: Vec3) -> Vec3:
        """The corner that lies least far along `direction`."""
        return Vec3(
            self.maxs.x if direction.x < 0 else self.mins.x,
            self.maxs.y if direction.y < 0 else self.mins.y,
            self.maxs.z if direction.z < 0 else self.mins.z,
        )

    @inline
    def reach(self) -> Vec3:
        """How far the box extends from its origin on each axis, in either direction."""
        return Vec3(
            max(-self.mins.x, self.maxs.x),
            max(-self.mins.y, self.maxs.y),
            max(-self.mins.z, self.maxs.z),
        )


POINT = Box(ZERO, ZERO)


def upright_box(radius: float, bottom: float, top: float) -> Box:
    """For constants: a box that is square from above."""
    return Box(Vec3(-radius, -radius, bottom), Vec3(radius, radius, top))


class Plane(Value):
    normal: Vec3
    distance: float  # from the map's origin, along the normal
    axis: int

    @inline
    def height_of(self, point: Vec3) -> float:
        """How far the point is in front of the plane; negative behind it."""
        # For an axial plane this is exactly the coordinate, and quicker than branching on the axis.
        return self.normal.dot(point) - self.distance
