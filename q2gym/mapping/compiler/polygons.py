"""Convex polygons, whose corners run clockwise seen from the front, and how planes cut them."""

from __future__ import annotations

from ...jit import Array, Double, Struct, Value, double, inline, rule
from .geometry import EXACT, FAR, NOWHERE, ZERO, Bounds, Plane, Vector, room_for


class Polygon(Value):
    """A run of a pool's points."""

    first: int
    count: int


NOTHING = Polygon(0, 0)


class Pool(Struct):
    """A stack of corners. Setting `used` back frees every polygon made since."""

    points: Array[Vector]
    used: int

    @inline
    def add(self, point: Vector) -> None:
        self.points[self.used] = point
        self.used += 1

    @inline
    def since(self, first: int) -> Polygon:
        return Polygon(first, self.used - first)

    @inline
    def corner(self, polygon: Polygon, number: int) -> Vector:
        """The numbers go round once more after the last."""
        wrapped = number - polygon.count if number >= polygon.count else number
        return self.points[polygon.first + wrapped]


def new_pool(size: int) -> Pool:
    return Pool(points=room_for(Vector, size))


@rule
def whole_plane(pool: Pool, plane: Plane) -> Polygon:
    first, middle = pool.used, plane.normal * plane.distance
    right = plane.normal.sideways() * FAR
    up = plane.normal.cross(right)
    for corner in (up - right, up + right, right - up, -up - right):
        pool.add(middle + corner)
    return pool.since(first)


@rule
def copy_of(source: Pool, polygon: Polygon, target: Pool, reverse: bool) -> Polygon:
    first = target.used
    for number in range(polygon.count):
        target.add(source.corner(polygon, polygon.count - 1 - number if reverse else number))
    return target.since(first)


@inline
def span_of(pool: Pool, polygon: Polygon, plane: Plane) -> tuple[Double, Double]:
    """The least and the greatest height of the corners above a plane."""
    low, high, points = double(1e30), double(-1e30), pool.points
    for index in range(polygon.first, polygon.first + polygon.count):
        height = plane.height_of(points[index])
        low, high = min(low, height), max(high, height)
    return low, high


@rule
def front_part(pool: Pool, polygon: Polygon, plane: Plane, tolerance: Double) -> Polygon:
    """What is not behind the plane. A polygon that lies in it is kept."""
    low, high = span_of(pool, polygon, plane)
    if low >= -tolerance:
        return polygon
    if high <= tolerance:
        return NOTHING
    first, previous = pool.used, pool.corner(polygon, polygon.count - 1)
    before = plane.height_of(previous)
    for index in range(polygon.first, polygon.first + polygon.count):
        point = pool.points[index]
        height = plane.height_of(point)
        if min(before, height) < -tolerance and max(before, height) > tolerance:
            crossing = previous + (point - previous) * (before / (before - height))
            pool.add(crossing - plane.normal * plane.height_of(crossing))  # exact if it is axial
        if height >= -tolerance:
            pool.add(point)
        previous, before = point, height
    return pool.since(first)


@rule
def part_within(pool: Pool, polygon: Polygon, bounds: Bounds) -> Polygon:
    for wall in range(6):
        polygon = front_part(pool, polygon, -bounds.wall(wall), EXACT)
    return polygon


@rule
def bounds_of(pool: Pool, polygon: Polygon) -> Bounds:
    bounds = NOWHERE
    for index in range(polygon.first, polygon.first + polygon.count):
        bounds = bounds.joined(Bounds(pool.points[index], pool.points[index]))
    return bounds


@rule
def centre_of(pool: Pool, polygon: Polygon) -> Vector:
    total = ZERO
    for index in range(polygon.first, polygon.first + polygon.count):
        total = total + pool.points[index]
    return total * (1 / double(polygon.count))


@rule
def area_of(pool: Pool, polygon: Polygon) -> Double:
    total, start = ZERO, pool.corner(polygon, 0)
    for number in range(2, polygon.count):
        one, other = pool.corner(polygon, number - 1), pool.corner(polygon, number)
        total = total + (one - start).cross(other - start)
    return total.length() / 2


@rule
def width_of(pool: Pool, polygon: Polygon) -> Double:
    """Roughly how wide it is where it is narrowest."""
    bounds = bounds_of(pool, polygon)
    return area_of(pool, polygon) / max((bounds.high - bounds.low).length(), EXACT)
