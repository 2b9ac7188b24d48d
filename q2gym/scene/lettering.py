"""Writing on the picture. Places are in the units of a 320 × 240 screen."""

from enum import IntFlag

from ..jit import inline, rule
from ..render.canvas import Canvas
from ..render.stamps import GLYPH, Album, Pen
from .texts import NEWLINE, SPACE, Line

ALTERNATE_LETTERS = 128


class Style(IntFlag):
    PLAIN = 0
    ALTERNATE = 0x1  # in the font's second colour
    CENTRED = 0x2  # about x, and not from it
    RIGHT = 0x4  # up to x


@rule
def write(
    canvas: Canvas,
    album: Album,
    pen: Pen,
    line: Line,
    x: float,
    y: float,
    style: Style = Style.PLAIN,
    columns: int = 40,
) -> float:
    """Wrap a line to so many columns, and leave it empty. Returns the y below it."""
    start, shift = 0, ALTERNATE_LETTERS if Style.ALTERNATE in style else 0
    while start < line.length:
        end, following = _row_from(line, start, columns)
        share = 0.5 if Style.CENTRED in style else 1 if Style.RIGHT in style else 0
        left = x - (end - start) * GLYPH * share
        for at in range(start, end):
            if line.letters[at] != SPACE:
                pen.stamp(canvas, album, line.letters[at] | shift, left + (at - start) * GLYPH, y)
        start, y = following, y + GLYPH
    line.length = 0
    return y


@rule
def row_count(line: Line, columns: int) -> int:
    start, count = 0, 0
    while start < line.length:
        _, start = _row_from(line, start, columns)
        count += 1
    return count


@inline
def _row_from(line: Line, start: int, columns: int) -> tuple[int, int]:
    """Where it ends, at a newline or after the last word that fits, and where the next starts."""
    end = following = start + max(columns, 1)
    for at in range(start, start + columns + 1):
        if at == line.length or line.letters[at] == NEWLINE:
            return at, at + 1
        if at > start and line.letters[at] == SPACE:
            end, following = at, at + 1
    return end, following
