"""What flies and what flares: projectiles, fireballs, smoke and sprites."""

import math

import numpy as np

from ...formats.binary import Table
from . import guns
from .kit.assembly import PLAIN, Model, Rig, Sprite, assemble, still
from .kit.paints import (
    AMBER_LIGHT,
    BRASS,
    FLAME,
    GREEN_LIGHT,
    GUNMETAL,
    RED_LIGHT,
    WHITE,
    YELLOW_LIGHT,
    Finish,
    Livery,
    Paint,
    patch,
)
from .kit.poses import Pose
from .kit.shapes import DIAMOND, badge, ball, barrel, hull, slab, spike, symmetric
from .kit.skeletons import ROOT, Joint
from .kit.space import Point, rotation

# From white heat to smoke: the two colours of each of a fireball's skins.
COOLING = (
    (0xFFFFF0, 0xFFD850),
    (0xFFFFA0, 0xFF8010),
    (0xFFF060, 0xD84008),
    (0xFFD030, 0x881808),
    (0xFF9018, 0x381410),
    (0x984020, 0x383030),
    (0x605850, 0x302C2C),
)
FIREBALL_RUNS = (0, 14), (15, 29), (30, 48)  # of frames: two for rockets, and one for grenades
GOLDEN_ANGLE = 137.5


def bolt() -> Model:
    return still(
        hull(YELLOW_LIGHT, DIAMOND, (-12, 0, 0), (3, 1.7, 1.7), (7, 0, 0)).marked(
            patch(AMBER_LIGHT, x=(-13, -3))
        )
    )


def rocket() -> Model:
    body = barrel(WHITE, 6, (-8, 1.8), (-6, 2.4), (4, 2.4), (10, 0)).marked(
        patch(Paint(0xD83028), x=(3, 11)), patch(AMBER_LIGHT, x=(-9, -7.5))
    )
    fin = slab(GUNMETAL, 0.5, [(-2, 2), (-9, 5.5), (-7, 2)])
    return still(body + fin.around("roll", 3) + spike(FLAME, (-8, 0, 0), (-19, 0, 0), 2))


def grenade() -> Model:
    return still(
        barrel(Paint(0xE87820), 6, (-5, 3), (2, 3), (5.5, 1.2)).marked(
            patch(BRASS, x=(-6, -2.5)), patch(RED_LIGHT, x=(3.5, 6))
        )
    )


def hand_grenade() -> Model:
    return still(guns.grenade())


def tongue() -> Model:
    """One link of the parasite's, or of the medic's cable."""
    return still(
        barrel(
            Paint(0xE06878, Finish.RIBS), 4, (0, 1), (8, 1.8), (15, 1), (23, 1.8), (30, 1)
        ).opened()
    )


def screen_field() -> Model:
    return still(badge(GREEN_LIGHT, 1, symmetric((44, 12), (12, 24), (-22, 12))).at(18), 1)


def _billows(
    paint: Paint,
    count: int,
    runs: dict[tuple[int, int], tuple[float, float]],
    liveries: tuple[Livery, ...] = PLAIN,
    sides: int = 6,
) -> Model:
    """Balls that swell and drift apart. Each run of frames has a last radius, and a rise."""
    puff = ball(paint, 16, sides, sides // 2 + 1)
    skeleton = [ROOT, *(Joint(f"puff{k}") for k in range(count))]
    frames = {}
    for (first, last), (radius, rise) in runs.items():
        for frame in range(first, last + 1):
            age = (frame - first + 1.2) / (last - first + 1.2)
            size, pose = radius * (1 - (1 - age) ** 4), Pose()
            for k in range(count):
                up = 1 - 2 * (k + 0.5) / count
                x, y, z = (
                    rotation((math.degrees(-math.asin(up)), GOLDEN_ANGLE * k + 9 * first, 0))[:, 0]
                    * size
                    * (0.35 + 0.3 * age)
                )
                channels: dict[str, Point | float] = {
                    f"puff{k}": (70 * k + 60 * age, 50 * k, 0),
                    f"puff{k}_move": (x, y, z + rise * age * (1.3 + up)),
                    f"puff{k}_grow": size / 16 * (0.48 + 0.07 * (k % 3) - 0.14 * age) - 1,
                }
                pose += Pose(**channels)
            frames[frame] = pose
    apart = Pose(**{f"puff{k}_move": 999 * k for k in range(count)})
    body = {f"puff{k}": puff for k in range(count)}
    return assemble(
        body, Rig(skeleton, apart), frames, liveries, density=1.5, portrait=min(3, len(frames) - 2)
    )


def fireball() -> Model:
    liveries = tuple(
        Livery(f"stage {k}", {FLAME: Paint(hot, Finish.FIRE, cool)})
        for k, (hot, cool) in enumerate(COOLING)
    )
    return _billows(
        FLAME, 8, dict(zip(FIREBALL_RUNS, ((35, 10), (38, 7), (34, 22)), strict=True)), liveries
    )


def smoke() -> Model:
    return _billows(Paint(0xB8B8B8, Finish.FIRE, 0x707070), 3, {(0, 3): (6, 3)}, sides=4)


def spark() -> Model:
    """Where a bullet strikes."""
    star = spike(FLAME, (0, 0, 0), (2.6, 0, 1.5), 0.7, sides=3).around("yaw", 3).around("roll", 2)
    return assemble({"root": star}, Rig(), {0: Pose(), 1: Pose(root_grow=1)}, PLAIN)


def bolt_impact() -> Model:
    """A star that opens along z, which is laid along the wall's normal."""
    ray = spike(FLAME, (0, 0, 0), (8, 0, 7), 1.6, sides=3)
    star = ray.around("yaw", 5) + spike(FLAME, (0, 0, 0), (0, 0, 13), 2.5)
    return assemble(
        {"root": star},
        Rig(),
        {k: Pose(root=(0, 25 * k, 0), root_grow=0.3 * k - 0.2) for k in range(5)},
        PLAIN,
    )


def _disc(side: int) -> tuple[Table, Table]:
    """Each texel's distance from the middle, where 1 is the edge, and its bearing."""
    y, x = (np.indices((side, side)) + 0.5) * 2 / side - 1
    return np.hypot(x, y), np.arctan2(y, x)


def _plasma(side: int, seed: int, ring: float = 0, strength: float = 1) -> Table:
    """Green fire with rays: a ball, or with `ring` a shock wave of that radius."""
    radius, bearing = _disc(side)
    rays = sum(np.sin(n * bearing + seed * n * n + 3 * radius) for n in (5, 8, 13)) / 3
    heat = strength * np.clip(1 - np.abs(radius - ring) / ((1 - ring) * (0.8 + 0.2 * rays)), 0, 1)
    channels = [2.2 * heat - 0.6, 0.55 + 1.2 * heat, 2.2 * heat - 1, 3 * heat]
    picture: Table = (255 * np.clip(np.dstack(channels), 0, 1)).astype(np.uint8)
    return picture


def bfg_ball() -> Sprite:
    return Sprite([_plasma(56, seed) for seed in range(2)])


def bfg_flash() -> Sprite:
    return Sprite([_plasma(64, step, 0.15 * step, 1 - 0.15 * step) for step in range(4)])


def bfg_blast() -> Sprite:
    return Sprite([_plasma(144, step, 0.15 * step, 1 - 0.12 * step) for step in range(6)])


def bubble() -> Sprite:
    radius, bearing = _disc(16)
    glint = (np.abs(radius - 0.5) < 0.15) & (np.abs(bearing + 2.3) < 0.5)
    films = [np.where(glint, 1, (radius < edge) * (0.15 + 0.7 * radius**4)) for edge in (1, 0.9)]
    colour = np.full((16, 16, 3), (190, 225, 255))
    return Sprite([np.dstack([colour, 255 * film]).astype(np.uint8) for film in films])
