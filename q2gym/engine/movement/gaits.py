"""Friction, acceleration, and each way of getting about."""

from ...jit import inline, rule
from ..contents import Surface
from ..geometry import ZERO, Vec3
from ..space import Space
from .slide import step_and_slide
from .state import Move, MoveFlag
from .wish import flying_wish, swimming_wish, walking_wish

TOP_SPEED, DUCKED_TOP_SPEED = 300, 100
ACCELERATION, AIR_ACCELERATION = 10, 1
AIR_CONTROL_SPEED = 30
GROUND_FRICTION, FLYING_FRICTION = 6, 9
MIN_FRICTION_SPEED = 100  # a slower player is braked as if this fast, and so comes to a stop
CORPSE_BRAKING = 20  # per command, however long


@rule
def apply_friction(move: Move) -> None:
    speed = move.velocity.length()
    if speed < 1:
        move.velocity = ZERO.with_z(move.velocity.z)
        return
    loss = 0.0
    if move.on_ladder or (move.has_ground and not move.ground_surface & Surface.SLICK):
        loss += max(speed, MIN_FRICTION_SPEED) * GROUND_FRICTION * move.seconds
    if not move.on_ladder:
        loss += speed * move.water_level * move.seconds
    move.velocity *= max(speed - loss, 0) / speed


@rule
def brake_corpse(move: Move) -> None:
    move.velocity = move.velocity.unit() * max(move.velocity.length() - CORPSE_BRAKING, 0)


@rule
def swim(space: Space, move: Move) -> None:
    wish = swimming_wish(move)
    _accelerate(move, wish.unit(), min(wish.length(), TOP_SPEED) / 2, ACCELERATION)
    step_and_slide(space, move)


@rule
def walk(space: Space, move: Move) -> None:
    """Move on a ladder, on the ground or through the air."""
    wish = walking_wish(move)
    direction = wish.unit()
    speed = min(wish.length(), DUCKED_TOP_SPEED if move.has(MoveFlag.DUCKED) else TOP_SPEED)
    if move.on_ladder:
        _accelerate(move, direction, speed, ACCELERATION)
        if wish.z == 0:
            _hold_ladder(move)
    elif move.has_ground:
        _run(move, direction, speed)
        if move.velocity.x == 0 and move.velocity.y == 0:
            return
    else:
        _steer_in_air(move, direction, speed)
        move.fall()
    step_and_slide(space, move)


@rule
def fly(move: Move) -> None:
    """A spectator's flight, through walls."""
    speed = move.velocity.length()
    loss = max(speed, MIN_FRICTION_SPEED) * FLYING_FRICTION * move.seconds
    move.velocity = ZERO if speed < 1 else move.velocity * (max(speed - loss, 0) / speed)
    wish = flying_wish(move)
    # Quirk: a spectator who does not accelerate does not move either, whatever its velocity.
    if _accelerate(move, wish.unit(), min(wish.length(), TOP_SPEED), ACCELERATION):
        move.origin += move.velocity * move.seconds


@inline
def _run(move: Move, direction: Vec3, speed: float) -> None:
    move.velocity = move.velocity.with_z(0)
    _accelerate(move, direction, speed, ACCELERATION)
    if move.gravity > 0:
        move.velocity = move.velocity.with_z(0)
    else:
        move.fall()


@inline
def _hold_ladder(move: Move) -> None:
    braking, z = move.gravity * move.seconds, move.velocity.z
    move.velocity = move.velocity.with_z(max(z - braking, 0) if z > 0 else min(z + braking, 0))


@inline
def _steer_in_air(move: Move, direction: Vec3, speed: float) -> None:
    if move.air_control:
        _push(move, direction, min(speed, AIR_CONTROL_SPEED), ACCELERATION * speed * move.seconds)
    else:
        _accelerate(move, direction, speed, AIR_ACCELERATION)


@inline
def _accelerate(move: Move, direction: Vec3, speed: float, rate: float) -> bool:
    return _push(move, direction, speed, rate * move.seconds * speed)


@rule
def _push(move: Move, direction: Vec3, speed: float, max_gain: float) -> bool:
    """Speed up along `direction` toward `speed`, and tell whether there was need to.

    Only the speed in that direction is limited, which is what makes strafe-jumping work.
    """
    shortfall = speed - move.velocity.dot(direction)
    if shortfall <= 0:
        return False
    move.velocity += direction * min(max_gain, shortfall)
    return True
