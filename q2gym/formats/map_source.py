"""Map sources (`.map`) in id's format and in Valve 220, as level editors save them."""

import codecs
import math
import re
from collections.abc import Callable
from functools import cache

from ..errors import FormatError
from .brushwork import Axis, Brush, MapEntity, Point, Side
from .entity_text import Block
from .map_flags import Fill, Finish

__all__ = ["Traits", "read_map_source"]

Traits = tuple[int, int, int]  # contents, flags and value

# What special textures mean, for a side that states nothing and has no `.wal`.
TRAITS_BY_NAME: dict[str, Traits] = {
    r"clip": (Fill.CLIP, Finish.NO_DRAW, 0),
    r"hint": (0, Finish.HINT, 0),
    r"skip": (0, Finish.SKIP, 0),
    r"origin": (Fill.ORIGIN, 0, 0),
    r"trigger|nodraw": (0, Finish.NO_DRAW, 0),
    r"sky\d*": (0, Finish.SKY | Finish.NO_DRAW, 0),
    r"water": (Fill.WATER, Finish.WARP | Finish.THICK_GLASS, 0),
    r"slime": (Fill.SLIME, Finish.WARP | Finish.LIGHT, 200),
    r"lava": (Fill.LAVA, Finish.WARP | Finish.LIGHT, 400),
}
LARGEST_NUMBER = 2**32

GAP = re.compile(r"(?:[\0- \xa0\ufeff]+|(?://|[;#])[^\n]*|/\*.*?\*/)*+", re.DOTALL)
# A backslash escapes a quotation mark, unless the value would then not end, as with `"C:\maps\"`.
QUOTED = r'"((?:[^"\n]|(?<=\\)"(?![ \t]*(?:\n|//|\})))*+)"'
PAIR = re.compile(rf"{QUOTED}\s*{QUOTED}")
CORNER = r"\(([^()\n]*)\)[^\S\n]*"
SIDE = re.compile(rf'{CORNER * 3}("[^"\n]*"|\S+)([^\n(}}/;#]*)')
VALVE_AXES = re.compile(r"\s*\[([^][]*)\]\s*\[([^][]*)\](.*)")


def read_map_source(
    name: str, data: bytes, *, traits_of: Callable[[str], Traits | None] | None = None
) -> list[MapEntity]:
    """The entities as the file groups them, without layers that are marked to be left out.

    `traits_of(texture)` gives the numbers in a texture's `.wal`, for sides that state none.
    Keys, class names and textures come out in lower case.
    """
    reader = _Reader(name, _decode(data), traits_of or (lambda texture: None))
    entities = []
    while reader.peek():
        entities.append(reader.entity())
    if not entities:
        raise FormatError(f"{name}: this map has no entities; it needs at least a worldspawn")
    entities.sort(key=lambda entity: entity.keys["classname"] != "worldspawn")
    if entities[0].keys["classname"] != "worldspawn":
        raise FormatError(f"{name}: this map has no worldspawn")
    return _exported(entities)


class _Reader:
    def __init__(self, name: str, text: str, traits_of: Callable[[str], Traits | None]) -> None:
        self.name, self.text, self.position, self.line = name, text, 0, 1
        self.traits_of = cache(lambda texture: traits_of(texture) or _traits_by_name(texture))

    def error(self, problem: str, line: int = 0) -> FormatError:
        return FormatError(f"{self.name}: line {line or self.line}: {problem}")

    def unexpected(self, wanted: str) -> FormatError:
        found = self.text[self.position : self.position + 60].partition("\n")[0]
        return self.error(f"expected {wanted}, not {found!r}")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.line += match[0].count("\n")
            self.position = match.end()
        return match

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        self.take(GAP)
        return self.text[self.position : self.position + 1]

    def accept(self, brace: str) -> bool:
        found = self.peek() == brace
        self.position += found
        return found

    def entity(self) -> MapEntity:
        if self.text.startswith(("IBSP", "QBSP")):
            raise FormatError(f"{self.name}: this map is already compiled; name it .bsp")
        if not self.accept("{"):
            raise self.unexpected("{ to start an entity")
        line, brushes = self.line, []
        keys: Block = {}
        while not self.accept("}"):
            if self.accept("{"):
                brushes.append(self.brush())
            elif pair := self.take(PAIR):
                keys[pair[1].strip().lower()] = pair[2].replace('\\"', "'")
            elif self.peek():
                raise self.unexpected('"key" "value", a brush or }')
            else:
                raise self.error("this entity has no closing }", line)
        keys["classname"] = keys.get("classname", "").strip().lower()
        if not keys["classname"]:
            raise self.error("this entity has no classname", line)
        return MapEntity(keys, tuple(brushes), f"line {line}")

    def brush(self) -> Brush:
        line, sides, fills = self.line, [], []
        while not self.accept("}"):
            if match := self.take(SIDE):
                if found := self.side(match):
                    sides.append(found[0])
                    fills.append(found[1])
            elif self.text.startswith(("patchDef", "brushDef"), self.position):
                raise self.error("this is Quake III's format; save the map as a Quake II map")
            elif self.peek():
                raise self.unexpected("a side, as ( x y z ) ( x y z ) ( x y z ) texture …, or }")
            else:
                raise self.error("this brush has no closing }", line)
        if len(sides) < 4:
            raise self.error(f"a brush needs at least 4 sides, and this has {len(sides)}", line)
        return Brush(tuple(sides), _contents(fills[0], sides), f"line {line}")

    def side(self, match: re.Match[str]) -> tuple[Side, int] | None:
        """The side and its contents, unless its three points are in line."""
        points = [self.numbers(text, "a point", 3) for text in match.group(1, 2, 3)]
        texture = match[4].strip('"').replace("\\", "/").lower()
        texture = texture.removeprefix("textures/").removesuffix(".wal")
        normal = _normal_through(*points)
        if valve := VALVE_AXES.match(match[5]):
            across, down = (self.numbers(text, "a texture's axis", 4) for text in valve.group(1, 2))
            _, *rest = self.numbers(valve[3], "what follows the axes", 3, 6)
        else:
            right, lower, angle, *rest = self.numbers(match[5], "what follows the texture", 5, 8)
            u, v = _projected_axes(normal or (0, 0, 1), angle)
            across, down = [*u, right], [*v, lower]
        if not normal:
            return None
        contents, flags, value = map(int, rest[2:] or self.traits_of(texture))
        distance = math.fsum(a * b for a, b in zip(normal, points[1], strict=True))
        axes = _scaled(across, rest[0]), _scaled(down, rest[1])
        return Side(normal, distance, texture, axes, flags, value), contents

    def numbers(self, text: str, what: str, *counts: int) -> list[float]:
        numbers = []
        for word in text.split():
            try:
                numbers.append(float(word))
            except ValueError:
                advice = "; write decimals with a point" if "," in word else ""
                raise self.error(f"{word[:40]!r} in {what} is not a number{advice}") from None
            if not abs(numbers[-1]) <= LARGEST_NUMBER:
                raise self.error(f"{word[:40]} in {what} is out of range")
        if len(numbers) not in counts:
            wanted = " or ".join(map(str, counts))
            raise self.error(f"{what} must be {wanted} numbers, not {len(numbers)}")
        return numbers


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    return re.sub(r"\r+\n|\r", "\n", text)


def _traits_by_name(texture: str) -> Traits:
    for pattern, traits in TRAITS_BY_NAME.items():
        if re.fullmatch(pattern, texture.rpartition("/")[2]):
            return traits
    return 0, 0, 0


def _contents(stated: int, sides: list[Side]) -> int:
    if sides[0].flags & (Finish.HINT | Finish.SKIP):
        return 0
    if not stated & (Fill.VISIBLE | Fill.CLIP):
        stated |= Fill.SOLID
    if any(side.flags & Finish.GLASS.value for side in sides):
        stated |= Fill.TRANSLUCENT
        if stated & Fill.SOLID:
            stated = stated - Fill.SOLID | Fill.WINDOW
    return int(stated)


def _normal_through(first: list[float], middle: list[float], last: list[float]) -> Point | None:
    ax, ay, az = (a - b for a, b in zip(first, middle, strict=True))
    bx, by, bz = (a - b for a, b in zip(last, middle, strict=True))
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    length = math.sqrt(x * x + y * y + z * z)
    return (x / length, y / length, z / length) if length > 1e-9 else None


def _projected_axes(normal: Point, degrees: float) -> tuple[Point, Point]:
    """In id's format a picture is cast along whichever axis is nearest to the normal."""
    # Rounding makes right angles exact, and hides the last bit, in which platforms disagree.
    cos, sin = (round(each(math.radians(degrees)), 9) for each in (math.cos, math.sin))
    x, y, z = (round(abs(each), 9) for each in normal)
    if z >= max(x, y):
        return (cos, sin, 0), (sin, -cos, 0)
    if x >= y:
        return (0, cos, sin), (0, sin, -cos)
    return (cos, 0, sin), (sin, 0, -cos)


def _scaled(axis: list[float], scale: float) -> Axis:
    x, y, z, shift = axis
    scale = scale or 1
    return x / scale, y / scale, z / scale, shift


def _exported(entities: list[MapEntity]) -> list[MapEntity]:
    """Leave out TrenchBroom's omitted layers, with the groups and entities in them."""
    world, *others = entities
    parents = {each.keys["_tb_id"]: each for each in others if "_tb_id" in each.keys}

    def is_omitted(entity: MapEntity) -> bool:
        for _ in range(len(parents) + 1):  # groups might hold each other
            parent = entity.keys.get("_tb_group") or entity.keys.get("_tb_layer")
            if parent not in parents:
                break
            entity = parents[parent]
        layer = entity if entity.keys.get("_tb_type") == "_tb_layer" else world
        return layer.keys.get("_tb_layer_omit_from_export") == "1"

    world = MapEntity(world.keys, (), world.place) if is_omitted(world) else world
    return [world, *(each for each in others if not is_omitted(each))]
