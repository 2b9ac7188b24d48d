"""One thread's working memory.

Pixels lie in blocks of 4 × 2, one to a vector. Coverage is kept in tiles of 32 × 8, also one to a
vector: a lane for each row, and a bit for each column.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..formats.bsp import MAX_TREE_DEPTH
from ..formats.models import MAX_TRIANGLES, MAX_VERTICES
from ..jit import Array, Byte, Short, Struct, dtype_of, inline
from ..jit.simd import Floats, Ints
from .camera import Camera, Rect
from .scene import MAX_LIGHTS, Light, Scene

MAX_SIDE = 4096  # pixels
MAX_GLASS = 4096  # translucent faces in one view
QUEUE_LENGTH = 16  # faces that are set up together, so that their cache misses overlap
BLOCK_COLUMNS, BLOCK_ROWS = Floats(0, 1, 2, 3, 0, 1, 2, 3), Floats(0, 0, 0, 0, 1, 1, 1, 1)


class Patch(Struct):
    """The part of one face that shows in one tile."""

    rows: Ints
    face: int
    left: Short
    top: Short


class Canvas(Struct):
    width: int
    height: int
    stride: int  # the width, rounded up to two blocks
    tiles_across: int
    camera: Camera
    local: Camera  # the same, in the frame of the model that is being drawn
    scene: Scene
    wants_labels: bool
    seen_lights: Annotated[Array[Light], MAX_LIGHTS]

    colours: Array[int]  # addresses in the atlas at first
    spots: Array[int]  # in the lightmaps of an unbaked level
    nearness: Array[float]  # 1 / depth
    labels: Array[int]
    uncovered: Array[Ints]  # for each tile, the pixels that no face has claimed
    all_pixels: Array[Ints]
    patches: Array[Patch]
    patch_count: int
    glass: Array[int]  # faces, from near to far
    glass_count: int

    stack: Array[int]
    queue: Array[int]
    rects: Array[Rect]
    block_masks: Array[Byte]
    block_words: Array[int]  # the same memory
    block_spots: Annotated[Array[int], 8]
    keys: Array[int]  # for each pixel, the nearest triangle of a model; zero between models
    vertices: Array[float]
    bounds: Array[float]
    slopes: Array[float]

    @inline
    def add_glass(self, face: int) -> None:
        if self.glass_count < MAX_GLASS:
            self.glass[self.glass_count] = face
            self.glass_count += 1

    @inline
    def block_at(self, column: int, row: int) -> int:
        """Where the block starts whose corner is this pixel."""
        return row * self.stride + 2 * column

    @inline
    def pixel_at(self, column: int, row: int) -> int:
        return self.block_at(column & -4, row & -2) + 4 * (row & 1) + (column & 3)


def new_canvas(width: int, height: int, fov: float) -> Canvas:
    """`fov` is horizontal, in degrees."""
    stride = width + -width % 8
    pixels = stride * (height + height % 2)
    inside = np.pad(np.ones((height, width), bool), ((0, -height % 8), (0, -width % 32)))
    words = np.packbits(inside, axis=1, bitorder="little").view(np.int32)
    tiles = words.reshape(len(words) // 8, 8, -1).swapaxes(1, 2).ravel()
    block_masks = _zeros(32, np.uint8)
    canvas = Canvas(
        width=width,
        height=height,
        stride=stride,
        tiles_across=words.shape[1],
        colours=_zeros(pixels, np.int32),
        spots=_zeros(pixels, np.int32),
        nearness=_zeros(pixels, np.float32),
        labels=_zeros(pixels, np.int32),
        uncovered=_zeros(len(tiles), np.int32),
        all_pixels=tiles,
        patches=_zeros(pixels + 1, dtype_of(Patch)),  # each has a pixel of its own
        glass=_zeros(MAX_GLASS, np.int32),
        stack=_zeros(2 * MAX_TREE_DEPTH + 2, np.int32),
        queue=_zeros(MAX_TRIANGLES + 8, np.int32),
        rects=_zeros(QUEUE_LENGTH + 8, dtype_of(Rect)),
        block_masks=block_masks,
        block_words=block_masks.view(np.int32),
        keys=_zeros(pixels, np.int32),
        vertices=_zeros(4 * MAX_VERTICES, np.float32),
        bounds=_zeros(4 * MAX_TRIANGLES, np.float32),
        slopes=_zeros(24 * MAX_TRIANGLES, np.float32),
    )
    for camera in (canvas.camera, canvas.local):
        camera.width, camera.height, camera.focal = width, height, focal_length(width, fov)
    return canvas


def focal_length(width: int, fov: float) -> float:
    return width / 2 / math.tan(math.radians(fov) / 2)


def _zeros(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """Starting on a cache line. Pages that are never touched take no memory."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype)
