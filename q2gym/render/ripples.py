"""The whole picture's wobble under water."""

from ..jit import inline, kernel
from ..jit.simd import Floats, Ints, gather, load, minimum, store
from .canvas import BLOCK_COLUMNS, BLOCK_ROWS, Canvas
from .lanes import sine

# In pixels of a picture that is 320 wide, and a second.
HEIGHT, LENGTH, SPEED = 3, 128, 20


@kernel
def ripple(canvas: Canvas) -> None:
    """Each row is shifted by a wave down the picture, and each column by one across it."""
    colours, spare, stride, scale = canvas.colours, canvas.keys, canvas.stride, canvas.width / 320
    width, height, time = canvas.width, canvas.height, canvas.scene.time
    across, down = width / (width + 2 * HEIGHT * scale), height / (height + 2 * HEIGHT * scale)
    for row in range(0, height, 2):
        rows = BLOCK_ROWS + (row + 0.5)
        shift = _wave(rows, scale, time)
        for column in range(0, stride, 4):
            columns = BLOCK_COLUMNS + (column + 0.5)
            x = Ints(minimum((columns + shift) * across, width - 1))
            y = Ints(minimum((rows + _wave(columns, scale, time)) * down, height - 1))
            source = (y & -2) * stride + (x & -4) * 2 + (y & 1) * 4 + (x & 3)
            store(spare, row * stride + 2 * column, gather(colours, source))
    for at in range(0, len(colours), 8):
        store(colours, at, load(spare, at))
        store(spare, at, Ints(0))


@inline
def _wave(pixels: Floats, scale: float, time: float) -> Floats:
    return (sine(pixels * (1 / (LENGTH * scale)) + time * (SPEED / LENGTH)) + 1) * (HEIGHT * scale)
