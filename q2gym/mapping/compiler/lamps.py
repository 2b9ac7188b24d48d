"""The sources of light: entities, glowing faces, the sun and the sky."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from ...formats.binary import Table
from ...formats.brushwork import MapEntity
from ...formats.entity_text import Block, decimal_of, integer_of, vector_of
from ...formats.lightmaps import NO_STYLE
from ...jit import Double, Struct, dtype_of, inline
from .entities import origin_of
from .geometry import Vector

DEFAULT_STRENGTH = 300
DEFAULT_CONE = 10  # degrees from the axis
SOFT_RIM = 0.35  # a spot fades over this share of its angle, on each side of its rim
DOWN = (0.0, 0.0, -1.0)
FULL_LIGHT = 128  # what a `_minlight` of 1 stands for


class Shape(IntEnum):
    POINT = 0
    PATCH = 1  # part of a glowing face
    SUN = 2


class Lamp(Struct):
    shape: Shape
    style: int
    origin: Vector
    direction: Vector  # in which it shines
    colour: Vector
    reach: Double  # units; for a point, also its strength
    area: Double  # of a patch
    outer: Double  # cosines of the angles between which a spot fades
    inner: Double
    cluster: int

    @inline
    def strength_at(self, point: Vector, normal: Vector) -> Double:
        """How much of its colour falls on a surface, unless something is in the way."""
        if self.shape == Shape.SUN:
            return -normal.dot(self.direction)
        offset = self.origin - point
        distance = max(offset.length(), 1e-3)
        incidence, aim = normal.dot(offset) / distance, -self.direction.dot(offset) / distance
        if incidence <= 0 or distance >= self.reach or aim <= self.outer:
            return 0
        if self.shape == Shape.PATCH:  # as a disc, less what it would give at its reach
            disc = self.area / math.pi
            falloff = 1 / (distance * distance + disc) - 1 / (self.reach * self.reach + disc)
            return self.area * incidence * aim * falloff
        share = min((aim - self.outer) / (self.inner - self.outer), 1)
        return (self.reach - distance) * incidence * share


def entity_lamps(entities: Sequence[MapEntity]) -> Table:
    """The lights of a map, and its sun."""
    world = entities[0].keys
    targets = {each.keys.get("targetname"): each for each in reversed(entities)}
    sunward: tuple[float, ...] | None = None
    rows = []
    for entity in entities:
        keys = entity.keys
        if not keys.get("classname", "").startswith("light"):
            continue
        aim = _direction_of(keys, "mangle")
        if keys.get("target") and keys["target"] in targets:
            aim = _unit(np.subtract(origin_of(targets[keys["target"]]), origin_of(entity)))
            if keys["target"] == world.get("_sun"):  # this light only shows where the sun is
                sunward = aim
                continue
        rows.append(_point_lamp(entity, aim))
    if strength := decimal_of(_first(world, "_sun_light", "_sunlight")):
        aim = (
            _direction_of(world, "_sun_angle", "_sun_mangle", "_sunlight_mangle")
            or _unit(vector_of(world.get("_sun_vector", "")))
            or sunward
        )
        colour = tuple(strength * _tint(world, "_sun_color", "_sunlight_color"))
        rows.append((Shape.SUN, 0, DOWN, aim or DOWN, colour, 0, 0, 0, 0, 0))
    return np.array(rows, dtype_of(Lamp))


def sky_light(world: Block) -> Table:
    """What a floor gains under a wholly open sky, besides the sun."""
    tint = _tint(world, "_sunlight2_color", "_sun_color", "_sunlight_color")
    diffuse = (
        decimal_of(world.get("_sunlight2", "")) + decimal_of(world.get("_sun_diffuse", "")) / 4
    )
    light: Table = diffuse * tint + _level(world.get("_sun_ambient", ""))
    return light


def ambient_light(world: Block) -> Table:
    """What every sample gains, though less of it in corners."""
    return _level(world.get("_ambient", ""))


def least_light(keys: Block) -> Table:
    """The darkest that the faces of a model may be."""
    level = _level(keys.get("_minlight", ""))
    light: Table = level * (FULL_LIGHT if level.max() <= 1 else 1) * _tint(keys, "_minlight_color")
    return light


def _point_lamp(entity: MapEntity, aim: Sequence[float] | None) -> tuple[object, ...]:
    keys = entity.keys
    strength = decimal_of(_first(keys, "light", "_light")) or DEFAULT_STRENGTH
    style = integer_of(_first(keys, "style", "_style"))
    outer, inner = -3.0, -2.0  # every direction is inside
    if aim:
        whole_angle = decimal_of(keys.get("angle", "")) if "mangle" in keys else 0
        cone = abs(decimal_of(keys.get("_cone", "")) or whole_angle / 2) or DEFAULT_CONE
        rims = (min(max(cone, 1), 140) * (1 + way * SOFT_RIM) for way in (1, -1))
        outer, inner = (round(math.cos(math.radians(rim)), 9) for rim in rims)  # as on any platform
    colour = tuple(math.copysign(1, strength) * _tint(keys, "_color"))
    style = style if 0 <= style < NO_STYLE else 0
    origin = origin_of(entity)
    return Shape.POINT, style, origin, aim or DOWN, colour, abs(strength), 0, outer, inner, 0


def _first(keys: Block, *names: str) -> str:
    return next((keys[name] for name in names if name in keys), "")


def _level(text: str) -> Table:
    """One number for white, or three."""
    return np.maximum(vector_of(text) if len(text.split()) > 1 else [decimal_of(text)] * 3, 0.0)


def _tint(keys: Block, *names: str) -> Table:
    """A colour whose largest part is 1."""
    return _normalised(_first(keys, *names))


@lru_cache(maxsize=256)
def _normalised(text: str) -> Table:
    colour = _level(text)
    return colour / colour.max() if colour.max() else np.ones(3)


def _unit(vector: Sequence[float] | Table) -> tuple[float, ...] | None:
    length = math.sqrt(math.fsum(each * each for each in vector))
    return tuple(each / length for each in vector) if length else None


def _direction_of(keys: Block, *names: str) -> tuple[float, ...] | None:
    """From a yaw and a pitch in degrees, where a pitch of -90 is straight down."""
    if not (text := _first(keys, *names)):
        return None
    yaw, pitch, _ = map(math.radians, vector_of(text))
    direction = math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)
    return tuple(round(each, 9) for each in direction)
