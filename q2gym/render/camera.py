"""Projection. Pixel centres have whole coordinates, and depth is along the view's axis."""

from __future__ import annotations

from ..engine.angles import Basis
from ..engine.geometry import Box, Vec3
from ..jit import Struct, Value, inline
from ..jit.simd import Bools, Floats, Ints, bits, ceil, maximum, minimum, where
from .lanes import Triple, least_of_each, spread

NEAR, FAR = 0.25, 1e9
SLACK = 1 / 128  # pixels by which polygons grow, which seals the cracks between them
INWARD = Floats(1, 1, -1, -1, 1, 1, -1, -1)


class Rect(Value):
    """Pixels from `left` and `top`, up to but not including `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @inline
    def is_empty(self) -> bool:
        return self.left >= self.right or self.top >= self.bottom


class Slope(Value):
    """A linear function of a pixel."""

    per_column: float
    per_row: float
    start: float

    @inline
    def at(self, column: Floats, row: Floats) -> Floats:
        return column * self.per_column + (row * self.per_row + self.start)

    @inline
    def plus(self, other: Slope, scale: float) -> Slope:
        return Slope(
            self.per_column + other.per_column * scale,
            self.per_row + other.per_row * scale,
            self.start + other.start * scale,
        )


FLAT = Slope(0, 0, 0)


class Camera(Struct):
    """In the world's frame, or in a model's."""

    eye: Vec3
    basis: Basis
    # An offset from the eye, dotted with these, gives column × depth and row × depth.
    to_column: Vec3
    to_row: Vec3
    # The ray through a pixel, which reaches depth 1.
    per_column: Vec3
    per_row: Vec3
    corner_ray: Vec3
    focal: float  # in pixels
    width: float
    height: float

    @inline
    def aim(self, eye: Vec3, basis: Basis) -> None:
        column, row = (self.width - 1) * 0.5, (self.height - 1) * 0.5
        self.eye, self.basis = eye, basis
        self.to_column = basis.forward * column + basis.right * self.focal
        self.to_row = basis.forward * row - basis.up * self.focal
        self.per_column, self.per_row = basis.right * (1 / self.focal), basis.up * (-1 / self.focal)
        self.corner_ray = basis.forward - self.per_column * column - self.per_row * row

    @inline
    def enter(self, outer: Camera, origin: Vec3, frame: Basis) -> None:
        """Become `outer` as it is in the frame of a model."""
        seen = outer.basis
        turned = Basis(
            frame.to_local(seen.forward), frame.to_local(seen.right), frame.to_local(seen.up)
        )
        self.aim(frame.to_local(outer.eye - origin), turned)

    @inline
    def project(self, points: Triple) -> Triple:
        """Column × depth, row × depth, and depth."""
        way = points - spread(self.eye)
        return Triple(
            way.along(self.to_column), way.along(self.to_row), way.along(self.basis.forward)
        )

    @inline
    def project_box(self, box: Box) -> Triple:
        x = where(Bools(0b10101010), Floats(box.maxs.x), box.mins.x)
        y = where(Bools(0b11001100), Floats(box.maxs.y), box.mins.y)
        z = where(Bools(0b11110000), Floats(box.maxs.z), box.mins.z)
        return self.project(Triple(x, y, z))

    @inline
    def slope_along(self, axis: Vec3) -> Slope:
        """How far each pixel's ray goes along `axis`."""
        return Slope(self.per_column.dot(axis), self.per_row.dot(axis), self.corner_ray.dot(axis))

    @inline
    def rays(self, column: Floats, row: Floats) -> Triple:
        return spread(self.per_column) * column + (
            spread(self.per_row) * row + spread(self.corner_ray)
        )

    @inline
    def may_show(self, centre: Vec3, radius: float) -> bool:
        """False if a sphere is wholly outside the view. Each side's normal is a little long."""
        way, across, down = centre - self.eye, self.width * 0.5, self.height * 0.5
        depth = way.dot(self.basis.forward) + radius
        return (abs(way.dot(self.basis.right)) - radius) * self.focal < depth * across and (
            abs(way.dot(self.basis.up)) - radius
        ) * self.focal < depth * down

    @inline
    def rect_around(self, projected: Triple) -> Rect:
        """The pixels that the hull of eight points can touch. It needs no clipping."""
        x, y, z = projected.x, projected.y, projected.z
        in_front, inverse = z > NEAR, 1 / z
        u, v = x * inverse, y * inverse
        if bits(in_front) == 255:
            limits = least_of_each(u, v, -u, -v)
        else:  # a limit holds only if the points behind the eye are on its inner side too
            limits = least_of_each(
                where(in_front, u, FAR), where(in_front, v, FAR),
                where(in_front, -u, FAR), where(in_front, -v, FAR),
            )  # fmt: skip
            margins = least_of_each(
                where(in_front, 0, x - z * limits[0]), where(in_front, 0, y - z * limits[1]),
                where(in_front, 0, -x - z * limits[2]), where(in_front, 0, -y - z * limits[3]),
            )  # fmt: skip
            limits = where(margins < 0, -FAR, limits)
        size = where(Bools(0b01010101), Floats(self.width), self.height)
        edges = Ints(ceil(minimum(maximum((limits - SLACK) * INWARD, 0), size)))
        return Rect(edges[0], edges[1], edges[2], edges[3])
