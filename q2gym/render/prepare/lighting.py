"""From a map's samples to levels of light, which run from 0 to 255."""

import numpy as np

from ...engine.geometry import ONE, ZERO, Vec3
from ...formats.binary import Table
from ...jit import Array, Byte, inline

NO_SAMPLES = -1
SAMPLE_GAIN = 1.5
NEUTRAL_LIGHT = 128  # shows a texture as it is, and 255 twice as bright
LEAST_LIGHT = 4  # keeps some colour for dynamic lights to bring out
TONE_STEPS = 8  # entries of the tone table for each level of a channel


def tone_table(gamma: float) -> Table:
    """A channel's byte, by its value × `TONE_STEPS`. Values reach 512, and are clipped at 255."""
    levels = np.minimum((np.arange(512 * TONE_STEPS) + 0.5) / TONE_STEPS / 255, 1)
    tones: Table = (255 * levels**gamma + 0.5).astype(np.uint8)
    return tones


@inline
def light_of(samples: Array[Byte], first: int, number: int) -> Vec3:
    if first == NO_SAMPLES:
        return ZERO
    at = 3 * (first + number)
    return Vec3(samples[at], samples[at + 1], samples[at + 2]) * SAMPLE_GAIN


@inline
def limited(light: Vec3) -> Vec3:
    """Too much light keeps its hue."""
    light = light.clamped(ONE * LEAST_LIGHT, ONE * 1e6)
    return light * min(255 / light.largest(), 1)


@inline
def toned(tones: Array[Byte], colour: Vec3, light: Vec3) -> int:
    """Packed, with the level of the light as the fourth byte."""
    steps = colour * TONE_STEPS
    red, green, blue = tones[int(steps.x)], tones[int(steps.y)], tones[int(steps.z)]
    return red | green << 8 | blue << 16 | int(light.largest()) << 24


@inline
def gain(before: int, after: int) -> int:
    """Byte by byte, and never negative."""
    difference = 0
    for shift in range(0, 32, 8):
        difference |= max((after >> shift & 255) - (before >> shift & 255), 0) << shift
    return difference
