"""From the canvas's blocks to rows of pixels, top row first."""

import math

from ..engine.geometry import Vec3
from ..jit import Array, Byte, Short, Struct, inline, kernel
from ..jit.simd import Floats, Ints, load, load_halves, maximum, minimum, store, store_rgb
from .canvas import Canvas
from .lanes import mix, pack, spread, unpack

MAX_DEPTH = 16384  # map units; the sky's depth
SLOT_SHIFT = 8  # a label on the canvas is a class, and from this bit on an instance


class Pictures(Struct):
    """Where views go, one after another. A kind of picture that is not wanted is left empty."""

    rgb: Array[Byte]
    gray: Array[Byte]
    depth: Array[float]
    labels: Array[Byte]  # the low byte of the canvas's labels
    instances: Array[Short]  # the rest of them
    is_planar: bool  # whether a view's red, green and blue follow each other whole


@inline
def has_colour(pictures: Pictures) -> bool:
    return len(pictures.rgb) + len(pictures.gray) > 0


@inline
def has_labels(pictures: Pictures) -> bool:
    return len(pictures.labels) + len(pictures.instances) > 0


@kernel
def blend_screen(canvas: Canvas, gamma: float) -> None:
    blend, opacity = canvas.scene.blend, Ints(int(256 * min(canvas.scene.blend_opacity, 1)))
    toned = Vec3(math.pow(blend.x, gamma), math.pow(blend.y, gamma), math.pow(blend.z, gamma))
    colour = pack(spread(toned * 255))
    for at in range(0, len(canvas.colours), 8):
        store(canvas.colours, at, mix(load(canvas.colours, at), colour, opacity))


@kernel
def expose(canvas: Canvas, light: float, gamma: float) -> None:
    """As if there were so many times the light."""
    gain = Floats(math.pow(light, gamma))
    for at in range(0, len(canvas.colours), 8):
        store(canvas.colours, at, pack(unpack(load(canvas.colours, at)) * gain))


@kernel
def write_pictures(canvas: Canvas, pictures: Pictures, view: int) -> None:
    width, height, stride = canvas.width, canvas.height, canvas.stride
    _check_room(canvas, pictures, view)
    whole = width & -8
    for row in range(height):
        source, target = (row & -2) * stride + 4 * (row & 1), (view * height + row) * width
        if pictures.is_planar and len(pictures.rgb):
            _write_planes(canvas, pictures.rgb, source, (3 * view * height + row) * width)
        elif len(pictures.rgb):
            for column in range(0, whole, 8):
                store_rgb(
                    pictures.rgb, 3 * (target + column), _colours(canvas, source + 2 * column)
                )
        if len(pictures.gray) or len(pictures.depth) or has_labels(pictures):
            for column in range(0, whole, 8):
                _write_others(canvas, pictures, source + 2 * column, target + column)
        if whole < width:
            _write_rest(canvas, pictures, source + 2 * whole, target + whole, width - whole)


@inline
def _check_room(canvas: Canvas, pictures: Pictures, view: int) -> None:
    """The kernels check nothing."""
    end = (view + 1) * canvas.width * canvas.height
    colours, grays = len(pictures.rgb) // 3, len(pictures.gray)
    for length in (
        colours,
        grays,
        len(pictures.depth),
        len(pictures.labels),
        len(pictures.instances),
    ):
        if view < 0 or 0 < length < end:
            raise ValueError("the pictures have no room for this view")


@inline
def _write_planes(canvas: Canvas, planes: Array[Byte], source: int, target: int) -> None:
    """One row. `target` is its start in the red plane."""
    width, plane = canvas.width, canvas.width * canvas.height
    for column in range(0, width, 8):
        colours = _colours(canvas, source + 2 * column)
        for channel in range(3):
            at, values = target + channel * plane + column, colours >> 8 * channel
            if column + 8 <= width:
                store(planes, at, values)
            else:
                for lane in range(width - column):
                    planes[at + lane] = values[lane]


@inline
def _write_others(canvas: Canvas, pictures: Pictures, source: int, target: int) -> None:
    if len(pictures.gray):
        store(pictures.gray, target, _grays(canvas, source))
    if len(pictures.depth):
        store(pictures.depth, target, _depths(canvas, source))
    if len(pictures.labels):
        store(pictures.labels, target, load_halves(canvas.labels, source, source + 8))
    if len(pictures.instances):
        store(
            pictures.instances, target, load_halves(canvas.labels, source, source + 8) >> SLOT_SHIFT
        )


@inline
def _write_rest(canvas: Canvas, pictures: Pictures, source: int, target: int, count: int) -> None:
    """The last few pixels of a row, one at a time."""
    colours, grays, depths = (
        _colours(canvas, source),
        _grays(canvas, source),
        _depths(canvas, source),
    )
    labels = load_halves(canvas.labels, source, source + 8)
    for lane in range(count):
        at = target + lane
        if len(pictures.rgb) and not pictures.is_planar:
            colour = colours[lane]
            pictures.rgb[3 * at], pictures.rgb[3 * at + 1] = colour, colour >> 8
            pictures.rgb[3 * at + 2] = colour >> 16
        if len(pictures.gray):
            pictures.gray[at] = grays[lane]
        if len(pictures.depth):
            pictures.depth[at] = depths[lane]
        if len(pictures.labels):
            pictures.labels[at] = labels[lane]
        if len(pictures.instances):
            pictures.instances[at] = labels[lane] >> SLOT_SHIFT


@inline
def _colours(canvas: Canvas, at: int) -> Ints:
    """Eight pixels of a row, from two blocks."""
    return load_halves(canvas.colours, at, at + 8)


@inline
def _grays(canvas: Canvas, at: int) -> Ints:
    """Luma, by the weights of ITU-R BT.601."""
    colours = _colours(canvas, at)
    return (
        (colours & 255) * 77 + (colours >> 8 & 255) * 150 + (colours >> 16 & 255) * 29 + 128
    ) >> 8


@inline
def _depths(canvas: Canvas, at: int) -> Floats:
    return minimum(1 / maximum(load_halves(canvas.nearness, at, at + 8), 1 / MAX_DEPTH), MAX_DEPTH)
