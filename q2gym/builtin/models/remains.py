"""What is left of creatures and of things."""

from .kit.assembly import Model, still
from .kit.paints import (
    BLACK,
    BLOOD,
    BONE,
    BRASS,
    FLESH,
    GUNMETAL,
    HAZARD,
    IRON,
    RED_LIGHT,
    Finish,
    Livery,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.shapes import (
    GABLED,
    KEELED,
    ROUND5,
    ROUND6,
    barrel,
    box,
    column,
    drum,
    hull,
    plate,
    slab,
    tube,
)
from .kit.space import ORIGIN
from .marines import ARMOUR, TRIM, VISOR, bare_head, helmet

RUBBLE = Paint(0x8C8880, Finish.HIDE, 0x5C5854)
BLOODIED = (Livery(wounds=BLOOD),)


def meat() -> Model:
    return still(hull(FLESH, ROUND5, (-5, 1, 1.5), (-2, 4, 3.2, 1), (2.5, 2.6, 4), (5, 1, 1, -1)))


def bone() -> Model:
    shaft = barrel(BONE, 5, (-10, 1.2), (-8.5, 2.6), (-6, 1.2), (6, 1.2), (8.5, 2.6), (10, 1.2))
    return still(shaft.marked(patch(FLESH, x=(-11, -4))))


def ribcage() -> Model:
    trunk = hull(ARMOUR, GABLED, (-9, 3, 4.5), (3, 5.5, 8), (9, 3.5, 6)).marked(
        patch(FLESH, x=(-10, 0)), slots(BONE, "x", 3, x=(-7, -0.5), y=(1, 9))
    )
    return still(trunk + barrel(BONE, 4, (-16, 0.8), (-8, 1.4)), liveries=BLOODIED)


def arm() -> Model:
    return still(
        tube(ARMOUR, 5, (-9, 0, 2, 2.6), (0, 4, 2, 2.2), (8, 0, 2, 2.4), (12, -1, 2, 1.4)).marked(
            patch(FLESH, x=(-12, -7)), patch(GUNMETAL, x=(8, 14))
        ),
        liveries=BLOODIED,
    )


def leg() -> Model:
    shank = tube(ARMOUR, 5, (-14, 0, 3, 3.4), (-1, 4, 3, 2.6), (12, 0, 3, 2.4)).marked(
        patch(FLESH, x=(-17, -11))
    )
    return still(shank + box(GUNMETAL, (4, 9, 4.5), (13, 2, 3)), liveries=BLOODIED)


def head() -> Model:
    return still(bare_head().at(z=1.5), liveries=BLOODIED)


def helmeted_head() -> Model:
    """The second skin is a player's."""
    liveries = (
        Livery("monster", {TRIM: GUNMETAL, VISOR: RED_LIGHT}, BLOOD),
        Livery("player", wounds=BLOOD),
    )
    return still(helmet().turned(roll=20).at(z=2), liveries=liveries)


def skull() -> Model:
    return still(
        column(BONE, ROUND6, (0, 2, 2, 2), (3, 3.4, 2.8, 1), (6.5, 4.8, 4), (9.5, 2.8, 2.4)).marked(
            spot(BLACK, (4.2, 1.7, 5.4), 1.4),
            slots(BLACK, "y", 2, x=(2, 9), y=(0.2, 1.6), z=(0.5, 2.4)),
        )
    )


def gear() -> Model:
    tooth = box(BRASS, (4, 3.4, 2.6), (8, 0, 0))
    return still(
        drum(BRASS, 8, (-1.5, 7), (1.5, 7)).marked(spot(BLACK, ORIGIN, 3)) + tooth.around("yaw", 6)
    )


def scrap() -> Model:
    return still(
        plate(IRON, 1.6, [(-7, -4), (2, -6), (1, -1), (7, 1), (-3, 6)]).marked(
            patch(HAZARD, x=(-8, -3))
        )
    )


def large_debris() -> Model:
    return still(plate(RUBBLE, 4, [(-9, -5), (2, -8), (9, -1), (5, 7), (-6, 6)], 1.4), 2)


def small_debris() -> Model:
    return still(hull(RUBBLE, KEELED, (-3, 1, 2), (0, 2.4, 3), (3, 0.6, 1)), 2)


def corner_debris() -> Model:
    return still(slab(IRON, 7, [(-8, -4), (8, -4), (5, -1), (-4, -1), (-5, 6), (-8, 4)]), 3)
