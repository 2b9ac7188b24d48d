"""The action sets. Each turns a batch of actions into rows of controls."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import checks
from ..game.players.controls import Switch
from ..runtime.batch import CONTROLS
from ..runtime.status import WEAPONS

Press = Mapping[str, float]  # values for some of the fields of a `Control`
Controls = NDArray[np.float32]


def _axis(name: str, *values: float) -> list[Press]:
    return [{name: value} for value in (0, *values)]


BRANCHES = (  # 0 always does nothing
    _axis("forward", 1, -1),
    _axis("right", -1, 1),
    _axis("turn", -3, 3, -10, 10, -30, 30),
    _axis("look", 2, -2, 8, -8),
    _axis("up", 1, -1),
    _axis("attack", 1),
    _axis("weapon", *WEAPONS),
    _axis("use", 1),
)
PRESSES: dict[str, Press] = {
    "wait": {},
    "forward": {"forward": 1},
    "back": {"forward": -1},
    "step_left": {"right": -1},
    "step_right": {"right": 1},
    "nudge_left": {"turn": -3},
    "nudge_right": {"turn": 3},
    "turn_left": {"turn": -20},
    "turn_right": {"turn": 20},
    "veer_left": {"forward": 1, "turn": -10},
    "veer_right": {"forward": 1, "turn": 10},
    "look_up": {"look": 4},
    "look_down": {"look": -4},
    "attack": {"attack": 1},
    "charge": {"forward": 1, "attack": 1},
    "jump": {"forward": 1, "up": 1},
    "crawl": {"forward": 1, "up": -1},
    "next_weapon": {"weapon": Switch.NEXT},
    "use": {"use": 1},
}
DISCRETE_ACTIONS = tuple(PRESSES)
FASTEST_TURN, FASTEST_LOOK = 45, 20  # degrees in a step, for a continuous action of 1


class ActionSet:
    space: spaces.Space[Any]

    def controls(self, actions: object, batch_shape: tuple[int, ...]) -> Controls:
        """Raises `ValueError` if any action is not in the space."""
        raise NotImplementedError

    def _array(self, actions: object, batch_shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
        """With a row for each world."""
        shape = (*batch_shape, *(self.space.shape or ()))
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:  # ragged, or on another device
            raise ValueError(f"the action is not an array of shape {shape}: {error}") from None
        if array.shape != shape or array.dtype.kind not in kinds:
            raise ValueError(
                f"the action must be {'numbers' if 'f' in kinds else 'integers'} of shape {shape} "
                f"for {self.space}, not {array.dtype} of shape {array.shape}"
            )
        return array.reshape(*(batch_shape or (1,)), -1)

    def _outside(self, rows: NDArray[Any], valid: NDArray[np.bool_]) -> ValueError:
        return ValueError(f"the action {rows[~valid.all(axis=1)][0]} is outside {self.space}")


class Choices(ActionSet):
    """One press from each branch, added up."""

    def __init__(self, branches: Sequence[Sequence[Press]]) -> None:
        sizes = [len(branch) for branch in branches]
        self.space = spaces.MultiDiscrete(sizes) if len(sizes) > 1 else spaces.Discrete(sizes[0])
        self._sizes, self._starts = np.array(sizes, np.uint64), np.cumsum([0, *sizes[:-1]])
        rows = [[press.get(name, 0) for name in CONTROLS] for each in branches for press in each]
        self._table = np.array(rows, np.float32)

    def controls(self, actions: object, batch_shape: tuple[int, ...]) -> Controls:
        rows = self._array(actions, batch_shape, "iu").astype(np.int64, copy=False)
        valid = rows.view(np.uint64) < self._sizes  # a negative number is a huge one
        if not valid.all():
            raise self._outside(rows, valid)
        controls: Controls = self._table.take((rows + self._starts).T, axis=0).sum(axis=0)
        return controls


class Levers(ActionSet):
    """A number from -1 to 1 for each control. Those that are switches flip at ±0.5, or at 0."""

    def __init__(self) -> None:
        self.space = spaces.Box(-1, 1, (len(BRANCHES),), np.float32)

    def controls(self, actions: object, batch_shape: tuple[int, ...]) -> Controls:
        rows = self._array(actions, batch_shape, "iuf")
        valid = (rows >= -1) & (rows <= 1)
        if not valid.all():
            raise self._outside(rows, valid)
        forward, right, turn, look, up, attack, weapon, use = rows.astype(np.float32).T
        values = {
            "forward": forward,
            "right": right,
            "turn": turn * FASTEST_TURN,
            "look": look * FASTEST_LOOK,
            "up": np.rint(up),
            "attack": attack > 0,
            "weapon": (weapon > 0.5) * Switch.NEXT + (weapon < -0.5) * Switch.PREVIOUS,
            "use": use > 0.5,
        }
        return np.array([values[name] for name in CONTROLS], np.float32).T


def action_set(name: object) -> ActionSet:
    match checks.choice("actions", name, ("multi_discrete", "discrete", "continuous")):
        case "multi_discrete":
            return Choices(BRANCHES)
        case "discrete":
            return Choices([list(PRESSES.values())])
    return Levers()
