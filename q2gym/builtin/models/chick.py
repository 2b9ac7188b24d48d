"""The iron maiden: a slender violet huntress, with a rocket tube and long talons."""

from .anatomy import armoured_legs, flash, on_forearm, pauldron, pelvis, talons, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import BLACK, IRON, RED_LIGHT, RUBBER, Finish, Paint, glow, patch, spot
from .kit.poses import Frames, Pose, adding, holding, keys
from .kit.shapes import KEELED, ROUND6, barrel, column, slab, tube
from .kit.skeletons import Body, limb

ARMOUR, MASK, EYE = Paint(0x9848D0), Paint(0xECE4F0), glow(0xFF50B8)
STANCE = ON_GUARD | Pose(right_arm=(0.15, -0.35, -0.8), hips=(0, 0, 4), chest=(0, 0, -5))
FIGURE = Biped(
    leg=29,
    hip=3.6,
    torso=13.5,
    shoulder=7.2,
    arm=20,
    neck=(0.5, 0, 16.5),
    stance=STANCE,
    floor=0,
    straightness=0.97,
    barrels=(20, 0),
)


def iron_maiden() -> Model:
    return assemble(_body(), FIGURE.rig, _frames(), density=4, portrait=121)


def _body() -> Body:
    chest = column(
        ARMOUR,
        KEELED,
        (1, 2.6, 3.6),
        (5.5, 2.2, 2.6),
        (11, 4.2, 6, 0.8),
        (15, 2.6, 5),
        (17.5, 1.2, 1.3),
    ).marked(
        patch(RUBBER, z=(0, 6), slant=0.6),
        patch(MASK, x=(0, 9), z=(8, 9.5), slant=0.8),
        patch(BLACK, z=(15.3, 19)),
        spot(EYE, (5, 0, 12), 1.1),
    )
    head = column(
        ARMOUR,
        ROUND6,
        (-0.5, 1, 1, 1.8),
        (3, 3.3, 2.8, 0.5),
        (6.5, 3.6, 3.1),
        (8.5, 1.8, 1.6, -0.5),
    ).marked(
        patch(MASK, x=(1, 9), z=(-1, 6.4)),
        patch(EYE, x=(1.5, 9), y=(0.4, 2.8), z=(3.2, 4.4), slant=0.45),
    )
    plume = tube(
        Paint(0xE848A0, Finish.RIBS),
        4,
        (-1, 1.2, 7.5, 1.3),
        (-4, 3.5, 11, 1.9),
        (-9, 6, 7, 1.6),
        (-10, 7, -5, 0),
    )
    skirt = slab(ARMOUR, 1, [(-4.5, 2), (3, 2), (-1, -9), (-7, -17)]).marked(
        patch(MASK, z=(-18, -9))
    )
    launcher = barrel(IRON, 6, (-7, 2), (-3, 3), (14, 3), (16, 4), (20, 4)).marked(
        patch(ARMOUR, x=(0, 11)),
        patch(MASK, x=(16, 19.9)),
        spot(BLACK, (20, 0, 0), 3.2),
        spot(RED_LIGHT, (20, 0, 0), 1.8),
    )
    cuff = barrel(ARMOUR, 5, (-1.5, 1), (2, 2.2), (10, 1.5))
    return {
        "hips": pelvis(FIGURE, 3.2, ARMOUR, EYE) + skirt.turned(roll=20).at(y=5.4).paired(),
        "chest": chest.opened() + pauldron(2.8, MASK, ARMOUR).at(0, 7, 14).paired(),
        "head": head + plume.opened().paired(),
        **armoured_legs(FIGURE, 2.5, ARMOUR, MASK),
        **limb("left_arm", upper_arm(FIGURE, 1.7), on_forearm(launcher)),
        **limb(
            "right_arm",
            upper_arm(FIGURE, 1.7),
            on_forearm(cuff + talons(13, 1.4).turned(roll=70).at(9)),
        ),
        "left_flash": on_forearm(flash(7)),
    }


def _frames() -> Frames:
    f, rest = FIGURE, FIGURE.rest
    slash = f.strike(32, 47, ("right", 36))
    seated = rest + f.lowered(0.88) + Pose(left_leg=0.5, right_leg=1, right_leg_turn=-50, chest=-10)
    return {
        **adding(holding(rest, f.aiming("left", (25, -9, 39)), 0, 8, 26, 31), f.shot("left"), 13),
        **slash,
        **keys({36: slash[36], 43: slash[34], 47: rest}),
        **f.fall(48, 59),
        **f.fall(60, 82, 1),
        **f.duck(83, 89),
        **f.flinch(90, 94),
        **f.flinch(95, 99, -1),
        **f.flinch(100, 120),
        **f.stand(121, 150),
        **f.look_about(151, 180),
        **f.walk(181, 190, 20),
        **f.walk(191, 200, 75),
        **f.stand(208, 246, seated),
        **f.stand(248, 286, seated + Pose(chest=25, head=15)),
    }
