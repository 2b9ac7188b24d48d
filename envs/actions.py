"""The action sets. Each turns a batch of actions into rows of controls."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import checks
from ..game.players.controls import Switch
from ..game.state import ItemId
from ..game.stepping import COMMANDS_PER_STEP
from ..runtime.batch import CONTROLS
from ..runtime.status import WEAPONS
from .expert import shortfall
from .tasks.base import Press, choices

Controls = NDArray[np.float32]


BRANCHES = (  # 0 always does nothing
    choices("forward", 1, -1),
    choices("right", -1, 1),
    choices("turn", -3, 3, -10, 10, -30, 30),
    choices("look", 2, -2, 8, -8),
    choices("up", 1, -1),
    choices("attack", 1),
    choices("weapon", *WEAPONS),
    choices("use", 1),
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
RANGES = {
    "forward": (-1, 1),
    "right": (-1, 1),
    "up": (-1, 1),
    "turn": (-180, 180),
    "look": (-180, 180),
    "attack": (0, 1),
    "weapon": (Switch.PREVIOUS, max(WEAPONS)),
    "use": (0, ItemId.ENVIRONMENT_SUIT),
}
SWITCHES = "attack", "weapon", "use"
FASTEST_TURN, FASTEST_LOOK = 45, 20  # degrees in a step, for a continuous action of 1


class ActionSet:
    space: spaces.Space[Any]
    parts = 1  # the controls in a row: one for the step, or one for each of its commands

    def controls(self, actions: object, batch_shape: tuple[int, ...]) -> Controls:
        """Raises `ValueError` if any action is not in the space."""
        raise NotImplementedError

    def nearest(self, controls: Controls) -> NDArray[Any]:
        """For each row, the action that comes closest to it."""
        raise NotImplementedError

    def _array(self, actions: object, batch_shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
        """With a row for each agent."""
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
        return array.reshape(math.prod(batch_shape), -1)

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

    def nearest(self, controls: Controls) -> NDArray[Any]:
        misses = shortfall(controls[:, None], self._table)
        picks = [each.argmin(axis=1) for each in np.split(misses, self._starts[1:], axis=1)]
        return np.stack(picks, axis=1) if len(picks) > 1 else np.asarray(picks[0])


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

    def nearest(self, controls: Controls) -> NDArray[Any]:
        wanted = dict(zip(CONTROLS, controls.T, strict=True))
        levers = (
            wanted["forward"],
            wanted["right"],
            wanted["turn"] / FASTEST_TURN,
            wanted["look"] / FASTEST_LOOK,
            wanted["up"],
            2 * wanted["attack"] - 1,
            np.where(wanted["weapon"] == Switch.PREVIOUS, -1, wanted["weapon"] != Switch.KEEP),
            wanted["use"],
        )
        return np.stack(levers, axis=1).clip(-1, 1).astype(np.float32)


class Raw(ActionSet):
    """A row of controls for each of the step's commands, in their own units."""

    parts = COMMANDS_PER_STEP

    def __init__(self) -> None:
        ranges = np.array([[RANGES[name] for name in CONTROLS]] * self.parts, np.float32)
        self.space = spaces.Box(ranges[..., 0], ranges[..., 1])
        self._least, self._greatest = ranges.reshape(-1, 2).T
        self._is_switch = np.tile(np.isin(CONTROLS, SWITCHES), self.parts)

    def controls(self, actions: object, batch_shape: tuple[int, ...]) -> Controls:
        rows = self._array(actions, batch_shape, "iuf")
        valid = (rows >= self._least) & (rows <= self._greatest)
        if not valid.all():
            raise self._outside(rows, valid)
        return np.where(self._is_switch, np.rint(rows), rows).astype(np.float32)

    def nearest(self, controls: Controls) -> NDArray[Any]:
        rows = controls[:, None].repeat(self.parts, axis=1)
        rows[..., np.isin(CONTROLS, ("turn", "look"))] /= self.parts
        rows[:, 1:, np.isin(CONTROLS, ("weapon", "use"))] = 0
        return rows.reshape(len(rows), -1).clip(self._least, self._greatest).reshape(rows.shape)


def action_set(actions: object) -> ActionSet:
    """From a set's name, a list of presses, or a list of such lists."""
    if isinstance(actions, list | tuple) and actions:
        branches = [actions] if isinstance(actions[0], Mapping) else actions
        return Choices(_checked(branches))
    match checks.choice("actions", actions, ("multi_discrete", "discrete", "continuous", "raw")):
        case "multi_discrete":
            return Choices(BRANCHES)
        case "discrete":
            return Choices([list(PRESSES.values())])
        case "raw":
            return Raw()
    return Levers()


def _checked(branches: Sequence[Any]) -> Sequence[Sequence[Press]]:
    owners: dict[str, int] = {}
    for number, branch in enumerate(branches):
        is_list = isinstance(branch, list | tuple) and len(branch) > 0
        if not is_list or not all(isinstance(press, Mapping) for press in branch):
            raise ValueError(f"actions must be lists of dicts like {{'turn': 5}}, not {branch!r}")
        for name, value in (item for press in branch for item in press.items()):
            checks.number(name, value, *RANGES[checks.choice("a control", name, RANGES)])
            if owners.setdefault(name, number) != number:
                raise ValueError(f"the control {name!r} is in more than one list of actions")
    return branches
