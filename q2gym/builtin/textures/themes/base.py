"""A garrison: olive armour plate on a steel frame, marked in orange."""

from ...relief import Grid, Material, Slab
from .. import parts
from ..parts import AMBER, CHROME, COPPER, IRON, STEEL

OLIVE = Material(0x646A50, 0x50543F, gloss=0.35)
DECK = Material(0x60605A, 0x4E4C46, gloss=0.4)
ORANGE = 0xB86824


def age(slab: Slab, upright: bool) -> None:
    slab.scuff(parts.BARE_METAL, 0.45)
    slab.silt(0x2A2218, 0.45)
    slab.stain(0x40382A, 0.25, 0.35)
    slab.scratch(0.3)
    if upright:
        slab.drip(0x2C261C, 0.5)


def wall(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    bays = grid.every(64)
    parts.hose(slab, grid.band(85, 5), 2.5, -1, upright=False)
    slab.tube(grid.band(90, 3), COPPER, 1.5)
    upper = bays.box(1, 1, 62, 84, cut=4) - bays.box(18, 78, 28, 20, cut=6)
    slab.lay(upper, OLIVE, 3, 1.5)
    slab.lay(bays.box(1, 94, 62, 33, cut=3), DECK, 3, 1.5)
    slab.shade(upper, bays.shades(slab.seed) * 0.08)
    slab.lift(bays.box(10, 12, 44, 46, cut=6), -1.2, 1.5)
    slab.shade(bays.box(10, 12, 44, 46, cut=6), -0.1)
    slab.paint(upper & grid.band(65, 5), ORANGE, 0.4)
    parts.vent(slab, grid.box(16, 20, 32, 12, cut=2), OLIVE, 3)
    slab.lift(grid.every(8).box(2, 18, 4, 34, curve=2) & grid.post(80, 32), 1)
    parts.groove(slab, grid.every(8).box(3, 102, 2, 17, curve=1) & bays.post(8, 48), 2)
    parts.rivets(slab, (bays.disc(6, 7, 1.4) | bays.disc(6, 77, 1.4)).mirrored())


def panel(slab: Slab, grid: Grid) -> None:
    slab.lay(grid.everywhere(), parts.BLACK, -4)
    for left, width, material in ((12, 9, STEEL), (23, 5, COPPER), (107, 9, STEEL)):
        slab.tube(grid.post(left, width), material, width / 2, -4)
    parts.hose(slab, grid.post(30, 6) | grid.post(99, 6), 3, -4)
    slab.lay(grid.every(0, 40).box(10, 22, 27, 4).mirrored(), IRON, 1.5)
    slab.lay(grid.box(1, 1, 126, 126) - grid.box(9, 11, 110, 104, cut=10), OLIVE, 3, 2)
    slab.lay(grid.box(38, 6, 52, 114, cut=5), DECK, 4, 1.5)
    parts.readout(slab, 45, 24, 38, 30, AMBER)
    parts.pips(slab, grid.every(8, 8).box(2, 3, 4, 2) & grid.box(48, 64, 32, 16), 8, 3)
    parts.vent(slab, grid.box(46, 88, 36, 20), DECK, 4)
    slab.paint(grid.box(46, 12, 36, 4), ORANGE)
    parts.hazard(slab, grid.box(4, 119, 30, 6).mirrored(), 8, ORANGE)
    parts.bolts(slab, grid.disc(7, 7, 1.8).mirrored())


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    rows = grid.every(64, 16)
    slab.lay(rows.band(0.5, 15), DECK, 3, 1.5)
    slab.lay(rows.box(12, 5, 40, 6, cut=2), IRON, 1)
    slab.paint(rows.box(15, 7, 34, 2), 0xE08830, 0.2)
    parts.bolts(slab, rows.disc(0, 8, 2))


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    tiles = grid.every(64, 64)
    plates = tiles.box(0.7, 0.7, 62.6, 62.6, cut=8)
    slab.lay(plates, DECK, 1.5)
    slab.shade(plates, tiles.shades(slab.seed) * 0.08)
    inlay = grid.every(128, 64, 64).box(9, 9, 46, 46, cut=4)
    slab.lay(inlay, Material(0x565A4A, 0x484A3E), 0.7)
    parts.chequer_plate(slab, inlay.inset(1.5))
    parts.groove(slab, grid.every(128, 64, 64).box(73, 9, 46, 46, cut=4).rim(1.2))
    slab.lay(tiles.diamond(0, 0, 5.5), STEEL, 1.5)
    parts.rivets(slab, tiles.disc(32, 4.5, 1.2).flipped().crossed())


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    plates = grid.every(32, 16).box(0.5, 0.5, 31, 15)
    slab.lay(plates, Material(0x6C6C64, 0x585850, gloss=0.5), 1.5)
    parts.chequer_plate(slab, plates.inset(1.5))


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x4C5042, 0x3E4036))
    slab.lift(grid.every(8).post(2, 4), 1)
    parts.vent(slab, grid.every(128, 64, 64).box(18, 20, 28, 24), IRON, 2)
    beams = grid.every(64, 64).band(-6, 12).crossed()
    slab.lay(beams, DECK, 4, 1.5)
    parts.rivets(slab, grid.every(16, 64).disc(8, 0, 1.4).crossed())


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    ribs = grid.every(32, 64)
    slab.tube(ribs.post(10, 5) | ribs.post(17, 5), STEEL, 2.5, -1)
    slab.lay(ribs.post(0.5, 31) - ribs.box(9, 12, 14, 40, cut=4), OLIVE, 3, 1.5)
    slab.lay(ribs.box(1, -5, 30, 10, cut=2), DECK, 4.5)
    slab.paint(ribs.box(9, -1.5, 14, 3), ORANGE)
    parts.rivets(slab, grid.every(32, 16).disc(4.5, 8, 1.3).mirrored())


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    slab.lay(grid.box(0.5, 0.5, 63, 127), STEEL, 3, 1.5)
    slab.lay(grid.box(7, 8, 50, 54, cut=8) | grid.box(7, 86, 50, 24, cut=5), OLIVE, 1, 1.5)
    slab.paint(grid.line(3, (18, 50), (32, 38), (46, 50)), ORANGE)
    parts.lamp(slab, grid.box(20, 19, 24, 4), AMBER, 2)
    slab.lay(grid.band(67, 14), IRON, 1)
    slab.tube(grid.band(71, 6), CHROME, 3, 1)
    slab.lay(grid.box(22, 65, 20, 18, cut=4), DECK, 6, 1.5)
    parts.bolts(slab, grid.disc(32, 74, 3.5))
    parts.vent(slab, grid.box(16, 92, 32, 12), OLIVE, 2)
    parts.hazard(slab, grid.box(3, 115, 58, 9), colour=ORANGE)
    parts.rivets(slab, grid.every(0, 16).disc(4, 8, 1.1).mirrored() & grid.band(0, 64))
