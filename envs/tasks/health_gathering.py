from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import STANDING, anywhere, distance_to, place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

KITS = 8
REACH = 432  # of the places where they fall


class HealthGathering(Task):
    """The floor burns 10 health a second. Live on medical kits for a minute."""

    time_limit = 60
    actions = (choices("forward", 1), choices("turn", -10, 10, -30, 30))
    rewards = {"step": 0.01, "pickup": 0.1, "death": -1.0}
    shows_weapon = False
    update_period = 1

    def level(self) -> Blueprint:
        plan = Blueprint("Health gathering", theme="reactor")
        room = plan.room((-512, 512), (-512, 512), sky=True, plain=True)
        plan.trigger(room.x, room.y, (0, 64), "trigger_hurt", dmg=10, spawnflags=16)  # each second
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, *anywhere(random, REACH), yaw=random.uniform(0, 360))
        self.update(game, random)

    def update(self, game: Game, random: Random) -> None:
        for _ in range(KITS - len(game.entities("item_health*"))):
            game.spawn("item_health_large", (*anywhere(random, REACH), STANDING))

    def succeeded(self, now: Now) -> Mask:
        return (now.seconds >= self.time_limit) & (now.health > 0)

    def ended(self, now: Now) -> Mask:
        return now.never

    def script(self, game: Game) -> Press:
        kits = [kit.origin for kit in game.entities("item_health*")]
        turn = turn_to(game, min(kits, key=lambda kit: distance_to(game, kit))) if kits else 30
        return {"forward": abs(turn) < 40, "turn": turn}
