"""Bodies, and the index that finds those in a box. The order it finds them in decides ties."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from ..jit import Array, Resident, Shared, Struct, Value, inline, lowest_bit, rule
from .geometry import ONE, ZERO, Box, Vec3
from .level import CELL_COUNT, Level
from .visibility import Portals


class Solid(IntEnum):
    NONE = 0
    TRIGGER = 1  # touched by overlap, and never stops a trace
    BOX = 2
    BRUSH = 3


class Body(Resident):
    """The part of an entity that takes up space. The index sees changes only when it is linked."""

    bounds: Box  # in the world and 1 larger all round, as of the last link
    next_in_list: Body
    previous_in_list: Body
    listing: int  # its list in `Space.lists`, or 0
    solid: Solid
    owner: Body  # a trace that ignores either ignores both
    is_corpse: bool  # it stops shots, but not movement
    in_use: bool
    slot: int
    link_count: int
    origin: Vec3
    angles: Vec3
    box: Box  # about the origin
    size: Vec3  # as of the last link
    brush_model: int  # which of the level's it is, if any
    old_origin: Vec3  # at the start of its turn; for a beam, the far end


class BodyList(Struct):
    """Oldest link first."""

    first: Body
    last: Body


class Space(Struct):
    """A level and everything that is in it now."""

    level: Shared[Level]
    nobody: Body  # never set
    occupied: Annotated[Array[int], 2]  # for solids and for triggers, a bit for each cell with any
    lists: Annotated[Array[BodyList], 2 * (CELL_COUNT + 1)]
    portals: Portals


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
        _append(space, body, _listing(_cell_around(space.level, body.bounds), _is_trigger(body)))


@rule
def unlink(space: Space, body: Body) -> None:
    if not body.listing:
        return
    bodies, before, after = space.lists[body.listing], body.previous_in_list, body.next_in_list
    if before:
        before.next_in_list = after
    else:
        bodies.first = after
    if after:
        after.previous_in_list = before
    else:
        bodies.last = before
    if not bodies.first:
        space.occupied[body.listing & 1] &= ~(1 << _cell_of(body.listing))
    body.listing = 0
    body.previous_in_list = body.next_in_list = space.nobody


class Gather(Value):
    """The linked solids, or triggers, whose bounds touch a box. Do not link while looping."""

    bounds: Box
    triggers: bool
    cells: int  # a bit for each that is still to be visited
    body: Body  # the latest that was found

    @inline
    def advanced(self, space: Space) -> Gather:
        cells, body = self.cells, self.body.next_in_list
        while body or cells:
            if not body:
                body = space.lists[_listing(lowest_bit(cells), self.triggers)].first
                cells &= cells - 1
            if body.bounds.touches(self.bounds) and body.solid != Solid.NONE:
                break
            body = body.next_in_list
        return Gather(self.bounds, self.triggers, cells, body)


@inline
def gather(space: Space, bounds: Box, triggers: bool) -> Gather:
    """Use as `while found.body: ...; found = found.advanced(space)`."""
    cells = _cells_reached(space.level, bounds) & space.occupied[triggers]
    return Gather(bounds, triggers, cells, space.nobody).advanced(space)


@rule
def _cells_reached(level: Level, bounds: Box) -> int:
    reached, pending = 0, 1
    while pending:
        number = lowest_bit(pending)
        reached, pending, cell = reached | 1 << number, pending & (pending - 1), level.cells[number]
        if cell.high:
            pending |= (bounds.maxs.along(cell.axis) > cell.middle) << cell.high
            pending |= (bounds.mins.along(cell.axis) < cell.middle) << cell.low
    return reached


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


@inline
def _append(space: Space, body: Body, listing: int) -> None:
    bodies = space.lists[listing]
    if bodies.last:
        bodies.last.next_in_list = body
    else:
        bodies.first = body
    body.listing, body.previous_in_list, bodies.last = listing, bodies.last, body
    space.occupied[listing & 1] |= 1 << _cell_of(listing)


@inline
def _is_trigger(body: Body) -> bool:
    return body.solid == Solid.TRIGGER


@inline
def _listing(cell: int, triggers: bool) -> int:
    return 2 * (cell + 1) + triggers


@inline
def _cell_of(listing: int) -> int:
    return (listing >> 1) - 1
