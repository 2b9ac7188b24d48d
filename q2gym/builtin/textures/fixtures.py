"""What is built into levels of every theme: lamps, crates, signs, pads and the like."""

from ..relief import Grid, Material, Slab
from . import parts
from .parts import BLACK, CHROME, COPPER, IRON, STEEL

CARGO = Material(0x7C6C44, 0x64583A)


def age(slab: Slab) -> None:
    slab.scuff(parts.BARE_METAL, 0.4)
    slab.silt(parts.SOOT, 0.35)
    slab.stain(0x40382C, 0.2, 0.25)
    slab.scratch(0.25)


def _plate(slab: Slab, grid: Grid, material: Material = STEEL) -> None:
    slab.fill(BLACK)
    slab.lay(grid.box(0.3, 0.3, grid.width - 0.6, grid.height - 0.6), material, 2, 1.5)


def lamp(slab: Slab, grid: Grid, colour: int) -> None:
    _plate(slab, grid)
    lens = grid.box(4, 4, 24, 24, cut=3)
    slab.lay(lens.inset(-1), BLACK, 1)
    slab.light(lens - grid.every(0, 8).band(3.5, 1), colour, core=3.5, halo=0.7)


def glass(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x6C94A4, 0x5C8494, gloss=0, roughness=0))
    slab.shade(grid.stripes(64, 14).inset(slab.noise(32, fade=0.2)), 0.16)
    slab.shade(grid.stripes(32, 2), 0.12)
    slab.shade(grid.every(16, 16).band(7.5, 0.6).crossed(), -0.2)
    slab.lay(grid.band(-1.5, 3).crossed(), STEEL, 1)


def ladder(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x303234, 0x262628))
    rungs = grid.every(0, 16)
    slab.tube(rungs.band(6, 4), CHROME, 2, 3)
    slab.lay(grid.post(0.5, 5).mirrored(), Material(parts.WARNING, 0x94742C), 6, 1.5)
    parts.rivets(slab, rungs.disc(3, 8, 1.2).mirrored())


def crate(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid, CARGO)
    slab.lift(grid.box(7, 7, 50, 50, cut=4), -2, 1.5)
    slab.lift(grid.every(8).box(2, 11, 4, 42, curve=2) & grid.post(8, 48), 1.2, 1.5)
    slab.lay(grid.box(15, 23, 34, 18, cut=2), Material(0x403C30, 0x343028), 2)
    slab.paint(grid.text("Q-26", 32, 29.5), 0xD0C498, 0.2)
    parts.hazard(slab, grid.box(18, 35, 28, 3), 4)
    corners = (grid.box(0.3, 0.3, 14, 14) - grid.box(6, 6, 20, 20, cut=3)).mirrored().flipped()
    slab.lay(corners, IRON, 3.2)
    parts.rivets(slab, grid.disc(4, 4, 1.3).mirrored().flipped())


def crate_small(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid, Material(0x546470, 0x44505C))
    slab.lift(grid.box(5, 5, 22, 22, cut=2), -1.5)
    slab.lift(grid.line(2, (7, 7), (25, 25)).mirrored(), 1.3)
    slab.lay(grid.diamond(16, 16, 6.5), Material(0xB86824, 0x945820), 2.5)
    parts.rivets(slab, grid.disc(3, 3, 1).mirrored().flipped())


def hazard(slab: Slab, grid: Grid) -> None:
    slab.fill(STEEL)
    parts.hazard(slab, grid.everywhere(), 32)


def lift(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    deck = grid.box(8, 8, 48, 48, cut=3)
    parts.hazard(slab, grid.box(1.5, 1.5, 61, 61) - deck.inset(-1))
    slab.lay(deck, Material(0x585C60, 0x484A4C), 1)
    parts.chequer_plate(slab, deck.inset(1.5))


def button(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    parts.hazard(slab, grid.box(1.5, 1.5, 29, 29), 8)
    slab.lay(grid.box(5, 5, 22, 22, cut=4), IRON, 3.5)
    slab.tube(grid.disc(16, 16, 9), CHROME, 1.5, 3)
    slab.light(grid.disc(16, 16, 6), parts.RED, core=6)


def exit_sign(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    slab.lay(grid.box(3, 4, 58, 24, cut=2), Material(0x102818, 0x0C2014), 0.5)
    for place, letter in enumerate("EXIT"):
        slab.light(grid.text(letter, 11 + 14 * place, 15, 2), parts.GREEN, halo=0.4)


def locked_door(slab: Slab, grid: Grid, enamel: int, glow: int, letter: str) -> None:
    _plate(slab, grid)
    leaf = grid.box(7, 8, 50, 112, cut=8)
    slab.lay(leaf, Material(enamel, enamel - 0x101010, gloss=0.5), 0, 1.5)
    slab.lift(grid.every(0, 8).box(13, 2, 38, 4, curve=2) & grid.band(88, 24), 1.2)
    parts.lamp(slab, grid.box(3, 24, 1.5, 80).mirrored() | grid.box(20, 17, 24, 3), glow, 2)
    slab.tube(grid.band(56, 8) & grid.post(6, 52), CHROME, 4)
    slab.lay(grid.box(16, 44, 32, 32, cut=8), IRON, 6, 2)
    slab.light(grid.text(letter, 32, 59, 2) | grid.box(19, 47, 26, 26, cut=7).rim(1.5), glow)
    parts.bolts(slab, grid.disc(6, 6, 1.6).mirrored().flipped())


def pad(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    slab.lay(grid.box(5, 5, 54, 54, cut=12), IRON, 0.5)
    parts.lamp(slab, grid.line(1.5, (23, 19), (32, 11), (41, 19)).flipped().crossed(), 0xFFA030, 1)
    slab.tube(grid.disc(32, 32, 8), STEEL, 3)
    parts.bolts(slab, grid.disc(6, 6, 1.6).mirrored().flipped())


def teleporter(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid, IRON)
    slab.tube(grid.disc(32, 32, 30), STEEL, 3, 1)
    slab.lay(grid.disc(32, 32, 25), BLACK, 0)
    slab.light(grid.disc(32, 32, 24), 0x381870, core=80)
    for radius in (23, 15):
        slab.light(grid.disc(32, 32, radius).rim(2.5), 0xA860FF)
    slab.light(grid.disc(32, 32, 6), 0xC8A0FF, core=4)
    slab.lay(grid.box(28, 1, 8, 13, cut=2).flipped().crossed(), COPPER, 5)


def goal(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    field = grid.box(7, 7, 50, 50)
    slab.lay(field, BLACK, 1)
    slab.paint(field & grid.every(16, 8, 8).box(0, 0, 8, 8), 0xC0C8B8, 0.1)
    parts.lamp(slab, grid.box(3, 3, 58, 58).rim(2.5) | grid.diamond(32, 32, 12), parts.GREEN, 2)


def grate(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    slab.lay(grid.every(0, 16).band(7, 2), IRON, 2)
    slab.lay(grid.every(4).post(1, 2), STEEL, 3)
    slab.lay(grid.every(64, 32).band(-2.5, 5) | grid.post(-3, 6), STEEL, 4)
    parts.rivets(slab, grid.every(0, 32).disc(0, 0, 1.4))


def screen(slab: Slab, grid: Grid) -> None:
    _plate(slab, grid)
    parts.readout(slab, 6, 6, 52, 36, 0x40D8A0)
    parts.pips(slab, grid.every(8, 8).box(2, 4, 4, 3) & grid.box(0, 48, 32, 8), 8, 2)
    slab.lay(grid.every(4, 4).box(0.5, 0.5, 3, 3) & grid.box(36, 48, 24, 12), IRON, 3)


def pipes(slab: Slab, grid: Grid) -> None:
    slab.fill(BLACK)
    runs = (1, 20, STEEL, 20), (23, 8, COPPER, 90), (41, 13, parts.RED_ENAMEL, 70), (56, 7, IRON, 8)
    for left, width, material, joint in runs:
        slab.tube(grid.post(left, width), material, width / 2, -width / 4)
        slab.tube(grid.box(left - 1, joint, width + 2, 7), material, 3, width / 4)
    parts.hose(slab, grid.post(33, 6), 3, 0)
    slab.lay(grid.band(112, 7), IRON, 7)
    parts.rivets(slab, grid.every(16).disc(8, 115.5, 1.4))
    parts.dial(slab, 11, 56, 5, 7)


def marker(slab: Slab, grid: Grid, colour: int, word: str) -> None:
    """For brushes that only a level editor shows."""
    slab.fill(Material(colour, colour, gloss=0, roughness=0))
    slab.shade(grid.stripes(16, 8), -0.12)
    slab.shade(grid.box(0, 0, 64, 64).rim(2), 0.4)
    slab.tint(grid.text(word, 32, 31.5).mask, 0xF0F0F0)
