"""What a room gets without being asked: lamps, pilasters, beams, door frames and a skyline."""

from collections.abc import Sequence
from itertools import cycle, product
from typing import NamedTuple

from ..formats.brushwork import Brush, Point
from .cuboids import COMPASS, UP, Cuboid, Heading, Span, X, Y, Z, around, middle, point_on
from .rooms import Room
from .shapes import DETAIL, SOLID, Paint, box, crag, fitted, loft, tiled, wedge
from .themes import LAMPS, Colour

BAY = 256  # about this far between lamps, and between pilasters
PILASTER = 56, 12  # the width and the depth; its flanks slant, so that players slide past
JAMB = 32, 8
LINTEL = 16
SCONCE_HEIGHT = 96
COVE = 32
TURRET = 72, 40
LEAST_FITTED_HEIGHT = 160
LEAST_FRAMED_WIDTH = 128  # narrower corridors may be secret
CRAG_SPACING = 176
CRAGS = (88, 0), (72, 48), (104, 24), (64, 56), (96, 8)  # each one's radius, and its gap to the sky
POOL_OF_LIGHT = 115  # what a ceiling lamp gives the floor below it


class Light(NamedTuple):
    origin: Point
    strength: float  # the distance that it reaches
    colour: Colour
    cone: float = 0  # degrees from straight down, for a spot


class Fitter:
    """Leaves out whatever would stand in a doorway or in one of the `reserved` boxes."""

    def __init__(self, room: Room, rooms: Sequence[Room], reserved: Sequence[Cuboid]) -> None:
        self.room, self.space = room, room._space
        self.walls = self.space.spanning(Z, room.floor, room._skyline)
        reach = self.space.grown(2, 2)
        self.neighbours = [
            each
            for each in rooms
            if each is not room and each._walls != "sky" and each._space.overlaps(reach)
        ]
        self.reserved = [each for each in reserved if each.overlaps(self.space)]
        self.obstacles = [each._space.grown(2, 2) for each in self.neighbours] + self.reserved
        self.brushes: list[Brush] = []
        self.lights: list[Light] = []
        if room._light and not room._sky:
            self._hang_lamps()
        if room._heading:
            self._vault(room._heading)
        elif room._fitted and room._walls:
            self._line_cliffs()
        elif room._fitted and self.space.size(Z) >= LEAST_FITTED_HEIGHT:
            for side in COMPASS.values():
                self._frame_doorways(side)
                self._line_wall(side)
            self._bevel_corners()
            if not room._sky:
                self._span_beams()

    def _hang_lamps(self) -> None:
        """Each throws a pool of light on the floor, and a halo on the ceiling."""
        room, height = self.room, self.space.size(Z)
        lamp, width = room._theme.ceiling_lamp, 32 if room._heading else 64
        if min(self.space.size(X), self.space.size(Y)) < width + 16:
            return
        level = room._light * room._theme.lamp_power
        spread = min(height, 224) / height  # narrower from higher up, so that pools stay apart
        for x, y in product(_bay_centres(room.x), _bay_centres(room.y)):
            housing = Cuboid.standing((x, y, room.ceiling - 4), width, 4)
            if self._is_clear(housing):
                self._add_lamp(housing, lamp)
            place, strength = (x, y, room.ceiling - 8), height + POOL_OF_LIGHT * level - 8
            self.lights.append(Light(place, strength, LAMPS[lamp], round(36 * spread)))
            self.lights.append(Light((x, y, room.ceiling - 40), 70 + 75 * level, LAMPS[lamp]))

    def _vault(self, heading: Heading) -> None:
        if self.space.size(heading.across) >= LEAST_FRAMED_WIDTH:
            for sign in 1, -1:
                side = Heading(heading.across, sign)
                cove = self.space.beyond(side, -24).beyond(UP, -24)
                self.brushes.append(wedge(cove, side, self._paint("trim", cove.z[0]), hanging=True))

    def _frame_doorways(self, side: Heading) -> None:
        outside, wall = self.space.beyond(side, 1), self.space.beyond(side, -JAMB[1])
        for corridor in self.neighbours:
            way = corridor._space
            sides, heights = way[side.across], (max(way.z[0], self.room.floor), way.z[1])
            is_doorway = corridor._heading and way.overlaps(outside)
            if not is_doorway or way.size(side.across) < LEAST_FRAMED_WIDTH:
                continue
            frame = wall.spanning(side.across, sides[0] - JAMB[0], sides[1] + JAMB[0])
            frame = frame.spanning(Z, heights[0], heights[1] + LINTEL)
            if frame.without([self.walls]) or any(map(frame.overlaps, self.reserved)):
                continue
            for across in sides[0] - JAMB[0] / 2, sides[1] + JAMB[0] / 2:
                self._add_post(side, across, JAMB, heights)
            lintel = frame.beyond(UP, -LINTEL)
            self.brushes.append(box(lintel, self._paint("trim", lintel.z[1]), SOLID | DETAIL))
            self.obstacles.append(frame.spanning(Z, *heights))
            if self.room._light:
                glow = LAMPS[self.room._theme.ceiling_lamp]
                self.lights.append(Light(frame.beyond(side.reversed(), 96).centre, 115, glow))

    def _line_wall(self, side: Heading) -> None:
        room, cove = self.room, self.walls.beyond(side, -COVE).beyond(UP, -COVE)
        if self._is_clear(cove):
            self.brushes.append(wedge(cove, side, self._paint("trim", cove.z[0]), hanging=True))
        for across in _bay_edges(self.space[side.across]):
            bay = self.walls.spanning(side.across, *around(across, PILASTER[0]))
            if self._is_clear(bay.beyond(side, -PILASTER[1]).grown(8, -4)):
                self._add_post(side, across, PILASTER, self.walls.z)
                if room._light:
                    self._add_sconce(side, across)
            turret = self.space.spanning(side.across, *around(across, TURRET[0]))
            self._add_turret(turret.beyond(side, -TURRET[1]), room.ceiling - 24)

    def _bevel_corners(self) -> None:
        for east, north in product((1, -1), repeat=2):
            x, y = Heading(X, east), Heading(Y, north)
            corner = self.walls.beyond(x, -COVE).beyond(y, -COVE)
            if self._is_clear(corner):
                a, b = x.end_of(corner.x), y.end_of(corner.y)
                outline = (a, b), (a - east * COVE, b), (a, b - north * COVE)
                bottom, top = ([(*point, z) for point in outline] for z in corner.z)
                self.brushes.append(loft(bottom, top, self._paint("pillar", self.room.floor)))
            self._add_turret(self.space.beyond(x, -64).beyond(y, -64), self.room.ceiling)

    def _line_cliffs(self) -> None:
        shapes, paint = cycle(CRAGS), self._paint("rock", 0)
        for side in COMPASS.values():
            for across in _divisions(self.space[side.across], 2 * CRAG_SPACING):
                (radius, gap), wall = next(shapes), side.end_of(self.space[side.axis])
                foot = point_on(side.axis, wall + side.sign * radius / 8, across, self.room.floor)
                height = self.space.size(Z) - gap
                plot = Cuboid.standing(foot, 2 * radius, height)
                if self._is_clear(plot.spanning(side.across, *around(across, 4 * radius))):
                    stretch = (1, 2) if side.axis == X else (2, 1)  # along the wall
                    self.brushes.append(crag(foot, radius, height, paint, stretch))

    def _span_beams(self) -> None:
        axis = X if self.space.size(X) >= self.space.size(Y) else Y
        for along in _bay_edges(self.space[axis]):
            beam = self.space.spanning(axis, *around(along, 32)).beyond(UP, -24)
            if self._is_clear(beam):
                paint = self._paint("trim", self.room.ceiling)
                self.brushes.append(box(beam, paint, SOLID | DETAIL))

    def _add_post(self, side: Heading, across: float, size: Span, heights: Span) -> None:
        (width, depth), wall = size, side.end_of(self.space[side.axis])
        front, wide, narrow = wall - side.sign * depth, width / 2, width / 2 - depth
        outline = (wall, -wide), (front, -narrow), (front, narrow), (wall, wide)
        bottom, top = (
            [point_on(side.axis, along, across + offset, z) for along, offset in outline]
            for z in heights
        )
        self.brushes.append(loft(bottom, top, self._paint("pillar", self.room.floor)))

    def _add_sconce(self, side: Heading, across: float) -> None:
        room, z = self.room, self.room.floor + SCONCE_HEIGHT
        front = side.end_of(self.space[side.axis]) - side.sign * PILASTER[1]
        housing = self.space.spanning(side.axis, front, front - side.sign * 3)
        housing = housing.spanning(side.across, *around(across, 16)).spanning(Z, z, z + 32)
        self._add_lamp(housing, room._theme.wall_lamp)
        place = point_on(side.axis, front - side.sign * 36, across, middle(housing.z))
        self.lights.append(Light(place, 60 + 115 * room._light, LAMPS[room._theme.wall_lamp]))

    def _add_turret(self, plot: Cuboid, top: float) -> None:
        """It breaks the line of a wall against the sky."""
        turret = plot.spanning(Z, self.room._skyline - COVE, top)
        if self.room._skyline < self.room.ceiling and self._is_clear(turret):
            self.brushes.append(box(turret, self._paint("wall", turret.z[0]), SOLID | DETAIL))

    def _add_lamp(self, housing: Cuboid, lamp: str) -> None:
        self.brushes.append(lamp_brush(housing, self.room, lamp))

    def _paint(self, role: str, base: float) -> Paint:
        return tiled(self.room._theme.texture(role), base=base)

    def _is_clear(self, cuboid: Cuboid) -> bool:
        return not any(map(cuboid.overlaps, self.obstacles))


def lamp_brush(housing: Cuboid, room: Room, lamp: str) -> Brush:
    paint = fitted(room._theme.texture(lamp), 32, 32, edges=room._theme.texture("trim"))
    return box(housing, paint, SOLID | DETAIL)


def _bay_centres(span: Span) -> list[float]:
    return _divisions(span)[1::2]


def _bay_edges(span: Span) -> list[float]:
    return _divisions(span)[2:-1:2]


def _divisions(span: Span, bay: float = BAY) -> list[float]:
    """The edges and the centres of the bays in turn, on a grid of 8."""
    low, high = span
    halves = 2 * max(int((high - low) / bay + 0.5), 1)
    return [8 * round((low + (high - low) * k / halves) / 8) for k in range(halves + 1)]
