"""The barracuda: a striped mechanical fish that is mostly jaw."""

from .kit.assembly import Model, Rig, assemble
from .kit.paints import (
    BLACK,
    FLESH,
    GUNMETAL,
    STEEL,
    WHITE,
    YELLOW_LIGHT,
    Paint,
    metal,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, holding, keys, loop, wave
from .kit.shapes import ROUND6, SQUARE, Solid, hull, plate, slab, spike, symmetric
from .kit.skeletons import Body, Joint

SCALES, BELLY, FIN = metal(0x38A890), Paint(0xD8E4D8), Paint(0xF07830)
SKELETON = [
    Joint("root", "", (0, 0, 16)),
    Joint("jaw", at=(8, 0, -2)),
    Joint("waist", at=(-6, 0, 0)),
    Joint("tail", "waist", (-13, 0, 0)),
]


def barracuda() -> Model:
    return assemble(_body(), Rig(SKELETON), _frames(), density=4, portrait=12)


def _body() -> Body:
    underside = patch(BELLY, z=(-9, -2))
    fore = hull(SCALES, ROUND6, (-8, 7, 5), (3, 8, 5.8), (12, 5, 4.8, 2), (25, 1.2, 2.4, 1)).marked(
        underside,
        slots(BLACK, "x", 3, x=(0, 6), z=(-2, 4)),
        spot(BLACK, (14, 4, 3.6), 2.4),
        spot(YELLOW_LIGHT, (14, 4, 3.6), 1.7),
    )
    jaw = hull(STEEL, SQUARE, (-3, 2.6, 4.2, -2), (18, 0.9, 2.4, -1.5)).marked(
        patch(FLESH, y=(0, 2), z=(-0.8, 3))
    )
    teeth = sum(
        (
            spike(WHITE, (x, 3.6 - x / 10, -1), (x + 1, 3.8 - x / 10, 3), 0.9, 3)
            for x in (7, 10.5, 14, 17)
        ),
        Solid(),
    )
    waist = hull(SCALES, ROUND6, (1, 6.8, 4.8), (-15, 3.4, 2.2)).marked(
        slots(GUNMETAL, "x", 3, x=(-13, -2)), underside
    )
    dorsal = slab(FIN, 1, [(5, 7), (-4, 18), (-9, 18), (-7, 6)]).marked(
        slots(None, "x", 3, x=(-7, 2))
    )
    paddle = plate(FIN, 0.8, [(5, 4), (-2, 4), (-8, 16), (-3, 14)]).turned(roll=-25)
    tail = slab(FIN, 1.4, symmetric((0, 3), (-15, 13), (-9, 0)), 0.5).marked(
        patch(SCALES, x=(-5, 1))
    )
    return {
        "root": fore + dorsal + paddle.paired(),
        "jaw": jaw + teeth.paired(),
        "waist": waist,
        "tail": tail,
    }


def _swim(phase: float) -> Pose:
    return Pose(
        root=(0, -6 * wave(phase + 0.1), 0),
        waist=(0, 22 * wave(phase), 0),
        tail=(0, 30 * wave(phase - 0.2), 0),
        jaw=8,
    )


def _frames() -> Frames:
    gaping, biting = Pose(jaw=42, root=-10, root_move=-3), Pose(root_move=8)
    bent = Pose(root=(0, -30, 25), waist=(0, 45, 0), tail=(0, 35, 0), jaw=30)
    belly_up = Pose(root=(0, 0, 170), root_move=(0, 0, -28), jaw=25, waist=(0, 15, 0))
    return {
        **keys(
            {0: _swim(0), 11: gaping, 12: gaping, 13: biting, 16: gaping, 18: biting, 19: _swim(0)}
        ),
        **loop(41, 64, lambda phase: _swim(2 * phase)),
        **loop(65, 69, _swim),
        **loop(70, 93, lambda phase: _swim(4 * phase)),
        **holding(_swim(0), bent, 94, 95, 95, 98),
        **holding(_swim(0), bent * -1 | Pose(jaw=30), 99, 100, 100, 103),
        **keys({104: bent, 108: _swim(0.75), 112: bent, 135: belly_up, 159: belly_up}),
    }
