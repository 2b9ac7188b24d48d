"""Keys for `gymnasium.utils.play`, which looks up the exact set that is held."""

from itertools import compress, product
from typing import Any

import numpy as np

from ..game.players.controls import Switch
from ..runtime.batch import CONTROLS
from .actions import ActionSet

UNPRINTABLE = 1 << 30  # such a key's code in SDL is this plus its scancode
RIGHT, LEFT, DOWN, UP, LEFT_CTRL = (UNPRINTABLE + code for code in (79, 80, 81, 82, 224))
KEYS = {
    ord("w"): ("forward", 1),
    ord("s"): ("forward", -1),
    ord("a"): ("right", -1),
    ord("d"): ("right", 1),
    LEFT: ("turn", -14),
    RIGHT: ("turn", 14),
    UP: ("look", 6),
    DOWN: ("look", -6),
    ord(" "): ("up", 1),
    ord("c"): ("up", -1),
    LEFT_CTRL: ("attack", 1),
    ord("/"): ("weapon", Switch.NEXT),
}


def keys_to_action(actions: ActionSet) -> dict[tuple[int, ...], Any]:
    """The nearest action for every set of keys but the empty one, which that player refuses."""
    presses = [[value * (name == each) for each in CONTROLS] for name, value in KEYS.values()]
    held = np.array(list(product((0, 1), repeat=len(KEYS)))[1:])
    nearest = actions.nearest((held @ presses).astype(np.float32))
    return {
        tuple(sorted(compress(KEYS, row))): action if action.ndim else int(action)
        for row, action in zip(held, nearest, strict=True)
    }
