"""An `Album`: the font and the pictures of the status bar, at one scale."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...formats.binary import Table
from ...jit import dtype_of
from ..stamps import Album, Stamp
from .colours import resized
from .names import name_table

FONT_CELLS = 16  # on a side


class Picture(NamedTuple):
    texels: Table  # [height, width, 4], with an opacity as the fourth channel
    detail: int = 1  # its texels along one unit of the layout

    def zoom(self, scale: float) -> int:
        """Pixels to a prepared texel: as few as its detail can fill. They divide the scale."""
        whole = max(int(scale), 1)
        return whole // max(fine for fine in range(1, self.detail + 1) if whole % fine == 0)


def new_album(font: Picture, pictures: Mapping[str, Picture], scale: float, gamma: float) -> Album:
    """A scale above 1 must be whole. A font is stretched until its cells are whole too."""
    height, width = (side + -side % FONT_CELLS for side in font.texels.shape[:2])
    rows = np.vsplit(resized(font.texels, height, width), FONT_CELLS)
    letters = [Picture(cell, font.detail) for row in rows for cell in np.hsplit(row, FONT_CELLS)]
    stamps, texels, first = [], [], 0
    for picture in (*letters, *pictures.values()):
        zoom = picture.zoom(scale)
        prepared = _prepared(picture.texels, scale / zoom / picture.detail, gamma)
        stamps.append((first, *prepared.shape[::-1], zoom))
        texels.append(prepared.ravel())
        first += prepared.size
    return Album(
        scale=scale,
        names=name_table(list(pictures), first=len(letters)),
        stamps=np.array(stamps, dtype_of(Stamp)),
        texels=np.concatenate(texels),
    )


def _prepared(picture: Table, scale: float, gamma: float) -> Table:
    """[height, width] of packed texels."""
    shades = (255 * np.linspace(0, 1, 256) ** gamma).astype(np.float32)
    channels = shades[np.moveaxis(picture, 2, 0)]
    channels[3] = 255
    channels *= picture[..., 3] / np.float32(255)
    down, across = (_shrinking(side, scale) for side in picture.shape[:2])
    shrunk = np.moveaxis(down @ channels @ across.T, 0, 2)
    texels: Table = np.ascontiguousarray(shrunk + 0.5, np.uint8).view("<i4")[..., 0]
    return texels


@lru_cache(maxsize=32)
def _shrinking(length: int, scale: float) -> Table:
    """[new length, length]: how much of each new texel each old one covers."""
    edges = np.linspace(0, length, max(round(length * scale), 1) + 1)
    covered = np.diff(np.clip(edges[:, None] - np.arange(length), 0, 1), axis=0)
    shares: Table = (covered / covered.sum(1, keepdims=True)).astype(np.float32)
    return shares
