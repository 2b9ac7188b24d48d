"""An `Album`: the font and the pictures of the status bar, at one scale."""

from collections.abc import Mapping

import numpy as np

from ...formats.binary import Table
from ...jit import dtype_of
from ..stamps import Album, Stamp
from .names import name_table

FONT_CELLS = 16  # on a side


def new_album(font: Table, pictures: Mapping[str, Table], scale: float, gamma: float) -> Album:
    """The pictures have an opacity as their fourth channel. A scale above 1 must be whole."""
    letters = [cell for row in np.vsplit(font, FONT_CELLS) for cell in np.hsplit(row, FONT_CELLS)]
    prepared = [_prepared(each, min(scale, 1), gamma) for each in (*letters, *pictures.values())]
    firsts = np.cumsum([0, *(each.size for each in prepared)])
    stamps = [(first, *each.shape[::-1]) for first, each in zip(firsts, prepared, strict=False)]
    return Album(
        scale=scale,
        zoom=max(int(scale), 1),
        names=name_table(list(pictures), first=len(letters)),
        stamps=np.array(stamps, dtype_of(Stamp)),
        texels=np.concatenate([each.ravel() for each in prepared]),
    )


def _prepared(picture: Table, scale: float, gamma: float) -> Table:
    """[height, width] of packed texels."""
    opacity = picture[..., 3:] / 255
    channels = np.dstack([255 * (picture[..., :3] / 255) ** gamma * opacity, 255 * opacity])
    down, across = (_shrinking(side, scale) for side in picture.shape[:2])
    shrunk = np.moveaxis(down @ np.moveaxis(channels, 2, 0) @ across.T, 0, 2)
    texels: Table = np.ascontiguousarray(shrunk + 0.5, np.uint8).view("<i4")[..., 0]
    return texels


def _shrinking(length: int, scale: float) -> Table:
    """[new length, length]: how much of each new texel each old one covers."""
    edges = np.linspace(0, length, max(round(length * scale), 1) + 1)
    covered = np.diff(np.clip(edges[:, None] - np.arange(length), 0, 1), axis=0)
    shares: Table = covered / covered.sum(1, keepdims=True)
    return shares
