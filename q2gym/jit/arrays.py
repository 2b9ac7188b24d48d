"""Arrays, and worlds, as Python sees them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from . import kinds, layout, transfer
from .kinds import Kind
from .memory import WORLD_SPAN, Memory

T = TypeVar("T")


class Array(Generic[T]):
    """`Annotated[Array[T], n]` is n items in place. A bare `Array[T]` points to a numpy array.

    Only Python can assign the latter. Indices are checked, and never count from the end.
    """

    _is_array = True

    def __init__(self, item: Kind, memory: Memory, offset: int, length: int) -> None:
        self._item, self._memory, self._offset, self._length = item, memory, offset, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(self._length))

    def __getitem__(self, index: int) -> T:
        item: T = transfer.read(self._item, self._memory, self._locate(index))
        return item

    def __setitem__(self, index: int, value: T) -> None:
        transfer.write(self._item, self._memory, self._locate(index), value)

    def clear(self) -> None:
        """Set every item to zero."""
        transfer.clear(kinds.Row(self._item, self._length), self._memory, self._offset)

    def numpy(self) -> NDArray[Any]:
        """The same memory, unchecked. Texts, references and records appear as numbers."""
        dtype, stride = layout.dtype_of(self._item), layout.stride_of(self._item)
        return np.ndarray(self._length, dtype, self._memory.bytes, self._offset, (stride,))

    @property
    def _address(self) -> int:
        return self._memory.address + self._offset

    def _locate(self, index: int) -> int:
        if not 0 <= index < self._length:
            raise IndexError(f"index {index} is outside an array of {self._length}")
        return self._offset + operator.index(index) * layout.stride_of(self._item)


def allocate(cls: type[T], count: int) -> Array[T]:
    """Zeroed structs. Unlike those in a numpy array, they may point to shared data."""
    kind = kinds.Inlaid(cls)
    if layout.holds(kind, kinds.Reference):
        raise TypeError(f"a {kind} holds references, so it can exist only inside a world")
    return Array(kind, Memory.zeroed(count * layout.stride_of(kind)), 0, count)


def allocate_worlds(cls: type[T], count: int) -> Array[T]:
    """Zeroed instances of a `Root` class."""
    kind = kinds.Inlaid(cls)
    if layout.dtype_of(kind).itemsize > WORLD_SPAN:
        raise TypeError(f"a {kind} must fit in {WORLD_SPAN} bytes")
    return Array(kind, Memory.for_worlds(count), 0, count)


def pointer_to(struct: Any, name: str) -> Callable[[NDArray[Any]], None]:
    """A quick way to point a bare `Array` field at one new numpy array after another.

    Only the arrays' bytes count, so the items of the field must be plain numbers.
    """
    cls: type = type(struct)
    kind, offset = layout.fields(cls)[name]
    assert isinstance(kind, kinds.Slice)
    memory, offset, size = struct._memory, struct._offset + offset, layout.stride_of(kind.item)
    words, kept = memory.bytes[offset : offset + 16].view(np.int64), memory.kept

    def point_at(array: NDArray[Any]) -> None:
        if not array.flags.c_contiguous:
            raise TypeError("expected a contiguous array")
        kept[offset] = array
        words[0], words[1] = array.ctypes.data, array.nbytes // size

    return point_at


def array_of(table: NDArray[Any]) -> Array[Any]:
    """Tells mypy what is so anyway: a numpy array can stand for an `Array` of the same items."""
    return cast(Array[Any], table)


def bytes_of(struct: Any) -> NDArray[np.uint8]:
    """A struct's own memory, unchecked."""
    data: NDArray[np.uint8] = struct._memory.bytes[struct._offset :]
    return data[: dtype_of(type(struct)).itemsize]


def dtype_of(cls: type) -> np.dtype[Any]:
    """The numpy record that has the layout of a struct or a value."""
    return layout.dtype_of(kinds.Inlaid(cls))


def offset_of(cls: type, *path: str) -> int:
    """Where a field starts, in bytes. Further names lead into embedded structs."""
    kind, offset = layout.fields(cls)[path[0]]
    if len(path) == 1:
        return offset
    assert isinstance(kind, kinds.Inlaid)
    return offset + offset_of(kind.cls, *path[1:])
