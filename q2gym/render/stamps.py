"""Flat pictures over the view, such as icons and letters."""

import math

from ..jit import Array, Struct, Value, inline, rule
from .canvas import Canvas
from .scenery import MISSING, Entry, number_of

GLYPH = 8  # a letter's side, before scaling


class Stamp(Value):
    first: int  # in `Album.texels`
    width: int
    height: int
    zoom: int  # pixels to a texel: pictures are shrunk beforehand, but enlarged when drawn


class Album(Struct):
    """Pictures at one scale. The first 256 stamps are the font's letters."""

    scale: float  # pixels to a unit of the layout
    names: Array[Entry]
    stamps: Array[Stamp]
    texels: Array[int]  # the colours have been multiplied by the opacity, which is the fourth byte


class Pen(Value):
    """Draws in the pictures' own units, from a corner that is given in pixels."""

    left: float
    top: float

    @inline
    def stamp(self, canvas: Canvas, album: Album, number: int, x: float, y: float) -> None:
        left, top = self.left + x * album.scale + 0.5, self.top + y * album.scale + 0.5
        _press(canvas, album, album.stamps[number], math.floor(left), math.floor(top))

    @inline
    def picture(self, canvas: Canvas, album: Album, name: str, x: float, y: float) -> None:
        """One that the album lacks is left out."""
        if name and (number := number_of(album.names, name)) != MISSING:
            self.stamp(canvas, album, number, x, y)


@rule
def _press(canvas: Canvas, album: Album, stamp: Stamp, left: int, top: int) -> None:
    zoom, colours, texels = stamp.zoom, canvas.colours, album.texels
    for row in range(max(top, 0), min(top + stamp.height * zoom, canvas.height)):
        source = stamp.first + (row - top) // zoom * stamp.width
        for index in range(stamp.width):
            if texel := texels[source + index]:
                start = left + index * zoom
                for column in range(max(start, 0), min(start + zoom, canvas.width)):
                    at = canvas.pixel_at(column, row)
                    colours[at] = _over(colours[at], texel)


@inline
def _over(behind: int, texel: int) -> int:
    rest = 255 - (texel >> 24 & 255)
    outer, green = (behind & 0xFF00FF) * rest >> 8, (behind & 0xFF00) * rest >> 8
    return (outer & 0xFF00FF | green & 0xFF00) + (texel & 0xFFFFFF)
