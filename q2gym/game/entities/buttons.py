"""A button fires its targets when it is all the way in."""

from ...jit import rule
from ..classes import entity_class
from ..firing import fire_targets
from ..slots import take_direction
from ..state import Contact, Entity, Hit, Look, MoverSounds, MoveType, Travel
from . import movers

SOUNDS = MoverSounds(start="switches/butn2.wav")


@entity_class("func_button", brush=True)
def button(self: Entity) -> None:
    """angle, speed (40), accel, decel, wait (3), lip (4), health, sounds."""
    direction = take_direction(self)
    movers.become_brush(self, MoveType.STOP)
    movers.set_pace(self, self.speed or 40, self.accel, self.decel)
    movers.measure_slide(self, direction, self.world.keys.lip or 4)
    self.wait, self.use, self.look = self.wait or 3, _press, Look.FRAMES_0_1
    if self.sounds != 1:
        self.mover.sounds = SOUNDS
    if self.health:
        self.damageable, self.die, self.max_health = True, _shot, self.health
    elif not self.targetname:
        self.touch = _touch
    self.link()


@rule
def _touch(self: Entity, toucher: Entity, contact: Contact) -> None:
    if toucher.player and toucher.health > 0:
        _press(self, toucher, toucher)


@rule
def _shot(self: Entity, hit: Hit) -> None:
    self.health, self.damageable = self.max_health, False
    _press(self, hit.attacker, hit.attacker)


@rule
def _press(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    if self.mover.state in (Travel.HOME, Travel.RETURNING):
        self.mover.state = Travel.LEAVING
        movers.start_sounds(self)
        movers.travel(self, self.mover.far, _pressed)


@rule
def _pressed(self: Entity) -> None:
    self.mover.state, self.look = Travel.FAR, Look.FRAMES_2_3
    fire_targets(self, self.activator)
    self.frame = 1
    if self.wait >= 0:
        self.schedule(_release, self.wait)


@rule
def _release(self: Entity) -> None:
    self.mover.state = Travel.RETURNING
    movers.travel(self, self.mover.home, _released)
    self.frame = 0
    if self.health:
        self.damageable = True


@rule
def _released(self: Entity) -> None:
    self.mover.state, self.look = Travel.HOME, Look.FRAMES_0_1
