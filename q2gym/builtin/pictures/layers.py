"""Flat, translucent layers. Colours are written 0xRRGGBB, as they look on screen."""

from __future__ import annotations

import numpy as np

from ...formats.binary import Table
from ..relief import ONCE, Field, Grid, Shape, ramp, rgb, stored

DETAIL = 4  # texels along one of the original's, so that the pictures stay sharp when enlarged
INK = 0x080A0E  # of outlines and backgrounds


class FineGrid(Grid):
    """Its lengths are the original's texels, and it has one sample for each of ours."""

    @property
    def x(self) -> Field:
        return (np.arange(self.width * DETAIL, dtype=np.float32)[None] + 0.5) / DETAIL

    @property
    def y(self) -> Field:
        return (np.arange(self.height * DETAIL, dtype=np.float32)[:, None] + 0.5) / DETAIL


class Layers:
    """They are put on from the back to the front."""

    def __init__(self, width: int, height: int) -> None:
        self.grid = FineGrid(width, height, (ONCE, ONCE))
        self._colour = np.zeros((3, height * DETAIL, width * DETAIL), np.float32)  # × the opacity
        self._opacity = np.zeros(self._colour.shape[1:], np.float32)

    def fill(self, shape: Shape, colour: int | Field, opacity: float | Field = 1) -> None:
        self.cover(ramp(shape.depth, -0.5 / DETAIL, 0.5 / DETAIL) * opacity, colour)

    def cover(self, share: Field, colour: int | Field) -> None:
        self._colour += (
            (rgb(colour) if isinstance(colour, int) else colour) - self._colour
        ) * share
        self._opacity += (1 - self._opacity) * share

    def picture(self) -> Table:
        colours = stored(self._colour / np.maximum(self._opacity, 1e-6))
        return np.dstack([colours, (self._opacity * 255 + 0.5).astype(np.uint8)])


def fade(share: Field, first: int, second: int) -> Field:
    """[3, ...]: the first colour where the share is 0, and the second where it is 1."""
    colours: Field = rgb(first) + (rgb(second) - rgb(first)) * share
    return colours
