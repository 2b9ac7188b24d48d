from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Press, Random, Task, choices
from .staging import STANDING, anywhere, place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

SIDE_ROOMS = (0, 576), (0, -576), (-576, 0)
GOAL = 640, 0


class KeyDoor(Task):
    """The key lies in one of three side rooms. Fetch it, unlock the red door, and leave."""

    time_limit = 40
    actions = (choices("forward", 1), choices("turn", -10, 10, -30, 30))
    rewards = {"key": 0.5, "success": 1.0, "step": -0.001}
    shows_weapon = False

    def level(self) -> Blueprint:
        plan = Blueprint("Key and door")
        hall = plan.room((-256, 256), (-256, 256))
        for (x, y), theme in zip(SIDE_ROOMS, ("rust", "lab", "mine"), strict=True):
            plan.corridor(hall, plan.room((x - 192, x + 192), (y - 192, y + 192), theme=theme))
        plan.door(plan.corridor(hall, plan.room((384, 704), (-160, 160))), key="red")
        plan.start((0, 0))
        plan.exit(GOAL)
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, *anywhere(random, 192), yaw=random.uniform(0, 360))
        (x, y), (east, north) = SIDE_ROOMS[random.integers(len(SIDE_ROOMS))], anywhere(random, 128)
        game.spawn("key_red_key", (x + east, y + north, STANDING))

    def script(self, game: Game) -> Press:
        """Every doorway lies on an axis, so go by way of the middle."""
        keys, (x, y, _) = game.entities("key_*"), game.player.origin
        goal = keys[0].origin[:2] if keys else GOAL
        in_hall = max(abs(x), abs(y)) < 224
        here, there = _doorway(x, y), _doorway(*goal)
        if in_hall:
            is_in_line = abs(x * there[1] - y * there[0]) < 40
            reach = 448 if is_in_line else 128
            waypoint = reach * there[0], reach * there[1]
        elif here == there:
            waypoint = goal if max(abs(x), abs(y)) > 400 else (448 * here[0], 448 * here[1])
        else:
            reach = 128 if abs(x * here[1] - y * here[0]) < 44 else 448
            waypoint = reach * here[0], reach * here[1]
        turn = turn_to(game, waypoint)
        return {"forward": abs(turn) < 20, "turn": turn}


def _doorway(x: float, y: float) -> tuple[float, float]:
    """The direction from the middle of the hall that is nearest to that of a place."""
    return (x / abs(x), 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)
