"""What brushes are made of, and which of it stops whom."""

from enum import IntEnum, IntFlag


class Contents(IntFlag):
    SOLID = 0x1
    WINDOW = 0x2
    LAVA = 0x8
    SLIME = 0x10
    WATER = 0x20
    PLAYER_CLIP = 0x10000
    MONSTER_CLIP = 0x20000
    CURRENT_EAST = 0x40000  # +x
    CURRENT_NORTH = 0x80000  # +y
    CURRENT_WEST = 0x100000
    CURRENT_SOUTH = 0x200000
    CURRENT_UP = 0x400000
    CURRENT_DOWN = 0x800000
    BODY = 0x2000000  # every entity that collides as a box
    CORPSE = 0x4000000
    LADDER = 0x20000000


class Mask(IntEnum):
    SOLID = Contents.SOLID | Contents.WINDOW
    DEAD_PLAYER = SOLID | Contents.PLAYER_CLIP
    PLAYER = DEAD_PLAYER | Contents.BODY
    MONSTER = SOLID | Contents.MONSTER_CLIP | Contents.BODY
    LIQUID = Contents.LAVA | Contents.SLIME | Contents.WATER
    OPAQUE = Contents.SOLID | Contents.LAVA | Contents.SLIME
    BEAM = Contents.SOLID | Contents.BODY | Contents.CORPSE
    SHOT = BEAM | Contents.WINDOW
    LINE_OF_FIRE = OPAQUE | Contents.WINDOW | Contents.BODY


class Surface(IntFlag):
    SLICK = 0x2
    SKY = 0x4
    WARP = 0x8
    THIN_GLASS = 0x10  # a third opaque
    THICK_GLASS = 0x20  # two thirds
    FLOWING = 0x40
    NO_DRAW = 0x80


class Material(IntEnum):
    """The two texture names that the rules care about."""

    OTHER = 0
    SKY = 1
    BROWN_WATER = 2
