"""What several tasks need: finding things in a game, and aiming at them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .base import Random

if TYPE_CHECKING:
    from ...runtime.game import Game
    from ...runtime.handles import Entity

STANDING = 24.125  # the height of the origin of whoever stands on a floor at 0


def place_player(game: Game, x: float, y: float, yaw: float, floor: float = 0) -> None:
    game.teleport(game.player, (x, y, floor + STANDING), (0, yaw % 360, 0))


def anywhere(random: Random, reach: float) -> tuple[float, float]:
    """In a square round the middle of the level."""
    x, y = random.uniform(-reach, reach, 2).tolist()
    return x, y


def living_monsters(game: Game) -> list[Entity]:
    return [monster for monster in game.entities("monster_*") if not monster.dead]


def clear_corpses(game: Game) -> None:
    for monster in game.entities("monster_*"):
        if monster.dead:
            game.remove(monster)


def distance_to(game: Game, point: Sequence[float]) -> float:
    return math.dist(game.player.origin[:2], point[:2])


def turn_to(game: Game, point: Sequence[float]) -> float:
    """The degrees to the right by which the player must turn to face a point."""
    x, y, _ = game.player.origin
    return turn_to_yaw(game, math.degrees(math.atan2(point[1] - y, point[0] - x)))


def turn_to_yaw(game: Game, yaw: float) -> float:
    return (game.player.view_angles[1] - yaw + 180) % 360 - 180


def is_aimed_at(game: Game, point: Sequence[float], within: float) -> bool:
    """Whether a straight shot would pass within so many units of the point."""
    return abs(math.radians(turn_to(game, point))) * distance_to(game, point) < within
