"""A world's bytes to its fields by name, and back.

A field inside an array is a column: `entities.origin.x` lists that number for each entity. Zeros
at the end of a column are left out, and so is a field that is all zero.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.state import World
from ...jit import id_of, kinds, layout, text_of, transfer
from ..session import ENTITIES, ENTITY_SIZE, LEVEL_PART
from .archives import Plain, require
from .names import Names

Bytes = NDArray[np.uint8]

LEFT_OUT = {
    "nobody", "nobody_padding", "space.nobody", "entities.padding", "spare.padding",  # never set
    "catalogue", "space.level",  # addresses in this process
    "space.rosters",  # an index, which is built again
    "shoves", "shove_count", "firing_depth", "assigned_start", "players.move.clearing",  # scratch
}  # fmt: skip


class UnknownNameError(LookupError):
    """A rule or a record that this process does not have."""


class Column(NamedTuple):
    kind: kinds.Kind
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    def within(self, world: Bytes) -> NDArray[Any]:
        """A view. `world` may end after any entity."""
        shape = self.shape
        if self.offset >= ENTITIES:
            shape = (min(shape[0], (len(world) - ENTITIES) // ENTITY_SIZE), *shape[1:])
        return np.ndarray(shape, layout.dtype_of(self.kind), world, self.offset, self.strides)


@cache
def columns(level_only: bool = False) -> dict[str, Column]:
    start = LEVEL_PART if level_only else 0
    parts = _parts("", Column(kinds.Inlaid(World), 0, (), ()))
    return {
        name: each
        for name, each in parts
        if each.offset >= start and not isinstance(each.kind, kinds.Inlaid | kinds.Compound)
    }


def fields_of(world: Bytes, names: Names) -> Plain:
    fields = {}
    for name, column in columns().items():
        values = column.within(world)
        if not (used := values.view(f"u{values.itemsize}").reshape(-1).nonzero()[0]).size:
            continue
        if values.ndim:
            values = values[: used[-1] * len(values) // values.size + 1]
        write = _writer(column.kind, names)
        fields[name] = values.tolist() if write is None else _mapped(write, values.tolist())
    return fields


def fill(world: Bytes, fields: Plain, names: Names, level_only: bool) -> None:
    """`world` is all zeros. Every reference, rule and record that goes in has its field's type."""
    for name, given in fields.items():
        require(name in columns(level_only), f"a world has no field {name!r}")
        column = columns()[name]
        target, read = column.within(world), _reader(column.kind, names)
        try:
            values = np.array(given if read is None else _mapped(read, given))
            require(values.ndim == target.ndim, "its shape is wrong")
            require(all(np.less_equal(values.shape, target.shape)), "it is too long")
            require(_fits(values, target.dtype), f"it does not fit in {target.dtype}")
        except (ValueError, TypeError) as error:
            raise ValueError(f"{name}: {error}") from None
        filled: Any = (*map(slice, values.shape), ...)
        target[filled] = values


def _parts(name: str, column: Column) -> Iterator[tuple[str, Column]]:
    kind, offset, shape, strides = column
    if name in LEFT_OUT:
        return
    if isinstance(kind, kinds.Row):
        stride = layout.stride_of(kind.item)
        yield from _parts(
            name, Column(kind.item, offset, (*shape, kind.length), (*strides, stride))
        )
        return
    yield name, column
    if isinstance(kind, kinds.Inlaid | kinds.Compound):
        for part, field in layout.fields(kind.cls).items():
            inner = Column(field.kind, offset + field.offset, shape, strides)
            yield from _parts(f"{name}.{part}".removeprefix("."), inner)


@cache
def _residents(cls: type) -> dict[Any, int]:
    """The offset of each that a reference may lead to, by a name such as `entities.7`."""
    places: dict[Any, int] = {0: 0}
    for name, (kind, offset, shape, strides) in _parts("", Column(kinds.Inlaid(World), 0, (), ())):
        if name and isinstance(kind, kinds.Inlaid) and issubclass(kind.cls, cls):
            for index in np.ndindex(shape):
                places[".".join((name, *map(str, index)))] = offset + int(np.dot(index, strides))
    return places


@cache
def _resident_names(cls: type) -> dict[int, Any]:
    return {offset: name for name, offset in _residents(cls).items()}


def _writer(kind: kinds.Kind, names: Names) -> Callable[[int], Any] | None:
    match kind:
        case kinds.Text():
            return _spelling
        case kinds.Callback() | kinds.Constant():
            return names.by_id.__getitem__
        case kinds.Reference(cls):
            return _resident_names(cls).__getitem__
    return None


def _reader(kind: kinds.Kind, names: Names) -> Callable[[Any], int] | None:
    def text(given: Any) -> int:
        return given if type(given) is int and given > 0 else id_of(transfer.expect(str, given))

    def thing(given: Any) -> int:
        if transfer.expect(str, given) not in names.things:
            raise UnknownNameError(given)
        return int(transfer.to_number(kind, names.things[given]))

    def resident(given: Any) -> int:
        assert isinstance(kind, kinds.Reference)
        require(given in _residents(kind.cls), f"there is no {kind} at {given!r}")
        return _residents(kind.cls)[given]

    match kind:
        case kinds.Text():
            return text
        case kinds.Callback() | kinds.Constant():
            return thing
        case kinds.Reference():
            return resident
    return None


def _spelling(number: int) -> str | int:
    """A text that this process has never seen stays a number."""
    text = text_of(number)
    return text if id_of(text) == number else number


def _mapped(convert: Callable[[Any], Any], values: Any) -> Any:
    """Through nested lists. What is unset is 0 on both sides."""
    if not isinstance(values, list):
        return convert(values) if values else 0
    if values and isinstance(values[0], list):
        return [_mapped(convert, each) for each in values]
    converted = {each: convert(each) if each else 0 for each in set(values)}
    return list(map(converted.__getitem__, values))


def _fits(values: NDArray[Any], dtype: np.dtype[Any]) -> bool:
    if values.dtype.kind not in ("iuf" if dtype.kind == "f" else "biu"):
        return False
    with np.errstate(all="ignore"):
        narrow = values.astype(dtype)
    if dtype.kind == "f":
        return bool((np.isfinite(narrow) == np.isfinite(values)).all())
    return bool((narrow == values).all())
