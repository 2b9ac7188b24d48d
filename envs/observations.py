"""The observation spaces: one name gives a `Box`, and a sequence of names a flat `Dict`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from ..runtime import senses, standings, status
from ..runtime.senses import Senses, Spec

STATUS_FIELDS, STATE_FIELDS = tuple(status.BOUNDS), tuple(standings.BOUNDS)
RAY_FIELDS, ENTITY_FIELDS, BOX_FIELDS = senses.RAY_FIELDS, senses.ENTITY_FIELDS, senses.BOX_FIELDS


def observation_space(observation: str | Sequence[str], senses: Senses) -> spaces.Space[Any]:
    if isinstance(observation, str):
        return _box(senses.stacked_spec(observation))
    return spaces.Dict({name: _box(senses.stacked_spec(name)) for name in observation})


def _box(spec: Spec) -> spaces.Box:
    least, greatest = (np.full(spec.shape, each, spec.dtype) for each in spec[2:])
    return spaces.Box(least, greatest, dtype=spec.dtype)
