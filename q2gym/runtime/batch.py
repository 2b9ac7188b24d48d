"""Many games, each with as many seats for agents, stepped and drawn together."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..assets import GameData
from ..game.catalogue import link_game
from ..game.players.controls import Control
from ..game.starting import start_level
from ..game.state import MAX_PLAYERS, World
from ..game.stepping import Input
from ..jit import allocate, allocate_worlds, array_of, dtype_of, prepare
from .counts import Counts
from .crew import Crew
from .game import Game
from .levels import LoadedLevel
from .lineups import AGENT
from .rounds import Backdrop, Order, Round, run_round
from .senses import Observations, Observer, Senses
from .setups import Setup
from .stacks import FrameRing
from .standings import Standing

CONTROLS: tuple[str, ...] = dtype_of(Control).names or ()
COUNTS: tuple[str, ...] = dtype_of(Counts).names or ()


class Batch:
    """Fill `orders` and `controls`, call `run`, and read `counts` and `endings`."""

    def __init__(
        self,
        setup: Setup,
        shape: tuple[int, ...],
        seats: int,
        senses: Senses,
        parts: int,
        stickiness: float,
        threads: int,
        measures_progress: bool,
    ) -> None:
        """`shape` is (worlds,) for one agent in each, and else (worlds, agents).

        Each agent has as many controls as `parts`: one for a step, or one for each command.
        """
        link_game(start_level, run_round)
        self.shape, size, self.views = shape, shape[0], math.prod(shape[1:])
        self.seats = seats
        self.orders, self.endings, self.leads = np.zeros((3, size), np.uint8)
        self.has_agent = np.ones(shape, np.uint8)
        self.controls = np.zeros((math.prod(shape), parts * len(CONTROLS)), np.float32)
        self.counts = np.zeros((size * seats, len(COUNTS)), np.int32)
        self.standings = np.zeros((size * seats, dtype_of(Standing).itemsize // 4), np.float32)
        self.level_facts: dict[str, NDArray[Any]] = {"level": np.empty(size, object)}
        if setup.level.seed is not None:
            self.level_facts["level_seed"] = np.zeros(size, np.int64)
        self._tickets = np.zeros(1, np.int32)
        self._unguided = set(range(size))  # worlds whose graph may be out of date
        self._round = round = Round(
            tickets=self._tickets,
            seats=seats,
            views=self.views,
            frame_skip=int(senses.frame_skip),
            stickiness=stickiness,
            parts=parts,
            has_graphs=measures_progress,
            measures_progress=measures_progress,
            orders=self.orders,
            controls=self.controls.reshape(-1).view(dtype_of(Control)),
            control_floats=self.controls.reshape(-1),
            backdrops=allocate(Backdrop, size),
            counts=self.counts.view(dtype_of(Counts)),
            endings=self.endings,
            leads=self.leads,
            has_agent=self.has_agent,
            standings=self.standings.view(dtype_of(Standing)),
        )
        self._observer, worlds = Observer(senses, round.readings), allocate_worlds(World, size)
        self.ring = None
        if senses.frame_stack > 1:
            self.ring = FrameRing(self._observer.blank_frame(shape), senses.frame_stack, shape)
        follow = partial(
            _follow, round, self._unguided, self.level_facts, setup.data, senses, self._observer
        )
        self.games = tuple(
            Game._in(world, setup, partial(follow, index)) for index, world in enumerate(worlds)
        )
        stages = [senses.new_stage(setup.data) for _ in range(min(threads, size))]
        inputs = [array_of(np.zeros(MAX_PLAYERS, dtype_of(Input))) for _ in stages]
        self._crew = Crew(
            [prepare(run_round, round, worlds, *own) for own in zip(stages, inputs, strict=True)]
        )

    def restart(self, index: int, setup: Setup, seed: int) -> None:
        if setup is not self.games[index]._setup:
            self._unguided.add(index)
        self.games[index]._restart_as(setup, seed)
        self.forget_frames(index)
        if setup.lineup.has_bots:
            self._round.has_graphs = True
        if len(self.shape) > 1:
            self.has_agent[index] = [role == AGENT for role in setup.lineup.roles[: self.views]]

    def forget_frames(self, index: int) -> None:
        if self.ring:
            self.ring.is_fresh[index] = True

    def blank_observations(self) -> Observations:
        return self._observer.blank(self.shape)

    def run(self, observations: Observations) -> None:
        """Carry out the orders, and fill in the rows of the worlds that are not skipped."""
        ring = self.ring
        if ring and Order.PLAY in self.orders:
            ring.advance()
        self._observer.point_at(ring.newest() if ring else observations)
        self._carry_out()
        if ring:
            ring.copy_to(observations, self.orders != Order.SKIP)
        if len(self.shape) > 1 and not self.has_agent.all():
            for rows in observations.values():
                rows[self.has_agent == 0] = 0

    def advice(self) -> NDArray[np.float32]:
        """The expert's controls for each view."""
        self._round.has_graphs, self.orders[:] = True, Order.ADVISE
        self._carry_out()
        return self.controls[:, : len(CONTROLS)].copy()

    def close(self) -> None:
        self._crew.close()
        for game in self.games:
            game.close()

    def _carry_out(self) -> None:
        if self._unguided and self._round.has_graphs:
            for index in self._unguided:
                self._round.backdrops[index].graph = self.games[index]._graph
            self._unguided.clear()
        self._tickets[0] = 0
        self._crew.run()


def prepare_ahead(setup: Setup, senses: Senses, guided: bool) -> None:
    """Build what a batch would otherwise build when a world first starts so."""
    _ = setup.start
    if guided or setup.lineup.has_bots:
        setup.graph(setup.level)
    senses.scenery(setup.data, setup.level)


def _follow(
    round: Round,
    unguided: set[int],
    facts: dict[str, NDArray[Any]],
    data: GameData,
    senses: Senses,
    observer: Observer,
    index: int,
    level: LoadedLevel,
) -> None:
    """A world is moving to another level."""
    round.backdrops[index].scenery = senses.scenery(data, level)
    observer.meet(data, level)
    unguided.add(index)
    facts["level"][index] = level.name
    if "level_seed" in facts:
        facts["level_seed"][index] = level.seed or 0
