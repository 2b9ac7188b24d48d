"""The supertank: a sand-coloured fortress on tracks, with a rotary cannon and a rocket battery."""

from .anatomy import flash, rocket_rack, rotary_gun
from .kit.assembly import Model, Rig, assemble
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    COPPER,
    GUNMETAL,
    HAZARD,
    IRON,
    RED_LIGHT,
    RUBBER,
    STEEL,
    Finish,
    Paint,
    panels,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, firing, holding, keys, loop, wave
from .kit.shapes import BEVELLED, GABLED, box, column, drum, hull, slab, spike
from .kit.skeletons import ROOT, Body, Joint

ARMOUR, TRIM = panels(0xC8A868), Paint(0xA83828)
TRACK = Paint(0x484440, Finish.CLOTH)
SKELETON = [
    ROOT,
    Joint("turret", at=(-4, 0, 46)),
    Joint("head", "turret", (12, 0, 44)),
    Joint("gun", "turret", (-4, -36, 42)),
    Joint("rack", "turret", (0, 36, 42)),
    Joint("gun_flash", "gun", (56, 0, 0), size=0),
    Joint("rack_flash", "rack", (22, 0, 0), size=0),
]


def supertank() -> Model:
    return assemble(_body(), Rig(SKELETON), _frames(), density=1.7, portrait=194)


def _body() -> Body:
    wheels = [
        spot(paint, (x, 12, 14), radius)
        for x in (-39, -13, 13, 39)
        for paint, radius in ((GUNMETAL, 11), (TRIM, 4))
    ]
    track = slab(TRACK, 24, [(-48, 0), (46, 0), (62, 18), (54, 30), (-54, 30), (-62, 16)]).marked(
        slots(STEEL, "x", 15, x=(-62, 62), y=(0, 10)), *wheels
    )
    guard = slab(ARMOUR, 28, [(-60, 27), (58, 27), (64, 22), (52, 37), (-52, 37)]).marked(
        patch(HAZARD, x=(50, 66)), slots(GUNMETAL, "x", 5, x=(-46, -14), y=(0, 9), z=(35, 38))
    )
    chassis = hull(
        ARMOUR, GABLED, (-54, 13, 30, 26), (-38, 18, 34, 28), (30, 18, 34, 28), (58, 7, 28, 18)
    ).marked(spot(AMBER_LIGHT, (52, 18, 26), 5), patch(TRIM, y=(0, 6), z=(24, 50)))
    torso = column(
        ARMOUR, BEVELLED, (-2, 18, 18), (12, 17, 18), (32, 26, 30, 2), (50, 16, 24, -5)
    ).marked(
        patch(RUBBER, z=(-3, 12)),
        patch(TRIM, x=(5, 40), z=(15, 20), slant=0.4),
        patch(BLACK, x=(15, 40), y=(0, 13), z=(27, 37)),
        slots(AMBER_LIGHT, "y", 3, x=(15, 40), y=(1, 11.5), z=(28.5, 35.5)),
    )
    head = column(IRON, GABLED, (-3, 12, 11), (11, 12, 11), (17, 7, 8, -2)).marked(
        patch(RED_LIGHT, x=(3, 20), z=(5, 9), slant=0.15)
    )
    skirt = slab(ARMOUR, 3, [(-14, 31), (14, 31), (12, 17), (-12, 17)]).marked(
        patch(TRIM, z=(20, 23))
    )
    locker = box(IRON, (26, 18, 9), (14, 0, 41), taper=0.85).opened(last=False)
    fittings = locker + skirt.at(-32, 15) + skirt.at(0, 15) + skirt.at(32, 15)
    ram = spike(STEEL, (54, 14, 17), (72, 14, 10), 6)
    stack = drum(GUNMETAL, 6, (10, 6), (62, 5)).marked(
        patch(COPPER, z=(50, 55)), patch(BLACK, z=(60, 63))
    )
    return {
        "root": chassis + ((track + guard + fittings).at(y=46) + ram).paired(),
        "turret": torso + stack.at(-26, 13).paired(),
        "head": head,
        "gun": rotary_gun(56, 13, ARMOUR, TRIM),
        "rack": rocket_rack(44, 30, 24, ARMOUR),
        "gun_flash": flash(14),
        "rack_flash": flash(16),
    }


def _frames() -> Frames:
    rest, levelled = Pose(gun=12, rack=-12), Pose()
    struck = Pose(turret=(-12, 14, 5), head=-15)
    wrecked = Pose(turret=(24, -30, 12), head=30, gun=55, rack=40)
    burst = loop(0, 5, lambda phase: Pose(gun=(0, 0, 240 * phase)))

    def scan(phase: float) -> Pose:
        return rest + Pose(turret=(0, 12 * wave(phase), 0), head=(0, 25 * wave(phase), 0))

    def rumble(phase: float) -> Pose:
        return rest + Pose(
            root=0.7 * wave(3 * phase), turret=(3 + wave(3 * phase - 0.2), 3 * wave(phase), 0)
        )

    return {
        **firing(burst, Pose(gun_flash_grow=1, gun_move=-3), range(6)),
        **keys({6: levelled, 19: rest}),
        **firing(
            holding(rest, levelled, 20, 25, 36, 46),
            Pose(rack_flash_grow=1, rack_move=-6),
            [27, 30, 33],
        ),
        **keys({98: struck, 103: struck * -1, 108: struck * 1.5, 116: wrecked, 121: wrecked}),
        **loop(128, 145, rumble),
        **holding(rest, struck * 0.5, 164, 165, 165, 167),
        **holding(rest, struck, 168, 169, 169, 171),
        **holding(rest, struck * 1.5, 172, 173, 173, 175),
        **loop(194, 253, scan),
    }
