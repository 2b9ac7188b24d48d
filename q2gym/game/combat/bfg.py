"""The BFG's ball: lasers in flight, a blast where it strikes, and then a flash."""

import math

from ...engine.angles import angles_of
from ...engine.geometry import ZERO, Vec3
from ...engine.space import Solid
from ...jit import inline, rule
from ..report import effect, explosion, sound
from ..slots import Near, free
from ..state import Cause, Channel, Contact, Effect, Entity, Hit, Look, Quality
from . import splash
from .beams import fire_laser
from .damage import hurt
from .noise import impact_noise
from .projectiles import launch, strikes, warn_target

LASER_RADIUS = 256
BLAST, BLAST_RADIUS = 200, 100
LAST_FRAME = 5


@rule
def fire_bfg(
    shooter: Entity, muzzle: Vec3, aim: Vec3, speed: int, strength: int, radius: float
) -> None:
    """`strength` and `radius` are those of the flash."""
    ball = launch(shooter, "bfg blast", "sprites/s_bfg1.sp2", muzzle, aim * speed)
    ball.angles, ball.look = angles_of(aim), Look.BFG | Look.ALL_FRAMES_FAST
    ball.loop_sound, ball.touch = "weapons/bfg__l1a.wav", _touch
    ball.splash_damage, ball.splash_radius = strength, radius
    ball.schedule(_shoot_lasers)
    warn_target(shooter, muzzle, aim, speed)
    ball.link()


@rule
def _shoot_lasers(ball: Entity) -> None:
    world, owner = ball.world, ball.owner
    for target in Near(world, ball.origin, LASER_RADIUS):
        draws_fire = target.is_creature() or target.classname == "misc_explobox"
        if draws_fire and target.damageable and target != owner:
            aim = (target.linked_centre() - ball.origin).unit()
            strength = 5 if world.deathmatch else 10
            trace, _ = fire_laser(ball, owner, Cause.BFG_LASER, strength, aim, spared=owner)
            effect(world, Effect.LASER_SPARKS, trace.end, trace.normal, count=4)
            effect(world, Effect.BFG_LASER, ball.origin, trace.end)
    ball.schedule(_shoot_lasers)


@rule
def _touch(ball: Entity, other: Entity, contact: Contact) -> None:
    if not strikes(ball, other, contact):
        return
    owner = ball.owner
    impact_noise(owner, ball.origin)
    if other.damageable:
        hit = Hit(
            ball, owner, Cause.BFG_BLAST, BLAST, ball.origin, 0, ball.velocity, contact.normal
        )
        hurt(other, hit)
        ball.velocity = ball.velocity.unit()  # quirk: so it hardly backs off
    splash.splash(ball, owner, Cause.BFG_BLAST, BLAST, BLAST_RADIUS, other)
    sound(ball, "weapons/bfg__x1b.wav", Channel.VOICE)
    ball.origin -= ball.velocity * 0.1
    ball.solid, ball.touch, ball.velocity, ball.enemy = Solid.NONE, None, ZERO, other
    ball.model, ball.frame, ball.look, ball.loop_sound = "sprites/s_bfg3.sp2", 0, Look.BFG, ""
    ball.schedule(_burn_out)
    explosion(ball, Effect.BFG_BIG_EXPLOSION)


@rule
def _burn_out(ball: Entity) -> None:
    if ball.frame == 0:
        _flash(ball)
    ball.frame += 1
    ball.schedule(free if ball.frame == LAST_FRAME else _burn_out)


@inline
def _flash(ball: Entity) -> None:
    owner = ball.owner
    for victim in Near(ball.world, ball.origin, ball.splash_radius):
        if not victim.damageable or victim == owner:
            continue
        if splash.is_exposed(victim, ball) and splash.is_exposed(victim, owner):
            distance = (ball.origin - victim.centre()).length()
            points = float(ball.splash_damage * (1 - math.sqrt(distance / ball.splash_radius)))
            explosion(victim, Effect.BFG_EXPLOSION)
            hit = Hit(
                ball, owner, Cause.BFG_FLASH, int(points), victim.origin, quality=Quality.ENERGY
            )
            hurt(victim, hit)
