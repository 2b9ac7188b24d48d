"""The hornet: a gunship in the shape and the colours of a wasp."""

from .anatomy import flash, rocket_rack, rotary_gun, thruster
from .fliers import JET, hovering, jolted
from .kit.assembly import Model, Rig, assemble
from .kit.paints import (
    CYAN_LIGHT,
    GUNMETAL,
    IRON,
    RED_LIGHT,
    STEEL,
    Paint,
    metal,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, firing, holding, keys, loop, wave
from .kit.shapes import GABLED, ROUND8, barrel, box, hull, plate, spike, tube
from .kit.skeletons import Body, Joint

YELLOW, DARK = Paint(0xF0C020), Paint(0x38363C)


def hornet() -> Model:
    skeleton = [
        Joint("root", "", (0, 0, 48)),
        Joint("tail", at=(-20, 0, 0)),
        Joint("rack_flash", at=(24, 0, -35), size=0),
    ]
    for side, y in (("left", 1), ("right", -1)):
        skeleton += [
            Joint(f"{side}_wing", at=(-8, 14 * y, 18)),
            Joint(f"{side}_flash", at=(36, 40 * y, 20), size=0),
        ]
    return assemble(_body(), Rig(skeleton), _frames(), density=1.8)


def _body() -> Body:
    thorax = hull(YELLOW, ROUND8, (-26, 11, 11), (-12, 23, 22), (10, 22, 22), (22, 12, 13)).marked(
        patch(DARK, x=(-6, 4)), patch(GUNMETAL, z=(-30, -12))
    )
    head = hull(DARK, GABLED, (18, 11, 13), (30, 14, 17, -1), (44, 7, 8, -7)).marked(
        spot(RED_LIGHT, (36, 12, 3), 8), patch(YELLOW, y=(0, 3), z=(-6, 20))
    )
    mandible = tube(STEEL, 4, (38, 8, -12, 3.5), (50, 11, -19, 2.6), (58, 3, -24, 0)).opened()
    abdomen = barrel(YELLOW, 8, (0, 9), (-14, 19), (-32, 19), (-50, 6)).marked(
        slots(DARK, "x", 3, x=(-46, -8))
    )
    sting = spike(STEEL, (-49, 0, 0), (-68, 0, 0), 5)
    gun = tube(GUNMETAL, 4, (0, 18, 6, 6), (0, 38, 18, 4.5)).opened() + rotary_gun(
        42, 9, YELLOW, DARK
    ).at(-6, 40, 20)
    jet = thruster(8, 22, DARK, JET).turned(pitch=15).at(-8, 28, 2)
    wing = (
        plate(metal(0xA8D0E8), 1.5, [(4, 0), (-8, 0), (-32, 36), (-28, 58), (-8, 40)])
        .marked(slots(None, "y", 3, y=(10, 50)), patch(CYAN_LIGHT, y=(52, 60)))
        .turned(pitch=18)
    )
    rack = (
        rocket_rack(34, 42, 15, IRON).at(6, 0, -33)
        + box(GUNMETAL, (14, 16, 10), (2, 0, -23)).opened()
    )
    return {
        "root": thorax + head + rack + (mandible + gun + jet).paired(),
        "tail": (abdomen + sting).turned(pitch=-32),
        "left_wing": wing.turned(roll=17),
        "right_wing": wing.turned(roll=17).mirrored(),
        "left_flash": flash(12),
        "right_flash": flash(12),
        "rack_flash": flash(15),
    }


def _fly(phase: float) -> Pose:
    beat = 12 * wave(7 * phase)
    return hovering(phase) + Pose(
        left_wing=(0, 0, beat), right_wing=(0, 0, -beat), tail=5 * wave(phase)
    )


def _frames() -> Frames:
    poised, sinking = (
        Pose(tail=-25),
        Pose(root=(25, 40, 30), root_move=(0, 0, -14), tail=20, left_wing=(0, 0, -45)),
    )
    return {
        **loop(0, 20, _fly),
        **loop(50, 69, lambda phase: _fly(phase) + Pose(root=8)),
        **firing(
            holding(Pose(), poised, 70, 77, 84, 88),
            Pose(left_flash_grow=1, right_flash_grow=1, root_move=-2),
            range(79, 85),
        ),
        **firing(
            holding(Pose(), poised + Pose(root=-6), 89, 98, 103, 109),
            Pose(rack_flash_grow=1, root_move=-5),
            [101],
        ),
        **jolted(110, 127, force=0.6),
        **jolted(128, 131, -1, 0.4),
        **jolted(132, 147),
        **keys({148: Pose(), 180: sinking}),
    }
