"""An entity's turn, by its move type."""

from ...jit import inline
from ..state import Entity, Flag, MoveType
from .basics import FRAME_SECONDS, think_if_due
from .pushing import push_team
from .stepping import step
from .tossing import toss


@inline
def run_physics(entity: Entity) -> None:
    match entity.move_type:
        case MoveType.NONE:
            think_if_due(entity)
        case MoveType.PUSH | MoveType.STOP:
            if Flag.FOLLOWER not in entity.flags:
                push_team(entity)
        case MoveType.STEP:
            step(entity)
        case MoveType.NOCLIP:
            _drift(entity)
        case _:
            toss(entity)


@inline
def _drift(entity: Entity) -> None:
    if not think_if_due(entity):
        entity.angles += entity.spin * FRAME_SECONDS
        entity.origin += entity.velocity * FRAME_SECONDS
        entity.link()
