"""Records: the constant data tables of the game, such as a weapon or an animation."""

from __future__ import annotations

import inspect
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from types import FrameType
from typing import Any, Self, dataclass_transform

import numpy as np

from . import kinds, layout, registry, transfer
from .kinds import Kind
from .memory import Memory

_MADE_IN: Counter[str] = Counter()
_BLANKS: dict[type, Any] = {}


@dataclass_transform(frozen_default=True, eq_default=False)
class Record:
    """A frozen dataclass whose instances rules can read, compare and store in a world.

    Its fields may be numbers, texts, values, rules, other records and `tuple[T, ...]`. Rules read
    them at run time, so editing a table compiles nothing. A world stores a record as a hash of the
    global name that it was assigned to.

    A record with a rule `__call__` can stand wherever a callback of the same signature can.
    """

    _is_root = False
    _linked = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)
        _BLANKS[cls] = blank = object.__new__(cls)
        vars(blank).update(_name=f"no {cls.__name__}", _id=0, _linked=True)

    def __post_init__(self) -> None:
        frame: FrameType = sys._getframe()
        while frame.f_code.co_name != "<module>" and frame.f_back:
            frame = frame.f_back
        module = frame.f_globals.get("__name__", "")
        _MADE_IN[module] += 1
        vars(self).update(_scope=frame.f_globals, _serial=_MADE_IN[module])

    @classmethod
    def blank(cls) -> Self:
        """The unset record, which is falsy. To a rule, all its fields are zero."""
        blank: Self = _BLANKS[cls]
        return blank

    @classmethod
    def with_id(cls, number: int) -> Self:
        """The record that a number in a numpy view of a world stands for."""
        record: Self = registry.find(number) if number else cls.blank()
        return record

    def __bool__(self) -> bool:
        return self is not self.blank()

    def __repr__(self) -> str:
        return self._name

    @cached_property
    def _name(self) -> str:
        scope, serial = vars(self)["_scope"], vars(self)["_serial"]
        name = next((name for name, value in scope.items() if value is self), f"#{serial}")
        return f"{scope.get('__name__', '')}.{name}"

    @cached_property
    def _id(self) -> int:
        return registry.enter(self._name, self)

    def _lay_out(self) -> None:
        """Put the fields in memory. Every rule and record among them must count as linked."""
        cls: type = type(self)
        memory = Memory.zeroed(layout.dtype_of(kinds.Inlaid(cls)).itemsize)
        for name, (kind, offset) in layout.fields(cls).items():
            try:
                transfer.write(kind, memory, offset, _storable(kind, getattr(self, name)))
            except (TypeError, OverflowError) as error:
                raise TypeError(f"{self}: {name}: {error}") from None
        vars(self)["_memory"] = memory
        registry.publish(self._id, memory.address)
        if call := self._call_rule():
            registry.publish(self._id | registry.CODE, call.address)

    @classmethod
    def _call_rule(cls) -> Any:
        return inspect.getattr_static(cls, "__call__", None) if callable(cls.blank()) else None

    @classmethod
    def _as_callback(cls) -> kinds.Callback | None:
        call = cls._call_rule()
        return call and kinds.Callback(call.callback.parameters[1:], call.callback.result)

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.Constant(cls)

    @classmethod
    def _check_fields(cls, declared: dict[str, Kind]) -> None:
        for name, kind in declared.items():
            if layout.holds(kind, kinds.OfStruct, kinds.Row):
                raise TypeError(f"{name}: a record cannot hold a struct or a fixed array")
        if sum(layout.dtype_of(kind).itemsize + 8 for kind in declared.values()) > len(
            registry.BLANK.bytes
        ):
            raise TypeError("it has too many fields")


def _storable(kind: Kind, value: Any) -> Any:
    if not isinstance(kind, kinds.Slice):
        return value
    array = transfer.as_array(kind.item, np.zeros(len(value), layout.dtype_of(kind.item)))
    for index, item in enumerate(value):
        array[index] = item
    return array
