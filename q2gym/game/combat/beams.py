"""Shots that pass through bodies: the rail, and the lasers of traps and of the BFG."""

from ...engine.contents import Contents, Mask
from ...engine.geometry import ZERO, Vec3
from ...jit import rule
from ..report import effect
from ..state import MAX_ENTITIES, Cause, Effect, Entity, Flag, Hit, Quality
from ..traces import Trace, trace_line
from .bullets import RANGE
from .damage import hurt
from .noise import impact_noise

LASER_RANGE = 2048
THICK_LIQUID = Contents.SLIME | Contents.LAVA
MAX_PASSES = MAX_ENTITIES // 8  # two bodies in one place would hand a beam to and fro for ever


@rule
def fire_rail(shooter: Entity, muzzle: Vec3, aim: Vec3, strength: int, knockback: int) -> None:
    point, end = muzzle, muzzle + aim * RANGE
    ignore, mask = shooter, Mask.SHOT | THICK_LIQUID
    for _ in range(MAX_PASSES):
        trace = trace_line(point, end, mask, ignore)
        point, victim = trace.end, trace.entity
        if trace.contents & THICK_LIQUID:
            mask = Mask.SHOT
            continue
        ignore, passes = victim, victim.is_creature()
        if victim != shooter and victim.damageable:
            hit = Hit(
                shooter, shooter, Cause.RAILGUN, strength, point, knockback, aim, trace.normal
            )
            hurt(victim, hit)
            aim = aim.unit()
        if not passes:
            break
    effect(shooter.world, Effect.RAIL_TRAIL, muzzle, point)
    if mask == Mask.SHOT:  # quirk: a wet shot shows its trail twice
        effect(shooter.world, Effect.RAIL_TRAIL, muzzle, point)
    impact_noise(shooter, point)


@rule
def fire_laser(
    source: Entity, attacker: Entity, cause: Cause, strength: int, aim: Vec3, spared: Entity
) -> tuple[Trace, Vec3]:
    """Returns the last trace, and the aim as its hits have normalised it."""
    end = source.origin + aim * LASER_RANGE
    trace = trace_line(source.origin, end, Mask.BEAM, source)
    for _ in range(MAX_PASSES):
        victim = trace.entity
        if victim.damageable and victim != spared and Flag.LASER_IMMUNE not in victim.flags:
            hit = Hit(source, attacker, cause, strength, trace.end, 1, aim, ZERO, Quality.ENERGY)
            hurt(victim, hit)
            aim = aim.unit()
        if not victim.is_creature():
            break
        trace = trace_line(trace.end, end, Mask.BEAM, victim)
    return trace, aim
