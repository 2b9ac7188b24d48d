"""The player's posture, and what it stands on, swims in or climbs."""

from ...jit import inline, rule
from ..collision.bodies import liquid_at
from ..contents import Contents
from ..geometry import Vec3, upright_box
from ..space import Space
from .probes import fits_at, trace_player
from .slide import is_floor
from .state import Mode, Move, MoveFlag, WaterLevel

STANDING_BOX, STANDING_VIEW_HEIGHT = upright_box(16, -24, 32), 22
DUCKED_BOX, DUCKED_VIEW_HEIGHT = upright_box(16, -24, 4), -2
GIB_BOX, GIB_VIEW_HEIGHT = upright_box(16, 0, 16), 8

GROUND_REACH = 0.25
TAKE_OFF_SPEED = 180  # a player who rises faster has no ground, even on a ramp
LANDING_SPEED, LANDING_TICKS = 200, 18  # after a faster fall, no jumping for this long
HARD_LANDING_SPEED, HARD_LANDING_TICKS = 400, 25


@rule
def choose_posture(space: Space, move: Move) -> None:
    if move.mode == Mode.GIB:
        move.box, move.view_height = GIB_BOX, GIB_VIEW_HEIGHT
        return
    move.box, move.view_height = STANDING_BOX, STANDING_VIEW_HEIGHT
    if move.mode == Mode.DEAD or (move.command.up < 0 and move.has(MoveFlag.ON_GROUND)):
        move.set(MoveFlag.DUCKED)
    elif move.has(MoveFlag.DUCKED) and fits_at(space, move, move.origin):
        move.unset(MoveFlag.DUCKED)
    if move.has(MoveFlag.DUCKED):
        move.box, move.view_height = DUCKED_BOX, DUCKED_VIEW_HEIGHT


@rule
def check_ground(space: Space, move: Move) -> None:
    move.has_ground = False
    if move.velocity.z <= TAKE_OFF_SPEED:
        ground = trace_player(space, move, move.origin, move.origin.raised(-GROUND_REACH))
        move.ground_surface, move.ground_contents = ground.surface, ground.contents
        move.has_ground = is_floor(ground.normal) or ground.starts_solid
        move.ground_slot = ground.slot
        move.touch(ground.slot)
    if not move.has_ground:
        move.unset(MoveFlag.ON_GROUND)
        return
    if move.has(MoveFlag.WATER_JUMP):
        move.stop_timer()
    if not move.has(MoveFlag.ON_GROUND):
        _land(move)


@rule
def check_water(space: Space, move: Move) -> None:
    move.water_level, move.water_contents = WaterLevel.DRY, 0
    soles = move.origin.raised(move.box.mins.z)
    eyes = move.view_height - int(move.box.mins.z)
    for height in (1, eyes // 2, eyes):
        contents = liquid_at(space, soles.raised(height))
        if not contents:
            return
        if move.water_level == WaterLevel.DRY:
            move.water_contents = contents
        move.water_level += 1


@rule
def faces_ladder(space: Space, move: Move) -> bool:
    ahead = trace_player(space, move, move.origin, move.origin + heading(move))
    return ahead.fraction < 1 and ahead.contents & Contents.LADDER != 0


@inline
def heading(move: Move) -> Vec3:
    """The level direction in which the player faces."""
    return move.forward.with_z(0).unit()


@inline
def _land(move: Move) -> None:
    move.set(MoveFlag.ON_GROUND)
    if move.velocity.z < -HARD_LANDING_SPEED:
        move.start_timer(MoveFlag.LANDING, HARD_LANDING_TICKS)
    elif move.velocity.z < -LANDING_SPEED:
        move.start_timer(MoveFlag.LANDING, LANDING_TICKS)
