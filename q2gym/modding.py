"""All that a mod needs, to add a monster, an item or an entity class. See `docs/modding.md`.

Import a mod before making the games or environments that are to have it.
"""

from collections.abc import Callable

from .engine.contents import Mask
from .engine.geometry import Box, Vec3, upright_box
from .engine.space import Solid
from .game.ai.arrival import add_monster, spawn_monster
from .game.ai.attacks import (
    Bolt,
    Bullets,
    Rocket,
    Shot,
    Side,
    Swing,
    ahead,
    at_eye,
    grenade,
    rail,
    trailing,
)
from .game.ai.dying import Death, corpse
from .game.ai.reactions import run, stand, walk
from .game.ai.steering import face, hunt, patrol, shift, watch
from .game.ai.vocabulary import (
    Pain,
    Run,
    animation,
    borrowed_poses,
    by_chance,
    by_damage,
    by_distance,
    chance,
    has_target,
    muzzles,
    one_of,
    together,
)
from .game.catalogue import import_game
from .game.classes import ITEMS, entity_class
from .game.combat.damage import hurt
from .game.combat.gibs import gibs
from .game.firing import fire_targets
from .game.items import table
from .game.items.placing import await_respawn, throw_item
from .game.report import centre_print
from .game.slots import Named, Near, Players, allot, free, take_brush_model
from .game.state import (
    INVENTORY_SIZE,
    Animation,
    Cause,
    Channel,
    Contact,
    Entity,
    Falloff,
    Flag,
    Hit,
    Item,
    ItemId,
    MoveType,
    Sound,
    Species,
    World,
)
from .game.traces import sees, trace_box, trace_line
from .jit import inline, rule

__all__ = [
    "Animation", "Bolt", "Box", "Bullets", "Cause", "Channel", "Contact", "Death", "Entity",
    "Falloff", "Flag", "Hit", "Item", "ItemId", "Mask", "MoveType", "Named", "Near", "Pain",
    "Players", "Rocket", "Run", "Shot", "Side", "Solid", "Sound", "Species", "Swing", "Vec3",
    "World", "add_item", "add_monster", "ahead", "allot", "animation", "at_eye", "await_respawn",
    "borrowed_poses", "by_chance", "by_damage", "by_distance", "centre_print", "chance", "corpse",
    "entity_class", "face", "fire_targets", "free", "gibs", "grenade", "has_target", "hunt",
    "hurt", "inline", "muzzles", "one_of", "patrol", "rail", "rule", "run", "sees", "shift",
    "spawn_monster", "stand", "take_brush_model", "throw_item", "together", "trace_box",
    "trace_line", "trailing", "upright_box", "walk", "watch",
]  # fmt: skip

FIRST_MOD_ITEM = max(ItemId) + 1

import_game()  # first, so that a mod's class replaces the game's own of the same name


def add_item(
    classname: str,
    name: str,
    model: str,
    take: Callable[[Entity, Entity], bool],
    *,
    use: Callable[[Entity, Item], None] | None = None,
    respawn_seconds: float = 30,
) -> Item:
    """`take(player, entity)` says whether it was taken. The item gets a place in the inventory."""
    places = {ITEMS[index].classname: index for index in ITEMS if index >= FIRST_MOD_ITEM}
    index = places.get(classname, FIRST_MOD_ITEM + len(places))
    if index >= INVENTORY_SIZE:
        raise ValueError(f"mods can add at most {INVENTORY_SIZE - FIRST_MOD_ITEM} items")
    icon = next((item.icon for item in ITEMS.values() if item.model == model), "")
    seconds = respawn_seconds
    return table.add_item(
        Item(index, classname, name, model, icon, respawn_seconds=seconds, take=take, use=use)
    )
