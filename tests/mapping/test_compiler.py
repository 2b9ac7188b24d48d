"""The compiler's geometry and visibility, against slow and obvious arithmetic on its input."""

import re
from itertools import product

import numpy as np
import pytest

from q2gym import FormatError
from q2gym.engine import visibility
from q2gym.engine.collision.tree import leaf_at
from q2gym.engine.contents import Contents, Mask
from q2gym.engine.level import WORLD_MODEL
from q2gym.mapping import Blueprint
from q2gym.runtime.levels import generate_level, load_level

from .probes import NO_DATA, PLAYER, blocks_of, contents, is_free, trace, vector
from .sources import box, brush, compiled, entity, parsed, side, source, walls

DETAIL, CLIP, WATER = 0x8000000, 0x30000, 0x20


def cluttered(seed):
    """A room of overlapping boxes, each with a corner cut off at a random slant."""
    random, brushes = np.random.default_rng(seed), walls()
    for number in range(16):
        centre, half = random.integers(-120, 240, 3), random.integers(12, 70, 3)
        fill = (1, 1 | DETAIL, 1 | DETAIL, WATER)[number % 4]
        rest = f"0 0 0 1 1 {fill} 0 0"
        cut = side([centre + random.integers(-9, 9, 3) * k for k in (1, 30, 30)], rest=rest)
        brushes.append(box(centre - half, centre + half, rest=rest).replace("}", f"{cut}\n}}"))
    return source(brushes, start="-230 -230 24")


def planes_of(each):
    return np.array([s.normal for s in each.sides]), np.array([s.distance for s in each.sides])


def first_contact(brushes, start, end, gap):
    nearest = 1
    for normals, distances in map(planes_of, brushes):
        heights, speeds = normals @ start - distances - gap, normals @ (end - start)
        crossings = -heights / speeds
        enter, leave = crossings[speeds < 0].max(initial=0), crossings[speeds > 0].min(initial=1)
        nearest = min(nearest, enter) if enter <= leave else nearest
    return nearest


@pytest.mark.parametrize(("seed", "draft"), [(0, False), (1, False), (2, True), (3, True)])
def test_contents_and_traces_are_those_of_the_brushes(seed, draft):
    text, random = cluttered(seed), np.random.default_rng(seed)
    level, brushes = compiled(text, draft=draft), parsed(text)[0].brushes
    solids, seen = [each for each in brushes if each.contents & Contents.SOLID], set()
    for start, end in random.uniform((-255, -255, 1), (255, 255, 255), (250, 2, 3)):
        depths = [(normals @ start - far).max() for normals, far in map(planes_of, brushes)]
        if min(map(abs, depths)) < 0.1:
            continue
        fills = {b.contents & ~DETAIL for b, deep in zip(brushes, depths, strict=True) if deep < 0}
        expected = min(fills, default=0)
        assert contents(level, start) & ~DETAIL == expected
        seen.add(expected)
        if expected != Contents.SOLID:
            early, late = (first_contact(solids, start, end, gap) for gap in (0.05, -0.01))
            assert early <= trace(level, start, end).fraction <= late
    assert {0, Contents.SOLID} <= seen


@pytest.mark.parametrize("seed", range(3))
def test_every_line_of_sight_ends_on_a_face(seed):
    level, random = compiled(cluttered(seed), draft=True), np.random.default_rng(seed)
    bsp = level.read_map()
    normals = bsp.planes["normal"][bsp.faces["plane"]] * (1 - 2.0 * bsp.faces["reversed"])[:, None]
    owners = np.repeat(np.arange(len(normals)), bsp.faces["count"])
    following = np.arange(1, len(owners) + 1)
    following[bsp.faces["first"] + bsp.faces["count"] - 1] = bsp.faces["first"]
    outward = np.cross(normals[owners], bsp.corners[following] - bsp.corners)
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    for way in random.normal(size=(200, 3)):
        end = trace(level, (-230, -230, 200), (-230, -230, 200) + way * 9000).end
        offsets = np.array([end.x, end.y, end.z]) - bsp.corners
        gaps = np.maximum((offsets * outward).sum(1), np.abs((offsets * normals[owners]).sum(1)))
        assert np.maximum.reduceat(gaps, bsp.faces["first"]).min() < 0.25


def test_a_box_slides_past_a_slanted_edge_without_meeting_an_unseen_wall():
    spike = [
        side([(0, 0, 0), (1, 0, 0), (0, 1, 0)]),
        side([(0, 0, 128), (64, 64, 0), (64, -64, 0)]),
        side([(0, 0, 128), (-64, 0, 0), (64, 64, 0)]),
        side([(0, 0, 128), (64, -64, 0), (-64, 0, 0)]),
    ]
    level = compiled(source([*walls(), brush(spike)]))
    assert not is_free(level, (0, 0, 140))
    assert is_free(level, (0, 0, 153))
    assert is_free(level, (-50, 0, 90))


def test_clip_stops_players_but_not_shots():
    level = compiled(source([*walls(), box((0, -256, 0), (16, 256, 256), "e1u1/clip")]))
    assert trace(level, (-99, 0, 99), (99, 0, 99), PLAYER).fraction < 1
    assert trace(level, (-99, 0, 99), (99, 0, 99), mask=Mask.SHOT).fraction == 1


def test_a_sealed_hollow_that_holds_no_entity_is_filled():
    level = compiled(source([*walls(), *walls((0, 0, 64), (64, 64, 128))]))
    assert contents(level, (32, 32, 96)) == contents(level, (0, 0, 280)) == Contents.SOLID


def test_an_origin_brush_becomes_the_pivot_of_its_model():
    blade, pivot = box((0, 90, 60), (128, 110, 70)), box((56, 92, 57), (72, 108, 73), "e1u1/origin")
    level = compiled(source(walls(), entity("func_rotating", blade, pivot)))
    assert blocks_of(level, "func_rotating")[0]["origin"] == "64 100 65"
    assert level.read_map().models["mins"][1] == pytest.approx((-64, -10, -5), abs=1)


def test_an_area_portal_divides_the_map():
    portal = entity("func_areaportal", box((0, -256, 0), (8, 256, 256)), targetname="gate")
    level = compiled(source(walls(), portal, entity("light", origin="100 0 100")))
    west, east = (leaf_at(level.geometry, WORLD_MODEL, vector((x, 0, 99))) for x in (-99, 99))
    assert {west.area, east.area} == {1, 2}


MAZE = """
    S...#....
    ###.#.##.
    ....#..#.
    .#####.#.
    .......#.
"""


@pytest.mark.parametrize("draft", [False, True])
def test_visibility_keeps_every_line_of_sight_and_drops_much_else(draft):
    plan = Blueprint.from_grid(MAZE)
    level = generate_level(plan, 0) if draft else load_level(NO_DATA, plan)
    portals, random = visibility.Portals(), np.random.default_rng(0)
    visibility.update_regions(level.geometry, portals)
    points = random.uniform((0, 0, 0), (9 * 128, 5 * 128, 128), (80, 3))
    points = [each for each in points if not contents(level, each)]
    kept = []
    for one, other in product(points, repeat=2):
        kept.append(visibility.may_see(level.geometry, portals, vector(one), vector(other)))
        assert kept[-1] or trace(level, one, other).fraction < 1
    assert np.mean(kept) < 0.6


@pytest.mark.parametrize(
    ("patches", "gap"),
    [
        ([], (264, 0, 128)),
        ([((256, -256, 0), (272, 100, 256)), ((256, 104, 0), (272, 256, 256))], (264, 102, 128)),
    ],
)
def test_a_leak_is_reported_with_the_line_of_an_entity_and_the_place_of_the_gap(patches, gap):
    text = source([*walls(without=["east"]), *(box(*each) for each in patches)])
    line = text[: text.index("info_player_start")].count("\n")
    with pytest.raises(FormatError, match=rf"leaks.*info_player_start \(line {line}\)") as error:
        compiled(text)
    place = re.search(r"near \((.*?)\)", str(error.value))[1].split()
    assert list(map(int, place)) == pytest.approx(gap, abs=16)


def test_detail_seals_a_map_but_a_door_does_not():
    lid = box((256, -272, -16), (272, 272, 272))
    level = compiled(source(walls(without=["east"]), entity("func_detail", lid)))
    assert trace(level, (0, 0, 99), (999, 0, 99)).end.x == pytest.approx(256, abs=0.1)
    with pytest.raises(FormatError, match="leaks"):
        compiled(source(walls(without=["east"]), entity("func_door", lid)))


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (box((64, 0, 0), (0, 64, 64)), "encloses no space"),
        (brush(box((0, 0, 0), (64, 64, 64)).split("\n")[2:-1]), "lacks a side"),
        (box((0, 0, 0), (64, 64, 64), "x" * 40), "longer than 31"),
        (box((0, 0, 0), (64, 64, 64), rest="0 0 0 0.001 1"), "scaled or shifted too far"),
    ],
)
def test_a_broken_brush_is_reported_with_its_line(broken, fault):
    text = source([*walls(), broken])
    line = text[: text.index(broken)].count("\n") + 1
    with pytest.raises(FormatError, match=rf"test.map: line {line}: .*{fault}"):
        compiled(text)
