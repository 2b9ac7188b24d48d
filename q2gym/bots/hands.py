"""Turns a course and a thing to look at into a `Control`."""

import math

from ..engine.angles import RADIANS_PER_DEGREE, basis_of
from ..engine.geometry import ZERO, Vec3, clamp
from ..engine.movement.gaits import ACCELERATION, GROUND_FRICTION
from ..engine.movement.state import WaterLevel
from ..game.players.controls import RUN_SPEED, Control
from ..game.state import Brain, Button, Entity, ItemId, Phase
from ..game.stepping import COMMAND_MILLISECONDS, COMMANDS_PER_STEP
from ..jit import inline, rule
from .arsenal import held_gun, is_safe_to_fire
from .senses import muzzle_toward
from .skills import is_expert, skill_of
from .steering import Course

LOOK_SHARE = 0.66  # of its turning speed, for looking up and down
RECOIL = 1.5  # degrees by which each round lifts the machinegun, outside deathmatch
SKID = 0.6  # how hard it steers against sliding sideways
FULL_SPEED = 290
TRIFLE, GLANCE = 3, 45  # degrees
AIM_SLACK = 2  # degrees: as fine as the coarsest actions aim


@rule
def look_along(
    self: Entity, brain: Brain, course: Course, direction: Vec3, control: Control
) -> None:
    """Level. The expert lets trifles pass, and does not run where it cannot yet see."""
    has_direction = direction.with_z(0).length() > 0.5
    yaw = _angles_of(direction).y if has_direction else self.player.aim.y
    _turn(self, brain, Vec3(0, yaw, 0), control)
    if course.is_casual and is_expert(brain):
        if abs(_wrapped(self.player.aim.y - control.turn - yaw)) > GLANCE:
            course.velocity = ZERO
        elif abs(control.turn) < TRIFLE:
            control.turn = 0


@rule
def shoot_at(
    self: Entity, brain: Brain, course: Course, point: Vec3, radius: float, control: Control
) -> None:
    """Turn toward the point, and fire if the shot would pass within about `radius` of it."""
    player, gun, way = self.player, held_gun(self), point - muzzle_toward(self, point)
    wanted = _angles_of(way - _travel(self, brain, course, COMMANDS_PER_STEP)) + brain.aim_error
    if gun.item == ItemId.MACHINEGUN and not self.world.deathmatch:
        wanted = wanted.with_x(wanted.x + RECOIL * player.climb)
    _turn(self, brain, wanted, control)
    # A fresh pull fires after the step's first command, and a held trigger after its last.
    turned = Vec3(-control.look, -control.turn, 0)
    if player.phase == Phase.READY and Button.ATTACK not in player.buttons and not gun.is_automatic:
        wanted = _angles_of(way - _travel(self, brain, course, 1)) + brain.aim_error
        turned *= 1 / COMMANDS_PER_STEP
    aim = player.aim + turned
    miss = max(abs(_wrapped(wanted.y - aim.y)), abs(_wrapped(wanted.x - aim.x)) * 0.7)
    slack = math.atan2(radius, way.length()) / RADIANS_PER_DEGREE + gun.spread
    if miss < max(slack, AIM_SLACK) + skill_of(brain).aim_error / 2:
        control.attack = is_safe_to_fire(self, basis_of(aim).forward)


@rule
def _travel(self: Entity, brain: Brain, course: Course, commands: int) -> Vec3:
    """About how far it will have moved by then."""
    velocity, seconds = self.velocity, COMMAND_MILLISECONDS / 1000
    if not self.ground or is_expert(brain):  # whose course may not be taken
        return velocity * (seconds * commands)
    ahead, speed, way = course.velocity.unit(), course.velocity.length(), ZERO
    for _ in range(commands):
        velocity *= 1 - GROUND_FRICTION * seconds
        velocity += ahead * clamp(speed - velocity.dot(ahead), 0, ACCELERATION * speed * seconds)
        way += velocity * seconds
    return way


@rule
def move(self: Entity, course: Course, control: Control) -> None:
    """Call this once the turn is known, since the keys are relative to the view."""
    wish, speed = course.velocity, course.velocity.length()
    if self.ground or self.water_level >= WaterLevel.WAIST:
        velocity, ahead = self.velocity.with_z(0), wish.unit()
        wish = (wish - (velocity - ahead * velocity.dot(ahead)) * SKID).unit() * speed
    basis = basis_of(Vec3(0, self.player.aim.y - control.turn * 0.625, 0))  # its mean in the step
    forward, right = wish.dot(basis.forward), wish.dot(basis.right)
    scale = max(abs(forward), abs(right)) if speed > FULL_SPEED else RUN_SPEED
    control.forward, control.right, control.up = forward / scale, right / scale, course.up


@inline
def _turn(self: Entity, brain: Brain, angles: Vec3, control: Control) -> None:
    most, aim = skill_of(brain).turn_speed, self.player.aim
    control.turn = clamp(_wrapped(aim.y - angles.y), -most, most)
    control.look = clamp(_wrapped(aim.x - angles.x), -most * LOOK_SHARE, most * LOOK_SHARE)


@inline
def _angles_of(way: Vec3) -> Vec3:
    """Unlike the game's, these are not rounded."""
    pitch, yaw = -math.atan2(way.z, way.with_z(0).length()), math.atan2(way.y, way.x)
    return Vec3(pitch / RADIANS_PER_DEGREE, yaw / RADIANS_PER_DEGREE, 0)


@inline
def _wrapped(degrees: float) -> float:
    """Into [-180, 180)."""
    return degrees - 360 * math.floor((degrees + 180) / 360)
