import numpy as np
import pytest

from q2gym.runtime.albums import OVERLAYS

from ..render.hall import difference, new_game, wait

SCREEN = 320, 240


def drawn(game, overlay, size=SCREEN):
    """Where an overlay changes the picture."""
    return difference(game.render(size, overlays=(overlay,)), game.render(size)) > 0


def extent(mask):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def test_the_status_bar_shows_health_at_the_bottom_left(game):
    before = game.render(SCREEN, overlays=("status_bar",))
    game.player.health = 77
    left, top, right, _ = extent(difference(game.render(SCREEN, overlays="status_bar"), before))
    assert (left >= 2, top >= 216, right <= 50) == (True, True, True)


@pytest.mark.parametrize("scale", [0.25, 0.5, 2, 3])
def test_the_status_bar_scales_with_the_picture(game, scale):
    size = int(320 * scale), int(240 * scale)
    expected = extent(drawn(game, "status_bar")) * scale
    assert extent(drawn(game, "status_bar", size)) == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize("size", [(84, 84), SCREEN, (1280, 720)])
def test_the_crosshair_is_in_the_middle(game, size):
    left, top, right, bottom = extent(drawn(game, "crosshair", size))
    slack = 1 + size[1] / 240
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(np.divide(size, 2), abs=slack)


def test_a_message_stays_for_three_seconds(game):
    assert not drawn(game, "messages").any()
    game.console("say hello")
    wait(game, 29)
    left, _, right, bottom = extent(drawn(game, "messages"))
    assert (left, right) == pytest.approx((8, 8 + 8 * len("player_0: hello")), abs=3)
    assert bottom <= 8
    game.step()
    assert not drawn(game, "messages").any()


def test_a_long_message_is_wrapped(game):
    game.console("say " + "word " * 12)
    assert 8 < extent(drawn(game, "messages"))[3] <= 16


def test_the_kill_feed_is_at_the_top_right():
    game = new_game(mode="deathmatch", players=2)
    wait(game, 50)
    assert not drawn(game, "kill_feed").any()
    game.console("kill", player=1)
    _, _, right, bottom = extent(drawn(game, "kill_feed"))
    assert right > 310
    assert bottom < 12


@pytest.mark.parametrize(
    ("overlay", "command"), [("scoreboard", "score"), ("help", "help"), ("inventory", "inven")]
)
def test_a_screen_shows_while_it_is_open(overlay, command):
    game = new_game(mode="coop", players=2)
    assert not drawn(game, overlay).any()
    game.console(command)
    assert drawn(game, overlay).sum() > 1000
    game.console("putaway")
    assert not drawn(game, overlay).any()


def test_the_scoreboard_ranks_by_score():
    """The viewer's row has a tag behind it, which is wider than any text."""
    game = new_game(mode="deathmatch", players=3)
    game.console("score")
    for score, top in ((1, 32), (-1, 96)):
        game._world.players[0].score = score
        assert extent(drawn(game, "scoreboard")[:, 140:])[1] == pytest.approx(top, abs=2)


def test_overlays_leave_depth_and_labels_alone(game):
    game.console("help")
    plain = game.observe(("rgb", "depth", "labels"))
    covered = game.observe(("rgb", "depth", "labels"), overlays=OVERLAYS)
    assert {name for name in plain if not np.array_equal(plain[name], covered[name])} == {"rgb"}
