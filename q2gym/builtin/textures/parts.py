"""Materials and fittings that several themes share."""

import numpy as np

from ..relief import Material, Shape, Slab, ramp, sampled

BLACK = Material(0x1C1C1E, 0x141416, gloss=0.1)
RUBBER = Material(0x303032, 0x262628, gloss=0.5)
IRON = Material(0x44464A, 0x36373A, gloss=0.4)
STEEL = Material(0x6C7074, 0x585A5C, gloss=0.6, grain=(32, 2), roughness=0.02)
CHROME = Material(0x94989C, 0x787A7C, gloss=0.9)
COPPER = Material(0x98603C, 0x6C4830, gloss=0.8)
RED_ENAMEL = Material(0x8C3428, 0x6C2C24, gloss=0.5)

SOOT, BARE_METAL, WARNING = 0x1E1A16, 0xA8A8A4, 0xC89C28
AMBER, CYAN, GREEN, RED, BLUE = 0xFFA030, 0x48D0F0, 0x58F048, 0xFF3820, 0x3070FF


def rivets(slab: Slab, heads: Shape) -> None:
    slab.shade(heads.inset(-0.9), -0.3)
    slab.shade(heads, 0.7)
    slab.lift(heads, 1.3, 1.3)


def bolts(slab: Slab, heads: Shape, material: Material = CHROME) -> None:
    """Each lies in a socket."""
    slab.lift(heads.inset(-1), -1)
    slab.shade(heads.inset(-1), -0.4)
    slab.coat(heads, material)
    slab.lift(heads, 1.8)


def groove(slab: Slab, lines: Shape, depth: float = 1.2) -> None:
    slab.lift(lines, -depth, 0.7)
    slab.shade(lines, -0.35)


def vent(slab: Slab, opening: Shape, material: Material, height: float, pitch: int = 4) -> None:
    """Louvres in a frame that stands at `height`."""
    slab.lay(opening.inset(-1.5), material, height)
    slab.lay(opening, BLACK, height - 3, 0.5)
    slab.lay(opening & slab.grid.every(0, pitch).band(0, pitch * 0.6), material, height - 0.7)


def mesh(slab: Slab, opening: Shape, material: Material, height: float, pitch: int = 4) -> None:
    holes = slab.grid.every(pitch, pitch).box(1, 1, pitch - 1.5, pitch - 1.5)
    slab.lay(opening, material, height)
    slab.lay(opening.inset(1) & holes, BLACK, height - 1.5, 0.5)


def hose(slab: Slab, course: Shape, radius: float, base: float, upright: bool = True) -> None:
    slab.tube(course, RUBBER, radius, base)
    ribs = slab.grid.every(0, 4).band(0, 2) if upright else slab.grid.every(4).post(0, 2)
    slab.lift(course & ribs, 0.6)
    slab.shade(course & ribs, 0.5)


def hazard(slab: Slab, area: Shape, spacing: int = 16, colour: int = WARNING) -> None:
    slab.paint(area, 0x222020)
    slab.paint(area & slab.grid.stripes(spacing, spacing / 2), colour)


def lamp(slab: Slab, lens: Shape, colour: int, height: float) -> None:
    slab.lay(lens.inset(-1.5), BLACK, height)
    slab.light(lens, colour)


def chequer_plate(slab: Slab, area: Shape) -> None:
    """Raised dashes against slipping."""
    cells = slab.grid.every(8, 8)
    dashes = cells.line(0.9, (0.8, 0.8), (3.2, 3.2)) | cells.line(0.9, (7.2, 4.8), (4.8, 7.2))
    slab.lift(dashes & area, 0.8)
    slab.shade(dashes & area, 0.15)


def readout(slab: Slab, left: int, top: int, width: int, height: int, colour: int) -> None:
    """A screen with lines of text above a bar chart."""
    grid = slab.grid
    glass = grid.box(left, top, width, height, curve=2)
    slab.lay(glass.inset(-2), IRON, 3)
    slab.lay(glass, Material(0x102428, 0x0C181C, gloss=0.8, roughness=0), 1)
    words = Shape(grid.every(2, 4).shades(slab.seed) + 0.5) & grid.every(0, 4).band(top % 4 + 3, 1)
    ragged = Shape(left + width * (0.7 + 0.3 * grid.every(0, 4).shades(slab.seed + 1)) - grid.x)
    tops = top + height * (0.76 + 0.18 * grid.every(4).shades(slab.seed + 2))
    bars = Shape(grid.y - tops) & grid.every(4).post(0, 3)
    marks = words & ragged & grid.band(top, height // 2) | bars
    slab.light(marks & glass.inset(2), colour, core=8, halo=0.4)


def dial(slab: Slab, x: float, y: float, radius: float, height: float) -> None:
    grid = slab.grid
    slab.lay(grid.disc(x, y, radius + 1.5), CHROME, height)
    slab.lay(grid.disc(x, y, radius), Material(0xC0B898, 0xA8A080), height - 0.7)
    slab.tint(grid.line(0.6, (x, y), (x + radius * 0.5, y - radius * 0.6)).mask, 0x801810)


def wheel(slab: Slab, x: float, y: float, radius: float, material: Material, base: float) -> None:
    grid = slab.grid
    disc = grid.disc(x, y, radius)
    slab.tube(disc & (grid.band(y - 1, 2) | grid.post(x - 1, 2)), material, 1, base)
    slab.tube(disc.rim(3) | grid.disc(x, y, 3), material, 1.5, base + 1)


def cracks(slab: Slab, amount: float) -> None:
    lines = ramp(np.abs(slab.noise(64, fade=0.55)), 0.06, 0.01) * ramp(slab.noise(48), 0.1, 0.7)
    slab.height -= lines * amount
    slab.colour *= 1 - lines * amount * 0.4


def crags(slab: Slab, material: Material, across: float, down: float, relief: float) -> None:
    """Broken rock, in tilted blocks of about this size."""
    slab.fill(material)
    rows = slab.grid.y * 2 + slab.noise(20, fade=0.5) * 3.5
    columns = slab.grid.x * 2 + slab.noise(24, fade=0.5) * 3.5
    for split, share in ((1, 1), (2, 0.35)):
        stones, shades = slab.grid.every(across / split, down / split).cobbles(slab.seed + split)
        depth, shades = sampled(stones.depth, rows, columns), sampled(shades, rows, columns)
        slab.height += (ramp(depth, 0, down / 3 / split) + shades * 0.5) * relief * share
        gaps = ramp(depth, 0.9, 0) * ramp(slab.noise(28), -1, 0.7)
        slab.colour *= 1 + (shades * 0.14 - gaps * 0.45) * share
    slab.height += slab.noise(32, 16, fade=0.5) * relief * 0.3


def pebbles(slab: Slab, material: Material, spacing: int, share: float) -> None:
    stones, shades = slab.grid.every(spacing, spacing).cobbles(slab.seed + spacing)
    chosen = stones.inset(spacing * 0.1) & Shape((share * 2 - 1 - shades) * 50)
    slab.coat(chosen, material)
    slab.lift(chosen, spacing / 6, spacing / 5)


def pips(slab: Slab, lenses: Shape, spacing: int, height: float) -> None:
    """Indicator lamps, one to each square of this size, in mixed colours and not all lit."""
    slab.lay(lenses.inset(-1), BLACK, height)
    draws = slab.grid.every(spacing, spacing).shades(slab.seed)
    for colour, middle in ((GREEN, -0.7), (AMBER, -0.1), (RED, 0.5)):
        slab.light(lenses & Shape((0.3 - np.abs(draws - middle)) * 50), colour, halo=0.3)
