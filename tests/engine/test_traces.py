"""The trace through a map's tree, against slow and obvious arithmetic on every brush."""

from dataclasses import astuple

import numpy as np
import pytest

from q2gym.engine.collision.queries import trace_world
from q2gym.engine.collision.sweep import MARGIN
from q2gym.engine.contents import Mask
from q2gym.engine.geometry import Box, Vec3
from q2gym.engine.loader import level_from, level_tables
from q2gym.formats.bsp import read_bsp
from tests.formats import samples

BOXES = [np.zeros((2, 3)), np.array([[-16, -16, -24], [16, 16, 32]]), np.array([[-4] * 3, [4] * 3])]
ROUNDING = 0.01  # units


def random_plane(random, point):
    normal = random.normal(size=3) if random.random() < 0.5 else np.eye(3)[random.integers(3)]
    normal /= np.linalg.norm(normal)
    return (*normal, normal @ point)


def scattered_brushes(seed, count=40, depth=7):
    """Boxes with a slanted cut, in a random tree. A leaf lists the brushes that may reach it."""
    random, lumps, boxes = np.random.default_rng(seed), samples.empty_lumps(), []
    for number in range(count):
        centre, half = random.uniform(-400, 400, 3), random.uniform(20, 120, 3)
        planes = [*samples.box_planes(centre - half, centre + half), random_plane(random, centre)]
        samples.add_brush(lumps, planes, samples.SOLID if number % 5 else samples.WATER)
        boxes.append((centre, half))

    def subtree(brushes, depth):
        if not (depth and brushes):
            contents = sum({lumps["brushes"][brush][2] for brush in brushes})
            return samples.add_leaf(lumps, contents, brushes)
        plane = random_plane(random, boxes[random.choice(brushes)][0] + random.uniform(-99, 99, 3))
        heights = {k: boxes[k][0] @ plane[:3] - plane[3] for k in brushes}
        reaches = {k: boxes[k][1] @ np.abs(plane[:3]) + 1 for k in brushes}
        sides = ([k for k in brushes if sign * heights[k] > -reaches[k]] for sign in (1, -1))
        return samples.add_node(lumps, plane, *(subtree(side, depth - 1) for side in sides))

    root = subtree(list(range(count)), depth)
    lumps["models"].append([*[-600] * 3, *[600] * 3, 0, 0, 0, root, 0, 0])
    return read_bsp("scattered", samples.pack_bsp(lumps))


class EveryBrush:
    def __init__(self, bsp, mask):
        leaves, children = [], [bsp.models["root"][0]]
        for child in children:  # the world's brushes, and not those of doors
            children.extend(bsp.nodes["children"][child] if child >= 0 else [])
            leaves.extend([bsp.leaves[-1 - child]] if child < 0 else [])
        listed = [bsp.leaf_brushes[leaf["first_brush"] :][: leaf["brush_count"]] for leaf in leaves]
        brushes = bsp.brushes[np.unique(np.concatenate(listed))]
        brushes = brushes[(brushes["contents"] & mask != 0) & (brushes["side_count"] > 0)]
        sides = np.concatenate([np.arange(first, first + count) for first, count, _ in brushes])
        planes = bsp.planes[bsp.sides["plane"][sides]]
        self.normals, self.distances = planes["normal"].astype(float), planes["distance"]
        self.firsts = np.cumsum(brushes["side_count"]) - brushes["side_count"]

    def first_contact(self, start, end, box, gap):
        """The fraction at which the box comes within `gap` of a brush, or infinity."""
        reach = np.minimum(self.normals * box[0], self.normals * box[1]).sum(1)
        height = self.normals @ start + reach - self.distances - gap
        speed = self.normals @ (end - start)
        with np.errstate(divide="ignore", invalid="ignore"):
            crossing = -height / speed
        enter = np.where(speed < 0, crossing, np.where(height > 0, np.inf, 0)).clip(min=0)
        leave = np.where(speed > 0, crossing, 1).clip(max=1)
        enter, leave = (
            np.maximum.reduceat(enter, self.firsts),
            np.minimum.reduceat(leave, self.firsts),
        )
        return enter[enter <= leave].min(initial=np.inf)


def check_traces(bsp, starts, random):
    level, brushes = level_from(level_tables(bsp)), EveryBrush(bsp, int(Mask.PLAYER))
    outcomes = set()
    for start in starts.astype(np.float32).astype(float):
        box, way = BOXES[random.integers(3)], random.normal(size=3) * random.choice([0, 30, 400])
        end = (start + way * (random.random(3) < 0.8)).astype(np.float32).astype(float)
        shape = Box(*(Vec3(*corner) for corner in box.tolist()))
        trace = trace_world(level, Vec3(*start), Vec3(*end), shape, Mask.PLAYER)
        near = brushes.first_contact(start, end, box, MARGIN + ROUNDING)
        inside = brushes.first_contact(start, end, box, -ROUNDING)
        if inside == 0:
            assert trace.starts_solid
            outcomes.add("stuck")
        elif near > 0:
            assert not trace.starts_solid
            assert min(near, 1) <= trace.fraction <= min(inside, 1)
            assert np.allclose(astuple(trace.end), start + trace.fraction * (end - start), 0, 0.01)
            assert trace.fraction == 1 or np.dot(astuple(trace.normal), end - start) < 0
            outcomes.add("free" if trace.fraction == 1 else "stopped")
    assert outcomes == {"stuck", "free", "stopped"}


@pytest.mark.parametrize("seed", range(4))
def test_a_trace_stops_at_the_first_of_scattered_brushes(seed):
    random = np.random.default_rng(seed)
    check_traces(scattered_brushes(seed), random.uniform(-500, 500, (500, 3)), random)


def test_short_traces_past_crowded_leaves_test_few_brushes_and_end_exactly_alike():
    bsp, random = scattered_brushes(0, count=150, depth=2), np.random.default_rng(0)
    tables = level_tables(bsp)
    sifted = tables["leaves"][len(bsp.leaves) :]
    assert 0 < sifted["brush_count"].mean() < bsp.leaves["brush_count"].max() / 5
    unsifted = tables | {"districts": tables["districts"][:1].repeat(len(tables["districts"]))}
    levels, stopped = (level_from(tables), level_from(unsifted)), 0
    for start in random.uniform(-500, 500, (3000, 3)):
        end = start + random.uniform(-20, 20, 3) * (random.random() < 0.9)
        shape = Box(*(Vec3(*corner) for corner in BOXES[random.integers(3)].tolist()))
        one, other = (trace_world(x, Vec3(*start), Vec3(*end), shape, Mask.PLAYER) for x in levels)
        assert one == other
        stopped += 0 < one.fraction < 1
    assert stopped > 50


@pytest.mark.parametrize("level", ["demo1", "demo2", "demo3"])
def test_a_trace_stops_at_the_first_brush_of_a_real_map(demo, level):
    bsp, random = read_bsp(*demo.read(f"maps/{level}.bsp")), np.random.default_rng(0)
    rooms = random.choice(bsp.leaves[bsp.leaves["cluster"] >= 0], 400)["bounds"]
    check_traces(bsp, random.uniform(rooms[:, :3], rooms[:, 3:]), random)
