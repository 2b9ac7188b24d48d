"""Entities' named fields, read straight from a world's bytes: one at a time, or as columns."""

import struct
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.space import Solid
from ..formats.binary import Table
from ..game.state import MAX_ENTITIES, Animation, Entity, Flag, Item, MoveType, Urge
from ..jit import dtype_of
from .log import readable
from .session import ENTITIES, ENTITY_SIZE, SLOT_COUNT

Bytes = NDArray[np.uint8]  # of a world

NOBODY = -1
_INTEGER = struct.Struct("i")


class Stored:
    """A number or a vector in `Entity`. Dots in `path` lead into embedded structs."""

    def __init__(self, path: str) -> None:
        dtype, self._offset = dtype_of(Entity), ENTITIES
        for name in path.split("."):
            assert dtype.fields
            dtype, offset = dtype.fields[name][:2]
            self._offset += offset
        self._is_vector = bool(dtype.names)
        self._dtype = np.dtype((np.float32, 3)) if self._is_vector else dtype
        self._unpack = struct.Struct("3f" if self._is_vector else dtype.char).unpack_from

    def one(self, world: Bytes, slot: int) -> Any:
        values = self._unpack(world.data, self._offset + slot * ENTITY_SIZE)
        return values if self._is_vector else values[0]

    def column(self, world: Bytes, slots: NDArray[np.intp] | slice) -> NDArray[Any]:
        every: NDArray[Any] = np.ndarray(
            MAX_ENTITIES, self._dtype, world, self._offset, (ENTITY_SIZE,)
        )
        return every[slots]


class Derived:
    """What `decode` makes of one or more stored numbers."""

    def __init__(self, decode: Callable[..., object], *paths: str) -> None:
        self._decode, self._parts = decode, [Stored(path) for path in paths]

    def one(self, world: Bytes, slot: int) -> Any:
        return self._decode(*[part.one(world, slot) for part in self._parts])

    def column(self, world: Bytes, slots: NDArray[np.intp]) -> NDArray[Any]:
        parts = [part.column(world, slots).tolist() for part in self._parts]
        return np.array(list(map(self._decode, *parts)))


def _name_in(enum: type[IntEnum]) -> Callable[[int], str]:
    return {member.value: member.name.lower() for member in enum}.__getitem__


def _slot(reference: int) -> int:
    """A reference is an offset in the world."""
    return max((reference - ENTITIES) // ENTITY_SIZE, NOBODY)


@cache
def _flags(number: int) -> str:
    return " ".join(str(flag.name).lower() for flag in Flag if number & flag)


def _item(number: int) -> str:
    return Item.with_id(number).classname if number else ""


def _animation(number: int) -> str:
    return repr(Animation.with_id(number)).rpartition(".")[2].lower() if number else ""


def _state(species: int, dead: bool, hidden: bool, enemy: int, urges: int, waypoint: int) -> str:
    if not species:
        return ""
    if dead or hidden:
        return "dead" if dead else "dormant"
    if enemy:
        return "hunting" if urges & Urge.LOST_SIGHT else "fighting"
    return "patrolling" if waypoint else "idle"


IN_USE, SERIAL, CLASS_ID = Stored("in_use"), Stored("serial"), Stored("classname")
FIELDS: dict[str, Stored | Derived] = {
    "slot": Stored("slot"),
    "classname": Derived(readable, "classname"),
    "origin": Stored("origin"),
    "angles": Stored("angles"),
    "velocity": Stored("velocity"),
    "mins": Stored("box.mins"),
    "maxs": Stored("box.maxs"),
    "health": Stored("health"),
    "max_health": Stored("max_health"),
    "is_monster": Stored("is_monster"),
    "dead": Stored("dead"),
    "hidden": Stored("hidden"),
    "enemy": Derived(_slot, "enemy"),
    "owner": Derived(_slot, "owner"),
    "ground": Derived(_slot, "ground"),
    "move_type": Derived(_name_in(MoveType), "move_type"),
    "solid": Derived(_name_in(Solid), "solid"),
    "flags": Derived(_flags, "flags"),
    "spawnflags": Stored("spawnflags"),
    "target": Derived(readable, "target"),
    "targetname": Derived(readable, "targetname"),
    "killtarget": Derived(readable, "killtarget"),
    "item": Derived(_item, "item"),
    "model": Derived(readable, "model"),
    "frame": Stored("frame"),
    "water_level": Stored("water_level"),
    "state": Derived(_state, "species", "dead", "hidden", "enemy", "mind.urges", "mind.waypoint"),
    "animation": Derived(_animation, "mind.animation"),
}


def slot_count(world: Bytes) -> int:
    """Later slots may hold anything."""
    count: int = _INTEGER.unpack_from(world.data, SLOT_COUNT)[0]
    return count


def slots_in_use(world: Bytes) -> NDArray[np.intp]:
    return IN_USE.column(world, slice(slot_count(world))).nonzero()[0]


def table_of(world: Bytes) -> Table:
    slots = slots_in_use(world)
    columns = {name: field.column(world, slots) for name, field in FIELDS.items()}
    table = np.zeros(
        len(slots), [(name, each.dtype, each.shape[1:]) for name, each in columns.items()]
    )
    for name, each in columns.items():
        table[name] = each
    return table
