"""Reading `.map` files, and the ways in which users compile them."""

import contextlib
import os

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import q2gym
from q2gym import FormatError
from q2gym.cli import main

from .sources import box, compiled, entity, parsed, source, walls

CUBE = (0, 0, 0), (64, 64, 64)
PLAIN = source(walls(), entity("light", origin="0 0 128"), message="Café")


def meaning(text):
    return [(each.keys, [(b.sides, b.contents) for b in each.brushes]) for each in parsed(text)]


def only_brush(*arguments, **options):
    return parsed(source([box(*CUBE, *arguments, **options)]))[0].brushes[0]


def test_sides_face_outward():
    planes = {(side.normal, side.distance) for side in only_brush().sides}
    assert {((0, 0, 1), 64), ((-1, 0, 0), 0)} <= planes


def test_both_formats_lay_a_texture_alike():
    classic = only_brush(rest="8 4 90 2 0.5").sides[-1]
    valve = only_brush(rest="[ 0 1 0 8 ] [ 1 0 0 4 ] 90 2 0.5").sides[-1]
    assert np.allclose(classic.axes, [(0, 0.5, 0, 8), (2, 0, 0, 4)])
    assert classic == valve


@pytest.mark.parametrize(
    ("texture", "rest", "contents", "flags"),
    [
        ("e1u1/floor", "", 0x1, 0),
        ("e1u1/floor", "32 8 0", 0x20, 0x8),
        ("e1u1/floor", "0 16 0", 0x10000002, 0x10),
        ("e1u1/clip", "", 0x30000, 0x80),
        ("e1u1/sky1", "", 0x1, 0x84),
        ("q2gym/common/lava", "", 0x8, 0x9),
    ],
)
def test_contents_come_from_the_numbers_or_else_from_the_name(texture, rest, contents, flags):
    read = only_brush(texture, rest=f"0 0 0 1 1 {rest}")
    assert (read.contents, read.sides[0].flags) == (contents, flags)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n{", "\n// brush\n\n\t{").rstrip().encode(),
        PLAIN.replace("q2gym/base/wall", r"textures\Q2GYM\base\wall.wal").encode(),
    ],
    ids=["windows", "old mac", "utf-16", "comments", "paths"],
)
def test_the_way_that_a_file_was_saved_changes_nothing(saved):
    assert meaning(saved) == meaning(PLAIN)


def test_a_layer_that_is_omitted_from_export_is_left_out():
    keys = {"_tb_type": "_tb_layer", "_tb_id": 2, "_tb_layer_omit_from_export": 1}
    extra = entity("func_group", box(*CUBE), **keys) + entity("light", _tb_layer=2)
    assert meaning(PLAIN + extra) == meaning(PLAIN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0 0 0 1 1", "0 0 0 0,5 1", "line 5: '0,5' .* with a point"),
        ("0 0 0 1 1", "0 0 0", "line 5: .* 5 or 8 numbers, not 3"),
        ("( -272", "( nan", "line 5: nan .* out of range"),
        ("{\n(", "{\nbrushDef\n(", "line 5: .*Quake III"),
        ('"worldspawn"', '"func_wall"', "no worldspawn"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    with pytest.raises(FormatError, match=message):
        parsed(PLAIN.replace(old, new, 1))


@given(st.integers(0, len(PLAIN)), st.integers(0, 30), st.text('{}()[]"-.19e \n', max_size=4))
def test_a_damaged_source_compiles_or_is_refused(place, lost, gained):
    with contextlib.suppress(FormatError):
        level = compiled(PLAIN[:place] + gained + PLAIN[place + lost :], draft=True)
        assert len(level.read_map().faces)


def test_a_source_is_compiled_once_and_again_when_it_changes(tmp_path, capsys):
    path = tmp_path / "mine.map"
    path.write_text(PLAIN.replace("Café", "one"))
    assert [q2gym.Game(path).title, q2gym.Game(str(path)).title] == ["one", "one"]
    assert capsys.readouterr().err.count(f"q2gym: compiling {path}\n") == 1
    path.write_text(PLAIN.replace("Café", "two"))
    os.utime(path, (0, 0))
    assert q2gym.Game(path).title == "two"


@pytest.mark.filterwarnings("ignore:.*stands in")
def test_a_side_that_states_nothing_takes_its_contents_from_the_texture(demo, tmp_path):
    path = tmp_path / "wet.map"
    path.write_text(source([*walls(), box((-256, -256, 0), (256, 256, 128), "e1u1/bluwter")]))
    game = q2gym.Game(path)
    game.step()
    assert game.player.water_level == 3


def test_the_command_writes_a_map_that_plays(tmp_path):
    (tmp_path / "mine.map").write_text(PLAIN, encoding="utf-8")
    assert CliRunner().invoke(main, ["compile", str(tmp_path / "mine.map")]).exit_code == 0
    assert q2gym.Game(tmp_path / "mine.bsp").player.origin[:2] == (-200, -200)


def test_the_command_keeps_the_last_good_build_when_the_source_leaks(tmp_path):
    (tmp_path / "mine.map").write_text(source(walls(without=["north"])))
    (tmp_path / "mine.bsp").write_bytes(b"earlier")
    result = CliRunner().invoke(main, ["compile", str(tmp_path / "mine.map")])
    assert result.exit_code == 1
    assert "the map leaks" in result.output
    assert (tmp_path / "mine.bsp").read_bytes() == b"earlier"
