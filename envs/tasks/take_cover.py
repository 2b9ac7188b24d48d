from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import STANDING, living_monsters, place_player

if TYPE_CHECKING:
    from ...runtime.game import Game

POSTS = -288, -96, 96, 288  # along the far wall
RANGE, HALF_WIDTH = 768, 448
MOVES = 0, -1, 1


class TakeCover(Task):
    """Sidestep the rockets of ever more enemies for 30 seconds, without shooting back."""

    time_limit = 30
    actions = tuple(choices("right", -1, 1))
    rewards = {"step": 0.01, "damage_taken": -0.01}
    shows_weapon = False
    update_period = 5

    def level(self) -> Blueprint:
        """The enemies stand on plinths that are too high to step down from."""
        plan = Blueprint("Take cover", theme="lab")
        plan.room((-256, RANGE + 64), (-HALF_WIDTH, HALF_WIDTH), height=256, sky=True)
        for y in POSTS:
            plan.block((RANGE - 32, RANGE + 32), (y - 32, y + 32), (0, 24), "hazard", "tread")
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, 0, random.uniform(-256, 256), yaw=0)
        game.player.health = 50  # which one rocket takes
        self.update(game, random)

    def update(self, game: Game, random: Random) -> None:
        taken = [monster.origin[1] for monster in living_monsters(game)]
        if free := [y for y in POSTS if all(abs(y - other) > 64 for other in taken)]:
            game.spawn("monster_chick", (RANGE, random.choice(free), 24 + STANDING), angle=180)

    def succeeded(self, now: Now) -> Mask:
        return (now.seconds >= self.time_limit) & (now.health > 0)

    def ended(self, now: Now) -> Mask:
        return now.never

    def script(self, game: Game) -> Press:
        """Take the move after which the closest rocket passes farthest away."""
        x, y, _ = game.player.origin
        arrivals = []
        for rocket in game.entities("rocket"):
            seconds = (x - rocket.origin[0]) / min(rocket.velocity[0], -1)
            if seconds > -0.1:
                arrivals.append((seconds, rocket.origin[1] + rocket.velocity[1] * seconds))

        def safety(right: int) -> float:
            def place(seconds: float) -> float:
                return max(-HALF_WIDTH + 32, min(y - right * 280 * seconds, HALF_WIDTH - 32))

            misses = [abs(place(seconds) - passes) for seconds, passes in arrivals]
            return min([*misses, 120]) - abs(place(0.3)) / 100

        return {"right": max(MOVES, key=safety)}
