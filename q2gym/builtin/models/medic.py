"""The medic: a stooped white surgeon with a beak, vats on its back, a gun and a needle."""

from .anatomy import bird_legs, cannon, flash, on_forearm, pauldron, pelvis, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import (
    BLACK,
    BRASS,
    GREEN_LIGHT,
    GUNMETAL,
    RUBBER,
    STEEL,
    YELLOW_LIGHT,
    Paint,
    patch,
    spot,
)
from .kit.poses import Frames, Pose, holding
from .kit.shapes import BEVELLED, ROUND6, barrel, column, drum, hull, spike
from .kit.skeletons import Body, limb

ARMOUR, TRIM, SERUM = Paint(0xE4E8E4), Paint(0x28A860), GREEN_LIGHT
FIGURE = Biped(
    leg=29,
    hip=6,
    torso=17,
    shoulder=11,
    arm=24,
    neck=(4, 0, 20),
    stance=ON_GUARD + Pose(chest=20, head=-16),
    knees=-1,
    straightness=0.8,
    barrels=(0, 17),
)


def medic() -> Model:
    return assemble(_body(), FIGURE.rig, _frames(), portrait=12)


def _body() -> Body:
    chest = column(ARMOUR, BEVELLED, (1, 4, 5), (7, 6, 7.5), (16, 7.5, 10), (21, 4.5, 7)).marked(
        patch(RUBBER, z=(0, 4.5)),
        patch(TRIM, x=(3, 12), y=(0, 1.4), z=(7, 15.4))
        | patch(TRIM, x=(3, 12), y=(0, 4.2), z=(9.8, 12.6)),
    )
    head = hull(
        ARMOUR, ROUND6, (-3.5, 2, 2, 3), (0, 4.2, 4, 3), (4.5, 3.4, 3.4, 2.6), (14, 0, 0, -2)
    ).marked(
        patch(BRASS, x=(5.5, 15)), spot(BLACK, (3.6, 3, 4), 2.5), spot(SERUM, (3.6, 3, 4), 1.7)
    )
    vat = drum(STEEL, 6, (6, 3), (8, 4.6), (28, 4.6), (31, 2)).marked(
        patch(SERUM, z=(12, 25)), patch(GUNMETAL, z=(17.8, 19.2))
    )
    syringe = barrel(ARMOUR, 6, (-3, 1.6), (0, 3), (12, 3), (14, 0.8)).marked(
        patch(SERUM, x=(3, 10))
    ) + spike(STEEL, (14, 0, 0), (27, 0, 0), 0.8)
    return {
        "hips": pelvis(FIGURE, 4.6, ARMOUR, TRIM),
        "chest": chest.opened(last=False)
        + (vat.turned(roll=-8).at(-10, 3) + pauldron(4.2, ARMOUR, TRIM).at(0, 11, 17.5)).paired(),
        "head": head,
        **bird_legs(FIGURE, 4, ARMOUR, TRIM),
        **limb("left_arm", upper_arm(FIGURE, 2.3), on_forearm(syringe)),
        **limb(
            "right_arm", upper_arm(FIGURE, 2.3), on_forearm(cannon(17, 3.6, ARMOUR, YELLOW_LIGHT))
        ),
        "right_flash": on_forearm(flash(5)),
    }


def _frames() -> Frames:
    f = FIGURE
    return {
        **f.walk(0, 11, 111),
        **f.stand(12, 41),
        **f.look_about(42, 71),
        **f.stand(72, 101),
        **f.walk(102, 107, 149),
        **f.flinch(108, 115),
        **f.flinch(116, 130, -1),
        **f.duck(131, 146),
        **f.fall(147, 176, 1),
        **f.fire(177, 206, "right", (12, 5, 16), [185, 188, *range(195, 207)]),
        **holding(
            f.rest,
            f.aiming("left", (45, -11, 14), f.rest + f.lowered(0.05, 0.2)),
            209,
            217,
            228,
            236,
        ),
    }
