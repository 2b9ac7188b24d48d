"""Traces and contents against the level and every body in it."""

from ...jit import inline, rule
from ..contents import Contents, Mask
from ..geometry import ONE, Box, Vec3
from ..space import Body, Solid, Space, gather
from .districts import district_at
from .queries import (
    PlacedModel,
    model_contents,
    trace_box,
    trace_model,
    trace_world,
    world_contents,
)
from .sweep import Trace


@rule
def trace_space(space: Space, start: Vec3, end: Vec3, box: Box, mask: int, ignore: Body) -> Trace:
    """Ties go to the world, and then to the body that is gathered first.

    Quirk: starting inside a body replaces even a nearer hit, so such a trace can pass walls.
    """
    best = trace_world(space.level, start, end, box, mask)
    if best.fraction == 0:
        return best
    found = gather(space, (box + start).joined(box + end).grown(ONE), triggers=False)
    while found.body and not best.all_solid:
        body = found.body
        if _can_stop(body, mask, ignore):
            trace = _trace_body(space, body, start, end, box, mask)
            if trace.starts_solid or trace.fraction < best.fraction:
                best = trace.against(body.slot, trace.starts_solid or best.starts_solid)
        found = found.advanced(space)
    return best


@rule
def contents_at(space: Space, point: Vec3) -> int:
    """Quirk: nothing is ignored, so a player finds its own body at its feet."""
    contents = world_contents(space.level, point)
    found = gather(space, Box(point, point), triggers=False)
    while found.body:
        body = found.body
        if body.solid == Solid.BRUSH:
            contents |= model_contents(space.level, _placed(body), point)
        elif _holds(body.box, point - body.origin):
            contents |= Contents.BODY
        found = found.advanced(space)
    return contents


@inline
def liquid_at(space: Space, point: Vec3) -> int:
    """The contents, if they include a liquid, and else 0."""
    if not (space.level.has_wet_parts or district_at(space.level, point).is_wet):
        return 0
    contents = contents_at(space, point)
    return contents if contents & Mask.LIQUID else 0


@inline
def _can_stop(body: Body, mask: int, ignore: Body) -> bool:
    if ignore and (ignore in (body, body.owner) or body == ignore.owner):
        return False
    if body.solid != Solid.BRUSH and not mask & Contents.BODY:
        return False
    return not body.is_corpse or mask & Contents.CORPSE != 0


@inline
def _trace_body(space: Space, body: Body, start: Vec3, end: Vec3, box: Box, mask: int) -> Trace:
    if body.solid == Solid.BRUSH:
        return trace_model(space.level, _placed(body), start, end, box, mask)
    return trace_box(body.box, body.origin, start, end, box, mask)


@inline
def _placed(body: Body) -> PlacedModel:
    return PlacedModel(body.brush_model, body.origin, body.angles)


@inline
def _holds(box: Box, point: Vec3) -> bool:
    low, high = box.mins, box.maxs
    return low.x <= point.x < high.x and low.y <= point.y < high.y and low.z <= point.z < high.z
