"""The gunner: a teal strider on bird's legs, with a rotary gun and a drum of grenades."""

from .anatomy import bird_legs, flash, on_forearm, pauldron, pelvis, rotary_gun, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import (
    BLACK,
    BRASS,
    GUNMETAL,
    HAZARD,
    RED_LIGHT,
    RUBBER,
    STEEL,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose
from .kit.shapes import GABLED, KEELED, barrel, column, hull, slab
from .kit.skeletons import Body, limb

ARMOUR, TRIM, EYE = Paint(0x1CA8A0), Paint(0xF0E8D0), RED_LIGHT
FIGURE = Biped(
    leg=32,
    hip=5,
    torso=16,
    shoulder=10.5,
    arm=22,
    neck=(3, 0, 19.5),
    stance=ON_GUARD + Pose(chest=8, head=-8),
    knees=-1,
    straightness=0.84,
    barrels=(13, 24),
)


def gunner() -> Model:
    return assemble(_body(), FIGURE.rig, _frames())


def _body() -> Body:
    chest = column(ARMOUR, KEELED, (1, 2.6, 3), (7, 3.2, 4), (14, 7, 9, 1), (19, 4, 7)).marked(
        patch(RUBBER, z=(0, 7.5)),
        patch(TRIM, x=(0, 12), z=(9, 11), slant=0.7),
        patch(BLACK, y=(0, 3), z=(18, 20)),
    )
    head = hull(
        ARMOUR, GABLED, (-7, 0.8, 1.4, 6), (-2, 3.6, 3.6, 3.6), (4, 3, 3.2, 2.8), (7, 1.8, 2.4, 2)
    ).marked(
        patch(TRIM, y=(0, 1), z=(4.5, 9)),
        patch(BLACK, x=(5, 9)),
        spot(EYE, (7, 1.3, 2.6), 1.2),
        spot(EYE, (7, 0, 0.8), 0.9),
        spot(STEEL, (0, 3.6, 3), 1.5),
    )
    magazine = barrel(BRASS, 8, (-6, 6), (6, 6)).marked(
        slots(GUNMETAL, "x", 3, x=(-6.1, 6.1)), spot(EYE, (6, 0, 0), 1.5)
    )
    fin = slab(TRIM, 1.2, [(-3, 0), (3, 0), (-3, 9), (-6, 10)]).marked(patch(ARMOUR, z=(6, 8)))
    launcher = barrel(GUNMETAL, 6, (-2, 2.5), (1, 4.6), (8, 4.6), (8.5, 2.8), (13, 3)).marked(
        patch(ARMOUR, x=(2, 7)), patch(HAZARD, x=(10.5, 12.9)), spot(BLACK, (13, 0, 0), 2.2)
    )
    shoulder = pauldron(3.8, ARMOUR, TRIM) + fin.turned(roll=-20).at(0, 1, 2)
    return {
        "hips": pelvis(FIGURE, 3.8, GUNMETAL),
        "chest": chest.opened(last=False)
        + magazine.turned(yaw=90).at(-8, 0, 12)
        + shoulder.at(0, 10, 16.5).paired(),
        "head": head,
        **bird_legs(FIGURE, 3.5, ARMOUR, TRIM),
        **limb("left_arm", upper_arm(FIGURE, 2.2), on_forearm(launcher)),
        **limb("right_arm", upper_arm(FIGURE, 2.2), on_forearm(rotary_gun(24, 3.5, ARMOUR, TRIM))),
        "left_flash": on_forearm(flash(5)),
        "right_flash": on_forearm(flash(6)),
    }


def _frames() -> Frames:
    f = FIGURE
    return {
        **f.stand(0, 29),
        **f.look_about(30, 69),
        **f.walk(76, 88, 64),
        **f.walk(94, 101, 112),
        **f.fire(108, 128, "left", (5, -19, 8), range(112, 122, 3), f.rest + f.lowered(0.1)),
        **f.fire(137, 158, "right", (32, 4, 24), range(144, 152)),
        **f.flinch(159, 176),
        **f.flinch(177, 184, -1),
        **f.flinch(185, 189),
        **f.fall(190, 200),
        **f.duck(201, 208),
    }
