"""How far an action falls short of what the expert wants, so that the nearest can be chosen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.players.controls import Switch
from ..runtime.batch import CONTROLS

WEAPON = CONTROLS.index("weapon")
# What a miss of 1 costs. Angles are in degrees.
COSTS = {"forward": 1, "right": 0.7, "up": 1.5, "turn": 0.12, "look": 0.12, "attack": 1.5, "use": 2}
WEIGHTS = np.array([COSTS.get(name, 0) for name in CONTROLS], np.float32)
WRONG_WEAPON, NEXT_WEAPON = 2.0, 0.5  # the next one is a step toward any other


def shortfall(wanted: NDArray[Any], offered: NDArray[Any]) -> NDArray[Any]:
    """Both are rows of controls, which are broadcast against each other."""
    asked, given = wanted[..., WEAPON], offered[..., WEAPON]
    cycles = (given == Switch.NEXT) & (asked != Switch.KEEP)
    weapon = np.where(asked == given, 0, np.where(cycles, NEXT_WEAPON, WRONG_WEAPON))
    misses: NDArray[Any] = (np.abs(wanted - offered) * WEIGHTS).sum(axis=-1) + weapon
    return misses
