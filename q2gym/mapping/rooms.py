"""Rooms are hollows in endless rock. This gives them just enough wall to keep the rock out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from ..engine.contents import Surface
from ..formats.brushwork import Brush, Point
from .cuboids import COMPASS, DOWN, UP, Cuboid, Heading, Span, X, Y, Z
from .shapes import Coat, Paint, box, tiled
from .themes import Theme

THICKNESS = 8
TRIM = 128, 160  # heights above the floor of the band that runs round a tall room
OPEN_SKY = 64, 256  # walls stop this far below the sky, in a room of at least this height
BORDER = 32  # of a large room's floor


@dataclass(frozen=True, eq=False)
class Room:
    """A room or a corridor of a `Blueprint`."""

    _space: Cuboid
    _theme: Theme
    _sky: bool = False
    _light: float = 1
    _walls: str | None = None
    _ground: str | None = None
    _fitted: bool = True  # with pilasters, beams and the like
    _heading: Heading | None = None  # of a corridor

    def __repr__(self) -> str:
        return "<room at x=({:g}, {:g}), y=({:g}, {:g}), floor={:g}>".format(
            *self.x, *self.y, self.floor
        )

    @property
    def x(self) -> Span:
        return self._space.x

    @property
    def y(self) -> Span:
        return self._space.y

    @property
    def floor(self) -> float:
        return self._space.z[0]

    @property
    def ceiling(self) -> float:
        return self._space.z[1]

    @cached_property
    def _skyline(self) -> float:
        """Where the walls end."""
        is_open = self._sky and self._fitted and self._space.size(Z) >= OPEN_SKY[1]
        return self.ceiling - OPEN_SKY[0] * is_open

    @cached_property
    def _has_trim(self) -> bool:
        return self._space.size(Z) > TRIM[1] and not self._walls and not self._heading

    @cached_property
    def _within_border(self) -> Cuboid | None:
        """The part of a large room that the border of its floor runs round."""
        is_paved = self._fitted and not (self._ground or self._walls)
        is_large = min(self._space.size(X), self._space.size(Y)) >= 8 * BORDER
        return self._space.grown(-BORDER) if is_paved and is_large else None

    def at(self, east: float = 0.5, north: float = 0.5) -> tuple[float, float]:
        """A place in it, as shares of the way from its south-west corner."""
        (west, far_east), (south, far_north) = self.x, self.y
        return round(west + east * (far_east - west)), round(south + north * (far_north - south))


def shell(rooms: Sequence[Room]) -> list[Brush]:
    """Slabs on every side of each room, open where another room begins. None overlap."""
    taken, brushes = [room._space for room in rooms], []
    for room in rooms:
        reach = room._space.grown(THICKNESS + 1, THICKNESS + 1)
        holes = [cuboid for cuboid in taken if cuboid.overlaps(reach)]
        paint = partial(_paint, [room, *(each for each in rooms if each._space.overlaps(reach))])
        pieces = [piece for slab in _slabs(room) for piece in slab.without(holes)]
        taken += pieces
        brushes += [box(piece, paint) for piece in pieces]
    return brushes


def _slabs(room: Room) -> Iterator[Cuboid]:
    """Split wherever the texture changes."""
    space = room._space
    yield space.beyond(UP, THICKNESS)
    floor = space.beyond(DOWN, THICKNESS)
    if room._within_border:
        yield floor.grown(-BORDER)
        yield from floor.without([floor.grown(-BORDER)])
    else:
        yield floor
    cuts = [room.floor + height for height in TRIM] if room._has_trim else []
    for side in COMPASS.values():
        for bottom, top in pairwise(sorted({room.floor, *cuts, room._skyline, room.ceiling})):
            yield space.beyond(side, THICKNESS).spanning(Z, bottom, top)


def _paint(rooms: Sequence[Room], normal: Point, slab: Cuboid) -> Coat:
    """A side looks as the room that it faces says, whichever room the slab was made for."""
    (west, east), (south, north), (bottom, top) = slab
    point = (
        (west + east + normal[X] * (east - west + 2)) / 2,
        (south + north + normal[Y] * (north - south + 2)) / 2,
        (bottom + top + normal[Z] * (top - bottom + 2)) / 2,
    )
    for room in rooms:
        if room._space.holds(point):
            break
    else:
        room = rooms[0]
    return _paint_for(room._theme, _role(room, normal, point), room.floor)(normal, slab)


@lru_cache(maxsize=1024)
def _paint_for(theme: Theme, role: str, floor: float) -> Paint:
    if role == "sky":
        return tiled(theme.texture(role), flags=Surface.SKY.value)
    return tiled(theme.texture(role), base=floor + (TRIM[1] if role in ("trim", "panel") else 0))


def _role(room: Room, normal: Point, point: Point) -> str:
    if normal[Z] < 0:
        return "sky" if room._sky else "ceiling"
    if normal[Z] > 0:
        on_border = room._within_border and not room._within_border.holds(point)
        return room._ground or ("tread" if on_border else "floor")
    if point[Z] > room._skyline:
        return "sky"
    height = point[Z] - room.floor
    if not room._has_trim or height < TRIM[0]:
        return room._walls or "wall"
    return "trim" if height < TRIM[1] else "panel"
