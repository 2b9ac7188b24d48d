"""What flies: the flyer, the technician and the Icarus."""

from .anatomy import (
    armoured_legs,
    cannon,
    flash,
    gauntlet,
    on_forearm,
    pelvis,
    talons,
    thruster,
    upper_arm,
)
from .kit.assembly import Model, Rig, assemble
from .kit.bipeds import ON_GUARD, Biped
from .kit.paints import (
    BLACK,
    BRASS,
    COPPER,
    CYAN_LIGHT,
    GUNMETAL,
    RED_LIGHT,
    RUBBER,
    STEEL,
    WHITE,
    YELLOW_LIGHT,
    Finish,
    Paint,
    metal,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, firing, holding, keys, loop, spread, wave
from .kit.shapes import (
    KEELED,
    ROUND5,
    ROUND6,
    badge,
    ball,
    barrel,
    column,
    hull,
    plate,
    slab,
    spike,
    tube,
)
from .kit.skeletons import ROOT, Joint, Limb, limb

JET = Paint(0xE0FFFF, Finish.FIRE, 0x38A8FF)


def hovering(phase: float) -> Pose:
    return Pose(
        root=(2 * wave(phase + 0.25), 0, 5 * wave(phase)), root_move=(0, 0, 1.5 * wave(2 * phase))
    )


def jolted(first: int, last: int, twist: int = 1, force: float = 1) -> Frames:
    struck = Pose(root=(-22, 20 * twist, 32 * twist), root_move=(-5, 0, 2)) * force
    return spread(first, last, {0: struck * 0.7, 0.25: struck, 0.65: struck * -0.3, 1: Pose()})


def flyer() -> Model:
    """A blue dart with one red eye, and wings that fold forward into blades."""
    blue = Paint(0x3890E8)
    fuselage = hull(
        blue, ROUND6, (-15, 2, 2.5), (-6, 5.5, 6), (5, 6, 6.5), (13, 3.4, 3.6, -1)
    ).marked(
        patch(WHITE, y=(0, 1.5), z=(3, 9)),
        patch(BLACK, x=(10, 14)),
        spot(RED_LIGHT, (13, 0, -1), 2.9),
        patch(GUNMETAL, z=(-9, -3.5)),
    )
    fin = slab(blue, 1.2, [(-12, 2), (-2, 4), (-12, 14), (-17, 15)]).marked(
        patch(WHITE, z=(10, 12.5))
    )
    wing = plate(blue, 2.6, [(7, 0), (-8, 0), (-9, 10), (-2, 19), (3, 10)], 1).marked(
        patch(WHITE, y=(10, 13))
    )
    blade = slab(STEEL, 1, [(-7, 0), (-3, 4), (6, 2), (19, -4), (4, -3)]).marked(
        patch(RED_LIGHT, x=(-2, 4), z=(-0.6, 0.8))
    )
    gun = barrel(GUNMETAL, 5, (-5, 1.2), (-2, 2.4), (5, 2.2), (12, 1.1)).marked(
        patch(YELLOW_LIGHT, x=(10.5, 13))
    )
    pylon = tube(GUNMETAL, 4, (0, 4, -3, 1.6), (0, 10, -11, 1.2)).opened()
    spar = (wing + blade.at(y=18)).turned(roll=14)
    body = {
        "root": fuselage
        + spike(JET, (-15, 0, 0), (-26, 0, 0), 2.2)
        + (fin.turned(roll=-25) + pylon + gun.at(0, 10, -12)).paired(),
        "left_wing": spar,
        "right_wing": spar.mirrored(),
        "left_flash": flash(4),
        "right_flash": flash(4),
    }
    skeleton = [ROOT]
    for side, y in (("left", 1), ("right", -1)):
        skeleton += [
            Joint(f"{side}_wing", at=(0, 5 * y, 1)),
            Joint(f"{side}_flash", at=(12, 10 * y, -12), size=0),
        ]
    folded = Pose(left_wing=(0, -30, 0), right_wing=(0, 30, 0))
    left, right = (folded + Pose(root=(0, -40 * y, 20 * y), root_move=7) for y in (1, -1))
    volley = holding(Pose(), Pose(left_wing=(0, 0, 20), right_wing=(0, 0, -20)), 79, 81, 90, 95)
    volley = firing(
        firing(volley, Pose(right_flash_grow=1), range(82, 90, 2)),
        Pose(left_flash_grow=1),
        range(83, 90, 2),
    )
    frames = {
        **loop(13, 57, lambda phase: hovering(2 * phase)),
        **keys({58: Pose(), 63: folded, 66: left, 71: right, 75: folded, 78: Pose()}),
        **volley,
        **jolted(134, 142),
        **jolted(143, 146, -1),
        **jolted(147, 150),
    }
    return assemble(body, Rig(skeleton), frames, density=4, portrait=13)


def technician() -> Model:
    """A copper globe with one great eye, and a claw and a prod that dangle from it."""
    globe = ball(metal(0xD07C48), 14, 10, 6).marked(
        patch(GUNMETAL, z=(-2.5, 2.5)),
        slots(CYAN_LIGHT, "x", 4, x=(-11, 6), z=(-1, 1)),
        patch(GUNMETAL, z=(-15, -10)),
        patch(BRASS, z=(9.5, 11)),
    )
    lens = barrel(STEEL, 8, (10, 7.5), (16, 6.5), (17, 4.8)).marked(
        spot(CYAN_LIGHT, (17, 0, 0), 4.6), spot(BLACK, (17, 0, 0), 1.7)
    )
    mast = spike(STEEL, (-3, 5, 11), (-6, 10, 25), 1)
    arm = column(GUNMETAL, ROUND5, (2, 2.6, 2.6), (-15, 1.5, 1.5)).opened()
    wrist = barrel(COPPER, 5, (-2, 1.6), (2, 2.8), (10, 2))
    prod = barrel(STEEL, 4, (10, 1.2), (21, 0.8)).marked(slots(CYAN_LIGHT, "x", 3, x=(13, 21.5)))
    body = {
        "root": (
            globe
            + lens.opened(last=False)
            + mast.paired()
            + thruster(5, 9, GUNMETAL, JET).at(z=-11)
        ).at(z=10),
        **limb("left_arm", arm, on_forearm(wrist + talons(11, 2).at(9))),
        **limb("right_arm", arm, on_forearm(wrist + prod)),
        "flash": flash(7),
    }
    arms = [
        Limb(f"{side}_arm", "root", (0, 13 * y, 5), 28, (-1, y, 0), (8, 14 * y, -16))
        for side, y in (("left", 1), ("right", -1))
    ]
    raised, clawing = (
        Pose(left_arm=(0, 0.3, 1.1), root=(-10, 25, 0)),
        Pose(left_arm=(0.7, -0.3, 0.5), root=(10, -25, 0)),
    )
    prodding = Pose(right_arm=(0.5, 0.35, 0.85), root=(0, 15, 0))

    def drift(phase: float) -> Pose:
        return hovering(2 * phase) + Pose(
            left_arm=0.12 * wave(2 * phase), right_arm=-0.12 * wave(2 * phase)
        )

    frames = {
        **firing(
            holding(Pose(), Pose(root_move=2), 31, 33, 41, 44),
            Pose(flash_grow=1, root_move=-2),
            range(34, 41),
        ),
        **keys({45: Pose(), 53: raised, 56: clawing, 60: clawing, 69: Pose()}),
        **holding(Pose(), prodding, 70, 77, 90, 103),
        **jolted(117, 123),
        **jolted(124, 131, -1),
        **loop(144, 195, drift),
        **loop(196, 247, drift),
    }
    return assemble(
        body, Rig([ROOT, *arms, Joint("flash", at=(17, 0, 10), size=0)]), frames, portrait=144
    )


def icarus() -> Model:
    """A magenta trooper who hangs between two great jets."""
    armour = Paint(0xD83888)
    dangling = Pose(
        left_leg=(-0.3, -0.06, 0.2),
        right_leg=(-0.45, 0.06, 0.35),
        left_leg_turn=55,
        right_leg_turn=70,
        chest=10,
        head=-10,
    )
    f = Biped(
        leg=23,
        hip=3.4,
        torso=15,
        shoulder=8,
        arm=19,
        neck=(1, 0, 17.5),
        stance=ON_GUARD + dangling,
        barrels=(0, 18),
    )
    chest = column(
        armour, KEELED, (1, 3, 3.6), (6, 3.2, 4), (13, 5.2, 7, 0.6), (17.5, 3, 5)
    ).marked(patch(RUBBER, z=(0, 6)), patch(WHITE, x=(0, 9), z=(8.5, 10.5), slant=0.7))
    helmet = hull(
        WHITE, ROUND6, (-8, 0, 0, 7), (-2, 4, 3.6, 4), (3, 3.8, 3.4, 3.4), (6.5, 1.2, 1.2, 2)
    ).marked(patch(CYAN_LIGHT, x=(2, 9), z=(2.2, 5.6)))
    wing = (
        plate(WHITE, 2, [(-2, 2), (-10, 2), (-12, 16), (-4, 16)])
        .marked(patch(armour, y=(8, 11)))
        .turned(roll=18)
    )
    tip = (
        badge(WHITE, 1.4, [(9, 20), (17, 31), (7, 28), (-1, 20)])
        .marked(patch(armour, y=(26, 32)))
        .at(-7)
    )
    engine = wing + tip + thruster(5.2, 16, armour, JET).turned(pitch=14).at(-6, 17, 12)
    body = {
        "hips": pelvis(f, 3.3, armour),
        "chest": chest.opened(last=False) + engine.at(z=14).paired(),
        "head": helmet,
        **armoured_legs(f, 2.6, armour, WHITE),
        **limb("left_arm", upper_arm(f, 2), gauntlet(f, 2.2, armour)),
        **limb("right_arm", upper_arm(f, 2), on_forearm(cannon(18, 3.2, WHITE, CYAN_LIGHT))),
        "right_flash": on_forearm(flash(5)),
    }
    frames = {
        **loop(0, 29, lambda phase: f.rest + hovering(phase)),
        **loop(30, 64, lambda phase: f.rest + hovering(phase) + Pose(root=16, head=-12)),
        **f.flinch(113, 140),
        **f.flinch(141, 152, -1),
        **f.flinch(153, 161),
        **f.fall(162, 172, 1),
        **f.fire(197, 204, "right", (32, 1, 10), [200, 201]),
    }
    return assemble(body, f.rig, frames)
