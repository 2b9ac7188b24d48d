"""Doors, lifts and trains. Nothing but an entity stops them, and a team moves as one."""

from ...engine.angles import Basis, basis_of
from ...engine.geometry import ZERO, Box, Vec3, wrap_int16
from ...engine.movement.state import Int3
from ...jit import double, inline, rule
from ..slots import Team
from ..state import MAX_SHOVES, Entity, MoveType
from ..traces import trace_box
from .basics import FRAME_SECONDS, own_mask, think_if_due, touch_triggers

IMMOVABLE = (MoveType.NONE, MoveType.NOCLIP, MoveType.PUSH, MoveType.STOP)


@rule
def push_team(leader: Entity) -> None:
    """All move first and think afterwards. If one is blocked, none does either."""
    leader.world.shove_count = 0
    for member in Team(leader):
        if (member.velocity != ZERO or member.spin != ZERO) and (blocker := _push(member)):
            _put_back(leader)
            if member.blocked:
                member.blocked(member, blocker)
            return
    for member in Team(leader):
        think_if_due(member)


@inline
def to_eighths(length: float) -> float:
    eighths = length * 8
    return int(eighths + 0.5 if eighths > 0 else eighths - 0.5) * 0.125


@rule
def _push(pusher: Entity) -> Entity:
    """Move a pusher and what it carries or meets. Returns what blocks it, or nobody."""
    world, way, turn = pusher.world, pusher.velocity * FRAME_SECONDS, pusher.spin * FRAME_SECONDS
    shift = Vec3(to_eighths(way.x), to_eighths(way.y), to_eighths(way.z))
    reach, unturn = pusher.bounds + shift, basis_of(-turn)
    _remember(pusher)
    pusher.origin += shift
    pusher.angles += turn
    pusher.link()
    for slot in range(1, world.slot_count):
        other = world.entities[slot]
        if _is_affected(other, pusher, reach):
            shoves = pusher.move_type == MoveType.PUSH or other.ground == pusher
            if not (shoves and _carry(other, pusher, shift, turn, unturn)):
                return other
    for index in range(world.shove_count - 1, -1, -1):
        touch_triggers(world.shoves[index].entity)
    return world.nobody


@inline
def _is_affected(other: Entity, pusher: Entity, reach: Box) -> bool:
    if not other.listing or other.move_type in IMMOVABLE:
        return False
    return other.ground == pusher or (other.bounds.overlaps(reach) and _is_stuck(other))


@rule
def _carry(other: Entity, pusher: Entity, shift: Vec3, turn: Vec3, unturn: Basis) -> bool:
    """Whether it got out of the way."""
    _remember(other)
    other.origin += shift
    if other.player:  # quirk: degrees are added to 16-bit steps, so a rider hardly turns
        _set_yaw_offset(other, wrap_int16(int(other.player.move.angle_offsets.y + turn.y)))
    arm = other.origin - pusher.origin
    other.origin += unturn.to_local(arm) - arm
    if other.ground != pusher:
        other.leave_ground()
    if not _is_stuck(other):
        other.link()
        return True
    other.origin -= shift  # perhaps it can stay behind
    if _is_stuck(other):
        return False
    other.world.shove_count -= 1
    return True


@rule
def _put_back(leader: Entity) -> None:
    world = leader.world
    for index in range(world.shove_count - 1, -1, -1):
        shove = world.shoves[index]
        shove.entity.origin, shove.entity.angles = shove.origin, shove.angles
        if shove.entity.player:
            _set_yaw_offset(shove.entity, 0)  # quirk: this swings the view
        shove.entity.link()
    for member in Team(leader):
        if member.think_time > 0:
            member.think_time = double(member.think_time) + FRAME_SECONDS


@inline
def _remember(entity: Entity) -> None:
    world = entity.world
    world.shove_count = min(world.shove_count + 1, MAX_SHOVES)
    shove = world.shoves[world.shove_count - 1]
    shove.entity, shove.origin, shove.angles = entity, entity.origin, entity.angles


@inline
def _is_stuck(entity: Entity) -> bool:
    return trace_box(
        entity.origin, entity.origin, entity.box, own_mask(entity), entity
    ).starts_solid


@inline
def _set_yaw_offset(player: Entity, steps: int) -> None:
    offsets = player.player.move.angle_offsets
    player.player.move.angle_offsets = Int3(offsets.x, steps, offsets.z)
