"""Triggers that act on whatever is in them."""

from ...engine.geometry import ZERO, Vec3, upright_box
from ...engine.movement.state import MoveFlag
from ...engine.space import Solid
from ...jit import rule
from ..classes import entity_class
from ..combat.damage import clear_space, hurt
from ..players.entering import face
from ..report import signal, sound
from ..slots import allot, first_named, free
from ..state import Cause, Channel, Contact, Entity, Flag, Hit, Look, Quality, Signal
from .triggers import become_trigger

ONCE = 1  # of a push
STARTS_OFF, TOGGLE, SILENT, UNSTOPPABLE, SLOW = 1, 2, 4, 8, 16  # of a hurt
PAD_BOX, TELEPORT_BOX = upright_box(32, -24, -16), upright_box(8, 8, 24)
TELEPORT_TICKS = 20


@entity_class("trigger_push", brush=True)
def push(self: Entity) -> None:
    """angle, speed (1000, and ten times that is the velocity)."""
    become_trigger(self)
    self.speed, self.touch = self.speed or 1000, _blow


@rule
def _blow(self: Entity, toucher: Entity, contact: Contact) -> None:
    if toucher.health > 0 or toucher.classname == "grenade":
        toucher.velocity = self.direction * (self.speed * 10)
        if toucher.player:
            toucher.player.old_velocity = toucher.velocity  # so that it is not felt as a landing
            if toucher.timer < self.world.time:
                toucher.timer = self.world.after(1.5)
                sound(toucher, "misc/windfly.wav", Channel.AUTO)
    if self.has(ONCE):
        free(self)


@entity_class("trigger_hurt", brush=True)
def hazard(self: Entity) -> None:
    """dmg (5). Quirk: it has one timer, so it hurts one victim at a time."""
    become_trigger(self)
    self.dmg, self.touch = self.dmg or 5, _hurt
    self.use = _toggle if self.has(TOGGLE) else None
    if self.has(STARTS_OFF):
        _toggle(self, self, self)


@rule
def _toggle(self: Entity, user: Entity, activator: Entity) -> None:
    self.solid = Solid.TRIGGER if self.solid == Solid.NONE else Solid.NONE
    self.link()


@rule
def _hurt(self: Entity, victim: Entity, contact: Contact) -> None:
    world = self.world
    if not victim.damageable or self.timer > world.time:
        return
    self.timer = world.after(1 if self.has(SLOW) else 0.1)
    if not self.has(SILENT) and world.frame % 10 == 0:
        sound(victim, "world/electro.wav", Channel.AUTO)
    quality = Quality.UNSTOPPABLE if self.has(UNSTOPPABLE) else Quality.PLAIN
    hurt(
        victim,
        Hit(self, self, Cause.TRIGGER_HURT, self.dmg, victim.origin, self.dmg, quality=quality),
    )


@entity_class("trigger_gravity", brush=True)
def gravity(self: Entity) -> None:
    """gravity, a multiplier that players ignore. Quirk: it is read as an integer."""
    if self.world.keys.has_gravity:
        become_trigger(self)
        self.gravity, self.touch = int(self.world.keys.gravity), _set_gravity
    else:
        free(self)


@rule
def _set_gravity(self: Entity, toucher: Entity, contact: Contact) -> None:
    toucher.gravity = self.gravity


@entity_class("trigger_monsterjump", brush=True)
def monster_jump(self: Entity) -> None:
    """angle, speed (200), height (200)."""
    self.angles = self.angles.with_y(self.angles.y or 360)
    become_trigger(self)
    self.direction = (self.direction * (self.speed or 200)).with_z(self.world.keys.height or 200)
    self.touch = _throw_monster


@rule
def _throw_monster(self: Entity, monster: Entity, contact: Contact) -> None:
    if (
        monster.is_monster
        and not monster.is_corpse
        and not monster.flags & (Flag.FLIES | Flag.SWIMS)
    ):
        launch(monster, self.direction)


@rule
def launch(monster: Entity, velocity: Vec3) -> None:
    """It gets the upward part only if it has ground to leap from."""
    monster.velocity = velocity if monster.ground else velocity.with_z(monster.velocity.z)
    monster.leave_ground()


@entity_class("misc_teleporter_dest")
def pad(self: Entity) -> None:
    self.model, self.box, self.solid = "models/objects/dmspot/tris.md2", PAD_BOX, Solid.BOX
    self.link()


@entity_class("misc_teleporter")
def teleporter(self: Entity) -> None:
    """It sends players to its `target`."""
    if not self.target:
        free(self)
        return
    pad(self)
    self.skin, self.look, self.loop_sound = 1, Look.TELEPORTER, "world/amb10.wav"
    field = allot(self.world)
    field.origin, field.box, field.solid = self.origin, TELEPORT_BOX, Solid.TRIGGER
    field.owner, field.target, field.touch = self, self.target, _teleport
    field.link()


@rule
def _teleport(field: Entity, traveller: Entity, contact: Contact) -> None:
    player = traveller.player
    if not player or not (destination := first_named(field.world, field.target)):
        return
    traveller.unlink()
    traveller.old_origin, traveller.origin = destination.origin, destination.origin.raised(10)
    traveller.velocity = traveller.angles = player.view_angles = player.aim = ZERO
    player.move.start_timer(MoveFlag.TELEPORT, TELEPORT_TICKS)
    signal(field.owner, Signal.PLAYER_TELEPORT)
    signal(traveller, Signal.PLAYER_TELEPORT)
    face(traveller, destination.angles)
    clear_space(traveller)
    traveller.link()
