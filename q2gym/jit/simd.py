"""Eight numbers at a time, for the renderer.

These compile to LLVM's generic vectors, so they run on any processor. Arithmetic and comparisons
work lane by lane, and a plain number stands for eight of itself. Unlike scalar arithmetic, a
multiply and an add may be fused, so results can differ in the last bit between processors.

In Python a vector is only a constant, and the functions cannot be called.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from . import kinds
from .arrays import Array
from .kinds import Byte, Kind


class Vector:
    """Made from eight numbers, or from one, or by converting another vector (floats truncate)."""

    def __init__(self, *lanes: Any) -> None:
        self.lanes = lanes * (kinds.LANE_COUNT if len(lanes) == 1 else 1)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.lanes}"


class Bools(Vector):
    """The result of a comparison. `Bools(n)` takes its lanes from the low eight bits of n."""

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.BOOLS

    if TYPE_CHECKING:

        def __and__(self, other: Bools) -> Bools: ...
        def __or__(self, other: Bools) -> Bools: ...
        def __invert__(self) -> Bools: ...


class Ints(Vector):
    """32-bit signed integers. A shift by 32 or more gives an undefined lane."""

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.INTS

    if TYPE_CHECKING:

        def __getitem__(self, lane: int) -> int: ...
        def __add__(self, other: Ints | int) -> Ints: ...
        def __radd__(self, other: int) -> Ints: ...
        def __sub__(self, other: Ints | int) -> Ints: ...
        def __rsub__(self, other: int) -> Ints: ...
        def __mul__(self, other: Ints | int) -> Ints: ...
        def __and__(self, other: Ints | int) -> Ints: ...
        def __or__(self, other: Ints | int) -> Ints: ...
        def __xor__(self, other: Ints | int) -> Ints: ...
        def __lshift__(self, other: Ints | int) -> Ints: ...
        def __rlshift__(self, other: int) -> Ints: ...
        def __rshift__(self, other: Ints | int) -> Ints: ...
        def __rrshift__(self, other: int) -> Ints: ...
        def __invert__(self) -> Ints: ...
        def __lt__(self, other: Ints | int) -> Bools: ...
        def __gt__(self, other: Ints | int) -> Bools: ...
        def __ge__(self, other: Ints | int) -> Bools: ...
        def __eq__(self, other: Ints | int) -> Bools: ...  # type: ignore[override]
        def __ne__(self, other: Ints | int) -> Bools: ...  # type: ignore[override]


class Floats(Vector):
    @classmethod
    def _kind(cls) -> Kind:
        return kinds.FLOATS

    if TYPE_CHECKING:

        def __getitem__(self, lane: int) -> float: ...
        def __add__(self, other: Floats | float) -> Floats: ...
        def __radd__(self, other: float) -> Floats: ...
        def __sub__(self, other: Floats | float) -> Floats: ...
        def __rsub__(self, other: float) -> Floats: ...
        def __mul__(self, other: Floats | float) -> Floats: ...
        def __rmul__(self, other: float) -> Floats: ...
        def __truediv__(self, other: Floats | float) -> Floats: ...
        def __rtruediv__(self, other: float) -> Floats: ...
        def __neg__(self) -> Floats: ...
        def __abs__(self) -> Floats: ...
        def __lt__(self, other: Floats | float) -> Bools: ...
        def __le__(self, other: Floats | float) -> Bools: ...
        def __gt__(self, other: Floats | float) -> Bools: ...
        def __ge__(self, other: Floats | float) -> Bools: ...


V = TypeVar("V", Ints, Floats)


@dataclass(frozen=True)
class Shuffle:
    """A function that picks lanes: 0 to 7 from its first vector, 8 to 15 from its second."""

    lanes: tuple[int, ...]

    def __call__(self, first: V, second: V) -> V:
        _compiled_only()


def minimum(first: V, second: V | float) -> V:
    """Where `first` is NaN this gives `second`, so clamping also removes NaN."""
    _compiled_only()


def maximum(first: V, second: V | float) -> V:
    """Where `first` is NaN this gives `second`."""
    _compiled_only()


def where(condition: Bools, chosen: V | float, otherwise: V | float) -> V:
    _compiled_only()


def floor(vector: Floats) -> Floats:
    _compiled_only()


def ceil(vector: Floats) -> Floats:
    _compiled_only()


def sqrt(vector: Floats) -> Floats:
    _compiled_only()


def bits(condition: Bools) -> int:
    """Lane k as bit k."""
    _compiled_only()


def nonzero_bytes(vector: Ints) -> int:
    """Whether byte k of the 32 is set, as bit k."""
    _compiled_only()


def as_ints(vector: Floats) -> Ints:
    """The same bits. Positive floats keep their order, and the result is close to a logarithm."""
    _compiled_only()


def as_floats(vector: Ints) -> Floats:
    _compiled_only()


@overload
def load(array: Array[int], index: int) -> Ints: ...
@overload
def load(array: Array[float], index: int) -> Floats: ...
def load(array: Array[Any], index: int) -> Vector:
    """Eight consecutive items."""
    _compiled_only()


@overload
def load_halves(array: Array[int], low: int, high: int) -> Ints: ...
@overload
def load_halves(array: Array[float], low: int, high: int) -> Floats: ...
def load_halves(array: Array[Any], low: int, high: int) -> Vector:
    """Four consecutive items from each of two places."""
    _compiled_only()


@overload
def gather(array: Array[int], indices: Ints) -> Ints: ...
@overload
def gather(array: Array[float], indices: Ints) -> Floats: ...
def gather(array: Array[Any], indices: Ints) -> Vector:
    _compiled_only()


def store(array: Array[Any], index: int, vector: Vector) -> None:
    """Write eight consecutive items. Into an array of bytes or shorts, `Ints` are truncated."""
    _compiled_only()


def store_where(array: Array[Any], index: int, condition: Bools, vector: Vector) -> None:
    _compiled_only()


def store_halves(array: Array[Any], low: int, high: int, vector: Vector) -> None:
    _compiled_only()


def store_rgb(array: Array[Byte], index: int, colours: Ints) -> None:
    """Write the low three bytes of each lane, 24 in all."""
    _compiled_only()


def prefetch(array: Array[Any], index: int, offset: int) -> None:
    """Start to bring an item into the cache, from a byte `offset`. Any index is harmless."""
    _compiled_only()


def _compiled_only() -> NoReturn:
    raise TypeError("vector functions can be used only inside a rule")
