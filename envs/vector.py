"""The native vector environment: every world in one process, on a pool of threads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, overload

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import checks
from ..cores import usable_cores
from ..runtime.batch import COUNTS
from ..runtime.crew import Errand
from ..runtime.game import Game
from ..runtime.senses import Observations
from ..runtime.snapshots import Snapshot
from .actions import Controls
from .copying import Copyable
from .episodes import Episodes, Outcome, Start, read_reset_options
from .options import Options
from .referees import Mask
from .single import MAX_SEED

Info = dict[str, Any]
Step = tuple[Any, NDArray[np.float64], Mask, Mask, Info]

MAX_WORLDS, MAX_THREADS = 65536, 1024
NO_LIMIT = 2**62
LISTS = list, tuple, np.ndarray


class Quake2VectorEnv(VectorEnv[Any, Any, NDArray[Any]], Copyable):
    """It gives what `SyncVectorEnv` would over `Quake2Env`, whose options it takes.

    `threads` defaults to the cores that this process may use.
    """

    metadata = Options().metadata() | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    _options_class = Options

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        Copyable.__init__(
            self, num_envs, threads=threads, autoreset_mode=autoreset_mode,
            max_episode_steps=max_episode_steps, **options,
        )  # fmt: skip
        chosen = self._options_class.read(options)
        self.num_envs = checks.whole("num_envs", num_envs, 1, MAX_WORLDS)
        threads = usable_cores() if threads is None else threads
        self.threads = min(checks.whole("threads", threads, 1, MAX_THREADS), self.num_envs)
        self.autoreset_mode = _read_mode(autoreset_mode)
        limit = NO_LIMIT if max_episode_steps in (None, -1) else max_episode_steps
        self._limit = checks.whole("max_episode_steps", limit, 1, NO_LIMIT)
        self.metadata = chosen.metadata() | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = chosen.render_mode

        self._episodes = self._open(chosen)
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.actions.space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._randoms = [np.random.default_rng() for _ in range(self.num_envs)]
        self._ended, self._all = np.zeros(self.num_envs, bool), np.ones(self.num_envs, bool)

    @property
    def games(self) -> tuple[Game, ...]:
        return self._episodes.games

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, Info]:
        """World i gets `seed + i`.

        Among the `options`, "reset_mask" resets only some worlds, "level" is a level for these
        episodes, and "snapshot" a moment for them to start from. Those two may be lists, with one
        for each world.
        """
        given, episodes = read_reset_options(options), self._episodes
        seeds, which = self._read_seeds(seed), self._read_mask(given)
        with episodes:
            levels = for_each_world("level", given.get("level"), self.num_envs)
            slots = for_each_world("slots", given.get("slots"), self.num_envs, depth=1)
            snapshots = for_each_world("snapshot", given.get("snapshot"), self.num_envs)
            starts = list(map(episodes.start_for, levels, slots, snapshots))
            if not which.all():
                episodes.check_begun()
            for index in np.flatnonzero(which):
                if seeds[index] is not None:
                    self._randoms[index] = seeding.np_random(seeds[index])[0]
                if starts[index] is None:
                    episodes.venues.expect(self._randoms[index])
            self._restart(which, starts)
            episodes.has_begun = True
            outcome = episodes.blank_outcome()
            return episodes.shaped(episodes.observe()), self._info(_only(outcome, which), which)

    def step(self, actions: Any) -> Step:
        with self._episodes:
            return self._advance(self._read_actions(actions))

    def send(self, actions: Any) -> None:
        """Start a step in the background. Nothing else may use the batch until `recv`."""
        with self._episodes:
            controls = self._read_actions(deepcopy(actions))  # the caller may reuse its array
            self._episodes.sent = Errand(lambda: self._advance(controls))

    def recv(self) -> Step:
        """Wait for the step that `send` started, and return what `step` would have."""
        return self._episodes.receive()  # type: ignore[no-any-return]

    def expert_actions(self) -> NDArray[Any]:
        """What the task's script, or else the best bot, would do in each world now."""
        with self._episodes:
            return self._episodes.expert_actions()

    @overload
    def snapshot(self) -> tuple[Snapshot, ...]: ...

    @overload
    def snapshot(self, index: int) -> Snapshot: ...

    def snapshot(self, index: int | None = None) -> Snapshot | tuple[Snapshot, ...]:
        """Of one world, or else of each."""
        with self._episodes:
            if index is None:
                return tuple(map(self._episodes.snapshot, range(self.num_envs), self._randoms))
            index = checks.whole("index", index, 0, self.num_envs - 1)
            return self._episodes.snapshot(index, self._randoms[index])

    def restore(self, snapshots: Snapshot | Sequence[Snapshot | None]) -> Any:
        """Take one for all the worlds, or one for each, where `None` leaves that world alone.

        Returns every world's observation.
        """
        episodes = self._episodes
        with episodes:
            if not isinstance(snapshots, LISTS):
                snapshots = episodes.fitting(snapshots)
            given = enumerate(for_each_world("snapshots", snapshots, self.num_envs))
            chosen = {index: episodes.fitting(each) for index, each in given if each is not None}
            if len(chosen) < self.num_envs:
                episodes.check_begun()
            for index, snapshot in chosen.items():
                episodes.restore(index, snapshot, self._randoms[index])
            self._ended = episodes.terminated | (episodes.steps >= self._limit)
            return episodes.shaped(episodes.observe())

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return None
        return tuple(map(self._episodes.render, range(self.num_envs)))

    def close_extras(self, **options: Any) -> None:
        self._episodes.close()

    def __del__(self) -> None:
        """Gymnasium 1.2 would close it here, even if it is half made or Python is shutting down."""

    def _open(self, options: Options) -> Episodes:
        return Episodes(options, self.num_envs, self.threads)

    def _read_actions(self, actions: Any) -> Controls:
        self._episodes.check_begun()
        controls = self._episodes.read_actions(actions, self._episodes.shape)
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded(
                f"the worlds {np.flatnonzero(self._ended)} have ended: "
                "call reset(options={'reset_mask': terminated | truncated})"
            )
        return controls

    def _advance(self, controls: Controls) -> Step:
        episodes, resting = self._episodes, None
        if self._ended.any():
            resting = self._ended.copy()
            self._restart(resting)
        observations, outcome = episodes.play(controls, resting)
        rewards, terminated = outcome.rewards, outcome.terminated
        truncated = episodes.steps >= self._limit
        self._ended = terminated | truncated
        if has_ends := self._ended.any():
            episodes.conclude(outcome, self._ended)
        if has_ends and self.autoreset_mode == AutoresetMode.SAME_STEP:
            info = self._start_over(observations, outcome)
        else:
            info = self._info(outcome, self._all)
        return episodes.shaped(observations), rewards, terminated, truncated, info

    def _restart(self, which: Mask, starts: Sequence[Start] = ()) -> None:
        for index in np.flatnonzero(which).tolist():
            self._episodes.restart(index, self._randoms[index], starts[index] if starts else None)
        self._ended[which] = False

    def _start_over(self, observations: Observations, outcome: Outcome) -> Info:
        """Reset the worlds that have just ended, and move their last step into the info."""
        episodes, ended, last = self._episodes, self._ended.copy(), np.full(self.num_envs, None)
        for index in np.flatnonzero(ended).tolist():
            last[index] = deepcopy(episodes.one_of(observations, index))
        self._restart(ended)
        episodes.observe(ended, into=observations)
        going = _only(outcome, ~ended)
        going.facts = episodes.blank_outcome().facts
        for name, values in going.facts.items():
            values[~ended] = outcome.facts[name][~ended]
        endings = {"final_obs": last, "final_info": self._info(_only(outcome, ended), ended)}
        return self._info(going, self._all) | _masked(endings, ended)

    def _info(self, outcome: Outcome, present: Mask) -> Info:
        events = dict(zip(COUNTS, outcome.counts, strict=True))
        terms = dict(zip(self._episodes.payer.names, outcome.terms, strict=True))
        info = {
            **outcome.facts,
            "events": _masked(events, present),
            "reward_terms": _masked(terms, present),
        }
        return _masked(info, present)

    def _read_seeds(self, seed: object) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence | np.ndarray):
            first = checks.whole("seed", seed, 0, MAX_SEED)
            return list(range(first, first + self.num_envs))
        seeds = checks.several("seed", seed, self.num_envs, "an integer, or one for each world")
        return [
            each if each is None else checks.whole("a seed", each, 0, MAX_SEED) for each in seeds
        ]

    def _read_mask(self, options: Mapping[str, Any]) -> Mask:
        """It stays in `options`, where wrappers look for it afterwards."""
        mask = np.array(options.get("reset_mask", self._all))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask!r}")
        return mask


def for_each_world(name: str, value: object, worlds: int, depth: int = 0) -> Sequence[Any]:
    """`depth` is 1 if one world's value is itself a list."""
    inner = value[0] if depth and isinstance(value, LISTS) and len(value) else value
    if isinstance(inner, LISTS):
        return checks.several(name, value, worlds, f"one for all the {worlds} worlds, or one each")
    return [value] * worlds


def _read_mode(mode: object) -> AutoresetMode:
    """The member, its value ("SameStep") or its name ("same_step")."""
    for each in AutoresetMode:
        if mode is each or (
            isinstance(mode, str) and mode in (each.value, each.name.lower(), each.name)
        ):
            return each
    names = ", ".join(repr(each.value) for each in AutoresetMode)
    raise ValueError(f"autoreset_mode must be an AutoresetMode or one of {names}, not {mode!r}")


def _masked(info: Info, present: Mask) -> Info:
    """Gymnasium's form: beside each key, `_key` says which worlds have it."""
    masks = present[None].repeat(len(info), axis=0)
    return info | dict(zip(_mask_keys(tuple(info)), masks, strict=True))


@cache
def _mask_keys(keys: tuple[str, ...]) -> list[str]:
    return [f"_{key}" for key in keys]


def _only(outcome: Outcome, which: Mask) -> Outcome:
    """A copy that is blank for the other worlds."""
    facts = {name: values.copy() for name, values in outcome.facts.items()}
    for values in facts.values():
        values[~which] = None if values.dtype == object else 0
    counts, terms = outcome.counts.copy(), outcome.terms.copy()
    counts[:, ~which], terms[:, ~which] = 0, 0
    return Outcome(counts, terms, outcome.terminated & which, facts)
