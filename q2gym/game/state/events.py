"""What the game reports. Pictures, sound and rewards are all made from these."""

from enum import IntEnum

from ...engine.geometry import Vec3
from ...jit import Byte, Short, Struct


class EventKind(IntEnum):
    """The comments say which fields of an `Event` each kind uses, besides `step`."""

    SOUND = 0  # text, slot, origin, code: the `Channel`, volume, falloff
    EFFECT = 1  # code: the `Effect`, origin, vector: a direction or a far end, number, colour, slot
    PLAYER_FLASH = 2  # code: the `Flash`, slot, origin
    MONSTER_FLASH = 3  # code: the muzzle's number, slot, origin
    SIGNAL = 4  # code: the `Signal`, slot, origin
    OBITUARY = 5  # text, subject, object, slot: the victim, other: the attacker
    PRINT = 6  # text, subject, object, number, slot: the reader, or 0 for everyone
    CENTRE_PRINT = 7  # the same
    LEVEL_CHANGE = 8  # text: the destination
    LIGHT_STYLE = 9  # number: the style, code: its letter
    HIT = 10  # slot, other: the attacker, code: the `Cause`, number: the health lost
    KILL = 11  # as a hit; in both, subject and object are the classes of the two
    PICKUP = 12  # slot, code: the `ItemId`, subject: the item's class
    SECRET = 13  # slot: who found it
    GOAL = 14  # the same
    EXIT = 15  # slot: who took it, text: the destination
    TRAIL = 16  # slot, origin, vector: where it moved to, number: its `Look`


class Channel(IntEnum):
    """A sound cuts off the one before on the same entity and channel, except on `AUTO`."""

    AUTO = 0
    WEAPON = 1
    VOICE = 2
    ITEM = 3
    BODY = 4
    MOVER = 8 + VOICE  # heard through walls


class Falloff(IntEnum):
    NONE = 0
    NORMAL = 1
    IDLE = 2
    STATIC = 3


class Effect(IntEnum):
    GUNSHOT = 0
    BLOOD = 1
    BLASTER = 2
    RAIL_TRAIL = 3
    SHOTGUN = 4
    EXPLOSION_1 = 5
    EXPLOSION_2 = 6
    ROCKET_EXPLOSION = 7
    GRENADE_EXPLOSION = 8
    SPARKS = 9
    SPLASH = 10
    BUBBLE_TRAIL = 11
    SCREEN_SPARKS = 12
    SHIELD_SPARKS = 13
    BULLET_SPARKS = 14
    LASER_SPARKS = 15
    PARASITE_TONGUE = 16
    ROCKET_EXPLOSION_WATER = 17
    GRENADE_EXPLOSION_WATER = 18
    MEDIC_CABLE = 19
    BFG_EXPLOSION = 20
    BFG_BIG_EXPLOSION = 21
    BOSS_TELEPORT = 22
    BFG_LASER = 23


class Splash(IntEnum):
    """The colour of `Effect.SPLASH`."""

    SPARKS = 1
    BLUE_WATER = 2
    BROWN_WATER = 3
    SLIME = 4
    LAVA = 5
    BLOOD = 6


class Flash(IntEnum):
    BLASTER = 0
    MACHINEGUN = 1
    SHOTGUN = 2
    CHAINGUN = 3  # and the next two, for two and three rounds
    RAILGUN = 6
    ROCKET = 7
    GRENADE = 8
    LOGIN = 9
    LOGOUT = 10
    BFG = 12
    SUPER_SHOTGUN = 13
    HYPERBLASTER = 14
    SILENCED = 128  # added to another


class Signal(IntEnum):
    """Something that happened to an entity in this frame. A later one replaces an earlier."""

    NONE = 0
    ITEM_RESPAWN = 1
    FOOTSTEP = 2
    FALL_SHORT = 3
    FALL = 4
    FALL_FAR = 5
    PLAYER_TELEPORT = 6
    OTHER_TELEPORT = 7


class Cause(IntEnum):
    UNKNOWN = 0
    BLASTER = 1
    SHOTGUN = 2
    SUPER_SHOTGUN = 3
    MACHINEGUN = 4
    CHAINGUN = 5
    GRENADE = 6
    GRENADE_SPLASH = 7
    ROCKET = 8
    ROCKET_SPLASH = 9
    HYPERBLASTER = 10
    RAILGUN = 11
    BFG_LASER = 12
    BFG_BLAST = 13
    BFG_FLASH = 14
    HAND_GRENADE = 15
    HAND_GRENADE_SPLASH = 16
    DROWNING = 17
    SLIME = 18
    LAVA = 19
    CRUSH = 20
    TELEFRAG = 21
    FALLING = 22
    SUICIDE = 23
    HELD_GRENADE = 24
    EXPLOSIVE = 25
    BARREL = 26
    BOMB = 27
    EXIT = 28
    TARGET_SPLASH = 29
    TARGET_LASER = 30
    TRIGGER_HURT = 31
    MELEE = 32


class Event(Struct):
    """A print's `text` is a format string over `subject`, `object` and `number`."""

    kind: Byte
    code: Byte
    colour: Byte
    on_foe: bool  # the victim is a hostile monster, or the attacker's rival in deathmatch
    slot: Short
    other: Short
    number: int
    step: int
    volume: float
    falloff: float
    origin: Vec3
    vector: Vec3
    text: str
    subject: str
    object: str
