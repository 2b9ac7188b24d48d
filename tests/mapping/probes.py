"""Questions to a compiled level, in plain numbers."""

import numpy as np

from q2gym.assets import GameData
from q2gym.engine.collision.queries import trace_world, world_contents
from q2gym.engine.contents import Mask
from q2gym.engine.geometry import Box, Vec3

NO_DATA = GameData([])
PLAYER = (-16, -16, -24), (16, 16, 32)
POINT = (0, 0, 0), (0, 0, 0)


def vector(point):
    return Vec3(*map(float, point))


def trace(level, start, end, box=POINT, mask=Mask.PLAYER):
    return trace_world(level.geometry, vector(start), vector(end), Box(*map(vector, box)), mask)


def is_free(level, point, box=PLAYER):
    return not trace(level, point, point, box).starts_solid


def contents(level, point):
    return world_contents(level.geometry, vector(point))


def blocks_of(level, *prefixes):
    return [each for each in level.blocks if each["classname"].startswith(prefixes)]


def origin_of(block):
    return np.array(block["origin"].split(), float)


def light_on(level, point, normal=(0, 0, 1), layer=0):
    """The sample nearest to a point of a face that turns this way."""
    bsp, point = level.read_map(), np.array(point, float)
    for face, lightmap in zip(bsp.faces, bsp.lightmaps, strict=True):
        corners = bsp.corners[face["first"] :][: face["count"]]
        facing = bsp.planes["normal"][face["plane"]] * (-1 if face["reversed"] else 1)
        is_within = (corners.min(0) <= point).all() and (point <= corners.max(0)).all()
        if is_within and np.allclose(facing, normal):
            column, row = np.rint(lightmap["axes"] @ [*point, 1]).astype(int)
            width, height = int(lightmap["width"]), int(lightmap["height"])
            return bsp.light[lightmap["first"] + (layer * height + row) * width + column].astype(
                int
            )
    raise LookupError(f"no face is at {point}")
