"""Scenery: barrels, pads, lamps, banners, dishes and ships."""

from .anatomy import thruster
from .fliers import JET
from .kit.assembly import PLAIN, Model, Rig, assemble, still
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BRASS,
    CYAN_LIGHT,
    FLAME,
    GUNMETAL,
    HAZARD,
    IRON,
    RED_LIGHT,
    STEEL,
    WHITE_LIGHT,
    Finish,
    Livery,
    Paint,
    glow,
    panels,
    patch,
    slots,
    spot,
)
from .kit.poses import Pose, keys, loop, wave
from .kit.shapes import (
    BEVELLED,
    GABLED,
    ROUND6,
    SQUARE,
    Solid,
    ball,
    barrel,
    column,
    drum,
    hoop,
    hull,
    plate,
    slab,
    spike,
    tube,
)
from .kit.skeletons import ROOT, Joint


def explosive_barrel() -> Model:
    red = Paint(0xC83828)
    keg = drum(red, 10, (0, 15.5), (3, 15.5), (4, 14.5), (36, 14.5), (37, 15.5), (40, 15.5)).marked(
        patch(GUNMETAL, z=(-1, 4)),
        patch(GUNMETAL, z=(36, 41)),
        patch(HAZARD, z=(15, 25)),
        patch(None, z=(9, 31)),
        spot(red, (0, 0, 40), 12.5),
        spot(AMBER_LIGHT, (6, 0, 40), 3),
    )
    return still(keg.opened(last=False), 2.5)


def pad() -> Model:
    """The second skin is a teleporter's."""
    lamp = glow(0xFFB040)
    disc = drum(IRON, 8, (-24, 30), (-19, 29), (-16, 24)).marked(
        patch(HAZARD, z=(-23, -19.5)),
        spot(lamp, (0, 0, -16), 19),
        spot(GUNMETAL, (0, 0, -16), 16),
        spot(lamp, (0, 0, -16), 6),
    )
    return still(disc.opened(last=False), 2, [Livery(), Livery("teleporter", {lamp: CYAN_LIGHT})])


def _lamp(light: Paint) -> Model:
    return still(
        drum(GUNMETAL, 6, (-12, 1.5), (-9, 3), (9, 3), (12, 1.5)).marked(
            slots(light, "z", 3, z=(-8, 8))
        )
    )


def white_lamp() -> Model:
    return _lamp(WHITE_LIGHT)


def amber_lamp() -> Model:
    return _lamp(AMBER_LIGHT)


def banner() -> Model:
    """Six lengths of cloth, each hinged on the one above."""
    cloth, gold, drop = Paint(0x982030, Finish.CLOTH), Paint(0xE0B040, Finish.CLOTH), 40
    skeleton, body = (
        [Joint("root", "", (0, 0, 244))],
        {"root": tube(BRASS, 5, (0, -75, 0, 3), (0, 75, 0, 3))},
    )
    for k in range(6):
        middle = drop * k - 95  # of the emblem, from this length's top
        length = column(cloth, SQUARE, (0.5, 0.5, 64), (-drop - 0.5, 0.5, 64)).marked(
            patch(gold, y=(54, 59)),
            spot(gold, (0, 0, middle), 40),
            spot(cloth, (0, 0, middle), 31),
            spot(gold, (0, 0, middle), 13),
            patch(gold, y=(0, 44), z=(middle - 100, middle - 86), slant=0.8),
        )
        skeleton.append(Joint(f"cloth{k}", skeleton[-1].name, (0, 0, -drop if k else 0)))
        body[f"cloth{k}"] = length.opened()
    frames = loop(
        0, 15, lambda phase: Pose(**{f"cloth{k}": (1 + k) * wave(phase - k / 5) for k in range(6)})
    )
    return assemble(body, Rig(skeleton), frames, PLAIN, density=1.3)


def black_hole() -> Model:
    swirl = Paint(0xE0A0FF, Finish.FIRE, 0x5020A0)
    arm = tube(swirl, 4, (40, 0, 0, 16), (70, 70, 0, 18), (10, 140, 0, 12), (-110, 160, 0, 0))
    body = {
        "root": ball(BLACK, 48, 10, 6) + hoop(swirl, 72, 18, 14, 12) + arm.opened().around("yaw", 4)
    }
    return assemble(
        body, Rig(), loop(0, 18, lambda phase: Pose(root=(0, -90 * phase, 0))), PLAIN, density=0.5
    )


def satellite_dish() -> Model:
    tower = drum(IRON, 6, (0, 36), (10, 34), (22, 16), (70, 11)).marked(patch(HAZARD, z=(2, 9)))
    bowl = barrel(panels(0xD8DCD8), 12, (-8, 10), (8, 38), (26, 58), (14, 36), (6, 0)).marked(
        spot(Paint(0xC83828), (6, 0, 0), 14)
    )
    feed = tube(STEEL, 3, (18, 0, 44, 1.6), (56, 0, 0, 1.2)).opened().around("roll", 3) + ball(
        RED_LIGHT, 4.5
    ).at(56)
    frames = keys({0: Pose(dish=-15), 38: Pose(dish=(-60, 100, 0))})
    return assemble(
        {"root": tower, "dish": bowl + feed},
        Rig([ROOT, Joint("dish", at=(0, 0, 74))]),
        frames,
        PLAIN,
        density=1.2,
    )


def bomb() -> Model:
    body = barrel(Paint(0x68784C), 8, (-30, 3), (-12, 10), (16, 10), (27, 6), (31, 0)).marked(
        patch(HAZARD, x=(9, 16))
    )
    return still(
        body + slab(GUNMETAL, 1, [(-16, 7), (-26, 14), (-34, 14), (-30, 2)]).around("roll", 4), 2
    )


def _fighter() -> Solid:
    paint, trim = panels(0xC8D0D8), Paint(0x3068C8)
    fuselage = hull(
        paint, GABLED, (-30, 5, 7), (-8, 7, 8, 1), (14, 5.5, 5.5, 1), (38, 1, 1.5, -2)
    ).marked(patch(CYAN_LIGHT, x=(8, 22), z=(3.6, 9)), patch(trim, x=(28, 39)))
    wing = plate(paint, 2, [(6, 6), (-24, 6), (-30, 27), (-20, 27)]).marked(patch(trim, y=(19, 24)))
    fin = slab(trim, 1, [(-14, 5), (-28, 17), (-34, 17), (-29, 4)]).turned(roll=-20).at(y=3)
    return (
        fuselage
        + (wing + fin + thruster(4.4, 22, GUNMETAL, JET).turned(pitch=90).at(-10, 10, -2)).paired()
    )


def fighter() -> Model:
    return still(_fighter(), 2.5)


def dropship() -> Model:
    hold = hull(IRON, BEVELLED, (-26, 3, 6, -4), (-20, 5, 9, -3), (8, 5, 9, -3), (18, 2, 5, -3))
    hold = hold.marked(slots(AMBER_LIGHT, "x", 6, x=(-17, 5), z=(-4.5, -3)))
    return still((_fighter() + hold).scaled(4.4), 0.8)


def raider() -> Model:
    paint, trim = panels(0x686068), Paint(0xC02828)
    fuselage = hull(
        paint, ROUND6, (-48, 9, 10), (-20, 20, 20), (20, 16, 17), (46, 6, 8, -5)
    ).marked(patch(RED_LIGHT, x=(28, 40), z=(-1, 5)), patch(trim, x=(-12, 0)))
    wing = plate(paint, 5, [(10, 14), (-34, 14), (-28, 52), (10, 62), (70, 48), (4, 44)], 2).marked(
        patch(trim, x=(24, 72))
    )
    return still(
        fuselage + wing.turned(roll=-18).paired() + spike(FLAME, (-48, 0, 0), (-74, 0, 0), 8), 1.4
    )
