"""A monster's shots and blows, as events for its animations."""

from collections.abc import Callable
from enum import IntEnum

from ...engine.angles import angles_of, basis_of
from ...engine.geometry import Vec3
from ...jit import Record, rule
from ..combat.beams import fire_rail
from ..combat.bfg import fire_bfg
from ..combat.bullets import Lead, fire_lead
from ..combat.grenades import Lob, fire_grenade
from ..combat.melee import strike
from ..combat.projectiles import fire_bolt, fire_rocket
from ..state import Entity, EventKind, Look
from .reactions import perform

HEAVY_DAMAGE = 50  # of every grenade, rocket, rail and BFG


class Shot(Record):
    """Fire from each muzzle that the species lists for the current frame."""

    weapon: Callable[[Entity, Vec3, Vec3], None]  # (monster, muzzle, direction)
    aim: Callable[[Entity, Vec3], Vec3]  # (monster, muzzle)

    @rule
    def __call__(self, monster: Entity) -> None:
        frame = monster.frame
        for muzzle in monster.species.muzzles:
            if muzzle.frame == frame:
                start = monster.basis().offset(monster.origin, muzzle.offset)
                self.weapon(monster, start, self.aim(monster, start))
                flash = monster.world.report(EventKind.MONSTER_FLASH, monster)
                flash.code, flash.origin = muzzle.flash, start


@rule
def muzzle_now(monster: Entity) -> Vec3:
    """Where the current frame's first muzzle is."""
    for muzzle in monster.species.muzzles:
        if muzzle.frame == monster.frame:
            return monster.basis().offset(monster.origin, muzzle.offset)
    return monster.origin


@rule
def ahead(monster: Entity, muzzle: Vec3) -> Vec3:
    return monster.basis().forward


@rule
def toward_eye(monster: Entity, muzzle: Vec3) -> Vec3:
    """Not normalised, for a bolt, which does that itself."""
    return monster.enemy.eye() - muzzle


@rule
def at_eye(monster: Entity, muzzle: Vec3) -> Vec3:
    return toward_eye(monster, muzzle).unit() if monster.enemy else ahead(monster, muzzle)


@rule
def trailing(monster: Entity, muzzle: Vec3) -> Vec3:
    """At where the enemy's eye was a moment ago, so that moving helps."""
    enemy = monster.enemy
    if not enemy:
        return ahead(monster, muzzle)
    return ((enemy.origin - enemy.velocity * 0.2).raised(enemy.view_height) - muzzle).unit()


@rule
def mark_enemy(monster: Entity) -> None:
    monster.mind.mark = monster.enemy.eye()


@rule
def at_mark(monster: Entity, muzzle: Vec3) -> Vec3:
    return (monster.mind.mark - muzzle).unit()


class Swept(Record):
    """An aim at the enemy's height, turned from straight ahead by an angle for each frame."""

    first_frame: int
    yaws: tuple[float, ...]

    @rule
    def __call__(self, monster: Entity, muzzle: Vec3) -> Vec3:
        pitch = angles_of(toward_eye(monster, muzzle)).x if monster.enemy else 0
        yaw = monster.angles.y + self.yaws[monster.frame - self.first_frame]
        return basis_of(Vec3(pitch, yaw, 0)).forward


class Bullets(Record):
    damage: int
    knockback: int = 4
    pellets: int = 1
    spread: int = 300
    vertical_spread: int = 500

    @rule
    def __call__(self, monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
        lead = Lead(self.damage, self.knockback, self.pellets, self.spread, self.vertical_spread)
        fire_lead(monster, muzzle, aim, lead)


class Bolt(Record):
    damage: int
    speed: int
    trail: Look = Look.BLASTER
    trail_frames: tuple[int, ...] = ()  # if any are given, bolts from other frames have no trail

    @rule
    def __call__(self, monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
        has_trail = not len(self.trail_frames)
        for frame in self.trail_frames:
            has_trail |= frame == monster.frame
        fire_bolt(
            monster, muzzle, aim, self.damage, self.speed, self.trail if has_trail else Look(0)
        )


class Rocket(Record):
    speed: int

    @rule
    def __call__(self, monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
        fire_rocket(monster, muzzle, aim, self.speed, HEAVY_DAMAGE, HEAVY_DAMAGE, radius=70)


class Bfg(Record):
    radius: float

    @rule
    def __call__(self, monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
        fire_bfg(monster, muzzle, aim, 300, HEAVY_DAMAGE, self.radius)


@rule
def grenade(monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
    fire_grenade(monster, muzzle, aim, Lob(HEAVY_DAMAGE, radius=90, speed=600, fuse=2.5))


@rule
def rail(monster: Entity, muzzle: Vec3, aim: Vec3) -> None:
    fire_rail(monster, muzzle, aim, HEAVY_DAMAGE, knockback=100)


class Side(IntEnum):
    CENTRE = 0
    LEFT = 1
    RIGHT = 2


class Swing(Record):
    """A blow that does from `least` to `most` damage."""

    side: Side
    height: float
    least: int
    most: int
    kick: int
    on_hit: Callable[[Entity], None] | None = None
    on_miss: Callable[[Entity], None] | None = None

    @rule
    def __call__(self, monster: Entity) -> None:
        offset = (0, monster.box.mins.x, monster.box.maxs.x)[self.side]
        damage = self.least + monster.world.roll() % (self.most - self.least + 1)
        landed = strike(monster, offset, self.height, damage, self.kick)
        perform(monster, self.on_hit if landed else self.on_miss)
