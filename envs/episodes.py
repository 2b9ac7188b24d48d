"""A batch of episodes: what all the environments are thin adapters over."""

from __future__ import annotations

import math
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .. import checks
from ..errors import Q2GymError
from ..runtime.batch import CONTROLS, COUNTS, Batch, prepare_ahead
from ..runtime.crew import Errand
from ..runtime.lineups import AGENT
from ..runtime.rounds import Order
from ..runtime.senses import Observations, Senses
from ..runtime.setups import Setup
from ..runtime.snapshots import Episode, Snapshot, check_snapshot
from .actions import Controls, action_set
from .observations import observation_space
from .options import Options
from .randomising import Randomiser, vary
from .referees import Counts, Mask, Referee, TaskReferee, Verdict
from .rewards import Payer
from .venues import draw_seed, open_venues
from .watchers import Watcher, own_watchers

# Plain numbers, since numpy is slow to read enums.
SKIP, OBSERVE, PLAY = map(int, (Order.SKIP, Order.OBSERVE, Order.PLAY))
STARTS = "level", "slots", "snapshot"  # the options of `reset` that `start_for` takes
MAX_OBSERVED = 4 << 30  # bytes in one step

Start = Setup | Snapshot | None


@dataclass
class Outcome:
    """Fresh arrays. Counts and terms have a column for each seat, and the rest an entry a world."""

    counts: Counts
    terms: NDArray[np.float64]
    terminated: Mask
    facts: dict[str, NDArray[Any]]  # for the info

    @property
    def rewards(self) -> NDArray[np.float64]:
        """Added in one order, so that the size of the batch cannot change the rounding."""
        rewards: NDArray[np.float64] = np.add.accumulate(self.terms)[-1]
        return rewards


class Episodes:
    """Use it in a `with` block, which keeps other threads out."""

    def __init__(
        self,
        options: Options,
        size: int,
        threads: int,
        seats: int = 1,
        agents: tuple[int, ...] = (),
    ) -> None:
        """`agents` is the shape of each world's observations, actions and rewards."""
        self.options, self.shape = options, (size, *agents)
        self.senses = senses = Senses.read(options.observation, vars(options))
        _check_size(senses, math.prod(self.shape))
        self.observation_space = observation_space(options.observation, senses)
        self.actions, self.payer = action_set(options.actions), Payer(options.rewards)
        self._randomiser = Randomiser(options.randomise)
        self._drawn = {name: np.zeros(size) for name in self._randomiser.ranges}
        self._task = task = options.task
        self._task_name = type(task).__name__ if task else ""
        self._busy = threading.Lock()
        self.sent: Errand | None = None  # a step that runs in the background
        self._only = options.observation if isinstance(options.observation, str) else None
        guided = "progress" in self.payer.names and not (task and task.measures_progress)
        self.venues = open_venues(
            options, size, threads, lambda setup: prepare_ahead(setup, senses, guided)
        )
        self._batch = batch = Batch(
            self.venues.first,
            self.shape,
            seats,
            senses,
            self.actions.parts,
            checks.number("sticky_actions", options.sticky_actions, 0, 1),
            threads,
            guided,
        )
        self.referee = TaskReferee(options, batch, task) if task else Referee(options, batch)
        self.games = batch.games
        self.has_begun = self._is_closed = False
        self.steps, self.terminated = np.zeros(size, np.int64), np.zeros(size, bool)
        self.is_fresh = np.zeros(size, bool)  # if the episode began at its seed, not a snapshot
        self.keeps_setup = np.zeros(size, bool)
        self.latest_actions: Any = None  # as they were given
        self.watchers: list[Watcher] = own_watchers(self, options)

    def __enter__(self) -> None:
        self._claim()
        if self.sent:
            self._busy.release()
            raise Q2GymError("send() has started a step: call recv() first")

    def __exit__(self, *error: object) -> None:
        self._busy.release()

    def receive(self) -> Any:
        """After Ctrl-C the step is still there to be received."""
        self._claim()
        try:
            if not self.sent:
                raise Q2GymError("no step has been started: call send(actions) first")
            self.sent.wait()
            errand, self.sent = self.sent, None
            return errand.result()
        finally:
            self._busy.release()

    def check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() before the first step()")

    def setup_for(self, level: Any, slots: Any) -> Setup | None:
        """What the options of `reset` ask for, if anything."""
        if slots is not None:
            raise ValueError('"slots" is only for the multi-agent environments')
        return None if level is None else self.venues.chosen(level)

    def start_for(self, level: Any, slots: Any, snapshot: Any) -> Start:
        if snapshot is None:
            return self.setup_for(level, slots)
        if level is not None or slots is not None:
            raise ValueError('a "snapshot" has its own level and slots: give no others')
        return self.fitting(snapshot)

    def restart(self, index: int, random: np.random.Generator, start: Start = None) -> None:
        seed = draw_seed(random)
        if isinstance(start, Snapshot):
            self._put(index, start)
        else:
            self.begin(index, start or self.venues.drawn(seed), seed)
        self.steps[index], self.terminated[index] = 0, False
        self.venues.expect(random)
        for watcher in self.watchers:
            watcher.restarted(index)

    def begin(self, index: int, setup: Setup, seed: int) -> None:
        self._batch.restart(index, setup, seed)
        self.referee.begin(index, seed)
        self.is_fresh[index] = True
        if self._drawn:
            vary(self.games[index], self._draw(index, seed))

    def snapshot(self, index: int, random: np.random.Generator) -> Snapshot:
        if not self.has_begun:
            raise ResetNeeded("call reset() before the first snapshot()")
        (seed, totals, starts), ring = self.referee.recall(index), self._batch.ring
        episode = Episode(
            task=self._task_name,
            seed=seed,
            steps=self.steps.item(index),
            terminated=self.terminated.item(index),
            keeps_setup=self.keeps_setup.item(index),
            totals=totals,
            starts=starts,
            random=random.bit_generator.state,
            frames=ring.recall(index) if ring else None,
            frames_of=(self.senses, self.shape[1:]) if ring else None,
        )
        return self.games[index]._snapshot(episode)

    def fitting(self, given: object) -> Snapshot:
        """Raises `ValueError` unless it is a snapshot that these worlds can go on from."""
        own = self.venues.first
        snapshot = check_snapshot(given, len(own.lineup.roles))
        setup, episode = snapshot.setup, snapshot.episode
        if episode and episode.task != self._task_name:
            raise ValueError(
                f"that snapshot is of the task {episode.task or None}, and this environment's is "
                f"{self._task_name or None}"
            )
        if setup is self.games[0]._setup:
            return snapshot
        if (mode := setup.settings.mode) != own.settings.mode:
            raise ValueError(f"that snapshot is of another mode: {mode.name.lower()}")
        if setup.lineup.teams != own.lineup.teams:
            raise ValueError(f"that snapshot has other teams: {list(setup.lineup.teams)}")
        roles, views = setup.lineup.roles, self._batch.views
        if AGENT in roles[views:] or (len(self.shape) == 1 and roles[0] != AGENT):
            raise ValueError(f"that snapshot's agents are not in this environment's {views} slots")
        return snapshot

    def restore(self, index: int, snapshot: Snapshot, random: np.random.Generator) -> None:
        """It must be `fitting`. One that a bare game made starts an episode."""
        episode = snapshot.episode
        if episode:
            random.bit_generator.state = episode.random
        self._put(index, snapshot)
        self.steps[index] = episode.steps if episode else 0
        self.terminated[index] = bool(episode and episode.terminated)
        self.keeps_setup[index] = bool(episode and episode.keeps_setup)
        self.has_begun = True

    def read_actions(self, actions: Any, shape: tuple[int, ...]) -> Controls:
        controls, self.latest_actions = self.actions.controls(actions, shape), actions
        return controls

    def observe(self, which: Mask | None = None, into: Observations | None = None) -> Observations:
        observations = into or self._batch.blank_observations()
        self._batch.orders[:] = OBSERVE if which is None else np.where(which, OBSERVE, SKIP)
        self._batch.run(observations)
        return observations

    def play(self, controls: Controls, resting: Mask | None = None) -> tuple[Observations, Outcome]:
        """Worlds that are `resting` are only observed."""
        for watcher in self.watchers:
            watcher.before_step(controls, resting)
        batch, observations = self._batch, self._batch.blank_observations()
        self.referee.prepare(None if resting is None else ~resting)
        batch.controls[:], batch.orders[:] = controls, PLAY
        if resting is not None:
            batch.orders[resting], batch.counts[resting.repeat(batch.seats)] = OBSERVE, 0
        batch.run(observations)
        counts = batch.counts.T.astype(np.int64, order="C")
        verdict = self.referee.judge(counts)
        if verdict.travelled:
            self.observe(np.isin(range(len(self.games)), verdict.travelled), into=observations)
        self.steps += 1 if resting is None else ~resting
        self.terminated[:], outcome = verdict.terminated, self._outcome(counts, verdict)
        for watcher in self.watchers:
            watcher.after_step(outcome)
        return observations, outcome

    def blank_outcome(self) -> Outcome:
        """As at the start of an episode."""
        counts = np.zeros((len(COUNTS), len(self._batch.counts)), np.int64)
        return self._outcome(counts, Verdict(*np.zeros((2, len(self.games)), bool)))

    def conclude(self, outcome: Outcome, ended: Mask) -> None:
        """Add whatever the info has only at the end of these worlds' episodes."""

    def expert_actions(self) -> NDArray[Any]:
        self.check_begun()
        actions = self.actions.nearest(self._advice())
        return actions.reshape(*self.shape, *actions.shape[1:])

    def _advice(self) -> Controls:
        scripted = [self._task.script(game) for game in self.games] if self._task else [None]
        if any(press is None for press in scripted):
            return self._batch.advice()
        rows = [
            [press.get(name, 0) for name in CONTROLS] for press in scripted if press is not None
        ]
        return np.array(rows, np.float32)

    def shaped(self, observations: Observations) -> Any:
        """As the batched observation space has it."""
        return observations[self._only] if self._only else observations

    def one_of(self, observations: Observations, index: int | tuple[int, int]) -> Any:
        """A view of one world's part, or of one agent's."""
        if self._only:
            return observations[self._only][index]
        return {name: rows[index] for name, rows in observations.items()}

    def render(self, index: int) -> NDArray[np.uint8]:
        lens = self.senses.lens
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
            if self.sent:
                self.sent.wait()
            for watcher in self.watchers:
                watcher.close()
            self._is_closed = True
            self.venues.close()
            self._batch.close()

    def _claim(self) -> None:
        if self._is_closed:
            raise Q2GymError("this environment has been closed")
        if not self._busy.acquire(blocking=False):
            raise Q2GymError("another thread is using this environment: give each thread its own")

    def _put(self, index: int, snapshot: Snapshot) -> None:
        game, episode = self.games[index], snapshot.episode
        if snapshot.setup is not game._setup:
            self._batch.restart(index, snapshot.setup, 0)
        game.restore(snapshot)
        self.is_fresh[index] = False
        self._batch.forget_frames(index)
        if episode is None:
            self.referee.resume(index, 0, [[0] * len(COUNTS)], [game.player.origin])
            return
        self.referee.resume(index, episode.seed, episode.totals, episode.starts)
        if self._drawn:
            self._draw(index, episode.seed)
        ring = self._batch.ring
        if ring and episode.frames and episode.frames_of == (self.senses, self.shape[1:]):
            ring.resume(index, episode.frames)

    def _draw(self, index: int, seed: int) -> dict[str, float]:
        values = self._randomiser.values(seed)
        for name, value in values.items():
            self._drawn[name][index] = value
        return values

    def _outcome(self, counts: Counts, verdict: Verdict) -> Outcome:
        known = self._batch.level_facts | self._drawn
        facts = {name: values.copy() for name, values in known.items()}
        facts["is_success"] = verdict.succeeded
        return Outcome(counts, self.payer.terms(counts), verdict.terminated, facts)


def _check_size(senses: Senses, views: int) -> None:
    specs = map(senses.stacked_spec, senses.names)
    size = views * sum(math.prod(each.shape) * np.dtype(each.dtype).itemsize for each in specs)
    if size > MAX_OBSERVED:
        raise ValueError(
            f"a step's observations would take {size / 2**30:,.1f} GiB, and the limit is "
            f"{MAX_OBSERVED >> 30}: use fewer worlds, a lower resolution or a smaller frame_stack"
        )


def read_reset_options(options: object) -> Mapping[str, Any]:
    """Keys that mean nothing here are left for wrappers."""
    if not isinstance(options, Mapping | None):
        raise ValueError(f"reset's options must be a dict, not {options!r}")
    return options or {}
