"""Questions to a compiled level, in plain numbers."""

import numpy as np

from q2gym.engine.collision.queries import trace_world, world_contents
from q2gym.engine.contents import Mask
from q2gym.engine.geometry import Box, Vec3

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
