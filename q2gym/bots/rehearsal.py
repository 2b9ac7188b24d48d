"""Tries one manoeuvre with the real movement code, and tells where it ends."""

import math

from ..engine.angles import RADIANS_PER_DEGREE, to_steps
from ..engine.contents import Contents, Mask
from ..engine.geometry import ONE, ZERO, Box, Vec3
from ..engine.movement.commands import run_command
from ..engine.movement.footing import DUCKED_BOX, STANDING_BOX
from ..engine.movement.grid import from_grid, to_grid
from ..engine.movement.slide import STEP_HEIGHT
from ..engine.movement.state import Command, Int3, Move, MoveFlag, WaterLevel
from ..engine.space import gather
from ..game.slots import first_named
from ..game.state import World
from ..game.stepping import COMMAND_MILLISECONDS
from ..game.traces import trace_box
from ..jit import Scratch, Value, inline, rule
from .graph import Gait

MAX_TICKS = 480  # commands: enough for a long ladder
STRIDE_TICKS = 24  # enough to crawl or swim to the next cell
STALLED = 0.3  # units in a tick
TALLEST_STAIR = 40  # a longer fall is a drop
MAX_DAMAGE = 50
AIR_SLACK = 20  # an error of speed that is not worth correcting
FULL = 400  # what a key sends


class Attempt(Value):
    gait: Gait
    start: Vec3
    aim: Vec3
    speed: float  # at the start
    glides: bool = False  # in a flight: it steers to land at the aim, instead of just pressing on


class Outcome(Scratch):
    survived: bool  # and came to rest on a floor or in water, or came to a pad
    gait: Gait  # as it turned out
    end: Vec3
    brink: Vec3  # where it stopped pressing on
    swept: Box
    damage: float
    ground: int  # a slot
    pad: int  # the same
    water_level: int
    in_slime: bool
    met_ladder: bool
    ticks_aloft: int


@rule
def rehearse(world: World, attempt: Attempt, outcome: Outcome) -> None:
    """Uses the first player's movement state. No entity is touched."""
    move = world.players[0].move
    _begin(world, move, attempt, outcome)
    pressing, highest, risen_at = attempt.aim != attempt.start, attempt.start.z, 0
    for tick in range(MAX_TICKS):
        before, falling = outcome.end, min(from_grid(move.grid_velocity).z, 0)
        run_command(world.space, move, _keys(attempt, move, outcome.gait, tick, pressing))
        outcome.end = from_grid(move.grid_origin)
        outcome.swept = outcome.swept.joined(move.box + outcome.end)
        outcome.met_ladder |= move.on_ladder
        outcome.ticks_aloft += not move.has_ground
        if not _meet_surroundings(world, move, outcome):
            return
        if outcome.end.z > highest + 1:
            highest, risen_at = outcome.end.z, tick
        rests = move.has_ground or move.water_level >= WaterLevel.WAIST
        if outcome.pad:
            rests, pressing = attempt.gait != Gait.FLY, attempt.gait == Gait.FLY and pressing
        elif outcome.gait == Gait.TELEPORT:
            pressing = False
        elif outcome.gait in (Gait.JUMP, Gait.FLY):
            pressing &= not rests
        elif outcome.gait == Gait.CLIMB:
            is_out = move.has_ground and move.water_level < WaterLevel.WAIST
            pressing = not (is_out and outcome.end.z > attempt.start.z + STEP_HEIGHT)
            if tick > risen_at + STRIDE_TICKS:
                return
        elif pressing and _has_strode(attempt, before, outcome.end, tick):
            pressing, outcome.brink = False, outcome.end
            move.grid_velocity = Int3(0, 0, move.grid_velocity.z)  # as if it had gone slowly
        if rests and not pressing:
            _finish(world, move, attempt, outcome, 0 if outcome.pad else falling)
            return


@rule
def glide(origin: Vec3, velocity: Vec3, end: Vec3, gravity: float) -> Vec3:
    """Which way to push in the air so as to come down at the end. Zero if there is no need."""
    way, gravity = end - origin, max(gravity, 1)
    room = velocity.z * velocity.z - 2 * gravity * way.z
    if room <= 0:
        return way.with_z(0).unit()
    seconds = max((velocity.z + math.sqrt(room)) / gravity, 0.1)
    error = (way * (1 / seconds) - velocity).with_z(0)
    return error.unit() if error.length() > AIR_SLACK else ZERO


@rule
def fits(world: World, origin: Vec3, box: Box) -> bool:
    return not trace_box(origin, origin, box, Mask.PLAYER, world.nobody).starts_solid


@inline
def _begin(world: World, move: Move, attempt: Attempt, outcome: Outcome) -> None:
    move.clear()
    move.gravity, move.mask = int(world.gravity), Mask.PLAYER
    move.grid_origin = to_grid(attempt.start)
    move.grid_velocity = to_grid((attempt.aim - attempt.start).unit() * attempt.speed)
    move.flags = MoveFlag.ON_GROUND | MoveFlag.DUCKED  # it stands up if it can
    outcome.clear()
    outcome.gait, outcome.brink = attempt.gait, attempt.aim
    outcome.end, outcome.swept = attempt.start, DUCKED_BOX + attempt.start


@inline
def _keys(attempt: Attempt, move: Move, gait: Gait, tick: int, pressing: bool) -> Command:
    way, forward, up = attempt.aim - attempt.start, 0, 0
    if attempt.glides:
        origin, velocity = from_grid(move.grid_origin), from_grid(move.grid_velocity)
        way = glide(origin, velocity, attempt.aim, move.gravity)
    if pressing and (way.x or way.y):
        is_gentle = gait in (Gait.JUMP, Gait.FLY) and not attempt.glides
        forward = max(int(attempt.speed), FULL // 2) if is_gentle else FULL
    if gait == Gait.CROUCH:
        up = -FULL
    elif gait == Gait.CLIMB or (gait == Gait.JUMP and tick == 0):
        up = FULL
    elif gait == Gait.SWIM and pressing and abs(way.z) > 4:
        up = FULL if way.z > 0 else -FULL
    angles = Int3(0, to_steps(math.atan2(way.y, way.x) / RADIANS_PER_DEGREE), 0)
    return Command(COMMAND_MILLISECONDS, angles, forward, 0, up)


@inline
def _has_strode(attempt: Attempt, before: Vec3, now: Vec3, tick: int) -> bool:
    way, gone = attempt.aim - attempt.start, now - attempt.start
    if way.x or way.y:
        way, gone = way.with_z(0), gone.with_z(0)
    is_stalled = tick > 1 and (now - before).length() < STALLED
    return gone.length() >= way.length() - 3 or is_stalled or tick >= STRIDE_TICKS


@rule
def _meet_surroundings(world: World, move: Move, outcome: Outcome) -> bool:
    """Pads and teleporters do what they would do to a player. False if it gets burnt."""
    if move.water_level and move.water_contents & Contents.LAVA:
        return False
    found = gather(world.space, (move.box + outcome.end).grown(ONE), triggers=True)
    outcome.pad = 0
    while found.body:
        trigger = world.entities[found.body.slot]
        if trigger.classname in ("trigger_hurt", "target_laser"):
            return False
        if trigger.classname == "trigger_push":
            move.grid_velocity = to_grid(trigger.direction * (trigger.speed * 10))
            outcome.pad = trigger.slot
        elif trigger.owner.classname == "misc_teleporter" and outcome.gait != Gait.TELEPORT:
            destination = first_named(world, trigger.target)
            if destination:
                outcome.gait, outcome.end = Gait.TELEPORT, destination.origin.raised(10)
                outcome.brink, move.has_ground = trigger.centre(), False
                move.grid_origin, move.grid_velocity = to_grid(outcome.end), Int3(0, 0, 0)
        found = found.advanced(world.space)
    return True


@inline
def _finish(world: World, move: Move, attempt: Attempt, outcome: Outcome, falling: float) -> None:
    outcome.ground, outcome.water_level = move.ground_slot * move.has_ground, move.water_level
    outcome.in_slime = move.water_level > 0 and move.water_contents & Contents.SLIME != 0
    if move.water_level < WaterLevel.WAIST:
        outcome.damage = max((falling * falling * 0.0001 - 30) / 2, 0)
    outcome.survived = outcome.damage <= MAX_DAMAGE and fits(world, outcome.end, DUCKED_BOX)
    if outcome.gait == Gait.WALK:
        if outcome.end.z < attempt.start.z - TALLEST_STAIR:
            outcome.gait = Gait.DROP
        elif not fits(world, attempt.start, STANDING_BOX):
            outcome.gait = Gait.CROUCH
