"""Parts of the level that spin, appear, fall or break."""

from ...engine.contents import Mask
from ...engine.geometry import ONE, ZERO, Vec3
from ...engine.space import Solid
from ...jit import inline, rule
from ..classes import entity_class
from ..combat.damage import clear_space, crush, hurt
from ..combat.gibs import LARGE_DEBRIS, SMALL_DEBRIS, scatter, throw_debris
from ..combat.splash import blast
from ..firing import fire_targets
from ..report import explosion
from ..slots import free, take_brush_model
from ..state import Cause, Contact, Entity, Hit, MoveType
from .movers import animate_if, become_brush

STARTS_ON, REVERSED, ROLLS, PITCHES, HURTS, STOPS = 1, 2, 4, 8, 16, 32  # of a rotating brush
TRIGGERED, TOGGLE, STARTS_PRESENT = 1, 2, 4  # of a wall; the first also of an explosive


@entity_class("func_rotating", brush=True)
def rotating(self: Entity) -> None:
    """speed (100 degrees a second), dmg (2)."""
    axis = (
        Vec3(0, 0, 1) if self.has(ROLLS) else Vec3(1, 0, 0) if self.has(PITCHES) else Vec3(0, 1, 0)
    )
    self.direction = -axis if self.has(REVERSED) else axis
    self.speed, self.dmg = self.speed or 100, self.dmg or 2
    self.use, self.blocked = _toggle_spin, _grind
    if self.has(STARTS_ON):
        _toggle_spin(self, self, self)
    animate_if(self, 64, 128)
    become_brush(self, MoveType.STOP if self.has(STOPS) else MoveType.PUSH)


@rule
def _toggle_spin(self: Entity, user: Entity, activator: Entity) -> None:
    starts = self.spin == ZERO
    self.spin = self.direction * self.speed if starts else ZERO
    self.touch = _graze if starts and self.has(HURTS) else None


@rule
def _grind(self: Entity, blocker: Entity) -> None:
    crush(self, blocker, self.dmg)


@rule
def _graze(self: Entity, toucher: Entity, contact: Contact) -> None:
    crush(self, toucher, self.dmg)


@entity_class("func_wall", brush=True)
def wall(self: Entity) -> None:
    """With any of its first three flags, a use makes it come or go."""
    become_brush(self)
    animate_if(self, 8, 16)
    if self.has(TRIGGERED | TOGGLE | STARTS_PRESENT):
        self.use = _toggle_wall
        if not self.has(STARTS_PRESENT):
            _vanish(self)
    self.link()


@rule
def _toggle_wall(self: Entity, user: Entity, activator: Entity) -> None:
    if self.solid == Solid.NONE:
        _appear(self)
    else:
        _vanish(self)
    self.link()
    if not self.has(TOGGLE | STARTS_PRESENT):
        self.use = None


@entity_class("func_object", brush=True)
def falling_object(self: Entity) -> None:
    """dmg (100). With any flag it waits, unseen, to be used."""
    become_brush(self)
    self.box, self.mask, self.dmg = self.box.grown(-ONE), Mask.MONSTER, self.dmg or 100
    animate_if(self, 2, 4)
    if self.spawnflags:
        _vanish(self)
        self.use = _appear_and_fall
    else:
        self.schedule(_let_fall, 0.2)
    self.link()


@rule
def _appear_and_fall(self: Entity, user: Entity, activator: Entity) -> None:
    self.use = None
    _appear(self)
    _let_fall(self)


@rule
def _let_fall(self: Entity) -> None:
    self.move_type, self.touch = MoveType.TOSS, _land_on


@rule
def _land_on(self: Entity, other: Entity, contact: Contact) -> None:
    if contact.normal.z >= 1:
        hurt(other, Hit(self, self, Cause.CRUSH, self.dmg, self.origin, knockback=1))


@entity_class("func_explosive", brush=True)
def explosive(self: Entity) -> None:
    """health (100), dmg, mass (75). With a `targetname` it breaks when used, not when shot."""
    if self.world.deathmatch:
        free(self)
        return
    become_brush(self)
    animate_if(self, 2, 4)
    if self.has(TRIGGERED):
        _vanish(self)
        self.use = _appear_once
    elif self.targetname:
        self.use = _detonate
    if self.use != _detonate:
        self.health, self.damageable, self.die = self.health or 100, True, _break
    self.link()


@rule
def _appear_once(self: Entity, user: Entity, activator: Entity) -> None:
    self.use = None
    _appear(self)
    self.link()


@rule
def _detonate(self: Entity, user: Entity, activator: Entity) -> None:
    _break(self, Hit(self, user, Cause.EXPLOSIVE, self.health, ZERO))


@rule
def _break(self: Entity, hit: Hit) -> None:
    world, centre, mass = self.world, self.linked_centre(), self.mass or 75
    self.origin, self.damageable = centre, False
    if self.dmg:
        blast(self, hit.attacker, Cause.EXPLOSIVE)
    self.velocity = (centre - hit.inflictor.origin).unit() * 150  # for the debris to inherit
    for _ in range(min(mass // 100, 8)):
        throw_debris(self, LARGE_DEBRIS, 1, scatter(world, centre, self.size * 0.25))
    for _ in range(min(mass // 25, 16)):
        throw_debris(self, SMALL_DEBRIS, 2, scatter(world, centre, self.size * 0.25))
    fire_targets(self, hit.attacker)
    if self.dmg:
        explosion(self)
    free(self)


@entity_class("func_conveyor", brush=True)
def conveyor(self: Entity) -> None:
    """What carries players is the current in its brushes, which no use can turn off."""
    become_brush(self, MoveType.NONE)


@entity_class("func_killbox", brush=True)
def killbox(self: Entity) -> None:
    take_brush_model(self)
    self.hidden, self.use = True, _kill_all_inside


@rule
def _kill_all_inside(self: Entity, user: Entity, activator: Entity) -> None:
    clear_space(self)


@inline
def _appear(self: Entity) -> None:
    self.solid, self.hidden = Solid.BRUSH, False
    clear_space(self)


@inline
def _vanish(self: Entity) -> None:
    self.solid, self.hidden = Solid.NONE, True
