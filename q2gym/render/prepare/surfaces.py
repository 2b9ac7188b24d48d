"""What each face of a map is to look like, however it is then drawn."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...engine.contents import Surface
from ...formats.binary import Table
from ...formats.bsp import Bsp
from ...formats.lightmaps import NO_STYLE
from ..scenery import Finish
from .colours import Paints, resized
from .lighting import NEUTRAL_LIGHT, NO_SAMPLES

MAX_FRAMES = 32
THIN_GLASS, THICK_GLASS = 0.33, 0.66  # opacities


@dataclass(frozen=True)
class Reel:
    """The frames of a texture. Most have only one."""

    names: tuple[str, ...]
    full_bright: bool  # as everything solid is in a map without light

    def picture(self, paints: Paints) -> Table:
        """The frames one above the other, all at the size of the first."""
        frames = [paints.texture(name) for name in self.names]
        picture = np.concatenate([resized(frame, *frames[0].shape[:2]) for frame in frames])
        return np.minimum(picture * (255 / NEUTRAL_LIGHT), 255) if self.full_bright else picture


@dataclass(frozen=True)
class Texturing:
    """Where the faces' texels have been put. The rows are as in `Face`, one for each face."""

    axes: Table  # [faces, 2, 4], for s and t
    base: Table
    size: Table  # [faces, 2], the width and the height
    frame_size: Table
    atlas: Table
    sky: int
    finest_mip: int


class Surfaces:
    """Every array has a row for each face of the map."""

    def __init__(self, bsp: Bsp) -> None:
        self.bsp = bsp
        textures = bsp.faces["texture"]
        flags = bsp.textures["flags"][textures]
        self.planes = _planes(bsp)
        self.axes = bsp.textures["axes"][textures].astype(np.float64)
        self.opacity = np.where(flags & Surface.THIN_GLASS, THIN_GLASS, THICK_GLASS)

        finish = _finishes(bsp, flags)
        is_sky = finish == Finish.SKY
        self.is_textured = (flags & Surface.NO_DRAW == 0) & ~is_sky
        self.is_drawn = self.is_textured | is_sky  # the sky hides things too
        self.is_lit = self.is_textured & (finish & Finish.TILED == 0)

        # Style 0 counts as constant. Each other style is a layer on top of it.
        self.constant_samples, self.styles, self.layer_samples = _light_layers(bsp.lightmaps)
        self.layers = (self.styles != NO_STYLE).sum(1) * self.is_lit
        self.finish = finish | np.where(self.layers > 0, Finish.STYLED, 0)

        used = np.unique(textures[self.is_textured]).tolist()
        self._reels = {number: _reel(bsp, number) for number in used}
        self.frames = self.by_face({reel: [len(reel.names)] for reel in self._reels.values()}, 1)[0]

    def reels(self, faces: Table) -> list[Reel]:
        """Those that the faces of a mask show, each once."""
        numbers = np.unique(self.bsp.faces["texture"][faces]).tolist()
        return list(dict.fromkeys(self._reels[number] for number in numbers))

    def by_face(self, facts: dict[Reel, list[int]], count: int) -> Table:
        """[count, faces]: some numbers about each face's reel, or ones if there are none."""
        rows = np.ones((len(self.bsp.textures), count), np.int64)
        for number, reel in self._reels.items():
            rows[number] = facts.get(reel, 1)
        columns: Table = rows[self.bsp.faces["texture"]].T
        return columns

    def light_blocks(self) -> tuple[Table, Table, Table]:
        """For the constant light of each lit face, and then for each of its layers: the face, the
        block's number on it, and the first sample of the layer."""
        face, number = np.nonzero(np.arange(5) < ((1 + self.layers) * self.is_lit)[:, None])
        return face, number, np.where(number, self.layer_samples[face, number - 1], NO_SAMPLES)


def placement(address: int, reel: Reel, picture: Table) -> list[int]:
    """A reel's address in an atlas, and the width and the height of one frame."""
    return [address, picture.shape[1], picture.shape[0] // len(reel.names)]


def _planes(bsp: Bsp) -> Table:
    """[faces, 4]: the normal and the offset, positive in front."""
    planes = bsp.planes[bsp.faces["plane"]]
    forms: Table = np.column_stack([planes["normal"], -planes["distance"]]).astype(np.float64)
    return forms * np.where(bsp.faces["reversed"] != 0, -1, 1)[:, None]


def _finishes(bsp: Bsp, flags: Table) -> Table:
    is_glass = flags & (Surface.THIN_GLASS | Surface.THICK_GLASS) != 0
    is_unlit = (flags & (Surface.WARP | Surface.FLOWING) != 0) | (not len(bsp.light))
    is_unlit |= is_glass & (bsp.lightmaps["styles"][:, 0] == NO_STYLE)
    finish = (
        is_unlit * Finish.TILED
        | (flags & Surface.WARP != 0) * Finish.WARPS
        | (flags & Surface.FLOWING != 0) * Finish.FLOWS
        | is_glass * Finish.TRANSLUCENT
    )
    return np.where(flags & Surface.SKY != 0, Finish.SKY, finish)


def _light_layers(lightmaps: Table) -> tuple[Table, Table, Table]:
    """The first sample of style 0; the other styles, moved to the front; and theirs."""
    styles, area = lightmaps["styles"], lightmaps["width"] * lightmaps["height"]
    samples = lightmaps["first"][:, None] + area[:, None] * np.arange(styles.shape[1])
    constant = np.where(styles == 0, samples, NO_SAMPLES).max(1)
    changing = np.where(styles == 0, NO_STYLE, styles)
    order = np.argsort(changing == NO_STYLE, axis=1, kind="stable")
    return constant, np.take_along_axis(changing, order, 1), np.take_along_axis(samples, order, 1)


def _reel(bsp: Bsp, number: int) -> Reel:
    chain, following = [number], bsp.textures["next"]
    while (link := int(following[chain[-1]])) > 0 and link not in chain and len(chain) < MAX_FRAMES:
        chain.append(link)
    is_liquid = bsp.textures["flags"][number] & Surface.WARP
    names = tuple(bsp.texture_names[link] for link in chain)
    return Reel(names, full_bright=not (len(bsp.light) or is_liquid))
