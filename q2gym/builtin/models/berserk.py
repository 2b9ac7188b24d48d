"""The berserker: a horned crimson brawler, with a blade for one hand and a maul for the other."""

from .anatomy import armoured_legs, on_forearm, pauldron, pelvis, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import AT_EASE, Biped
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BONE,
    IRON,
    STEEL,
    YELLOW_LIGHT,
    Finish,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, holding
from .kit.shapes import BEVELLED, GABLED, KEELED, barrel, column, slab, spike, tube
from .kit.skeletons import Body, limb

ARMOUR, SINEW, EYE = Paint(0xC82830), Paint(0x4A3C44, Finish.RIBS), YELLOW_LIGHT
STANCE = AT_EASE + Pose(
    chest=14, head=-14, left_arm=(0.2, 0.12, 0.15), right_arm=(0.25, -0.1, 0.25)
)
FIGURE = Biped(
    leg=26, hip=4.2, torso=18, shoulder=12, arm=24, neck=(4, 0, 20), stance=STANCE, straightness=0.9
)


def berserker() -> Model:
    return assemble(_body(), FIGURE.rig, _frames())


def _body() -> Body:
    chest = column(
        ARMOUR, GABLED, (1, 3, 3.8), (8, 4.2, 5.6), (15, 7, 11, 1), (22, 4, 7, -1)
    ).marked(
        patch(SINEW, z=(0, 9), slant=0.35),
        spot(BLACK, (8, 0, 14), 3.4),
        slots(AMBER_LIGHT, "y", 2, x=(4, 12), y=(0.3, 2.4), z=(12, 16)),
    )
    head = column(
        BONE, KEELED, (-2, 1.6, 1.6, 2.5), (2.5, 3.8, 3.4, 1), (6, 3.6, 3.6), (7.5, 2, 2)
    ).marked(
        patch(BLACK, x=(1, 9), z=(2, 4.4), slant=0.4),
        patch(EYE, x=(1.5, 9), y=(0.7, 3), z=(2.5, 3.9), slant=0.4),
        slots(BLACK, "y", 2, x=(2, 9), y=(0.2, 1.7), z=(-2, 1)),
    )
    horn = tube(
        BONE, 4, (0, 3, 5, 1.7), (0.5, 7.5, 6.5, 1.5), (3, 9, 11, 0.9), (5, 7.5, 14.5, 0)
    ).marked(patch(BLACK, z=(10, 20)))
    shoulder = pauldron(5, ARMOUR, BLACK) + spike(STEEL, (0, 2, 2), (-1, 8, 9), 1.8)
    blade = slab(STEEL, 1.6, [(6, -2), (6, 3), (18, 3.8), (31, -1), (16, -1.2)], 0.7).marked(
        patch(AMBER_LIGHT, x=(9, 20), z=(0.6, 1.5))
    )
    cuff = barrel(ARMOUR, 5, (-2, 2), (2, 3.6), (9, 2.8)).marked(patch(BLACK, x=(6, 7.5)))
    maul = column(
        IRON, BEVELLED, (-6.5, 3.2, 3.2), (-4.5, 4.4, 4.4), (4.5, 4.4, 4.4), (6.5, 3.2, 3.2)
    ).marked(patch(ARMOUR, z=(-2.5, 2.5)), patch(AMBER_LIGHT, z=(-0.6, 0.6)))
    return {
        "hips": pelvis(FIGURE, 3.8, ARMOUR, BONE),
        "chest": chest.opened(last=False) + shoulder.at(0, 12, 18.5).paired(),
        "head": head + horn.opened().paired(),
        **armoured_legs(FIGURE, 3.4, ARMOUR, BONE, SINEW),
        **limb("left_arm", upper_arm(FIGURE, 3.1, SINEW), on_forearm(cuff + maul.at(13))),
        **limb("right_arm", upper_arm(FIGURE, 3.1, SINEW), on_forearm(cuff + blade)),
    }


def _frames() -> Frames:
    f = FIGURE
    roar = f.rest + Pose(chest=-28, head=-15) | Pose(
        left_arm=(0.2, 0.6, 0.4), right_arm=(0.2, -0.6, 0.4)
    )
    return {
        **f.stand(0, 4),
        **holding(f.rest, roar, 5, 11, 17, 24),
        **f.walk(25, 35, 69),
        **f.walk(36, 41, 115),
        **f.strike(76, 83, ("right", 79)),
        **f.strike(84, 95, ("left", 92), overhead=True),
        **f.flinch(199, 202),
        **f.flinch(203, 222, -1),
        **f.fall(223, 235, 1),
        **f.fall(236, 243),
    }
