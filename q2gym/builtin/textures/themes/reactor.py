"""A reactor: dark hexagonal shielding, copper coils, and coolant that glows green."""

from ...relief import Grid, Material, Shape, Slab
from .. import parts
from ..parts import BLACK, COPPER, IRON, STEEL

SHIELD = Material(0x4A5C58, 0x3A4846, gloss=0.55)
GRAPHITE = Material(0x40464A, 0x34383C, gloss=0.45)
COOLANT = 0x50D038


def age(slab: Slab, upright: bool) -> None:
    slab.scuff(0x90A49C, 0.45)
    slab.silt(0x141C14, 0.35)
    slab.scratch(0.3)
    if upright:
        slab.drip(0x384C20, 0.4)


def _hexagons(slab: Slab, across: int, down: float, material: Material) -> Shape:
    cells, shades = slab.grid.every(across, down, across / 2).cobbles(slab.seed, disorder=0)
    slab.fill(BLACK)
    slab.lay(cells.inset(0.5), material, 2, 1.5)
    slab.shade(cells, shades * 0.14)
    return cells


def wall(slab: Slab, grid: Grid) -> None:
    cells = _hexagons(slab, 32, 32, SHIELD)
    slab.lift(cells.inset(6), -0.8)
    parts.bolts(slab, grid.every(32, 32, 16).disc(8, 16, 1.4), STEEL)
    slab.lay(grid.band(70, 20), GRAPHITE, 4, 1.5)
    slots = grid.every(32)
    parts.lamp(slab, slots.box(5, 78, 22, 4, cut=1.5), COOLANT, 2.5)
    parts.rivets(slab, slots.disc(0, 80, 1.4))


def panel(slab: Slab, grid: Grid) -> None:
    slab.fill(GRAPHITE)
    slab.lay(grid.box(1, 1, 126, 126), SHIELD, 3, 1.5)
    slab.lay(grid.box(8, 10, 112, 108, cut=14), BLACK, -5, 2)
    coils = grid.box(16, 24, 20, 80, curve=3).mirrored()
    slab.tube(coils, COPPER, 10, -8)
    parts.groove(slab, coils & grid.every(0, 4).band(0, 1.2))
    slab.tube(grid.box(34, 60, 60, 8), STEEL, 4, -4)
    core = grid.box(50, 16, 28, 96)
    slab.light(core, COOLANT, core=14, halo=1)
    slab.tube(core.inset(-3) & grid.every(0, 16).band(6, 4), IRON, 2, 2)
    slab.lay(grid.box(42, 5, 44, 17, cut=5).flipped(), GRAPHITE, 6, 2)
    parts.hazard(slab, grid.box(48, 10, 32, 7).flipped(), 8)
    parts.bolts(slab, grid.disc(8, 8, 2).mirrored().flipped())


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    rows = grid.every(32, 16)
    slab.light(rows.band(6, 4), COOLANT)
    slab.lay(rows.band(0.3, 4.2) | rows.band(11.5, 4.2), SHIELD, 3)
    slab.lay(rows.box(-6, 1, 12, 14, cut=3), GRAPHITE, 4.5)
    parts.rivets(slab, rows.disc(0, 8, 1.5))


def floor(slab: Slab, grid: Grid) -> None:
    _hexagons(slab, 16, 16, Material(0x505A58, 0x424A4A, gloss=0.3))
    slab.lay(grid.band(-5, 10).crossed(), GRAPHITE, 2.5)
    parts.lamp(slab, grid.diamond(0, 0, 4), COOLANT, 2.5)
    parts.rivets(slab, grid.every(32).disc(16, 0, 1.3).crossed())


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    slab.lay(grid.every(0, 16).band(0.5, 15), SHIELD, 2)
    slab.lift(grid.every(0, 16).band(5, 8) & grid.stripes(8, 4), -1)
    slab.paint(grid.every(0, 16).band(1.5, 2), 0x78A838)


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    runs = grid.every(64, 64)
    for left, width, material in ((2, 16, SHIELD), (20, 6, COPPER), (38, 24, GRAPHITE)):
        slab.tube(runs.post(left, width), material, width / 2, -width / 3)
    parts.hose(slab, runs.post(28, 8), 4, -2)
    slab.lay(runs.band(-5, 10), GRAPHITE, 6, 1.5)
    parts.rivets(slab, grid.every(16, 64).disc(8, 0, 1.4))


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    shafts = grid.every(32, 64)
    slab.tube(shafts.post(6, 20), COPPER, 10, -7)
    parts.groove(slab, grid.every(0, 4).band(0, 1.2))
    slab.lay(shafts.post(-6, 12) | shafts.box(1, -14, 30, 28, cut=6), SHIELD, 4, 1.5)
    parts.lamp(slab, shafts.box(13, -7, 6, 14, cut=2), COOLANT, 3)
    parts.rivets(slab, grid.every(32, 16).disc(0, 8, 1.3))


def door(slab: Slab, grid: Grid) -> None:
    _hexagons(slab, 16, 16, SHIELD)
    slab.lay(grid.box(0.5, 0.5, 63, 127) - grid.box(8, 10, 48, 100, cut=10), GRAPHITE, 4, 1.5)
    slab.lay(grid.band(55, 10), STEEL, 5)
    slab.lay(grid.disc(32, 60, 21), GRAPHITE, 7, 2)
    spokes = grid.line(2, (32, 42), (32, 60), (16, 69)).mirrored()
    parts.lamp(slab, grid.disc(32, 60, 15).rim(6) - spokes | grid.disc(32, 60, 3), COOLANT, 6)
    parts.hazard(slab, grid.box(3, 114, 58, 10))
    parts.bolts(slab, grid.disc(7, 7, 1.8).mirrored())
