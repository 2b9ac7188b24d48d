"""Carries the player along its velocity, round walls and up steps."""

from typing import Annotated

from ...jit import Array, Scratch, double, inline, rule
from ..geometry import ZERO, Vec3
from ..space import Space
from .probes import fits_at, trace_player
from .state import Move

STEP_HEIGHT = 18
MIN_FLOOR_NORMAL = 0.7  # its z; anything steeper is a wall
MAX_BUMPS = 4
OVERBOUNCE = 1.01  # leaves a little speed away from a surface
STOP_SPEED = 0.1


class Contacts(Scratch):
    """The surfaces met since the player last made headway, oldest first."""

    normals: Annotated[Array[Vec3], MAX_BUMPS]
    count: int


@inline
def is_floor(normal: Vec3) -> bool:
    return double(normal.z) >= MIN_FLOOR_NORMAL


@rule
def step_and_slide(space: Space, move: Move) -> None:
    """Slide, then try again from a step higher, and keep whichever went farther."""
    start, start_velocity = move.origin, move.velocity
    _slide(space, move)
    low, low_velocity = move.origin, move.velocity

    raised = start.raised(STEP_HEIGHT)
    if not fits_at(space, move, raised):
        return
    move.origin, move.velocity = raised, start_velocity
    _slide(space, move)
    landing = trace_player(space, move, move.origin, move.origin.raised(-STEP_HEIGHT))
    high = move.origin if landing.all_solid else landing.end

    if is_floor(landing.normal) and _progress(start, high) >= _progress(start, low):
        move.origin, move.velocity = high, move.velocity.with_z(low_velocity.z)
    else:
        move.origin, move.velocity = low, low_velocity


@rule
def _slide(space: Space, move: Move) -> None:
    start_velocity, time_left = move.velocity, move.seconds
    contacts = Contacts()
    for _ in range(MAX_BUMPS):
        trace = trace_player(space, move, move.origin, move.origin + move.velocity * time_left)
        if trace.all_solid:
            move.velocity = move.velocity.with_z(0)
            return
        if trace.fraction > 0:
            move.origin = trace.end
            contacts.count = 0
        if trace.fraction == 1:
            break
        move.touch(trace.slot)
        time_left -= time_left * trace.fraction
        contacts.normals[contacts.count] = trace.normal
        contacts.count += 1
        move.velocity = _redirect(move.velocity, contacts)
        if move.velocity.dot(start_velocity) <= 0:  # turned back: stop, or it jitters in corners
            move.velocity = ZERO
            break
    if move.timer:  # so that a water jump keeps pressing against the ledge
        move.velocity = start_velocity


@rule
def _redirect(velocity: Vec3, contacts: Contacts) -> Vec3:
    """A velocity that leads into none of the surfaces."""
    for index in range(contacts.count):
        velocity = deflect(velocity, contacts.normals[index], OVERBOUNCE)
        if not _leads_into_another(velocity, contacts, index):
            return velocity
    if contacts.count != 2:
        return ZERO
    crease = contacts.normals[0].cross(contacts.normals[1])
    return crease * crease.dot(velocity)


@inline
def _leads_into_another(velocity: Vec3, contacts: Contacts, current: int) -> bool:
    for index in range(contacts.count):
        if index != current and velocity.dot(contacts.normals[index]) < 0:
            return True
    return False


@inline
def deflect(velocity: Vec3, normal: Vec3, bounce: float) -> Vec3:
    """A `bounce` of 1 slides along the surface, and 2 is a mirror."""
    along = velocity - normal * (velocity.dot(normal) * bounce)
    return Vec3(_settle(along.x), _settle(along.y), _settle(along.z))


@inline
def _settle(speed: float) -> float:
    return 0 if double(abs(speed)) < STOP_SPEED else speed


@inline
def _progress(start: Vec3, end: Vec3) -> float:
    """The squared horizontal distance."""
    way = (end - start).with_z(0)
    return way.dot(way)
