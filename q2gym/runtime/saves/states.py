"""A session's state as plain data: its world, and the levels that its campaign has stored."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ... import __version__
from ...engine.space import enlist
from ...errors import DataNotFoundError
from ...game.catalogue import current_catalogue
from ...game.classes import ITEMS
from ...game.state import MAX_ENTITIES, ItemId, World
from ...jit import Array, allocate_worlds, array_of, bytes_of, rule
from ..levels import LoadedLevel
from ..session import ENTITIES, ENTITY_SIZE, LEVEL_PART, State
from ..setups import Setup
from .archives import Plain, require
from .columns import UnknownNameError, columns, fields_of, fill
from .migrations import migrated
from .names import current_names
from .soundness import check_world

LAST_OWN_ITEM = max(ItemId)


def levels_of(state: State, setup: Setup) -> list[LoadedLevel]:
    """Those that it depends on."""
    return [*map(setup.find_level, state.stored_levels), state.level]


def describe_state(state: State) -> Plain:
    names, world = current_names(), np.frombuffer(state.block, np.uint8)
    return {
        "level": state.level.name,
        "mod_items": mod_items_of(state),
        "world": fields_of(world, names),
        "stored_levels": {
            name: fields_of(np.frombuffer(bytes(LEVEL_PART) + block, np.uint8), names)
            for name, block in state.stored_levels.items()
        },
    }


def state_from(source: str, plain: Plain, version: int, setup: Setup) -> State:
    """`plain` also has the heading. `version` is its format."""
    levels = {setup.level.name: setup.level, **setup.kept_levels}
    check_mod_items(source, plain["mod_items"])

    def block_of(name: str, fields: Plain, is_stored: bool) -> bytes:
        return _block(migrated(fields, version), setup, levels[name], is_stored)

    world = dict(plain["world"])
    if plain["q2gym"] != __version__:  # the bots' plans are in terms of that release's routes
        world.pop("players.brain.map_name", None)
    try:
        block = block_of(plain["level"], world, is_stored=False)
        stored = {
            name: block_of(name, fields, is_stored=True)[LEVEL_PART:]
            for name, fields in plain["stored_levels"].items()
        }
    except UnknownNameError as error:
        raise missing_rule(source, str(error)) from None
    return State(block, levels[plain["level"]], current_catalogue(), stored)


def mod_items_of(state: State) -> dict[str, int]:
    """The places in the inventory of those that anyone carries."""
    world = np.frombuffer(state.block, np.uint8)
    inventories = columns()["players.carried.inventory"].within(world)
    carried = (index for index in ITEMS if index > LAST_OWN_ITEM and inventories[:, index].any())
    return {ITEMS[index].classname: index for index in carried}


def check_mod_items(source: str, places: Mapping[str, int]) -> None:
    for classname, index in places.items():
        if index not in ITEMS or ITEMS[index].classname != classname:
            raise DataNotFoundError(
                f"{source} needs a mod's {classname}: first import the same mods, in the same order"
            )


def missing_rule(source: str, name: str) -> DataNotFoundError:
    return DataNotFoundError(
        f"{source} needs {name}, which the game does not have: if it is a mod's, import that first"
    )


def _block(fields: Plain, setup: Setup, level: LoadedLevel, is_stored: bool) -> bytes:
    count = fields["slot_count"]
    is_enough = type(count) is int and setup.settings.player_count < count <= MAX_ENTITIES
    require(is_enough, f"slot_count cannot be {count!r}")
    world = allocate_worlds(World, 1)[0]
    memory = bytes_of(world)[: ENTITIES + ENTITY_SIZE * count]
    fill(memory, fields, current_names(), level_only=is_stored)
    check_world(memory, setup.settings, level, is_stored)
    listing = columns()["entities.listing"].within(memory)
    slots = np.argsort(listing, kind="stable").astype(np.int32)
    _build_index(world, array_of(slots[listing[slots] != 0]))
    return memory.tobytes()


@rule
def _build_index(world: World, slots: Array[int]) -> None:
    for slot in slots:
        entity = world.entities[slot]
        enlist(world.space, entity, entity.listing & 1 != 0)
