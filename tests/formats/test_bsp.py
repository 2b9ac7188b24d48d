import struct

import numpy as np
import pytest

from q2gym import FormatError
from q2gym.formats.bsp import MAX_TREE_DEPTH, read_bsp
from q2gym.formats.lightmaps import NO_STYLE

from . import samples
from .samples import add_node, pack_bsp, room


def read(lumps, **options):
    return read_bsp("room.bsp", pack_bsp(lumps, **options))


@pytest.mark.parametrize("wide", [False, True])
def test_a_map_of_either_width_reads_the_same(wide):
    bsp = read(room(), wide=wide)
    assert bsp.entities == samples.ENTITIES
    assert bsp.texture_names == ["e1u1/floor1_3"] * 3
    assert (len(bsp.models), len(bsp.brushes), len(bsp.faces)) == (2, 7, 12)
    assert bsp.leaves["area"][:3].tolist() == [0, 1, 2]
    floor = [[-128, -128, 0], [-128, 128, 0], [128, 128, 0], [128, -128, 0]]
    assert bsp.corners[bsp.faces["first"][2] :][:4].tolist() == floor


def test_a_negative_edge_is_walked_backward():
    lumps = room()
    lumps["face_edges"][:4] = [[-4], [-3], [-2], [-1]]
    assert np.array_equal(read(lumps).corners[:4], read(room()).corners[[0, 3, 2, 1]])


def test_visibility_is_expanded_and_a_run_stops_at_the_end_of_its_row():
    lumps, start = room(), 4 + 8 * 24
    lumps["visibility"] = (
        struct.pack("<49i", 24, *[start, start + 3] * 24) + b"\0\2\5" + b"\7\0\xff"
    )
    bsp = read(lumps)
    assert bsp.visible.tolist() == [[0, 0, 5]] * 24
    assert bsp.audible.tolist() == [[7, 0, 0]] * 24


def test_without_visibility_everything_is_visible():
    bsp = read(room() | {"visibility": b""})
    assert bsp.leaves["cluster"][:3].tolist() == [-1, 0, 0]
    assert bsp.visible.tolist() == bsp.audible.tolist() == [[255]]


def test_a_lightmap_spans_its_face():
    floor = read(room()).lightmaps[2]
    assert (floor["width"], floor["height"], floor["first"]) == (5, 5, 30)
    assert (floor["axes"] @ [-128, 128, 0, 1]).tolist() == [0, 4]


@pytest.mark.parametrize("offset", [-1, 1, 3 * 10**6, 2**31 - 2])
def test_a_face_whose_light_is_not_in_the_file_has_none(offset):
    lumps = room()
    lumps["faces"][2][6] = offset
    assert read(lumps).lightmaps["styles"][1:4, 0].tolist() == [0, NO_STYLE, 0]


def test_a_stated_lightmap_layout_replaces_the_classic_one():
    stated = struct.pack("<2Hi8f", 2, 3, 6, *range(8)) * 12
    face = read(room(), extensions={b"DECOUPLED_LM": stated}).lightmaps[0]
    assert (face["width"], face["height"], face["first"]) == (2, 3, 2)
    assert face["axes"].ravel().tolist() == list(range(8))
    assert read(room(), extensions={b"FACENORMALS": stated}).lightmaps[0]["width"] == 5


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(
    ("lump", "row", "column", "value", "complaint"),
    [
        ("planes", 0, 0, np.nan, "normal"),
        ("planes", 0, 3, np.inf, "distance"),
        ("planes", 0, 4, 6, "type"),
        ("vertices", 0, 0, 1e20, "vertex"),
        ("nodes", 0, 0, -1, "plane of its nodes"),
        ("nodes", 0, 1, 13, "child"),
        ("nodes", 0, 2, -11, "child"),
        ("nodes", 0, 1, 6, "do not form a tree"),
        ("nodes", 1, 10, 13, "node's faces"),
        ("textures", 0, 0, np.nan, "axis"),
        ("textures", 0, 11, 3, "next frame"),
        ("faces", 0, 0, 999, "plane of its faces"),
        ("faces", 0, 2, 2**31 - 1, "edges"),
        ("faces", 0, 3, -4, "edges"),
        ("faces", 0, 4, -1, "face's texture"),
        ("leaves", 1, 1, 2, "cluster"),
        ("leaves", 1, 2, 256, "area"),
        ("leaves", 3, 12, 8, "leaf's brushes"),
        ("leaf_brushes", 0, 0, 7, "leaf's brush"),
        ("edges", 1, 0, 48, "edge's vertex"),
        ("face_edges", 0, 0, -(2**31), "an edge"),
        ("models", 1, 0, np.nan, "model's size"),
        ("models", 1, 9, 13, "model's tree"),
        ("models", 1, 11, 7, "model's faces"),
        ("brushes", 6, 1, 7, "sides"),
        ("sides", 0, 0, 999, "plane of its sides"),
        ("sides", 0, 1, -2, "side's texture"),
        ("areas", 2, 0, 2, "portals"),
        ("portals", 0, 0, 1024, "portal's number"),
        ("portals", 0, 1, 3, "portal's area"),
    ],
)
def test_every_index_and_number_is_checked(lump, row, column, value, complaint, wide):
    lumps = room()
    lumps[lump][row][column] = value
    with pytest.raises(FormatError, match=rf"^room\.bsp: .*{complaint}"):
        read(lumps, wide=wide)


def test_a_tree_too_deep_for_the_stack_is_refused():
    lumps = room()
    for _ in range(MAX_TREE_DEPTH):
        lumps["models"][0][9] = add_node(lumps, (0, 0, 1, -500), lumps["models"][0][9], -1)
    with pytest.raises(FormatError, match="deep"):
        read(lumps)


@pytest.mark.parametrize(
    ("lump", "first", "run"),
    [("nodes", 9, [0, 12]), ("brushes", 0, [0, 42]), ("faces", 2, [0, 48])],
)
def test_runs_cannot_multiply_a_small_file(lump, first, run):
    lumps = room()
    for row in lumps[lump]:
        row[first : first + 2] = run
    with pytest.raises(FormatError, match="overlap"):
        read(lumps)


def test_visibility_that_ends_early_is_refused():
    lumps = room()
    with pytest.raises(FormatError, match="visibility is cut short"):
        read(lumps | {"visibility": lumps["visibility"][:-1]})


def test_a_map_of_another_game_is_told_by_its_version():
    with pytest.raises(FormatError, match="version 46"):
        read_bsp("arena.bsp", b"IBSP\x2e\0\0\0" + bytes(200))
