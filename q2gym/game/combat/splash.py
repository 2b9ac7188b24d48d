"""Explosions. They weaken by half a point a unit, and stop short at their radius."""

from ...engine.contents import Mask
from ...engine.geometry import ZERO, Vec3
from ...jit import inline, rule
from ..slots import Near
from ..state import Cause, Entity, Hit, MoveType, Quality
from ..traces import trace_line
from .damage import hurt

AIM_POINTS = (ZERO, Vec3(15, 15, 0), Vec3(15, -15, 0), Vec3(-15, 15, 0), Vec3(-15, -15, 0))
EXTRA_RADIUS = 40


@rule
def splash(
    source: Entity, attacker: Entity, cause: Cause, strength: float, radius: float, spared: Entity
) -> None:
    for victim in Near(source.world, source.origin, radius):
        if victim.damageable and victim != spared:
            points = points_at(victim, source, strength) * (0.5 if victim == attacker else 1)
            if points > 0 and is_exposed(victim, source):
                splash_one(victim, source, attacker, cause, int(points))


@rule
def blast(source: Entity, attacker: Entity, cause: Cause) -> None:
    """The splash of something in the map, as strong as its `dmg`."""
    splash(source, attacker, cause, source.dmg, source.dmg + EXTRA_RADIUS, source.world.nobody)


@inline
def points_at(victim: Entity, source: Entity, strength: float) -> float:
    return strength - 0.5 * (source.origin - victim.centre()).length()


@inline
def splash_one(victim: Entity, source: Entity, attacker: Entity, cause: Cause, points: int) -> None:
    centre, away = source.origin, victim.origin - source.origin
    hurt(victim, Hit(source, attacker, cause, points, centre, points, away, ZERO, Quality.SPLASH))


@rule
def is_exposed(victim: Entity, source: Entity) -> bool:
    if victim.move_type == MoveType.PUSH:  # its origin says nothing of where it is
        trace = trace_line(source.origin, victim.bounds.centre(), Mask.SOLID, source)
        return trace.fraction == 1 or trace.entity == victim
    for offset in AIM_POINTS:
        if trace_line(source.origin, victim.origin + offset, Mask.SOLID, source).fraction == 1:
            return True
    return False
