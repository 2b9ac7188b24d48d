"""The types that rules know, and how each lies in memory.

An annotation gives a *stored* kind, such as a byte or an embedded struct. Reading one gives its
*held* kind, such as an integer or a pointer, which is what variables and parameters have.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Annotated, Any, TypeVar

import numpy as np

T = TypeVar("T")

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
Unsigned = Annotated[int, np.uint32]
Long = Annotated[int, np.int64]
Double = Annotated[float, np.float64]
Embedded = Annotated[T, "embedded"]  # a resident itself, where a bare one is a reference to it
Shared = Annotated[T, "shared"]  # a pointer to a struct that Python owns and assigns

LANE_COUNT = 8


@dataclass(frozen=True)
class Kind:
    @property
    def held(self) -> Kind:
        return self


@dataclass(frozen=True)
class Nothing(Kind):
    def __str__(self) -> str:
        return "None"


@dataclass(frozen=True)
class Number(Kind):
    dtype: np.dtype[Any]
    enum: type[IntEnum] | type[IntFlag] | None = field(default=None, compare=False)

    @property
    def held(self) -> Kind:
        return INT if self.dtype.kind in "iu" else self

    def __str__(self) -> str:
        return {BOOL: "bool", INT: "int", FLOAT: "float", DOUBLE: "Double"}.get(
            self, self.dtype.name
        )


@dataclass(frozen=True)
class Lanes(Kind):
    """Eight numbers side by side."""

    dtype: np.dtype[Any]

    def __str__(self) -> str:
        return {"f": "Floats", "i": "Ints", "b": "Bools"}[self.dtype.kind]


@dataclass(frozen=True)
class Text(Kind):
    def __str__(self) -> str:
        return "str"


@dataclass(frozen=True)
class Callback(Kind):
    """The id of a rule, or 0."""

    parameters: tuple[Kind, ...]
    result: Kind

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parameters))}) -> {self.result}"


@dataclass(frozen=True)
class Tuple(Kind):
    items: tuple[Kind, ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"


@dataclass(frozen=True)
class OfClass(Kind):
    cls: Any

    def __str__(self) -> str:
        return str(self.cls.__name__)


class Compound(OfClass):
    """A `Value`."""


class Constant(OfClass):
    """The id of a `Record`."""


class Pointer(OfClass):
    """How any struct is held."""


class OfStruct(OfClass):
    @property
    def held(self) -> Kind:
        return Pointer(self.cls)


class Inlaid(OfStruct):
    """A struct's own bytes."""


class Reference(OfStruct):
    """A resident's offset in its world."""


class SharedStruct(OfStruct):
    """A struct's address."""


@dataclass(frozen=True)
class OfItems(Kind):
    item: Kind

    @property
    def held(self) -> Kind:
        return Slice(self.item)

    def __str__(self) -> str:
        return f"Array[{self.item}]"


class Slice(OfItems):
    """An address and a length: an array that Python owns, and how any array is held."""


@dataclass(frozen=True)
class Row(OfItems):
    """A fixed number of items in place."""

    length: int


NOTHING = Nothing()
TEXT = Text()
BOOL = Number(np.dtype(np.bool_))
INT = Number(np.dtype(np.int64))
FLOAT = Number(np.dtype(np.float32))
DOUBLE = Number(np.dtype(np.float64))
BOOLS = Lanes(np.dtype(np.bool_))
INTS = Lanes(np.dtype(np.int32))
FLOATS = Lanes(np.dtype(np.float32))
