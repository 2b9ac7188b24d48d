"""The observation spaces: one name gives a `Box`, and a sequence of names a flat `Dict`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from .. import checks
from ..game.state import MAX_ENTITIES
from ..render.output import MAX_DEPTH
from ..runtime import standings, status
from ..runtime.art import PICTURES, Lens

STATUS_FIELDS = tuple(status.BOUNDS)
STATE_FIELDS = tuple(standings.BOUNDS)
OBSERVATIONS = (*PICTURES, "status")


def observed_names(observation: object) -> tuple[str, ...]:
    is_several = isinstance(observation, list | tuple) and len(observation) > 0
    names: Any = observation if is_several else [observation]
    return tuple(sorted({checks.choice("an observation", name, OBSERVATIONS) for name in names}))


def observation_space(observation: str | Sequence[str], lens: Lens) -> spaces.Space[Any]:
    if isinstance(observation, str):
        return _box(observation, lens)
    return spaces.Dict({name: _box(name, lens) for name in observation})


def _box(name: str, lens: Lens) -> spaces.Box:
    if name == "status":
        return spaces.Box(status.LEAST, status.GREATEST, dtype=np.float32)
    dtype, channels = PICTURES[name]
    most = {"depth": MAX_DEPTH, "instances": MAX_ENTITIES}.get(name, 255)
    return spaces.Box(0, most, (lens.height, lens.width, channels), dtype)
