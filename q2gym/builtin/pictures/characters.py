"""The font, and the big numerals of the status bar."""

import numpy as np

from ...formats.binary import Table
from ..relief import Field, Point, ramp
from ..relief.font import FIRST_CODE, GLYPH_SIZE, glyphs
from .layers import DETAIL, INK, Layers, fade

CELLS = 16  # on a side of the font's picture
SHADOW = 3  # in our texels, down and to the right

# A numeral is strokes through these columns and rows, with its corners cut at 45°.
LEFT, RIGHT, TOP, MIDDLE, BOTTOM, CUT = 3.6, 12.4, 3.6, 11.6, 20.4, 2.2
_LEFT, _RIGHT = LEFT + CUT, RIGHT - CUT


def _loop(top: float, bottom: float) -> tuple[Point, ...]:
    return (
        (_LEFT, top), (_RIGHT, top), (RIGHT, top + CUT), (RIGHT, bottom - CUT), (_RIGHT, bottom),
        (_LEFT, bottom), (LEFT, bottom - CUT), (LEFT, top + CUT), (_LEFT, top),
    )  # fmt: skip


_UPPER, _LOWER = _loop(TOP, MIDDLE), _loop(MIDDLE, BOTTOM)
STROKES: dict[str, tuple[tuple[Point, ...], ...]] = {
    "0": (_loop(TOP, BOTTOM),),
    "1": (((5, TOP + 3), (8, TOP), (8.5, TOP), (8.5, BOTTOM)), ((4.5, BOTTOM), (RIGHT, BOTTOM))),
    "2": (((LEFT, TOP + CUT), *_UPPER[:4], (LEFT, BOTTOM - CUT), (LEFT, BOTTOM), (RIGHT, BOTTOM)),),
    "3": (((LEFT, TOP), *_UPPER[1:5], (6.5, MIDDLE)), (*_LOWER[1:5], (LEFT, BOTTOM))),
    "4": (((LEFT, TOP), (LEFT, MIDDLE), (_LEFT, MIDDLE + CUT), (RIGHT, MIDDLE + CUT)),
          ((RIGHT, TOP), (RIGHT, BOTTOM))),
    "5": (((RIGHT, TOP), (LEFT, TOP), (LEFT, MIDDLE), *_LOWER[1:5], (LEFT, BOTTOM)),),
    "6": (((LEFT, MIDDLE), *_LOWER[1:7], *_UPPER[7:], (_RIGHT + 1, TOP)),),
    "7": (((LEFT, TOP), (RIGHT, TOP), (RIGHT, TOP + 3), (7, BOTTOM - 4), (7, BOTTOM)),),
    "8": (_UPPER, _LOWER),
    "9": (((RIGHT, MIDDLE), *_UPPER[5:], *_UPPER[1:3], *_LOWER[3:5], (_LEFT - 1, BOTTOM)),),
    "minus": (((LEFT + 1, MIDDLE), (RIGHT - 1, MIDDLE)),),
}  # fmt: skip


def numeral(name: str, red: bool = False) -> Table:
    layers = Layers(16, 24)
    grid, (first, *others) = layers.grid, STROKES[name]
    shape = grid.line(1.75, *first)
    for stroke in others:
        shape |= grid.line(1.75, *stroke)
    light, dark = (0xFF8870, 0xE01810) if red else (0xFFFFFF, 0xF8B848)
    layers.fill(shape.inset(-1.1), INK, 0.85)
    layers.fill(shape, fade(ramp(grid.y, 6, 24), light, dark))
    return layers.picture()


def font() -> Table:
    """Characters by their codes. Those from 128 repeat the others in a second colour."""
    cells = np.zeros((CELLS * CELLS // 2, GLYPH_SIZE * DETAIL, GLYPH_SIZE * DETAIL), np.float32)
    cells[FIRST_CODE:] = _doubled(_doubled(glyphs()))
    shadows = np.zeros_like(cells)
    for step in range(1, SHADOW + 1):
        shadows[:, step:, step:] = np.maximum(shadows[:, step:, step:], cells[:, :-step, :-step])
    layers = Layers(CELLS * GLYPH_SIZE, CELLS * GLYPH_SIZE)
    layers.cover(_tiled(shadows) * 0.85, INK)
    is_second = (layers.grid.y > layers.grid.height / 2).astype(np.float32)
    layers.cover(_tiled(cells), fade(is_second, 0xF4F4F0, 0x88F098))
    return layers.picture()


def _doubled(cells: Field) -> Field:
    """At twice the size, with the steps of diagonals filled in."""
    padded = np.pad(cells, ((0, 0), (1, 1), (1, 1)))
    beside, over = (padded[:, 1:-1, :-2], padded[:, 1:-1, 2:]), (padded[:, :-2], padded[:, 2:])
    doubled = cells.repeat(2, 1).repeat(2, 2)
    for down, across in np.ndindex(2, 2):
        near, far = over[down][..., 1:-1], over[1 - down][..., 1:-1]
        is_corner = (near == beside[across]) & (near != far) & (near != beside[1 - across])
        doubled[:, down::2, across::2] = np.where(is_corner, near, cells)
    return doubled


def _tiled(cells: Field) -> Field:
    """Twice over, in rows."""
    side = cells.shape[-1]
    rows = np.concatenate([cells, cells]).reshape(CELLS, CELLS, side, side)
    return rows.swapaxes(1, 2).reshape(CELLS * side, CELLS * side)
