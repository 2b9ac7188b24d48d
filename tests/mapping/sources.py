"""The text of small `.map` files."""

from q2gym.formats.bsp import read_bsp
from q2gym.formats.map_source import read_map_source
from q2gym.mapping.compiler import compile_map
from q2gym.runtime.levels import level_of

WALL = "q2gym/base/wall"
SIDES = "west", "east", "south", "north", "floor", "ceiling"


def box(low, high, texture=WALL, rest="0 0 0 1 1"):
    lines = []
    for axis in range(3):
        for corner, order in (low, (1, 2)), (high, (2, 1)):
            steps = [[int(k == (axis + turn) % 3) for k in range(3)] for turn in order]
            points = corner, *([a + b for a, b in zip(corner, s, strict=True)] for s in steps)
            lines.append(side(points, texture, rest))
    return brush(lines)


def side(points, texture=WALL, rest="0 0 0 1 1"):
    return " ".join("( {} {} {} )".format(*point) for point in points) + f" {texture} {rest}"


def brush(sides):
    return "\n".join(["{", *sides, "}"])


def walls(low=(-256, -256, 0), high=(256, 256, 256), without=()):
    """Six slabs round a room."""
    slabs = []
    for number, name in enumerate(SIDES):
        near, far = [each - 16 for each in low], [each + 16 for each in high]
        axis = number // 2
        (near if number % 2 else far)[axis] = (high if number % 2 else low)[axis]
        slabs += [] if name in without else [box(near, far)]
    return slabs


def entity(classname, *brushes, **keys):
    pairs = [f'"{key}" "{value}"' for key, value in {"classname": classname, **keys}.items()]
    return "\n".join(["{", *pairs, *brushes, "}"])


def source(brushes, *entities, start="-200 -200 24", **world):
    blocks = entity("worldspawn", *brushes, **world), entity("info_player_start", origin=start)
    return "\n".join([*blocks, *entities]) + "\n"


def parsed(text):
    return read_map_source("test.map", text if isinstance(text, bytes) else text.encode())


def compiled(text, **options):
    return level_of("test", read_bsp("test.bsp", compile_map("test.map", parsed(text), **options)))
