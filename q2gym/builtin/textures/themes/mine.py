"""A mine: ochre rock with veins of ore, shored up with timber and iron straps."""

import numpy as np

from ...relief import Grid, Material, Shape, Slab
from .. import parts
from ..parts import BLACK, IRON

ROCK = Material(0x7C6444, 0x5E5040, gloss=0.08, roughness=0.25)
EARTH = Material(0x605038, 0x4C4030, gloss=0, roughness=0.25, grain=(4, 4))
BEAM = Material(0x70502E, 0x543C26, gloss=0.05, roughness=0.3, grain=(64, 2))
PROP = Material(0x70502E, 0x543C26, gloss=0.05, roughness=0.3, grain=(2, 64))


def age(slab: Slab, upright: bool) -> None:
    slab.scuff(0xA08860, 0.3)
    slab.silt(0x2C2014, 0.35)
    if upright:
        slab.drip(0x30261A, 0.25)


def _timber(slab: Slab, shape: Shape, material: Material, height: float) -> None:
    slab.lay(shape.inset(slab.noise(16) * 0.2), material, height, 1.5)


def wall(slab: Slab, grid: Grid) -> None:
    parts.crags(slab, ROCK, 128 / 3, 128 / 6, 3.5)
    slab.colour *= 1 + slab.noise(128, 16) * 0.07
    veins = Shape(0.3 - np.abs(slab.noise(128, 48, fade=0.5)) * 6 + slab.noise(4) * 0.4)
    slab.tint(veins.mask * 0.6, 0xB89C58)


def panel(slab: Slab, grid: Grid) -> None:
    parts.crags(slab, ROCK, 32, 16, 2.5)
    boards = grid.every(0, 16)
    _timber(slab, boards.band(0.5, 15) & grid.band(64, 64), BEAM, 7)
    slab.shade(grid.band(64, 64), boards.shades(slab.seed) * 0.12 - 0.12)
    _timber(slab, grid.line(4.5, (4, 44), (38, 10)).mirrored(), BEAM, 9)
    _timber(slab, grid.post(-9, 18), PROP, 11)
    _timber(slab, grid.band(0, 15), BEAM, 13)
    slab.tube(grid.line(1, (0, 22), (30, 29), (64, 25)).mirrored(), parts.RUBBER, 1, 13)
    slab.lay(grid.box(58, 24, 12, 7, cut=2), IRON, 15)
    slab.light(grid.box(59, 31, 10, 14, curve=4) - grid.every(4).post(1.5, 1), 0xFFB850)
    slab.lay(grid.box(-11, 3, 22, 9) | grid.box(-10, 90, 20, 8), IRON, 14)
    parts.rivets(slab, (grid.disc(6, 7.5, 1.6) | grid.disc(5, 94, 1.6)).mirrored())


def trim(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    rows = grid.every(64, 16)
    _timber(slab, rows.band(0.3, 15.4), BEAM, 2.5)
    slab.lay(rows.post(28, 8), IRON, 3.5)
    parts.rivets(slab, rows.disc(32, 8, 1.8))


def floor(slab: Slab, grid: Grid) -> None:
    slab.fill(EARTH)
    slab.height += slab.noise(32, fade=0.5) * 0.9
    parts.pebbles(slab, ROCK, 16, 0.2)
    parts.pebbles(slab, Material(0x74684E, 0x585044, gloss=0.1), 4, 0.2)
    parts.cracks(slab, 0.6)


def tread(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    boards = grid.every(64, 16, 32)
    _timber(slab, boards.box(0.4, 0.5, 63.2, 15), BEAM, 2)
    slab.shade(grid.everywhere(), boards.shades(slab.seed) * 0.12 + 0.08)
    parts.rivets(slab, grid.every(32, 8).disc(4, 4, 0.9))


def ceiling(slab: Slab, grid: Grid) -> None:
    parts.crags(slab, Material(0x60503C, 0x484034, gloss=0.05, roughness=0.25), 32, 32, 3)
    _timber(slab, grid.every(0, 64).band(26, 12), BEAM, 8)
    _timber(slab, grid.post(-8, 16), PROP, 11)
    parts.bolts(slab, grid.every(0, 64).disc(0, 32, 2.2), IRON)


def pillar(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    props = grid.every(16, 64)
    slab.lay(props.post(0.4, 15.2).inset(slab.noise(16) * 0.2), PROP, 3, 3)
    slab.shade(grid.everywhere(), grid.every(16).shades(slab.seed) * 0.14)
    slab.lay(props.band(26, 10), IRON, 4.5)
    parts.rivets(slab, props.disc(8, 31, 1.8))


def door(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    boards = grid.every(8)
    _timber(slab, boards.post(0.3, 7.4), PROP, 2)
    slab.shade(grid.everywhere(), boards.shades(slab.seed) * 0.14)
    slab.lay(grid.line(3, (6, 68), (58, 120)).mirrored(), IRON, 3.5)
    frame = grid.box(0.5, 0.5, 63, 127).rim(6) | grid.band(60, 8)
    slab.lay(frame, Material(0x54504C, 0x503C30), 4.5)
    parts.rivets(slab, grid.every(0, 16).disc(3.5, 0, 1.4).mirrored())
    sign = grid.polygon((32, 18), (48, 46), (16, 46))
    slab.lay(sign, Material(parts.WARNING, 0x98782C), 3.5)
    slab.paint(grid.text("!", 32, 36, 2) | sign.inset(1.2).rim(1), 0x201C18, 0.1)
