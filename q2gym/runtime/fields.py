"""Entities' named fields, as columns. A handle reads one row of what a table has many of."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from ..engine.space import Solid
from ..formats.binary import Table
from ..game.state import Animation, Flag, Item, MoveType, Urge
from .log import readable
from .session import ENTITIES, ENTITY_SIZE

Column = Callable[[Table], NDArray[Any]]  # from rows of `Entity`

NOBODY = -1


def _plain(name: str) -> Column:
    return lambda rows: rows[name]


def _vectors(*path: str) -> Column:
    def column(rows: Table) -> NDArray[Any]:
        for name in path:
            rows = rows[name]
        return structured_to_unstructured(rows)

    return column


def _texts(name: str, read: Callable[[int], str] = readable) -> Column:
    return lambda rows: np.array([read(number) for number in rows[name].tolist()], str)


def _names(name: str, enum: type[IntEnum]) -> Column:
    return _texts(name, lambda number: enum(number).name.lower())


def _slots(name: str) -> Column:
    """A reference is an offset in the world."""
    return lambda rows: np.maximum((rows[name].astype(np.int32) - ENTITIES) // ENTITY_SIZE, NOBODY)


def _flags(number: int) -> str:
    return " ".join(str(flag.name).lower() for flag in Flag if number & flag)


def _item(number: int) -> str:
    item = Item.with_id(number)
    return item.classname if item else ""


def _animation(number: int) -> str:
    animation = Animation.with_id(number)
    return repr(animation).rpartition(".")[2].lower() if animation else ""


def _states(rows: Table) -> NDArray[Any]:
    mind = rows["mind"]
    cases = {
        "": ~rows["is_monster"],
        "dead": rows["dead"],
        "dormant": rows["hidden"],
        "hunting": (rows["enemy"] != 0) & (mind["urges"] & Urge.LOST_SIGHT != 0),
        "fighting": rows["enemy"] != 0,
        "patrolling": mind["waypoint"] != 0,
    }
    return np.select(list(cases.values()), list(cases), "idle")


FIELDS: dict[str, Column] = {
    "slot": _plain("slot"),
    "classname": _texts("classname"),
    "origin": _vectors("origin"),
    "angles": _vectors("angles"),
    "velocity": _vectors("velocity"),
    "mins": _vectors("box", "mins"),
    "maxs": _vectors("box", "maxs"),
    "health": _plain("health"),
    "max_health": _plain("max_health"),
    "is_monster": _plain("is_monster"),
    "dead": _plain("dead"),
    "hidden": _plain("hidden"),
    "enemy": _slots("enemy"),
    "owner": _slots("owner"),
    "ground": _slots("ground"),
    "move_type": _names("move_type", MoveType),
    "solid": _names("solid", Solid),
    "flags": _texts("flags", _flags),
    "spawnflags": _plain("spawnflags"),
    "target": _texts("target"),
    "targetname": _texts("targetname"),
    "killtarget": _texts("killtarget"),
    "item": _texts("item", _item),
    "model": _texts("model"),
    "frame": _plain("frame"),
    "water_level": _plain("water_level"),
    "state": _states,
    "animation": lambda rows: _texts("animation", _animation)(rows["mind"]),
}


def table_of(rows: Table) -> Table:
    columns = {name: column(rows) for name, column in FIELDS.items()}
    table = np.zeros(
        len(rows), [(name, each.dtype, each.shape[1:]) for name, each in columns.items()]
    )
    for name, each in columns.items():
        table[name] = each
    return table
