"""A table of the entities that a player can see, the nearest first."""

import math

from ...engine.angles import RADIANS_PER_DEGREE, Basis, basis_of
from ...engine.contents import Mask
from ...engine.geometry import ONE, Vec3
from ...game.combat.damage import are_teammates
from ...game.state import Entity, Urge
from ...game.traces import trace_line
from ...jit import Array, Struct, inline, rule
from ...render.camera import Camera
from ..labels import Label, is_shown, label_of
from ..shots import short_way

REACH = 8192  # units
MAX_SPEED = 2000  # units a second
INSET = 2  # keeps the top of a box out of a ceiling


class Sighting(Struct):
    """Lengths and speeds are along the way that the player faces, to its right, and straight up."""

    label: float  # 0 in an empty row
    slot: float
    is_foe: float
    distance: float  # from the eye to its centre
    forward: float
    right: float
    up: float
    turn: float  # degrees to the left, and then down, that would aim at it
    tilt: float
    facing: float  # degrees to the left of straight at the player
    forward_speed: float
    right_speed: float
    up_speed: float


@rule
def list_sightings(
    viewer: Entity, camera: Camera, rows: Array[Sighting], first: int, most: int
) -> None:
    """`camera` gives the field of view, and is left aimed as the player is."""
    world, eye, count = viewer.world, viewer.eye(), 0
    camera.aim(eye, basis_of(viewer.player.aim))
    heading = basis_of(Vec3(0, viewer.player.aim.y, 0))
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if not is_shown(entity) or entity == viewer or entity.classname == "func_wall":
            continue
        distance = (entity.centre() - eye).length()
        limit = rows[first + most - 1].distance if count == most else REACH
        if distance < limit and _is_visible(viewer, camera, entity):
            place, count = first + min(count, most - 1), min(count + 1, most)
            while place > first and rows[place - 1].distance > distance:
                rows[place], place = rows[place - 1], place - 1
            _describe(viewer, heading, entity, rows[place])
    for index in range(first + count, first + most):
        rows[index].clear()


@inline
def _is_visible(viewer: Entity, camera: Camera, entity: Entity) -> bool:
    """If it is in the field of view, and nothing hides both its centre and its top."""
    centre, size = entity.centre(), entity.box.maxs - entity.box.mins
    if not camera.may_show(centre, min(size.x, size.y) / 2):
        return False
    top = centre.with_z(max(entity.origin.z + entity.box.maxs.z - INSET, centre.z))
    return _reaches(viewer, centre, entity) or _reaches(viewer, top, entity)


@inline
def _reaches(viewer: Entity, point: Vec3, entity: Entity) -> bool:
    trace = trace_line(viewer.eye(), point, Mask.OPAQUE, viewer)
    return trace.fraction == 1 or trace.entity == entity


@rule
def _describe(viewer: Entity, heading: Basis, entity: Entity, row: Sighting) -> None:
    way, aim, label = entity.centre() - viewer.eye(), viewer.player.aim, label_of(entity)
    row.label, row.slot, row.distance = label, entity.slot, way.length()
    row.is_foe = _is_foe(viewer, entity, label)
    row.forward, row.right, row.up = way.dot(heading.forward), way.dot(heading.right), way.z
    bearing = math.atan2(way.y, way.x) / RADIANS_PER_DEGREE
    row.turn, row.facing = short_way(bearing - aim.y), short_way(entity.angles.y - bearing - 180)
    dip = math.atan2(-way.z, way.with_z(0).length()) / RADIANS_PER_DEGREE
    row.tilt = short_way(dip - aim.x)
    # Monsters walk in steps, and have no velocity meanwhile.
    velocity = (entity.origin - entity.old_origin) * 10 if entity.is_monster else entity.velocity
    velocity = Vec3(velocity.dot(heading.forward), velocity.dot(heading.right), velocity.z)
    velocity = velocity.clamped(ONE * -MAX_SPEED, ONE * MAX_SPEED)
    row.forward_speed, row.right_speed, row.up_speed = velocity.x, velocity.y, velocity.z


@inline
def _is_foe(viewer: Entity, entity: Entity, label: Label) -> bool:
    if label == Label.PLAYER:
        return viewer.world.deathmatch and not are_teammates(viewer, entity)
    return label >= Label.MONSTER and Urge.FRIENDLY not in entity.mind.urges
