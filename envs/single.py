"""The Gymnasium environment."""

from __future__ import annotations

from typing import Any

import gymnasium as gym
from gymnasium.utils import EzPickle

from .. import checks
from ..runtime.batch import COUNTS
from ..runtime.game import Game
from ..runtime.session import State
from .episodes import Episodes, Outcome, read_reset_options
from .options import Options

MAX_SEED = 2**256


class Quake2Env(gym.Env[Any, Any], EzPickle):
    """One player in one level, or in a campaign. `docs/environments.md` lists the options."""

    metadata = Options().metadata()

    def __init__(self, **options: Any) -> None:
        EzPickle.__init__(self, **options)
        chosen = Options.read(options)
        self._episodes = Episodes(chosen, size=1, threads=1)
        self.observation_space = self._episodes.observation_space
        self.action_space = self._episodes.actions.space
        self.metadata, self.render_mode = chosen.metadata(), chosen.render_mode

    @property
    def game(self) -> Game:
        return self._episodes.games[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options={"level": level}` plays this episode on another level."""
        episodes = self._episodes
        with episodes:
            given = read_reset_options(options)
            setup = episodes.setup_for(given.get("level"), given.get("slots"))
            super().reset(seed=None if seed is None else checks.whole("seed", seed, 0, MAX_SEED))
            episodes.restart(0, self.np_random, setup)
            episodes.has_begun = True
            return episodes.one_of(episodes.observe(), 0), self._info(episodes.blank_outcome())

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        with episodes:
            episodes.check_begun()
            observations, outcome = episodes.play(episodes.actions.controls(action, ()))
        reward, terminated = outcome.rewards.item(), outcome.terminated.item()
        return episodes.one_of(observations, 0), reward, terminated, False, self._info(outcome)

    def render(self) -> Any:
        return self._episodes.render(0) if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()

    def expert_action(self) -> Any:
        """What the task's script, or else the best bot, would do now. It changes nothing."""
        with self._episodes:
            return self._episodes.expert_actions()[0]

    def snapshot(self) -> State:
        """The game as it is now. Wrappers, such as the time limit, keep their own state."""
        with self._episodes:
            return self.game.snapshot()

    def restore(self, state: State) -> Any:
        """Return to a snapshot, of this environment or another, and give its observation."""
        episodes = self._episodes
        with episodes:
            self.game.restore(state)
            episodes.has_begun = True
            return episodes.one_of(episodes.observe(), 0)

    def _info(self, outcome: Outcome) -> dict[str, Any]:
        terms = outcome.terms[:, 0].tolist()
        return {
            **{name: values.item() for name, values in outcome.facts.items()},
            "events": dict(zip(COUNTS, outcome.counts[:, 0].tolist(), strict=True)),
            "reward_terms": dict(zip(self._episodes.payer.names, terms, strict=True)),
        }
