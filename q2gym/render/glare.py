"""Dynamic lights on the level, as one pass over the screen. They cast no shadow."""

from ..engine.geometry import ONE, Box
from ..jit import inline, kernel
from ..jit.simd import (
    Floats,
    Ints,
    as_floats,
    as_ints,
    bits,
    load,
    maximum,
    minimum,
    sqrt,
    store_where,
)
from .camera import Rect
from .canvas import BLOCK_COLUMNS, BLOCK_ROWS, Canvas
from .lanes import Triple, pack, spread, unpack
from .painting import box_shows
from .scene import Light

# The original adds the distances across and along a face, and drops what is left below 32. This
# falloff over the straight distance comes close without knowing the face.
FALLOFF, THRESHOLD = 1.25, 16
BITS_OF_ONE = 127 << 23


@kernel
def shine_lights(canvas: Canvas, gamma: float) -> None:
    """A pixel is scaled by how much the lights add to the level that is baked into it."""
    camera, stride = canvas.camera, canvas.stride
    count, rect = _keep_visible_lights(canvas)
    for row in range(rect.top & -2, rect.bottom, 2):
        for column in range(rect.left & -4, rect.right, 4):
            at = row * stride + 2 * column
            depth = 1 / load(canvas.nearness, at)
            way = camera.rays(BLOCK_COLUMNS + column, BLOCK_ROWS + row) * depth
            gain, reached = Triple(Floats(0), Floats(0), Floats(0)), 0
            for index in range(count):
                light = canvas.seen_lights[index]
                apart = way - spread(light.origin)
                squared = apart.dot(apart)
                if lanes := bits(squared < light.radius * light.radius):
                    gain += spread(light.colour) * maximum(light.radius - sqrt(squared), 0)
                    reached |= lanes
            if reached:
                _brighten(canvas, at, gain, gamma)


@inline
def _keep_visible_lights(canvas: Canvas) -> tuple[int, Rect]:
    """List the lights that show as they are seen from the eye, with their reach as the radius."""
    camera, scene = canvas.camera, canvas.scene
    count, union = 0, Rect(canvas.width, canvas.height, 0, 0)
    for index in range(scene.light_count):
        light = scene.lights[index]
        reach = (light.radius - THRESHOLD) / FALLOFF
        box = Box(light.origin, light.origin).grown(ONE * reach)
        if reach > 0 and box_shows(canvas, camera, box):
            rect = camera.rect_around(camera.project_box(box))
            union = Rect(
                min(union.left, rect.left), min(union.top, rect.top),
                max(union.right, rect.right), max(union.bottom, rect.bottom),
            )  # fmt: skip
            canvas.seen_lights[count] = Light(
                light.origin - camera.eye, reach, light.colour * FALLOFF
            )
            count += 1
    return count, union


@inline
def _brighten(canvas: Canvas, at: int, gain: Triple, gamma: float) -> None:
    packed = load(canvas.colours, at)
    level, colour = Floats(packed >> 24 & 255), unpack(packed)
    ratio, most = gain * (1 / level), 255 / level
    lit = Triple(
        colour.x * _power(minimum(ratio.x + 1, most), gamma),
        colour.y * _power(minimum(ratio.y + 1, most), gamma),
        colour.z * _power(minimum(ratio.z + 1, most), gamma),
    )
    store_where(canvas.colours, at, level > 0, pack(lit))


@inline
def _power(base: Floats, exponent: float) -> Floats:
    """Within a few per cent, and exact for a base of 1."""
    return as_floats(Ints(Floats(as_ints(base) - BITS_OF_ONE) * exponent) + BITS_OF_ONE)
