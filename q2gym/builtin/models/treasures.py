"""Power-ups and keys. They spin about the origin, and are seen from every side."""

from .kit.assembly import Model, still
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BLUE_LIGHT,
    BRASS,
    COPPER,
    CYAN_LIGHT,
    GREEN_LIGHT,
    GUNMETAL,
    HAZARD,
    IRON,
    RED_LIGHT,
    RUBBER,
    STEEL,
    WHITE,
    WHITE_LIGHT,
    Finish,
    Paint,
    glow,
    metal,
    patch,
    slots,
    spot,
)
from .kit.shapes import (
    BEVELLED,
    DIAMOND,
    GABLED,
    ROUND6,
    badge,
    ball,
    barrel,
    box,
    column,
    drum,
    hoop,
    slab,
    spike,
    symmetric,
    tube,
)
from .kit.space import ORIGIN


def quad_damage() -> Model:
    """Four blue shards about a spark."""
    shard = column(metal(0x4888F8), DIAMOND, (5, 0, 0), (10, 2.4, 4.6), (19, 0, 0)).marked(
        patch(CYAN_LIGHT, y=(0, 1), z=(7, 16))
    )
    return still((shard.turned(roll=45).around("roll", 4) + ball(WHITE_LIGHT, 4)).at(z=14))


def invulnerability() -> Model:
    """A winged golden shield."""
    shield = badge(BRASS, 4, symmetric((26, 0), (23, 8), (10, 7.5), (1, 0)), 1.5).marked(
        spot(RED_LIGHT, (0, 0, 16), 4.6)
    )
    wing = badge(WHITE, 1.4, [(21, 7), (30, 21), (21, 18), (20, 20), (15, 14), (13, 15), (11, 7)])
    return still(shield + wing.paired())


def silencer() -> Model:
    can = barrel(STEEL, 6, (-14, 2), (-10, 2), (-9, 4), (13, 4)).marked(
        slots(BLACK, "x", 5, x=(-6, 10), z=(-1.5, 1.5)),
        spot(BLACK, (13, 0, 0), 2),
        patch(BLUE_LIGHT, x=(11, 12)),
    )
    return still(can.turned(pitch=-20).at(z=14))


def rebreather() -> Model:
    bottle = drum(Paint(0x30B0E0), 6, (0, 2.5), (2, 4), (15, 4), (18, 1.5)).marked(
        patch(WHITE, z=(9, 12))
    )
    hose = tube(RUBBER, 4, (0, 4.4, 17, 1.1), (2, 5, 23, 1.1), (7, 1.5, 20, 1.1)).opened()
    mask = barrel(GUNMETAL, 6, (6, 4), (10, 2.4)).marked(spot(CYAN_LIGHT, (10, 0, 0), 1.7))
    return still((bottle.at(y=4.4) + hose).paired() + mask.at(z=18))


def environment_suit() -> Model:
    cloth = Paint(0xE0D030, Finish.CLOTH)
    coat = column(cloth, ROUND6, (-2, 5, 7), (14, 6, 10), (19, 3.5, 5)).marked(
        patch(HAZARD, z=(1, 4)), spot(GREEN_LIGHT, (6, 0, 11), 2)
    )
    hood = ball(cloth, 6.4, 8).marked(patch(GREEN_LIGHT, x=(3, 9), z=(-2, 2.5)))
    sleeve = tube(cloth, 5, (0, 8, 15, 3.2), (0, 14, 8, 2.8), (3, 15, 0, 2.2)).marked(
        patch(BLACK, z=(-3, 3))
    )
    return still(coat + hood.at(z=24) + sleeve.paired(), 3)


def ancient_head() -> Model:
    jade = Paint(0x70B890, Finish.HIDE, 0x407860)
    head = column(jade, GABLED, (0, 5, 5), (6, 7, 7), (18, 6.5, 7.5), (23, 4, 5)).marked(
        patch(AMBER_LIGHT, x=(3, 9), y=(1.8, 5), z=(12, 14.5)),
        patch(BLACK, x=(3, 9), y=(0, 3.2), z=(4, 5.5)),
        patch(BRASS, z=(17, 19.5)),
    )
    return still(head + slab(jade, 2.8, [(6, 15), (9.5, 7.5), (6, 7)]))


def adrenaline() -> Model:
    syringe = drum(STEEL, 6, (6, 1), (8, 3), (19, 3), (19.5, 1), (23, 1), (23, 3), (24, 3)).marked(
        patch(RED_LIGHT, z=(9, 17.5))
    )
    return still((syringe + spike(STEEL, (0, 0, 6), (0, 0, -3), 0.7)).turned(roll=20))


def bandolier() -> Model:
    belt = hoop(Paint(0x98643C, Finish.CLOTH), 11, 2, 6)
    shell = drum(Paint(0xE04030), 4, (-3.5, 1.7), (3.5, 1.7)).marked(patch(BRASS, z=(1.5, 4)))
    return still((belt + shell.at(11).around("yaw", 10)).turned(roll=40).at(z=11))


def ammo_pack() -> Model:
    canvas = Paint(0x88904C, Finish.CLOTH)
    sack = column(canvas, BEVELLED, (0, 5, 8), (16, 5.5, 8.5), (21, 3.5, 7)).marked(
        patch(BLACK, y=(3, 4.8)), patch(None, z=(13, 22)), patch(BRASS, y=(2.7, 5.1), z=(11, 13))
    )
    rocket = drum(WHITE, 5, (3, 2.2), (21, 2.2), (27, 0)).marked(patch(Paint(0xD83028), z=(20, 28)))
    return still(
        sack
        + box(canvas, (4, 10, 7), (7, 0, 5)).marked(patch(HAZARD, z=(5, 7)))
        + rocket.at(y=10).paired(),
        3,
    )


def _key(colour: int) -> Model:
    bow = hoop(metal(colour), 7.5, 3, 4, 6).turned(pitch=90).at(z=20)
    blade = badge(
        metal(colour),
        2.4,
        [
            (14, 1.8),
            (14, -1.8),
            (-2, -1.8),
            (-2, 7),
            (1, 7),
            (1, 1.8),
            (4, 1.8),
            (4, 6),
            (7, 6),
            (7, 1.8),
        ],
    )
    return still(bow + blade + ball(glow(colour), 4).at(z=20))


def blue_key() -> Model:
    return _key(0x3878FF)


def red_key() -> Model:
    return _key(0xFF3030)


def data_cd() -> Model:
    disc = barrel(metal(0xB8D8E8), 12, (-0.5, 12), (0.5, 12)).marked(
        spot(CYAN_LIGHT, ORIGIN, 9), spot(STEEL, ORIGIN, 7.5), spot(BLACK, ORIGIN, 2.5)
    )
    return still(disc.at(z=13))


def power_cube() -> Model:
    cube = box(IRON, (14, 14, 14)).marked(
        *(
            spot(AMBER_LIGHT, at, 4.6)
            for at in ((7, 0, 0), (-7, 0, 0), (0, 7, 0), (0, 0, 7), (0, 0, -7))
        )
    )
    return still(cube.turned(35, 0, 45).at(z=10))


def pyramid_key() -> Model:
    return still(
        drum(BRASS, 4, (0, 12), (22, 0)).marked(
            patch(glow(0xD060FF), z=(14, 23)), slots(None, "z", 2, z=(3, 11))
        )
    )


def data_spinner() -> Model:
    spindle = drum(STEEL, 6, (0, 0), (8, 4), (16, 4), (24, 0)).marked(patch(GREEN_LIGHT, z=(9, 15)))
    vane = slab(COPPER, 1, [(4, 10), (14, 6), (14, 18), (4, 14)]).marked(
        patch(GREEN_LIGHT, x=(11.5, 15))
    )
    return still(spindle + vane.around("yaw", 3))


def security_pass() -> Model:
    card = badge(WHITE, 1, symmetric((22, 5.5), (20, 7.5), (0, 7.5))).marked(
        patch(AMBER_LIGHT, z=(16, 19)),
        spot(GUNMETAL, (0, 0, 11.5), 2.4) | patch(GUNMETAL, y=(0, 4), z=(6, 9)),
        slots(BLACK, "y", 4, y=(0.3, 5.5), z=(1.5, 4)),
    )
    return still(card)


def airstrike_marker() -> Model:
    beacon = drum(IRON, 6, (6, 4), (18, 4), (19, 2.6), (25, 2.6), (27, 0)).marked(
        patch(HAZARD, z=(9, 14)), patch(RED_LIGHT, z=(19, 28))
    )
    return still(
        beacon
        + spike(STEEL, (3, 0, 10), (11, 0, -3), 1.6).around("yaw", 3)
        + spike(STEEL, (-3, 0, 18), (-4, 0, 42), 0.7)
    )
