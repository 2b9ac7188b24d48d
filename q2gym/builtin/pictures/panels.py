"""The crosshair, and the backgrounds of the screens. `scene/screens.py` writes on those."""

from ...formats.binary import Table
from ..relief import Shape, ramp
from .layers import INK, Layers, fade

SCREEN = 256, 192
EDGE, AMBER = 0x5C7C98, 0xF8B848


def crosshair() -> Table:
    layers = Layers(8, 8)
    ticks = layers.grid.box(0.5, 3.5, 2.25, 1).mirrored().crossed()
    layers.fill(ticks.inset(-0.45), INK, 0.6)
    layers.fill(ticks, 0xFFFFFF)
    return layers.picture()


def hurt_field() -> Table:
    layers = Layers(48, 24)
    field = layers.grid.box(0, 0, 48, 24, cut=4)
    layers.fill(field, 0xE02818, 0.6 * ramp(field.depth, 0, 4))
    return layers.picture()


def help_alert() -> Table:
    layers = Layers(24, 24)
    grid = layers.grid
    sign = grid.diamond(12, 12, 11)
    layers.fill(sign.inset(-0.7), INK, 0.85)
    layers.fill(sign, fade(ramp(grid.y, 2, 22), 0xFFE890, 0xF09820))
    layers.fill(grid.line(1.3, (12, 7), (12, 12.5)) | grid.disc(12, 16.8, 1.5), INK)
    return layers.picture()


def score_plate() -> Table:
    """Behind a player's lines on the scoreboard, which a bright wall would swallow."""
    layers = Layers(104, 32)
    layers.fill(layers.grid.box(0, 0, 104, 31), INK, 0.7 * ramp(layers.grid.x, 104, 72))
    return layers.picture()


def tag(colour: int) -> Table:
    """Marks a player's lines."""
    layers = Layers(128, 32)
    grid = layers.grid
    plate, strength = grid.box(0, 0, 128, 32), 0.35 + 0.65 * ramp(grid.x, 128, 48)
    layers.fill(plate, INK, 0.4 * strength)
    layers.fill(plate, colour, 0.3 * strength)
    layers.fill(grid.band(30.5, 1.5), colour, strength)
    return layers.picture()


def help_screen() -> Table:
    layers = _screen()
    grid = layers.grid
    _window(layers, grid.box(10, 14, 236, 12, cut=2))
    for top, heading in (44, "OBJECTIVE"), (100, "NEXT"):
        _window(layers, grid.box(10, top, 236, 44, cut=2))
        _heading(layers, heading, 13, top - 4.5)
    for centre in 46, 126, 206:
        _window(layers, grid.box(centre - 36, 152, 72, 24, cut=2))
    _heading(layers, "MISSION", 13, 8.5)
    return layers.picture()


def inventory_screen() -> Table:
    layers = _screen()
    _window(layers, layers.grid.box(10, 14, 236, 164, cut=2))
    _heading(layers, "INVENTORY", 13, 8.5)
    return layers.picture()


def _screen() -> Layers:
    layers = Layers(*SCREEN)
    grid = layers.grid
    frame = grid.box(0, 0, *SCREEN, cut=8)
    layers.fill(frame, fade(ramp(grid.y, 0, SCREEN[1]), 0x303C4C, 0x1C242E), 0.92)
    layers.fill(frame.rim(1.2), EDGE)
    layers.fill(grid.box(12, 183, 232, 3) & grid.stripes(8, 4), AMBER, 0.7)
    return layers


def _window(layers: Layers, shape: Shape) -> None:
    layers.fill(shape, INK, 0.8)
    layers.fill(shape.inset(-0.5).rim(0.5), EDGE, 0.7)


def _heading(layers: Layers, words: str, left: float, y: float) -> None:
    layers.fill(layers.grid.text(words, left + 3 * len(words), y, 0.75), AMBER)
