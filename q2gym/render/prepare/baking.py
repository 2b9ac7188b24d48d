"""Multiplies a texture by a lightmap, into a face's own block of the atlas."""

from ...engine.geometry import ONE, ZERO, Vec3
from ...jit import Array, Byte, Struct, inline, rule
from ..scenery import COARSEST_MIP

NO_SAMPLES = -1
SAMPLE_GAIN = 1.5
NEUTRAL_LIGHT = 128  # shows a texture as it is, and 255 twice as bright
LEAST_LIGHT = 4  # keeps some colour for dynamic lights to bring out
TONE_STEPS = 8  # entries of the tone table for each level of a channel


class Bake(Struct):
    """One block: the constant light on a face, or what one more style adds to that."""

    address: int
    width: int
    height: int
    left: int  # where it starts in the repeating texture
    top: int
    texture: int  # its first texel; the mips follow each other
    texture_width: int
    texture_height: int
    across: Vec3  # (s, t, 1) dotted with these is the place in the lightmap
    down: Vec3
    samples_across: int
    samples_down: int
    constant: int  # first samples, or `NO_SAMPLES`
    extra: int


@rule
def bake(
    jobs: Array[Bake],
    texels: Array[int],
    light: Array[Byte],
    tones: Array[Byte],
    atlas: Array[int],
    finest: int,
) -> None:
    for job in jobs:
        texture = job.texture
        for mip in range(COARSEST_MIP + 1):
            if mip >= finest:
                _bake_mip(job, texels, texture, light, tones, atlas, mip)
            texture += job.texture_width * job.texture_height >> 2 * mip


@rule
def _bake_mip(
    job: Bake,
    texels: Array[int],
    texture: int,
    light: Array[Byte],
    tones: Array[Byte],
    atlas: Array[int],
    mip: int,
) -> None:
    width, size = job.width >> mip, 1 << mip
    repeat_width, repeat_height = job.texture_width >> mip, job.texture_height >> mip
    for row in range(job.height >> mip):
        source = texture + ((job.top >> mip) + row) % repeat_height * repeat_width
        target, u = (job.address >> 2 * mip) + row * width, (job.left >> mip) % repeat_width
        for column in range(width):
            place = Vec3((column + 0.5) * size, (row + 0.5) * size, 1)
            x, y, texel = place.dot(job.across), place.dot(job.down), texels[source + u]
            u = u + 1 if u + 1 < repeat_width else 0
            constant = _sample(job, light, job.constant, x, y)
            value = _lit(tones, texel, constant)
            if job.extra != NO_SAMPLES:
                value = _gain(
                    value, _lit(tones, texel, constant + _sample(job, light, job.extra, x, y))
                )
            atlas[target + column] = value


@inline
def _sample(job: Bake, light: Array[Byte], first: int, x: float, y: float) -> Vec3:
    if first == NO_SAMPLES:
        return ZERO
    x, y = min(max(x, 0), job.samples_across - 1), min(max(y, 0), job.samples_down - 1)
    column, row = int(x), int(y)
    at, right = first + row * job.samples_across + column, int(column + 1 < job.samples_across)
    below = at + (job.samples_across if row + 1 < job.samples_down else 0)
    upper = _colour(light, at).toward(_colour(light, at + right), x - column)
    lower = _colour(light, below).toward(_colour(light, below + right), x - column)
    return upper.toward(lower, y - row) * SAMPLE_GAIN


@inline
def _colour(light: Array[Byte], sample: int) -> Vec3:
    return Vec3(light[3 * sample], light[3 * sample + 1], light[3 * sample + 2])


@inline
def _lit(tones: Array[Byte], texel: int, light: Vec3) -> int:
    """Too much light keeps its hue."""
    light = light.clamped(ONE * LEAST_LIGHT, ONE * 1e6)
    light *= min(255 / light.largest(), 1)
    steps = Vec3(texel & 255, texel >> 8 & 255, texel >> 16 & 255).times(light) * (
        TONE_STEPS / NEUTRAL_LIGHT
    )
    red, green, blue = tones[int(steps.x)], tones[int(steps.y)], tones[int(steps.z)]
    return red | green << 8 | blue << 16 | int(light.largest()) << 24


@inline
def _gain(before: int, after: int) -> int:
    """Byte by byte, and never negative."""
    gain = 0
    for shift in range(0, 32, 8):
        gain |= max((after >> shift & 255) - (before >> shift & 255), 0) << shift
    return gain
