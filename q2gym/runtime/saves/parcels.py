"""A state on its way to another process of the same release, in a pickle.

It keeps the world's own bytes, which is much quicker than going by fields. Only the ids in
them need their meanings sent along.
"""

from __future__ import annotations

import zlib
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import __version__
from ...errors import FormatError
from ...game.catalogue import current_catalogue
from ...game.state import World
from ...jit import dtype_of, id_of, kinds, layout, registry, text_of
from ..session import LEVEL_PART, State
from ..setups import Setup
from .columns import columns
from .names import current_names
from .states import check_mod_items, missing_rule, mod_items_of

SOURCE = "a pickled snapshot"


class Parcel(NamedTuple):
    edition: tuple[str, int]
    level: str
    mod_items: dict[str, int]
    block: Packed
    stored_levels: dict[str, Packed]


class Packed(NamedTuple):
    data: bytes
    texts: list[str]
    names: dict[int, str]  # of rules and records, by their ids


def pack(state: State) -> Parcel:
    stored = {name: _pack(bytes(LEVEL_PART) + each) for name, each in state.stored_levels.items()}
    return Parcel(_edition(), state.level.name, mod_items_of(state), _pack(state.block), stored)


def check_edition(parcel: Parcel) -> None:
    if parcel.edition != _edition():
        raise FormatError(
            f"{SOURCE} is from another release of q2gym, {parcel.edition[0]}: only what save() "
            "wrote opens in every later one"
        )


def unpack(parcel: Parcel, setup: Setup) -> State:
    check_mod_items(SOURCE, parcel.mod_items)
    stored = {name: _unpack(each)[LEVEL_PART:] for name, each in parcel.stored_levels.items()}
    level = setup.kept_levels.get(parcel.level, setup.level)
    return State(_unpack(parcel.block), level, current_catalogue(), stored)


def _pack(block: bytes) -> Packed:
    names = current_names().by_id
    texts = _ids_in(np.frombuffer(block, np.int64), kinds.Text)
    things = _ids_in(np.frombuffer(block, np.int32), kinds.Callback, kinds.Constant)
    return Packed(
        zlib.compress(block, level=1), [*map(text_of, texts)], {id: names[id] for id in things}
    )


def _ids_in(words: NDArray[Any], *sorts: type[kinds.Kind]) -> set[int]:
    ids = words[_places(len(words), *sorts)]
    return set(ids[ids != 0].tolist())


def _unpack(packed: Packed) -> bytes:
    """A mod's ids depend on how it was imported."""
    words, things = np.frombuffer(zlib.decompress(packed.data), np.int32), current_names().things
    places, changed = _places(len(words), kinds.Callback, kinds.Constant), words.copy()
    for text in packed.texts:
        id_of(text)
    for number, name in packed.names.items():
        if name not in things:
            raise missing_rule(SOURCE, name)
        if (own := registry.use(things[name])) != number:
            changed[places[words[places] == number]] = own
    return changed.tobytes()


def _places(words: int, *sorts: Any) -> NDArray[Any]:
    """Of the fields of these kinds, in words of their size."""
    places = _all_places(sorts)
    return places[: np.searchsorted(places, words)]


@cache
def _all_places(sorts: tuple[Any, ...]) -> NDArray[Any]:
    found = [
        (offset + np.tensordot(strides, np.indices(shape), 1).astype(int)).reshape(-1)
        // layout.dtype_of(kind).itemsize
        for kind, offset, shape, strides in columns().values()
        if isinstance(kind, sorts)
    ]
    return np.sort(np.concatenate(found))


@cache
def _edition() -> tuple[str, int]:
    return __version__, zlib.crc32(repr(dtype_of(World)).encode())
