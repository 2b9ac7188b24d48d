"""The brains: a great pink cortex in a walking vat, with pincers and a nest of tentacles."""

from .anatomy import armoured_legs, on_forearm, pelvis, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import (
    BLACK,
    BLOOD,
    BRASS,
    GREEN_LIGHT,
    GUNMETAL,
    RUBBER,
    STEEL,
    Finish,
    Livery,
    Paint,
    patch,
    spot,
)
from .kit.poses import Frames, Pose, keys
from .kit.shapes import ROUND6, ROUND8, barrel, column, hull, slab, tube
from .kit.skeletons import Body, Joint, limbs

ARMOUR, EYE = Paint(0x586CA0), GREEN_LIGHT
CORTEX, TENTACLE = Paint(0xFF90B0, Finish.FOLDS), Paint(0xE87898, Finish.RIBS)
FIGURE = Biped(
    leg=20,
    hip=5.5,
    torso=14,
    shoulder=12,
    arm=24,
    neck=(1, 0, 19),
    stance=ON_GUARD,
    extras=(Joint("tentacles", "chest", (7, 0, 9), size=0.3),),
)


def brains() -> Model:
    return assemble(
        _body(), FIGURE.rig, _frames(), [Livery(), Livery("pain", wounds=BLOOD)], portrait=162
    )


def _body() -> Body:
    vat = column(ARMOUR, ROUND8, (1, 5, 6), (8, 9, 10), (16, 9, 10.5), (19, 7, 8)).marked(
        spot(BRASS, (9, 0, 9), 5.4), spot(BLACK, (9, 0, 9), 4.2), patch(BRASS, z=(15, 17))
    )
    collar = column(STEEL, ROUND8, (-1, 8, 8.5), (4.5, 10.5, 10.5)).marked(
        patch(BLACK, x=(4, 12), z=(0.4, 3.6)),
        spot(EYE, (9.4, 0, 2), 1.6),
        spot(EYE, (8.2, 4.6, 2), 1.3),
    )
    lobe = hull(
        CORTEX,
        ROUND6,
        (-11, 2, 2),
        (-7, 6, 5),
        (1, 7.5, 5.8, 0.5),
        (8, 5.2, 4.6),
        (10.5, 1.5, 1.5, -1),
    )
    hose = tube(RUBBER, 4, (-7, 5, 21, 1.4), (-14, 6, 17, 1.4), (-13, 5, 8, 1.4), (-7, 4, 5, 1.4))
    jaw = slab(BRASS, 2.6, [(8, 0.5), (9, 4), (15, 4.6), (21, 0.6), (14, 2)])
    pincer = barrel(ARMOUR, 5, (-1.5, 2), (3, 3.2), (9, 3.4)) + jaw.around("roll", 2)
    tentacle = tube(TENTACLE, 3, (0, 0, 2, 2.6), (14, 2, 7, 2), (26, -2, 4, 1.4), (40, 1, 10, 0))
    return {
        "hips": pelvis(FIGURE, 4.5, GUNMETAL),
        "chest": vat.opened() + hose.opened().paired(),
        "head": collar + lobe.at(0, 4.6, 7.5).paired(),
        "tentacles": tentacle.opened().around("roll", 4),
        **armoured_legs(FIGURE, 3.6, ARMOUR, BRASS),
        **limbs("arm", upper_arm(FIGURE, 2.3), on_forearm(pincer)),
    }


def _frames() -> Frames:
    f = FIGURE
    bared = f.rest + Pose(chest=-10, left_arm=(-0.3, 0.5, 0.4), right_arm=(-0.3, -0.5, 0.4))
    lashing = bared + Pose(tentacles_grow=0.8)
    return {
        **f.walk(0, 10, 25),
        **f.strike(53, 70, ("right", 60), ("left", 64)),
        **keys(
            {
                71: f.rest,
                75: bared,
                77: lashing,
                81: lashing + Pose(tentacles=(0, 0, 150)),
                84: bared,
                87: f.rest,
            }
        ),
        **f.flinch(88, 108),
        **f.flinch(109, 116, -1),
        **f.flinch(117, 122),
        **f.fall(123, 140, 1),
        **f.fall(141, 145),
        **f.duck(146, 153),
        **f.stand(162, 191),
        **f.look_about(192, 221),
    }
