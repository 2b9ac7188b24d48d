"""Many matches, stepped and drawn in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .actions import Controls
from .episodes import Start
from .matches import Matches, MatchOptions
from .options import Options
from .referees import Mask
from .vector import Quake2VectorEnv, Step


class Quake2MatchVectorEnv(Quake2VectorEnv):
    """Observations, actions, rewards and endings are arrays of (worlds, players, ...).

    The "level" and the "slots" that `reset` gives a world last through its automatic resets.
    """

    _episodes: Matches
    _options_class = MatchOptions

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        super().__init__(num_envs, **options)
        matches = self._episodes
        self.players, self._limit = matches.players, min(self._limit, matches.step_limit)
        self.agent_observation_space = matches.observation_space
        self.agent_action_space = matches.actions.space
        self.single_state_space = matches.state_space
        self.single_observation_space = batch_space(matches.observation_space, self.players)
        self.single_action_space = batch_space(matches.actions.space, self.players)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def state(self) -> NDArray[np.float32]:
        """For centralised critics: a row for each world."""
        with self._episodes:
            self._episodes.check_begun()
            return self._episodes.state()

    def _open(self, options: Options) -> Matches:
        assert isinstance(options, MatchOptions)
        return Matches(options, self.num_envs, self.threads)

    def _advance(self, controls: Controls) -> Step:
        observations, rewards, *endings, info = super()._advance(controls)
        terminated, truncated = (each[:, None].repeat(self.players, axis=1) for each in endings)
        return observations, rewards, terminated, truncated, info

    def _restart(self, which: Mask, starts: Sequence[Start] = ()) -> None:
        keeps = self._episodes.keeps_setup
        if starts:
            keeps[which] = np.array([start is not None for start in starts])[which]
        else:
            starts = [game._setup if keeps[at] else None for at, game in enumerate(self.games)]
        super()._restart(which, starts)
