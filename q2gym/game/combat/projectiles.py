"""What all projectiles share, and the two that fly straight and burst: bolts and rockets."""

from ...engine.angles import angles_of
from ...engine.contents import Mask, Surface
from ...engine.geometry import Vec3
from ...engine.space import Solid
from ...jit import inline, rule
from ..report import effect
from ..slots import allot, free
from ..state import NO_CONTACT, Cause, Contact, Effect, Entity, Hit, Look, Mode, MoveType, Quality
from ..traces import faces, trace_line
from . import splash
from .bullets import RANGE
from .damage import hurt
from .gibs import SMALL_DEBRIS, throw_debris
from .noise import impact_noise

BOLT_SECONDS = 2
ROCKET_RANGE = 8000
NO_DEBRIS = Surface.WARP | Surface.THIN_GLASS | Surface.THICK_GLASS | Surface.FLOWING


@rule
def launch(shooter: Entity, classname: str, model: str, muzzle: Vec3, velocity: Vec3) -> Entity:
    """The caller completes and links it."""
    shot = allot(shooter.world, classname)
    shot.model, shot.owner, shot.origin, shot.velocity = model, shooter, muzzle, velocity
    shot.move_type, shot.solid, shot.mask = MoveType.MISSILE, Solid.BOX, Mask.SHOT
    return shot


@rule
def warn_target(shooter: Entity, muzzle: Vec3, aim: Vec3, speed: int) -> None:
    """Give the monster at which a player aims a projectile the chance to dodge."""
    if not shooter.player or (shooter.world.skill == 0 and shooter.world.uniform() > 0.25):
        return
    trace = trace_line(muzzle, muzzle + aim * RANGE, Mask.SHOT, shooter)
    target, dodge = trace.entity, trace.entity.species.dodge
    if dodge and target.is_monster and target.health > 0 and faces(target, shooter.origin):
        dodge(target, shooter, ((trace.end - muzzle).length() - target.box.maxs.x) / speed)


@rule
def strikes(shot: Entity, other: Entity, contact: Contact) -> bool:
    """Whether a touch counts. It ignores its owner, and vanishes into the sky."""
    if other == shot.owner:
        return False
    if contact.surface & Surface.SKY:
        free(shot)
        return False
    return True


@inline
def just_before_impact(shot: Entity) -> Vec3:
    return shot.origin - shot.velocity * 0.02


@rule
def fire_bolt(
    shooter: Entity,
    muzzle: Vec3,
    aim: Vec3,
    strength: int,
    speed: int,
    look: Look,
    cause: Cause = Cause.BLASTER,
) -> None:
    aim = aim.unit()
    bolt = launch(shooter, "bolt", "models/objects/laser/tris.md2", muzzle, aim * speed)
    bolt.angles, bolt.look, bolt.loop_sound = angles_of(aim), look, "misc/lasfly.wav"
    bolt.dmg, bolt.style, bolt.touch = strength, cause, _bolt_touch
    bolt.is_corpse = True  # so that walkers pass through it
    bolt.schedule(free, BOLT_SECONDS)
    bolt.link()
    warn_target(shooter, muzzle, aim, speed)
    blocked = trace_line(shooter.origin, muzzle, Mask.SHOT, bolt)
    if blocked.fraction < 1:
        bolt.origin -= aim * 10
        _bolt_touch(bolt, blocked.entity, NO_CONTACT)


@rule
def _bolt_touch(bolt: Entity, other: Entity, contact: Contact) -> None:
    if not strikes(bolt, other, contact):
        return
    impact_noise(bolt.owner, bolt.origin)
    if other.damageable:
        hit = Hit(
            bolt, bolt.owner, Cause(bolt.style), bolt.dmg, bolt.origin, 1, bolt.velocity,
            contact.normal, Quality.ENERGY,
        )  # fmt: skip
        hurt(other, hit)
    else:
        effect(bolt.world, Effect.BLASTER, bolt.origin, contact.normal)
    free(bolt)


@rule
def fire_rocket(
    shooter: Entity, muzzle: Vec3, aim: Vec3, speed: int, direct: int, strength: int, radius: float
) -> None:
    rocket = launch(shooter, "rocket", "models/objects/rocket/tris.md2", muzzle, aim * speed)
    rocket.angles, rocket.look, rocket.loop_sound = (
        angles_of(aim),
        Look.ROCKET,
        "weapons/rockfly.wav",
    )
    rocket.dmg, rocket.splash_damage, rocket.splash_radius = direct, strength, radius
    rocket.touch = _rocket_touch
    rocket.schedule(free, ROCKET_RANGE // speed)
    warn_target(shooter, muzzle, aim, speed)
    rocket.link()


@rule
def _rocket_touch(rocket: Entity, other: Entity, contact: Contact) -> None:
    if not strikes(rocket, other, contact):
        return
    world, owner, origin = rocket.world, rocket.owner, rocket.origin
    impact_noise(owner, origin)
    fireball = just_before_impact(rocket)
    if other.damageable:  # quirk: the splash spares it, so a direct hit does not push
        hit = Hit(
            rocket, owner, Cause.ROCKET, rocket.dmg, origin, 0, rocket.velocity, contact.normal
        )
        hurt(other, hit)
    elif world.settings.mode == Mode.SINGLE and contact.known and not contact.surface & NO_DEBRIS:
        for _ in range(world.roll() % 5):
            throw_debris(rocket, SMALL_DEBRIS, 2, origin)
    splash.splash(
        rocket, owner, Cause.ROCKET_SPLASH, rocket.splash_damage, rocket.splash_radius, other
    )
    wet = rocket.water_level
    effect(world, Effect.ROCKET_EXPLOSION_WATER if wet else Effect.ROCKET_EXPLOSION, fireball)
    free(rocket)
