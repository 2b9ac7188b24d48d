"""Trains and ships, which follow a chain of `path_corner`. A train's `partner` is its next stop."""

from ...engine.angles import angles_of
from ...engine.geometry import ZERO, Vec3, upright_box
from ...engine.space import Solid
from ...jit import inline, rule
from ..classes import entity_class
from ..combat.splash import blast
from ..firing import MAX_DEPTH, fire_path_target, fire_targets
from ..report import explosion, signal
from ..slots import first_of_class, free, pick_target
from ..state import Cause, Contact, Effect, Entity, Flag, Look, MoveType, Signal
from . import movers
from .waypoints import TELEPORT

RUNNING, TOGGLE, HARMLESS = 1, 2, 4
SHIP_BOX = upright_box(16, 0, 32)
BOMB_BOX = upright_box(8, -8, 8)


@entity_class("func_train", brush=True)
def train(self: Entity) -> None:
    """target, speed (100), dmg (100), noise."""
    self.angles, self.noise = ZERO, self.world.keys.noise
    movers.become_brush(self)
    movers.set_pace(self, self.speed or 100)
    self.dmg = 0 if self.has(HARMLESS) else self.dmg or 100
    self.use, self.blocked = _use, movers.crush_now_and_then
    self.link()
    if self.target:
        self.schedule(_go_to_start)


@entity_class("misc_viper", "misc_strogg_ship")
def ship(self: Entity) -> None:
    """target, speed (300). It is hidden until it is used."""
    if not self.target:
        free(self)
        return
    is_viper = self.classname == "misc_viper"
    self.model = "models/ships/viper/tris.md2" if is_viper else "models/ships/strogg1/tris.md2"
    self.box, self.move_type, self.hidden, self.use = SHIP_BOX, MoveType.PUSH, True, _reveal
    movers.set_pace(self, self.speed or 300)
    self.schedule(_go_to_start)
    self.link()


@entity_class("trigger_elevator")
def elevator(self: Entity) -> None:
    """When used, it sends the train that is its `target` to the user's `pathtarget`."""
    self.schedule(_find_train)


@entity_class("misc_viper_bomb")
def bomb(self: Entity) -> None:
    """dmg (1000). When used, it falls with the speed of the level's viper."""
    self.model, self.box, self.hidden = "models/objects/bomb/tris.md2", BOMB_BOX, True
    self.dmg, self.use = self.dmg or 1000, _drop_bomb
    self.link()


@inline
def _place_at(self: Entity, corner: Entity) -> Vec3:
    return corner.origin - self.box.mins


@rule
def _go_to_start(self: Entity) -> None:
    corner = pick_target(self.world, self.target)
    if not corner:
        return
    self.target, self.origin = corner.target, _place_at(self, corner)
    self.link()
    if not self.targetname:
        self.spawnflags |= RUNNING
    if self.has(RUNNING):
        self.activator = self
        self.schedule(_depart)


@rule
def _depart(self: Entity) -> None:
    corner = _next_corner(self)
    if corner.has(TELEPORT):
        self.old_origin = self.origin = _place_at(self, corner)
        signal(self, Signal.OTHER_TELEPORT)
        self.link()
        corner = _next_corner(self)
    if corner and not corner.has(TELEPORT) and self.world.firing_depth < MAX_DEPTH:
        self.partner, self.mover.wait = corner, corner.wait
        _set_loop_sound(self, self.noise)
        self.world.firing_depth += 1  # corners that are all in one place would never end
        _resume(self)
        self.world.firing_depth -= 1


@inline
def _next_corner(self: Entity) -> Entity:
    corner = pick_target(self.world, self.target)
    if corner:
        self.target = corner.target
    return corner


@inline
def _set_loop_sound(self: Entity, path: str) -> None:
    if Flag.FOLLOWER not in self.flags:
        self.loop_sound = path


@rule
def _resume(self: Entity) -> None:
    movers.travel(self, _place_at(self, self.partner), _arrive)
    self.spawnflags |= RUNNING


@rule
def _arrive(self: Entity) -> None:
    fire_path_target(self.partner, self.activator)
    if not self.in_use:
        return
    if self.mover.wait == 0:
        _depart(self)
        return
    if self.mover.wait > 0:
        self.schedule(_depart, self.mover.wait)
    elif self.has(TOGGLE):
        _depart(self)
        _halt(self)
    _set_loop_sound(self, "")


@inline
def _halt(self: Entity) -> None:
    self.spawnflags &= ~RUNNING
    self.velocity, self.think_time = ZERO, 0


@rule
def _use(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    if self.has(RUNNING):
        if self.has(TOGGLE):
            _halt(self)
    elif self.partner:
        _resume(self)
    else:
        _depart(self)


@rule
def _reveal(self: Entity, user: Entity, activator: Entity) -> None:
    self.hidden, self.use = False, _use
    _use(self, user, activator)


@rule
def _find_train(self: Entity) -> None:
    self.partner = pick_target(self.world, self.target)
    if self.partner.classname == "func_train":
        self.use, self.hidden = _call_train, True


@rule
def _call_train(self: Entity, user: Entity, activator: Entity) -> None:
    train = self.partner
    if not train.think_time and (corner := pick_target(self.world, user.pathtarget)):
        train.partner = corner
        _resume(train)


@rule
def _drop_bomb(self: Entity, user: Entity, activator: Entity) -> None:
    viper = first_of_class(self.world, "misc_viper").mover
    self.hidden, self.solid, self.move_type, self.look = (
        False,
        Solid.BOX,
        MoveType.TOSS,
        Look.ROCKET,
    )
    self.use, self.touch, self.before_physics = None, _burst, _nose_down
    self.activator, self.timer = activator, self.world.time
    self.direction, self.velocity = viper.heading, viper.heading * viper.speed


@rule
def _nose_down(self: Entity) -> None:
    self.leave_ground()
    dive = max(self.timer - self.world.time, -1)
    self.angles = angles_of((self.direction * (1 + dive)).with_z(dive)).with_z(self.angles.z + 10)


@rule
def _burst(self: Entity, other: Entity, contact: Contact) -> None:
    fire_targets(self, self.activator)
    self.origin = self.origin.with_z(self.bounds.mins.z + 1)
    blast(self, self, Cause.BOMB)
    explosion(self, Effect.EXPLOSION_2)
    free(self)
