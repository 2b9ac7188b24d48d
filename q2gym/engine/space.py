"""Bodies, and the index that finds those in a box. The order it finds them in decides ties."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from ..jit import Array, Long, Resident, Shared, Struct, Value, inline, kernel, lowest_bit, rule
from ..jit.simd import bits, load
from .geometry import ONE, ZERO, Box, Vec3
from .level import Level
from .visibility import Portals

MAX_BODIES = 1024


class Solid(IntEnum):
    NONE = 0
    TRIGGER = 1  # touched by overlap, and never stops a trace
    BOX = 2
    BRUSH = 3


class Body(Resident):
    """The part of an entity that takes up space. The index sees changes only when it is linked."""

    bounds: Box  # in the world and 1 larger all round, as of the last link
    rank: Long  # those that a search finds come in this order
    solid: Solid
    owner: Body  # a trace that ignores either ignores both
    is_corpse: bool  # it stops shots, but not movement
    slot: int
    link_count: int
    angles: Vec3
    box: Box  # about the origin
    size: Vec3  # as of the last link
    brush_model: int  # which of the level's it is, if any
    padding: Annotated[Array[int], 6]  # the rest shares a cache line with an entity's first fields
    in_use: bool
    listing: int  # twice its place in a roster, plus 2 for a solid or 3 for a trigger; else 0
    origin: Vec3
    old_origin: Vec3  # at the start of its turn; for a beam, the far end


class Roster(Struct):
    """Bodies in no order, and their bounds, laid out to be compared eight at a time."""

    count: int
    bodies: Annotated[Array[Body], MAX_BODIES]
    limits: Annotated[Array[float], 6 * MAX_BODIES]  # see `_seat`


class Space(Struct):
    """A level and everything that is in it now."""

    level: Shared[Level]
    nobody: Body  # never set
    link_count: Long
    portals: Portals
    rosters: Annotated[Array[Roster], 2]  # of solids and of triggers


@rule
def link(space: Space, body: Body) -> None:
    unlink(space, body)
    if not body.slot or not body.in_use:  # the world is never linked
        return
    body.size = body.box.maxs - body.box.mins
    box = body.box
    if body.solid == Solid.BRUSH and body.angles != ZERO:  # quirk: not the true radius
        radius = ONE * max(abs(box.mins).largest(), abs(box.maxs).largest())
        box = Box(-radius, radius)
    body.bounds = (box + body.origin).grown(ONE)
    if not body.link_count:
        body.old_origin = body.origin
    body.link_count += 1
    if body.solid != Solid.NONE:
        # The original keeps a list for each cell, oldest link first, and visits the cells in order.
        space.link_count += 1
        body.rank = _cell_around(space.level, body.bounds) << 56 | space.link_count
        enlist(space, body, body.solid == Solid.TRIGGER)


@inline
def enlist(space: Space, body: Body, is_trigger: bool) -> None:
    """Put it in the index, with the bounds and the rank that it has."""
    roster = space.rosters[is_trigger]
    roster.count += 1
    _seat(roster, roster.count - 1, body, is_trigger)


@rule
def unlink(space: Space, body: Body) -> None:
    if body.listing:
        is_trigger = body.listing & 1 != 0
        roster = space.rosters[is_trigger]
        roster.count -= 1
        _seat(roster, body.listing // 2 - 1, roster.bodies[roster.count], is_trigger)
        body.listing = 0


class Gather(Value):
    """The linked solids, or triggers, whose bounds touch a box. Do not link while looping."""

    bounds: Box
    triggers: bool
    body: Body  # the latest that was found
    has_more: bool

    @inline
    def advanced(self, space: Space) -> Gather:
        if not self.has_more:
            return Gather(self.bounds, self.triggers, space.nobody, has_more=False)
        body, count = _first_after(space, self.bounds, self.triggers, self.body.rank)
        return Gather(self.bounds, self.triggers, body, has_more=count > 1)


@inline
def gather(space: Space, bounds: Box, triggers: bool) -> Gather:
    """Use as `while found.body: ...; found = found.advanced(space)`."""
    body, count = _first_after(space, bounds, triggers, 0)
    return Gather(bounds, triggers, body, has_more=count > 1)


@inline
def is_alone(space: Space, body: Body, bounds: Box) -> bool:
    """Whether no other solid touches the bounds. One search then does for many small queries."""
    found = gather(space, bounds, triggers=False)
    return not found.body or (found.body == body and not found.has_more)


@kernel
def _first_after(space: Space, bounds: Box, triggers: bool, rank: Long) -> tuple[Body, int]:
    """Of the bodies in the bounds that rank after this: the first, and how many there are."""
    roster, low, high = space.rosters[triggers], bounds.mins, bounds.maxs
    first, count, limits = space.nobody, 0, roster.limits
    for place in range(0, roster.count, 64):
        lanes = 0
        for shift in range(0, min(roster.count - place, 64), 8):  # without a branch to mispredict
            at = 6 * (place + shift)
            inside = (load(limits, at) <= high.x) & (load(limits, at + 24) >= low.x)
            inside &= (load(limits, at + 8) <= high.y) & (load(limits, at + 32) >= low.y)
            inside &= (load(limits, at + 16) <= high.z) & (load(limits, at + 40) >= low.z)
            lanes |= bits(inside) << shift
        while lanes and (found := place + lowest_bit(lanes)) < roster.count:
            body, lanes = roster.bodies[found], lanes & (lanes - 1)
            if body.rank > rank and body.solid != Solid.NONE:
                first = body if not count or body.rank < first.rank else first
                count += 1
    return first, count


@inline
def _seat(roster: Roster, place: int, body: Body, is_trigger: bool) -> None:
    """Eight bodies share a row for each limit: the least x, y, z, then the greatest."""
    roster.bodies[place], body.listing = body, 2 * (place + 1) + is_trigger
    low, high, at = body.bounds.mins, body.bounds.maxs, 6 * (place & -8) + (place & 7)
    for limit in (low.x, low.y, low.z, high.x, high.y, high.z):
        roster.limits[at], at = limit, at + 8


@inline
def _cell_around(level: Level, bounds: Box) -> int:
    number = 0
    while True:
        cell = level.cells[number]
        if cell.high and bounds.mins.along(cell.axis) > cell.middle:
            number = cell.high
        elif cell.high and bounds.maxs.along(cell.axis) < cell.middle:
            number = cell.low
        else:
            return number
