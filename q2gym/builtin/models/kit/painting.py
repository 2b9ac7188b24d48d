"""Painting skins. Light, seams and wear are worked out once, and each livery adds its colours."""

from functools import cache

import numpy as np

from ....formats.binary import Table
from .paints import Finish, Livery
from .space import length
from .surfaces import Surface

BRIGHTNESS = 1.6  # the default, which the renderer applies to every skin
TO_SKIN = (255 * np.linspace(0, 1, 1024) ** BRIGHTNESS + 0.5).astype(np.uint8)
SHINE, SOOT, GRIME = np.array([[1, 0.98, 0.94], [0.1, 0.08, 0.08], [0.3, 0.25, 0.2]], np.float32)[
    ..., None
]
GLOSS = {
    Finish.METAL: 0.4,
    Finish.ENAMEL: 0.2,
    Finish.PANELS: 0.14,
    Finish.HIDE: 0.08,
    Finish.FOLDS: 0.3,
}
HARD = Finish.ENAMEL, Finish.PANELS, Finish.METAL, Finish.STRIPES
PLATE = 30  # texels between seams
NOISE_SIDE = 64


class Coat:
    """All that the liveries of a surface share. Each table has a value for each texel."""

    def __init__(self, surface: Surface) -> None:
        self.surface, self.edge = surface, np.minimum(*surface.creases.T)
        self.cloud, self.grain = _noise(surface.points * 0.5), _noise(surface.points * 2.7)
        self.is_lit = surface.has(Finish.GLOW, Finish.FIRE)
        self.light = np.where(self.is_lit, 1, self._daylight() * self._relief())
        self.light *= 1 - 0.6 * _line(surface.border, 0.1, 1.2)  # the groove round a mark
        self.shine = np.where(self.is_lit, self._cores(), self._wear() * self.light)
        self.halo = 0.4 * _ramp(surface.border, 4, 0) * ~self.is_lit
        self.grime, self.second = self._grime(), self._second_colour()

    def colours(self, livery: Livery) -> Table:
        """[texels, 3] bytes."""
        surface = self.surface
        paints = [livery.swaps.get(each, each) for each in surface.paints]
        first = np.hstack([_rgb(each.colour) for each in paints])
        second = np.hstack([_rgb(each.second) for each in paints])
        glows = np.array([each.finish == Finish.GLOW for each in paints]).take(surface.mark_paint)
        colours = _mixed(first.take(surface.paint, 1), second.take(surface.paint, 1), self.second)
        colours = _mixed(_mixed(colours, GRIME, self.grime) * self.light, SHINE, self.shine)
        colours *= np.where(self.is_lit, 1, np.float32(livery.exposure))
        colours = _mixed(colours, first.take(surface.mark_paint, 1), self.halo * glows)
        if livery.wounds is not None:
            depth = (_noise(surface.points * 0.3 + 17) + 0.2 * self.grain) * ~self.is_lit
            cracks = _ramp(depth, 0.9, 1.5) * _ramp(np.abs(self.cloud), 0.7, 0.1)
            colours = _mixed(colours, SOOT, 0.8 * _ramp(depth, 0.2, 1.1))
            colours = _mixed(colours, _rgb(livery.wounds), cracks)
        levels = (np.clip(colours, 0, 1) * (len(TO_SKIN) - 1)).astype(np.int16)
        return np.ascontiguousarray(TO_SKIN.take(levels).T)

    def _daylight(self) -> Table:
        """From above, and the same on both sides, since they share texels."""
        ahead, _, up = self.surface.normals.T
        sun = 0.8 + 0.25 * up + 0.14 * np.abs(ahead) + 0.03 * ahead
        light: Table = sun * (0.42 + 0.64 * self.surface.sky) * (0.8 + 0.3 * self.surface.height)
        return light

    def _relief(self) -> Table:
        """Grooves, ribs and wrinkles, as a factor of the light."""
        surface, edge, border = self.surface, self.edge, self.surface.border
        relief = 1 + 0.025 * self.cloud + 0.015 * self.grain
        relief *= 1 + surface.has(*HARD) * (0.3 * _ramp(edge, 1.8, 0.4) - 0.1 * _line(edge, 3, 2.5))
        relief *= 1 + 0.16 * _line(border, -1.5)
        is_panel = surface.has(Finish.PANELS) & (surface.room > 15) & (border > 1)
        relief *= 1 + is_panel * (0.12 * _line(edge, 4.4) - 0.4 * _line(edge, 3.3))
        relief *= 1 + (surface.has(Finish.ENAMEL, Finish.METAL) & (border > 1)) * self._plating()
        relief *= 1 + surface.has(Finish.RIBS) * 0.3 * np.sin(1.5 * surface.creases[:, 1])
        relief *= 1 + surface.has(Finish.HIDE) * (
            0.04 * self.grain - 0.2 * _line(self.cloud, 0, 0.25)
        )
        relief *= 1 - surface.has(Finish.FOLDS) * 0.55 * _line(self.cloud, 0, 0.55)
        return relief

    def _plating(self) -> Table:
        """Courses of plates, each of its own tone, with seams between."""
        x, y, z = (self.surface.own_points / PLATE).T
        course = np.floor(z + 0.4)
        places = np.stack([x + 0.37 * course + 0.3, np.abs(y) + 0.5 + 0.2 * (course % 2), z + 0.4])
        cells = np.floor(places)
        crosses = np.abs(self.surface.own_normals.T) < 0.6  # a seam is never parallel to its face
        inside = np.where(crosses, (places - cells) * PLATE, PLATE).min(0)
        tone = np.sin(np.array([2.4, 4.1, 1.7], np.float32) @ (cells * crosses))
        plating: Table = 0.05 * tone - 0.38 * _line(inside, 0.6) + 0.12 * _line(inside, 1.9)
        return plating

    def _wear(self) -> Table:
        """Chips, rivets and glints, as a share of white."""
        surface, up = self.surface, self.surface.normals[:, 2]
        chips = _ramp(self.grain + 0.7 * self.cloud - 0.5 * self.edge, 0.5, 1.1)
        rims = _ramp(self.edge, 1.4, 0.4) * _ramp(up + 0.3 * self.cloud, -0.3, 0.8)
        has_rivets = surface.has(Finish.PANELS) & (surface.room > 22) & (surface.border > 1)
        rivets = has_rivets * _ramp(length(surface.creases - 6.5), 1.5, 0.7)
        gloss = np.array([GLOSS.get(each.finish, 0) for each in surface.paints], np.float32)
        glints = gloss.take(surface.paint) * _ramp(np.abs(up - 0.6), 0.42, 0) ** 2
        wear: Table = surface.has(*HARD) * (0.2 * rims + 0.35 * chips) + 0.5 * rivets + glints
        return np.minimum(wear, 0.7)

    def _cores(self) -> Table:
        """A lamp is whitest in its middle."""
        border = self.surface.border
        depth = np.where(border < 0, -border, np.minimum(self.edge, 3))
        cores: Table = 0.5 * _ramp(depth, 1, 6) * self.surface.has(Finish.GLOW)
        return cores

    def _grime(self) -> Table:
        """It runs down in streaks, and gathers low."""
        streaks = _noise(self.surface.points * np.array([1.3, 1.3, 0.22], np.float32))
        thickness = 0.5 * streaks + 0.4 * self.cloud - 1.4 * self.surface.height
        grime: Table = 0.4 * _ramp(thickness, -0.7, 1.2) * ~self.is_lit
        return grime

    def _second_colour(self) -> Table:
        surface = self.surface
        stripes = _ramp(np.sin(0.45 * (surface.own_points @ np.ones(3, np.float32))), -0.3, 0.3)
        mottles = _ramp(0.6 * self.cloud - 1.2 * surface.normals[:, 2], 1.2, -1.6)
        billows = _ramp(self.cloud + 0.2 * self.grain, -1.2, 1.4)
        finishes = [surface.has(each) for each in (Finish.STRIPES, Finish.HIDE, Finish.FIRE)]
        return np.select(finishes, [stripes, mottles, billows])


def _noise(points: Table) -> Table:
    """Smooth over a few units, with a mean of 0 and a deviation of 1."""
    x, y, z = (np.floor(points + 0.37).astype(np.int32) & NOISE_SIDE - 1).T
    values: Table = _noise_block().take((x * NOISE_SIDE + y) * NOISE_SIDE + z)
    return values


@cache
def _noise_block() -> Table:
    """`RandomState`, unlike the newer generators, is promised never to change its stream."""
    block = np.random.RandomState(2).random_sample((NOISE_SIDE,) * 3).astype(np.float32) - 0.5
    for axis in (0, 1, 2):
        for step in (1, -1, 2, -2, 1, -1):
            block += np.roll(block, step, axis)
    even: Table = (block - block.mean()) / block.std()
    return even


def _ramp(values: Table, nothing: float, full: float) -> Table:
    shares: Table = np.clip((values - nothing) * (1 / (full - nothing)), 0, 1)
    return shares


def _line(distances: Table, at: float, reach: float = 1) -> Table:
    return _ramp(np.abs(distances - at), reach, 0.25 * reach)


def _mixed(under: Table, over: Table, shares: Table) -> Table:
    mixture: Table = under + (over - under) * shares
    return mixture


def _rgb(colour: int) -> Table:
    """[3, 1]."""
    return np.array([[channel / 255] for channel in colour.to_bytes(3)], np.float32)
