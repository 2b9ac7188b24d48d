"""A batch of episodes: what both environments are thin adapters over."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..errors import Q2GymError
from ..runtime.art import read_lens
from ..runtime.batch import COUNTS, Batch, Observations
from ..runtime.game import MAX_SEED
from ..runtime.rounds import Ending, Order
from .actions import Controls, action_set
from .exits import Exits
from .observations import observation_space, observed_names
from .options import Options
from .rewards import Payer

Mask = NDArray[np.bool_]

EXIT = COUNTS.index("exit")
SKIP, OBSERVE, PLAY = map(int, Order)  # numpy is slow to read enums


@dataclass
class Outcome:
    """Fresh arrays, with the worlds along their last axis."""

    counts: NDArray[np.int64]
    terms: NDArray[np.float64]
    terminated: Mask
    succeeded: Mask
    levels: NDArray[Any]

    @property
    def rewards(self) -> NDArray[np.float64]:
        """Added in one order, so that the size of the batch cannot change the rounding."""
        rewards: NDArray[np.float64] = np.add.accumulate(self.terms)[-1]
        return rewards


class Episodes:
    """Use it in a `with` block, which keeps other threads out."""

    def __init__(self, options: Options, size: int, threads: int) -> None:
        self.lens = read_lens(
            options.resolution, options.fov, options.brightness, options.overlays, options.weapon
        )
        observed = observed_names(options.observation)
        self.observation_space = observation_space(options.observation, self.lens)
        self.actions, self.payer = action_set(options.actions), Payer(options.rewards)
        self._exits, self._busy = Exits(options), threading.Lock()
        self._only = options.observation if isinstance(options.observation, str) else None
        self._batch = Batch(
            options.setup(), size, observed, self.lens, int(options.frame_skip), threads
        )
        self.games = self._batch.games
        self.has_begun = self._is_closed = False

    def __enter__(self) -> None:
        if self._is_closed:
            raise Q2GymError("this environment has been closed")
        if not self._busy.acquire(blocking=False):
            raise Q2GymError("another thread is using this environment: give each thread its own")

    def __exit__(self, *error: object) -> None:
        self._busy.release()

    def check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() before the first step()")

    def restart(self, index: int, random: np.random.Generator) -> None:
        self.games[index].reset(int(random.integers(MAX_SEED)))

    def observe(self, which: Mask | None = None, into: Observations | None = None) -> Observations:
        observations = into or self._batch.blank_observations()
        self._batch.orders[:] = OBSERVE if which is None else np.where(which, OBSERVE, SKIP)
        self._batch.run(observations)
        return observations

    def play(self, controls: Controls, resting: Mask | None = None) -> tuple[Observations, Outcome]:
        """Worlds that are `resting` are only observed."""
        batch, observations = self._batch, self._batch.blank_observations()
        batch.controls[:], batch.orders[:] = controls, PLAY
        if resting is not None:
            batch.orders[resting], batch.counts[resting] = OBSERVE, 0
        batch.run(observations)
        terminated, succeeded = batch.endings != 0, np.zeros(len(self.games), bool)
        counts = batch.counts.T.astype(np.int64, order="C")
        if terminated.any():
            self._take_exits(observations, counts, terminated, succeeded)
        terms = self.payer.terms(counts)
        return observations, Outcome(counts, terms, terminated, succeeded, batch.level_names.copy())

    def blank_outcome(self) -> Outcome:
        """As at the start of an episode."""
        size = len(self.games)
        counts, terms = np.zeros((len(COUNTS), size), int), np.zeros((len(self.payer.names), size))
        terminated, succeeded = np.zeros((2, size), bool)
        return Outcome(counts, terms, terminated, succeeded, self._batch.level_names.copy())

    def shaped(self, observations: Observations) -> Any:
        """As the batched observation space has it."""
        return observations[self._only] if self._only else observations

    def one_of(self, observations: Observations, index: int) -> Any:
        """A view of one world's part."""
        if self._only:
            return observations[self._only][index]
        return {name: rows[index] for name, rows in observations.items()}

    def render(self, index: int) -> NDArray[np.uint8]:
        lens = self.lens
        size = lens.width, lens.height
        return self.games[index].render(
            size,
            fov=lens.fov,
            brightness=lens.brightness,
            overlays=lens.overlays,
            weapon=lens.weapon,
        )

    def close(self) -> None:
        with self._busy:
            self._is_closed = True
            self._batch.close()

    def _take_exits(
        self, observations: Observations, counts: NDArray[np.int64], ended: Mask, succeeded: Mask
    ) -> None:
        travelled = np.zeros_like(ended)
        for index in np.flatnonzero(self._batch.endings == Ending.EXIT):
            verdict = self._exits.judge(self.games[index])
            has_played = counts[COUNTS.index("step"), index] > 0  # or it had ended already
            counts[EXIT, index] = verdict.is_progress and has_played
            if verdict.goes_on:
                self.games[index]._hurry_on()
                travelled[index], ended[index] = True, False
            else:
                succeeded[index] = verdict.is_progress
        if travelled.any():
            self.observe(travelled, into=observations)
