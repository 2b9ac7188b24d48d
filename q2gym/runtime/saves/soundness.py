"""What must hold in a world that comes from a file, beyond the types of its fields."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.movement.state import MAX_TOUCHES
from ...game.state import (
    BODY_COUNT,
    INVENTORY_SIZE,
    MAX_ENTITIES,
    TRAIL_LENGTH,
    ItemId,
    Player,
    Settings,
    World,
)
from ...jit import dtype_of, kinds, offset_of, transfer
from ..levels import LoadedLevel
from ..session import ENTITIES, ENTITY_SIZE
from .archives import require
from .columns import Bytes, columns

SLOTS, ITEMS = (0, MAX_ENTITIES - 1), (-1, INVENTORY_SIZE - 1)
LONGEST = 0, 2**30  # frames, and so on
RANGES = {
    "settings.skill": (0, 3),
    "pinned_roll": (0, 32768),
    "step": LONGEST,
    "frame": LONGEST,
    "event_count": (0, 2**60),
    "next_body": (0, BODY_COUNT - 1),
    "trail_head": (0, TRAIL_LENGTH - 1),
    "events.slot": SLOTS,
    "events.other": SLOTS,
    "ears.voices.slot": SLOTS,
    "players.move.ground_slot": SLOTS,
    "players.move.touched": SLOTS,
    "players.move.touch_count": (0, MAX_TOUCHES),
    "players.ammo": (0, INVENTORY_SIZE - 1),
    "players.carried.selected": ITEMS,
    "players.on_entry.selected": ITEMS,
    "players.status.selected": ITEMS,
    "players.brain.skill": (0, 5),
    "players.brain.enemy": SLOTS,
    "players.brain.goal": (-1, 2**30),
    "spare.listing": (0, 0),
}
PLACES = "origin", "velocity", "angles", "aim", "command_angles"  # of an entity or a player
MAX_PLACE = 1e9
CHAINS = "entities.teammate", "entities.alternative"  # which the rules follow to their end


def check_world(world: Bytes, settings: Settings, level: LoadedLevel, is_stored: bool) -> None:
    """Raises `ValueError`. A level that a campaign has stored comes without the rest of a world."""
    fields = {name: column.within(world) for name, column in columns(is_stored).items()}
    models = {"entities.brush_model": (0, len(level.geometry.models) - 1)}
    for name, (least, most) in (RANGES | models).items():
        if name in fields:
            _check(name, (fields[name] >= least) & (fields[name] <= most), fields)
    for name, column in columns(is_stored).items():
        _check_kind(name, column.kind, fields, len(world))
    for name in CHAINS:
        _check_ends(name, fields[name])
    _check_slots(fields, settings.player_count)
    if not is_stored:
        _check_game(fields, settings)


def _check(name: str, is_right: NDArray[np.bool_], fields: dict[str, NDArray[Any]]) -> None:
    if not is_right.all():
        raise ValueError(f"{name} cannot be {fields[name][~is_right][0]}")


def _check_kind(name: str, kind: kinds.Kind, fields: dict[str, NDArray[Any]], size: int) -> None:
    match kind:
        case kinds.Reference():
            require(fields[name].max() < size, f"{name} leads past the last entity")
        case kinds.Constant() if name.endswith("weapon"):  # held, last or pending
            for item in (transfer.from_number(kind, int(each)) for each in fields[name] if each):
                require(bool(item.weapon), f"{name} cannot be {item.name}, which is no weapon")
        case kinds.Number(dtype) if dtype.kind == "f" and _is_place(name):
            _check(name, np.abs(fields[name]) <= MAX_PLACE, fields)
        case kinds.Number(enum=enum) if enum and issubclass(enum, IntEnum) and enum is not ItemId:
            _check(name, (fields[name] >= min(0, *enum)) & (fields[name] <= max(enum)), fields)


def _is_place(name: str) -> bool:
    return name.startswith(("entities.", "players.")) and name.split(".")[1] in PLACES


def _check_ends(name: str, references: NDArray[Any]) -> None:
    """Each round doubles the links that have been followed. The last place stands for the end."""
    following = np.append(np.where(references >= ENTITIES, references - ENTITIES, -1), -1)
    following //= ENTITY_SIZE
    for _ in range(MAX_ENTITIES.bit_length()):
        following = following[following]
    require((following == -1).all(), f"{name} runs in a circle")


def _check_slots(fields: dict[str, NDArray[Any]], players: int) -> None:
    slots, listing = fields["entities.slot"], fields["entities.listing"]
    numbers = np.arange(len(slots))
    _check("entities.slot", slots == numbers, fields)
    seats = offset_of(World, "players") + (numbers - 1) * dtype_of(Player).itemsize
    is_own = fields["entities.player"] == np.where((numbers >= 1) & (numbers <= players), seats, 0)
    require(is_own.all(), "entities.player does not match the players' slots")
    _check("entities.listing", (listing == 0) | (listing >= 2) & (numbers > 0), fields)


def _check_game(fields: dict[str, NDArray[Any]], settings: Settings) -> None:
    for name in "mode", "player_count":
        _check(f"settings.{name}", fields[f"settings.{name}"] == getattr(settings, name), fields)
    own = ENTITIES + ENTITY_SIZE * np.arange(1, settings.player_count + 1)
    is_own = fields["players.entity"][: len(own)] == own
    require(is_own.all(), "players.entity does not match the players' slots")
    first, last, count = (fields[name] for name in ("first_event", "last_event", "event_count"))
    is_ordered = 0 <= first <= last <= count and 0 <= fields["first_level_event"] <= count
    require(is_ordered, "its events are out of order")
