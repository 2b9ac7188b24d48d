"""All that movement asks of its surroundings."""

from ...jit import inline
from ..collision.bodies import trace_space
from ..collision.sweep import Trace
from ..geometry import Vec3
from ..space import Space
from .state import Move


@inline
def trace_player(space: Space, move: Move, start: Vec3, end: Vec3) -> Trace:
    return trace_space(space, start, end, move.box, move.mask, ignore=move.body)


@inline
def fits_at(space: Space, move: Move, origin: Vec3) -> bool:
    return not trace_player(space, move, origin, origin).all_solid
