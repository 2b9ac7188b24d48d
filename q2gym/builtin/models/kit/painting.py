"""Painting skins. Light, shadow and wear are worked out once, and each livery adds colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ....formats.binary import Table
from .charts import CELL, Chart
from .paints import Finish, Livery, Paint
from .shapes import Shape
from .space import dot, length, placed, unit

BRIGHTNESS = 1.6  # the default, which the renderer applies to every skin
NOISE_SIDE = 64
SHADOW_GRAIN = CELL // 2  # texels along each side that share a sample of shadow
SHINE, SOOT = np.array([[0.96, 0.98, 1], [0.1, 0.08, 0.08]], np.float32)
TO_SKIN = (255 * np.linspace(0, 1, 1024) ** BRIGHTNESS + 0.5).astype(np.uint8)
GLOSS = {Finish.METAL: 0.42, Finish.ENAMEL: 0.16, Finish.PANELS: 0.14, Finish.HIDE: 0.1}


@dataclass(frozen=True)
class Piece:
    """A shape as it stands while it is painted."""

    shape: Shape
    place: Table
    charts: Sequence[Chart]


class Coat:
    """Every texel of the pieces' charts, in one row. Distances are in texels."""

    def __init__(self, pieces: Sequence[Piece], blockers: Table, density: float) -> None:
        """`blockers` are balls (x, y, z, radius) that stand for the whole model's bulk."""
        self.paints: dict[Paint, int] = {}
        layers = zip(*(self._prime(piece, density) for piece in pieces), strict=True)
        own, points, normals, creases, room, paint, border, halo = map(np.concatenate, layers)
        self.paint, self.halo_paint = paint, halo
        self.cloud, self.grain = _noise(points * density * 0.6), _noise(points * density * 2.7)
        self.blotches = _noise(points * density * 0.3 + 17)
        finishes = [each.finish for each in self.paints]

        def has(*wanted: Finish) -> Table:
            chosen: Table = np.array([each in wanted for each in finishes])[paint]
            return chosen

        edge, self.is_lit = np.minimum(*creases.T), has(Finish.GLOW, Finish.FIRE)
        light = _daylight(normals) * _shadows(pieces, points, normals, blockers)
        light *= np.concatenate([_fading(piece) for piece in pieces])
        light *= 1 + 0.035 * self.cloud + 0.015 * self.grain
        light *= 1 - 0.1 * _ramp(edge, 5, 1.5) * (edge > 1.2)  # grime gathers beside an edge
        light *= 1 - 0.55 * _ramp(np.abs(border), 1, 0.3) + 0.14 * _line(border, -1.4)
        is_panel = has(Finish.PANELS) & (room > 15) & (border > 1)
        light *= 1 + is_panel * (0.12 * _line(edge, 4.4) - 0.36 * _line(edge, 3.3))
        rivets = is_panel * (room > 22) * _ramp(length(creases - 6.5), 1.5, 0.7)
        light *= 1 + has(Finish.RIBS) * 0.3 * np.sin(1.5 * creases[:, 1])
        light *= 1 + has(Finish.HIDE) * (0.05 * self.grain - 0.2 * _line(4 * self.cloud, 0))
        self.light = np.where(self.is_lit, 1, light)

        is_hard = has(Finish.ENAMEL, Finish.PANELS, Finish.METAL, Finish.STRIPES)
        chips = _ramp(self.grain + 0.6 * self.cloud - 0.55 * edge, 0.3, 0.9)
        gloss = np.array([GLOSS.get(each, 0) for each in finishes], np.float32)[paint]
        wear = is_hard * (0.3 * _ramp(edge, 1.5, 0.5) + 0.3 * chips) + 0.5 * rivets
        core = 0.6 * _ramp(np.where(border < 0, -border, np.minimum(edge, 3)), 0.8, 5)
        shine = np.minimum((wear + gloss * _glint(normals)) * light, 0.8)
        self.shine = np.where(self.is_lit, core * has(Finish.GLOW), shine)
        self.halo = 0.45 * _ramp(border, 3.5, 0) * ~self.is_lit

        stripes = _ramp(np.sin(0.5 * density * own.sum(1)), -0.3, 0.3) * has(Finish.STRIPES)
        mottles = _ramp(self.cloud - 0.8 * normals[:, 2], 1, -1.6) * has(Finish.HIDE)
        billows = _ramp(self.cloud + 0.25 * self.grain, -1.2, 1.4) * has(Finish.FIRE)
        self.second = stripes + mottles + billows

    def colours(self, livery: Livery) -> Table:
        """[texels, 3] bytes."""
        paints = [livery.swaps.get(each, each) for each in self.paints]
        first = np.stack([_rgb(each.colour) for each in paints])
        second = np.stack([_rgb(each.second) for each in paints])
        colours = _mixed(first[self.paint], second[self.paint], self.second) * self.light[:, None]
        colours = _mixed(colours, SHINE, self.shine)
        glows = np.array([each.finish == Finish.GLOW for each in paints])
        colours = _mixed(colours, first[self.halo_paint], self.halo * glows[self.halo_paint])
        if livery.wounds is not None:
            depth = (self.blotches + 0.2 * self.grain) * ~self.is_lit
            colours = _mixed(colours, SOOT, 0.8 * _ramp(depth, 0.4, 1.1))
            colours = _mixed(colours, _rgb(livery.wounds), _ramp(depth, 1.3, 1.7))
        skin: Table = TO_SKIN[(np.clip(colours, 0, 1) * (len(TO_SKIN) - 1)).astype(np.intp)]
        return skin

    def _prime(self, piece: Piece, density: float) -> tuple[Table, ...]:
        """Where its texels are, and which paint each has."""
        own, normals, creases, room = (
            np.concatenate([getattr(c, name).reshape(c.room.size, -1) for c in piece.charts])
            for name in ("points", "normals", "creases", "room")
        )
        place = piece.place.astype(np.float32)
        density *= scale_of(place)
        paint = np.full(len(own), self._number(piece.shape.paint))
        border, halo = np.full(len(own), 99, np.float32), paint.copy()
        for mark in piece.shape.marks:
            distance = (mark.distance(own) * density).astype(np.float32)
            is_nearest = (distance < 0) | (distance < np.abs(border))
            border[is_nearest] = distance[is_nearest]
            if mark.paint:
                paint[distance < 0] = halo[is_nearest] = self._number(mark.paint)
        points, normals = placed(own, place), unit(normals @ np.linalg.inv(place[:3, :3]))
        return own, points, normals, creases * density, room[:, 0] * density, paint, border, halo

    def _number(self, paint: Paint) -> int:
        return self.paints.setdefault(paint, len(self.paints))


def scale_of(place: Table) -> float:
    return float(abs(np.linalg.det(place[:3, :3])) ** (1 / 3))


def blockers_of(shape: Shape, place: Table) -> Table:
    """A ball between each two rings, that fits inside them."""
    rings = placed((shape.rings[1:] + shape.rings[:-1]) / 2, place)
    centres, height = rings.mean(1), length(np.ptp(shape.rings.mean(1), axis=0)) * scale_of(place)
    radii = length((rings + np.roll(rings, 1, 1)) / 2 - centres[:, None]).min(1)
    return np.column_stack([centres, np.minimum(radii, height / 2)]).astype(np.float32)


def _daylight(normals: Table) -> Table:
    """From above and a little ahead, and the same on both sides, since they share texels."""
    light: Table = 0.9 + 0.27 * normals[:, 2] + 0.09 * np.abs(normals[:, 0]) + 0.03 * normals[:, 0]
    return light


def _glint(normals: Table) -> Table:
    return _ramp(np.abs(normals[:, 2] - 0.62), 0.42, 0) ** 2


def _fading(piece: Piece) -> Table:
    """Each piece is darker toward its foot, which sets it off from the next."""
    heights = np.concatenate([(c.points @ piece.place[2, :3]).ravel() for c in piece.charts])
    shares: Table = (heights - heights.min()) / (np.ptp(heights) + 1e-6)
    return (0.84 + 0.24 * shares).astype(np.float32)


def _shadows(pieces: Sequence[Piece], points: Table, normals: Table, blockers: Table) -> Table:
    """How much of the sky each texel sees, judged at a few texels and spread between them."""
    shadows, start = [], 0
    for chart in (chart for piece in pieces for chart in piece.charts):
        rows, columns = (np.arange(SHADOW_GRAIN // 2, n, SHADOW_GRAIN) for n in chart.room.shape)
        samples = start + rows[:, None] * chart.room.shape[1] + columns
        ways = blockers[:, :3] - points[samples][:, :, None]
        squares = dot(ways, ways) + 1e-6
        facing = np.maximum(dot(ways, normals[samples][:, :, None]), 0) / np.sqrt(squares)
        hidden = (facing * np.minimum(blockers[:, 3] ** 2 / squares, 1)).sum(2)
        seen = 0.5 + 0.55 / (1 + 1.3 * hidden)
        shadows.append((_stretcher(len(rows)) @ seen @ _stretcher(len(columns)).T).ravel())
        start += chart.room.size
    return np.concatenate(shadows)


@cache
def _stretcher(count: int) -> Table:
    """The matrix that interpolates `count` samples of shadow."""
    places = np.clip((np.arange(count * SHADOW_GRAIN) + 0.5) / SHADOW_GRAIN - 0.5, 0, count - 1)
    return _ramp(np.abs(places[:, None] - np.arange(count)), 1, 0).astype(np.float32)


def _noise(points: Table) -> Table:
    """Smooth over a few units, with a mean of 0 and a deviation of 1."""
    x, y, z = (np.floor(points + 0.37).astype(np.int32) % NOISE_SIDE).T
    values: Table = _noise_block()[x, y, z]
    return values


@cache
def _noise_block() -> Table:
    block = np.random.RandomState(2).random_sample((NOISE_SIDE,) * 3).astype(np.float32) - 0.5
    for axis in (0, 1, 2):
        for step in (1, -1, 2, -2, 1, -1):
            block += np.roll(block, step, axis)
    even: Table = (block - block.mean()) / block.std()
    return even


def _ramp(values: Table, nothing: float, full: float) -> Table:
    shares: Table = np.clip((values - nothing) / (full - nothing), 0, 1)
    return shares


def _line(distances: Table, at: float) -> Table:
    return _ramp(np.abs(distances - at), 0.9, 0.2)


def _mixed(under: Table, over: Table, shares: Table) -> Table:
    mixture: Table = under + (over - under) * shares[:, None]
    return mixture


def _rgb(colour: int) -> Table:
    return np.array(list(colour.to_bytes(3)), np.float32) / 255
