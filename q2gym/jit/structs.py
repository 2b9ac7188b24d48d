"""The classes that rules compute with: values, which are copied, and structs, which are not."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, dataclass_transform

from ..errors import CompileError
from . import kinds, layout, transfer
from .kinds import Kind
from .memory import WORLD_SPAN, Memory

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
class Value:
    """A small immutable group of fields, such as a vector. It lives in registers.

    A subclass is a frozen dataclass.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.Compound(cls)

    @classmethod
    def _check_fields(cls, declared: dict[str, Kind]) -> None:
        for name, kind in declared.items():
            if isinstance(kind, kinds.Inlaid | kinds.SharedStruct | kinds.OfItems):
                raise TypeError(f"{name}: a value cannot hold a struct or an array")


class Search(Value, Generic[T]):
    """A value that a `for` loop can run over. A subclass defines these two as rules."""

    def first(self) -> T:
        """What the first call of `after` is given."""
        raise NotImplementedError

    def after(self, previous: T) -> T:
        """The next resident that is found. A falsy one ends the loop."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[T]:
        found = self.first()
        while found := self.after(found):
            yield found


class Struct:
    """Mutable state, passed by address. As a field or an array's item, it lies in place.

    In Python an instance is a checked view that keeps its memory alive. `Level(nodes=table)`
    makes a zeroed one and sets the given fields.
    """

    __slots__ = ("_memory", "_offset")
    _is_root = False
    _fills_lines = False  # if true, it starts and ends where a cache line does
    if TYPE_CHECKING:  # at run time, an annotation would declare a field
        _memory: Memory
        _offset: int

    def __init__(self, **values: Any) -> None:
        kind = kinds.Inlaid(type(self))
        if layout.holds(kind, kinds.Reference):
            raise TypeError(f"a {kind} holds references, so it can exist only inside a world")
        self._place(Memory.zeroed(layout.dtype_of(kind).itemsize), 0)
        for name, value in values.items():
            setattr(self, name, value)

    def __init_subclass__(cls) -> None:
        for name in cls.__annotations__:
            if name in vars(cls) and "ClassVar" not in str(cls.__annotations__[name]):
                raise CompileError(
                    f"{layout.place_of(cls)}: {cls.__name__}.{name} cannot have a default: "
                    "a struct starts as zeros"
                )

    def clear(self) -> None:
        """Set every field to zero."""
        transfer.clear(kinds.Inlaid(type(self)), self._memory, self._offset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Struct) and self._address == other._address

    def __hash__(self) -> int:
        return hash(self._address)

    if not TYPE_CHECKING:  # hidden, so that mypy still reports a misspelt field

        def __getattr__(self, name):
            kind, offset = self._field(name)
            return transfer.read(kind, self._memory, self._offset + offset)

        def __setattr__(self, name, value):
            kind, offset = self._field(name)
            transfer.write(kind, self._memory, self._offset + offset, value)

    @property
    def _address(self) -> int:
        return self._memory.address + self._offset

    def _field(self, name: str) -> layout.Field:
        cls: type = type(self)
        try:
            return layout.fields(cls)[name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}") from None

    def _place(self, memory: Memory, offset: int) -> None:
        object.__setattr__(self, "_memory", memory)
        object.__setattr__(self, "_offset", offset)

    @classmethod
    def _view(cls, memory: Memory, offset: int) -> Self:
        view = object.__new__(cls)
        view._place(memory, offset)
        return view

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.Inlaid(cls)

    @classmethod
    def _check_fields(cls, declared: dict[str, Kind]) -> None:
        """Raise `TypeError` for a field that this sort of struct cannot have."""


class Scratch(Struct):
    """A struct that a rule may make on its stack, zeroed, by calling the class."""

    @classmethod
    def _check_fields(cls, declared: dict[str, Kind]) -> None:
        for name, kind in declared.items():
            if layout.holds(kind, kinds.Reference, kinds.SharedStruct, kinds.Slice):
                raise TypeError(f"{name}: scratch cannot hold a reference or a shared array")


class Resident(Struct):
    """A struct inside a world that others refer to.

    As a field it is a reference, stored as an offset in the world, so a copy of a world is valid
    at any address. An unset reference leads to the world's first bytes, and is falsy.
    """

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} can exist only inside a world")

    def __bool__(self) -> bool:
        return self._address % WORLD_SPAN != 0

    @classmethod
    def _kind(cls) -> Kind:
        return kinds.Reference(cls)


class Root(Resident):
    """A whole world. A reference to it is right without ever being set."""

    _is_root = True
