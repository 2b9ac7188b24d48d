"""Which item is worth going for, and where to wander when none is."""

from ..engine.contents import Contents, Mask
from ..engine.geometry import Vec3
from ..engine.space import Solid, gather
from ..game.items.placing import is_placed
from ..game.state import Brain, Entity, Item, ItemId, MatchFlag, Trait
from ..game.traces import trace_line
from ..jit import inline, rule
from .arsenal import GUNS, USUAL_RANGE, best_gun, gun_for
from .floors import probe
from .graph import ENDLESS, NONE, Graph, entity_at
from .skills import is_expert, scramble

SUITS = ((ItemId.JACKET_ARMOR, 50), (ItemId.COMBAT_ARMOR, 100), (ItemId.BODY_ARMOR, 200))  # limits
NEARBY = 150  # items seem this much farther, so that a trifle at hand does not always win
DETOUR = 14  # on the way to an exit: units of distance for each of worth
LOOT_REACH = Vec3(200, 200, 0)
RESOLVE = 1.3  # what it is already going for seems this much better
TRIFLE = 5
WANDER_FRAMES = 200
STIMULANT, MEGAHEALTH = 2, 100  # these go beyond full health


@rule
def best_item(self: Entity, graph: Graph, brain: Brain, node: int, least_appeal: float) -> int:
    """A goal, or `NONE`. It takes none from which there is no way back.

    Appeal is worth over distance.
    """
    world, region = self.world, graph.nodes[node].region
    best, most, firepower = NONE, least_appeal, best_gun(self, USUAL_RANGE).middle
    for number in range(graph.errand_count, graph.first_place):
        goal = graph.goals[number]
        if graph.nodes[goal.node].region not in (region, 0 if world.deathmatch else region):
            continue
        distance, entity = graph.distance(node, number), entity_at(world, goal.entity)
        if distance == ENDLESS or entity.solid != Solid.TRIGGER:
            continue
        is_shunned = number == brain.shunned and world.frame < brain.shunned_until
        if entity.classname == goal.classname and not is_shunned:
            value = worth(self, entity.item, firepower)
            if brain.taste:
                value *= 0.6 + scramble(brain.taste + number) / 40000
            if number == brain.goal and not is_expert(brain):
                value *= RESOLVE
            is_near = graph.errand_count == 0 or distance < value * DETOUR
            if is_near and value / (distance + NEARBY) > most:
                best, most = number, value / (distance + NEARBY)
    return best


@rule
def dropped_item(self: Entity) -> Entity:
    """One that is worth having, a few steps away over plain floor; or nobody."""
    world, space = self.world, self.world.space
    found = gather(space, self.bounds.grown(LOOT_REACH), triggers=True)
    while found.body:
        thing = world.entities[found.body.slot]
        is_loot = bool(thing.item) and not is_placed(thing) and bool(thing.ground)
        if is_loot and _is_a_stroll_away(self, thing.origin.with_z(self.origin.z)):
            firepower = best_gun(self, USUAL_RANGE).middle
            if Trait.KEY in thing.item.traits or worth(self, thing.item, firepower) > TRIFLE:
                return thing
        found = found.advanced(space)
    return world.nobody


@inline
def _is_a_stroll_away(self: Entity, point: Vec3) -> bool:
    if probe(self, point).fraction < 1:
        return False
    for share in (0.2, 0.4, 0.6, 0.8, 1.0):
        spot = self.origin.toward(point, share)
        floor = trace_line(spot, spot.raised(-44), Mask.SOLID | Mask.LIQUID, self)
        if floor.fraction == 1 or floor.contents & (Contents.LAVA | Contents.SLIME):
            return False
    return True


@rule
def some_place(self: Entity, graph: Graph, brain: Brain, node: int) -> int:
    """One that it can reach and is not at, the same for a while. `NONE` if there is none."""
    count = len(graph.goals) - 1 - graph.first_place
    first = scramble(brain.taste or self.world.frame // WANDER_FRAMES)
    for wanted_region in (0, graph.nodes[node].region):
        for step in range(count):
            number = graph.first_place + (first + step) % count
            is_there = graph.nodes[graph.goals[number].node].region == wanted_region
            if is_there and graph.distance(node, number) < ENDLESS:
                return number
    return NONE


@rule
def worth(self: Entity, item: Item, firepower: float) -> float:
    """From 0, for what it could not take, to about 100. `firepower` is that of its best gun."""
    inventory = self.player.carried.inventory
    if item.index == ItemId.HEALTH:
        return _health_worth(self, item.quantity)
    if Trait.AMMO in item.traits:
        return _ammo_worth(self, item.index)
    if Trait.WEAPON in item.traits:
        if not inventory[item.index]:
            return 30 + 1.5 * max(gun_for(item.index).middle - firepower, 0)
        stays = self.world.coop or self.world.has(MatchFlag.WEAPONS_STAY)
        return 0 if stays else _ammo_worth(self, item.weapon.ammo)
    armor = 0
    for suit, _ in SUITS:
        armor += inventory[suit]
    for suit, limit in SUITS:
        if item.index == suit:
            return min(max(limit - armor, 0), 70)
    if item.index in (ItemId.QUAD_DAMAGE, ItemId.INVULNERABILITY, ItemId.POWER_SHIELD):
        return 0 if inventory[item.index] else 70
    if item.index == ItemId.ADRENALINE:
        return max(self.max_health - self.health, 10)
    return 6 if item.index in (ItemId.ARMOR_SHARD, ItemId.AMMO_PACK, ItemId.BANDOLIER) else 0


@inline
def _health_worth(self: Entity, points: int) -> float:
    lack = max(self.max_health - self.health, 0)
    gain = points if points in (STIMULANT, MEGAHEALTH) else min(points, lack)
    return gain * (0.8 + lack * lack / 900)


@rule
def _ammo_worth(self: Entity, ammo: int) -> float:
    carried = self.player.carried
    room = 1 - 2 * carried.inventory[ammo] / max(carried.capacity[ammo], 1)
    most = 8.0
    for gun in GUNS:
        if carried.inventory[gun.item] and self.world.item(gun.item).weapon.ammo == ammo:
            most = max(most, gun.middle * 0.6 + 10)
    return max(room, 0) * most
