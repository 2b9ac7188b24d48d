"""A player's state, grouped by how long it lasts."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import Annotated

from ...engine.geometry import Vec3
from ...engine.movement.state import Move
from ...jit import Array, Resident, Short, Struct, Value
from .brain import Brain
from .entity import Entity
from .flags import Flag
from .tables import INVENTORY_SIZE, Item, ItemId

PLAYER_MODEL = "player"  # stands for the model that the player has chosen


class Button(IntFlag):
    ATTACK = 1
    ANY = 128


class Hand(IntEnum):
    RIGHT = 0
    LEFT = 1
    CENTRE = 2


class Gender(IntEnum):
    NEUTER = 0
    MALE = 1
    FEMALE = 2


class Phase(IntEnum):
    """Of the weapon."""

    READY = 0
    RAISING = 1
    LOWERING = 2
    FIRING = 3


class Priority(IntEnum):
    """Of the body's animation."""

    BASIC = 0
    GESTURE = 1
    JUMP = 2
    PAIN = 3
    ATTACK = 4
    DEATH = 5
    REVERSE = 6  # plays backward


class Screen(IntEnum):
    NONE = 0
    SCORES = 1
    HELP = 2
    INVENTORY = 3


class Profile(Value):
    """What the person has chosen."""

    name: str
    model: str
    skin: str
    gender: Gender
    hand: Hand
    fov: int
    body_file: str  # these three follow from the model and the skin
    weapon_file: str
    skin_file: str


class Carried(Struct):
    """What a player takes from level to level."""

    profile: Profile
    inventory: Annotated[Array[int], INVENTORY_SIZE]
    capacity: Annotated[Array[Short], ItemId.SLUGS + 1]  # by the ammo's index
    weapon: Item
    last_weapon: Item
    selected: int  # an index, or -1
    cubes: int  # in co-op, a bit for each power cube
    help_seen: int  # the game's help count
    help_alert: int  # 0, or how many times it has beeped plus 1
    # As of leaving the previous level.
    health: int
    max_health: int
    flags: Flag
    score: int


class Status(Struct):
    """The status bar, as of the end of the frame. Icons are names of pictures."""

    ammo: int
    armor: int
    timer: int  # seconds
    selected: int
    flashes: int  # 1 for lost health, 2 for lost armour
    ammo_icon: str
    armor_icon: str
    timer_icon: str


class Life(Resident):
    """What starts from zero at each spawn."""

    move: Move
    buttons: Button
    pressed: Button  # since the player's last turn
    aim: Vec3  # angles; weapons use these
    view_angles: Vec3  # the same, except when dead or in an intermission
    respawn_time: float
    killer_yaw: float
    screen: Screen
    chased: Entity

    phase: Phase
    gun_frame: int
    pending_weapon: Item
    ammo: ItemId
    stepped_early: bool
    silenced: bool  # in this step
    climb: int  # of the machinegun's barrel
    grenade_deadline: float
    grenade_blown: bool
    weapon_sound: str
    view_model: str

    # The frames at which powers end.
    quad_until: int
    invulnerable_until: int
    rebreather_until: int
    suit_until: int
    silencer_shots: int

    # What hits have done in this frame.
    health_lost: int
    armor_lost: int
    power_armor_lost: int
    knockback: int
    hit_point: Vec3

    # The view.
    weapon_kick: Vec3  # angles; this and the next last one frame
    weapon_shift: Vec3
    tilt: Vec3  # angles, from a hit
    tilt_until: float
    dip: float  # from a landing
    dip_until: float
    tint: Vec3
    tint_alpha: float
    pickup_alpha: float
    bob_clock: float
    old_velocity: Vec3
    old_view_angles: Vec3
    kick_angles: Vec3  # from here on, what the viewer is given
    eye_offset: Vec3
    gun_angles: Vec3
    blend: Vec3
    blend_alpha: float
    underwater: bool
    fov: float
    status: Status
    last_pickup: Item
    last_pickup_until: float

    old_water_level: int
    drown_after: float
    drowning_damage: int
    second_breath: bool

    priority: Priority
    last_frame: int  # of the body's animation
    was_ducked: bool
    was_moving: bool


class Player(Life):
    entity: Entity
    carried: Carried
    brain: Brain
    # For this level.
    score: int
    entry_frame: int
    command_angles: Vec3  # of the latest command
    on_entry: Carried  # what a co-op player respawns with
    spectating: bool
    wants_to_spectate: bool
