"""What a task is. `docs/tasks.md` shows how to write one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

import numpy as np
from numpy.typing import NDArray

from ...mapping import Blueprint

if TYPE_CHECKING:
    from ...runtime.game import Game

Press = Mapping[str, float]  # values for some of the controls, such as {"forward": 1}
Mask = NDArray[np.bool_]
Random = np.random.Generator


@dataclass(frozen=True)
class Now:
    """Every world after a step. Each array has an entry, or a row, for each world."""

    events: Mapping[str, NDArray[np.int64]]  # of this step
    totals: Mapping[str, NDArray[np.int64]]  # of the episode, this step included
    origin: NDArray[np.float32]  # the player's
    start: NDArray[np.float32]  # its origin when the episode began
    velocity: NDArray[np.float32]
    health: NDArray[np.float32]
    monsters_left: NDArray[np.float32]

    @property
    def seconds(self) -> NDArray[np.float64]:
        return self.totals["step"] / 10

    @property
    def never(self) -> Mask:
        return np.zeros(len(self.health), bool)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Task:
    """A level, how an episode starts, and when it is won. Death and exits always end it.

    A subclass's annotated fields are its arguments to `gym.make`. One task serves every world of a
    batch, so it is frozen: what changes belongs in the game.
    """

    time_limit: ClassVar[float] = 60  # seconds, at a `frame_skip` of 1
    # One list of presses makes a `Discrete` space, and several lists a `MultiDiscrete`.
    actions: ClassVar[str | Sequence[Press] | Sequence[Sequence[Press]]] = "multi_discrete"
    rewards: ClassVar[Mapping[str, float]] = {"success": 1.0}
    loadout: ClassVar[Mapping[str, int]] = {}
    shows_weapon: ClassVar[bool] = True
    update_period: ClassVar[float] = 0  # seconds between calls of `update`, or 0 for none

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, kw_only=True)

    @classmethod
    def arguments(cls) -> list[str]:
        """The names of its own arguments to `gym.make`."""
        return list(signature(cls).parameters)

    def options(self) -> dict[str, object]:
        """The arguments of the environment that it sets, unless the user does."""
        return {
            "actions": self.actions,
            "rewards": self.rewards,
            "loadout": self.loadout,
            "weapon": self.shows_weapon,
        }

    def level(self) -> Blueprint | str:
        """A blueprint, or a level's name or path. It is called once."""
        raise NotImplementedError(f"{type(self).__name__} needs a level() method")

    def start(self, game: Game, random: Random) -> None:
        """Set up an episode in a game that has just been reset."""

    def update(self, game: Game, random: Random) -> None:
        """Change a game in the middle of an episode, such as by sending more monsters."""

    def succeeded(self, now: Now) -> Mask:
        return now.totals["exit"] > 0

    def ended(self, now: Now) -> Mask:
        return self.succeeded(now)

    def progress(self, now: Now) -> NDArray[Any] | None:
        """How far the player has got, in map units. Its growth is the event "progress"."""
        return None

    @property
    def measures_progress(self) -> bool:
        """Otherwise progress is measured along the route to the exit."""
        return type(self).progress is not Task.progress

    def script(self, game: Game) -> Press | None:
        """What an expert would do now. With None, the best bot is asked."""
        return None


def choices(control: str, *values: float) -> list[Press]:
    """Presses for one control: first nothing, and then each of the values."""
    return [{control: value} for value in (0, *values)]
