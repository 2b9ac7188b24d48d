"""From annotations to kinds, and from kinds to sizes and offsets, as a C compiler lays them out."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from enum import IntEnum, IntFlag
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np

from ..errors import CompileError
from . import kinds
from .kinds import Kind
from .memory import CACHE_LINE, WORLD_SPAN

SIMPLE: dict[Any, Kind] = {
    None: kinds.NOTHING,
    NoneType: kinds.NOTHING,
    bool: kinds.BOOL,
    int: kinds.Number(np.dtype(np.int32)),
    float: kinds.FLOAT,
    str: kinds.TEXT,
}


class Field(NamedTuple):
    kind: Kind
    offset: int


def kind_of(hint: Any) -> Kind:
    """The stored kind that an annotation names. Raises `TypeError` if rules have none for it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is None:
        return _kind_of_class(hint)
    if origin is Annotated:
        return _refine(kind_of(arguments[0]), arguments[1])
    if origin is Callable:
        parameters, result = arguments
        return kinds.Callback(tuple(kind_of(p).held for p in parameters), kind_of(result).held)
    if origin in (Union, UnionType):
        present = [kind_of(each) for each in arguments if each is not NoneType]
        if len(present) == 1 and isinstance(present[0], kinds.Callback):
            return present[0]
        raise TypeError("only a callback can be None: an unset reference or record is falsy")
    if origin is tuple and arguments[-1] is not Ellipsis:
        return kinds.Tuple(tuple(kind_of(each).held for each in arguments))
    if origin is tuple or getattr(origin, "_is_array", False):
        return kinds.Slice(kind_of(arguments[0]))
    raise TypeError(f"rules have no type for {hint}")


def _kind_of_class(hint: Any) -> Kind:
    if hint in SIMPLE:
        return SIMPLE[hint]
    if isinstance(hint, type) and issubclass(hint, IntFlag | IntEnum):
        # Flags are unsigned, so that bit 31 reads back as it was written.
        return kinds.Number(np.dtype(np.uint32 if issubclass(hint, IntFlag) else np.int32), hint)
    if hasattr(hint, "_kind"):
        kind: Kind = hint._kind()
        return kind
    raise TypeError(f"rules have no type for {getattr(hint, '__name__', hint)}")


def _refine(kind: Kind, note: Any) -> Kind:
    match kind, note:
        case kinds.Number(), type():
            return kinds.Number(np.dtype(note))
        case kinds.Slice(item), int(length):
            return kinds.Row(item, length)
        case kinds.OfStruct(cls), "embedded":
            return kinds.Inlaid(cls)
        case kinds.OfStruct(cls), "shared":
            return kinds.SharedStruct(cls)
    raise TypeError(f"{kind} cannot be annotated with {note!r}")


@cache
def fields(cls: Any) -> dict[str, Field]:
    """A class's fields in order. Those of a base come first, so a subclass can stand in for it."""
    try:
        hints = get_type_hints(cls, localns=_neighbours(cls), include_extras=True)
        declared = {n: kind_of(h) for n, h in hints.items() if get_origin(h) is not ClassVar}
        cls._check_fields(declared)
        laid_out, end = {}, 0
        for name, kind in declared.items():
            dtype = dtype_of(kind)
            start = _round_up(max(end, _inherited_size(cls, name)), _alignment(kind))
            laid_out[name], end = Field(kind, start), start + dtype.itemsize
    except (TypeError, NameError) as error:
        raise CompileError(f"{place_of(cls)}: in class {cls.__name__}: {error}") from None
    return laid_out


def _alignment(kind: Kind) -> int:
    item = kind.item if isinstance(kind, kinds.Row) else kind
    is_lined = isinstance(item, kinds.Inlaid) and item.cls._fills_lines
    return CACHE_LINE if is_lined else dtype_of(kind).alignment


def _neighbours(cls: type) -> dict[str, Any]:
    """The classes of the same package. Structs refer to each other in circles, so a module may
    import one only under `TYPE_CHECKING`.
    """
    module = sys.modules.get(cls.__module__)
    package = sys.modules.get(getattr(module, "__package__", None) or "")
    names = vars(package).items() if module and package else ()
    return {name: x for name, x in names if isinstance(x, type) and not hasattr(module, name)}


def _inherited_size(cls: type, name: str) -> int:
    """A new field starts after a base's padding, which clearing or copying the base overwrites."""
    base: type = cls.__mro__[1]
    if not hasattr(base, "_check_fields") or name in fields(base):
        return 0
    return dtype_of(kinds.Inlaid(base)).itemsize


@cache
def dtype_of(kind: Kind) -> np.dtype[Any]:
    """A stored kind's bytes, as numpy sees them."""
    match kind:
        case kinds.Number(dtype):
            return dtype
        case kinds.Lanes(dtype):  # `Bools` are the bits of one byte
            return np.dtype(np.uint8 if kind == kinds.BOOLS else (dtype, kinds.LANE_COUNT))
        case kinds.Text() | kinds.SharedStruct():
            return np.dtype(np.int64)
        case kinds.Callback() | kinds.Constant() | kinds.Reference():
            return np.dtype(np.int32)
        case kinds.Slice():
            return np.dtype((np.int64, 2))
        case kinds.Row(item, length):
            return np.dtype((dtype_of(item), length))
        case kinds.Compound(cls) | kinds.Inlaid(cls):
            return _record(cls)
    raise TypeError(f"{kind} cannot be stored in memory")


def _record(cls: type) -> np.dtype[Any]:
    members = fields(cls)
    formats = [dtype_of(each.kind) for each in members.values()]
    offsets = [each.offset for each in members.values()]
    layout: Any = {"names": list(members), "formats": formats, "offsets": offsets}
    if getattr(cls, "_fills_lines", False):
        layout["itemsize"] = _round_up(np.dtype(layout, align=True).itemsize, CACHE_LINE)
    record: np.dtype[Any] = np.dtype(layout, align=True)
    return record


def stride_of(kind: Kind) -> int:
    """The distance in bytes between the items of an array."""
    is_world = isinstance(kind, kinds.Inlaid) and kind.cls._is_root
    return WORLD_SPAN if is_world else dtype_of(kind).itemsize


@cache
def holds(kind: Kind, *wanted: type[Kind]) -> bool:
    """Whether the bytes of `kind` include any of the wanted kinds."""
    return any(isinstance(part, wanted) for part in _parts(kind))


def _parts(kind: Kind) -> Iterator[Kind]:
    yield kind
    match kind:
        case kinds.Row(item):
            yield from _parts(item)
        case kinds.Tuple(items):
            for item in items:
                yield from _parts(item)
        case kinds.Compound(cls) | kinds.Inlaid(cls):
            for each in fields(cls).values():
                yield from _parts(each.kind)


def place_of(cls: type) -> str:
    """The file and line of a class, for an error message."""
    try:
        return f"{inspect.getsourcefile(cls)}:{inspect.getsourcelines(cls)[1]}"
    except (OSError, TypeError):  # typed at a prompt
        return cls.__module__


def _round_up(size: int, alignment: int) -> int:
    return size + -size % alignment
