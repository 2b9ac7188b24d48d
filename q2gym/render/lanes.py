"""Small tools for eight numbers at a time."""

from __future__ import annotations

from ..engine.geometry import Vec3
from ..jit import Array, Value, inline
from ..jit.simd import (
    Floats,
    Ints,
    Shuffle,
    floor,
    load_halves,
    minimum,
    store_halves,
)

LANE = Ints(0, 1, 2, 3, 4, 5, 6, 7)
NEXT_LANE = Shuffle((1, 2, 3, 4, 5, 6, 7, 0))
SWAP_PAIRS = Shuffle((1, 0, 3, 2, 5, 4, 7, 6))
SWAP_HALVES = Shuffle((4, 5, 6, 7, 0, 1, 2, 3))
ZIP_LOW, ZIP_HIGH = Shuffle((0, 8, 1, 9, 4, 12, 5, 13)), Shuffle((2, 10, 3, 11, 6, 14, 7, 15))
PAIR_LOW, PAIR_HIGH = Shuffle((0, 1, 8, 9, 4, 5, 12, 13)), Shuffle((2, 3, 10, 11, 6, 7, 14, 15))


class Triple(Value):
    """Eight points, or eight colours from 0 to 255."""

    x: Floats
    y: Floats
    z: Floats

    @inline
    def __add__(self, other: Triple) -> Triple:
        return Triple(self.x + other.x, self.y + other.y, self.z + other.z)

    @inline
    def __sub__(self, other: Triple) -> Triple:
        return Triple(self.x - other.x, self.y - other.y, self.z - other.z)

    @inline
    def __mul__(self, scale: Floats) -> Triple:
        return Triple(self.x * scale, self.y * scale, self.z * scale)

    @inline
    def times(self, scale: Vec3) -> Triple:
        return Triple(self.x * scale.x, self.y * scale.y, self.z * scale.z)

    @inline
    def along(self, axis: Vec3) -> Floats:
        return self.x * axis.x + self.y * axis.y + self.z * axis.z

    @inline
    def dot(self, other: Triple) -> Floats:
        return self.x * other.x + self.y * other.y + self.z * other.z


@inline
def spread(vector: Vec3) -> Triple:
    """The same in every lane."""
    return Triple(Floats(vector.x), Floats(vector.y), Floats(vector.z))


@inline
def unpack(packed: Ints) -> Triple:
    """The low three bytes."""
    return Triple(Floats(packed & 255), Floats(packed >> 8 & 255), Floats(packed >> 16 & 255))


@inline
def pack(colours: Triple) -> Ints:
    """They must not be negative."""
    red, green = Ints(minimum(colours.x, 255)), Ints(minimum(colours.y, 255))
    return red | green << 8 | Ints(minimum(colours.z, 255)) << 16


@inline
def mix(behind: Ints, front: Ints, share: Ints) -> Ints:
    """Packed colours, where `share` of 256 is the front's. Red and blue go together."""
    rest = 256 - share
    outer = (behind & 0xFF00FF) * rest + (front & 0xFF00FF) * share
    green = (behind & 0xFF00) * rest + (front & 0xFF00) * share
    return outer >> 8 & 0xFF00FF | green >> 8 & 0xFF00


@inline
def transpose(a: Floats, b: Floats, c: Floats, d: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The 4 × 4 matrix in each half."""
    a, b, c, d = ZIP_LOW(a, b), ZIP_HIGH(a, b), ZIP_LOW(c, d), ZIP_HIGH(c, d)
    return PAIR_LOW(a, c), PAIR_HIGH(a, c), PAIR_LOW(b, d), PAIR_HIGH(b, d)


@inline
def gather_records(
    table: Array[float], at: Ints, skip: int
) -> tuple[Floats, Floats, Floats, Floats]:
    """The four floats that start `skip` after each lane's index, in eight loads."""
    return transpose(
        load_halves(table, skip + at[0], skip + at[4]),
        load_halves(table, skip + at[1], skip + at[5]),
        load_halves(table, skip + at[2], skip + at[6]),
        load_halves(table, skip + at[3], skip + at[7]),
    )


@inline
def store_records(table: Array[float], at: int, a: Floats, b: Floats, c: Floats, d: Floats) -> None:
    """Eight consecutive records of four floats."""
    a, b, c, d = transpose(a, b, c, d)
    store_halves(table, at, at + 16, a)
    store_halves(table, at + 4, at + 20, b)
    store_halves(table, at + 8, at + 24, c)
    store_halves(table, at + 12, at + 28, d)


@inline
def least_of_each(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """The least lane of a, of b, of c and of d, in both halves."""
    a, c = minimum(ZIP_LOW(a, b), ZIP_HIGH(a, b)), minimum(ZIP_LOW(c, d), ZIP_HIGH(c, d))
    a = minimum(PAIR_LOW(a, c), PAIR_HIGH(a, c))
    return minimum(a, SWAP_HALVES(a, a))


@inline
def sine(turns: Floats) -> Floats:
    """Of whole turns, within 6%: two parabolas stand in for it."""
    phase = turns - floor(turns) - 0.5
    return phase * (abs(phase) * 16 - 8)
