"""The bits of contents and surfaces that matter before and while a map is compiled."""

from enum import IntFlag


class Fill(IntFlag):
    """What a brush is made of. Of those that can be seen, a lower bit hides a higher one."""

    SOLID = 0x1
    WINDOW = 0x2
    LAVA = 0x8
    SLIME = 0x10
    WATER = 0x20
    VISIBLE = 0x7F  # these, and mist
    AREA_PORTAL = 0x8000
    CLIP = 0x30000  # for players and for monsters
    ORIGIN = 0x1000000
    DETAIL = 0x8000000
    TRANSLUCENT = 0x10000000


class Finish(IntFlag):
    """What a side of a brush is like."""

    LIGHT = 0x1
    SKY = 0x4
    WARP = 0x8
    THICK_GLASS = 0x20
    GLASS = 0x30  # thin and thick
    NO_DRAW = 0x80
    HINT = 0x100
    SKIP = 0x200
