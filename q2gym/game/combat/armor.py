"""What armour and power armour absorb."""

import math

from ...jit import Value, rule
from ..report import effect
from ..state import Drawing, Effect, Entity, Flag, Hit, ItemId, Look, PowerArmor, Quality
from ..traces import faces

GLOW_SECONDS = 0.2


class Armor(Value):
    index: ItemId
    base: int  # in one suit of it
    maximum: int
    rating: float  # the share of a hit that it absorbs
    energy_rating: float


NO_ARMOR = Armor(ItemId.NONE, 0, 0, 0, 0)
ARMORS = (
    Armor(ItemId.JACKET_ARMOR, base=25, maximum=50, rating=0.3, energy_rating=0),
    Armor(ItemId.COMBAT_ARMOR, base=50, maximum=100, rating=0.6, energy_rating=0.3),
    Armor(ItemId.BODY_ARMOR, base=100, maximum=200, rating=0.8, energy_rating=0.6),
)


@rule
def armor_worn(wearer: Entity) -> Armor:
    for armor in ARMORS:
        if wearer.player.carried.inventory[armor.index] > 0:
            return armor
    return NO_ARMOR


@rule
def power_armor_in_use(wearer: Entity) -> PowerArmor:
    if not wearer.player:
        return wearer.mind.power_armor if wearer.is_monster else PowerArmor.NONE
    inventory = wearer.player.carried.inventory
    if Flag.POWER_ARMOR not in wearer.flags:
        return PowerArmor.NONE
    if inventory[ItemId.POWER_SHIELD] > 0:
        return PowerArmor.SHIELD
    return PowerArmor.SCREEN if inventory[ItemId.POWER_SCREEN] > 0 else PowerArmor.NONE


@rule
def absorb_with_armor(victim: Entity, hit: Hit, damage: int, sparks: Effect) -> int:
    if not damage or not victim.player or Quality.PIERCING in hit.quality:
        return 0
    armor, inventory = armor_worn(victim), victim.player.carried.inventory
    rating = armor.energy_rating if Quality.ENERGY in hit.quality else armor.rating
    absorbed = min(math.ceil(rating * damage), inventory[armor.index])
    if absorbed:
        inventory[armor.index] -= absorbed
        effect(victim.world, sparks, hit.point, hit.normal)
    return absorbed


@rule
def absorb_with_power_armor(victim: Entity, hit: Hit, damage: int) -> int:
    kind, inventory = power_armor_in_use(victim), victim.player.carried.inventory
    cells = inventory[ItemId.CELLS] if victim.player else victim.mind.cells
    if not (damage and kind and cells) or Quality.PIERCING in hit.quality:
        return 0
    is_screen = kind == PowerArmor.SCREEN
    if is_screen and not faces(victim, hit.point):
        return 0
    per_cell = 1 if is_screen else 2
    absorbed = min(int(per_cell * damage / 3), per_cell * cells)
    sparks = Effect.SCREEN_SPARKS if is_screen else Effect.SHIELD_SPARKS
    effect(victim.world, sparks, hit.point, hit.normal)
    victim.power_armor_until = victim.world.after(GLOW_SECONDS)
    if victim.player:
        inventory[ItemId.CELLS] -= int(absorbed / per_cell)
    else:
        victim.mind.cells -= int(absorbed / per_cell)
    return absorbed


@rule
def show_power_armor(wearer: Entity) -> None:
    """It glows for a moment after it has absorbed something."""
    if wearer.power_armor_until <= wearer.world.time:
        return
    kind = power_armor_in_use(wearer)
    if kind == PowerArmor.SCREEN:
        wearer.look |= Look.POWER_SCREEN
    elif kind == PowerArmor.SHIELD:
        wearer.look |= Look.SHELL
        wearer.drawing |= Drawing.GREEN_SHELL
