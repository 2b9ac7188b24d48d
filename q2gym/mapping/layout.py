"""The part of a blueprint that never moves: rooms, and what is built in them."""

from __future__ import annotations

import math
from collections.abc import Sequence, Sized
from dataclasses import replace
from itertools import product

from .. import checks
from ..engine.contents import Contents, Surface
from ..formats.brushwork import Brush, Point
from .cuboids import COMPASS, UP, Cuboid, Heading, Span, X, Y, Z, around, middle
from .fittings import Light, lamp_brush
from .rooms import Room
from .shapes import DETAIL, SOLID, Paint, box, column, crag, fitted, tiled, wedge
from .themes import LAMPS, THEMES, Colour, Theme

Place = Sequence[float]  # (x, y) on the lowest floor there, or (x, y, z) with z the floor's height

EXTENT = 4000  # the original's movement code reaches little farther from the origin
STEP = 16  # the tallest that players and monsters walk up
LIQUIDS = {
    "water": (Contents.WATER, Surface.WARP | Surface.THICK_GLASS, None),
    "slime": (Contents.SLIME, Surface.WARP, (0.3, 1, 0.2)),
    "lava": (Contents.LAVA, Surface.WARP, (1, 0.38, 0.1)),
}  # the contents, the surface and the glow


class Layout:
    """Lengths are in map units: a player is 32 wide and 56 tall. x runs east, and y north."""

    def __init__(self, theme: str) -> None:
        self._theme = _theme_named(theme)
        self._rooms: list[Room] = []
        self._brushes: list[Brush] = []
        self._lights: list[Light] = []
        self._supports: list[Cuboid] = []  # what things can be put on
        self._reserved: list[Cuboid] = []  # where no fitting may go

    def room(
        self,
        x: Span,
        y: Span,
        floor: float = 0,
        height: float = 192,
        *,
        sky: bool = False,
        theme: str | None = None,
        light: float = 1,
        walls: str | None = None,
        ground: str | None = None,
        plain: bool = False,
    ) -> Room:
        """Rooms that touch or overlap are open to each other.

        `light` scales its own lamps. `walls` and `ground` replace the theme's textures, and a
        `plain` room has no pilasters, beams or crags. Walls of "sky" make open air above a yard.
        """
        floor, height = _length("floor", floor, -EXTENT), _length("height", height)
        space, sky = self._cuboid(x, y, (floor, floor + height)), checks.flag("sky", sky)
        for name, texture in ("walls", walls), ("ground", ground):
            checks.text(name, texture or "")
        chosen = self._theme if theme is None else _theme_named(theme)
        brightness = checks.number("light", light, 0, 10)
        is_fitted = not checks.flag("plain", plain) and (not walls or (walls == "rock" and sky))
        self._rooms.append(Room(space, chosen, sky, brightness, walls, ground, is_fitted))
        return self._rooms[-1]

    def corridor(
        self,
        start: Room,
        end: Room,
        *,
        at: float | None = None,
        width: float = 128,
        height: float = 128,
        floor: float | None = None,
        ramp: bool = False,
    ) -> Room:
        """Straight from one room to the other, with stairs or a ramp if their floors differ.

        `at` is the x or y of its middle. With `floor`, it is level at that height instead.
        """
        heading = _heading_between(checked_room("start", start), checked_room("end", end))
        width, height = _length("width", width), _length("height", height)
        here, there = start._space[heading.across], end._space[heading.across]
        shared = max(here[0], there[0]), min(here[1], there[1])
        sides = around(8 * round(middle(shared) / 8) if at is None else at, width)
        if sides[0] < shared[0] or sides[1] > shared[1]:
            raise ValueError(
                f"a corridor over {sides} does not fit between {start} and {end}, "
                f"which face each other over {shared}"
            )
        low, high = sorted((start.floor, end.floor) if floor is None else (floor, floor))
        gap = heading.end_of(start._space[heading.axis])
        gap_end = heading.reversed().end_of(end._space[heading.axis])
        space = start._space.spanning(heading.axis, gap, gap_end).spanning(heading.across, *sides)
        space = self._cuboid(space.x, space.y, (low, high + height))
        self._rooms.append(Room(space, start._theme, _fitted=False, _heading=heading))
        if high > low:
            uphill = heading if end.floor > start.floor else heading.reversed()
            (self._slope if ramp else self._steps)(space.spanning(Z, low, high), uphill)
        return self._rooms[-1]

    def block(self, x: Span, y: Span, z: Span, texture: str = "wall", top: str = "floor") -> None:
        """A solid box: a wall, a dais, or, off the ground, a ledge or a bridge."""
        cuboid = self._cuboid(x, y, z)
        self._build(cuboid, box(cuboid, self._tiled(cuboid, texture, top), SOLID | DETAIL))

    def ledge(self, x: Span, y: Span, floor: float) -> None:
        """A thin floor, with lamps under it if there is room to stand there."""
        self.block(x, y, (floor - 16, floor), "trim", "tread")
        for place in product(_every(320, x), _every(320, y)):
            housing = Cuboid.standing((*place, floor - 18), 32, 2)
            rooms = (room for room in self._rooms if room._space.overlaps(housing))
            if (room := next(rooms, None)) and room._light and floor - room.floor >= 112:
                lamp = room._theme.ceiling_lamp
                self._brushes.append(lamp_brush(housing, room, lamp))
                self._lights.append(Light((*place, floor - 56), 160, LAMPS[lamp]))

    def stairs(self, x: Span, y: Span, z: Span, up: str) -> None:
        """They climb toward `up`, which is "north", "east", "south" or "west"."""
        self._steps(self._cuboid(x, y, z), heading_named("up", up))

    def ramp(self, x: Span, y: Span, z: Span, up: str) -> None:
        self._slope(self._cuboid(x, y, z), heading_named("up", up))

    def ladder(self, at: Place, top: float, facing: str) -> None:
        """On the wall that someone who stands at `at` is `facing`."""
        foot, heading = self._foot(at), heading_named("facing", facing)
        rungs = Cuboid.standing(foot, 32, _length("top", top, foot[Z] + 1) - foot[Z]).beyond(
            heading, -4
        )
        self._reserved.append(rungs.grown(32))
        self._brushes.append(box(rungs, self._tiled(rungs, "ladder"), SOLID | Contents.LADDER))

    def crate(self, at: Place, small: bool = False) -> None:
        """64 to a side, or 32. It stands on whatever is there."""
        size, texture = (32, "crate_small") if small else (64, "crate")
        cuboid = Cuboid.standing(self._foot(at), size, size)
        paint = fitted(self._theme.texture(texture), size, size)
        self._build(cuboid, box(cuboid, paint, SOLID | DETAIL))

    def pillar(
        self, at: Place, radius: float = 32, height: float | None = None, texture: str = "pillar"
    ) -> None:
        """Up to the ceiling, unless it has a `height`. A stout one under the sky carries lamps."""
        x, y, z = foot = self._foot(at)
        room = self._room_at((x, y, z + 1))
        height = room.ceiling - z if height is None else _length("height", height)
        radius = _length("radius", radius, 4)
        bounds = self._cuboid(around(x, 2 * radius), around(y, 2 * radius), (z, z + height))
        self._build(bounds, column(foot, radius, height, self._tiled(bounds, texture, "tread")))
        self._brushes.append(column(foot, radius + 8, 8, self._tiled(bounds, "trim")))
        if room._sky and room._light and radius >= 40 and height >= 160:
            lamp = room._theme.wall_lamp
            for side in COMPASS.values():
                housing = bounds.beyond(side, 3).spanning(Z, z + 96, z + 128)
                housing = housing.spanning(side.across, *around(foot[side.across], 16))
                self._brushes.append(lamp_brush(housing, room, lamp))
                self._lights.append(Light(housing.beyond(side, 80).centre, 200, LAMPS[lamp]))

    def boulder(self, at: Place, radius: float = 64, height: float = 96) -> None:
        """Too steep to walk up."""
        foot, paint = self._foot(at), tiled(self._theme.texture("rock"))
        radius = _length("radius", radius, 16)
        self._brushes.append(crag(foot, radius, _length("height", height), paint))

    def pool(self, x: Span, y: Span, depth: float = 32, liquid: str = "water") -> Room:
        """A pit in the floor, filled nearly to the brim with "water", "slime" or "lava"."""
        brim = self._foot((middle(x), middle(y)))[Z]
        above = self._room_at((middle(x), middle(y), brim + 1))
        space = self._cuboid(x, y, (brim - _length("depth", depth, 16), brim))
        pit = replace(above, _space=space, _sky=False, _light=0, _fitted=False, _heading=None)
        self._rooms.append(pit)
        self.flood(x, y, (brim - depth, brim - 8), liquid)
        return pit

    def flood(self, x: Span, y: Span, z: Span, liquid: str = "water") -> None:
        """Fill a box with "water", "slime" or "lava". The last two glow."""
        contents, flags, glow = LIQUIDS[checks.choice("liquid", liquid, LIQUIDS)]
        cuboid = self._cuboid(x, y, z)
        self._brushes.append(box(cuboid, tiled(self._theme.texture(liquid), flags=flags), contents))
        for east in _every(160, cuboid.x) if glow else ():
            for north in _every(160, cuboid.y):
                self._lights.append(Light((east, north, z[1] + 48), 220, glow or (1, 1, 1)))

    def light(
        self, origin: Sequence[float], strength: float = 200, colour: Colour = (1, 1, 1)
    ) -> None:
        """One more, at (x, y, z), without a lamp. It reaches as far as its `strength`."""
        x, y, z = _numbers("origin", origin, 3)
        red, green, blue = _numbers("colour", colour, 3)
        strength = checks.number("strength", strength, 1, 10_000)
        self._lights.append(Light((x, y, z), strength, (red, green, blue)))

    def _steps(self, flight: Cuboid, uphill: Heading) -> None:
        count = math.ceil(flight.size(Z) / STEP)
        if flight.size(uphill.axis) < STEP * count:
            raise ValueError(
                f"stairs that climb {flight.size(Z):g} must be at least {STEP * count} long, "
                f"not {flight.size(uphill.axis):g}"
            )
        for step in _slices(flight, uphill, count):
            paint = tiled(self._texture(step, "trim"), self._texture(step, "tread"), step.z[1])
            self._build(step, box(step, paint, SOLID | DETAIL))

    def _slope(self, bounds: Cuboid, uphill: Heading) -> None:
        if bounds.size(uphill.axis) <= bounds.size(Z):
            raise ValueError(f"a ramp that climbs {bounds.size(Z):g} must be longer than that")
        self._supports += _slices(bounds, uphill, math.ceil(bounds.size(Z) / STEP))
        self._brushes.append(wedge(bounds, uphill, self._tiled(bounds, "wall", "tread")))

    def _build(self, bounds: Cuboid, brush: Brush) -> None:
        self._supports.append(bounds)
        self._brushes.append(brush)

    def _tiled(self, cuboid: Cuboid, texture: str, top: str | None = None) -> Paint:
        return tiled(
            self._texture(cuboid, texture), top and self._texture(cuboid, top), cuboid.z[0]
        )

    def _texture(self, cuboid: Cuboid, name: str) -> str:
        """In the theme of the room that the box is in."""
        rooms = (room for room in self._rooms if room._space.overlaps(cuboid))
        theme = next((room._theme for room in rooms), self._theme)
        return theme.texture(checks.text("a texture", name))

    def _foot(self, at: Place) -> Point:
        count = 3 if isinstance(at, Sized) and len(at) == 3 else 2
        if len(place := _numbers("a place", at, count)) == 3:
            x, y, z = place
            self._room_at((x, y, z + 1))
            return x, y, z
        x, y = place
        floors = [room.floor for room in self._rooms if room._space.covers(x, y)]
        if not floors:
            raise ValueError(f"there is no room at ({x:g}, {y:g}): add the room first")
        z = min(floors)
        for bottom, top in sorted(each.z for each in self._supports if each.covers(x, y)):
            z = max(z, top) if bottom <= z else z
        return x, y, z

    def _room_at(self, point: Point) -> Room:
        for room in self._rooms:
            if room._space.holds(point):
                return room
        raise ValueError(f"there is no room at {point}: add the room first")

    def _cuboid(self, x: Span, y: Span, z: Span) -> Cuboid:
        spans = []
        for name, span in ("x", x), ("y", y), ("the height", z):
            low, high = _numbers(name, span, 2)
            if low >= high:
                raise ValueError(f"{name} must run from low to high, not from {low:g} to {high:g}")
            spans.append((low, high))
        return Cuboid(*spans)


def heading_named(argument: str, name: str) -> Heading:
    return COMPASS[checks.choice(argument, name, COMPASS)]


def _theme_named(name: str) -> Theme:
    return THEMES[checks.choice("theme", name, THEMES)]


def checked_room(name: str, room: object) -> Room:
    if not isinstance(room, Room):
        raise ValueError(f"{name} must be what room() or corridor() returned, not {room!r}")
    return room


def _length(name: str, value: object, least: float = 1) -> float:
    return checks.number(name, value, least, EXTENT)


def _numbers(name: str, values: object, count: int) -> list[float]:
    parts = checks.several(name, values, count, f"{count} numbers")
    return [checks.number(f"each part of {name}", part, -EXTENT, EXTENT) for part in parts]


def _heading_between(start: Room, end: Room) -> Heading:
    for axis in (X, Y):
        here, there = start._space[axis], end._space[axis]
        if here[1] < there[0] or there[1] < here[0]:
            return Heading(axis, 1 if here[1] < there[0] else -1)
    raise ValueError(f"{start} and {end} need no corridor, since they touch")


def _slices(flight: Cuboid, uphill: Heading, count: int) -> list[Cuboid]:
    start, (bottom, top) = uphill.reversed().end_of(flight[uphill.axis]), flight.z
    edges = [
        round(start + uphill.sign * flight.size(uphill.axis) * k / count) for k in range(count)
    ]
    edges.append(round(uphill.end_of(flight[uphill.axis])))
    return [
        flight.spanning(uphill.axis, edges[k], edges[k + 1]).spanning(
            UP.axis, bottom, round(bottom + (top - bottom) * (k + 1) / count)
        )
        for k in range(count)
    ]


def _every(spacing: float, span: Span) -> list[float]:
    count = max(round((span[1] - span[0]) / spacing), 1)
    return [round(span[0] + (span[1] - span[0]) * (k + 0.5) / count) for k in range(count)]
