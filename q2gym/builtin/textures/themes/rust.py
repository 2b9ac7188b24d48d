"""A derelict foundry: corrugated sheet, riveted boiler plate and lattice girders."""

from ...relief import Grid, Material, Slab
from .. import parts
from ..parts import BLACK, IRON

RUST = Material(0x7C5034, 0x583A2C, gloss=0.1, roughness=0.12)
OXIDE = Material(0x5C3830, 0x44302A, gloss=0.2, roughness=0.1)
PLATE = Material(0x665A50, 0x54423A, gloss=0.35, roughness=0.07)
OLD_PAINT = 0x546C68


def age(slab: Slab, upright: bool) -> None:
    slab.stain(0x8C5228, 0.3, 0.5)
    slab.stain(0x36241C, 0.15, 0.5)
    slab.scuff(0xA88868, 0.4)
    slab.silt(0x2C1A10, 0.45)
    if upright:
        slab.drip(0x44220F, 0.6)


def wall(slab: Slab, grid: Grid) -> None:
    slab.fill(RUST)
    sheets = grid.every(32, 64)
    slab.paint(grid.box(32, 0, 32, 64) | grid.box(96, 64, 32, 64), OLD_PAINT, 0.7)
    slab.shade(grid.everywhere(), sheets.shades(slab.seed) * 0.14)
    slab.lift(grid.every(8).post(0.5, 7), 2.4, 3)
    parts.groove(slab, sheets.post(-0.5, 1))
    slab.lay(sheets.band(-5, 10), OXIDE, 5, 1.5)
    parts.rivets(slab, grid.every(16, 64).disc(4, 0, 1.7))
    parts.rivets(slab, grid.every(16, 64).disc(12, 32, 1))


def panel(slab: Slab, grid: Grid) -> None:
    slab.fill(OXIDE)
    slab.lay(grid.box(1, 1, 126, 126), PLATE, 2, 1.5)
    slab.paint(grid.box(3, 3, 122, 122), OLD_PAINT, 0.75)
    shaft = grid.disc(64, 60, 43)
    slab.tube(shaft.inset(-7), RUST, 4, 2)
    slab.lay(shaft, BLACK, -6, 2)
    slab.light(shaft.inset(7), 0x70280C, core=200, halo=0.9)
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        outline = (0, -4), (38, -12), (37, 17), (0, 4)
        blade = grid.polygon(*((64 + a * x - b * y, 60 + a * y + b * x) for a, b in outline))
        slab.lay(blade & shaft.inset(3), PLATE, -1, 3)
    slab.tube(grid.disc(64, 60, 10), OXIDE, 6, -1)
    slab.tube(shaft.inset(-2) & grid.every(0, 16).band(3, 2.5), RUST, 1.2, 4)
    parts.rivets(slab, grid.every(16).disc(8, 5.5, 1.6).flipped().crossed())
    parts.hazard(slab, grid.box(12, 113, 104, 6))


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(OXIDE)
    rows = grid.every(32, 16)
    slab.lay(rows.band(0.3, 3) | rows.band(12.7, 3) | rows.post(-2, 4), RUST, 3)
    parts.rivets(slab, rows.disc(10, 8.5, 1.6) | rows.disc(22, 8.5, 1.6))


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    sheets = grid.every(128, 64, 64)
    plates = sheets.box(0.6, 0.6, 126.8, 62.8)
    slab.lay(plates, PLATE, 1.5)
    slab.shade(plates, sheets.shades(slab.seed) * 0.1)
    parts.chequer_plate(slab, plates.inset(7))
    parts.rivets(slab, grid.every(16, 64).disc(8, 4, 1.4).flipped())
    parts.mesh(slab, grid.box(76, 16, 32, 32), OXIDE, 2, 8)


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(OXIDE)
    slab.lay(grid.every(0, 16).band(0.5, 15), PLATE, 2)
    slab.lay(grid.every(8, 16).box(2.5, 4, 3, 8, curve=1.5), BLACK, 0)


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(OXIDE)
    slab.lift(grid.every(0, 8).band(0.5, 7), 2, 3)
    slab.tube(grid.post(26, 9), PLATE, 4.5, 2)
    slab.lay(grid.every(0, 64).box(24, 10, 13, 5), IRON, 7)
    slab.lay(grid.every(64).post(-7, 14), RUST, 6, 1.5)
    parts.rivets(slab, grid.every(64, 16).disc(3.5, 8, 1.3).mirrored())


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x30241E, 0x241C18))
    bays = grid.every(32, 32)
    slab.lay(grid.stripes(32, 7), OXIDE, 2)
    slab.lay(grid.stripes(32, 7, -1), PLATE, 3.5)
    slab.lay(bays.post(-6, 12), RUST, 5, 1.5)
    parts.groove(slab, bays.post(-0.5, 1))
    parts.rivets(slab, grid.every(32, 8).disc(3, 4, 1.1).mirrored())


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(OXIDE)
    leaf = grid.box(4, 5, 56, 118, curve=12)
    slab.lay(leaf, PLATE, 3, 2)
    slab.paint(leaf.inset(5), OLD_PAINT, 0.6)
    slab.lift(leaf.inset(5), -1)
    slab.lay(grid.box(1, 50, 62, 7) | grid.box(1, 98, 62, 7), RUST, 5)
    parts.rivets(slab, grid.every(8, 48).disc(4, 53.5, 1.3) & grid.band(48, 64))
    slab.tube(grid.disc(32, 29, 13), RUST, 2, 3)
    slab.lay(grid.disc(32, 29, 9), BLACK, 1)
    slab.light(grid.disc(32, 29, 8) - grid.every(6).post(1, 2), 0xC86820, core=6)
    parts.wheel(slab, 32, 77, 14, parts.RED_ENAMEL, 4)
