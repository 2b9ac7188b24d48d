"""Things in flight: projectiles, items, gibs and corpses."""

from ...engine.collision.bodies import liquid_at
from ...engine.geometry import ZERO, Vec3
from ...engine.movement.slide import deflect
from ...jit import double, inline, rule
from ..report import sound
from ..slots import Team
from ..state import Channel, Entity, EventKind, Flag, Look, MoveType
from ..traces import Trace, trace_box
from .basics import (
    FLOOR_NORMAL,
    FRAME_SECONDS,
    fall,
    impact,
    limit_speed,
    own_mask,
    think_if_due,
    touch_triggers,
)

BOUNCE = 1.5
BOUNCE_STOP_SPEED = 60
TRAILS = Look.GIB | Look.BLASTER | Look.ROCKET | Look.GRENADE


@rule
def toss(entity: Entity) -> None:
    if entity.before_physics:
        entity.before_physics(entity)
    think_if_due(entity)
    if Flag.FOLLOWER in entity.flags or not entity.in_use:
        return
    if entity.velocity.z > 0 or not entity.ground.in_use:
        entity.leave_ground()
    if entity.ground:
        return
    start = entity.origin
    limit_speed(entity)
    if entity.move_type not in (MoveType.FLY, MoveType.MISSILE):
        fall(entity)
    entity.angles += entity.spin * FRAME_SECONDS
    trace = _sweep(entity)
    if not entity.in_use:
        return
    if trace.fraction < 1:
        _rebound(entity, trace)
    _check_water(entity, start)
    for member in Team(entity.teammate):
        member.origin = entity.origin
        member.link()


@inline
def _sweep(entity: Entity) -> Trace:
    """One trace: the rest of the frame's motion is lost."""
    start, end = entity.origin, entity.origin + entity.velocity * FRAME_SECONDS
    while True:
        trace = trace_box(start, end, entity.box, own_mask(entity), entity)
        entity.origin = trace.end
        entity.link()
        if entity.look & TRAILS:
            trail = entity.world.report(EventKind.TRAIL, entity)
            trail.origin, trail.vector, trail.number = start, trace.end, entity.look
        if trace.fraction == 1:
            break
        impact(entity, trace)
        if trace.entity.in_use or not entity.in_use:
            break
        entity.origin = start  # what it hit is gone, so try again
        entity.link()
    if entity.in_use:
        touch_triggers(entity)
    return trace


@inline
def _rebound(entity: Entity, trace: Trace) -> None:
    bounces = entity.move_type == MoveType.BOUNCE
    entity.velocity = deflect(entity.velocity, trace.normal, BOUNCE if bounces else 1)
    is_floor = double(trace.normal.z) > FLOOR_NORMAL
    if is_floor and (not bounces or entity.velocity.z < BOUNCE_STOP_SPEED):
        entity.stand_on(trace.entity)
        entity.velocity = entity.spin = ZERO


@inline
def _check_water(entity: Entity, start: Vec3) -> None:
    was_wet = entity.water_contents != 0
    entity.water_contents = liquid_at(entity.world.space, entity.origin)
    is_wet = entity.water_contents != 0
    entity.water_level = is_wet
    if is_wet != was_wet:
        splash = sound(entity.world.worldspawn, "misc/h2ohit1.wav", Channel.AUTO)
        splash.origin = start if is_wet else entity.origin
