"""How far an action falls short of what the expert wants, so that the nearest can be chosen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.players.controls import Switch
from ..runtime.batch import CONTROLS

FORWARD, RIGHT, WEAPON = map(CONTROLS.index, ("forward", "right", "weapon"))
# What a miss of 1 costs, with angles in degrees. The ranking matters where one action cannot do
# everything: aiming comes before firing, and firing before stepping aside or back.
COSTS = {"forward": 1, "right": 0.2, "up": 1.5, "turn": 0.14, "look": 0.14, "attack": 0.3, "use": 2}
WEIGHTS = np.array([COSTS.get(name, 0) for name in CONTROLS], np.float32)
WRONG_WEAPON, NEXT_WEAPON = 2.0, 0.5  # the next one is a step toward any other
DAWDLE = 0.15  # of a run. Any faster wish takes a key, since to round it down is never to arrive
DIAGONAL = 1.2  # so that a second key comes in halfway between straight and diagonal


def shortfall(wanted: NDArray[Any], offered: NDArray[Any]) -> NDArray[Any]:
    """Both are rows of controls, which are broadcast against each other."""
    asked, given = wanted[..., WEAPON], offered[..., WEAPON]
    cycles = (given == Switch.NEXT) & (asked != Switch.KEEP)
    weapon = np.where(asked == given, 0, np.where(cycles, NEXT_WEAPON, WRONG_WEAPON))
    costs = np.abs(_at_a_run(wanted) - offered) * WEIGHTS
    costs[..., FORWARD] *= np.where(wanted[..., FORWARD] < 0, COSTS["right"], 1)
    misses: NDArray[Any] = costs.sum(axis=-1) + weapon
    return misses


def _at_a_run(wanted: NDArray[Any]) -> NDArray[Any]:
    keys, moves = wanted.copy(), wanted[..., [FORWARD, RIGHT]]
    speed = np.abs(moves).max(axis=-1, keepdims=True)
    keys[..., [FORWARD, RIGHT]] = (moves * DIAGONAL / speed.clip(DAWDLE * 2 * DIAGONAL)).clip(-1, 1)
    return keys
