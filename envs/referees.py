"""Referees decide when an episode ends, and whether it was a success."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..runtime.batch import COUNTS, Batch
from ..runtime.game import Game
from ..runtime.rounds import Ending
from .options import Options
from .retail import THE_END
from .tasks import Now, Task

Mask = NDArray[np.bool_]
Counts = NDArray[np.int64]  # a row for each event, and a column for each seat
Rows = Sequence[Sequence[float]]  # one for each seat

STEP, PROGRESS, EXIT, SUCCESS = map(COUNTS.index, ("step", "progress", "exit", "success"))
# What is remembered of each seat's episode, besides the game.
LEDGER = np.dtype([("seed", "i8"), ("totals", "i8", len(COUNTS)), ("start", "f4", 3)])


@dataclass
class Verdict:
    """With an entry for each world."""

    terminated: Mask
    succeeded: Mask
    travelled: list[int] = field(default_factory=list)  # worlds that need to be observed again


class Referee:
    """For one player in a level or a campaign, which death or an exit ends."""

    def __init__(self, options: Options, batch: Batch) -> None:
        self._batch = batch
        self._objectives = checks.whole("objectives_needed", options.objectives_needed, 0, 1000)
        self._campaign = checks.flag("campaign", options.campaign)
        self.ledger = np.zeros(len(batch.counts), LEDGER)
        self.totals: Counts = self.ledger["totals"].T

    def begin(self, index: int, seed: int) -> None:
        """A world has just been reset."""
        self._seats_of(index)[:] = seed, 0, 0

    def recall(self, index: int) -> tuple[int, list[list[int]], list[list[float]]]:
        """A world's part of the ledger, which `resume` takes."""
        rows = self._seats_of(index)
        return rows["seed"].item(0), rows["totals"].tolist(), rows["start"].tolist()

    def resume(self, index: int, seed: int, totals: Rows, starts: Rows) -> None:
        """A single environment counts for its agent alone, and a match for its bots too."""
        rows, known = self._seats_of(index), min(len(totals), self._batch.seats)
        rows[:] = seed, 0, 0
        rows["totals"][:known], rows["start"][:known] = totals[:known], starts[:known]

    def prepare(self, playing: Mask | None) -> None:
        """These worlds, or all, are about to play a step."""

    def judge(self, counts: Counts) -> Verdict:
        """Completes the step's counts, and adds them to the totals."""
        endings = self._batch.endings
        verdict = Verdict(endings != 0, self._batch.leads != 0)
        if verdict.terminated.any():
            for index in np.flatnonzero(endings == Ending.EXIT).tolist():
                self._take_exit(index, counts, verdict)
        self.totals += counts
        return verdict

    def _seats_of(self, index: int) -> NDArray[Any]:
        return self.ledger[index * self._batch.seats : (index + 1) * self._batch.seats]

    def _take_exit(self, index: int, counts: Counts, verdict: Verdict) -> None:
        """In a campaign, only the first arrival in a level is progress."""
        game, seats = self._batch.games[index], self._batch.seats
        if game.mode == "deathmatch":
            return
        following = game._next_level() if self._campaign else None
        if following:
            is_progress = following.name not in game._session.stored_levels
            game._hurry_on()
            verdict.terminated[index] = False
            verdict.travelled.append(index)
        else:
            is_progress = verdict.succeeded[index] = self._campaign or self._is_goal(game)
        own = counts[:, index * seats : (index + 1) * seats]
        own[EXIT] = is_progress & (own[STEP] > 0)  # not again, if it is stepped after its end
        own[SUCCESS] = own[EXIT] & verdict.succeeded[index]

    def _is_goal(self, game: Game) -> bool:
        destination, (found, total) = game._session.destination(), game.objectives
        name, goals = destination.level if destination else THE_END, game._setup.goal_exits
        return (goals is None or name in goals) and found >= min(self._objectives, total)


class TaskReferee(Referee):
    """A task's random numbers depend on the episode's seed and step alone."""

    def __init__(self, options: Options, batch: Batch, task: Task) -> None:
        super().__init__(options, batch)
        self._task, self._frame_skip = task, int(options.frame_skip)
        self._period = round(10 * checks.number("update_period", task.update_period, 0, 1e6))
        self._totals = dict(zip(COUNTS, self.totals, strict=True))

    def begin(self, index: int, seed: int) -> None:
        super().begin(index, seed)
        game = self._batch.games[index]
        self._task.start(game, self._random(index))
        self.ledger["start"][index] = game.player.origin

    def prepare(self, playing: Mask | None) -> None:
        if self._period:
            steps = self.totals[STEP]
            due = (steps % self._period < self._frame_skip) & (steps > 0)
            for index in np.flatnonzero(due if playing is None else due & playing).tolist():
                self._task.update(self._batch.games[index], self._random(index))

    def judge(self, counts: Counts) -> Verdict:
        verdict, task, standings = super().judge(counts), self._task, self._batch.standings
        now = Now(
            events=dict(zip(COUNTS, counts, strict=True)),
            totals=self._totals,
            origin=standings[:, 0:3],
            start=self.ledger["start"],
            velocity=standings[:, 3:6],
            health=standings[:, 6],
            monsters_left=standings[:, 7],
        )
        if (progress := task.progress(now)) is not None:
            self._recount(counts, PROGRESS, np.rint(progress).astype(np.int64))
        has_played = counts[STEP] > 0
        verdict.succeeded = task.succeeded(now) & has_played
        verdict.terminated |= task.ended(now) & has_played
        earlier = self.totals[SUCCESS] - counts[SUCCESS]
        self._recount(counts, SUCCESS, earlier | verdict.succeeded)
        return verdict

    def _recount(self, counts: Counts, event: int, totals: NDArray[Any]) -> None:
        counts[event] += totals - self.totals[event]
        self.totals[event] = totals

    def _random(self, index: int) -> np.random.Generator:
        return np.random.default_rng([self.ledger["seed"][index], self.totals[STEP, index]])
