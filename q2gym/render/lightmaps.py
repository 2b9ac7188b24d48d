"""Light for a level that is drawn unbaked, as texture × lightmap.

A pixel's spot is its place on the level's sheet of samples: the index of a sample, and then how
far it is toward the next row and the next column, in sixteenths.
"""

from ..jit import Array, Value, inline
from ..jit.simd import Floats, Ints, load, load_halves, maximum, minimum
from .camera import FLAT, Camera, Slope
from .lanes import PAIR_HIGH, PAIR_LOW, ZIP_LOW, Triple, pack, unpack
from .scenery import Face, Scenery

MAX_SAMPLES = 1 << 23
UNLIT = 0  # the spot of a sample that leaves a texel as it is
STEPS = 16
ALTERNATE_BYTES = 0xFF00FF


class LightMapping(Value):
    """How a face's samples lie on the screen."""

    u: Slope  # in steps, divided by the depth
    v: Slope
    last_u: float
    last_v: float
    first: int
    stride: int
    layer_step: int  # from a spot to the same in the face's next layer

    @inline
    def spot(self, column: Floats, row: Floats, depth: Floats) -> Ints:
        """Always within the face's own samples, even for NaN."""
        u = Ints(minimum(maximum(self.u.at(column, row) * depth, 0), self.last_u))
        v = Ints(minimum(maximum(self.v.at(column, row) * depth, 0), self.last_v))
        return ((v >> 4) * self.stride + (u >> 4) + self.first) << 8 | (v & 15) << 4 | u & 15


NO_LIGHT = LightMapping(FLAT, FLAT, 0, 0, UNLIT, 0, 0)


class Glow(Value):
    """The light on eight pixels, in 256ths."""

    colour: Triple
    level: Ints

    @inline
    def on(self, texels: Ints, scale: float) -> Ints:
        colour, light = unpack(texels) * Floats(scale / 256), self.colour
        lit = Triple(colour.x * light.x + 0.5, colour.y * light.y + 0.5, colour.z * light.z + 0.5)
        return pack(lit) | self.level >> 8 << 24


@inline
def is_unbaked(scenery: Scenery) -> bool:
    return scenery.sample_stride != 0


@inline
def light_mapping_of(scenery: Scenery, camera: Camera, face: Face, nearness: Slope) -> LightMapping:
    lightmap, stride = scenery.lightmaps[face.lightmap], scenery.sample_stride
    u, v = lightmap.u, lightmap.v
    return LightMapping(
        u=camera.slope_along(u.axis * STEPS).plus(nearness, u.at(camera.eye) * STEPS + 0.5),
        v=camera.slope_along(v.axis * STEPS).plus(nearness, v.at(camera.eye) * STEPS + 0.5),
        last_u=(lightmap.width - 1) * STEPS,
        last_v=(lightmap.height - 1) * STEPS,
        first=lightmap.first,
        stride=stride,
        layer_step=lightmap.height * stride << 8,
    )


@inline
def glow_at(samples: Array[int], stride: int, spots: Array[int], at: int) -> Glow:
    """For the eight spots from `at` on, interpolated between four samples each."""
    upper_left, upper_right = _pairs(samples, spots, at, 0)
    lower_left, lower_right = _pairs(samples, spots, at, stride)
    spot = load(spots, at)
    across, down = spot & 15, spot >> 4 & 15
    even = _blend(upper_left, upper_right, lower_left, lower_right, across, down)
    odd = _blend(upper_left >> 8, upper_right >> 8, lower_left >> 8, lower_right >> 8, across, down)
    colour = Triple(Floats(even & 0xFFFF), Floats(odd & 0xFFFF), Floats(even >> 16 & 0xFFFF))
    return Glow(colour, odd >> 16 & 0xFFFF)


@inline
def _pairs(samples: Array[int], spots: Array[int], at: int, skip: int) -> tuple[Ints, Ints]:
    """The sample that is `skip` after each spot's, and the one after that."""
    low = ZIP_LOW(_rows(samples, spots, at, skip), _rows(samples, spots, at + 1, skip))
    high = ZIP_LOW(_rows(samples, spots, at + 2, skip), _rows(samples, spots, at + 3, skip))
    return PAIR_LOW(low, high), PAIR_HIGH(low, high)


@inline
def _rows(samples: Array[int], spots: Array[int], at: int, skip: int) -> Ints:
    """Reading spots from memory is quicker than taking them out of a vector."""
    return load_halves(samples, skip + (spots[at] >> 8), skip + (spots[at + 4] >> 8))


@inline
def _blend(a: Ints, b: Ints, c: Ints, d: Ints, across: Ints, down: Ints) -> Ints:
    """Bytes 0 and 2 of four corners, as two numbers of 16 bits."""
    upper = _between(a & ALTERNATE_BYTES, b & ALTERNATE_BYTES, across)
    return _between(upper, _between(c & ALTERNATE_BYTES, d & ALTERNATE_BYTES, across), down)


@inline
def _between(start: Ints, end: Ints, steps: Ints) -> Ints:
    return (start << 4) + (end - start) * steps
