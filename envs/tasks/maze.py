from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Press, Random, Task, choices
from .staging import place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

CELL = 128
GRID = """
    rrr#lllllll
    r#r#l#####l
    r#rrr..#lll
    r#####.#l##
    rr#...S..ff
    #r#.###.##f
    mmm.#Em#fff
    m####mm#f##
    mmmmmmm#fff
"""
DISTRICTS = {"r": "rust", "l": "lab", "f": "frost", "m": "mine"}
ROWS = GRID.split()[::-1]
SIGNS = {(column, row): sign for row, signs in enumerate(ROWS) for column, sign in enumerate(signs)}
STARTS = [cell for cell, sign in SIGNS.items() if sign not in "#Em"]


class Maze(Task):
    """Find the exit of a fixed maze, from a random place. Its districts look different."""

    time_limit = 60
    actions = (choices("forward", 1), choices("turn", -10, 10, -30, 30))
    rewards = {"success": 1.0, "step": -0.001}
    shows_weapon = False

    def level(self) -> Blueprint:
        return Blueprint.from_grid(GRID, DISTRICTS, cell=CELL)

    def start(self, game: Game, random: Random) -> None:
        column, row = STARTS[random.integers(len(STARTS))]
        place_player(game, (column + 0.5) * CELL, (row + 0.5) * CELL, random.uniform(0, 360))

    def script(self, game: Game) -> Press:
        x, y, _ = game.player.origin
        column, row = _way_out()[int(x // CELL), int(y // CELL)]
        turn = turn_to(game, ((column + 0.5) * CELL, (row + 0.5) * CELL))
        return {"forward": abs(turn) < 40, "turn": turn}


@cache
def _way_out() -> dict[tuple[int, int], tuple[int, int]]:
    """The next cell from each."""
    queue = [cell for cell, sign in SIGNS.items() if sign == "E"]
    following = {queue[0]: queue[0]}
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if SIGNS.get(cell, "#") != "#" and cell not in following:
                following[cell] = x, y
                queue.append(cell)
    return following
