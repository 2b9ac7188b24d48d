"""What a monster has in mind."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING

from ...engine.geometry import Vec3
from ...jit import Struct

if TYPE_CHECKING:
    from .entity import Entity
    from .tables import Animation, PowerArmor

NEVER = 100000000  # a time


class Urge(IntFlag):
    STANDING_GROUND = 0x1
    WAITING = 0x2  # it stands its ground only until it has to turn
    FOLLOWING_NOISE = 0x4
    BOUND_FOR_COMBAT_POINT = 0x8
    HOLDING = 0x10  # its frame is frozen
    DUCKED = 0x20
    FRIENDLY = 0x40
    MERCILESS = 0x80  # it goes on until the enemy is in pieces
    HEALING = 0x100
    GLOWING = 0x200
    LOST_SIGHT = 0x400
    FIRST_LEG = 0x800
    ARRIVED = 0x1000
    DETOURING = 0x2000


class Attack(IntEnum):
    """What it does next in a fight."""

    STRAIGHT = 0
    STRAFE = 1
    MELEE = 2
    RANGED = 3


class Mind(Struct):
    urges: Urge
    animation: Animation
    jump_to: int  # the frame to show next, once it lies in the animation; 0 for none
    seen_link_count: int
    wanted_yaw: float
    yaw_speed: float  # degrees per turn

    goal: Entity  # what it steers toward
    waypoint: Entity
    previous_enemy: Entity
    attack: Attack
    strafes_left: bool
    mark: Vec3  # a point that it aims at later
    caught: bool  # its last grab took hold

    last_seen: Vec3  # where it heads while the enemy is out of sight
    saved_spot: Vec3  # where it heads after a detour
    trail_time: float

    pause_until: float  # for standing still, ducking and bursts of fire
    attack_after: float
    idle_at: float
    search_until: float
    burn_after: float
    hostile_until: int  # quirk: in whole seconds

    power_armor: PowerArmor
    cells: int

    # The latest hit, for its pain and death reactions.
    damage: int
    hit_height: float
    attacker: Entity
