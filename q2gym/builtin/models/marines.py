"""The players, in every team's colour, and the marines whom they find captive or dead."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from . import guns
from .anatomy import armoured_legs, flash, gauntlet, pauldron, pelvis, upper_arm
from .kit.assembly import PLAIN, Model, assemble
from .kit.bipeds import AT_EASE, PORT_ARMS, Biped
from .kit.paints import (
    BLACK,
    BLOOD,
    BRASS,
    FLESH,
    GUNMETAL,
    RUBBER,
    WHITE,
    Finish,
    Livery,
    Paint,
    glow,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Motion, Pose, adding, firing, holding, keys, loop, tread, wave
from .kit.shapes import BEVELLED, ROUND5, ROUND6, ROUND8, SQUARE, Solid, box, column, hull, tube
from .kit.skeletons import Body, limbs
from .kit.space import ORIGIN, Point

ARMOUR, TRIM, VISOR = Paint(0x8C9868), Paint(0xE8E8E0), glow(0x50D8FF)
SKIN, OVERALLS = Paint(0xD8A080, Finish.CLOTH), Paint(0xE88030, Finish.CLOTH)
COLOURS = {
    "grunt": ARMOUR.colour,
    "red": 0xE03030,
    "blue": 0x3068E8,
    "green": 0x30B840,
    "yellow": 0xF0D028,
    "orange": 0xF08020,
    "purple": 0x9848D8,
    "cyan": 0x28C8D0,
    "pink": 0xF878B8,
    "white": 0xE8E8E8,
    "black": 0x44444C,
}
LIVERIES = [Livery(name, {ARMOUR: Paint(colour)}) for name, colour in COLOURS.items()]
MUZZLE, CARRIED_SCALE = (19, 0, 3), 0.68
MARINE = Biped(
    leg=23,
    hip=4,
    torso=15,
    shoulder=8.5,
    arm=20,
    neck=(0.8, 0, 17.5),
    stance=PORT_ARMS | Pose(right_arm_turn=(4, 8, 0), right_arm=(0.38, 0.22, -0.45)),
    rifle=MUZZLE,
)
CAPTIVE = replace(MARINE, shoulder=7.6, rifle=None, stance=AT_EASE + Pose(chest=12, head=12))


def marine() -> Model:
    return assemble(_armoured(MARINE, 1), MARINE.rig, _frames(), LIVERIES, density=3.2)


def scout() -> Model:
    body = _armoured(MARINE, 0.82)
    braid = (-3, 0, 7, 1.2), (-7, 0, 7, 1.9), (-9.5, 0, 2, 1.4), (-10, 0, -5, 0)
    body["head"] += tube(Paint(0xA85028, Finish.RIBS), 4, *braid).opened()
    return assemble(body, MARINE.rig, _frames(), LIVERIES, density=3.2)


def _carried(make: Callable[[], guns.Gun] | None) -> Model:
    """A gun, or else a grenade, as others see it in a player's hand. It vanishes at death."""
    body = {"right_arm_end": guns.grenade().at(2)}
    if make:
        gun = make()
        muzzle = gun.length * CARRIED_SCALE - MUZZLE[0]
        body = {
            "right_arm_end": gun.whole().scaled(CARRIED_SCALE),
            "right_flash": flash(5, gun.flame).at(muzzle),
        }
    gone = dict.fromkeys(range(173, 198), MARINE.rest + Pose(root_grow=-0.999))
    return assemble(body, MARINE.rig, _frames() | gone, PLAIN, density=3)


CARRIED = {
    "w_blaster": partial(_carried, guns.blaster),
    "w_shotgun": partial(_carried, guns.shotgun),
    "w_sshotgun": partial(_carried, guns.super_shotgun),
    "w_machinegun": partial(_carried, guns.machinegun),
    "w_chaingun": partial(_carried, guns.chaingun),
    "a_grenades": partial(_carried, None),
    "w_glauncher": partial(_carried, guns.grenade_launcher),
    "w_rlauncher": partial(_carried, guns.rocket_launcher),
    "w_hyperblaster": partial(_carried, guns.hyperblaster),
    "w_railgun": partial(_carried, guns.railgun),
    "w_bfg": partial(_carried, guns.bfg),
}
CARRIED["weapon"] = CARRIED["w_machinegun"]


def _armoured(f: Biped, bulk: float) -> Body:
    b, top = bulk, f.neck[2]
    chest = column(
        ARMOUR,
        BEVELLED,
        (2, 3.6 * b, 4.8 * b),
        (7, 4.2 * b, 5.4 * b * b),
        (12.5, 5.8 * b, 8 * b, 0.5),
        (top, 4 * b, 6.4 * b),
    ).marked(
        patch(RUBBER, z=(0, 6)),
        patch(TRIM, y=(2.6 * b, 4.2 * b), z=(6.5, 20)),
        patch(GUNMETAL, x=(2, 9), y=(0, 2), z=(9.5, 13.5)),
        patch(VISOR, x=(2, 9), y=(0, 1.3), z=(11.6, 12.8)),
    )
    pack = box(ARMOUR, (5, 10 * b, 10), (-6.5 * b, 0, 11.5), taper=0.85).marked(
        slots(VISOR, "y", 1, x=(-12, -7), y=(1, 3), z=(8.5, 14))
    )
    return {
        "hips": pelvis(f, 4 * b, GUNMETAL, BRASS),
        "chest": chest.opened(last=False)
        + pack
        + pauldron(4.3 * b, ARMOUR, TRIM).at(0, f.shoulder, f.torso).paired(),
        "head": helmet().scaled(0.5 + b / 2),
        **armoured_legs(f, 3.3 * b, ARMOUR, ARMOUR),
        **limbs("arm", upper_arm(f, 2.4 * b), gauntlet(f, 2.6 * b, ARMOUR)),
    }


def helmet() -> Solid:
    """Round and white, with a wide window."""
    return column(
        TRIM,
        ROUND8,
        (-0.5, 3.4, 3.4, 0.6),
        (2.6, 4.9, 4.5, 0.4),
        (6, 4.8, 4.4),
        (8.4, 2.9, 2.8),
        (9, 0, 0),
    ).marked(
        patch(ARMOUR, y=(0, 1.6), z=(6, 10)),
        spot(BLACK, (4.6, 0.8, 4.2), 3.4) | patch(BLACK, x=(1.2, 9), z=(2.6, 6.2)),
        patch(VISOR, x=(1.9, 9), z=(3, 5.8)) | patch(VISOR, x=(2, 9), y=(0, 1.6), z=(1.6, 5)),
        spot(ARMOUR, (-0.8, 4.4, 3.8), 1.8),
    )


@cache
def _frames() -> Frames:
    f = MARINE
    rest, low, shot = f.rest, f.crouched, f.shot("right")
    tucked = rest + Pose(left_leg=(0.2, 0, 0.35), right_leg=(-0.2, 0, 0.2), right_leg_turn=40)

    def gesture(first: int, last: int, hand: Point, beat: Point = ORIGIN) -> Frames:
        frames = holding(
            rest, rest | Pose(left_arm=hand, left_arm_grip=0), first, first + 3, last - 3, last
        )
        return adding(frames, Pose(left_arm=beat), *range(first + 4, last - 3, 2))

    return {
        **f.stand(0, 39),
        **f.walk(40, 45, 120),
        **firing(f.stand(46, 53), shot, [46, 47]),
        **f.flinch(54, 57),
        **f.flinch(58, 61, -1),
        **f.flinch(62, 65),
        **keys({66: (rest + tucked) * 0.5, 67: tucked, 68: rest + f.lowered(0.3), 71: rest}),
        **gesture(72, 83, (0.5, 0, 0.3), (0, 0, 0.15)),
        **gesture(84, 94, (0.25, -0.25, 0.35)),
        **gesture(95, 111, (0.1, 0.2, 0.9), (0, 0, -0.3)),
        **gesture(112, 122, (0.2, 0.4, 0.7), (0, -0.3, 0.1)),
        **gesture(123, 134, (1, 0, 0.1)),
        **f.stand(135, 153, low),
        **f.walk(154, 159, 30, low | Pose(left_leg=0, right_leg=0)),
        **firing(f.stand(160, 168, low), shot, [160, 161]),
        **f.flinch(169, 172, pose=low),
        **keys({173: f.struck(pose=low), 176: f.lying(1), 177: f.lying(1)}),
        **f.fall(178, 183),
        **f.fall(184, 189, 1),
        **f.fall(190, 197, twist=-1),
    }


def dead_marine() -> Model:
    f = replace(MARINE, floor=0)
    slumped = AT_EASE + Pose(
        hips_move=(0, 0, -21), left_leg=0.9, right_leg=(0.8, -0.3, 0), chest=(15, 0, 10), head=40
    )
    curled = f.lying() + Pose(hips=(0, 70, 0), chest=25, left_leg=(0.3, 0, 0.4))
    poses = [
        f.lying(),
        f.lying(1),
        f.lying() + Pose(left_leg=(0, 0, 0.5)),
        curled,
        slumped,
        f.lying(1) + Pose(right_arm=(0, 0, 1.2)),
    ]
    body = _armoured(f, 1)
    frames = {k: pose + Pose(root_move=-25 * pose["root"][0] / 90) for k, pose in enumerate(poses)}
    return assemble(body, f.rig, frames, [Livery(wounds=BLOOD)], density=3, portrait=4)


def bare_head() -> Solid:
    hair = Paint(0x4C3424, Finish.CLOTH)
    return column(
        SKIN,
        ROUND6,
        (-1.5, 1.7, 1.7),
        (0.5, 2.6, 2.2, 0.9),
        (4.5, 3.6, 3.1, 0.3),
        (7, 3, 2.6),
        (8, 1, 1),
    ).marked(
        patch(hair, z=(6.2, 9)) | patch(hair, x=(-9, -0.6), z=(2, 9)),
        patch(WHITE, x=(2, 9), y=(0.6, 1.9), z=(3.8, 4.7)),
        spot(BLACK, (3.6, 1.2, 4.2), 0.45),
        patch(FLESH, x=(2, 9), y=(0, 1), z=(1, 1.7)),
    )


def captive() -> Model:
    f = CAPTIVE
    chest = column(
        OVERALLS, ROUND6, (-4, 2, 3), (0, 3.6, 6), (5, 3.2, 4.8), (13.5, 4.2, 7.4), (17, 2.2, 3.6)
    ).marked(
        patch(BLACK, z=(1, 2.6)),
        patch(WHITE, x=(2, 9), y=(1.5, 4), z=(10.5, 12.5)),
        patch(None, y=(0, 0.1), z=(2.6, 17)),
    )
    thigh = column(OVERALLS, ROUND5, (2, 2.4, 2), (-3, 3.2, 3), (-12.5, 2.3, 2.2))
    shin = (
        column(OVERALLS, ROUND5, (1, 2.3, 2.2), (-12, 1.8, 1.8))
        .marked(patch(GUNMETAL, z=(-12, -9)))
        .opened(False)
    )
    foot = hull(BLACK, SQUARE, (-2.5, 2, 1.8, -1.5), (6, 0.9, 1.8, -2.6))
    body = {
        "chest": chest,
        "head": bare_head(),
        **limbs("leg", thigh, shin, foot),
        **limbs("arm", upper_arm(f, 2.2, OVERALLS).opened(False), gauntlet(f, 1.7, SKIN, SKIN)),
    }
    liveries = [
        Livery(),
        *(
            Livery(f"{c:x}", {OVERALLS: Paint(c, Finish.CLOTH)}, BLOOD)
            for c in (0x7898B8, 0xC8C0A0)
        ),
    ]
    return assemble(body, f.rig, _captive_frames(), liveries, portrait=66)


def _captive_frames() -> Frames:
    f, rest = CAPTIVE, CAPTIVE.rest
    clutching = rest | Pose(
        left_arm=(0.25, -0.15, 0.3),
        right_arm=(0.25, 0.15, 0.3),
        left_arm_bend=(1.5, 1, 0),
        right_arm_bend=(1.5, -1, 0),
    )
    kneeling = f.lowered(0.5) + Pose(
        chest=75,
        head=-30,
        left_leg=-0.5,
        right_leg=-0.5,
        left_leg_turn=80,
        right_leg_turn=80,
        left_arm=(0.2, 0.1, -0.8),
        right_arm=(0.2, -0.1, -0.8),
    )
    hanging = Pose(
        left_arm=(0, 0.85, 0.45),
        right_arm=(0, -0.85, 0.45),
        head=35,
        left_leg_turn=50,
        right_leg_turn=50,
    )

    def shaking(pose: Pose, shakes: int) -> Motion:
        return lambda phase: (
            pose + Pose(head=(0, 25 * wave(shakes * phase), 0), chest=4 * wave(phase))
        )

    def crawl(phase: float) -> Pose:
        ahead, behind = tread(phase, 0.2, 0.12), tread(phase + 0.5, 0.2, 0.12)
        return kneeling + Pose(left_arm=ahead, right_arm=behind, left_leg=behind, right_leg=ahead)

    pound = Pose(right_arm=(0.3, 0, 0.6))
    return {
        **adding(
            keys({0: rest, 7: clutching, 18: clutching, 24: kneeling, 39: kneeling}),
            pound,
            25,
            26,
            31,
            32,
        ),
        **keys({40: kneeling, 50: f.crouched, 58: rest}),
        **f.stand(59, 64),
        **loop(65, 93, shaking(clutching, 5)),
        **keys({95: rest, 99: kneeling}),
        **adding(loop(100, 159, shaking(kneeling, 3)), pound, 113, 114),
        **f.walk(160, 172, 31),
        **f.walk(173, 185, 31, clutching),
        **f.walk(186, 198, 31, clutching),
        **f.flinch(199, 209),
        **f.fall(210, 226),
        **loop(227, 235, crawl),
        **holding(kneeling, kneeling + Pose(chest=-30, head=-20), 236, 238, 239, 244),
        **keys({245: kneeling, 250: f.lying(1), 251: f.lying(1)}),
        **loop(252, 266, shaking(hanging, 1)),
        **loop(267, 281, shaking(hanging + Pose(head=-45), 3)),
    }
