"""The tank: a walking bunker with a rack of rockets. Its commander is black and gold."""

from dataclasses import replace

from .anatomy import (
    armoured_legs,
    cannon,
    flash,
    on_forearm,
    pauldron,
    pelvis,
    rocket_rack,
    rotary_gun,
    upper_arm,
)
from .kit.assembly import WOUNDABLE, Model, assemble, still
from .kit.bipeds import AT_EASE, ON_GUARD, Biped
from .kit.paints import (
    AMBER_LIGHT,
    BLACK,
    BRASS,
    COPPER,
    FLESH,
    GUNMETAL,
    RED_LIGHT,
    RUBBER,
    SPARKS,
    Livery,
    Paint,
    panels,
    patch,
    slots,
)
from .kit.poses import Frames, Pose, firing, holding, keys
from .kit.shapes import BEVELLED, GABLED, Solid, column, drum
from .kit.skeletons import Body, Joint, limb

ARMOUR, PLATING, TRIM, EYE = Paint(0x5C7894), panels(0x5C7894), Paint(0xE8C030), AMBER_LIGHT
COMMANDER = {ARMOUR: Paint(0x44404C), PLATING: panels(0x44404C), TRIM: BRASS, EYE: RED_LIGHT}
RACK = Joint("rack", "chest", (-3, -21, 34))
FIGURE = Biped(
    leg=33,
    hip=9,
    torso=24,
    shoulder=21,
    arm=30,
    neck=(9, 0, 26),
    stance=ON_GUARD,
    floor=-16,
    ankle=6,
    barrels=(24, 25),
    extras=(RACK, Joint("rack_flash", "rack", (9, 0, 0), size=0)),
)


def tank() -> Model:
    liveries = [
        *WOUNDABLE,
        Livery("commander", COMMANDER),
        Livery("commander_pain", COMMANDER, SPARKS),
    ]
    return assemble(_body(), FIGURE.rig, _frames(), liveries, density=2.5)


def headless_commander() -> Model:
    """It stands until it is used, and then topples."""
    f = replace(FIGURE, floor=0, stance=AT_EASE)
    body = _body() | {"head": drum(FLESH, 5, (0, 4), (3, 2.5))}
    frames = keys({0: f.rest, 7: f.rest + Pose(chest=12)}) | f.fall(7, 24, 1)
    return assemble(body, f.rig, frames, [Livery("skin", COMMANDER, SPARKS)], density=2)


def commanders_head() -> Model:
    return still(_head().scaled(1.3).at(z=-12), liveries=[Livery("skin", COMMANDER)])


def _head() -> Solid:
    return column(ARMOUR, GABLED, (-2, 6, 6), (5, 6, 6), (8, 4, 4.4, -1)).marked(
        patch(BLACK, x=(1.5, 9), z=(1.5, 5)),
        patch(EYE, x=(2.5, 9), y=(0.6, 5), z=(2.3, 4), slant=0.1),
        slots(BLACK, "y", 3, x=(4, 9), y=(0.3, 3.3), z=(-1.5, 0.7)),
        patch(TRIM, y=(0, 1.5), z=(5.5, 9)),
    )


def _body() -> Body:
    chest = column(
        PLATING, BEVELLED, (3, 7, 9), (11, 11, 15, 1), (25, 13, 18), (34, 7, 13, -5)
    ).marked(
        patch(RUBBER, z=(0, 7)),
        patch(TRIM, x=(3, 20), z=(11, 14), slant=0.35),
        patch(GUNMETAL, x=(5, 20), y=(0, 8), z=(18, 35)),
        slots(EYE, "y", 3, x=(8, 20), y=(0.6, 6.4), z=(19, 22.5)),
        slots(BLACK, "z", 4, x=(-20, -9), y=(0, 8), z=(13, 24)),
    )
    stack = drum(GUNMETAL, 5, (18, 3.2), (41, 3)).marked(
        patch(COPPER, z=(35, 37.5)), patch(BLACK, z=(40, 42))
    )
    return {
        "hips": pelvis(FIGURE, 8, ARMOUR, TRIM),
        "chest": chest.opened(last=False)
        + stack.at(-12, 9)
        + stack.at(-13, 2, -3)
        + pauldron(7.5, PLATING, TRIM).at(0, 21, 24).paired(),
        "head": _head(),
        "rack": rocket_rack(18, 17, 11, PLATING).at(z=2),
        "rack_flash": flash(9),
        **armoured_legs(FIGURE, 6.6, ARMOUR, TRIM),
        **limb("left_arm", upper_arm(FIGURE, 4.6), on_forearm(cannon(24, 6, PLATING, EYE))),
        **limb("right_arm", upper_arm(FIGURE, 4.6), on_forearm(rotary_gun(25, 5.6, ARMOUR, TRIM))),
        "left_flash": on_forearm(flash(7)),
        "right_flash": on_forearm(flash(7)),
    }


def _frames() -> Frames:
    f, rest = FIGURE, FIGURE.rest
    braced = rest + f.lowered(0.12) + Pose(left_leg=0.15, right_leg=-0.15, chest=-4)
    inward, outward = (
        f.aiming("right", (23, 2, 25), yaw=30),
        f.aiming("right", (0, 40, 24), yaw=-45),
    )
    raised = rest + Pose(left_leg=(0.4, 0, 0.55), chest=-10)
    seated = (
        rest
        + f.lowered(0.8)
        + Pose(left_leg=0.7, right_leg=0.9, left_leg_turn=-60, right_leg_turn=-60, chest=-12)
    )
    return {
        **f.stand(0, 29),
        **keys({30: rest, 33: f.walk(0, 15, 75)[15]}),
        **f.walk(34, 49, 75),
        **f.fire(55, 76, "left", (17, -21, 30), [64, 67, 70]),
        **keys(
            {
                77: rest,
                92: raised,
                99: raised,
                102: braced + Pose(left_leg=0.2, chest=20),
                114: rest,
            }
        ),
        **firing(
            holding(rest, braced, 115, 130, 146, 167),
            Pose(rack_flash_grow=1, rack_move=-3, chest=-3),
            [138, 141, 144],
        ),
        **firing(
            keys({168: rest, 173: inward, 182: outward, 191: inward, 196: rest}),
            f.shot("right"),
            range(173, 192),
        ),
        **f.flinch(197, 200),
        **f.flinch(201, 205, -1),
        **f.flinch(206, 221),
        **keys({222: rest, 225: f.struck(), 231: f.struck(-1), 236: rest}),
        **f.fall(236, 253),
        **f.stand(254, 292, seated),
    }
