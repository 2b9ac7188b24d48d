"""A level fan of rays from the player's waist, for learning without pixels."""

import math

from ...engine.angles import RADIANS_PER_DEGREE
from ...engine.contents import Mask, Surface
from ...engine.geometry import Box, Vec3
from ...game.state import Entity
from ...game.traces import trace_line
from ...jit import Array, Struct, inline, rule
from ..labels import Label, is_shown, label_of

REACH = 2048  # units
HEADROOM = 48  # what is within this of the rays' height counts as met
OFF_SEAM = 1 / 64  # a line that runs exactly between two leaves of a door can miss both
LEAST = Box(Vec3(-8, -8, -8), Vec3(8, 8, 8))  # so that a ray can meet a rocket


class Ray(Struct):
    distance: float  # to the first thing that it meets
    label: float
    wall_distance: float  # to the level or a part of it, behind any such thing


@rule
def cast_rays(viewer: Entity, fov: float, rays: Array[Ray], first: int, count: int) -> None:
    """They run from left to right, each through the middle of an equal share of `fov` degrees."""
    world, start = viewer.world, viewer.origin
    turn = -fov / count * RADIANS_PER_DEGREE
    leftmost = viewer.player.aim.y * RADIANS_PER_DEGREE - turn * (count - 1) / 2
    heading, sine, cosine = (
        Vec3(math.cos(leftmost), math.sin(leftmost), 0),
        math.sin(turn),
        math.cos(turn),
    )
    way = heading
    for index in range(first, first + count):
        _meet_level(viewer, way, rays[index])
        way = _turned(way, sine, cosine)
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if not is_shown(entity) or entity.brush_model or entity == viewer:
            continue
        box, way = entity.box.joined(LEAST) + (entity.origin - start), heading
        if box.mins.z < HEADROOM and box.maxs.z > -HEADROOM:
            for index in range(first, first + count):
                if (distance := _distance_to(box, way)) < rays[index].distance:
                    rays[index].distance, rays[index].label = distance, label_of(entity)
                way = _turned(way, sine, cosine)


@inline
def _meet_level(viewer: Entity, way: Vec3, ray: Ray) -> None:
    start = viewer.origin + Vec3(way.y, -way.x, 0) * OFF_SEAM
    trace = trace_line(start, start + way * REACH, Mask.SOLID, viewer)
    ray.distance = ray.wall_distance = trace.fraction * REACH
    if trace.fraction < 1 and trace.entity.brush_model:
        ray.label = label_of(trace.entity)
    else:
        ray.label = Label.SKY if trace.fraction == 1 or trace.surface & Surface.SKY else Label.WALL


@inline
def _distance_to(box: Box, way: Vec3) -> float:
    """As seen from above. A box that the ray misses or starts in is out of reach."""
    across, along = 1 / (way.x or 1e-9), 1 / (way.y or 1e-9)
    x0, x1, y0, y1 = (
        box.mins.x * across,
        box.maxs.x * across,
        box.mins.y * along,
        box.maxs.y * along,
    )
    enters, leaves = max(min(x0, x1), min(y0, y1)), min(max(x0, x1), max(y0, y1))
    return enters if 0 <= enters <= leaves else REACH


@inline
def _turned(way: Vec3, sine: float, cosine: float) -> Vec3:
    return Vec3(way.x * cosine - way.y * sine, way.x * sine + way.y * cosine, 0)
