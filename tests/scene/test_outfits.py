import numpy as np
import pytest

from q2gym import Label

from ..game.course import START, new_game, stand


@pytest.mark.parametrize("with_data", [False, True])
def test_ten_players_have_ten_colours_in_the_world_and_on_the_scoreboard(request, with_data):
    data = request.getfixturevalue("demo").sources[0] if with_data else None
    game, coats = new_game(mode="deathmatch", players=10, data=data), []
    for number in range(1, 10):
        stand(game, (900, 60 * number), player=number)
    stand(game, START)
    for number in range(1, 10):
        stand(game, (START[0] + 80, START[1]), yaw=180, player=number)
        seen = game.observe(("rgb", "labels"), weapon=False, fov=40)
        coats.append(seen["rgb"][seen["labels"][..., 0] == Label.PLAYER].mean(0))
        stand(game, (900, 60 * number), player=number)
    game.console("score")
    board = game.render((320, 240), overlays="scoreboard")
    corners = [(160 * (rank // 6), 32 + 32 * (rank % 6)) for rank in range(10)]
    portraits = [board[y : y + 32, x : x + 32].mean((0, 1)) for x, y in corners]
    for colours in np.array(coats), np.array(portraits):
        apart = np.abs(colours[:, None] - colours).max(2)
        assert np.sort(apart)[:, 1].min() > 5
