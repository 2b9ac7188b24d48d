"""What a room gets without being asked: lamps, pilasters, beams and coves."""

from collections.abc import Sequence
from typing import NamedTuple

from ..formats.brushwork import Brush, Point
from .cuboids import COMPASS, UP, Cuboid, Heading, Span, X, Y, Z, around, point_on
from .rooms import Room
from .shapes import DETAIL, SOLID, Paint, box, fitted, loft, tiled, wedge
from .themes import LAMPS, Colour

BAY = 256  # about this far between lamps, and between pilasters
PILASTER_WIDTH, PILASTER_DEPTH = 56, 12  # its flanks slant, so that players slide past
SCONCE_HEIGHT = 96
COVE = 32
LEAST_FITTED_HEIGHT = 160


class Light(NamedTuple):
    origin: Point
    strength: float  # the distance that it reaches
    colour: Colour


class Fitter:
    """Leaves out whatever would stand in a doorway or in one of the `reserved` boxes."""

    def __init__(self, room: Room, rooms: Sequence[Room], reserved: Sequence[Cuboid]) -> None:
        self.room, self.space = room, room._space
        others = [each._space.grown(2, 2) for each in rooms if each is not room]
        self.obstacles = [each for each in (*others, *reserved) if each.overlaps(self.space)]
        self.brushes: list[Brush] = []
        self.lights: list[Light] = []
        if not room._sky:
            self._hang_lamps()
        if room._fitted and self.space.size(Z) >= LEAST_FITTED_HEIGHT:
            for side in COMPASS.values():
                self._line_wall(side)
            if not room._sky:
                self._span_beams()

    def _hang_lamps(self) -> None:
        room, height = self.room, self.space.size(Z)
        if not room._light:
            return
        lamp = room._theme.ceiling_lamp
        width = 32 if room._heading else 64
        for x in _bay_centres(room.x):
            for y in _bay_centres(room.y):
                housing = Cuboid.standing((x, y, room.ceiling - 4), width, 4)
                if self.space.grown(-8).covers(*housing.x[:1], *housing.y[:1]):
                    if self._is_clear(housing):
                        self._add_lamp(housing, lamp)
                    strength = (0.7 * height + (70 if room._heading else 130)) * room._light
                    place = x, y, room.ceiling - max(32, height / 4)
                    self.lights.append(Light(place, strength, LAMPS[lamp]))

    def _line_wall(self, side: Heading) -> None:
        cove = self.space.beyond(side, -COVE).beyond(UP, -COVE)
        if self._is_clear(cove):
            self.brushes.append(wedge(cove, side, self._paint("trim", cove.z[0]), hanging=True))
        for across in _bay_edges(self.space[side.across]):
            bay = self.space.spanning(side.across, *around(across, PILASTER_WIDTH))
            if self._is_clear(bay.beyond(side, -PILASTER_DEPTH).grown(8, -4)):
                self._add_pilaster(side, across)

    def _add_pilaster(self, side: Heading, across: float) -> None:
        room, wall = self.room, side.end_of(self.space[side.axis])
        front, wide = wall - side.sign * PILASTER_DEPTH, PILASTER_WIDTH / 2
        narrow = wide - PILASTER_DEPTH
        outline = (wall, -wide), (front, -narrow), (front, narrow), (wall, wide)
        bottom, top = (
            [point_on(side.axis, along, across + offset, z) for along, offset in outline]
            for z in self.space.z
        )
        self.brushes.append(loft(bottom, top, self._paint("pillar", room.floor)))
        if room._light:
            lamp, z = room._theme.wall_lamp, room.floor + SCONCE_HEIGHT
            housing = self.space.spanning(side.axis, front, front - side.sign * 3)
            housing = housing.spanning(side.across, *around(across, 16)).spanning(Z, z, z + 32)
            self._add_lamp(housing, lamp)
            place = point_on(side.axis, front - side.sign * 24, across, z + 16)
            self.lights.append(Light(place, 130 * room._light, LAMPS[lamp]))

    def _span_beams(self) -> None:
        axis = X if self.space.size(X) >= self.space.size(Y) else Y
        for along in _bay_edges(self.space[axis]):
            beam = self.space.spanning(axis, *around(along, 32)).beyond(UP, -24)
            if self._is_clear(beam):
                paint = self._paint("trim", self.room.ceiling)
                self.brushes.append(box(beam, paint, SOLID | DETAIL))

    def _add_lamp(self, housing: Cuboid, lamp: str) -> None:
        theme = self.room._theme
        paint = fitted(theme.texture(lamp), 32, 32, edges=theme.texture("trim"))
        self.brushes.append(box(housing, paint, SOLID | DETAIL))

    def _paint(self, role: str, base: float) -> Paint:
        return tiled(self.room._theme.texture(role), base=base)

    def _is_clear(self, cuboid: Cuboid) -> bool:
        return not any(map(cuboid.overlaps, self.obstacles))


def _bay_centres(span: Span) -> list[float]:
    return _divisions(span)[1::2]


def _bay_edges(span: Span) -> list[float]:
    return _divisions(span)[2:-1:2]


def _divisions(span: Span) -> list[float]:
    """The edges and the centres of the bays in turn, on a grid of 8."""
    low, high = span
    halves = 2 * max(int((high - low) / BAY + 0.5), 1)
    return [8 * round((low + (high - low) * k / halves) / 8) for k in range(halves + 1)]
