"""Bullets and pellets."""

from __future__ import annotations

from ...engine.angles import angles_of, basis_of
from ...engine.contents import Contents, Mask, Material, Surface
from ...engine.geometry import Vec3
from ...jit import Value, inline, rule
from ..report import effect
from ..state import Cause, Effect, Entity, Hit, Quality, Splash, World
from ..traces import Trace, in_liquid, trace_line
from .damage import hurt
from .noise import impact_noise

RANGE = 8192


class Lead(Value):
    """A charge of bullets. A spread is the greatest miss, in units, at the full range."""

    damage: int
    knockback: int
    count: int = 1
    spread: int = 300
    vertical_spread: int = 500
    cause: Cause = Cause.UNKNOWN

    @inline
    def times(self, factor: int) -> Lead:
        stronger, harder = self.damage * factor, self.knockback * factor
        return Lead(stronger, harder, self.count, self.spread, self.vertical_spread, self.cause)


@rule
def fire_lead(shooter: Entity, muzzle: Vec3, aim: Vec3, lead: Lead) -> None:
    world = shooter.world
    for _ in range(lead.count):
        trace, wet, entry = _fly(shooter, muzzle, aim, lead)
        if trace.fraction < 1 and not trace.surface & Surface.SKY:
            if trace.entity.damageable:
                hit = Hit(
                    shooter, shooter, lead.cause, lead.damage, trace.end, lead.knockback, aim,
                    trace.normal, Quality.BULLET,
                )  # fmt: skip
                hurt(trace.entity, hit)
                aim = aim.unit()  # quirk: a hit normalises the aim of the pellets that follow
            elif trace.material != Material.SKY:
                mark = Effect.GUNSHOT if lead.count == 1 else Effect.SHOTGUN
                effect(world, mark, trace.end, trace.normal)
                impact_noise(shooter, trace.end)
        if wet:
            _leave_bubbles(entry, trace)


@rule
def scattered(world: World, start: Vec3, aim: Vec3, spread: int, vertical_spread: int) -> Vec3:
    """A point at the full range, somewhere around the aim."""
    basis = basis_of(angles_of(aim))
    right, up = world.signed() * spread, world.signed() * vertical_spread
    return start + basis.forward * RANGE + basis.right * right + basis.up * up


@inline
def _fly(shooter: Entity, muzzle: Vec3, aim: Vec3, lead: Lead) -> tuple[Trace, bool, Vec3]:
    """Where it ends, whether it went through liquid, and where it entered that."""
    world = shooter.world
    trace = trace_line(shooter.origin, muzzle, Mask.SHOT, shooter)
    if trace.fraction < 1:
        return trace, False, muzzle
    end = scattered(world, muzzle, aim, lead.spread, lead.vertical_spread)
    wet = in_liquid(world, muzzle)
    trace = trace_line(muzzle, end, Mask.SHOT if wet else Mask.SHOT | Mask.LIQUID, shooter)
    if not trace.contents & Mask.LIQUID:
        return trace, wet, muzzle
    entry = trace.end
    if entry != muzzle:
        effect(world, Effect.SPLASH, entry, trace.normal, count=8, colour=_splash_of(trace))
        end = scattered(world, entry, end - muzzle, 2 * lead.spread, 2 * lead.vertical_spread)
    return trace_line(entry, end, Mask.SHOT, shooter), True, entry


@inline
def _splash_of(trace: Trace) -> Splash:
    if trace.contents & Contents.WATER:
        return Splash.BROWN_WATER if trace.material == Material.BROWN_WATER else Splash.BLUE_WATER
    return Splash.SLIME if trace.contents & Contents.SLIME else Splash.LAVA


@inline
def _leave_bubbles(entry: Vec3, trace: Trace) -> None:
    world = trace.entity.world
    end = trace.end - (trace.end - entry).unit() * 2
    if not in_liquid(world, end):
        end = trace_line(end, entry, Mask.LIQUID, trace.entity).end
    effect(world, Effect.BUBBLE_TRAIL, entry, end)
