"""From a patch to its blocks of pixels, and from a pixel to its texel."""

import numpy as np

from ..jit import Array, Value, array_of, inline
from ..jit.simd import (
    Bools,
    Floats,
    Ints,
    as_ints,
    floor,
    load,
    maximum,
    minimum,
    nonzero_bytes,
    store,
    where,
)
from .camera import Camera, Slope
from .canvas import Canvas, Patch
from .lanes import SWAP_PAIRS
from .scenery import COARSEST_MIP, Face

NIBBLES = 0x0F0F0F0F
# Where block k of a tile is. The order is the one in which `open_patch` finds them cheaply.
_BLOCKS, _LANES = np.c_[:32], np.arange(8)
_LEFT, _TOP = _BLOCKS % 4 * 8 + (_BLOCKS & 4), _BLOCKS // 8 * 2
BLOCK_LEFT: Array[int] = array_of(_LEFT.astype(np.int32))
COLUMNS: Array[float] = array_of((_LEFT + _LANES % 4).astype(np.float32))
ROWS: Array[float] = array_of((_TOP + _LANES // 4).astype(np.float32))
ROUNDED_LOG = 255 << 22  # makes the bits of a float stand in for its logarithm


class Block(Value):
    at: int  # in the canvas
    inside: Bools
    column: Floats
    row: Floats


@inline
def open_patch(canvas: Canvas, patch: Patch) -> int:
    """Note a mask for each of its 32 blocks. Returns a bit for each block that has any pixel."""
    rows = patch.rows
    other = SWAP_PAIRS(rows, rows)
    odd, even = other >> 4 & NIBBLES | rows & ~NIBBLES, rows & NIBBLES | other << 4 & ~NIBBLES
    masks = where(Bools(0b10101010), odd, even)
    store(canvas.block_words, 0, masks)
    return nonzero_bytes(masks)


@inline
def block_of(canvas: Canvas, stride: int, left: int, top: int, number: int) -> Block:
    """A block of the open patch, whose corner is at `left` and `top`."""
    at = (top + (number >> 3) * 2) * stride + 2 * (left + BLOCK_LEFT[number])
    inside = Bools(canvas.block_masks[number])
    return Block(at, inside, load(COLUMNS, 8 * number) + left, load(ROWS, 8 * number) + top)


class Mapping(Value):
    """How a face's texels lie on the screen."""

    nearness: Slope  # 1 / depth
    s: Slope  # divided by the depth
    t: Slope
    base: int
    width: int
    height: int
    mip_bias: int

    @inline
    def mip_at(self, nearness: Floats, finest: int) -> Ints:
        """A pixel covers density × depth³ / (focal² × the eye's height above the plane) texels."""
        mip = (self.mip_bias - as_ints(nearness) - (as_ints(nearness) >> 1)) >> 23
        return minimum(maximum(mip, finest), COARSEST_MIP)

    @inline
    def wrapped(self, s: Floats, t: Floats) -> tuple[Floats, Floats]:
        """For texels that repeat."""
        width, height = float(self.width), float(self.height)
        return s - floor(s * (1 / width)) * width, t - floor(t * (1 / height)) * height

    @inline
    def address(self, s: Floats, t: Floats, mip: Ints) -> Ints:
        """Always within the face's own texels, even for NaN."""
        column = Ints(minimum(maximum(s, 0), self.width - 1))
        row = Ints(minimum(maximum(t, 0), self.height - 1))
        return ((self.base >> mip) + (row >> mip) * self.width + column) >> mip


@inline
def mapping_of(camera: Camera, face: Face, frame: int) -> Mapping:
    height = face.plane.at(camera.eye)
    nearness = camera.slope_along(face.plane.axis * (-1 / height))
    s = camera.slope_along(face.s.axis).plus(nearness, face.s.at(camera.eye))
    t = camera.slope_along(face.t.axis).plus(nearness, face.t.at(camera.eye))
    base = face.base
    if face.frames > 1:
        base += frame % face.frames * face.frame_size
    footprint = Floats(face.density / (height * camera.focal * camera.focal))
    bias = (as_ints(footprint)[0] >> 1) + ROUNDED_LOG
    return Mapping(nearness, s, t, base, face.width, face.height, bias)
