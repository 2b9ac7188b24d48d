"""Many games of one setup, each with one agent, stepped and drawn together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..assets import GameData
from ..game.catalogue import link_game
from ..game.players.controls import Control
from ..game.starting import start_level
from ..game.state import World
from ..game.stepping import Input
from ..jit import allocate, allocate_worlds, array_of, dtype_of, pointer_to, prepare
from ..scene.stage import Stage
from ..scene.texts import phrasebook
from .art import PICTURES, Lens, blank_pictures, load_scenery, new_stage
from .counts import Counts
from .crew import Crew
from .game import Game
from .levels import LoadedLevel
from .rounds import Backdrop, Round, run_round
from .setups import Setup
from .status import BOUNDS

Observations = dict[str, NDArray[Any]]  # by name, each with a row for every world

CONTROLS: tuple[str, ...] = dtype_of(Control).names or ()
COUNTS: tuple[str, ...] = dtype_of(Counts).names or ()


class Batch:
    """Fill `orders` and `controls`, call `run`, and read `counts` and `endings`."""

    def __init__(
        self,
        setup: Setup,
        size: int,
        observed: Sequence[str],
        lens: Lens,
        frame_skip: int,
        threads: int,
    ) -> None:
        link_game(start_level, run_round)
        self.lens, self._observed = lens, observed
        self.orders, self.endings = np.zeros((2, size), np.uint8)
        self.controls = np.zeros((size, len(CONTROLS)), np.float32)
        self.counts = np.zeros((size, len(COUNTS)), np.int32)
        self.level_names = np.empty(size, object)
        self._tickets, draws = np.zeros(1, np.int32), any(name in PICTURES for name in observed)
        round = Round(
            tickets=self._tickets,
            frame_skip=frame_skip,
            draws=draws,
            orders=self.orders,
            controls=self.controls.view(dtype_of(Control)),
            backdrops=allocate(Backdrop, size),
            counts=self.counts.view(dtype_of(Counts)),
            endings=self.endings,
        )
        self._outputs: dict[str, Callable[[NDArray[Any]], None]] = {
            name: pointer_to(round.pictures, name)
            if name in PICTURES
            else pointer_to(round, "statuses")
            for name in observed
        }
        worlds, follow = (
            allocate_worlds(World, size),
            partial(_follow, round, self.level_names, setup.data, lens),
        )
        self.games = tuple(
            Game._in(world, setup, partial(follow, index)) for index, world in enumerate(worlds)
        )
        stages = [
            new_stage(setup.data, lens) if draws else Stage() for _ in range(min(threads, size))
        ]
        inputs = [array_of(np.zeros(1, dtype_of(Input))) for _ in stages]
        self._crew = Crew(
            [prepare(run_round, round, worlds, *own) for own in zip(stages, inputs, strict=True)]
        )

    def blank_observations(self) -> Observations:
        size = len(self.games)
        return {
            name: blank_pictures(name, self.lens, size)
            if name in PICTURES
            else np.empty((size, len(BOUNDS)), np.float32)
            for name in self._observed
        }

    def run(self, observations: Observations) -> None:
        """Carry out the orders, and fill in the rows of the worlds that are not skipped."""
        for name, point_at in self._outputs.items():
            point_at(observations[name])
        if self.lens.overlays:
            phrasebook()
        self._tickets[0] = 0
        self._crew.run()

    def close(self) -> None:
        self._crew.close()
        for game in self.games:
            game.close()


def _follow(
    round: Round, names: NDArray[Any], data: GameData, lens: Lens, index: int, level: LoadedLevel
) -> None:
    """A world is moving to another level."""
    if round.draws:
        round.backdrops[index].scenery = load_scenery(data, level, lens)
    names[index] = level.name
