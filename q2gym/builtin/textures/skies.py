"""Skies. Each is a function of direction, so the sides of its cube meet without a seam."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..relief import Field, clouds, ramp, random_values, rgb, sampled, seed_of, stored

SIDE = 256  # texels
# The middle of each side, and the directions across and down it: rt, lf, bk, ft, up, dn.
_SIDES = (
    ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    ((-1, 0, 0), (0, 1, 0), (0, 0, -1)),
    ((0, 1, 0), (1, 0, 0), (0, 0, -1)),
    ((0, -1, 0), (-1, 0, 0), (0, 0, -1)),
    ((0, 0, 1), (0, -1, 0), (1, 0, 0)),
    ((0, 0, -1), (0, -1, 0), (-1, 0, 0)),
)
Direction = tuple[float, float, float]


@dataclass(frozen=True)
class Sky:
    air: tuple[int, int, int]  # at the horizon, above it, and overhead
    sun: Direction
    sunlight: int
    cloud: int
    cloud_edge: int
    overcast: float  # in deviations of noise; 0 covers half of the sky
    stars: float
    planet: Direction
    planet_bands: tuple[int, int]
    land: int


SKIES = {
    "q2gym/dusk": Sky(
        air=(0xE08C50, 0x8C5868, 0x2C3458),
        sun=(-0.6, 0.78, 0.16),
        sunlight=0xFFB860,
        cloud=0x483448,
        cloud_edge=0xE89468,
        overcast=-0.2,
        stars=0.25,
        planet=(0.75, 0.35, 0.56),
        planet_bands=(0xE8D0B8, 0xA87868),
        land=0x281E28,
    ),
    "q2gym/night": Sky(
        air=(0x386070, 0x1C3050, 0x0C1028),
        sun=(0.3, -0.9, 0.3),
        sunlight=0x4878A0,
        cloud=0x161E30,
        cloud_edge=0x54748C,
        overcast=-0.6,
        stars=1,
        planet=(0.45, 0.7, 0.55),
        planet_bands=(0xA8D0E0, 0x4878A8),
        land=0x0C1018,
    ),
}
PLANET_RADIUS = 0.24  # the sine of half the angle that it fills


@cache
def paint_sky(name: str) -> Field:
    sky, rays, seed = SKIES[name], _rays(), seed_of(name)
    noise = clouds(seed, (256, 256), (8, 8), 6, 0.55)
    picture = _air(sky, rays, seed)
    _add_planet(picture, sky, rays, noise)
    _add_clouds(picture, sky, rays, noise)
    _add_land(picture, sky, rays, noise)
    sides = stored(picture).reshape(len(_SIDES), SIDE, SIDE, 3)
    sides.flags.writeable = False
    return sides


def _rays() -> Field:
    """[3, sides × rows, columns], of length 1."""
    steps = (np.arange(SIDE, dtype=np.float32) + 0.5) * 2 / SIDE - 1
    middle, across, down = np.array(_SIDES, np.float32).transpose(1, 2, 0)[..., None, None]
    rays = (middle + across * steps + down * steps[:, None]).reshape(3, -1, SIDE)
    unit: Field = rays / np.sqrt(_dot(rays, rays))
    return unit


def _dot(first: Field, second: Field | Direction) -> Field:
    product: Field = first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
    return product


def _unit(direction: Direction) -> Direction:
    x, y, z = direction
    length = math.sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length


def _mix(picture: Field, colours: Field, share: Field) -> None:
    picture += (colours - picture) * share


def _air(sky: Sky, rays: Field, seed: int) -> Field:
    low, middle, high = map(rgb, sky.air)
    rise = np.sqrt(np.maximum(rays[2], 0))
    picture: Field = low + (middle - low) * ramp(rise, 0.15, 0.6)
    _mix(picture, high, ramp(rise, 0.5, 0.95))
    gap = 1 - _dot(rays, _unit(sky.sun))
    picture += rgb(sky.sunlight) * (0.02 / (gap + 0.05) + ramp(gap, 0.0012, 0.0006))
    stars = ramp(random_values(seed, *rise.shape), 0.995, 1)
    picture += stars * stars * stars * ramp(rise, 0.4, 0.8) * sky.stars * 0.7
    return picture


def _add_planet(picture: Field, sky: Sky, rays: Field, noise: Field) -> None:
    centre = _unit(sky.planet)
    toward = _dot(rays, centre)
    flat = np.stack([rays[axis] - toward * centre[axis] for axis in range(3)]) / PLANET_RADIUS
    reach = np.where(toward > 0, np.sqrt(_dot(flat, flat)), 9)
    bulge = np.sqrt(np.maximum(1 - reach * reach, 0))
    normal = np.stack([flat[axis] - bulge * centre[axis] for axis in range(3)])
    daylight = ramp(_dot(normal, _unit(sky.sun)), -0.15, 0.7)
    latitude = _dot(normal, (0.35, -0.3, 0.88))
    light, dark = map(rgb, sky.planet_bands)
    bands = ramp(sampled(noise, latitude * 110, normal[0] * 9), -1.2, 1.2)
    ground = dark + (light - dark) * bands
    night = rgb(sky.air[1]) * 0.35 + rgb(sky.air[2]) * 0.55
    _mix(picture, night + (ground - night) * daylight, ramp(reach, 1.015, 0.985) * 0.92)
    picture += light * ramp(np.abs(reach - 1), 0.07, 0) * daylight * 0.15


def _add_clouds(picture: Field, sky: Sky, rays: Field, noise: Field) -> None:
    distance = 1 / (np.abs(rays[2]) + 0.18)
    rows, columns = rays[0] * distance * 46, rays[1] * distance * 26
    density = sampled(noise, rows, columns)
    sunward = sampled(noise, rows + sky.sun[0] * 2, columns + sky.sun[1] * 2)
    lit = ramp(density - sunward, -0.4, 0.7) * ramp(_dot(rays, sky.sun), -2.2, 1)
    colours = rgb(sky.cloud) + (rgb(sky.cloud_edge) - rgb(sky.cloud)) * lit
    clearing = ramp(_dot(rays, _unit(sky.planet)), 0.88, 1)
    cover = ramp(density + sky.overcast - clearing, -0.2, 1.1) * ramp(rays[2], 0.02, 0.25)
    _mix(picture, colours, cover * 0.9)


def _add_land(picture: Field, sky: Sky, rays: Field, noise: Field) -> None:
    """Three ranges of mountains, the farthest palest."""
    level = np.sqrt(rays[0] * rays[0] + rays[1] * rays[1])
    east, north = rays[0] / level, rays[1] / level
    haze, land = rgb(sky.air[0]) * 0.45 + rgb(sky.air[1]) * 0.4, rgb(sky.land)
    folds = sampled(noise, east * 150 + rays[2] * 120, north * 150 - rays[2] * 90)
    for radius, foot, nearness in ((70, 0.11, 0.35), (52, 0.05, 0.65), (36, -0.02, 0.95)):
        ridge = foot + 0.03 - np.abs(sampled(noise, east * radius, north * radius)) * 0.045
        below = ridge - rays[2]
        clear = nearness - ramp(below, 0, 0.12) * 0.18 + folds * 0.04 * ramp(rays[2], -0.6, -0.1)
        _mix(picture, haze + (land - haze) * clear, ramp(below, -0.004, 0.004))
