"""The kinds that exist only during compilation, and which kinds convert to which."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from .. import kinds, layout
from ..kinds import BOOL, DOUBLE, FLOAT, INT, Kind
from ..records import Record
from ..rules import Rule
from ..simd import Vector
from ..structs import Value


class Refusal(Exception):
    """A rule does something that has no compiled meaning. The caller adds the place."""


@dataclass(frozen=True)
class Literal(Kind):
    """A decimal constant. It is a double until it meets a float, and then it is a float."""

    def __str__(self) -> str:
        return "float"


@dataclass(frozen=True, eq=False)
class Static(Kind):
    """A function, class or module, known while compiling."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and self.thing is other.thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __str__(self) -> str:
        if isinstance(self.thing, Rule):
            return f"the rule {self.thing.function.__qualname__}{self.thing.callback}"
        return str(getattr(self.thing, "__name__", type(self.thing).__name__))


@dataclass(frozen=True)
class Method(Kind):
    """A method and its receiver, held as just the receiver."""

    name: str
    receiver: Kind

    def __str__(self) -> str:
        return f"{self.receiver}.{self.name}"


@dataclass(frozen=True)
class Range(Kind):
    """Start, stop and step."""


@dataclass(frozen=True)
class Cursor(Kind):
    """A `for` loop's place in its source."""

    source: Kind
    item: Kind


@dataclass(frozen=True)
class Operation:
    """What an operator or a call does. `emit(builder, *operands)` gets them converted."""

    operands: tuple[Kind, ...]
    result: Kind
    emit: Callable[..., Any]


LITERAL = Literal()
RANGE = Range()
NUMBERS = (BOOL, INT, LITERAL, FLOAT, DOUBLE)  # a mixed operation takes the later one
REALS = (LITERAL, FLOAT, DOUBLE)


def kind_of_constant(value: Any) -> Kind:
    match value:
        case None:
            return kinds.NOTHING
        case bool() | np.bool_():
            return BOOL
        case int() | np.integer():
            return INT
        case float() | np.floating():
            return LITERAL
        case str():
            return kinds.TEXT
        case Value() | Record() | Vector():
            return layout.kind_of(type(value))
        case tuple() if type(value) is tuple:
            return kinds.Tuple(tuple(map(kind_of_constant, value)))
        case np.ndarray() if value.dtype.kind in "biuf":
            return kinds.Slice(kinds.Number(value.dtype))  # flattened
    return Static(value)


def converts(source: Kind, target: Kind) -> bool:
    """Whether a `source` may be passed, returned or stored as a `target`."""
    if source == target:
        return True
    match source, target:
        case kinds.OfClass(child), kinds.OfClass(parent):
            return issubclass(child, parent)
        case Static(Rule() as rule), kinds.Callback():
            return rule.callback == target and not rule.inline
        case kinds.Constant(cls), kinds.Callback():
            return bool(cls._as_callback() == target)
        case kinds.Nothing(), kinds.Callback():
            return True
        case kinds.Tuple(given), kinds.Tuple(wanted):
            return len(given) == len(wanted) and all(map(converts, given, wanted))
    if target in REALS:
        return source in NUMBERS
    if target == kinds.FLOATS:
        return source in NUMBERS
    return source in (BOOL, INT) and target in (INT, kinds.INTS)


def common(*given: Kind) -> Kind | None:
    """The kind that can stand for all of these, if there is one."""
    return reduce(lambda first, second: first and _unify(first, second), given[1:], given[0])  # type: ignore[arg-type, return-value]


def _unify(first: Kind, second: Kind) -> Kind | None:
    if first in NUMBERS and second in NUMBERS:
        return max(first, second, key=NUMBERS.index)
    if isinstance(first, kinds.Tuple) and isinstance(second, kinds.Tuple):
        items = [_unify(*pair) for pair in zip(first.items, second.items, strict=False)]
        if len(first.items) == len(second.items) and all(items):
            return kinds.Tuple(tuple(filter(None, items)))
    for candidate in (first, second, _as_callback(first), _as_callback(second)):
        if candidate and converts(first, candidate) and converts(second, candidate):
            return candidate
    return None


def _as_callback(kind: Kind) -> Kind | None:
    if isinstance(kind, Static) and isinstance(kind.thing, Rule):
        return kind.thing.callback
    return kind.cls._as_callback() if isinstance(kind, kinds.Constant) else None


def require(source: Kind, target: Kind, what: str) -> None:
    if not converts(source, target):
        advice = ": round it with int()" if source in REALS and target == INT else ""
        raise Refusal(f"{what} must be {target}, not {source}{advice}")
