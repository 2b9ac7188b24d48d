from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from q2gym import Camera, Game
from q2gym.assets import GameData
from q2gym.engine.contents import Surface
from q2gym.game.report import set_light
from q2gym.render.prepare import unbaked as sharing
from q2gym.render.prepare.level import scenery_tables
from q2gym.runtime.levels import load_level

from .hall import (
    DOOR,
    POOL,
    SIZE,
    YARD,
    difference,
    hall,
    new_game,
    repainted,
    stand,
    unbaked,
    wait,
)

SWITCHED_STYLE = 32
both_ways = pytest.mark.parametrize("prepare", [lambda level: level, unbaked], ids=["baked", "not"])


def view(game, **options):
    return game.render(SIZE, weapon=False, **options)


@both_ways
def test_a_light_style_dims_only_what_its_lamp_reaches(prepare):
    game, means = new_game(prepare(hall())), []
    behind = Camera((128, 256, 46), (0, 180, 0))
    far_wall = view(game, camera=behind)
    for letter in b"agm":
        set_light(game._world, SWITCHED_STYLE, letter)
        means.append(view(game)[45:65, 65:95].mean())
        assert np.array_equal(view(game, camera=behind), far_wall)
    assert means[0] + 2 < means[1] < means[2] - 2


@both_ways
def test_an_animated_texture_changes_twice_a_second(prepare):
    def animate(textures, names):
        names[1:] = ["q2gym/base/hazard"] + [names[0]] * (len(names) - 2)
        textures["next"] = 1

    game, pictures = new_game(prepare(repainted(animate))), []
    for _ in range(3):
        wait(game, 5)
        pictures.append(view(game))
    assert difference(pictures[0], pictures[1]).mean() > 5
    assert np.array_equal(pictures[0], pictures[2])


@both_ways
def test_a_flowing_texture_moves_and_a_plain_one_does_not(prepare):
    def flow(textures, names):
        textures["flags"] |= int(Surface.FLOWING)

    for level, moves in ((hall(), False), (repainted(flow), True)):
        game = new_game(prepare(level))
        before = view(game)
        game.step()
        assert (difference(before, view(game)).mean() > 1) == moves


@both_ways
def test_the_sky_shows_on_a_door_as_on_a_wall(prepare):
    def open_up(textures, names):
        textures["flags"] |= int(Surface.SKY)

    game = new_game(prepare(repainted(open_up)))
    at_door = Camera((DOOR[0], 450, 46), (0, 90, 0))
    shut, depth = view(game, camera=at_door), view(game, camera=at_door, kind="depth")
    assert (depth < 200).mean() > 0.2
    for leaf in game.entities("func_door"):
        game.remove(leaf)
    assert np.array_equal(shut, view(game, camera=at_door))


@both_ways
def test_water_ripples(prepare):
    game, above = new_game(prepare(hall())), Camera((*POOL, 64), (90, 0, 0))
    before = view(game, camera=above)
    wait(game, 7)
    assert difference(before, view(game, camera=above)).mean() > 1


def test_under_water_colours_wobble_and_depth_does_not(game):
    game.console("noclip")
    stand(game, POOL, pitch=80, z=-80)
    wait(game, 5)
    before = game.observe(("rgb", "depth"), weapon=False)
    wait(game, 10)
    after = game.observe(("rgb", "depth"), weapon=False)
    assert np.array_equal(before["depth"], after["depth"])
    assert (difference(before["rgb"], after["rgb"]) > 2).mean() > 0.05


def assert_alike(baked, plain, cameras, **options):
    for camera in cameras:
        apart = difference(*(view(game, camera=camera, **options) for game in (baked, plain)))
        assert apart.mean() < 2.5
        assert np.percentile(apart, 99) < 20
        depths = (view(game, camera=camera, kind="depth") for game in (baked, plain))
        assert np.array_equal(*depths)


@pytest.mark.parametrize("brightness", [0.5, 1, 1.6])
def test_unbaked_looks_like_baked(brightness):
    places = (400, 256), YARD, POOL
    cameras = [Camera((*at, 60), (10, yaw, 0)) for at in places for yaw in range(0, 360, 90)]
    games = new_game(), new_game(unbaked(hall()))
    assert_alike(*games, [*cameras, "overhead"], brightness=brightness)


def test_id_s_level_looks_the_same_unbaked(demo):
    level, folder = load_level(demo, "base1"), demo.sources[0]
    games = Game("base1"), Game(unbaked(level), data=folder)
    eyes = [np.add(each.origin, (0, 0, 40)) for each in games[0].entities("monster_*")[:10]]
    assert_alike(*games, [Camera(eye, (0, 36 * turn, 0)) for turn, eye in enumerate(eyes)])


def test_unbaked_levels_made_in_threads_share_their_textures():
    bsp, data = hall().read_map(), GameData([])
    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(scenery_tables, bsp, data, "unit1_", 1, 1, False) for _ in range(3)]
    first, *others = (job.result() for job in jobs)
    assert all(tables["atlas"] is first["atlas"] for tables in others)
    assert all(tables["faces"].tobytes() == first["faces"].tobytes() for tables in others)
    assert sum(table.nbytes for name, table in first.items() if name != "atlas") < 1 << 20


def test_a_full_shared_atlas_starts_again_and_spares_older_levels(monkeypatch):
    def repaint(textures, names):
        names[:] = ["q2gym/base/hazard"] * len(names)

    monkeypatch.setattr(sharing, "SHARED_CAPACITY", 256)
    first, second = new_game(unbaked(hall())), new_game(unbaked(repainted(repaint)))
    before = view(first, brightness=1.25)
    assert_alike(new_game(repainted(repaint)), second, ["first_person"], brightness=1.25)
    assert np.array_equal(view(first, brightness=1.25), before)
