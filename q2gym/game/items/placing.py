"""An item in the world: how it appears, is touched, respawns and is thrown."""

from ...engine.angles import basis_of
from ...engine.contents import Contents, Mask
from ...engine.geometry import Vec3, upright_box
from ...engine.space import Solid
from ...jit import inline, rule
from ..firing import fire_targets
from ..report import signal, sound
from ..slots import allot, free
from ..state import (
    Channel,
    Contact,
    Drawing,
    Entity,
    EventKind,
    Flag,
    Item,
    ItemId,
    Look,
    MatchFlag,
    MoveType,
    Signal,
    Trait,
    World,
)
from ..traces import trace_box

# Spawnflags. Only a power cube keeps those that the map gave it.
APPEARS_WHEN_USED, UNTOUCHABLE, FIRST_CUBE = 0x1, 0x2, 0x100
DROPPED, LOST_AT_DEATH, HAS_FIRED = 0x10000, 0x20000, 0x40000

ITEM_BOX = upright_box(15, -15, 15)
THROW_OFFSET = Vec3(24, 0, -16)
DROPPED_SECONDS = 29  # in deathmatch, once the thrower may take it again


@rule
def place_item(self: Entity) -> None:
    world, item = self.world, self.item
    if item.index != ItemId.POWER_CUBE:
        self.spawnflags = 0
    if world.deathmatch and _is_banned(world, item):
        free(self)
        return
    if world.coop and item.index == ItemId.POWER_CUBE:
        self.spawnflags |= FIRST_CUBE << world.cube_count
        world.cube_count += 1
    if world.coop and Trait.STAYS_IN_COOP in item.traits:
        world.campaign.undroppable |= 1 << item.index  # quirk: for the rest of the game
    self.look, self.drawing = item.look, Drawing.GLOW
    self.schedule(_settle, 0.2)


@inline
def is_placed(self: Entity) -> bool:
    return not self.has(DROPPED | LOST_AT_DEATH)


@rule
def touch_item(self: Entity, toucher: Entity, contact: Contact) -> None:
    world, item, take = self.world, self.item, self.item.take
    if not toucher.player or toucher.health < 1 or not take:
        return
    taken = take(toucher, self)
    if taken:
        _announce(toucher, item)
    if not self.has(HAS_FIRED):  # even if it was refused
        fire_targets(self, toucher)
        self.spawnflags |= HAS_FIRED
    if not taken or (world.coop and Trait.STAYS_IN_COOP in item.traits and is_placed(self)):
        return
    if Flag.KEPT in self.flags:
        self.flags &= ~Flag.KEPT
    else:
        free(self)


@rule
def await_respawn(self: Entity) -> None:
    """In deathmatch, a placed item that was taken comes back."""
    if self.world.deathmatch and is_placed(self):
        hide(self)
        self.schedule(_respawn, self.item.respawn_seconds)
        self.link()


@inline
def hide(self: Entity) -> None:
    """Keep a taken item in its slot, out of sight."""
    self.flags |= Flag.KEPT
    self.hidden, self.solid = True, Solid.NONE


@rule
def throw_item(thrower: Entity, item: Item) -> Entity:
    thrown = allot(thrower.world, item.classname)
    thrown.item, thrown.spawnflags, thrown.owner, thrown.touch = (
        item,
        DROPPED,
        thrower,
        _touch_thrown,
    )
    thrown.model, thrown.look, thrown.drawing = item.model, item.look, Drawing.GLOW
    thrown.box, thrown.solid, thrown.move_type = ITEM_BOX, Solid.TRIGGER, MoveType.TOSS
    basis = basis_of(thrower.player.aim if thrower.player else thrower.angles)
    thrown.origin, thrown.velocity = thrower.origin, (basis.forward * 100).with_z(300)
    if thrower.player:
        ahead = basis.offset(thrower.origin, THROW_OFFSET)
        thrown.origin = trace_box(thrower.origin, ahead, ITEM_BOX, Contents.SOLID, thrower).end
    thrown.schedule(_release, 1)
    thrown.link()
    return thrown


@inline
def _is_banned(world: World, item: Item) -> bool:
    if item.index in (ItemId.HEALTH, ItemId.ADRENALINE, ItemId.ANCIENT_HEAD):
        return world.has(MatchFlag.NO_HEALTH)
    if item.traits == Trait.AMMO or item.index == ItemId.BFG10K:
        return world.has(MatchFlag.INFINITE_AMMO)
    if Trait.POWERUP in item.traits:
        return world.has(MatchFlag.NO_POWERUPS)
    return Trait.ARMOR in item.traits and world.has(MatchFlag.NO_ARMOR)


@rule
def _settle(self: Entity) -> None:
    is_health = self.item.index == ItemId.HEALTH
    self.model = self.item.model if is_health else self.model_key or self.item.model
    self.box, self.solid, self.move_type = ITEM_BOX, Solid.TRIGGER, MoveType.TOSS
    self.touch = touch_item
    floor = trace_box(self.origin, self.origin.raised(-128), ITEM_BOX, Mask.SOLID, self)
    if floor.starts_solid:
        free(self)
        return
    self.origin = floor.end
    if self.team:  # one member at a time is there
        self.flags &= ~Flag.FOLLOWER
        self.alternative, self.teammate = self.teammate, self.world.nobody
        self.hidden, self.solid = True, Solid.NONE
        if self == self.leader:
            self.schedule(_respawn)
    if self.has(UNTOUCHABLE):
        self.solid, self.touch = Solid.BOX, None
        self.look &= ~Look.ROTATES
        self.drawing &= ~Drawing.GLOW
    if self.has(APPEARS_WHEN_USED):
        self.hidden, self.solid, self.use = True, Solid.NONE, _appear
    self.link()


@rule
def _appear(self: Entity, user: Entity, activator: Entity) -> None:
    self.hidden, self.use = False, None
    self.solid = Solid.BOX if self.has(UNTOUCHABLE) else Solid.TRIGGER
    self.link()


@rule
def _respawn(self: Entity) -> None:
    chosen = self
    if self.team and self.leader:
        count, member = 0, self.leader
        while member:
            count, member = count + 1, member.alternative
        chosen = self.leader
        for _ in range(self.world.roll() % count):
            chosen = chosen.alternative
    chosen.hidden, chosen.solid = False, Solid.TRIGGER
    chosen.link()
    signal(chosen, Signal.ITEM_RESPAWN)


@inline
def _announce(taker: Entity, item: Item) -> None:
    world, player = taker.world, taker.player
    player.pickup_alpha, player.last_pickup, player.last_pickup_until = 0.25, item, world.after(3)
    if item.use:
        player.status.selected = player.carried.selected = item.index
    sound(taker, item.sound, Channel.ITEM)
    event = world.report(EventKind.PICKUP, taker)
    event.code, event.subject = item.index, item.classname


@rule
def _touch_thrown(self: Entity, toucher: Entity, contact: Contact) -> None:
    if toucher != self.owner:
        touch_item(self, toucher, contact)


@rule
def _release(self: Entity) -> None:
    self.touch = touch_item
    if self.world.deathmatch:
        self.schedule(free, DROPPED_SECONDS)
