"""Solids. Every one is a skin stretched over a row of rings."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....formats.binary import Table
from .paints import Mark, Paint
from .space import ORIGIN, Point, cross, placement, rotation, unit

Outline = Sequence[tuple[float, float]]
Ring = tuple[float, ...]  # where along the axis, two radii, and perhaps an offset along the first


@dataclass(frozen=True)
class Section:
    """The shape of a ring, within ±1: ahead (or up), and to the left."""

    corners: Outline
    is_round: bool = False


def circle(sides: int) -> Section:
    turns = [math.tau * (corner + 0.5) / sides for corner in range(sides)]
    swell = 1 / math.sqrt(math.cos(math.pi / sides))
    return Section([(swell * math.cos(turn), swell * math.sin(turn)) for turn in turns], True)


def symmetric(*half: tuple[float, float]) -> list[tuple[float, float]]:
    """An outline, from the half of it in which the second coordinate is positive."""
    return [*half, *((along, -aside) for along, aside in reversed(half) if aside)]


SQUARE = Section(symmetric((1, 1), (-1, 1)))
DIAMOND = Section(symmetric((1, 0), (0, 1), (-1, 0)))
BEVELLED = Section(symmetric((1, 0.6), (0.55, 1), (-0.55, 1), (-1, 0.6)))
CRATE = Section(symmetric((1, 0.8), (0.8, 1), (-0.8, 1), (-1, 0.8)))
GABLED = Section(symmetric((1, 0.55), (0.35, 1), (-1, 0.85)))  # bevelled only ahead
KEELED = Section(symmetric((1.1, 0), (0.45, 1), (-1, 0.75)))
ROUND5, ROUND6, ROUND8, ROUND10 = circle(5), circle(6), circle(8), circle(10)


@dataclass(frozen=True, eq=False)
class Shape:
    """Copies of one shape share their part of the skin."""

    rings: Table  # [rings, corners, 3]
    paint: Paint
    is_round: bool
    caps: tuple[bool, bool] = (True, True)
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Solid:
    """Shapes, each with its placement. Add solids to join them."""

    parts: tuple[tuple[Shape, Table], ...] = ()

    def __add__(self, other: Solid) -> Solid:
        return Solid(self.parts + other.parts)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Solid:
        return self._placed(placement(np.eye(3), (x, y, z)))

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Solid:
        return self._placed(placement(rotation((pitch, yaw, roll))))

    def scaled(self, *factors: float) -> Solid:
        """By one factor, or by one for each axis."""
        return self._placed(placement(np.eye(3) * factors))

    def mirrored(self) -> Solid:
        return self.scaled(1, -1, 1)

    def paired(self) -> Solid:
        return self + self.mirrored()

    def around(self, axis: str, count: int) -> Solid:
        """Copies in a circle about the axis of "pitch", "yaw" or "roll"."""
        return sum((self.turned(**{axis: 360 * k / count}) for k in range(count)), Solid())

    def marked(self, *marks: Mark) -> Solid:
        """Marks are measured where a shape was made, however it has been moved since."""
        return Solid(tuple((replace(s, marks=s.marks + marks), at) for s, at in self.parts))

    def opened(self, first: bool = True, last: bool = True) -> Solid:
        """Without the ends that are never seen, to save triangles."""
        return Solid(tuple((replace(s, caps=(not first, not last)), at) for s, at in self.parts))

    def _placed(self, matrix: Table) -> Solid:
        return Solid(tuple((shape, matrix @ at) for shape, at in self.parts))


def loft(paint: Paint, rings: Table, is_round: bool = False) -> Solid:
    return Solid(((Shape(np.asarray(rings, float), paint, is_round), np.eye(4)),))


def column(paint: Paint, section: Section, *rings: Ring) -> Solid:
    """Upright. A ring is (z, half its depth, half its width, how far ahead)."""
    return loft(paint, _rings(section, rings), section.is_round)


def hull(paint: Paint, section: Section, *rings: Ring) -> Solid:
    """Lengthwise. A ring is (x, half its height, half its width, how far up)."""
    return loft(paint, _rings(section, rings)[..., ::-1], section.is_round)


def barrel(paint: Paint, sides: int, *rings: tuple[float, float]) -> Solid:
    """Turned about the x axis. A ring is (x, radius)."""
    return hull(paint, circle(sides), *((x, radius, radius) for x, radius in rings))


def drum(paint: Paint, sides: int, *rings: tuple[float, float]) -> Solid:
    """Turned about the z axis. A ring is (z, radius)."""
    return column(paint, circle(sides), *((z, radius, radius) for z, radius in rings))


def box(paint: Paint, size: Point, centre: Point = ORIGIN, taper: float = 1) -> Solid:
    """`taper` is the size of its top, as a share of its bottom."""
    x, y, z = (side / 2 for side in size)
    return loft(paint, _rings(SQUARE, [(-z, x, y), (z, x * taper, y * taper)]) + centre)


def ball(paint: Paint, radius: float, sides: int = 6, bands: int = 4) -> Solid:
    turns = [math.pi * band / bands for band in range(bands + 1)]
    return drum(paint, sides, *((-radius * math.cos(t), radius * math.sin(t)) for t in turns))


def slab(paint: Paint, width: float, outline: Outline, bevel: float = 0) -> Solid:
    """A side view in (x, z), given a width."""
    flat = np.array(outline, float)
    middle, reach = (flat.max(0) + flat.min(0)) / 2, np.ptp(flat, axis=0) / 2
    face, half = middle + (flat - middle) * (1 - bevel / reach), width / 2
    layers = [(face, -half), (flat, bevel - half), (flat, half - bevel), (face, half)]
    chosen = layers if bevel else layers[1:3]
    return loft(paint, np.array([np.insert(corners, 1, y, axis=1) for corners, y in chosen]))


def plate(paint: Paint, thickness: float, outline: Outline, bevel: float = 0) -> Solid:
    """A view from above in (x, y), given a thickness."""
    return loft(paint, slab(paint, thickness, outline, bevel).parts[0][0].rings[..., [0, 2, 1]])


def badge(paint: Paint, thickness: float, outline: Outline, bevel: float = 0) -> Solid:
    """A view from the front in (z, y), given a thickness."""
    return loft(paint, slab(paint, thickness, outline, bevel).parts[0][0].rings[..., [1, 2, 0]])


def tube(paint: Paint, sides: int, *path: tuple[float, float, float, float]) -> Solid:
    """A hose, a strut or a horn, through points (x, y, z, radius)."""
    points, radii = np.array(path, float)[:, :3], np.array(path)[:, 3]
    ways = unit(np.gradient(points, axis=0))
    aside = unit(cross(ways, np.eye(3)[np.abs(ways).max(0).argmin()]))
    axes = np.stack([aside, cross(ways, aside)], axis=1) * radii[:, None, None]
    return loft(paint, points[:, None] + np.array(circle(sides).corners) @ axes, sides > 4)


def spike(paint: Paint, base: Point, tip: Point, radius: float, sides: int = 4) -> Solid:
    return tube(paint, sides, (*base, radius), (*tip, 0)).opened()


def hoop(paint: Paint, radius: float, thickness: float, depth: float, sides: int = 8) -> Solid:
    """A ring about the z axis, of triangular section."""
    inner, half = radius - thickness, depth / 2
    return drum(paint, sides, (-half, inner), (0, radius), (half, inner), (-half, inner)).opened()


def _rings(section: Section, rings: Sequence[Ring]) -> Table:
    return np.array(
        [
            [(a * deep + sum(offset), b * wide, along) for a, b in section.corners]
            for along, deep, wide, *offset in rings
        ]
    )
