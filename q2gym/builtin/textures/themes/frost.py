"""A polar station: blue quilted insulation and chevron plate, under rime and icicles."""

import numpy as np

from ...relief import Grid, Material, Shape, Slab, ramp
from .. import parts
from ..parts import CHROME, STEEL

QUILT = Material(0x506880, 0x46586E, gloss=0.3, roughness=0.07)
NAVY = Material(0x38485E, 0x2E3A4E, gloss=0.4)
ICE = Material(0x7898B0, 0x587C9C, gloss=0.7, roughness=0.06)
ALLOY = Material(0x6C7C8C, 0x586878, gloss=0.5)
RIME, SIGNAL = 0xB0C4D4, 0xC85830


def age(slab: Slab, upright: bool) -> None:
    slab.stain(RIME, 0.2, 0.35)
    slab.scuff(RIME, 0.5)
    if upright:
        ledges = ramp(np.roll(slab.height, -3, 0) - slab.height, 0.8, 2)
        slab.tint(ledges * ramp(slab.noise(8), -1.5, 0.5) * 0.7, RIME)
        slab.drip(0x90B0C8, 0.3)


def _icicles(slab: Slab, top: float, longest: float, base: float) -> None:
    teeth = slab.grid.every(4)
    draws = teeth.shades(slab.seed) / 2 + 0.5
    lengths = 2 + draws * draws * longest * ramp(slab.noise(32, 128), -1.2, 0.6)
    spikes = teeth.post(0, 4).inset(2 * (slab.grid.y - top) / lengths)
    slab.tube(spikes & slab.grid.band(top, longest + 2), Material(RIME, 0x88A8C4, 0.8), 2, base)


def wall(slab: Slab, grid: Grid) -> None:
    slab.fill(QUILT)
    seams = grid.stripes(32, 0) | grid.stripes(32, 0, -1)
    puff = ramp(-seams.depth, 0, 9)
    slab.height += puff * (2 - puff) * 3
    slab.shade(seams.inset(-0.7), -0.25)
    parts.bolts(slab, grid.every(32, 16, 16).disc(16, 0, 1.3), ALLOY)
    slab.lay(grid.post(-4, 8), NAVY, 4.5)
    slab.lay(grid.band(0, 12) | grid.band(104, 24), ALLOY, 5.5, 1.5)
    slab.lay(grid.every(32).box(4, 110, 24, 12, cut=3), NAVY, 4)
    parts.rivets(slab, grid.every(16).disc(8, 6, 1.3))
    _icicles(slab, 11, 22, 4)


def panel(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    slab.lay(grid.box(1, 1, 126, 126), QUILT, 3, 1.5)
    well = grid.box(10, 16, 108, 76, cut=6)
    slab.lay(well, parts.BLACK, -4, 1.5)
    slab.light(well.inset(3), 0x184878, core=200)
    slab.lay(well & grid.every(4).post(1, 2), NAVY, -2)
    runs = grid.every(0, 16).band(4, 8) & grid.box(14, 32, 100, 48)
    slab.tube(runs, ICE, 4, -1)
    slab.tube(grid.box(14, 24, 10, 62, curve=4).mirrored(), ALLOY, 5)
    parts.dial(slab, 26, 108, 7, 5)
    parts.wheel(slab, 102, 108, 10, Material(SIGNAL, 0x984828), 4)
    slab.paint(grid.text("-60", 63, 107, 1.5), RIME)
    _icicles(slab, 15, 18, 3)
    parts.rivets(slab, grid.every(16).disc(8, 7, 1.3))


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    rows = grid.every(16, 16)
    slab.lay(rows.band(0.4, 15.2), ALLOY, 3, 1.5)
    slab.lay(rows.band(4, 8), NAVY, 1.5)
    slab.paint(rows.line(1.5, (5, 4), (10, 8), (5, 12)) & rows.band(4.5, 7), SIGNAL, 0.2)


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    plates = grid.everywhere() - grid.stripes(64, 1.6) - grid.stripes(64, 1.6, -1)
    slab.lay(plates, Material(0x586C80, 0x4A5C70), 1.5)
    slab.lift(plates.inset(4) & grid.every(8, 4, 4).disc(2, 2, 1.3), 0.7)
    sheet = Shape(slab.noise(64, fade=0.55) * 5 - 1.5 - plates.depth * 0.15)
    slab.tint(ramp(sheet.depth, -3, 4) * 0.7, 0x88A4BC)
    slab.height += (2 - slab.height) * ramp(sheet.depth, 0, 4)
    floes, _ = grid.every(32, 32).cobbles(slab.seed)
    slab.shade(sheet - floes.inset(0.4), 0.25)


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    steps = grid.every(16, 16)
    slab.lay(steps.band(0.5, 15), ALLOY, 2)
    parts.groove(slab, steps.line(1.2, (2, 11), (8, 5), (14, 11)))


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    slab.lay(grid.every(32, 64).box(1, 5, 30, 54, curve=6), QUILT, 3, 6)
    slab.tube(grid.every(0, 64).band(-4, 8), ALLOY, 4, 1)
    slab.lay(grid.every(64, 64).box(29, -5, 6, 10), STEEL, 6)


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    shafts = grid.every(32, 64)
    slab.tube(shafts.post(1, 30), QUILT, 15, -9)
    parts.groove(slab, grid.every(32, 16).line(0.6, (0, 4), (16, 12), (32, 4)))
    slab.lay(shafts.band(0, 9), ALLOY, 8, 1.5)
    parts.rivets(slab, grid.every(16, 64).disc(8, 4.5, 1.3))
    _icicles(slab, 8, 20, 6)


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(NAVY)
    leaf = grid.box(2, 2, 60, 124, cut=7)
    slab.lay(leaf, ALLOY, 4, 2)
    slab.lay(leaf.inset(6), QUILT, 2.5)
    slab.paint(leaf.inset(7) & grid.band(56, 16), SIGNAL)
    parts.groove(slab, grid.every(0, 8).line(0.8, (14, 2), (32, 6), (50, 2)) & grid.band(88, 24))
    window = grid.box(18, 22, 28, 22, cut=6)
    slab.lay(window.inset(-3), ALLOY, 5)
    slab.light(window, 0x4888B8, core=10)
    slab.tube(grid.line(2, (16, 64), (48, 64)), CHROME, 2, 5)
    _icicles(slab, 8, 14, 3)
