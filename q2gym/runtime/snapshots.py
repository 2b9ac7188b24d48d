"""A moment of a game, and of the episode around it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .session import State
from .setups import Setup


@dataclass(frozen=True)
class Episode:
    """What an environment knows of a world, besides the game."""

    task: str  # the name of its class, or ""
    seed: int
    steps: int
    terminated: bool
    keeps_setup: bool  # through the automatic resets of a batch of matches
    totals: list[list[int]]  # for each seat, the counts of its events
    starts: list[list[float]]  # for each seat, where it began
    random: Mapping[str, Any]  # the state of the generator that seeds later episodes


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot(State):
    """Everything that decides what happens next. It never changes, and can be restored any number
    of times, in any game or environment of the same kind. `docs/snapshots.md` is the guide.
    """

    setup: Setup
    episode: Episode | None = None

    def __repr__(self) -> str:
        return f"<a snapshot on {self.level.name}>"

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self


def check_snapshot(snapshot: object, players: int) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise ValueError(f"expected what snapshot() returned, not {type(snapshot).__name__}")
    if (count := len(snapshot.setup.lineup.roles)) != players:
        raise ValueError(f"that snapshot has {count} players, and this game {players}")
    return snapshot
