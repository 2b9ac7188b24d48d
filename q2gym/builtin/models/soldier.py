"""The soldier: a lean trooper with a rifle and an aerial, in green, blue or red by its weapon."""

from .anatomy import armoured_legs, flash, gauntlet, pauldron, pelvis, upper_arm
from .kit.assembly import Model, assemble
from .kit.bipeds import PORT_ARMS, Biped
from .kit.paints import (
    BLACK,
    GUNMETAL,
    IRON,
    RED_LIGHT,
    RUBBER,
    SPARKS,
    STEEL,
    Livery,
    Paint,
    glow,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, adding, holding, keys
from .kit.shapes import GABLED, ROUND8, Solid, barrel, box, column, slab, spike
from .kit.skeletons import Body, limbs

ARMOUR, TRIM, VISOR = Paint(0x94D038), Paint(0xE0DCC0), glow(0xFFD030)
KINDS = {
    "blaster": {},
    "shotgun": {ARMOUR: Paint(0x3C78D8), VISOR: glow(0xFF8828)},
    "machinegun": {ARMOUR: Paint(0xD8D8D0), TRIM: Paint(0xD03028), VISOR: RED_LIGHT},
}

FIGURE = Biped(
    leg=25,
    hip=3.8,
    torso=15.5,
    shoulder=8.6,
    arm=20,
    neck=(0.8, 0, 18.5),
    stance=PORT_ARMS,
    rifle=(19, 0, 2.5),
)


def soldier() -> Model:
    liveries = [
        Livery(name + state, swaps, wounds)
        for name, swaps in KINDS.items()
        for state, wounds in (("", None), ("_pain", SPARKS))
    ]
    return assemble(_body(), FIGURE.rig, _frames(), liveries, density=4, portrait=146)


def _body() -> Body:
    chest = (
        column(
            ARMOUR, GABLED, (2, 3.2, 4.2), (7.5, 3.8, 5), (13.5, 5.6, 7.6, 0.6), (18.5, 3.4, 5.6)
        )
        .marked(
            patch(RUBBER, z=(0, 6.5), slant=0.4),
            patch(TRIM, x=(1, 9), z=(10, 12), slant=0.5),
            spot(VISOR, (6, 0, 14.4), 1.2),
            patch(BLACK, y=(0, 3), z=(17.6, 20)),
        )
        .opened(last=False)
    )
    helmet = (
        column(
            ARMOUR,
            ROUND8,
            (-0.5, 2.6, 2.4, 1),
            (2.5, 4.3, 3.8, 0.4),
            (6, 4.5, 4),
            (8.4, 2.8, 2.6, -0.3),
            (9, 0, 0, -0.4),
        )
        .marked(
            patch(TRIM, y=(0, 0.9), z=(6, 10)),
            patch(GUNMETAL, x=(0.5, 9), z=(-1, 3.2)),
            slots(BLACK, "y", 2, x=(2, 9), y=(0.3, 1.9), z=(0.5, 2.4)),
            patch(VISOR, x=(1.2, 9), z=(3.3, 5.2), slant=0.15),
            spot(STEEL, (-0.8, 4, 3.8), 1.4),
        )
        .opened()
    )
    pack = box(IRON, (4.5, 9, 10), (-6, 0, 12.5), taper=0.85).marked(
        slots(VISOR, "z", 3, x=(-9, -7), y=(0, 2), z=(10, 15))
    )
    aerial = spike(STEEL, (-6.5, 3, 17), (-8, 3.5, 32), 0.6, sides=3)
    return {
        "hips": pelvis(FIGURE, 3.8, ARMOUR),
        "chest": chest + pack + aerial + pauldron(3.7, ARMOUR, TRIM).at(0, 8.4, 15.8).paired(),
        "head": helmet,
        **armoured_legs(FIGURE, 3.1, ARMOUR, TRIM),
        **limbs("arm", upper_arm(FIGURE, 2.2), gauntlet(FIGURE, 2.3, ARMOUR)),
        "right_arm_end": _rifle(VISOR),
        "right_flash": flash(5),
    }


def _rifle(light: Paint) -> Solid:
    """Its grip is at the origin."""
    stock = slab(
        GUNMETAL,
        2.4,
        [(-6, 0), (-6, 3.6), (2, 4.8), (12, 4), (13, 1), (5.5, 0.6), (5, -3), (2.8, -3), (2, 0.8)],
    )
    muzzle = (
        barrel(STEEL, 4, (12, 0.9), (19, 0.9)).marked(patch(BLACK, x=(17, 20))).opened(last=False)
    )
    return stock.marked(slots(light, "x", 3, x=(5, 11), z=(2, 3.2))) + muzzle.at(z=2.5)


def _frames() -> Frames:
    f, rest, shot = FIGURE, FIGURE.rest, FIGURE.shot("right")
    pumping = Pose(right_arm_turn=(-25, 10, 0), head=10)
    checking = rest + Pose(right_arm=(0.15, 0, 0.2), right_arm_turn=(-45, 15, 0), head=(22, -15, 0))
    charge = f.aiming("right", (36, 11, 11), f.stance)
    kneeling = f.aiming("right", (33, 5, -11), f.crouched + f.lowered(0.1) + Pose(chest=18))
    reeling = {272: f.struck(), 277: f.struck(-1), 284: f.crouched}
    last_stand = keys(reeling | {291: kneeling, 298: kneeling, 304: f.lying(1), 307: f.lying(1)})
    return {
        **adding(f.fire(0, 11, "right", (13, 9, 9), [2]), pumping, 7),
        **adding(f.fire(12, 29, "right", (25, 4, 22), [16]), pumping, 24),
        **f.fire(30, 38, "right", (25, 12, -3), [32], f.crouched),
        **f.fire(39, 44, "right", (9, 11, 3), [41], rest + f.lowered(0.15)),
        **f.duck(45, 49),
        **f.flinch(50, 54),
        **f.flinch(55, 61, -1),
        **f.flinch(62, 79),
        **f.flinch(80, 96, -1),
        **keys({97: rest + Pose(chest=6), 98: f.walk(0, 5, 88)[5]}),
        **f.walk(99, 104, 88),
        **adding(f.walk(109, 115, 100, charge), shot, 112),
        **f.walk(116, 122, 100, charge),
        **f.stand(146, 175),
        **adding(holding(rest, checking, 176, 186, 204, 214), pumping, 197),
        **f.walk(215, 224, 35),
        **f.look_about(225, 247),
        **f.walk(256, 265, 65),
        **adding(last_stand, shot, 293, 296),
        **f.fall(308, 342),
        **f.fall(343, 387, twist=-1),
        **f.fall(388, 440, 1),
        **f.fall(441, 464, 1, -1),
        **f.fall(465, 474),
    }
