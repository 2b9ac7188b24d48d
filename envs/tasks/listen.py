from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import STANDING, anywhere, place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

RADIUS = 224  # of the ring; a loop can be heard from 400 units away
SPOTS = tuple(
    (RADIUS * math.cos(math.radians(angle)), RADIUS * math.sin(math.radians(angle)))
    for angle in range(0, 360, 45)
)
HUM, LOOPS = "world/force1.wav", 1  # the second is a speaker's spawnflag


class Listen(Task):
    """Of eight shards that look alike, take the one that hums. Taking any other loses."""

    time_limit = 10
    actions = (choices("forward", 1), choices("turn", -30, -6, 6, 30))
    rewards = {"success": 1.0, "step": -0.002}

    def options(self) -> dict[str, object]:
        return super().options() | {"observation": "audio"}

    def level(self) -> Blueprint:
        plan = Blueprint("Listen", theme="lab")
        plan.room((-320, 320), (-320, 320))
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, *anywhere(random, 32), yaw=random.uniform(0, 360))
        answer = self._answer(random)
        for spot in SPOTS:
            target = "answer" if spot == answer else "nothing"
            game.spawn("item_armor_shard", (*spot, STANDING), target=target)
        game.spawn("target_speaker", (*answer, STANDING), noise=HUM, spawnflags=LOOPS)
        game.spawn("target_goal", targetname="answer")

    def succeeded(self, now: Now) -> Mask:
        return now.totals["objective"] > 0

    def ended(self, now: Now) -> Mask:
        return now.totals["pickup"] > 0

    def script(self, game: Game) -> Press:
        turn = turn_to(game, game.entities("target_speaker")[0].origin)
        return {"turn": turn, "forward": abs(turn) < 15}

    def _answer(self, random: Random) -> tuple[float, float]:
        return SPOTS[random.integers(len(SPOTS))]
