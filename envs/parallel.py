"""The PettingZoo environment."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from numpy.typing import NDArray

from .. import checks
from ..runtime.batch import CONTROLS, COUNTS
from ..runtime.game import Game
from ..runtime.senses import Observations
from ..runtime.snapshots import Snapshot
from .copying import Copyable
from .episodes import STARTS, Outcome, read_reset_options
from .matches import Matches, MatchOptions
from .single import MAX_SEED
from .zoo import ParallelEnv

ByAgent = dict[str, Any]

OWN_FACTS = "is_success", "frags", "deaths"


class Quake2ParallelEnv(ParallelEnv, Copyable):  # type: ignore[misc]
    """One match. The dead come back, so all agents stay until it ends for all at once."""

    _episodes: Matches

    def __init__(self, **options: Any) -> None:
        Copyable.__init__(self, **options)
        chosen = MatchOptions.read(options)
        self._episodes = matches = Matches(chosen, size=1, threads=1)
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
        self._random = np.random.default_rng()

    @property
    def game(self) -> Game:
        return self._episodes.games[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """`options` may give this match another "level" and a role for each of its "slots", or a
        "snapshot" to start from.
        """
        matches, given = self._episodes, read_reset_options(options)
        with matches:
            start = matches.start_for(*map(given.get, STARTS))
            if seed is not None:
                self._random = seeding.np_random(checks.whole("seed", seed, 0, MAX_SEED))[0]
            matches.restart(0, self._random, start)
            matches.has_begun, self.scoreboard = True, None
            observations, outcome = matches.observe(), matches.blank_outcome()
        self._seat_agents(outcome)
        return self._observations(observations), self._infos(outcome)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        matches = self._episodes
        with matches:
            matches.check_begun()
            if self.scoreboard is not None:
                raise ResetNeeded("the match is over: call reset()")
            observations, outcome = matches.play(self._controls(actions))
            terminated, truncated = self._check_end(outcome)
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
        with self._episodes:
            self._episodes.check_begun()
            state: NDArray[np.float32] = self._episodes.state()[0]
            return state

    def expert_actions(self) -> ByAgent:
        """What the best bot would do for each agent now. It changes nothing."""
        with self._episodes:
            actions = self._episodes.expert_actions()[0]
        return {name: actions[self._seats[name]] for name in self.agents}

    def snapshot(self) -> Snapshot:
        """The match, its bots, its clock and the random state."""
        with self._episodes:
            return self._episodes.snapshot(0, self._random)

    def restore(self, snapshot: Snapshot) -> ByAgent:
        """Return to a snapshot, of this environment or another, and give its observations."""
        matches = self._episodes
        with matches:
            matches.restore(0, matches.fitting(snapshot), self._random)
            observations, outcome = matches.observe(), matches.blank_outcome()
            is_over = any(self._check_end(outcome))
        self._seat_agents(outcome)
        by_agent = self._observations(observations)
        self.agents = [] if is_over else self.agents
        return by_agent

    def render(self) -> Any:
        """The first player's view."""
        return self._episodes.render(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._episodes.close()

    def _seat_agents(self, outcome: Outcome) -> None:
        is_agent = outcome.facts["is_agent"][0]
        self.agents = [name for name, seat in self._seats.items() if is_agent[seat]]

    def _check_end(self, outcome: Outcome) -> tuple[bool, bool]:
        """Whether it is terminated, and whether truncated. Either brings the scoreboard."""
        matches, self.scoreboard = self._episodes, None
        endings = matches.terminated.item(), matches.steps.item() >= matches.step_limit
        if any(endings):
            matches.conclude(outcome, np.ones(1, bool))
            self.scoreboard = outcome.facts["scoreboard"][0]
        return endings

    def _controls(self, actions: Mapping[str, Any]) -> NDArray[np.float32]:
        if not isinstance(actions, Mapping):
            raise ValueError(f"step takes a dict with an action for each of {self.agents}")
        if unknown := actions.keys() - self.agents:
            raise ValueError(f"unknown agent {unknown.pop()!r}: the agents are {self.agents}")
        if missing := [name for name in self.agents if name not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}: every agent needs one")
        controls = np.zeros(
            (len(self._seats), self._episodes.actions.parts * len(CONTROLS)), np.float32
        )
        for name, action in actions.items():
            try:
                controls[self._seats[name]] = self._episodes.actions.controls(action, ())
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        self._episodes.latest_actions = {self._seats[name]: each for name, each in actions.items()}
        return controls

    def _observations(self, observations: Observations) -> ByAgent:
        return {
            name: self._episodes.one_of(observations, (0, self._seats[name]))
            for name in self.agents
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
                zip(self._episodes.payer.names, terms[seat], strict=True)
            )
        return infos
