"""A citadel: violet ashlar, pointed arches, bronze inlay and embers."""

from ...relief import ONCE, Grid, Material, Shape, Slab
from .. import parts

STONE = Material(0x60546C, 0x4C4458, gloss=0.1, roughness=0.16)
BASALT = Material(0x403848, 0x322E3A, gloss=0.35, roughness=0.07)
BRONZE = Material(0x987838, 0x6C5830, gloss=0.8)
MORTAR = Material(0x28242C, 0x201C24, gloss=0)
EMBER = 0xF03848


def age(slab: Slab, upright: bool) -> None:
    slab.scuff(0x988CA0, 0.3)
    slab.silt(0x1C1620, 0.35)
    slab.stain(0x383040, 0.2, 0.35)
    if upright:
        slab.drip(0x28202C, 0.4)


def _ashlar(slab: Slab, across: int, down: int) -> None:
    slab.fill(MORTAR)
    courses = slab.grid.every(across, down, across / 2)
    blocks = courses.box(0.6, 0.6, across - 1.2, down - 1.2, curve=1.5)
    slab.lay(blocks.inset(slab.noise(8) * 0.3), STONE, 2, 2)
    slab.shade(blocks, courses.shades(slab.seed) * 0.17)
    slab.lift(blocks, courses.shades(slab.seed + 1) * 0.6)


def _arch(grid: Grid, middle: float, top: float, half: float, bottom: float) -> Shape:
    spring = top + half * 1.73
    once = grid.every(ONCE, ONCE)
    head = once.disc(middle - half, spring, 2 * half) & once.disc(middle + half, spring, 2 * half)
    sides = grid.post(middle - half, 2 * half).depth
    return Shape((grid.y < spring) * (head.depth - sides) + sides) & Shape(bottom - grid.y)


def wall(slab: Slab, grid: Grid) -> None:
    _ashlar(slab, 32, 16)
    parts.cracks(slab, 0.7)
    slab.lay(grid.band(80, 16), BASALT, 3.5, 1.5)
    links = grid.every(16)
    slab.lay(links.diamond(8, 88, 6).rim(1.6), BRONZE, 4.5)


def panel(slab: Slab, grid: Grid) -> None:
    _ashlar(slab, 32, 16)
    arch = _arch(grid, 64, 16, 28, 114)
    slab.lay(arch.inset(-10), BASALT, 5, 2)
    slab.tube(arch.inset(-4), BRONZE, 2, 4)
    slab.lay(arch, MORTAR, -2, 2)
    leads = grid.stripes(16, 2) | grid.stripes(16, 2, -1)
    slab.light(arch.inset(2) - leads, 0x902040, core=12)
    slab.light(grid.diamond(64, 64, 15) - leads, 0xF09038, core=4)
    slab.tube(grid.box(62, 80, 4, 34) | grid.disc(64, 64, 19).rim(3), BRONZE, 1.7, 1)
    slab.lay(grid.box(20, 114, 88, 9), STONE, 7, 2)


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(BASALT)
    rows = grid.every(16, 16)
    slab.tube(rows.band(0.3, 2.7) | rows.band(13, 2.7), BRONZE, 1.3, 1)
    slab.lay(rows.diamond(8, 8, 5), STONE, 3.5, 3.5)
    slab.light(grid.every(32, 16).diamond(0, 8, 2), EMBER)


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(MORTAR)
    flags = grid.every(32, 32)
    slab.lay(flags.box(0.5, 0.5, 31, 31).inset(slab.noise(8) * 0.2), STONE, 1.5, 1.5)
    slab.shade(grid.everywhere(), flags.shades(slab.seed) * 0.12)
    parts.cracks(slab, 0.7)
    star = grid.diamond(64, 64, 32)
    slab.lay(star, BASALT, 1.6)
    slab.lay(star.inset(2).rim(1.6) | grid.diamond(64, 64, 7) | grid.diamond(0, 0, 6), BRONZE, 2)


def tread(slab: Slab, grid: Grid) -> None:
    _ashlar(slab, 64, 16)
    slab.lay(grid.every(0, 16).band(1, 2), BRONZE, 3)


def ceiling(slab: Slab, grid: Grid) -> None:
    _ashlar(slab, 16, 8)
    slab.shade(grid.everywhere(), -0.15)
    ribs = grid.line(5, (0, 0), (64, 64)).mirrored().flipped()
    slab.tube(ribs | grid.band(-5, 10).crossed(), BASALT, 5, 2)
    slab.tube(grid.disc(64, 64, 10) | grid.disc(0, 0, 8), BRONZE, 4, 5)
    parts.groove(slab, grid.disc(64, 64, 6).rim(1.2))


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(STONE)
    parts.groove(slab, grid.every(0, 32).band(-0.5, 1))
    flutes = grid.every(8).box(1.5, 22, 5, 100, curve=2.5)
    slab.lift(flutes, -2.5, 2.5)
    slab.shade(flutes, -0.15)
    slab.lay(grid.band(0, 16), BASALT, 2, 1.5)
    slab.tube(grid.band(0, 3) | grid.band(13, 3), BRONZE, 1.5, 2)
    slab.light(grid.every(32).diamond(16, 8, 3.5), EMBER)


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(STONE)
    parts.groove(slab, grid.every(0, 16).band(-0.5, 1))
    arch = _arch(grid, 32, 8, 25, 124)
    slab.tube(arch.inset(-4), BRONZE, 2)
    slab.lay(arch, BASALT, -1)
    straps = grid.stripes(32, 3) | grid.stripes(32, 3, -1)
    slab.lay(arch & straps, BRONZE, 0.5)
    parts.rivets(slab, grid.every(32, 16, 16).disc(0, 0, 2) & arch.inset(2))
    slab.lay(grid.diamond(32, 64, 17), BRONZE, 3, 2)
    parts.lamp(slab, grid.diamond(32, 64, 8), EMBER, 2)
