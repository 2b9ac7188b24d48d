"""What taking each kind of item does. Each rule returns whether the item was taken."""

from ...jit import double, inline, rule
from ..combat.armor import ARMORS, NO_ARMOR, armor_worn
from ..slots import free
from ..state import Entity, Flag, Item, ItemId, MatchFlag, Trait
from .placing import DROPPED, LOST_AT_DEATH, await_respawn, hide, is_placed
from .using import POWER_FRAMES, start_quad, toggle_power_armor

AMMO_KINDS = (
    ItemId.SHELLS,
    ItemId.BULLETS,
    ItemId.GRENADES,
    ItemId.ROCKETS,
    ItemId.CELLS,
    ItemId.SLUGS,
)
PLENTY = 1000
BANDOLIER, PACK = 1, 2  # in `Item.capacities`
IGNORES_MAXIMUM, WEARS_OFF = 1, 2  # quirk: a health item's `style` key gives it these too


@rule
def take_health(taker: Entity, health: Entity) -> bool:
    if not health.style & IGNORES_MAXIMUM and taker.health >= taker.max_health:
        return False
    taker.health += health.item.quantity
    if not health.style & IGNORES_MAXIMUM:
        taker.health = min(taker.health, taker.max_health)
    if health.style & WEARS_OFF:
        hide(health)
        health.owner = taker
        health.schedule(_wear_off, 5)
    else:
        await_respawn(health)
    return True


@rule
def take_stimulant(taker: Entity, health: Entity) -> bool:
    health.style = IGNORES_MAXIMUM
    return take_health(taker, health)


@rule
def take_megahealth(taker: Entity, health: Entity) -> bool:
    health.style = IGNORES_MAXIMUM | WEARS_OFF
    return take_health(taker, health)


@rule
def _wear_off(health: Entity) -> None:
    taker = health.owner
    if taker.health > taker.max_health:
        taker.health -= 1
        health.schedule(_wear_off, 1)
    elif health.world.deathmatch and is_placed(health):
        await_respawn(health)
    else:
        free(health)


@rule
def take_shard(taker: Entity, shard: Entity) -> bool:
    taker.player.carried.inventory[armor_worn(taker).index or ItemId.JACKET_ARMOR] += 2
    return _taken(shard)


@rule
def take_armor(taker: Entity, suit: Entity) -> bool:
    """The worse of the two suits is traded in, by the ratio of their ratings."""
    inventory, old, new = taker.player.carried.inventory, armor_worn(taker), NO_ARMOR
    for armor in ARMORS:
        new = armor if armor.index == suit.item.index else new
    points = inventory[old.index]
    if new.rating > old.rating:
        inventory[old.index] = 0
        inventory[new.index] = min(new.base + int(old.rating / new.rating * points), new.maximum)
        return _taken(suit)
    total = min(points + int(new.rating / old.rating * new.base), old.maximum)
    if total <= points:
        return False
    inventory[old.index] = total
    return _taken(suit)


@rule
def take_power_armor(taker: Entity, armor: Entity) -> bool:
    if _add_one(taker, armor.item) == 1 and taker.world.deathmatch:
        toggle_power_armor(taker, armor.item)
    return _taken(armor)


@rule
def take_weapon(taker: Entity, weapon: Entity) -> bool:
    world, item = taker.world, weapon.item
    stays = is_placed(weapon) and (world.coop or world.has(MatchFlag.WEAPONS_STAY))
    if stays and taker.player.carried.inventory[item.index]:
        return False
    is_new = _add_one(taker, item) == 1
    if not weapon.has(DROPPED):
        ammo = world.item(item.weapon.ammo)
        add_ammo(taker, ammo, PLENTY if world.has(MatchFlag.INFINITE_AMMO) else ammo.quantity)
    if stays and (world.coop or world.deathmatch):
        weapon.flags |= Flag.KEPT
    else:
        await_respawn(weapon)
    if is_new:
        _try_out(taker, item)
    return True


@rule
def take_ammo(taker: Entity, box: Entity) -> bool:
    item, is_weapon = box.item, Trait.WEAPON in box.item.traits
    had = taker.player.carried.inventory[item.index]
    plenty = is_weapon and taker.world.has(MatchFlag.INFINITE_AMMO)
    if not add_ammo(taker, item, PLENTY if plenty else box.count or item.quantity):
        return False
    if is_weapon and not had:
        _try_out(taker, item)
    return _taken(box)


@rule
def add_ammo(taker: Entity, ammo: Item, rounds: int) -> bool:
    """Quirk: only a count that equals the capacity refuses it. One above is cut down."""
    carried = taker.player.carried
    count, capacity = carried.inventory[ammo.index], carried.capacity[ammo.index]
    carried.inventory[ammo.index] = min(count + rounds, capacity)
    return count != capacity


@rule
def take_powerup(taker: Entity, powerup: Entity) -> bool:
    world, item = taker.world, powerup.item
    count = taker.player.carried.inventory[item.index]
    if (world.skill == 1 and count >= 2) or (world.skill >= 2 and count >= 1):
        return False
    if world.coop and Trait.STAYS_IN_COOP in item.traits and count:
        return False
    _add_one(taker, item)
    if world.deathmatch and item.index == ItemId.QUAD_DAMAGE and powerup.has(LOST_AT_DEATH):
        frames_left = int(double(powerup.think_time - world.time) / 0.1)
        start_quad(taker, item, frames_left or POWER_FRAMES)
    elif world.deathmatch and world.has(MatchFlag.INSTANT_POWERUPS) and item.use:
        item.use(taker, item)
    return _taken(powerup)


@rule
def take_key(taker: Entity, key: Entity) -> bool:
    carried = taker.player.carried
    if taker.world.coop and key.item.index == ItemId.POWER_CUBE:
        cube = key.spawnflags >> 8 & 0xFF
        if carried.cubes & cube:
            return False
        carried.cubes |= cube
    elif taker.world.coop and carried.inventory[key.item.index]:
        return False
    _add_one(taker, key.item)
    return True


@rule
def take_adrenaline(taker: Entity, adrenaline: Entity) -> bool:
    if not taker.world.deathmatch:
        taker.max_health += 1
    taker.health = max(taker.health, taker.max_health)
    return _taken(adrenaline)


@rule
def take_ancient_head(taker: Entity, head: Entity) -> bool:
    taker.max_health += 2
    return _taken(head)


@rule
def take_bandolier(taker: Entity, bandolier: Entity) -> bool:
    _enlarge(taker, BANDOLIER)
    for index in (ItemId.BULLETS, ItemId.SHELLS):
        add_ammo(taker, taker.world.item(index), taker.world.item(index).quantity)
    return _taken(bandolier)


@rule
def take_pack(taker: Entity, pack: Entity) -> bool:
    _enlarge(taker, PACK)
    for index in AMMO_KINDS:
        add_ammo(taker, taker.world.item(index), taker.world.item(index).quantity)
    return _taken(pack)


@inline
def _enlarge(taker: Entity, size: int) -> None:
    capacity = taker.player.carried.capacity
    for index in AMMO_KINDS:
        capacity[index] = max(capacity[index], taker.world.item(index).capacities[size])


@inline
def _add_one(taker: Entity, item: Item) -> int:
    inventory = taker.player.carried.inventory
    inventory[item.index] += 1
    return inventory[item.index]


@inline
def _try_out(taker: Entity, weapon: Item) -> None:
    """In deathmatch a new weapon replaces only the blaster."""
    current = taker.player.carried.weapon
    if current != weapon and (not taker.world.deathmatch or current.index == ItemId.BLASTER):
        taker.player.pending_weapon = weapon


@inline
def _taken(item: Entity) -> bool:
    await_respawn(item)
    return True
