"""Jumping from the ground, in water and out of it."""

from ...jit import inline, rule
from ..collision.bodies import contents_at
from ..contents import Contents
from ..space import Space
from .footing import heading
from .state import Mode, Move, MoveFlag, WaterLevel

JUMP_KEY = 10  # the least `Command.up` that jumps
JUMP_SPEED = 270
PLUNGE_SPEED = 300  # a player who sinks this fast cannot swim up yet

LEDGE_DISTANCE, LEDGE_HEIGHT, LEDGE_HEADROOM = 30, 4, 16
WATER_JUMP_FORWARD_SPEED, WATER_JUMP_UP_SPEED, WATER_JUMP_TICKS = 50, 350, 255


@rule
def try_jump(move: Move) -> None:
    if move.has(MoveFlag.LANDING):
        return
    if move.command.up < JUMP_KEY:
        move.unset(MoveFlag.JUMP_HELD)
    elif move.has(MoveFlag.JUMP_HELD) or move.mode == Mode.DEAD:
        return
    elif move.water_level >= WaterLevel.WAIST:
        move.has_ground = False
        if move.velocity.z > -PLUNGE_SPEED:
            move.velocity = move.velocity.with_z(_stroke_speed(move.water_contents))
    elif move.has_ground:
        move.set(MoveFlag.JUMP_HELD)
        move.has_ground = False
        move.velocity = move.velocity.with_z(max(move.velocity.z + JUMP_SPEED, JUMP_SPEED))


@rule
def try_water_jump(space: Space, move: Move) -> None:
    """Leap out of waist-deep water at a ledge, whatever keys are held."""
    if move.water_level != WaterLevel.WAIST:
        return
    ledge = (move.origin + heading(move) * LEDGE_DISTANCE).raised(LEDGE_HEIGHT)
    above = ledge.raised(LEDGE_HEADROOM)
    if contents_at(space, ledge) & Contents.SOLID and not contents_at(space, above):
        move.velocity = (heading(move) * WATER_JUMP_FORWARD_SPEED).with_z(WATER_JUMP_UP_SPEED)
        move.start_timer(MoveFlag.WATER_JUMP, WATER_JUMP_TICKS)


@inline
def _stroke_speed(contents: int) -> float:
    """Quirk: in a game the contents include the player's own body, so this is always 50."""
    if contents == Contents.WATER:
        return 100
    return 80 if contents == Contents.SLIME else 50
