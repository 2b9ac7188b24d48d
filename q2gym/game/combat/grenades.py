"""Grenades, launched or thrown by hand."""

from ...engine.angles import angles_of, basis_of
from ...engine.geometry import Vec3
from ...jit import Value, inline, rule
from ..report import effect, sound
from ..slots import free
from ..state import Cause, Channel, Contact, Effect, Entity, Look, MoveType
from . import splash
from .noise import impact_noise
from .projectiles import just_before_impact, launch, strikes

LOFT = 200
SPIN = Vec3(300, 300, 300)


class Lob(Value):
    damage: int
    radius: float
    speed: int
    fuse: float  # seconds


@rule
def fire_grenade(shooter: Entity, muzzle: Vec3, aim: Vec3, lob: Lob) -> None:
    grenade = _lob(shooter, "grenade", "models/objects/grenade/tris.md2", muzzle, aim, lob)
    grenade.style = Cause.GRENADE_SPLASH
    grenade.link()


@rule
def throw_grenade(thrower: Entity, muzzle: Vec3, aim: Vec3, lob: Lob, held_too_long: bool) -> None:
    grenade = _lob(thrower, "hgrenade", "models/objects/grenade2/tris.md2", muzzle, aim, lob)
    grenade.style = Cause.HELD_GRENADE if held_too_long else Cause.HAND_GRENADE_SPLASH
    grenade.loop_sound = "weapons/hgrenc1b.wav"
    if lob.fuse <= 0:
        _explode(grenade)
    else:
        sound(thrower, "weapons/hgrent1a.wav", Channel.WEAPON)
        grenade.link()


@rule
def _lob(shooter: Entity, classname: str, model: str, muzzle: Vec3, aim: Vec3, lob: Lob) -> Entity:
    world, basis = shooter.world, basis_of(angles_of(aim))
    velocity = aim * lob.speed + basis.up * (LOFT + world.signed() * 10)
    grenade = launch(
        shooter, classname, model, muzzle, velocity + basis.right * (world.signed() * 10)
    )
    grenade.move_type, grenade.spin, grenade.look = MoveType.BOUNCE, SPIN, Look.GRENADE
    grenade.dmg, grenade.splash_radius, grenade.touch = lob.damage, lob.radius, _touch
    grenade.schedule(_explode, lob.fuse)
    return grenade


@rule
def _touch(grenade: Entity, other: Entity, contact: Contact) -> None:
    if not strikes(grenade, other, contact):
        return
    if other.damageable:
        grenade.enemy = other
        _explode(grenade)
    elif not _is_by_hand(grenade):
        sound(grenade, "weapons/grenlb1b.wav", Channel.VOICE)
    elif grenade.world.uniform() > 0.5:
        sound(grenade, "weapons/hgrenb1a.wav", Channel.VOICE)
    else:
        sound(grenade, "weapons/hgrenb2a.wav", Channel.VOICE)


@rule
def _explode(grenade: Entity) -> None:
    owner, struck = grenade.owner, grenade.enemy
    impact_noise(owner, grenade.origin)
    if struck:
        cause = Cause.HAND_GRENADE if _is_by_hand(grenade) else Cause.GRENADE
        points = splash.points_at(struck, grenade, grenade.dmg)
        splash.splash_one(struck, grenade, owner, cause, int(points))
    splash.splash(grenade, owner, Cause(grenade.style), grenade.dmg, grenade.splash_radius, struck)
    if grenade.water_level:
        kind = Effect.GRENADE_EXPLOSION_WATER if grenade.ground else Effect.ROCKET_EXPLOSION_WATER
    else:
        kind = Effect.GRENADE_EXPLOSION if grenade.ground else Effect.ROCKET_EXPLOSION
    effect(grenade.world, kind, just_before_impact(grenade))
    free(grenade)


@inline
def _is_by_hand(grenade: Entity) -> bool:
    return grenade.classname == "hgrenade"
