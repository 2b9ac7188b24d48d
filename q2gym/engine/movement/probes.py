"""All that movement asks of its surroundings."""

from ...jit import inline, rule
from ..collision.bodies import trace_space
from ..collision.queries import trace_world
from ..collision.sweep import Trace
from ..geometry import ONE, POINT, Box, Vec3
from ..space import Space, is_alone
from .state import Move

USUAL_REACH = Box(Vec3(-32, -32, -48), Vec3(32, 32, 64))  # of a command's traces, from its origin


@inline
def look_for_bodies(space: Space, move: Move) -> None:
    """Call this before a command's first trace."""
    around = USUAL_REACH + move.origin
    move.clearing = around if is_alone(space, move.body, around) else POINT


@rule
def trace_player(space: Space, move: Move, start: Vec3, end: Vec3) -> Trace:
    if move.clearing.holds((move.box + start).joined(move.box + end).grown(ONE)):
        return trace_world(space.level, start, end, move.box, move.mask)
    return trace_space(space, start, end, move.box, move.mask, ignore=move.body)


@inline
def fits_at(space: Space, move: Move, origin: Vec3) -> bool:
    return not trace_player(space, move, origin, origin).all_solid
