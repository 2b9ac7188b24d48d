"""The stages of one movement command, in order."""

from ...jit import inline, rule
from ..angles import basis_of, to_degrees
from ..geometry import POINT, Vec3, wrap_int16
from ..space import Space
from .footing import STANDING_VIEW_HEIGHT, check_ground, check_water, choose_posture, faces_ladder
from .gaits import apply_friction, brake_corpse, fly, swim, walk
from .grid import find_free_start, from_grid, snap_to_grid
from .jumps import try_jump, try_water_jump
from .probes import look_for_bodies
from .slide import step_and_slide
from .state import Command, Mode, Move, MoveFlag, WaterLevel

MAX_PITCH = 89  # looking down; quirk: looking up has no limit
MILLISECONDS_PER_TICK = 8


@rule
def run_command(space: Space, move: Move, command: Command) -> None:
    """Move one player by one command."""
    disturbed = move.stance() != move.left
    _begin(move, command)
    _turn_view(move)
    if move.mode == Mode.SPECTATOR:
        _move_spectator(move)
    else:
        _move_body(space, move, disturbed)
    snap_to_grid(space, move)
    move.left = move.stance()


@inline
def _begin(move: Move, command: Command) -> None:
    if move.mode in (Mode.DEAD, Mode.GIB):
        command = Command(command.milliseconds, command.angles, forward=0, side=0, up=0)
    move.command, move.touch_count = command, 0
    move.seconds = command.milliseconds * 0.001
    move.origin, move.velocity = from_grid(move.grid_origin), from_grid(move.grid_velocity)


@rule
def _turn_view(move: Move) -> None:
    angles, offsets = move.command.angles, move.angle_offsets
    if move.has(MoveFlag.TELEPORT):
        move.view_angles = Vec3(0, to_degrees(angles.y + offsets.y), 0)
    else:
        move.view_angles = Vec3(
            min(to_degrees(wrap_int16(angles.x + offsets.x)), MAX_PITCH),
            to_degrees(wrap_int16(angles.y + offsets.y)),
            to_degrees(wrap_int16(angles.z + offsets.z)),
        )
    basis = basis_of(move.view_angles)
    move.forward, move.right = basis.forward, basis.right


@inline
def _move_spectator(move: Move) -> None:
    move.box, move.view_height = POINT, STANDING_VIEW_HEIGHT
    move.has_ground, move.water_level, move.water_contents = False, WaterLevel.DRY, 0
    fly(move)


@rule
def _move_body(space: Space, move: Move, disturbed: bool) -> None:
    look_for_bodies(space, move)
    choose_posture(space, move)
    if disturbed:
        find_free_start(space, move)
    check_ground(space, move)
    check_water(space, move)
    if move.mode == Mode.DEAD and move.has_ground:
        brake_corpse(move)
    move.on_ladder = not move.timer and faces_ladder(space, move)
    if not move.timer:
        try_water_jump(space, move)
    _run_timer(move)
    _travel(space, move)
    check_ground(space, move)
    check_water(space, move)


@inline
def _run_timer(move: Move) -> None:
    if move.timer:
        move.timer -= max(move.command.milliseconds // MILLISECONDS_PER_TICK, 1)
        if move.timer <= 0:
            move.stop_timer()


@rule
def _travel(space: Space, move: Move) -> None:
    if move.has(MoveFlag.TELEPORT):
        return
    if move.has(MoveFlag.WATER_JUMP):
        move.fall()
        if move.velocity.z < 0:
            move.stop_timer()
        step_and_slide(space, move)
        return
    try_jump(move)  # before friction, so a player who jumps on landing keeps its speed
    apply_friction(move)
    if move.water_level >= WaterLevel.WAIST:
        swim(space, move)
    else:
        walk(space, move)
