"""The velocity a player aims for: its keys, a ladder, and currents."""

from ...jit import inline, rule
from ..angles import basis_of
from ..contents import Contents
from ..geometry import ZERO, Vec3, clamp
from .state import Move, WaterLevel

SINK_SPEED = 60
CLIMB_SPEED = 200
CLIMB_PITCH = 15  # degrees above or below level, from which walking forward climbs
LADDER_SIDE_SPEED = 25
CURRENT_SPEED, WADING_CURRENT_SPEED, CONVEYOR_SPEED = 400, 200, 100
CURRENTS = (
    (Contents.CURRENT_EAST, Vec3(1, 0, 0)),
    (Contents.CURRENT_NORTH, Vec3(0, 1, 0)),
    (Contents.CURRENT_WEST, Vec3(-1, 0, 0)),
    (Contents.CURRENT_SOUTH, Vec3(0, -1, 0)),
    (Contents.CURRENT_UP, Vec3(0, 0, 1)),
    (Contents.CURRENT_DOWN, Vec3(0, 0, -1)),
)


@rule
def walking_wish(move: Move) -> Vec3:
    angles = move.view_angles
    basis = basis_of(Vec3(angles.x / 3, angles.y, angles.z))  # looking up or down costs less speed
    return _adjust(move, _steer(move, basis.forward, basis.right).with_z(0))


@rule
def swimming_wish(move: Move) -> Vec3:
    command = move.command
    idle = command.forward == command.side == command.up == 0
    wish = _steer(move, move.forward, move.right)
    return _adjust(move, wish.raised(-SINK_SPEED if idle else command.up))


@rule
def flying_wish(move: Move) -> Vec3:
    return _steer(move, move.forward.unit(), move.right.unit()).raised(move.command.up)


@inline
def _steer(move: Move, forward: Vec3, right: Vec3) -> Vec3:
    return forward * move.command.forward + right * move.command.side


@rule
def _adjust(move: Move, wish: Vec3) -> Vec3:
    if move.on_ladder and abs(move.velocity.z) <= CLIMB_SPEED:
        wish = Vec3(
            clamp(wish.x, -LADDER_SIDE_SPEED, LADDER_SIDE_SPEED),
            clamp(wish.y, -LADDER_SIDE_SPEED, LADDER_SIDE_SPEED),
            _climb_direction(move) * CLIMB_SPEED,
        )
    wading = move.water_level == WaterLevel.FEET and move.has_ground
    wish += _current(move.water_contents) * (WADING_CURRENT_SPEED if wading else CURRENT_SPEED)
    if move.has_ground:
        wish += _current(move.ground_contents) * CONVEYOR_SPEED
    return wish


@inline
def _climb_direction(move: Move) -> int:
    pitch = move.view_angles.x
    if move.command.forward > 0 and abs(pitch) >= CLIMB_PITCH:
        return 1 if pitch < 0 else -1
    return min(max(move.command.up, -1), 1)


@rule
def _current(contents: int) -> Vec3:
    total = ZERO
    for bit, direction in CURRENTS:
        if contents & bit:
            total += direction
    return total
