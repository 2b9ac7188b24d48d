"""Functions that the compiler knows. Their bodies here say what they do."""

from .arrays import Array
from .kinds import Double, Long
from .text import id_of


def double(value: float) -> Double:
    """Widen a number to 64 bits. Whatever is computed from it is a `Double` too."""
    return float(value)


def key_of(text: str) -> Long:
    """A text's hash, which is never negative."""
    return id_of(text)


def lowest_bit(bits: Long) -> int:
    """The position of the lowest bit that is set. One must be."""
    return (bits & -bits).bit_length() - 1


def take_ticket(counter: Array[int]) -> int:
    """Add 1 to `counter[0]` and return its old value. In compiled code this is atomic."""
    counter[0] += 1
    return counter[0] - 1
