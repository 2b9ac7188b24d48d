"""Where each episode takes place: on one level, or on one of endlessly many."""

from __future__ import annotations

import os
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from typing import Any

import numpy as np

from .. import checks
from ..builtin.levels.procedural import DIFFICULTIES, FIRST_TEST_SEED, procedural
from ..mapping import Blueprint
from ..runtime.game import MAX_SEED
from ..runtime.levels import generate_level
from ..runtime.setups import Setup
from .options import PROCEDURAL, Options
from .workshop import Workshop

SPLITS = {"train": 0, "test": FIRST_TEST_SEED}
MAX_POOL = 1000  # levels that are kept; a larger pool is built again as needed

Prepare = Callable[[Setup], object]  # does ahead of time whatever a level will need


class Venues:
    """One level, unless `reset` names another."""

    def __init__(self, options: Options) -> None:
        self.first, self._options = options.setup(), options
        self._named = lru_cache(maxsize=64)(options.setup)

    def chosen(self, level: Any) -> Setup:
        """What `reset(options={"level": level})` means."""
        is_key = isinstance(level, str | os.PathLike | Blueprint)
        return self._named(level) if is_key else self._options.setup(level)

    def drawn(self, episode_seed: int) -> Setup:
        return self.first

    def expect(self, random: np.random.Generator) -> None:
        """The next number from `random` will be an episode's seed."""

    def close(self) -> None:
        pass


class ProceduralVenues(Venues):
    """Levels are built ahead by other threads, which changes how soon, and never which."""

    def __init__(self, options: Options, worlds: int, threads: int, prepare: Prepare) -> None:
        self._options, self._prepare = options, prepare
        self._difficulty = checks.whole("difficulty", options.difficulty, 0, len(DIFFICULTIES) - 1)
        start = checks.whole("start_level", options.start_level, 0, FIRST_TEST_SEED - 1)
        left = FIRST_TEST_SEED - start
        self._count = checks.whole("num_levels", options.num_levels, 0, left) or left
        self._lowest = SPLITS[checks.choice("split", options.split, SPLITS)] + start
        self._is_pool = self._count <= MAX_POOL
        self._workshop = Workshop(self._build, threads, max(MAX_POOL * self._is_pool, 2 * worlds))
        self.first = self.chosen(self._lowest)

    def chosen(self, level: Any) -> Setup:
        seed = checks.whole("a procedural level", level, 0, 2 * FIRST_TEST_SEED - 1)
        return self._workshop.take(seed, keep=True)

    def drawn(self, episode_seed: int) -> Setup:
        return self._workshop.take(self._level_of(episode_seed), keep=self._is_pool)

    def expect(self, random: np.random.Generator) -> None:
        self._workshop.order(self._level_of(draw_seed(deepcopy(random))))

    def close(self) -> None:
        self._workshop.cancel()

    def _level_of(self, episode_seed: int) -> int:
        return self._lowest + episode_seed % self._count

    def _build(self, seed: int) -> Setup:
        setup = self._options.setup(generate_level(procedural(seed, self._difficulty), seed))
        self._prepare(setup)
        return setup


def open_venues(options: Options, worlds: int, threads: int, prepare: Prepare) -> Venues:
    if options.level == PROCEDURAL:
        return ProceduralVenues(options, worlds, threads, prepare)
    return Venues(options)


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(MAX_SEED))
