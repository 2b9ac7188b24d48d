"""The gladiator: a crested giant in gold, with a rail lance and a bladed shield."""

from .anatomy import armoured_legs, flash, gauntlet, on_forearm, pauldron, pelvis, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import CYAN_LIGHT, IRON, RUBBER, STEEL, Finish, Paint, metal, patch, slots, spot
from .kit.poses import Frames
from .kit.shapes import GABLED, KEELED, badge, column, hull, slab, symmetric
from .kit.skeletons import Body, limb

ARMOUR, CREST, EYE = metal(0xD0A030), Paint(0xD02848, Finish.CLOTH), CYAN_LIGHT
CLOAK = Paint(0x98203C, Finish.CLOTH)
FIGURE = Biped(
    leg=38,
    hip=6.5,
    torso=25,
    shoulder=16,
    arm=30,
    neck=(2, 0, 29),
    stance=ON_GUARD,
    ankle=5,
    barrels=(0, 34),
)


def gladiator() -> Model:
    return assemble(_body(), FIGURE.rig, _frames(), density=2.8)


def _body() -> Body:
    chest = column(
        ARMOUR, GABLED, (2, 5, 6.5), (11, 6.5, 8.5), (21, 9.5, 14, 1), (29, 5.5, 10)
    ).marked(
        patch(RUBBER, z=(0, 10), slant=0.4),
        patch(CLOAK, z=(13, 16), slant=0.7),
        spot(STEEL, (10.5, 0, 21), 4),
        spot(EYE, (10.5, 0, 21), 2.6),
    )
    helm = column(
        ARMOUR, KEELED, (-1, 4.5, 4, 1.5), (6, 5.5, 5), (10, 4.6, 4.2), (12, 2, 2)
    ).marked(
        patch(EYE, x=(1.5, 9), z=(5, 6.8), slant=0.15) | patch(EYE, x=(2, 9), y=(0, 0.8), z=(0, 6))
    )
    crest = slab(CREST, 2.2, [(4, 10), (7, 16), (0, 19), (-8, 16), (-12, 6), (-5, 6)]).marked(
        slots(None, "x", 5, x=(-10, 5))
    )
    kilt = badge(CLOAK, 1, symmetric((0, 5), (-16, 4), (-20, 0))).marked(
        patch(ARMOUR, z=(-17.5, -15.5), slant=0.9)
    )
    shield = slab(
        ARMOUR, 3, [(-5, -5), (-5, 5), (6, 11), (20, 8), (32, 0), (20, -8), (6, -11)], 1.4
    ).marked(
        patch(CLOAK, x=(-2, 20), z=(-4, 4)), patch(STEEL, x=(21, 33)), spot(EYE, (8, 1.5, 0), 2.4)
    )
    breech = hull(IRON, GABLED, (-5, 3, 3), (1, 5, 4.6), (15, 4.2, 4)).marked(
        slots(EYE, "x", 3, x=(3, 12), z=(-1.5, 1.5))
    )
    rail = slab(STEEL, 2.6, [(14, 1), (14, 4), (30, 3), (36, 1)]).marked(
        patch(EYE, x=(15, 33), z=(0.5, 1.9))
    )
    return {
        "hips": pelvis(FIGURE, 6, ARMOUR, EYE) + kilt.turned(pitch=-8).at(6.2),
        "chest": chest.opened(last=False) + pauldron(6.8, ARMOUR, CLOAK).at(0, 16, 26).paired(),
        "head": helm.opened(last=False) + crest,
        **armoured_legs(FIGURE, 5, ARMOUR, STEEL),
        **limb(
            "left_arm",
            upper_arm(FIGURE, 3.8),
            gauntlet(FIGURE, 3.6, ARMOUR) + on_forearm(shield.turned(roll=20).at(0, 4.5, 1)),
        ),
        **limb("right_arm", upper_arm(FIGURE, 3.8), on_forearm(breech + rail.around("roll", 2))),
        "right_flash": on_forearm(flash(8, EYE)),
    }


def _frames() -> Frames:
    f = FIGURE
    return {
        **f.stand(0, 6),
        **f.walk(7, 22, 88),
        **f.walk(23, 28, 97),
        **f.strike(29, 45, ("left", 35), ("left", 42), overhead=True),
        **f.fire(46, 54, "right", (30, 18, 28), [49]),
        **f.flinch(55, 60),
        **f.fall(61, 82, 1),
        **f.flinch(83, 89, -1),
    }
