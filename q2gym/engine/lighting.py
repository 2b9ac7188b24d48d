"""How bright a place is. That lights models, and decides whether monsters can spot a player."""

from ..formats.lightmaps import NO_STYLE
from ..jit import Array, inline, rule
from .geometry import ONE, ZERO, Vec3
from .level import WORLD_MODEL, Level, LitFace, is_leaf

STYLE_COUNT = 256
REACH = 2048
NO_FLOOR = Vec3(-1, -1, -1)


@rule
def light_at(level: Level, styles: Array[float], point: Vec3) -> Vec3:
    """The red, green and blue of the floor below, where 1 is a sample of 255."""
    if not len(level.light):
        return ONE
    light = _descend(level, styles, level.models[WORLD_MODEL].root, point, point.raised(-REACH))
    return ZERO if light == NO_FLOOR else light


@rule
def _descend(level: Level, styles: Array[float], child: int, start: Vec3, end: Vec3) -> Vec3:
    while not is_leaf(child):
        index, node = child, level.nodes[child]
        above, below = node.plane.height_of(start), node.plane.height_of(end)
        child, far = (node.back, node.front) if above < 0 else (node.front, node.back)
        if (above < 0) == (below < 0):
            continue
        crossing = start.toward(end, above / (above - below))
        light = _descend(level, styles, child, start, crossing)
        if light != NO_FLOOR:
            return light
        for number in range(node.faces, level.nodes[index + 1].faces):
            face = level.lit_faces[number]
            column, row = (
                crossing.dot(face.across) + face.column,
                crossing.dot(face.down) + face.row,
            )
            if 0 <= column <= face.width - 1 and 0 <= row <= face.height - 1:
                return _sample(level, styles, face, int(row) * face.width + int(column))
        child, start = far, crossing
    return NO_FLOOR


@inline
def _sample(level: Level, styles: Array[float], face: LitFace, index: int) -> Vec3:
    total, at = ZERO, 3 * (face.first + index)
    for style in face.styles:
        if style != NO_STYLE:
            total += Vec3(level.light[at], level.light[at + 1], level.light[at + 2]) * styles[style]
            at += 3 * face.width * face.height
    return total * (1 / 255)
