"""The leaner way to draw: textures are shared by all levels, and each keeps only its lightmaps."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...assets import GameData
from ...engine.geometry import ONE
from ...engine.loader import table_of
from ...errors import FormatError
from ...formats.binary import Table
from ...jit import Array, Byte, Struct, array_of, rule
from ..lightmaps import MAX_SAMPLES, UNLIT
from ..scenery import Lightmap
from .atlas import Atlas, area_of
from .colours import Paints
from .lighting import NEUTRAL_LIGHT, NO_SAMPLES, gain, light_of, limited, tone_table, toned
from .surfaces import Reel, Surfaces, Texturing, placement

SHARED_CAPACITY = 24 << 20  # texels: thousands of textures
LEAST_SHEET_WIDTH = 256  # samples

_lock = threading.Lock()


class SharedAtlas:
    """It only ever grows, so levels can be drawn from it while others are being added."""

    def __init__(self, data: GameData, gamma: float, finest_mip: int) -> None:
        self._paints, self.atlas = Paints(data), Atlas(SHARED_CAPACITY, gamma, finest_mip)
        self.skies: dict[str, int] = {}
        self.reels: dict[Reel, list[int]] = {}

    def include(self, sky: str, reels: Sequence[Reel]) -> None:
        """When it is full, it starts again. Levels that have the old atlas keep it."""
        skies = {} if sky in self.skies else {sky: self._paints.sky(sky)}
        pictures = {reel: reel.picture(self._paints) for reel in reels if reel not in self.reels}
        needed = sum(map(area_of, (*skies.values(), *pictures.values())))
        if needed > self.atlas.room:
            self.atlas = Atlas(SHARED_CAPACITY + needed, self.atlas.gamma, self.atlas.finest)
            self.skies, self.reels = {}, {}
            self.include(sky, reels)
            return
        for name, picture in skies.items():
            self.skies[name] = self.atlas.add(picture)
        for reel, picture in pictures.items():
            self.reels[reel] = placement(self.atlas.add(picture), reel, picture)


_shared_atlas = lru_cache(maxsize=8)(SharedAtlas)


def shared_texturing(
    surfaces: Surfaces, data: GameData, sky: str, gamma: float, finest_mip: int
) -> Texturing:
    reels = surfaces.reels(surfaces.is_textured)
    with _lock:
        shared = _shared_atlas(data, gamma, finest_mip)
        shared.include(sky, reels)
        base, width, height = surfaces.by_face(shared.reels, 3)
        texels, sky_address = shared.atlas.texels, shared.skies[sky]
    size = np.column_stack([width, height])
    return Texturing(surfaces.axes, base, size, width * height, texels, sky_address, finest_mip)


class Block(Struct):
    """The constant light on a face, or what one more style adds to that."""

    first: int  # in the sheet
    width: int
    height: int
    constant: int  # first samples in the map, or `NO_SAMPLES`
    extra: int


def light_sheet(surfaces: Surfaces, gamma: float) -> tuple[Table, Table]:
    """A `Lightmap` for each face, and the sheet of samples that they lie on, as [rows, width]."""
    given, is_lit = surfaces.bsp.lightmaps, surfaces.is_lit
    has_samples = is_lit & ((surfaces.constant_samples != NO_SAMPLES) | (surfaces.layers > 0))
    width, height = (np.where(has_samples, given[side], 1) for side in ("width", "height"))
    heights = (height * (1 + surfaces.layers) * is_lit).astype(np.int32)
    order = np.argsort(-heights, kind="stable")[: is_lit.sum()].astype(np.int32)
    stride, first = int(width.max(initial=LEAST_SHEET_WIDTH)), np.full(len(given), UNLIT, np.int32)
    rows = _shelve(array_of(order), array_of(width), array_of(heights), stride, array_of(first))
    if rows * stride > MAX_SAMPLES:
        raise FormatError(f"{surfaces.bsp.name}: it has too much light to be drawn unbaked")

    face, number, extra = surfaces.light_blocks()
    blocks = table_of(
        Block,
        first=first[face] + number * height[face] * stride,
        width=width[face],
        height=height[face],
        constant=surfaces.constant_samples[face],
        extra=extra,
    )
    sheet, tones = np.zeros((rows + 2, stride), np.int32), tone_table(gamma)  # reads run over
    _fill(array_of(blocks), array_of(surfaces.bsp.light), array_of(tones), array_of(sheet), stride)
    u, v = given["axes"].swapaxes(0, 1)
    return table_of(Lightmap, u=u, v=v, first=first, width=width, height=height), sheet


@rule
def _shelve(
    order: Array[int], widths: Array[int], heights: Array[int], stride: int, firsts: Array[int]
) -> int:
    """Put rectangles side by side on shelves, the tallest first. Returns the rows in use."""
    top, left, bottom = 0, UNLIT + 1, 1
    for face in order:
        if left + widths[face] > stride:
            top, left = bottom, 0
        firsts[face] = top * stride + left
        left, bottom = left + widths[face], max(bottom, top + heights[face])
    return bottom


@rule
def _fill(
    blocks: Array[Block], samples: Array[Byte], tones: Array[Byte], sheet: Array[int], stride: int
) -> None:
    sheet[UNLIT] = toned(tones, ONE * NEUTRAL_LIGHT, ONE * 0)
    for block in blocks:
        for row in range(block.height):
            for column in range(block.width):
                number = row * block.width + column
                constant = light_of(samples, block.constant, number)
                value = toned(tones, limited(constant), limited(constant))
                if block.extra != NO_SAMPLES:
                    total = limited(constant + light_of(samples, block.extra, number))
                    value = gain(value, toned(tones, total, total))
                sheet[block.first + row * stride + column] = value
