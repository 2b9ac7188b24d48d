"""A laboratory: pale enamel with round corners, tiles, teal stripes and cold lamps."""

from ...relief import Grid, Material, Slab
from .. import parts
from ..parts import CHROME, CYAN, STEEL

ENAMEL = Material(0x848A8A, 0x787E80, gloss=0.35, roughness=0.01)
TEAL = Material(0x34706E, 0x2C6062, gloss=0.4, roughness=0.01)
SLATE = Material(0x464E54, 0x3C4248, roughness=0.02)


def age(slab: Slab, upright: bool) -> None:
    slab.silt(0x383C34, 0.35)
    slab.stain(0x5C5C50, 0.15, 0.2)
    slab.scratch(-0.15)
    if upright:
        slab.drip(0x505044, 0.25)


def wall(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    bays = grid.every(64)
    boards = grid.box(1, 1, 126, 22, curve=4) | bays.box(1, 25, 62, 56, curve=6)
    slab.lay(boards, ENAMEL, 2, 2)
    slab.lay(grid.band(83, 9), TEAL, 2)
    tiles = grid.every(16, 16)
    slab.lay(tiles.box(0.5, 0.5, 15, 15, curve=2) & grid.band(96, 32), ENAMEL, 1.5)
    slab.shade(grid.band(96, 32), tiles.shades(slab.seed) * 0.05 - 0.15)
    parts.groove(slab, grid.every(4).box(1, 8, 1.6, 8, curve=0.8) & grid.post(12, 40), 2)
    parts.groove(slab, grid.box(76, 36, 40, 34, curve=4).rim(1))
    slab.lay(grid.box(108, 48, 3, 10, curve=1.5), SLATE, 0.5)
    slab.paint(grid.text("C4", 19, 70), 0x34605E, 0)
    parts.lamp(slab, grid.box(100, 11, 16, 2), CYAN, 1.5)
    parts.bolts(slab, bays.disc(7, 31, 0.9).mirrored())


def panel(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    slab.lay(grid.box(1, 1, 126, 126, curve=6), ENAMEL, 2, 2)
    slab.lay(grid.box(8, 10, 56, 92, curve=8), SLATE, -3, 2)
    vats = grid.every(24).box(15, 20, 18, 72, curve=5) & grid.post(12, 48)
    slab.tube(vats, TEAL, 9, -6)
    bubbles = grid.every(8, 16, 3).disc(4, 6, 1).inset(slab.noise(8) * 0.5)
    slab.light(vats.inset(1.5) & grid.band(36, 52) - bubbles, 0x209890, core=7)
    slab.tube(vats.inset(-1) & (grid.band(16, 12) | grid.band(85, 12)), CHROME, 3, 1)
    parts.readout(slab, 74, 16, 44, 34, CYAN)
    parts.pips(slab, grid.every(8, 8).disc(4, 4, 1.5) & grid.box(72, 56, 48, 16), 8, 1.5)
    for x in (82, 96, 110):
        parts.dial(slab, x, 88, 4.5, 3)
    slab.lay(grid.box(8, 108, 112, 12, curve=4), TEAL, 1)
    parts.groove(slab, grid.every(4).box(1, 111, 1.6, 6) & grid.post(16, 96), 2)


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    rows = grid.every(64, 16)
    slab.lay(rows.box(0.5, 0.5, 63, 15, curve=2), TEAL, 2, 2)
    parts.lamp(slab, rows.box(14, 7, 36, 2, curve=1), 0x80D8E0, 1)


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    cells = grid.every(32, 32)
    tiles = cells.box(0.5, 0.5, 31, 31, cut=5)
    slab.lay(tiles, ENAMEL, 1)
    slab.shade(tiles, cells.shades(slab.seed) * 0.04 - 0.1)
    slab.shade(grid.every(64, 32, 32).box(0, 0, 32, 32), -0.2)
    slab.lay(cells.diamond(0, 0, 4.5), TEAL, 1)


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    slab.lay(grid.every(0, 16).band(0.5, 15), ENAMEL, 1.5)
    slab.lay(grid.every(32, 16).box(2, 4, 28, 8, curve=3), SLATE, 1)
    slab.lift(grid.every(4, 16).disc(2, 8, 1.4), 0.8)


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    tiles = grid.every(64, 64).box(1.5, 1.5, 61, 61, curve=4)
    slab.lay(tiles, ENAMEL, 2, 2)
    slab.shade(tiles.inset(8) & grid.every(4, 4).disc(2, 2, 0.9), -0.4)
    slab.lay(grid.disc(32, 32, 21), STEEL, 3)
    for radius in (18, 12, 6):
        parts.groove(slab, grid.disc(32, 32, radius).rim(2.5), 3)


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    shafts = grid.every(32, 64)
    slab.lay(shafts.box(0.5, 4, 31, 56, curve=4), ENAMEL, 3, 4)
    slab.tube(shafts.band(-3, 6), TEAL, 3)
    parts.lamp(slab, shafts.box(15, 16, 2, 32, curve=1), 0x80D8E0, 2)


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(SLATE)
    slab.lay(grid.box(1, 1, 62, 126, curve=5), ENAMEL, 3, 2)
    slab.lay(grid.band(74, 14) & grid.post(1, 62), TEAL, 2.5)
    window = grid.box(20, 14, 24, 50, curve=11)
    slab.lay(window.inset(-3), SLATE, 4, 1.5)
    slab.light(window, 0x1C5860, core=30)
    slab.light(window.inset(1) & grid.stripes(32, 5), 0x388088, core=30, halo=0)
    parts.lamp(slab, grid.disc(32, 81, 3), CYAN, 3)
    slab.lay(grid.box(6, 104, 52, 18, curve=3), STEEL, 3.7)
    parts.bolts(slab, grid.disc(10, 113, 1).mirrored())
