import numpy as np
import pytest

from q2gym import Camera, Command, Label

from ..render.hall import EAST_WALL, SIZE, START, difference, fire, stand, still_monster, wait


def middle_of(mask):
    rows, columns = np.nonzero(mask[..., 0])
    return np.array([columns.mean(), rows.mean()])


def wall_distance(game, **options):
    return game.render(SIZE, kind="depth", **options)[55, 80, 0]


def test_the_chase_camera_shows_the_body_and_no_weapon_in_hand(game):
    stand(game, (400, 256))
    game.step()
    labels = game.render(SIZE, kind="labels", camera="chase")
    assert Label.OWN_WEAPON not in labels
    assert middle_of(labels == Label.PLAYER) == pytest.approx((80, 75), abs=12)


def test_the_chase_camera_stays_out_of_walls(game):
    stand(game, (24, 256))
    game.step()
    depth = game.render(SIZE, kind="depth", camera="chase")
    assert depth.max() < EAST_WALL + 24


def test_the_overhead_camera_looks_through_the_ceiling_with_north_up(game):
    stand(game, (400, 256), yaw=200)
    monster = still_monster(game, (400, 456))
    instances = game.render(SIZE, kind="instances", camera="overhead")
    assert middle_of(instances == game.player.slot) == pytest.approx((80, 60), abs=3)
    assert middle_of(instances == monster.slot) == pytest.approx((80, 60 - 38), abs=3)
    assert game.render(SIZE, kind="depth", camera="overhead")[70, 100] == pytest.approx(444, abs=1)


def test_a_free_camera_sees_the_player(game):
    labels = game.render(SIZE, kind="labels", camera=Camera((228, 256, 30), (0, 180, 0)))
    assert middle_of(labels == Label.PLAYER) == pytest.approx((80, 62), abs=6)


def test_placed_eyes_are_the_own_view_from_elsewhere(game):
    for _ in range(3):
        game.step(Command(forward=400, yaw=10))
    player = game.player
    same = Camera(player.eye, player.view_angles, first_person=True)
    assert difference(game.render(SIZE, camera=same), game.render(SIZE)).mean() < 0.1
    ahead = Camera((600, 256, 46), first_person=True)
    assert wall_distance(game, camera=ahead) == pytest.approx(EAST_WALL - 600, abs=1)
    assert Label.OWN_WEAPON in game.render(SIZE, kind="labels", camera=ahead)


def test_a_camera_checks_its_numbers():
    with pytest.raises(ValueError, match="origin"):
        Camera((0, float("nan"), 0))


def test_a_fraction_runs_from_the_last_frame_to_this_one(game):
    still_monster(game, (400, 300))
    fire(game, "rocket launcher")
    game.step(Command(forward=400, yaw=5))
    before = game.render(SIZE)
    game.step(Command(forward=400, yaw=-5))
    after = game.render(SIZE)
    assert difference(before, after).mean() > 5
    assert difference(game.render(SIZE, fraction=0), before).mean() < 0.2
    assert difference(game.render(SIZE, fraction=0.9999), after).mean() < 0.2


def test_the_eye_moves_evenly_between_frames(game):
    for _ in range(4):
        game.step(Command(forward=400))
    steps = np.diff([wall_distance(game, fraction=share) for share in (0, 0.25, 0.5, 0.75, 1)])
    assert steps == pytest.approx([-7.5] * 4, abs=0.5)


def test_a_turn_goes_the_short_way_round(game):
    game.step(Command(yaw=170))
    game.step(Command(yaw=-170))
    assert wall_distance(game, fraction=0.5) == pytest.approx(START[0], abs=1)


def test_a_rocket_flies_between_frames(game):
    fire(game, "rocket launcher")
    wait(game, 2)
    side = Camera((game.entities("rocket")[0].origin[0], 150, 40), (0, 90, 0))
    places = [
        middle_of(game.render(SIZE, kind="labels", camera=side, fraction=share) == Label.PROJECTILE)
        for share in (0, 0.5, 1)
    ]
    assert places[2][0] - places[0][0] > 30
    assert places[1] == pytest.approx((places[0] + places[2]) / 2, abs=2)


def test_a_jump_cut_and_a_reset_are_not_blended(game):
    game.step()
    stand(game, (600, 256))
    assert wall_distance(game, fraction=0.5) == pytest.approx(EAST_WALL - 600, abs=1)
    game.reset()
    assert np.array_equal(game.render(SIZE, fraction=0), game.render(SIZE))
