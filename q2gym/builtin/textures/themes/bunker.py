"""A bunker: cast concrete with tie holes and cracks, red bands and stencilled numbers."""

from ...relief import Grid, Material, Shape, Slab
from .. import parts
from ..parts import BLACK, IRON, STEEL

CONCRETE = Material(0x7C786C, 0x68645A, gloss=0, roughness=0.11, grain=(4, 4))
SCREED = Material(0x66645C, 0x56544E, gloss=0.05, roughness=0.09, grain=(4, 4))
DRAB = Material(0x5C5840, 0x4C4836)
BAND, STENCIL = 0x803428, 0xC0B8A0


def age(slab: Slab, upright: bool) -> None:
    slab.stain(0x48483A, 0.25, 0.35)
    slab.scuff(0xA09C90, 0.35)
    slab.silt(0x2C2C20, 0.4)
    if upright:
        slab.drip(0x38362C, 0.55)


def _cast(slab: Slab, blocks: Shape, material: Material, height: float = 2) -> None:
    """Concrete with chipped edges and air holes."""
    slab.lay(blocks.inset(slab.noise(8).clip(0.6, None) * 0.8 - 0.5), material, height, 1.5)
    parts.groove(slab, blocks & Shape(slab.noise(2) - 2.3), 0.6)


def wall(slab: Slab, grid: Grid) -> None:
    slab.fill(SCREED)
    forms = grid.every(128, 64, 64)
    _cast(slab, forms.box(0.6, 0.6, 126.8, 62.8), CONCRETE)
    slab.paint(grid.band(82, 14) | grid.band(99, 2), BAND, 0.4)
    slab.shade(grid.everywhere(), grid.every(64, 8, 32).shades(slab.seed) * 0.04)
    slab.lift(grid.every(0, 8).band(0, 1), 0.2)
    parts.groove(slab, grid.every(32, 64).disc(16, 11, 2).flipped(), 2)
    parts.cracks(slab, 0.9)


def panel(slab: Slab, grid: Grid) -> None:
    slab.fill(SCREED)
    _cast(slab, grid.box(0.6, 0.6, 126.8, 126.8), CONCRETE)
    parts.cracks(slab, 0.9)
    slab.lay(grid.box(14, 14, 100, 30), SCREED, -6, 8)
    parts.vent(slab, grid.box(25, 24, 78, 11), IRON, -4)
    slab.paint(grid.box(10, 56, 62, 42), BAND, 0.35)
    slab.paint(grid.text("07", 41, 76, 3) - grid.band(76, 1.5), STENCIL, 0.35)
    slab.tube(grid.box(92, 90, 4, 38) | grid.box(101, 90, 4, 38), STEEL, 2, 2)
    slab.lay(grid.box(84, 58, 30, 38, curve=2), DRAB, 6, 1.5)
    parts.dial(slab, 99, 70, 6, 7)
    parts.pips(slab, grid.every(8, 8).disc(4, 6, 1.4) & grid.box(88, 80, 24, 10), 8, 6)
    slab.lay(grid.box(89, 112, 19, 4), IRON, 5)


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    rows = grid.every(64, 16)
    _cast(slab, rows.box(0.3, 0.3, 63.4, 15.4), SCREED)
    slab.paint(rows.band(4, 8), BAND)
    slab.paint(rows.band(4, 8) & grid.stripes(32, 10), 0x98907C)


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    pours = grid.every(64, 64)
    _cast(slab, pours.box(0.4, 0.4, 63.2, 63.2), SCREED, 1.2)
    slab.shade(grid.everywhere(), pours.shades(slab.seed) * 0.08)
    slab.shade(pours.box(5, 5, 54, 54), slab.noise(32, 1) * 0.03 - 0.04)
    parts.cracks(slab, 0.9)
    slab.lay(grid.disc(64, 64, 9), IRON, 1.3)
    parts.groove(slab, grid.disc(64, 64, 6.5) & grid.every(4).post(1, 2), 3)


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    steps = grid.every(0, 16)
    _cast(slab, steps.band(0.3, 15.4), CONCRETE)
    slab.lay(steps.band(0.5, 4), STEEL, 2.6)
    parts.rivets(slab, grid.every(16, 16).disc(8, 2.5, 0.9))


def ceiling(slab: Slab, grid: Grid) -> None:
    slab.fill(CONCRETE)
    coffers = grid.every(64, 64).box(7, 7, 50, 50)
    slab.lay(coffers, SCREED, -5, 7)
    parts.cracks(slab, 0.7)
    slab.tube(grid.band(62, 3), STEEL, 1.5)
    slab.lay(grid.box(58, 58, 12, 11, cut=2), DRAB, 3)


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(SCREED)
    shafts = grid.every(32, 64)
    _cast(slab, shafts.box(0.4, 0.4, 31.2, 63.2), CONCRETE)
    slab.lift(shafts.box(11, 8, 10, 48), -2, 2.5)
    slab.paint(grid.band(82, 14), BAND, 0.4)
    slab.lay(shafts.post(-3, 6), IRON, 3)
    parts.rivets(slab, grid.every(32, 16).disc(0, 8, 1.2))


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(IRON)
    slab.lay(grid.box(1, 1, 62, 126), DRAB, 3, 2)
    slab.lift(grid.every(0, 32).box(8, 5, 48, 22, curve=2), -2, 2)
    slab.lay(grid.box(18, 13, 28, 5), BLACK, -2)
    slab.paint(grid.text("B2", 32, 47, 2), STENCIL)
    slab.paint(grid.box(2, 104, 60, 16), BAND)
    slab.tube(grid.box(2, 77, 60, 6), STEEL, 3, 2)
    parts.wheel(slab, 32, 80, 12, parts.RED_ENAMEL, 5)
    parts.bolts(slab, grid.every(16, 32).disc(8, 0, 1.4), STEEL)
