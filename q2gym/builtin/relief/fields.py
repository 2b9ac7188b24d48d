"""Random numbers, noise and filters, on arrays whose edges wrap round."""

import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]  # float32, [rows, columns] or something that broadcasts to it


def seed_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def random_values(seed: int, *shape: int) -> Field:
    """Uniform in [0, 1). It hashes a counter, since NumPy's streams may change between versions."""
    bits = np.arange(math.prod(shape), dtype=np.uint32) + np.uint32(seed_of(str(seed)))
    for multiplier in (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35):
        bits *= np.uint32(multiplier)
        bits ^= bits >> np.uint32(15)
    return ((bits >> np.uint32(8)).astype(np.float32) / (1 << 24)).reshape(shape)


def ramp(values: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, and constant beyond them."""
    return np.clip((values - low) / (high - low), 0, 1)


def clouds(
    seed: int, shape: tuple[int, int], cells: tuple[int, int], octaves: int, fade: float = 0.6
) -> Field:
    """Noise with a mean of 0 and a deviation near 1. `cells` counts its largest blobs per axis."""
    total, weight, power = np.zeros(shape, np.float32), 1.0, 0.0
    for octave in range(octaves):
        counts = [min(count << octave, side) for count, side in zip(cells, shape, strict=True)]
        layer = random_values(seed + 101 * octave, *counts) - 0.5
        for axis in (1, 0):
            layer = _stretched(layer, axis, shape[axis], shift=0.37 * (octave + 1))
        total += weight * layer
        weight, power = weight * fade, power + weight * weight
    return total * (4.6 / math.sqrt(power))


def _stretched(values: Field, axis: int, size: int, shift: float) -> Field:
    places = np.arange(size) * values.shape[axis] / size + shift
    before = places.astype(int)
    share = np.expand_dims((places - before).astype(np.float32), 1 - axis)
    low, high = (values.take(before + step, axis, mode="wrap") for step in (0, 1))
    smooth: Field = low + (high - low) * (share * share * (3 - 2 * share))
    return smooth


def sampled(field: Field, rows: Field, columns: Field) -> Field:
    """Its values between samples."""
    top, left = np.floor(rows), np.floor(columns)
    down, across = rows - top, columns - left
    row, column = top.astype(int) % field.shape[0], left.astype(int) % field.shape[1]
    wrapped = np.pad(field, (0, 1), "wrap")
    upper, lower = (
        wrapped[line, column] * (1 - across) + wrapped[line, column + 1] * across
        for line in (row, row + 1)
    )
    between: Field = upper + (lower - upper) * down
    return between


def blurred(field: Field, reach: int) -> Field:
    """`reach` is in samples, and a power of two."""
    while reach:
        for axis in (-2, -1):
            field = (np.roll(field, reach, axis) + np.roll(field, -reach, axis) + field) / 3
        reach //= 2
    return field


def smeared(field: Field, reach: int) -> Field:
    """Each value runs down for about twice `reach` samples, fading as it goes."""
    step = 1
    while step <= reach:
        field = np.maximum(field, np.roll(field, step, 0) * (1 - 0.5 * step / reach))
        step *= 2
    return field
