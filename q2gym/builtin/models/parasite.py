"""The parasite: a yellow tick on four stilts, with a round maw and a sac for what it drains."""

from .kit.assembly import Model, Rig, assemble
from .kit.paints import (
    BLACK,
    BONE,
    FLESH,
    GUNMETAL,
    RED_LIGHT,
    RUBBER,
    STEEL,
    Finish,
    Paint,
    patch,
    slots,
    spot,
)
from .kit.poses import Frames, Pose, adding, firing, holding, keys, loop, tread, wave
from .kit.shapes import DIAMOND, GABLED, barrel, column, hull, spike, tube
from .kit.skeletons import ROOT, Body, Joint, Limb, Skeleton, limb

SHELL, SAC = Paint(0xD8CC30), Paint(0xFF6050, Finish.FIRE, 0xA01830)
LEGS = {"left_fore": (1, 1), "right_fore": (1, -1), "left_hind": (-1, 1), "right_hind": (-1, -1)}
SKELETON: Skeleton = [
    ROOT,
    Joint("body", "root", (0, 0, -5)),
    Joint("head", "body", (9, 0, 2)),
    Joint("tail", "body", (-7, 0, 2)),
    *(
        Limb(name, "body", (5 * x, 5 * y, 0), 38, (0.3 * x, 0.5 * y, 1), (14 * x, 17 * y, -24))
        for name, (x, y) in LEGS.items()
    ),
]


def parasite() -> Model:
    return assemble(_body(), Rig(SKELETON, floor=-24), _frames(), density=4, portrait=83)


def _body() -> Body:
    thorax = hull(
        SHELL, GABLED, (-9, 4, 4.5), (-3, 6.5, 7, 1), (5, 6, 7, 1), (10, 3.5, 4, 1)
    ).marked(slots(BLACK, "x", 3, x=(-6, 6), z=(3, 9)), patch(RUBBER, z=(-9, -1)))
    head = barrel(SHELL, 8, (-1, 3.5), (4, 5.6), (10, 4.6), (8, 2.5)).marked(
        spot(FLESH, (9, 0, 0), 4.2),
        spot(BLACK, (8, 0, 0), 2.2),
        spot(RED_LIGHT, (7, 2.8, 4.2), 1.5),
        spot(RED_LIGHT, (5.6, 5, 2), 1.1),
    )
    fang = tube(BONE, 3, (9, 0, 4.2, 1.2), (13.5, 0, 4.2, 0.9), (16, 0, 1.8, 0)).opened()
    abdomen = barrel(SAC, 6, (0, 3), (-5, 7.5), (-13, 7.5), (-20, 2)).marked(
        slots(SHELL, "x", 3, x=(-21, 0))
    )
    thigh = column(SHELL, DIAMOND, (0, 2, 1.8), (-13, 3.2, 2.4), (-21, 1.6, 1.6)).marked(
        patch(BLACK, z=(-11, -8))
    )
    shin = column(GUNMETAL, DIAMOND, (3, 0, 0), (-3, 2.8, 2.2), (-19, 0.4, 0.4)).marked(
        patch(SHELL, z=(-7, 4))
    )
    body = {
        "body": thorax,
        "head": head + fang.turned(roll=45).around("roll", 4),
        "tail": (abdomen + spike(STEEL, (-19, 0, 0), (-28, 0, 2), 1.8)).turned(pitch=28),
    }
    for name in LEGS:
        body |= limb(name, thigh.opened(), shin)
    return body


def _scuttle(phase: float) -> Pose:
    feet = {name: tread(phase + 0.25 * x * y, 0.24, 0.2, 0.5) for name, (x, y) in LEGS.items()}
    return Pose(**feet) + Pose(
        body=(3, 5 * wave(phase), 0),
        body_move=(0, 0, wave(2 * phase)),
        tail=(0, -12 * wave(phase), 0),
    )


def _tap(phase: float) -> Pose:
    return Pose(
        right_fore=(0, 0, 0.12 * max(wave(3 * phase), 0)),
        head=(0, 14 * wave(phase), 0),
        tail_grow=0.05 * wave(phase),
    )


def _frames() -> Frames:
    rest, struck = (
        Pose(),
        Pose(body=(-22, 15, 12), body_move=(-5, 0, 2), head=-20, left_fore=(0, 0, 0.35)),
    )
    rearing = Pose(body=-20, body_move=(1, 0, 5), head=20, tail=25)
    curled = Pose(**{name: (-0.22 * x, -0.28 * y, 0.1) for name, (x, y) in LEGS.items()})
    dead = curled + Pose(root=(0, 0, 170), tail=-35, grounded=1)
    scratching = Pose(body=(0, 0, 10), head=(0, 30, 0), left_hind=(0.4, -0.1, 0.5))
    return {
        **keys(
            {
                32: struck,
                34: struck + dead * 0.4 | Pose(grounded=1),
                36: dead,
                38: dead + curled * 0.2,
            }
        ),
        **firing(
            holding(rest, rearing, 39, 41, 52, 56),
            Pose(tail_grow=0.25, head_grow=0.15),
            range(42, 52),
        ),
        **holding(rest, struck, 57, 58, 60, 67),
        **keys({68: rest, 69: _scuttle(0.85)}),
        **loop(70, 76, _scuttle),
        **loop(83, 99, _tap),
        **adding(
            holding(rest, scratching, 100, 103, 110, 117),
            Pose(left_hind=(0.15, 0, 0.1)),
            104,
            107,
            110,
        ),
    }
