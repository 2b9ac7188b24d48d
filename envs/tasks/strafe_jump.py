from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import place_player, turn_to_yaw

if TYPE_CHECKING:
    from ...runtime.game import Game

START, LENGTH, RISE = -3800, 7400, 32
WINNING_SPEED = 450  # running gives 300


class StrafeJump(Task):
    """Jump, strafe and turn to gain speed down a runway. Averaging 450 is a success."""

    time_limit = 12
    actions = (
        choices("forward", 1),
        choices("right", -1, 1),
        choices("turn", -3, 3, -10, 10, -30, 30),
        choices("up", 1),
    )
    rewards = {"progress": 0.001, "step": -0.01}
    shows_weapon = False

    def level(self) -> Blueprint:
        """On a dead level, a jump ends just short of the floor, which delays the next one."""
        plan = Blueprint("Runway", theme="frost")
        yard = plan.room((START - 128, START + LENGTH + 256), (-512, 512), sky=True, plain=True)
        plan.ramp((START + 64, yard.x[1]), yard.y, (0, RISE), up="east")
        plan.exit((START + LENGTH + 192, 0, RISE))
        plan.start((START, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, START, random.uniform(-64, 64), yaw=random.uniform(-10, 10))

    def progress(self, now: Now) -> NDArray[Any]:
        return now.origin[:, 0] - now.start[:, 0]

    def succeeded(self, now: Now) -> Mask:
        is_over = self.ended(now) | (now.seconds >= self.time_limit)
        return is_over & (self.progress(now) >= WINNING_SPEED * now.seconds)

    def ended(self, now: Now) -> Mask:
        return self.progress(now) >= LENGTH

    def script(self, game: Game) -> Press:
        """Speed is gained while the wish points where the player moves at under 300."""
        player = game.player
        east, north, up = player.velocity
        speed, course = math.hypot(east, north), math.degrees(math.atan2(north, east))
        if speed < 290:
            return {"forward": 1, "turn": turn_to_yaw(game, 0)}
        side = 1 if course + player.origin[1] / 20 < 0 else -1  # to the left, or to the right
        off_course = math.degrees(math.acos(min(270 / speed, 1))) + 4
        is_diagonal = off_course < 68
        yaw = course + side * (off_course - (45 if is_diagonal else 90))
        lands = player.ground is not None or up < 0
        return {"forward": is_diagonal, "right": -side, "turn": turn_to_yaw(game, yaw), "up": lands}
