"""The mutant: a hulking beast with a ridge of bone, a steel jaw and huge claws."""

from .anatomy import on_forearm, talons
from .kit.assembly import Model, assemble
from .kit.bipeds import Biped
from .kit.paints import (
    BLACK,
    BLOOD,
    BONE,
    FLESH,
    GREEN_LIGHT,
    GUNMETAL,
    STEEL,
    Finish,
    Livery,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, adding, holding, keys
from .kit.shapes import GABLED, ROUND5, ROUND6, ROUND8, SQUARE, Solid, barrel, column, hull, spike
from .kit.skeletons import Body, Joint, limbs

HIDE, BELLY = Paint(0xB8683C, Finish.HIDE, 0x6C3828), Paint(0xE0B888, Finish.RIBS)
STANCE = Pose(chest=42, head=-40, left_arm=(0.3, 0.22, -0.74), right_arm=(0.3, -0.22, -0.74))
FIGURE = Biped(
    leg=30,
    hip=7,
    torso=25,
    shoulder=16,
    arm=40,
    neck=(5, 0, 31),
    stance=STANCE,
    straightness=0.8,
    extras=(Joint("jaw", "head", (1, 0, -1.5)),),
)


def mutant() -> Model:
    return assemble(
        _body(), FIGURE.rig, _frames(), [Livery(), Livery("pain", wounds=BLOOD)], 3, portrait=62
    )


def _body() -> Body:
    trunk = column(
        HIDE,
        ROUND8,
        (-5, 4, 5),
        (2, 7, 8.5),
        (11, 8, 10),
        (22, 12, 16, -1),
        (30, 9, 12, -1),
        (34, 4, 5, 2),
    ).marked(patch(BELLY, x=(4, 20), y=(0, 6), z=(0, 24)))
    skull = hull(
        HIDE, GABLED, (-4, 4, 5, 2), (3, 4.6, 6, 2.6), (8, 3, 4.6, 1.4), (13, 2, 3.4, 0.4)
    ).marked(
        patch(BONE, x=(1, 14), y=(0, 2), z=(2, 9)),
        spot(BLACK, (7, 3.8, 3.4), 2.4),
        spot(GREEN_LIGHT, (7, 3.8, 3.4), 1.7),
        slots(BONE, "x", 4, x=(5, 13.2), z=(-3, -0.3)),
    )
    jaw = hull(STEEL, SQUARE, (-2, 2.4, 5, -1.5), (12.5, 1.4, 3.8, -1.5)).marked(
        patch(FLESH, y=(0, 3), z=(-0.4, 3))
    )
    tusk = spike(BONE, (11, 3.6, -1), (14, 5.5, 6.5), 1.3, sides=3)
    ridge = sum(
        (
            spike(BONE, (x, 0, z), (x - rise, 0, z + 0.5 * rise), 2.8)
            for x, z, rise in ((-6, 9, 8), (-10, 18, 12), (-10, 27, 14))
        ),
        Solid(),
    )
    arm = column(HIDE, ROUND6, (6, 3, 3), (0, 7.5, 7), (-10, 5.6, 5.2), (-21, 3.8, 3.8))
    forearm = barrel(HIDE, 6, (-3, 2.5), (5, 6), (15, 4.4), (20, 4.6)).marked(
        patch(GUNMETAL, x=(10, 16)), patch(GREEN_LIGHT, x=(12.3, 13.7))
    )
    thigh = column(HIDE, ROUND5, (5, 1, 1), (-4, 6.5, 5.4), (-16, 3.4, 3.2))
    shin = column(HIDE, ROUND5, (3, 2, 2, 1), (0, 4.4, 3.8), (-17, 2.8, 2.8))
    return {
        "chest": trunk + ridge + spike(BONE, (-3, 16, 29), (-10, 24, 37), 2.8).paired(),
        "head": skull,
        "jaw": jaw + tusk.paired(),
        **limbs(
            "arm",
            arm.opened(False),
            on_forearm(forearm + talons(13, 2.8, BONE).turned(roll=-150).at(19)),
        ),
        **limbs("leg", thigh.opened(), shin.opened(False), talons(10, 2.6, BONE).at(z=-1.5)),
    }


def _frames() -> Frames:
    f, rest, gape = FIGURE, FIGURE.rest, Pose(jaw=35, head=-12)
    coiled = rest + f.lowered(0.3, -0.15)
    flying = (
        rest
        + gape
        + Pose(
            chest=15,
            left_leg=(-0.7, 0, 0.3),
            right_leg=(-0.5, 0, 0.4),
            left_arm=(0.55, 0.15, 0.9),
            right_arm=(0.55, -0.15, 0.9),
        )
    )
    roar = rest + gape + Pose(chest=-38, head=20, left_arm=(0, 0.4, 0.6), right_arm=(0, -0.4, 0.6))
    return {
        **keys({0: rest, 1: coiled, 3: flying, 4: flying, 5: coiled, 7: rest}),
        **adding(f.strike(8, 14, ("left", 10), ("right", 13)), gape, *range(9, 14)),
        **f.fall(15, 23),
        **f.fall(24, 33, 1),
        **f.flinch(34, 38),
        **f.flinch(39, 44, -1),
        **f.flinch(45, 55),
        **f.walk(56, 61, 136, f.stance + gape),
        **f.stand(62, 112),
        **holding(rest, roar, 113, 117, 121, 125),
        **keys({126: rest, 129: f.walk(0, 11, 90)[11]}),
        **f.walk(130, 141, 90),
    }
