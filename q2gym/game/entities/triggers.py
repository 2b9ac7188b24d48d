"""Triggers that fire targets."""

from ...engine.geometry import ZERO
from ...engine.space import Solid
from ...jit import inline, rule
from ..classes import entity_class, find_class
from ..firing import fire_targets
from ..report import centre_print, sound
from ..slots import Players, free, take_brush_model, take_direction
from ..state import Channel, Contact, Entity, ItemId

FOR_MONSTERS, NOT_FOR_PLAYERS, DORMANT = 1, 2, 4
SILENT = 1  # of a counter
MESSAGE_SOUNDS = ("", "misc/secret.wav", "misc/talk.wav", "misc/trigger1.wav")


@rule
def become_trigger(self: Entity) -> None:
    """An `angle` of 0 means no direction, so maps write 360 for east."""
    if self.angles != ZERO:
        self.direction = take_direction(self)
    self.solid, self.hidden = Solid.TRIGGER, True
    take_brush_model(self)


@entity_class("trigger_multiple", brush=True)
def trigger_multiple(self: Entity) -> None:
    """wait (0.2), angle (which way a toucher must face), sounds."""
    self.noise = MESSAGE_SOUNDS[self.sounds if 0 < self.sounds < len(MESSAGE_SOUNDS) else 0]
    self.wait, self.touch, self.use = self.wait or 0.2, _touch, _set_off
    become_trigger(self)
    if self.has(DORMANT):
        self.solid, self.use = Solid.NONE, _awaken
        self.link()


@entity_class("trigger_once", brush=True)
def trigger_once(self: Entity) -> None:
    if self.has(FOR_MONSTERS):  # here it means dormant
        self.spawnflags = self.spawnflags & ~FOR_MONSTERS | DORMANT
    self.wait = -1
    trigger_multiple(self)


@rule
def _awaken(self: Entity, user: Entity, activator: Entity) -> None:
    self.solid, self.use = Solid.TRIGGER, _set_off
    self.link()


@rule
def _touch(self: Entity, toucher: Entity, contact: Contact) -> None:
    if toucher.player:
        allowed = not self.has(NOT_FOR_PLAYERS)
    else:
        allowed = toucher.is_monster and self.has(FOR_MONSTERS)
    if allowed and (self.direction == ZERO or toucher.basis().forward.dot(self.direction) >= 0):
        _set_off(self, toucher, toucher)


@rule
def _set_off(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    if self.think_time:
        return
    fire_targets(self, activator)
    if self.wait > 0:
        self.schedule(_rest, self.wait)
    else:
        self.touch = None
        self.schedule(free)


@rule
def _rest(self: Entity) -> None:
    """Having a think time is all that keeps it quiet."""


@entity_class("trigger_relay")
def relay(self: Entity) -> None:
    self.use = _pass_on


@rule
def _pass_on(self: Entity, user: Entity, activator: Entity) -> None:
    fire_targets(self, activator)


@entity_class("trigger_always")
def always(self: Entity) -> None:
    self.delay = max(self.delay, 0.2)
    fire_targets(self, self)


@entity_class("trigger_counter")
def counter(self: Entity) -> None:
    """It fires at the last of `count` (2) uses."""
    self.wait, self.count, self.use = -1, self.count or 2, _count_down


@rule
def _count_down(self: Entity, user: Entity, activator: Entity) -> None:
    if not self.count:
        return
    self.count -= 1
    if not self.has(SILENT):
        text = "{number} more to go..." if self.count else "Sequence completed!"
        centre_print(activator, text, number=self.count)
        sound(activator, "misc/talk1.wav", Channel.AUTO)
    if not self.count:
        _set_off(self, user, activator)


@entity_class("trigger_key")
def lock(self: Entity) -> None:
    """It fires once, when it is used by a player who has the `item`."""
    self.item = find_class(self.world, self.world.keys.item).item
    if self.item and self.target:
        self.use = _try_key


@rule
def _try_key(self: Entity, user: Entity, activator: Entity) -> None:
    world = self.world
    if not activator.player:
        return
    if activator.player.carried.inventory[self.item.index]:
        sound(activator, "misc/keyuse.wav", Channel.AUTO)
        _spend_key(activator, self.item.index)
        fire_targets(self, activator)
        self.use = None
    elif world.time >= self.timer:
        self.timer = world.after(5)
        centre_print(activator, "You need the {subject}", self.item.name)
        sound(activator, "misc/keytry.wav", Channel.AUTO)


@inline
def _spend_key(holder: Entity, index: int) -> None:
    """In co-op, everyone's copy goes."""
    if not holder.world.coop:
        holder.player.carried.inventory[index] -= 1
        return
    cube = holder.player.carried.cubes & -holder.player.carried.cubes
    for player in Players(holder.world):
        carried = player.player.carried
        if index != ItemId.POWER_CUBE:
            carried.inventory[index] = 0
        elif carried.cubes & cube:
            carried.cubes &= ~cube
            carried.inventory[index] -= 1
