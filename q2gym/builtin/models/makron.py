"""The Makron, a crowned tyrant in ivory, and Jorg, the iron walker that it rides."""

import numpy as np

from .anatomy import (
    armoured_legs,
    bird_legs,
    cannon,
    flash,
    on_forearm,
    pauldron,
    pelvis,
    rotary_gun,
    upper_arm,
)
from .kit.assembly import Model, assemble
from .kit.bipeds import AT_EASE, ON_GUARD, Biped
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BRASS,
    COPPER,
    GREEN_LIGHT,
    GUNMETAL,
    RED_LIGHT,
    RUBBER,
    STEEL,
    Finish,
    Paint,
    glow,
    panels,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, adding, firing, holding, keys, loop, wave
from .kit.shapes import BEVELLED, GABLED, KEELED, SQUARE, column, drum, hull, spike, tube
from .kit.skeletons import Body, Channels, limb, limbs, posed
from .kit.space import placed

IVORY, ROBE, POWER = Paint(0xE0D8C4), Paint(0x582888, Finish.CLOTH), glow(0xD060FF)
HULL, TRIM = panels(0x707484), Paint(0xC02828)
MAKRON = Biped(
    leg=42,
    hip=6.5,
    torso=27,
    shoulder=17,
    arm=34,
    neck=(2, 0, 31),
    stance=ON_GUARD,
    floor=0,
    ankle=5,
    barrels=(28, 30),
)
JORG = Biped(
    leg=78,
    hip=24,
    torso=30,
    shoulder=48,
    arm=44,
    neck=(24, 0, 14),
    stance=ON_GUARD,
    floor=0,
    ankle=11,
    knees=-1,
    straightness=0.8,
    barrels=(56, 56),
)
SADDLE = (-8, 0, 42)  # on Jorg's chest


def makron() -> Model:
    return assemble(
        _makron_body(), MAKRON.rig, _riding() | _makron_frames(), density=2.6, portrait=414
    )


def jorg() -> Model:
    return assemble(_jorg_body(), JORG.rig, _jorg_frames(), density=1.9, portrait=112)


def _makron_body() -> Body:
    chest = column(IVORY, KEELED, (2, 4.5, 6), (12, 5.5, 7), (23, 10, 15, 1), (31, 5.5, 10)).marked(
        patch(RUBBER, z=(0, 11), slant=0.5),
        patch(BRASS, z=(14, 16.5), slant=0.8),
        spot(BLACK, (11.5, 0, 23), 5),
        spot(POWER, (11.5, 0, 23), 3.8),
    )
    skull = column(IVORY, KEELED, (-2, 2, 2, 3), (4, 5, 4.4, 1), (11, 5.4, 5.2)).marked(
        patch(BLACK, x=(1, 9), z=(3.5, 7.4), slant=0.3),
        patch(POWER, x=(2, 9), y=(0.8, 4), z=(4.4, 6.4), slant=0.3),
        slots(BLACK, "y", 2, x=(2, 9), y=(0.3, 2.2), z=(-2, 2)),
        patch(BRASS, z=(9, 12)),
    )
    crown = spike(BRASS, (4.4, 0, 10), (7, 0, 21), 1.9, sides=3).around("yaw", 5)
    cape = column(ROBE, SQUARE, (29, 1, 12, -6), (10, 1, 16, -11), (-26, 1, 20, -13)).marked(
        patch(BRASS, z=(-23, -20))
    )
    shoulder = (
        pauldron(7, IVORY, BRASS)
        + tube(BRASS, 4, (0, 2, 4, 2.6), (-1, 8, 9, 1.8), (-2, 8, 18, 0)).opened()
    )
    return {
        "hips": pelvis(MAKRON, 5.6, ROBE, POWER),
        "chest": chest + cape + shoulder.at(0, 17, 28).paired(),
        "head": skull + crown,
        **armoured_legs(MAKRON, 5, IVORY, BRASS),
        **limb("left_arm", upper_arm(MAKRON, 3.6), on_forearm(cannon(28, 6.2, IVORY, GREEN_LIGHT))),
        **limb("right_arm", upper_arm(MAKRON, 3.6), on_forearm(cannon(30, 4.8, BRASS, POWER))),
        "left_flash": on_forearm(flash(9, GREEN_LIGHT)),
        "right_flash": on_forearm(flash(8)),
    }


def _jorg_body() -> Body:
    trunk = column(
        HULL, BEVELLED, (4, 16, 20), (18, 30, 36, 2), (38, 30, 40), (48, 22, 30, -4)
    ).marked(
        patch(RUBBER, z=(0, 10)),
        patch(TRIM, z=(31, 37)),
        patch(BLACK, x=(-18, 10), y=(0, 13), z=(47, 50)),
        slots(AMBER_LIGHT, "z", 3, x=(-40, -20), y=(0, 16), z=(18, 29)),
    )
    face = hull(HULL, GABLED, (0, 13, 17, 4), (15, 10, 14, 2), (22, 6, 9, 0)).marked(
        patch(RED_LIGHT, x=(13, 30), y=(1.5, 12), z=(1, 5), slant=0.3),
        slots(BLACK, "y", 3, x=(18, 30), y=(0.6, 7), z=(-6, -1)),
    )
    tusk = tube(STEEL, 4, (12, 13, -4, 4), (28, 18, -6, 3), (38, 15, 6, 0)).opened()
    stack = drum(GUNMETAL, 5, (30, 6), (70, 5)).marked(
        patch(COPPER, z=(58, 63)), patch(AMBER_LIGHT, z=(68, 71))
    )
    return {
        "hips": pelvis(JORG, 16, HULL, TRIM),
        "chest": trunk + (stack.at(-27, 22) + pauldron(15, HULL, TRIM).at(0, 49, 38)).paired(),
        "head": face + tusk.paired(),
        **bird_legs(JORG, 12.5, HULL, TRIM),
        **limbs("arm", upper_arm(JORG, 9), on_forearm(rotary_gun(56, 12, HULL, TRIM))),
        "left_flash": on_forearm(flash(15)),
        "right_flash": on_forearm(flash(15)),
    }


def _jorg_frames() -> Frames:
    f, rest = JORG, JORG.rest
    levelled = rest + f.lowered(0.04) | Pose(left_arm=(0.52, 0, -0.45), right_arm=(0.52, 0, -0.45))
    ruined = f.crouched + Pose(chest=(-15, 0, 10), head=45) | AT_EASE
    return {
        **firing(
            holding(rest, levelled, 0, 6, 14, 17),
            f.shot("left") + f.shot("right") + Pose(chest=7),
            range(8, 14),
        ),
        **holding(rest, rest + f.lowered(0.1) + Pose(chest=-8), 18, 23, 26, 30),
        **keys(
            {31: rest, 35: f.struck(), 45: f.struck(-1), 55: f.struck(), 72: ruined, 80: ruined}
        ),
        **f.flinch(81, 83),
        **f.flinch(84, 86, -1),
        **f.flinch(87, 111),
        **f.stand(112, 162),
        **f.walk(168, 181, 107),
    }


def _riding() -> Frames:
    """The two are drawn with one frame number, so the rider follows the saddle."""
    poses, f = _jorg_frames(), MAKRON
    chests = posed(JORG.rig.skeleton, Channels(list(poses.values())))["chest"]
    seated = f.rest + Pose(left_leg=(0.25, 0, 0.6), right_leg=(0.45, 0, 0.6))
    hips = f.ankle + f.leg * f.straightness
    frames = {}
    for (frame, pose), chest in zip(poses.items(), chests, strict=True):
        x, y, z = placed(np.array([SADDLE]) - (0, 0, hips), chest)[0]
        frames[frame] = (
            seated + Pose(root=pose["chest"], root_move=(x, y, z)) + Pose(root=pose["hips"])
        )
    return adding(frames, f.shot("left"), 24)


def _makron_frames() -> Frames:
    f, rest = MAKRON, MAKRON.rest
    left, right = f.aiming("right", (10, -10, 62), yaw=45), f.aiming("right", (0, 34, 60), yaw=-45)
    kneeling = f.crouched + Pose(head=40)
    severed = f.lying() + Pose(left_leg_grow=-1, right_leg_grow=-1, root_move=55)
    return {
        **keys({188: f.crouched, 194: f.crouched, 200: rest}),
        **f.fire(201, 208, "left", (17, -20, 63), [204]),
        **firing(
            keys({209: rest, 213: left, 221: right, 229: left, 234: rest}),
            f.shot("right"),
            range(213, 230),
        ),
        **f.fire(235, 250, "right", (20, 8, 72), [243]),
        **keys(
            {
                251: rest,
                254: f.struck(),
                268: f.struck(-1),
                286: kneeling,
                306: kneeling,
                317: f.struck(),
                328: rest,
            }
        ),
        **f.fall(328, 345),
        **loop(
            346,
            364,
            lambda phase: (
                severed + Pose(chest=8 * wave(phase), left_arm=0.3 + 0.3 * wave(2 * phase))
            ),
        ),
        **f.flinch(379, 382),
        **f.flinch(383, 386, -1),
        **f.flinch(387, 413),
        **f.stand(414, 473),
        **f.walk(477, 486, 84),
    }
