import math

import numpy as np
import pytest

from q2gym.jit import allocate_worlds

f32 = np.float32


def test_a_double_is_not_narrowed_by_a_float(define):
    toy = define("""
        @rule
        def expired(stamp: float, time: float) -> bool:
            return stamp < double(time) - 0.3
    """)
    ties = [(float(f32((n - 3) * 0.1)), float(f32(n * 0.1))) for n in range(1000)]
    in_double = [stamp < time - 0.3 for stamp, time in ties]
    assert [toy.expired(*tie) for tie in ties] == in_double
    assert in_double != [f32(stamp) < f32(time) - f32(0.3) for stamp, time in ties]


def test_a_literal_takes_the_width_of_a_float(define):
    toy = define("""
        @rule
        def chain(x: float) -> Double:
            total = 0.0
            if x > 0:
                total += min(x, 0.3) * 0.7 * 1.1 / 0.37 + x * 7
            return total
    """)
    for x in np.random.default_rng(0).uniform(0, 1, 200).astype(f32):
        assert toy.chain(x) == min(x, f32(0.3)) * f32(0.7) * f32(1.1) / f32(0.37) + x * f32(7)


def test_an_inline_rule_gives_python_the_compiled_result(define):
    toy = define("""
        @inline
        def tenth(x: float) -> float:
            return x * 0.1

        @inline
        def count(x: float) -> int:
            return (x > 0) + (x > 1)
    """)
    assert toy.tenth(9) == f32(9) * f32(0.1) != 9 * 0.1
    assert toy.count(2) == 2


def test_scalar_multiply_and_add_are_never_fused(define):
    toy = define("""
        @rule
        def residue(a: float, b: float, c: float) -> float:
            return a * b + c
    """)
    a = f32(1 + 2**-12)
    assert toy.residue(a, a, -(a * a)) == 0


def test_narrow_unsigned_fields_subtract_as_integers(define):
    toy = define("""
        @rule
        def gap(thing: Thing) -> float:
            return float(thing.low - thing.high)
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    thing.low, thing.high = 1, 2
    assert toy.gap(thing) == -1


def test_integers_divide_and_shift_as_in_python(define):
    toy = define("""
        @rule
        def each(a: int, b: int) -> tuple[int, int, int, int, int, int]:
            return a // b, a % b, a >> 1, abs(a), a * 65536 * 40000, int(a / b)
    """)
    for a in range(-7, 8):
        for b in (-3, -1, 2, 5):
            assert toy.each(a, b) == (a // b, a % b, a >> 1, abs(a), a * 65536 * 40000, int(a / b))
    with pytest.raises(ZeroDivisionError, match=r"toy_\d+\.py:\d+: in each"):
        toy.each(1, 0)


def test_conversion_to_int_is_defined_for_every_float(define):
    toy = define("""
        @rule
        def rounded(x: float) -> tuple[int, int, int]:
            return int(x), math.floor(x), math.ceil(x)
    """)
    assert toy.rounded(-1.5) == (-1, -2, -1)
    assert toy.rounded(math.nan) == (0, 0, 0)
    assert toy.rounded(math.inf) == (2**63 - 1,) * 3


def test_math_functions_work_in_double(define):
    toy = define("""
        @rule
        def values(x: float) -> tuple[Double, Double]:
            return math.sqrt(x), math.atan2(x, 3)
    """)
    assert toy.values(2) == (math.sqrt(2), math.atan2(2, 3))


def test_flags_keep_bit_31(define):
    toy = define("""
        @rule
        def toggle(thing: Thing) -> tuple[bool, bool, bool]:
            thing.flags = Flag.KEEP | Flag.GOD
            had = Flag.GOD in thing.flags
            thing.flags &= ~Flag.GOD
            return had, Flag.GOD in thing.flags, thing.flags == Flag.KEEP
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    assert toy.toggle(thing) == (True, False, True)
    assert thing.flags is toy.Flag.KEEP


def test_enums_are_integers(define):
    toy = define("""
        @rule
        def mixed(thing: Thing, n: int) -> float:
            thing.kind = Kind(n)
            match Kind.A if n > 5 else thing.kind:
                case Kind.A:
                    return 0.25 * Kind.B
            return -1 if thing.kind in (Kind.A, Kind.B) else -2
    """)
    thing = allocate_worlds(toy.Place, 1)[0].things[0]
    assert [toy.mixed(thing, n) for n in (1, 2, 3, 9)] == [0.5, -1, -2, 0.5]


def test_vectors_agree_with_numpy(define):
    toy = define("""
        REVERSE = simd.Shuffle((7, 6, 5, 4, 3, 2, 1, 0))

        @rule
        def blend(source: Array[float], indices: Array[int], out: Array[float]) -> int:
            picked = simd.gather(source, simd.load(indices, 0) & 7)
            x = simd.maximum(simd.load(source, 8), 0) * 2 - simd.floor(picked)
            simd.store(out, 0, simd.where(x > 1, REVERSE(x, x), -1))
            simd.store_where(out, 0, Bools(0b11), Floats(Ints(7)))
            return simd.bits(x > 1)
    """)
    random = np.random.default_rng(1)
    source, indices = random.normal(0, 3, 16).astype(f32), random.integers(99, size=8, dtype="i4")
    source[9] = np.nan
    out = np.zeros(8, f32)
    x = np.fmax(source[8:], 0) * 2 - np.floor(source[indices & 7])
    assert toy.blend(source, indices, out) == np.packbits(x > 1, bitorder="little")[0]
    assert out.tolist() == [7, 7, *np.where(x > 1, x[::-1], -1)[2:]]
    with pytest.raises(IndexError):
        toy.blend(source, indices, out[:7])
