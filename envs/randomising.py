"""What `randomise=` changes from one episode to the next."""

from collections.abc import Mapping

import numpy as np

from .. import checks
from ..runtime.game import Game

BOUNDS = {
    "gravity": (1, 10_000),
    "light": (0.01, 16),
    "monster_strength": (0.01, 100),
    "yaw": (-360, 360),
}
STREAM = 2**32  # keeps these numbers apart from a task's, which come from the seed and the step


class Randomiser:
    def __init__(self, ranges: object) -> None:
        if not isinstance(ranges, Mapping | None):
            raise ValueError(f"randomise must be like {{'gravity': (600, 1000)}}, not {ranges!r}")
        self.ranges: dict[str, tuple[float, float]] = {}
        for name, span in (ranges or {}).items():
            least, most = BOUNDS[checks.choice("what is randomised", name, BOUNDS)]
            low, high = checks.several(name, span, 2, "a range, as (low, high)")
            low = checks.number(f"the lowest {name}", low, least, most)
            self.ranges[name] = low, checks.number(f"the highest {name}", high, low, most)

    def values(self, seed: int) -> dict[str, float]:
        """Each is the same, whatever else is randomised."""
        shares = np.random.default_rng([seed, STREAM]).random(len(BOUNDS)).tolist()
        share = dict(zip(BOUNDS, shares, strict=True))
        return {name: low + (high - low) * share[name] for name, (low, high) in self.ranges.items()}


def vary(game: Game, values: Mapping[str, float]) -> None:
    """At the start of an episode."""
    world, variation = game._world, game._world.variation
    variation.light = values.get("light", 0)
    variation.monster_strength = values.get("monster_strength", 0)
    if "gravity" in values:
        world.gravity = variation.gravity = values["gravity"]
    for player in game.players if "yaw" in values else ():
        pitch, yaw, _ = player.view_angles
        game.teleport(player, player.origin, (pitch, (yaw + values["yaw"]) % 360, 0))
