"""What a movement command reads and writes."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import Annotated

from ...jit import Array, Short, Struct, Unsigned, Value, inline
from ..geometry import Box, Vec3
from ..space import Body

MAX_TOUCHES = 32


class Mode(IntEnum):
    NORMAL = 0
    SPECTATOR = 1
    DEAD = 2
    GIB = 3
    FROZEN = 4


class MoveFlag(IntFlag):
    DUCKED = 1
    JUMP_HELD = 2
    ON_GROUND = 4
    WATER_JUMP = 8
    LANDING = 16
    TELEPORT = 32
    TIMED = WATER_JUMP | LANDING | TELEPORT  # these last until the timer runs out


class WaterLevel(IntEnum):
    DRY = 0
    FEET = 1
    WAIST = 2
    EYES = 3


class Int3(Value):
    """Three 16-bit numbers: eighths of a unit, or angles with 65536 to a turn."""

    x: int
    y: int
    z: int


class Command(Value):
    milliseconds: int
    angles: Int3  # absolute pitch, yaw and roll
    forward: int  # wished speeds, in units per second
    side: int  # positive to the right
    up: int  # jumps from 10, crouches below 0


class Stance(Value):
    """What one command hands to the next."""

    mode: Mode
    origin: Int3
    velocity: Int3
    flags: MoveFlag
    timer: int
    angle_offsets: Int3
    gravity: int


class Move(Struct):
    """One player's movement."""

    # Kept from one command to the next.
    mode: Mode
    grid_origin: Int3
    grid_velocity: Int3
    flags: MoveFlag
    timer: int  # in units of 8 ms
    angle_offsets: Int3  # added to each command's angles

    # Set by the game.
    body: Body  # what its traces ignore
    gravity: int
    mask: int
    air_control: bool  # `sv_airaccelerate`

    # Results of the latest command.
    view_angles: Vec3
    view_height: int
    box: Box
    has_ground: bool
    ground_slot: int
    touched: Annotated[Array[Short], MAX_TOUCHES]  # slots, with repeats
    touch_count: int
    left: Stance  # if the next command finds another, the game has moved the player
    water_level: int  # a `WaterLevel`
    water_contents: int

    # Meaningful only while a command runs.
    command: Command
    seconds: float
    origin: Vec3
    velocity: Vec3
    forward: Vec3  # of the view
    right: Vec3
    clearing: Box  # which no other body touches
    on_ladder: bool
    ground_surface: Unsigned
    ground_contents: int

    @inline
    def stance(self) -> Stance:
        return Stance(
            self.mode, self.grid_origin, self.grid_velocity, self.flags, self.timer,
            self.angle_offsets, self.gravity,
        )  # fmt: skip

    @inline
    def touch(self, slot: int) -> None:
        if self.touch_count < MAX_TOUCHES:
            self.touched[self.touch_count] = slot
            self.touch_count += 1

    @inline
    def has(self, flag: MoveFlag) -> bool:
        return flag in self.flags

    @inline
    def set(self, flag: MoveFlag) -> None:
        self.flags |= flag

    @inline
    def unset(self, flag: MoveFlag) -> None:
        self.flags &= ~flag

    @inline
    def start_timer(self, flag: MoveFlag, ticks: int) -> None:
        self.set(flag)
        self.timer = ticks

    @inline
    def stop_timer(self) -> None:
        self.unset(MoveFlag.TIMED)
        self.timer = 0

    @inline
    def fall(self) -> None:
        self.velocity = self.velocity.raised(-self.gravity * self.seconds)
