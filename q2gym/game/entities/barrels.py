"""A barrel can be shoved about, and explodes shortly after it is shot."""

from ...engine.angles import yaw_of
from ...engine.geometry import Vec3, upright_box
from ...engine.space import Solid
from ...jit import double, rule
from ..ai.walking import plain_step
from ..classes import entity_class
from ..combat.gibs import CORNER_DEBRIS, LARGE_DEBRIS, SMALL_DEBRIS, scatter, throw_debris
from ..combat.splash import blast
from ..physics.floors import drop_to_floor
from ..report import explosion
from ..slots import free
from ..state import Cause, Contact, Effect, Entity, Hit, MoveType

BOX = upright_box(16, 0, 40)
CORNERS = (Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(1, 1, 0))
SHOVE_SPEED = 20


@entity_class("misc_explobox")
def barrel(self: Entity) -> None:
    """mass (400), health (10), dmg (150)."""
    if self.world.deathmatch:
        free(self)
        return
    self.model, self.box = "models/objects/barrels/tris.md2", BOX
    self.solid, self.move_type, self.damageable = Solid.BOX, MoveType.STEP, True
    self.mass, self.health, self.dmg = self.mass or 400, self.health or 10, self.dmg or 150
    self.touch, self.die = _shove, _ignite
    self.schedule(drop_to_floor, 0.2)
    self.link()


@rule
def _shove(self: Entity, other: Entity, contact: Contact) -> None:
    if other.ground and other.ground != self:
        distance = double(SHOVE_SPEED * (float(other.mass) / self.mass)) * 0.1
        plain_step(self, yaw_of(self.origin - other.origin), distance)


@rule
def _ignite(self: Entity, hit: Hit) -> None:
    self.damageable, self.activator = False, hit.attacker
    self.schedule(_explode, 0.2)


@rule
def _explode(self: Entity) -> None:
    world, centre, force = self.world, self.linked_centre(), self.dmg / 200
    blast(self, self.activator, Cause.BARREL)
    for _ in range(2):
        throw_debris(self, LARGE_DEBRIS, 1.5 * force, scatter(world, centre, self.size))
    for corner in CORNERS:
        throw_debris(self, CORNER_DEBRIS, 1.75 * force, self.bounds.mins + self.size.times(corner))
    for _ in range(8):
        throw_debris(self, SMALL_DEBRIS, int(2 * force), scatter(world, centre, self.size))
    explosion(self, Effect.EXPLOSION_2 if self.ground else Effect.EXPLOSION_1)
    free(self)
