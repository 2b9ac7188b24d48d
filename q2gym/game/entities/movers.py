"""The trips of doors, lifts, buttons and trains.

A mover only sets velocities and think times, and nothing corrects where it ends up. Whether a
trip takes a frame more hangs on the last bit, so each formula here keeps its exact precision.
"""

import math
from collections.abc import Callable

from ...engine.geometry import ZERO, Vec3
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..combat.damage import FATAL, crush
from ..report import explosion, sound
from ..slots import free, take_brush_model
from ..state import Channel, Entity, Falloff, Flag, Look, Mover, MoveType

FRAME = 0.1  # seconds


@rule
def become_brush(self: Entity, move_type: MoveType = MoveType.PUSH) -> None:
    self.solid, self.move_type = Solid.BRUSH, move_type
    take_brush_model(self)


@inline
def animate_if(self: Entity, slow_flag: int, fast_flag: int) -> None:
    if self.has(slow_flag):
        self.look |= Look.ALL_FRAMES
    if self.has(fast_flag):
        self.look |= Look.ALL_FRAMES_FAST


@inline
def set_pace(self: Entity, speed: float, accel: float = 0, decel: float = 0) -> None:
    """Quirk: if the three differ, they count per frame instead of per second."""
    self.mover.speed, self.mover.accel, self.mover.decel = speed, accel or speed, decel or speed


@rule
def measure_slide(self: Entity, direction: Vec3, lip: int) -> None:
    """It slides by its own size, less the lip."""
    mover = self.mover
    mover.span = abs(direction).dot(self.size) - lip
    mover.home, mover.far = self.origin, self.origin + direction * mover.span


@rule
def start_sounds(self: Entity) -> None:
    _sound(self, self.mover.sounds.start, self.mover.sounds.middle)


@rule
def stop_sounds(self: Entity) -> None:
    _sound(self, self.mover.sounds.end, "")


@rule
def destroys(mover: Entity, blocker: Entity) -> bool:
    """Anything in the way but a monster or a player is destroyed."""
    if blocker.is_creature():
        return False
    crush(mover, blocker, FATAL)
    explosion(blocker)
    free(blocker)
    return True


@rule
def crush_now_and_then(self: Entity, blocker: Entity) -> None:
    if not destroys(self, blocker) and self.dmg and self.world.time >= self.timer:
        self.timer = self.world.after(0.5)
        crush(self, blocker, self.dmg)


@rule
def travel(self: Entity, goal: Vec3, arrive: Callable[[Entity], None]) -> None:
    mover, way = self.mover, goal - self.origin
    self.velocity = ZERO
    mover.heading, mover.remaining, mover.arrive = way.unit(), way.length(), arrive
    if mover.speed == mover.accel == mover.decel:
        _begin_in_turn(self, _cruise)
    else:
        mover.step = 0
        self.schedule(_ramp)


@rule
def turn(self: Entity, goal: Vec3, arrive: Callable[[Entity], None]) -> None:
    self.spin, self.mover.goal, self.mover.arrive = ZERO, goal, arrive
    _begin_in_turn(self, _cruise_round)


@inline
def _sound(self: Entity, once: str, loop: str) -> None:
    if Flag.FOLLOWER not in self.flags:
        if once:
            sound(self, once, Channel.MOVER, Falloff.STATIC)
        self.loop_sound = loop


@inline
def _begin_in_turn(self: Entity, begin: Callable[[Entity], None]) -> None:
    """An order from outside waits for the mover's own turn."""
    if self.world.acting == (self.leader if Flag.FOLLOWER in self.flags else self):
        begin(self)
    else:
        self.schedule(begin)


@rule
def _cruise(self: Entity) -> None:
    mover = self.mover
    if double(mover.speed) * FRAME >= mover.remaining:
        _last_leg(self)
        return
    frames = float(math.floor(double(mover.remaining / mover.speed) / FRAME))
    self.velocity = mover.heading * mover.speed
    mover.remaining -= double(frames * mover.speed) * FRAME
    self.schedule(_last_leg, double(frames) * FRAME)


@rule
def _last_leg(self: Entity) -> None:
    if self.mover.remaining == 0:
        _arrive(self)
    else:
        self.velocity = self.mover.heading * (double(self.mover.remaining) / FRAME)
        self.schedule(_arrive)


@rule
def _arrive(self: Entity) -> None:
    self.velocity = ZERO
    if self.mover.arrive:
        self.mover.arrive(self)


@rule
def _cruise_round(self: Entity) -> None:
    angles = self.mover.goal - self.angles
    seconds = double(angles.length() / self.mover.speed)
    if seconds < FRAME:
        _last_turn(self)
    else:
        self.spin = angles * (1 / seconds)
        self.schedule(_last_turn, math.floor(seconds / FRAME) * FRAME)


@rule
def _last_turn(self: Entity) -> None:
    angles = self.mover.goal - self.angles
    if angles == ZERO:
        _stop_turning(self)
    else:
        self.spin = angles * 10
        self.schedule(_stop_turning)


@rule
def _stop_turning(self: Entity) -> None:
    self.spin = ZERO
    if self.mover.arrive:
        self.mover.arrive(self)


@rule
def _ramp(self: Entity) -> None:
    mover = self.mover
    mover.remaining -= mover.step
    if mover.step == 0:
        _plan_ramp(mover)
    _choose_step(mover)
    if mover.remaining <= mover.step:
        _last_leg(self)
    else:
        self.velocity = mover.heading * (mover.step * 10)
        self.schedule(_ramp)


@inline
def _ramp_length(speed: float, rate: float) -> float:
    return speed * (speed / rate + 1) / 2


@inline
def _plan_ramp(mover: Mover) -> None:
    mover.peak_step, distance = mover.speed, mover.remaining
    if distance < mover.accel:
        mover.step = distance
        return
    room = (
        distance - _ramp_length(mover.speed, mover.accel) - _ramp_length(mover.speed, mover.decel)
    )
    if room < 0:  # it must brake before it is at full speed
        f = (mover.accel + mover.decel) / (mover.accel * mover.decel)
        mover.peak_step = (-2 + math.sqrt(4 - 4 * f * (-2 * distance))) / (2 * f)
    mover.braking_distance = _ramp_length(mover.peak_step, mover.decel)


@inline
def _choose_step(mover: Mover) -> None:
    distance, braking, peak = mover.remaining, mover.braking_distance, mover.peak_step
    if distance < braking:
        if mover.queued_step:
            mover.step, mover.queued_step = mover.queued_step, 0
        elif mover.step > mover.decel:
            mover.step -= mover.decel
    elif distance == braking:
        return
    elif mover.step == peak and distance - mover.step < braking:
        _straddle(mover, peak)
    elif mover.step < mover.speed:
        faster = min(mover.step + mover.accel, mover.speed)
        if distance - faster >= braking:
            mover.step = faster
        else:
            mover.step = _straddle(mover, (mover.step + peak) / 2)


@inline
def _straddle(mover: Mover, speed: float) -> float:
    """Braking starts within this frame. Queue the next step, and return the mean of this one."""
    before = mover.remaining - mover.braking_distance
    after = float(mover.peak_step * (1 - double(before / speed)))
    total = before + after
    mover.queued_step = mover.peak_step - mover.decel * (after / total)
    return speed * (before / total) + mover.peak_step * (after / total)
