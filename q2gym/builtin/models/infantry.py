"""The enforcer: a squat orange riot machine, with a rotary gun and one great fist."""

from .anatomy import armoured_legs, flash, on_forearm, pauldron, pelvis, rotary_gun, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import (
    BLACK,
    COPPER,
    CYAN_LIGHT,
    GUNMETAL,
    HAZARD,
    RUBBER,
    STEEL,
    Paint,
    panels,
    patch,
    slots,
)
from .kit.poses import Frames, Pose, adding, firing, holding, keys
from .kit.shapes import BEVELLED, ROUND8, box, column, drum
from .kit.skeletons import Body, limb

ARMOUR, PLATING, EYE = Paint(0xE07820), panels(0xE07820), CYAN_LIGHT
FIGURE = Biped(
    leg=22,
    hip=5,
    torso=18,
    shoulder=12,
    arm=22,
    neck=(4, 0, 19.5),
    stance=ON_GUARD + Pose(chest=6, head=-6),
    barrels=(0, 21),
)


def enforcer() -> Model:
    return assemble(_body(), FIGURE.rig, _frames(), portrait=50)


def _body() -> Body:
    chest = column(
        ARMOUR, BEVELLED, (2, 4.5, 6), (8, 7.5, 9, 1), (18, 8, 11), (24, 4.5, 8, -2.5)
    ).marked(
        patch(RUBBER, z=(0, 5)),
        patch(HAZARD, x=(2, 12), y=(0, 6.5), z=(7.5, 10.5)),
        patch(GUNMETAL, x=(2, 12), y=(0, 5), z=(12, 25)),
        slots(BLACK, "y", 3, x=(5, 12), y=(0.4, 4.2), z=(13, 16.5)),
    )
    head = column(
        STEEL, ROUND8, (-1, 4.6, 4.6), (3.5, 4.6, 4.4), (6, 2.8, 2.8), (6.6, 0, 0)
    ).marked(patch(BLACK, x=(0.5, 9), z=(0.8, 4)), patch(EYE, x=(1.5, 9), z=(1.7, 3.2)))
    stack = drum(GUNMETAL, 5, (10, 2.2), (26, 2.2), (29, 1.6)).marked(
        patch(COPPER, z=(22, 24)), patch(BLACK, z=(27.5, 30))
    )
    fist = column(PLATING, BEVELLED, (2, 2.4, 2.4), (-3, 4.4, 4.2), (-10, 4.8, 4.6)).marked(
        patch(HAZARD, z=(-11, -7.5))
    )
    knuckles = box(STEEL, (8, 7.5, 6), (0, 0, -13)).marked(
        slots(None, "y", 2, y=(0.1, 3.6), z=(-17, -12))
    )
    return {
        "hips": pelvis(FIGURE, 5, GUNMETAL, EYE),
        "chest": chest.opened(last=False)
        + (stack.at(-8.5, 4.5) + pauldron(4.8, ARMOUR, GUNMETAL).at(0, 12.5, 19)).paired(),
        "head": head.opened(),
        **armoured_legs(FIGURE, 4, ARMOUR, GUNMETAL),
        **limb("left_arm", upper_arm(FIGURE, 3), fist + knuckles),
        **limb("right_arm", upper_arm(FIGURE, 3), on_forearm(rotary_gun(21, 4, GUNMETAL, ARMOUR))),
        "right_flash": on_forearm(flash(6)),
    }


def _frames() -> Frames:
    f, leaning = FIGURE, FIGURE.rest + Pose(chest=-20, head=-25)
    level = f.aiming("right", (18, 8, 15), leaning)
    wide = f.aiming("right", (10, 22, 21), leaning, yaw=-45, pitch=-25)
    skyward = f.aiming("right", (-8, 14, 26), leaning + f.lowered(0.2), yaw=-35, pitch=-85)
    spray = keys(
        {
            145: f.struck(),
            150: f.struck(-1),
            155: level,
            161: wide,
            166: skyward,
            168: f.lying(),
            169: f.lying(),
        }
    )
    return {
        **f.look_about(1, 49),
        **f.stand(50, 71),
        **f.walk(74, 85, 54),
        **f.walk(92, 99, 115),
        **f.flinch(100, 109),
        **f.flinch(110, 119, -1),
        **f.duck(120, 124),
        **f.fall(125, 144, 1),
        **firing(spray, f.shot("right"), range(155, 167)),
        **f.fall(170, 178),
        **adding(
            holding(f.rest, f.aiming("right", (27, 7, 13)), 184, 188, 195, 198),
            f.shot("right"),
            194,
        ),
        **f.strike(199, 206, ("left", 204)),
    }
