"""Rewards: weights over the counts of a step's events, or any function of those counts."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..runtime.batch import COUNTS

Rewards = str | Mapping[str, float] | Callable[[dict[str, int]], float]

DEFAULT = {
    "kill": 1.0,
    "damage_dealt": 0.01,
    "damage_taken": -0.01,
    "death": -1.0,
    "pickup": 0.1,
    "key": 2.0,
    "secret": 1.0,
    "objective": 2.0,
    "exit": 10.0,
}
PRESETS = {"default": DEFAULT, "shaped": DEFAULT | {"progress": 0.002}, "sparse": {"exit": 1.0}}
MAX_WEIGHT = 1e30


class Payer:
    def __init__(self, rewards: Rewards) -> None:
        self._function = rewards if callable(rewards) else None
        weights = {"function": 1.0} if self._function else _read_weights(rewards)
        self.names = tuple(weights)
        self._weights = np.array(list(weights.values()))[:, None]
        self._rows = np.array([COUNTS.index(name) for name in weights if name in COUNTS], np.intp)

    def terms(self, counts: NDArray[np.int64]) -> NDArray[np.float64]:
        """From a row for each event to a row for each term. Columns are worlds."""
        if not self._function:
            terms: NDArray[np.float64] = counts.take(self._rows, axis=0) * self._weights + 0.0
            return terms  # adding 0 has turned -0 into 0
        worlds = [dict(zip(COUNTS, column, strict=True)) for column in counts.T.tolist()]
        return np.array([[self._function(each) if each["step"] else 0 for each in worlds]], float)


def _read_weights(rewards: object) -> dict[str, float]:
    if isinstance(rewards, str):
        return PRESETS[checks.choice("a preset of rewards", rewards, PRESETS)]
    if not isinstance(rewards, Mapping):
        raise ValueError(f"rewards must be weights, a preset's name or a function, not {rewards!r}")
    weights = {
        checks.choice("a reward's event", name, COUNTS): checks.number(
            f"the weight of {name}", weight, -MAX_WEIGHT, MAX_WEIGHT
        )
        for name, weight in rewards.items()
    }
    return weights or {"step": 0.0}
