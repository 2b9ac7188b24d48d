"""The PettingZoo environment."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle, seeding
from numpy.typing import NDArray

from .. import checks
from ..runtime.batch import CONTROLS, COUNTS
from ..runtime.game import Game
from ..runtime.senses import Observations
from .episodes import Outcome, read_reset_options
from .matches import Matches, MatchOptions
from .single import MAX_SEED
from .zoo import ParallelEnv

ByAgent = dict[str, Any]

OWN_FACTS = "is_success", "frags", "deaths"


class Quake2ParallelEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """One match. The dead come back, so all agents stay until it ends for all at once."""

    def __init__(self, **options: Any) -> None:
        EzPickle.__init__(self, **options)
        chosen = MatchOptions.read(options)
        self._matches = matches = Matches(chosen, size=1, threads=1)
        self.metadata = chosen.metadata() | {"name": f"{chosen.mode}_v0", "is_parallelizable": True}
        self.render_mode, self.state_space = chosen.render_mode, matches.state_space
        self.possible_agents = [f"player_{seat}" for seat in range(matches.players)]
        self.agents: list[str] = []
        self.scoreboard: list[dict[str, Any]] | None = None  # once the match is over
        self.observation_spaces = dict.fromkeys(self.possible_agents, matches.observation_space)
        self.action_spaces = {
            name: deepcopy(matches.actions.space) for name in self.possible_agents
        }
        self._seats = {name: seat for seat, name in enumerate(self.possible_agents)}
        self._random, self._steps = np.random.default_rng(), 0

    @property
    def game(self) -> Game:
        return self._matches.games[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """`options` may give this match another "level", and a role for each of its "slots"."""
        matches, given = self._matches, read_reset_options(options)
        with matches:
            setup = matches.setup_for(given.get("level"), given.get("slots"))
            if seed is not None:
                self._random = seeding.np_random(checks.whole("seed", seed, 0, MAX_SEED))[0]
            matches.restart(0, self._random, setup)
            matches.has_begun, self._steps, self.scoreboard = True, 0, None
            observations, outcome = matches.observe(), matches.blank_outcome()
        is_agent = outcome.facts["is_agent"][0]
        self.agents = [name for name, seat in self._seats.items() if is_agent[seat]]
        return self._observations(observations), self._infos(outcome)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        matches = self._matches
        with matches:
            matches.check_begun()
            if self.scoreboard is not None:
                raise ResetNeeded("the match is over: call reset()")
            observations, outcome = matches.play(self._controls(actions))
            self._steps += 1
            terminated = outcome.terminated.item()
            truncated = self._steps >= matches.step_limit
            if terminated or truncated:
                matches.conclude(outcome, np.ones(1, bool))
                self.scoreboard = outcome.facts["scoreboard"][0]
        rewards = outcome.rewards[0].tolist()
        result = (
            self._observations(observations),
            {name: rewards[self._seats[name]] for name in self.agents},
            dict.fromkeys(self.agents, terminated),
            dict.fromkeys(self.agents, truncated),
            self._infos(outcome),
        )
        self.agents = [] if terminated or truncated else self.agents
        return result

    def state(self) -> NDArray[np.float32]:
        """For centralised critics: `STATE_FIELDS` for each slot in turn."""
        with self._matches:
            self._matches.check_begun()
            state: NDArray[np.float32] = self._matches.state()[0]
            return state

    def expert_actions(self) -> ByAgent:
        """What the best bot would do for each agent now. It changes nothing."""
        with self._matches:
            actions = self._matches.expert_actions()[0]
        return {name: actions[self._seats[name]] for name in self.agents}

    def render(self) -> Any:
        """The first player's view."""
        return self._matches.render(0) if self.render_mode else None

    def close(self) -> None:
        self._matches.close()

    def _controls(self, actions: Mapping[str, Any]) -> NDArray[np.float32]:
        if not isinstance(actions, Mapping):
            raise ValueError(f"step takes a dict with an action for each of {self.agents}")
        if unknown := actions.keys() - self.agents:
            raise ValueError(f"unknown agent {unknown.pop()!r}: the agents are {self.agents}")
        if missing := [name for name in self.agents if name not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}: every agent needs one")
        controls = np.zeros(
            (len(self._seats), self._matches.actions.parts * len(CONTROLS)), np.float32
        )
        for name, action in actions.items():
            try:
                controls[self._seats[name]] = self._matches.actions.controls(action, ())
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        return controls

    def _observations(self, observations: Observations) -> ByAgent:
        return {
            name: self._matches.one_of(observations, (0, self._seats[name])) for name in self.agents
        }

    def _infos(self, outcome: Outcome) -> ByAgent:
        facts = {name: values.tolist()[0] for name, values in outcome.facts.items()}
        del facts["is_agent"]
        counts, terms = outcome.counts[:, 0].T.tolist(), outcome.terms[:, 0].T.tolist()
        infos = {}
        for name in self.agents:
            seat = self._seats[name]
            infos[name] = facts | {fact: facts[fact][seat] for fact in OWN_FACTS}
            infos[name]["events"] = dict(zip(COUNTS, counts[seat], strict=True))
            infos[name]["reward_terms"] = dict(
                zip(self._matches.payer.names, terms[seat], strict=True)
            )
        return infos
