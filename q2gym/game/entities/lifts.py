"""A lift is built at the top, waits at the bottom, and rises under a player."""

from ...engine.geometry import ZERO, Box, Vec3
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..classes import entity_class
from ..combat.damage import crush
from ..slots import allot
from ..state import Contact, Entity, MoverSounds, Travel
from . import movers

LOW_TRIGGER = 1
SOUNDS = MoverSounds("plats/pt1_strt.wav", "plats/pt1_mid.wav", "plats/pt1_end.wav")
TRIGGER_INSET, TRIGGER_HEIGHT = 25, 8
SECONDS_AT_TOP = 3


@entity_class("func_plat", brush=True)
def lift(self: Entity) -> None:
    """speed (200), accel (50), decel (50), dmg (2), lip (8), height."""
    keys, mover = self.world.keys, self.mover
    self.angles = ZERO
    movers.become_brush(self)
    movers.set_pace(
        self, _tenth(self.speed) or 20, _tenth(self.accel) or 5, _tenth(self.decel) or 5
    )
    lip = keys.lip or 8
    mover.far, mover.home = self.origin, self.origin.raised(-(keys.height or self.size.z - lip))
    self.dmg, self.use, self.blocked, mover.sounds = self.dmg or 2, _use, _blocked, SOUNDS
    _add_trigger(self, mover.far.z - mover.home.z + lip)
    if self.targetname:  # it stays up, and ignores its trigger, until it is used
        mover.state = Travel.LEAVING
    else:
        self.origin = mover.home
        self.link()


@inline
def _tenth(value: float) -> float:
    return double(value) * 0.1


@inline
def _add_trigger(self: Entity, depth: float) -> None:
    """Quirk: an `origin` key moves the lift, but not this."""
    box, top = self.box, self.box.maxs.z + TRIGGER_HEIGHT
    bottom = top - depth
    top = bottom + TRIGGER_HEIGHT if self.has(LOW_TRIGGER) else top
    west, east = _inset(box.mins.x, box.maxs.x)
    south, north = _inset(box.mins.y, box.maxs.y)
    trigger = allot(self.world)
    trigger.box = Box(Vec3(west, south, bottom), Vec3(east, north, top))
    trigger.solid, trigger.partner, trigger.touch = Solid.TRIGGER, self, _touch_trigger
    trigger.link()


@inline
def _inset(low: float, high: float) -> tuple[float, float]:
    if (high - TRIGGER_INSET) - (low + TRIGGER_INSET) > 0:
        return low + TRIGGER_INSET, high - TRIGGER_INSET
    return (low + high) * 0.5, (low + high) * 0.5 + 1


@rule
def _touch_trigger(trigger: Entity, toucher: Entity, contact: Contact) -> None:
    lift = trigger.partner
    if not toucher.player or toucher.health <= 0 or lift.classname != "func_plat":
        return
    if lift.mover.state == Travel.HOME:
        _rise(lift)
    elif lift.mover.state == Travel.FAR:
        lift.think_time = lift.world.after(1)


@rule
def _use(self: Entity, user: Entity, activator: Entity) -> None:
    if not self.think:  # it has never moved
        _sink(self)


@rule
def _rise(self: Entity) -> None:
    movers.start_sounds(self)
    self.mover.state = Travel.LEAVING
    movers.travel(self, self.mover.far, _at_top)


@rule
def _at_top(self: Entity) -> None:
    movers.stop_sounds(self)
    self.mover.state = Travel.FAR
    self.schedule(_sink, SECONDS_AT_TOP)


@rule
def _sink(self: Entity) -> None:
    movers.start_sounds(self)
    self.mover.state = Travel.RETURNING
    movers.travel(self, self.mover.home, _at_bottom)


@rule
def _at_bottom(self: Entity) -> None:
    movers.stop_sounds(self)
    self.mover.state = Travel.HOME


@rule
def _blocked(self: Entity, blocker: Entity) -> None:
    if movers.destroys(self, blocker):
        return
    crush(self, blocker, self.dmg)
    if self.mover.state == Travel.LEAVING:
        _sink(self)
    elif self.mover.state == Travel.RETURNING:
        _rise(self)
