"""A turret: a breach that pitches and yaws, a base that yaws with it, and a driver.

The breach keeps its aim in `mover.goal`, its limits in `mover.home` and `mover.far`, and its muzzle
in `direction`. Its owner is the driver.
"""

import math

from ...engine.angles import RADIANS_PER_DEGREE, angles_of
from ...engine.contents import Mask
from ...engine.geometry import Vec3, clamp
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..ai.arrival import take_loot, wake
from ..ai.dying import burst
from ..ai.senses import look
from ..classes import entity_class
from ..combat.damage import hurt
from ..combat.projectiles import fire_rocket
from ..monsters.infantry import INFANTRY
from ..physics.pushing import to_eighths
from ..report import sound
from ..slots import Team, free, pick_target
from ..state import Cause, Channel, Entity, Flag, Hit, MoveType, Urge
from ..traces import sees
from .movers import become_brush

WANTS_TO_FIRE = 0x10000  # a spawnflag of the breach


@entity_class("turret_base", brush=True)
def base(self: Entity) -> None:
    become_brush(self)
    self.blocked = _blocked


@entity_class("turret_breach", brush=True)
def breach(self: Entity) -> None:
    """speed (50), dmg (10), minpitch (-30), maxpitch (30), minyaw, maxyaw (360), target."""
    keys, mover = self.world.keys, self.mover
    base(self)
    self.speed, self.dmg = self.speed or 50, self.dmg or 10
    mover.home = Vec3(-(keys.maxpitch or 30), keys.minyaw, 0)
    mover.far = Vec3(-(keys.minpitch or -30), keys.maxyaw or 360, 0)
    mover.goal = Vec3(0, self.angles.y, 0)
    self.schedule(_find_muzzle)


@entity_class("turret_driver")
def driver(self: Entity) -> None:
    """`target` is the breach. `direction` holds its seat: a distance, a bearing and a height."""
    if self.world.deathmatch:
        free(self)
        return
    self.model, self.box, self.mass = INFANTRY.model, INFANTRY.box, INFANTRY.mass
    self.solid, self.move_type, self.mask = Solid.BOX, MoveType.PUSH, Mask.MONSTER
    self.health, self.view_height, self.flags = INFANTRY.health, 24, Flag.NO_KNOCKBACK
    self.is_monster, self.damageable, self.use, self.die = True, True, wake, _unseat
    self.mind.urges = Urge.STANDING_GROUND | Urge.DUCKED  # so it neither chases nor flinches
    self.world.monsters.total += 1
    take_loot(self)
    self.schedule(_take_seat)
    self.link()


@rule
def _blocked(self: Entity, blocker: Entity) -> None:
    leader = self.leader or self
    hurt(blocker, Hit(self, leader.owner or leader, Cause.CRUSH, leader.dmg, blocker.origin, 10))


@rule
def _find_muzzle(self: Entity) -> None:
    if muzzle := pick_target(self.world, self.target):
        self.direction = muzzle.origin - self.origin  # quirk: on world axes, so its y is mirrored
        free(muzzle)
    (self.leader or self).dmg = self.dmg
    _swivel(self)


@rule
def _swivel(self: Entity) -> None:
    mover = self.mover
    pitch = _in_one_turn(mover.goal.x)
    pitch = pitch - 360 if pitch > 180 else pitch
    pitch = mover.far.x if pitch > mover.far.x else max(pitch, mover.home.x)
    mover.goal = Vec3(pitch, _limited_yaw(_in_one_turn(mover.goal.y), mover.home.y, mover.far.y), 0)
    most = float(double(self.speed) * 0.1)
    self.spin = Vec3(
        clamp(_short_way(mover.goal.x - _in_one_turn(self.angles.x)), -most, most) * 10,
        clamp(_short_way(mover.goal.y - _in_one_turn(self.angles.y)), -most, most) * 10,
        0,
    )
    self.schedule(_swivel)
    for member in Team(self.leader):
        member.spin = member.spin.with_y(self.spin.y)
    if self.owner:
        _carry_driver(self, self.owner)
        if self.has(WANTS_TO_FIRE):
            _fire(self)
            self.spawnflags &= ~WANTS_TO_FIRE


@inline
def _in_one_turn(degrees: float) -> float:
    if not 0 <= degrees <= 360:
        degrees -= 360 * (
            math.ceil(degrees / 360) - 1 if degrees > 0 else math.floor(degrees / 360)
        )
    return degrees


@inline
def _short_way(degrees: float) -> float:
    return degrees + 360 if degrees < -180 else degrees - 360 if degrees > 180 else degrees


@inline
def _limited_yaw(yaw: float, low: float, high: float) -> float:
    if low <= yaw <= high:
        return yaw
    return low if abs(_short_way(abs(low - yaw))) < abs(_short_way(abs(high - yaw))) else high


@inline
def _carry_driver(self: Entity, driver: Entity) -> None:
    """Quirk: the seat's bearing was measured in the world, yet the breach's yaw is added."""
    distance, bearing, height = driver.direction.x, driver.direction.y, driver.direction.z
    yaw = float(double(self.angles.y + bearing) * RADIANS_PER_DEGREE)
    pitch = float(double(self.angles.x) * RADIANS_PER_DEGREE)
    seat = Vec3(
        to_eighths(self.origin.x + math.cos(yaw) * distance),
        to_eighths(self.origin.y + math.sin(yaw) * distance),
        to_eighths(self.origin.z + distance * math.tan(pitch) + height),
    )
    driver.spin, driver.velocity = self.spin, (seat - driver.origin) * 10


@inline
def _fire(self: Entity) -> None:
    world, basis, offset = self.world, self.basis(), self.direction
    muzzle = self.origin + basis.forward * offset.x + basis.right * offset.y + basis.up * offset.z
    damage, gunner = int(100 + world.uniform() * 50), (self.leader or self).owner
    fire_rocket(gunner, muzzle, basis.forward, 550 + 50 * world.skill, damage, damage, radius=150)
    sound(self, "weapons/rocklf1a.wav", Channel.WEAPON).origin = muzzle


@rule
def _take_seat(self: Entity) -> None:
    self.partner = breach = pick_target(self.world, self.target)
    if not breach:
        return
    self.schedule(_keep_watch)
    self.leader = last = breach.leader or breach
    breach.owner = self.leader.owner = self
    way = self.origin - breach.origin
    self.angles, self.direction = (
        breach.angles,
        Vec3(way.with_z(0).length(), angles_of(way).y, way.z),
    )
    while last.teammate:
        last = last.teammate
    if last != self and Flag.FOLLOWER not in self.flags:
        last.teammate = self
        self.flags |= Flag.FOLLOWER


@rule
def _keep_watch(self: Entity) -> None:
    world, mind, breach = self.world, self.mind, self.partner
    self.schedule(_keep_watch)
    if not self.enemy.in_use or self.enemy.health <= 0:
        self.enemy = world.nobody
    if self.enemy and not sees(self, self.enemy):
        mind.urges |= Urge.LOST_SIGHT
        return
    if not self.enemy or Urge.LOST_SIGHT in mind.urges:
        if not self.enemy and not look(self):
            return
        mind.trail_time = world.time
        mind.urges &= ~Urge.LOST_SIGHT
    breach.mover.goal = angles_of(self.enemy.eye() - breach.origin)
    reaction_time = 3 - world.skill
    if world.time >= mind.attack_after and world.time - mind.trail_time >= reaction_time:
        mind.attack_after = world.time + reaction_time + 1
        breach.spawnflags |= WANTS_TO_FIRE


@rule
def _unseat(self: Entity, hit: Hit) -> None:
    breach, nobody = self.partner, self.world.nobody
    if breach:
        breach.mover.goal = breach.mover.goal.with_x(0)
        breach.owner = (self.leader or breach).owner = nobody
        for member in Team(self.leader):
            member.teammate = nobody if member.teammate == self else member.teammate
    self.leader = nobody
    self.flags &= ~Flag.FOLLOWER
    burst(self, INFANTRY, hit.damage)
