"""Modes and flags. The numbers are the original's."""

from enum import IntEnum, IntFlag


class Mode(IntEnum):
    SINGLE = 0
    COOP = 1
    DEATHMATCH = 2


class MatchFlag(IntFlag):
    """`dmflags`."""

    NO_HEALTH = 0x1
    NO_POWERUPS = 0x2
    WEAPONS_STAY = 0x4
    NO_FALLING_DAMAGE = 0x8
    INSTANT_POWERUPS = 0x10
    SAME_LEVEL = 0x20
    TEAMS_BY_SKIN = 0x40
    TEAMS_BY_MODEL = 0x80
    NO_FRIENDLY_FIRE = 0x100
    SPAWN_FARTHEST = 0x200
    FORCE_RESPAWN = 0x400
    NO_ARMOR = 0x800
    ALLOW_EXIT = 0x1000
    INFINITE_AMMO = 0x2000
    DROP_QUAD = 0x4000
    FIXED_FOV = 0x8000


class MoveType(IntEnum):
    NONE = 0
    NOCLIP = 1
    PUSH = 2  # a door or a lift, which shoves what is in its way
    STOP = 3  # a button, which does not
    WALK = 4  # a player
    STEP = 5  # a monster or a barrel
    FLY = 6
    TOSS = 7
    MISSILE = 8
    BOUNCE = 9


class Flag(IntFlag):
    FLIES = 0x1
    SWIMS = 0x2
    LASER_IMMUNE = 0x4
    WET = 0x8
    GOD = 0x10
    NOTARGET = 0x20
    UNSUPPORTED = 0x100  # a monster that may walk off an edge, because it is half off already
    FOLLOWER = 0x400  # in a team, and not its leader
    NO_KNOCKBACK = 0x800
    POWER_ARMOR = 0x1000  # switched on
    KEPT = 0x80000000  # an item that is not removed when it is taken


class Look(IntFlag):
    """What the viewer adds to an entity."""

    ROTATES = 0x1
    GIB = 0x2
    BLASTER = 0x8
    ROCKET = 0x10
    GRENADE = 0x20
    HYPERBLASTER = 0x40
    BFG = 0x80
    SHELL = 0x100
    POWER_SCREEN = 0x200
    FRAMES_0_1 = 0x400
    FRAMES_2_3 = 0x800
    ALL_FRAMES = 0x1000
    ALL_FRAMES_FAST = 0x2000
    FLIES = 0x4000
    QUAD = 0x8000
    INVULNERABLE = 0x10000
    TELEPORTER = 0x20000


class Drawing(IntFlag):
    """How an entity's model is drawn."""

    TRANSLUCENT = 0x20
    BEAM = 0x80
    GLOW = 0x200
    RED_SHELL = 0x400
    GREEN_SHELL = 0x800
    BLUE_SHELL = 0x1000
