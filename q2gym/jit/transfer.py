"""Moves Python objects into and out of native memory, checking each against its kind."""

from __future__ import annotations

import numbers
import operator
from typing import Any

import numpy as np

from . import arrays, kinds, layout, registry
from .kinds import Kind
from .memory import WORLD_SPAN, Memory
from .text import id_of, text_of


def read(kind: Kind, memory: Memory, offset: int) -> Any:
    match kind:
        case kinds.Inlaid(cls):
            return cls._view(memory, offset)
        case kinds.Row(item, length):
            return arrays.Array(item, memory, offset, length)
        case kinds.Slice(item):
            return memory.targets.get(offset) or arrays.Array(item, memory, offset, 0)
        case kinds.SharedStruct():
            return memory.targets.get(offset)
        case kinds.Compound(cls):
            members = layout.fields(cls).values()
            return cls(*(read(each.kind, memory, offset + each.offset) for each in members))
        case kinds.Reference(cls):
            world = offset - offset % WORLD_SPAN
            return cls._view(memory, world + _cell(kind, memory, offset).item())
        case kinds.Lanes():
            return _cell(kind, memory, offset).copy()
    return from_number(kind, _cell(kind, memory, offset).item())


def write(kind: Kind, memory: Memory, offset: int, value: Any) -> None:
    match kind:
        case kinds.Inlaid(cls):
            _refuse_pointers(kind)
            source = expect(cls, value)
            data = _cell(kind, source._memory, source._offset)
            _cell(kind, memory, offset)[()] = data
        case kinds.Row():
            raise TypeError("assign an array's items, not the array")
        case kinds.Slice(item):
            memory.targets[offset] = view = as_array(item, value)
            _cell(kind, memory, offset)[:] = view._address, len(view)
        case kinds.SharedStruct(cls):
            memory.targets[offset] = expect(cls, value)
            _cell(kind, memory, offset)[()] = value._address
        case kinds.Compound(cls):
            expect(cls, value)
            for name, each in layout.fields(cls).items():
                write(each.kind, memory, offset + each.offset, getattr(value, name))
        case kinds.Reference(cls):
            world, place = divmod(expect(cls, value)._address, WORLD_SPAN)
            if world != (memory.address + offset) // WORLD_SPAN:
                raise ValueError(f"that {kind} belongs to another world")
            _cell(kind, memory, offset)[()] = place
        case kinds.Lanes():
            _cell(kind, memory, offset)[:] = value
        case _:
            _cell(kind, memory, offset)[()] = to_number(kind, value)


def clear(kind: Kind, memory: Memory, offset: int) -> None:
    _refuse_pointers(kind)
    memory.bytes[offset : offset + layout.dtype_of(kind).itemsize] = 0


def to_number(kind: Kind, value: Any) -> Any:
    """The number that stands for a number, a text, a record or a rule."""
    match kind:
        case kinds.Text():
            return id_of(expect(str, value))
        case kinds.Constant(cls):
            return registry.use(expect(cls, value))
        case kinds.Callback():
            if value is not None and not (hasattr(value, "_id") and value._as_callback() == kind):
                raise TypeError(f"expected a rule {kind}, not {value!r}")
            return 0 if value is None else registry.use(value)
        case kinds.Number(dtype) if dtype.kind == "b":
            return bool(expect(bool | np.bool_, value))
        case kinds.Number(dtype) if dtype.kind == "f":
            return float(expect(numbers.Real, value))
    return operator.index(value)


def from_number(kind: Kind, number: Any) -> Any:
    match kind:
        case kinds.Text():
            return text_of(number)
        case kinds.Constant(cls):
            return registry.find(number) if number else cls.blank()
        case kinds.Callback():
            return registry.find(number) if number else None
        case kinds.Number(enum=enum) if enum:
            try:
                return enum(number)
            except ValueError:  # a rule may store any integer
                return number
    return number


def as_array(item: Kind, value: Any) -> arrays.Array[Any]:
    """A view of a numpy array, or of another view, whose items must be of the given kind."""
    if isinstance(value, arrays.Array) and value._item == item:
        return value
    if layout.holds(item, kinds.Reference, kinds.SharedStruct, kinds.Slice):
        raise TypeError(f"an Array[{item}] holds references, so it cannot come from numpy")
    dtype = layout.dtype_of(item)
    if expect(np.ndarray, value).dtype != dtype.base or value.size % np.prod(dtype.shape):
        raise TypeError(f"expected an array of {dtype}, not of {value.dtype}")
    if not value.flags.c_contiguous:
        raise TypeError("expected a contiguous array")
    return arrays.Array(item, Memory(value), 0, value.nbytes // dtype.itemsize)


def expect(cls: Any, value: Any) -> Any:
    if not isinstance(value, cls):
        raise TypeError(f"expected {getattr(cls, '__name__', cls)}, not {type(value).__name__}")
    return value


def _cell(kind: Kind, memory: Memory, offset: int) -> Any:
    return np.ndarray((), layout.dtype_of(kind), memory.bytes, offset)


def _refuse_pointers(kind: Kind) -> None:
    if layout.holds(kind, kinds.SharedStruct, kinds.Slice):
        raise TypeError(f"a {kind} points to shared data, so it cannot be copied or cleared")
