import numpy as np
import pytest

from q2gym import Game
from q2gym.builtin.pictures import DETAIL
from q2gym.formats.pictures import read_pcx
from q2gym.game.classes import ITEMS
from q2gym.render.prepare.album import Picture
from q2gym.runtime.albums import _ours as ours
from q2gym.scene.hud import PICTURE_NAMES

from ..formats.samples import pcx
from ..render.hall import blueprint, difference


def test_everything_that_overlays_ask_for_has_a_picture_of_its_own():
    pictures = ours()
    wanted = {*PICTURE_NAMES, "ch1", "conchars", "players/male/grunt.pcx", "players/female/red.pcx"}
    assert wanted | {item.icon for item in ITEMS.values() if item.icon} <= pictures.keys()
    own = [each.tobytes() for name, each in pictures.items() if "/marine/" not in name]
    assert len(set(own)) == len(own)
    for name, picture in pictures.items():
        assert (picture[..., 3] > 100).mean() > 0.07, name


def test_every_printable_character_looks_different():
    side = 8 * DETAIL
    cells = ours()["conchars"].reshape(16, side, 16, side, 4).swapaxes(1, 2).reshape(256, -1)
    codes = [*range(33, 127), *range(128 + 33, 128 + 127)]
    assert len({cells[code].tobytes() for code in codes}) == len(codes)
    assert not cells[ord(" ")].any()


def test_our_pictures_have_the_sizes_of_the_originals(demo):
    sizes = {
        name: (np.shape(picture)[:2], read_pcx(*demo.read(f"pics/{name}.pcx")).shape)
        for name, picture in ours().items()
        if f"pics/{name}.pcx" in demo
    }
    assert len(sizes) > 60
    assert {name for name, (a, b) in sizes.items() if a != (DETAIL * b[0], DETAIL * b[1])} == set()


@pytest.mark.parametrize(("scale", "zoom"), [(0.5, 1), (3, 1), (4, 1), (5, 5), (6, 2), (8, 2)])
def test_a_fine_picture_is_enlarged_only_as_far_as_it_must(scale, zoom):
    assert Picture(np.zeros((8, 8, 4)), detail=4).zoom(scale) == zoom


def test_ours_fill_in_for_only_what_the_data_lacks(tmp_path):
    for folder in "maps", "pics":
        (tmp_path / folder).mkdir()
    (tmp_path / "pics/i_health.pcx").write_bytes(pcx(np.full((24, 24), 7, np.uint8)))
    mixed, plain = Game(blueprint(), data=tmp_path), Game(blueprint())
    changed = difference(
        *(game.render((320, 240), overlays="status_bar") for game in (mixed, plain))
    )
    assert changed[216:, 50:74].any()
    changed[216:, 50:74] = 0
    assert not changed.any()


@pytest.mark.parametrize("shape", [(1, 1), (128, 120), (100, 128), (250, 250)])
def test_a_font_of_any_size_is_drawn(tmp_path, shape):
    for folder in "maps", "pics":
        (tmp_path / folder).mkdir()
    (tmp_path / "pics/conchars.pcx").write_bytes(pcx(np.indices(shape, np.uint8).sum(0) % 9))
    boards = []
    for data in tmp_path, None:
        game = Game(blueprint(), data=data, mode="deathmatch")
        game.console("score")
        boards.append(game.render((320, 240), overlays="scoreboard"))
    assert difference(*boards).any()
