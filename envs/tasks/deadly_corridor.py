from __future__ import annotations

from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from ...mapping import Blueprint
from .base import Now, Press, Random, Task, choices
from .staging import STANDING, distance_to, is_aimed_at, living_monsters, place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

BAYS = 448, 896, 1344  # along the corridor
GOAL = 1696, 0


class DeadlyCorridor(Task):
    """Reach the far end of a corridor with 40 health, past three pairs of gunmen in its bays."""

    time_limit = 40
    actions = (
        choices("forward", 1, -1),
        choices("right", -1, 1),
        choices("turn", -3, 3, -10, 10, -30, 30),
        choices("attack", 1),
    )
    rewards = {"progress": 0.002, "kill": 0.5, "death": -2.0, "success": 5.0}
    loadout = {"Shells": 30, "Super Shotgun": 1}

    def level(self) -> Blueprint:
        plan = Blueprint("Deadly corridor", theme="rust")
        plan.room((-64, 1760), (-64, 64), height=160, plain=True)
        for x in BAYS:
            plan.room((x - 160, x + 96), (64, 160), height=160, theme="bunker")
            plan.room((x - 160, x + 96), (-160, -64), height=160, theme="bunker")
        plan.start((0, 0))
        plan.exit(GOAL)
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, 0, random.uniform(-32, 32), yaw=random.uniform(-20, 20))
        game.player.health = 40
        for x in BAYS:
            for y in -112, 112:
                place = x + random.uniform(-48, 48), y, STANDING
                game.spawn("monster_soldier", place, angle=180, spawnflags=1)  # deaf to the others

    def progress(self, now: Now) -> NDArray[Any]:
        return now.origin[:, 0] - now.start[:, 0]

    def script(self, game: Game) -> Press:
        seen = [
            monster.origin
            for monster in living_monsters(game)
            if game.trace(game.player.eye, monster.origin, game.player).entity == monster
        ]
        if not seen:
            ahead = min(game.player.origin[0] + 200, GOAL[0]), 0
            return {"forward": 1, "turn": turn_to(game, ahead)}
        target = min(seen, key=lambda place: distance_to(game, place))
        return {"turn": turn_to(game, target), "attack": is_aimed_at(game, target, within=28)}
