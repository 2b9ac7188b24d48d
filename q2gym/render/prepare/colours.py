"""Pictures from game data, as packed colours with their mips."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ...assets import GameData
from ...builtin import textures
from ...builtin.palette import palette
from ...formats.binary import Table
from ...formats.pictures import TRANSPARENT, read_palette, read_pcx, read_tga, read_wal
from ..scenery import COARSEST_MIP, SKY_SIZE

CELL = 1 << COARSEST_MIP  # texels; every picture's sides are multiples of this
PALETTE = "pics/colormap.pcx"
SKY_SIDES = "rt", "lf", "bk", "ft", "up", "dn"
CHEQUERS = np.kron([[64, 96], [96, 64]], np.ones((CELL, CELL)))[..., None].repeat(3, 2)


class Paints:
    """Each method gives [height, width, channels]. What the data lacks gets a stand-in."""

    def __init__(self, data: GameData) -> None:
        self.data = data

    @cached_property
    def palette(self) -> Table:
        return read_palette(*self.data.read(PALETTE)) if PALETTE in self.data else palette()

    def texture(self, name: str) -> Table:
        path = texture_path(name)
        if name.lower() in textures.TEXTURES:
            return textures.texture(name.lower())
        if path not in self.data:
            return textures.texture(textures.stand_in(name))
        picture = self.palette[read_wal(*self.data.read(path))]
        return resized(picture, *(side + -side % CELL for side in picture.shape[:2]))

    def skin(self, path: str, cut_out: bool = False) -> Table:
        """With an opacity as the fourth channel."""
        if path not in self.data:
            return np.dstack([CHEQUERS, np.full(CHEQUERS.shape[:2], 255)])
        indices = read_pcx(*self.data.read(path))
        opaque = (indices != TRANSPARENT) | (not cut_out)
        picture: Table = np.dstack([self.palette[indices], np.full(indices.shape, 255)])
        picture[~opaque] = 0
        return picture

    def sky(self, name: str) -> Table:
        """The six sides, one above the other."""
        return np.concatenate([self._sky_side(name, side) for side in SKY_SIDES])

    def _sky_side(self, name: str, side: str) -> Table:
        stem = f"env/{name}{side}"
        if f"{stem}.tga" in self.data:
            return resized(read_tga(*self.data.read(f"{stem}.tga")), SKY_SIZE, SKY_SIZE)
        if f"{stem}.pcx" in self.data:
            return resized(
                self.palette[read_pcx(*self.data.read(f"{stem}.pcx"))], SKY_SIZE, SKY_SIZE
            )
        dark = any(word in name.lower() for word in ("night", "space", "star"))
        ours: Table = textures.sky("q2gym/night" if dark else "q2gym/dusk")[SKY_SIDES.index(side)]
        return ours


def texture_path(name: str) -> str:
    return f"textures/{name}.wal"


def sky_paths(name: str) -> list[str]:
    return [f"env/{name}{side}.{suffix}" for side in SKY_SIDES for suffix in ("tga", "pcx")]


def resized(picture: Table, height: int, width: int) -> Table:
    rows, columns = (
        np.arange(height) * len(picture) // height,
        np.arange(width) * picture.shape[1] // width,
    )
    chosen: Table = picture[rows[:, None], columns]
    return chosen


def mips(picture: Table) -> list[Table]:
    levels: list[Table] = [picture.astype(np.float32)]
    for _ in range(COARSEST_MIP):
        finer = levels[-1]
        levels.append(
            (finer[::2, ::2] + finer[1::2, ::2] + finer[::2, 1::2] + finer[1::2, 1::2]) / 4
        )
    return levels


def packed(picture: Table, gamma: float = 1) -> Table:
    """A flat array with a byte for each channel. The gamma is not applied to a fourth."""
    channels = np.zeros((*picture.shape[:-1], 4), np.uint8)
    channels[..., : picture.shape[-1]] = picture + 0.5
    channels[..., :3] = 255 * (picture[..., :3] / 255) ** gamma + 0.5
    return channels.view("<i4").ravel()
