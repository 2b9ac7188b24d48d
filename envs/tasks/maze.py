from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Random, Task, choices
from .staging import place_player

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
STARTS = [
    (column, row)
    for row, signs in enumerate(ROWS)
    for column, sign in enumerate(signs)
    if sign not in "#Em"
]


class Maze(Task):
    """Find the exit of a fixed maze, from a random place. Its districts look different."""

    time_limit = 60
    actions = (choices("forward", 1), choices("turn", -10, 10, -30, 30))
    rewards = {"success": 1.0, "step": -0.001}

    def level(self) -> Blueprint:
        return Blueprint.from_grid(GRID, DISTRICTS, cell=CELL)

    def start(self, game: Game, random: Random) -> None:
        column, row = STARTS[random.integers(len(STARTS))]
        place_player(game, (column + 0.5) * CELL, (row + 0.5) * CELL, random.uniform(0, 360))
