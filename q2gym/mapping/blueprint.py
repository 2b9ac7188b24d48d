"""`Blueprint`: a level described in Python. This part has the things that move and act."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Self

from .. import checks
from ..engine.contents import Surface
from ..formats.brushwork import Brush, MapEntity, Point
from .cuboids import DOWN, Cuboid, Span, X, Y, Z, around, middle
from .fittings import Fitter, Light
from .grids import carve_grid
from .layout import Layout, Place, checked_room, heading_named
from .rooms import Room, shell
from .shapes import DETAIL, MIST, SOLID, box, fitted, tiled
from .themes import LAMPS

STANDING = 25  # from the floor to the origin of a player or a monster, with a unit to spare
GRAVITY = 800
OVERLAP = 0.25  # of a door's leaves, or a line along their seam would slip through
LOOPED = 1  # as a speaker's flags
STAYS_OPEN = -1  # as a `wait`
THE_END = "end.cin"  # as a destination: a film, after which no level follows
KEYS = {"red": "key_red_key", "blue": "key_blue_key"}
COOP_OFFSETS = (0, 48), (0, -48), (-48, 0)  # ahead of the start, and to its left
SUNLIGHT = {
    "dusk": {
        "_sun_light": 190,
        "_sun_color": (1, 0.76, 0.5),
        "_sun_angle": (308, -40),
        "_sunlight2": 48,
        "_sunlight2_color": (0.8, 0.72, 1),
    },
    "night": {
        "_sun_light": 90,
        "_sun_color": (0.78, 0.9, 1),
        "_sun_angle": (120, -45),
        "_sunlight2": 44,
    },
}


class Blueprint(Layout):
    """Pass it as the `level` of a game or an environment. `docs/levels.md` is the guide.

    A place is `(x, y)`, which means on the lowest floor there and on whatever has been built on
    that; or `(x, y, z)`, where z is the height of the floor.
    """

    def __init__(self, title: str = "untitled", *, theme: str = "base", sky: str = "dusk") -> None:
        super().__init__(theme)
        self.title, self._sky = checks.text("title", title), checks.choice("sky", sky, SUNLIGHT)
        self._entities: list[MapEntity] = []
        self._bodies: list[tuple[str, Point]] = []  # which must not be stuck

    @classmethod
    def from_grid(
        cls,
        grid: str,
        legend: Mapping[str, str] | None = None,
        *,
        cell: int = 128,
        height: int = 128,
        title: str = "maze",
        theme: str = "base",
    ) -> Self:
        """A maze from text, with north at the top. The cell at the bottom left starts at (0, 0).

        `#` is wall, `.` floor, `S` the start and `E` the exit. `legend` maps other characters to
        entities' classes, or to the name of a theme for that cell.
        """
        plan = cls(title, theme=theme)
        for meaning, place in carve_grid(plan, grid, legend or {}, cell, height):
            if meaning == "start":
                plan.start(place, angle=90)
            elif meaning == "exit":
                plan.exit(place)
            else:
                plan.add(meaning, place)
        return plan

    # Things at a point.

    def add(self, classname: str, *places: Place, **keys: object) -> None:
        """A monster, an item or any other entity at each place, with the keys that a map allows."""
        if not places:
            raise ValueError(f"give the {classname} a place")
        for place in places:
            x, y, z = foot = self._foot(place)
            self._reserved.append(Cuboid.standing(foot, 64, 64))
            name = checks.text("classname", classname)
            if name.startswith(("info_player_", "monster_")):
                self._bodies.append((name, foot))
            self._entity(name, (), origin=(x, y, z + STANDING), **keys)

    def start(self, at: Place, angle: float = 0) -> None:
        """Where the player starts, and three more in co-op. At 0 it faces east, and at 90 north."""
        (x, y, z), angle = self._foot(at), checks.number("angle", angle, -360, 360)
        self.add("info_player_start", (x, y, z), angle=angle)
        cosine, sine = (round(each(math.radians(angle)), 9) for each in (math.cos, math.sin))
        for ahead, left in COOP_OFFSETS:
            east, north = round(ahead * cosine - left * sine), round(ahead * sine + left * cosine)
            body = Cuboid.standing((x + east, y + north, z), 32, 56)
            is_inside = not body.without(room._space for room in self._rooms)
            if is_inside and not any(map(body.overlaps, self._supports)):
                self.add("info_player_coop", (x + east, y + north, z), angle=angle)

    def deathmatch_start(self, at: Place, angle: float = 0) -> None:
        x, y, z = self._foot(at)
        self.add("info_player_deathmatch", (x, y, z - 1), angle=angle)  # its pad lies on the floor

    def key(self, at: Place, colour: str) -> None:
        """The "red" or the "blue" key, in a light of its colour."""
        x, y, z = self._foot(at)
        self.add(KEYS[checks.choice("colour", colour, KEYS)], (x, y, z))
        self.light((x, y, z + 56), 140, LAMPS[f"lamp_{colour}"])

    def sound(self, name: str, *places: Place) -> None:
        """A loop such as "world/fan1", which is heard within about 400 units of each place."""
        for place in places:
            x, y, z = self._foot(place)
            noise = checks.text("name", name)
            self._entity("target_speaker", origin=(x, y, z + 48), noise=noise, spawnflags=LOOPED)

    def teleporter(self, at: Place, to: Place, angle: float = 0) -> None:
        name, (x, y, z), (far_x, far_y, far_z) = self._new_name(), self._foot(at), self._foot(to)
        self.add("misc_teleporter", (x, y, z - 1), target=name)
        self.add("misc_teleporter_dest", (far_x, far_y, far_z - 1), targetname=name, angle=angle)
        self.light((x, y, z + 56), 140, LAMPS["lamp_blue"])

    # Machinery.

    def door(
        self, corridor: Room, *, key: str | None = None, name: str = "", hidden: bool = False
    ) -> None:
        """Across a level corridor. It opens for whoever comes near, unless it is locked.

        A door that needs the "red" or "blue" `key`, or that has a `name` for a button or a
        monster's `deathtarget` to fire, stays open. A `hidden` one is a wall until it is shot.
        """
        if not isinstance(corridor, Room) or not (heading := corridor._heading):
            raise ValueError(f"a door goes in what corridor() returned, not {corridor!r}")
        space, across = corridor._space, heading.across
        if hidden:
            wall = space.beyond(heading.reversed(), -8)
            brush = box(wall, self._tiled(wall, "panel"))
            self._entity("func_door", [brush], angle=-1, health=1, wait=STAYS_OPEN)
            return
        frame = space.spanning(heading.axis, *around(middle(space[heading.axis]), 16))
        keys: dict[str, object] = {"team": self._new_name(), "speed": 200}
        if key:
            name = self._lock(frame, checks.choice("key", key, KEYS))
        elif name:
            keys["message"] = "This door is opened elsewhere."
        if name:
            keys |= {"targetname": name, "wait": STAYS_OPEN}
        picture = corridor._theme.texture(f"door_{key}" if key else "door")
        paint = fitted(picture, 64, 128, edges=corridor._theme.texture("hazard"))
        for end, away in zip(frame[across], (180, 0), strict=True):
            seam = middle(frame[across]) + (OVERLAP if away else -OVERLAP)
            leaf = box(frame.spanning(across, end, seam), paint)
            self._entity("func_door", [leaf], angle=90 * across + away, lip=4, **keys)
        for side in heading, heading.reversed():
            glow = LAMPS[f"lamp_{key}" if key else "lamp"]
            self.light(frame.beyond(side, 64).centre, 110, glow)

    def button(self, at: Place, facing: str, opens: str, message: str = "") -> None:
        """On the wall that someone who stands at `at` is `facing`. It fires the name `opens`."""
        (x, y, z), heading = self._foot(at), heading_named("facing", facing)
        plate = Cuboid.standing((x, y, z + 24), 32, 32).beyond(heading, -8)
        paint = fitted(self._theme.texture("button"), 32, 32, edges=self._theme.texture("hazard"))
        keys = {"target": opens, "wait": STAYS_OPEN} | ({"message": message} if message else {})
        self._reserved.append(plate.grown(32))
        self._entity("func_button", [box(plate, paint)], angle=heading.yaw, **keys)
        self.light((x, y, z + 72), 110, LAMPS["lamp_red"])

    def lift(self, x: Span, y: Span, top: float) -> None:
        """It waits on the floor, and rises to `top` when a player steps on."""
        floor = self._foot((middle(x), middle(y)))[Z]
        shaft = self._cuboid(x, y, (floor, top))
        picture, sides = fitted(self._theme.texture("lift"), 64, 64), self._tiled(shaft, "pillar")
        piston = box(
            shaft, lambda normal, ring: (picture if normal[Z] > 0 else sides)(normal, ring)
        )
        self._reserved.append(shaft.grown(8, 64))
        self._entity("func_plat", [piston])

    def jump_pad(self, at: Place, to: Place) -> None:
        """Throws whoever steps on it so that they come down at `to`."""
        start, end = self._foot(at), self._foot(to)
        apex = max(start[Z], end[Z]) + 96
        rising, falling = (math.sqrt(2 * (apex - z) / GRAVITY) for z in (start[Z] + 16, end[Z]))
        east, north = end[X] - start[X], end[Y] - start[Y]
        onward, upward = math.hypot(east, north) / (rising + falling), GRAVITY * rising
        pitch, yaw = -math.atan2(upward, onward), math.atan2(north, east)
        angles = round(math.degrees(pitch), 1), round(math.degrees(yaw), 1), 0
        speed = round(math.hypot(onward, upward) / 10, 1)  # the game multiplies it by 10
        self._pad(start, "pad", "lamp_blue")
        self._field("trigger_push", Cuboid.standing(start, 16, 12), angles=angles, speed=speed)

    def exit(self, at: Place, to: str | None = None) -> None:
        """A glowing pad that ends the level. `to` names the next level of a campaign."""
        (x, y, z), name = self._foot(at), self._new_name()
        destination = THE_END if to is None else checks.text("to", to)
        self._pad((x, y, z), "goal", "lamp_green")
        sign = Cuboid.standing((x, y, z + 88), 48, 24)
        paint = fitted(self._theme.texture("exit"), 64, 32, glows=True)
        self._brushes.append(box(sign, paint, SOLID | DETAIL))
        for east, north in product((-22, 22), repeat=2):
            post = Cuboid.standing((x + east, y + north, z), 4, 88)
            self._brushes.append(box(post, self._tiled(post, "hazard"), MIST | DETAIL))
        self._field("trigger_multiple", Cuboid.standing((x, y, z), 48, 64), target=name)
        self.add("target_changelevel", (x, y, z), targetname=name, map=destination)

    def secret(self, room: Room) -> None:
        """Entering it counts as finding a secret."""
        name, message = self._new_name(), "You found a secret."
        self._field("trigger_once", checked_room("room", room)._space.grown(-8), target=name)
        self.add("target_secret", (*room.at(), room.floor), targetname=name, message=message)

    def trigger(
        self, x: Span, y: Span, z: Span, classname: str = "trigger_once", **keys: object
    ) -> None:
        """An unseen box, such as a `trigger_once` with a `target`, or a `trigger_hurt`."""
        self._field(classname, self._cuboid(x, y, z), **keys)

    def _lock(self, frame: Cuboid, colour: str) -> str:
        """Returns the name that is fired when a player with the key comes near."""
        lock, door = self._new_name(), f"{colour}_door_{len(self._entities)}"
        self._field("trigger_multiple", frame.grown(40), target=lock)
        place = frame.beyond(DOWN, -8).centre
        self._entity("trigger_key", origin=place, targetname=lock, target=door, item=KEYS[colour])
        return door

    def _pad(self, foot: Point, picture: str, lamp: str) -> None:
        plate = Cuboid.standing(foot, 64, 4)
        paint = fitted(self._theme.texture(picture), 64, 64, edges=self._theme.texture("hazard"))
        self._reserved.append(plate.grown(16, 64))
        self._brushes.append(box(plate, paint, SOLID | DETAIL))
        self.light((foot[X], foot[Y], foot[Z] + 48), 160, LAMPS[lamp])

    def _field(self, classname: str, cuboid: Cuboid, **keys: object) -> None:
        paint = tiled(self._theme.texture("trigger"), flags=Surface.NO_DRAW)
        self._entity(classname, [box(cuboid, paint)], **keys)

    def _entity(self, classname: str, brushes: Sequence[Brush] = (), **keys: object) -> None:
        self._entities.append(_entity(classname, brushes, keys))

    def _new_name(self) -> str:
        return f"link_{len(self._entities)}"

    def _check_free(self, classname: str, foot: Point) -> None:
        x, y, z = foot
        body = Cuboid.standing((x, y, z + 1), 32, 48)
        is_buried = any(each.holds(body.centre) for each in self._supports)
        if is_buried or body.without(room._space for room in self._rooms):
            raise ValueError(
                f"the {classname} at ({x:g}, {y:g}, {z:g}) is in a wall or a block: "
                "leave 16 units free on each side of it"
            )

    def _map_entities(self) -> list[MapEntity]:
        """What the compiler takes."""
        if not self._rooms:
            raise ValueError(f"the blueprint {self.title!r} has no room")
        for classname, foot in self._bodies:
            self._check_free(classname, foot)
        brushes, lights = shell(self._rooms) + self._brushes, list(self._lights)
        for room in self._rooms:
            fitter = Fitter(room, self._rooms, self._reserved)
            brushes += fitter.brushes
            lights += fitter.lights
        world = {"message": self.title, "sky": f"q2gym/{self._sky}", "_ambient": 12}
        lamps = [
            _light_entity(light)
            for light in lights
            if any(room._space.holds(light.origin) for room in self._rooms)
        ]
        return [
            _entity("worldspawn", brushes, world | SUNLIGHT[self._sky]),
            *self._entities,
            *lamps,
        ]


def _light_entity(light: Light) -> MapEntity:
    origin, colour = ("{:g} {:g} {:g}".format(*each) for each in (light.origin, light.colour))
    keys = {"origin": origin, "light": f"{light.strength:.0f}", "_color": colour}
    spot = {"mangle": "0 -90 0", "_cone": f"{light.cone:g}"} if light.cone else {}
    return MapEntity({"classname": "light", **keys, **spot}, (), f"the light at ({origin})")


def _entity(classname: str, brushes: Sequence[Brush], keys: Mapping[str, object]) -> MapEntity:
    texts = {name: _text(name, value) for name, value in keys.items()}
    place = f"the {classname}" + (f" at ({texts['origin']})" if "origin" in texts else "")
    return MapEntity({"classname": classname, **texts}, tuple(brushes), place)


def _text(key: str, value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(_text(key, part) for part in value)
    if not isinstance(value, str):
        return f"{checks.number(key, value, -1e9, 1e9):.9g}"
    if '"' in value:
        raise ValueError(f"the key {key} cannot hold a double quote, as {value!r} does")
    return value.replace("\n", "\\n")
