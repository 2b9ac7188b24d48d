import math

import numpy as np
import pytest

from q2gym import Camera, Game, Label
from q2gym.render.output import MAX_DEPTH

from .hall import DOOR, EAST_WALL, SIZE, START, YARD, stand, still_monster


def ray_through(column, row, size, fov, angles):
    """It reaches depth 1. Written from the documented projection, without the renderer's code."""
    pitch, yaw = np.radians(angles[:2])
    forward = np.array([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), -np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    focal = size[0] / 2 / math.tan(math.radians(fov / 2))
    across, down = (column + 0.5 - size[0] / 2) / focal, (row + 0.5 - size[1] / 2) / focal
    return forward + right * across - np.cross(right, forward) * down


@pytest.mark.parametrize(("size", "fov"), [((160, 120), 90), ((83, 61), 120), ((64, 200), 40)])
def test_depth_is_in_map_units_along_the_view(game, size, fov):
    random, errors = np.random.default_rng(0), []
    for _ in range(8):
        eye = np.array([*random.uniform(64, 448, 2), random.uniform(70, 150)])
        angles = random.uniform(-60, 60), random.uniform(0, 360), 0
        depth = game.render(size, kind="depth", fov=fov, camera=Camera(eye, angles))
        for column, row in random.integers(0, size, (25, 2)):
            way = ray_through(column, row, size, fov, angles)
            trace = game.trace(eye, eye + 2000 * way, stops="sight")
            errors.append(abs(depth[row, column, 0] / (2000 * trace.fraction) - 1))
    assert np.percentile(errors, 95) < 0.01  # the rest graze an edge


def test_a_wall_straight_ahead_has_one_depth(game):
    depth = game.render(SIZE, kind="depth")
    assert depth.dtype == np.float32
    np.testing.assert_allclose(depth[50:60, 60:100], EAST_WALL - START[0], atol=0.5)


def test_the_sky_is_labelled_and_as_far_as_can_be(game):
    stand(game, YARD, pitch=-80)
    game.step()
    seen = game.observe(("depth", "labels"), weapon=False, fov=30)
    assert (seen["labels"] == Label.SKY).all()
    assert (seen["depth"] == MAX_DEPTH).all()


@pytest.mark.parametrize(
    ("classname", "label"),
    [
        ("monster_soldier", Label.SOLDIER),
        ("monster_tank", Label.TANK),
        ("misc_explobox", Label.BARREL),
        ("item_health", Label.HEALTH),
        ("item_armor_body", Label.ARMOR),
        ("ammo_shells", Label.AMMO),
        ("weapon_railgun", Label.WEAPON),
        ("item_quad", Label.POWERUP),
        ("key_red_key", Label.KEY),
    ],
)
def test_labels_and_instances_mark_the_pixels_that_a_thing_takes(game, classname, label):
    empty = game.render(SIZE, kind="depth", weapon=False)
    thing = still_monster(game, (256, 256), classname)
    seen = game.observe(("depth", "labels", "instances"), weapon=False)
    is_nearer = seen["depth"] < empty
    assert is_nearer.sum() > 10
    assert np.array_equal(seen["labels"] == label, is_nearer)
    assert np.array_equal(seen["instances"] == thing.slot, is_nearer)


def test_a_door_is_a_mover(game):
    stand(game, (DOOR[0], 256), yaw=90)
    game.step()
    assert game.render(SIZE, kind="labels")[60, 80] == Label.MOVER


def test_class_numbers_never_change():
    assert [label.value for label in Label] == [*range(10), *range(16, 22), *range(32, 55)]
    assert (Label.PLAYER, Label.KEY, Label.GUNNER, Label.MAKRON) == (9, 21, 37, 54)


def test_the_weapon_can_be_hidden(game):
    is_weapon = game.render(SIZE, kind="labels")[..., 0] == Label.OWN_WEAPON
    changed = (game.render(SIZE) != game.render(SIZE, weapon=False)).any(axis=2)
    assert is_weapon.sum() > 200
    assert not changed[~is_weapon].any()
    assert Label.OWN_WEAPON not in game.render(SIZE, kind="labels", weapon=False)


def test_gray_is_the_luma_of_rgb(game):
    luma = game.render(SIZE) @ [0.299, 0.587, 0.114]
    assert np.abs(game.render(SIZE, kind="gray")[..., 0] - luma).max() <= 1


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 9), (3, 5), (7, 7), (33, 9), (85, 83)])
def test_every_pixel_of_any_size_is_drawn(game, size):
    seen = game.observe(("rgb", "gray", "depth"), resolution=size, weapon=False)
    assert seen["rgb"].shape == (size[1], size[0], 3)
    assert seen["gray"].shape == (size[1], size[0], 1)
    assert seen["rgb"].any(axis=2).all()
    assert (seen["depth"] < EAST_WALL).all()


def test_an_odd_size_is_the_middle_of_a_larger_picture(game):
    """With the same focal length, the two have the same rays."""
    fov = math.degrees(2 * math.atan(37 / 61))
    small = game.render((37, 21), kind="depth", fov=fov, weapon=False)
    large = game.render((61, 45), kind="depth", weapon=False)
    assert np.isclose(small, large[12:-12, 12:-12], rtol=1e-3).mean() > 0.99


@pytest.mark.parametrize("fov", [60, 90, 120])
def test_fov_is_horizontal(game, fov):
    depth = game.render((400, 200), kind="depth", fov=fov, weapon=False)[95, :, 0]
    wall_pixels = (depth > EAST_WALL - START[0] - 1).sum()
    expected = 400 * (256 / 640) / math.tan(math.radians(fov / 2))
    assert wall_pixels == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("brightness", [0.7, 1.6, 2.5])
def test_brightness_is_a_gamma(game, brightness):
    plain = game.render(SIZE, brightness=1, weapon=False) / 255
    bright = game.render(SIZE, brightness=brightness, weapon=False)
    assert np.abs(bright - 255 * plain ** (1 / brightness)).mean() < 1.5


def test_drawing_never_changes_a_world(game):
    still_monster(game, (256, 256))
    before = game.snapshot().block
    for camera in ("first_person", "chase", "overhead", Camera((50, 50, 50))):
        game.render(SIZE, camera=camera, fraction=0.5, overlays=("status_bar", "messages"))
    game.observe(("rgb", "boxes", "rays", "entities", "messages", "automap"), automap="all")
    assert game.snapshot().block == before


def test_id_s_level_is_drawn_at_the_depth_of_its_walls(demo):
    game = Game("base1")
    depth = game.render((161, 121), kind="depth", camera=Camera(game.player.eye, (0, 135, 0)))
    end = np.add(game.player.eye, 2000 * ray_through(80, 60, (161, 121), 90, (0, 135)))
    trace = game.trace(game.player.eye, end, stops="sight")
    assert depth[60, 80, 0] == pytest.approx(2000 * trace.fraction, rel=0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resolution": (0, 10)}, "the width"),
        ({"resolution": 84}, "resolution"),
        ({"fov": 180}, "fov"),
        ({"brightness": 0}, "brightness"),
        ({"kind": "normals"}, "kind"),
        ({"overlays": ("hud",)}, "'status_bar'"),
        ({"overlays": True}, "sequence of names"),
        ({"weapon": "no"}, "weapon"),
        ({"camera": "drone"}, "'chase'"),
        ({"fraction": 1.5}, "fraction"),
    ],
)
def test_a_bad_option_is_named(game, options, message):
    with pytest.raises(ValueError, match=message):
        game.render(**options)
