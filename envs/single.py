"""The Gymnasium environment."""

from __future__ import annotations

from typing import Any

import gymnasium as gym

from .. import checks
from ..runtime.batch import COUNTS
from ..runtime.game import Game
from ..runtime.snapshots import Snapshot
from .copying import Copyable
from .episodes import STARTS, Episodes, Outcome, read_reset_options
from .keys import keys_to_action
from .options import Options

MAX_SEED = 2**256


class Quake2Env(gym.Env[Any, Any], Copyable):
    """One player in one level, or in a campaign. `docs/environments.md` lists the options."""

    metadata = Options().metadata()

    def __init__(self, **options: Any) -> None:
        Copyable.__init__(self, **options)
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
        """`options` may give this episode another "level", or a "snapshot" to start from."""
        episodes = self._episodes
        with episodes:
            given = read_reset_options(options)
            start = episodes.start_for(*map(given.get, STARTS))
            super().reset(seed=None if seed is None else checks.whole("seed", seed, 0, MAX_SEED))
            episodes.restart(0, self.np_random, start)
            episodes.has_begun = True
            return episodes.one_of(episodes.observe(), 0), self._info(episodes.blank_outcome())

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        with episodes:
            episodes.check_begun()
            observations, outcome = episodes.play(episodes.read_actions(action, ()))
        reward, terminated = outcome.rewards.item(), outcome.terminated.item()
        return episodes.one_of(observations, 0), reward, terminated, False, self._info(outcome)

    def render(self) -> Any:
        return self._episodes.render(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._episodes.close()

    def expert_action(self) -> Any:
        """What the task's script, or else the best bot, would do now. It changes nothing."""
        with self._episodes:
            return self._episodes.expert_actions()[0]

    def get_keys_to_action(self) -> dict[tuple[int, ...], Any]:
        """For `gymnasium.utils.play`. `q2gym.wrappers.KeyboardPlay` is the better way to play."""
        return keys_to_action(self._episodes.actions)

    def snapshot(self) -> Snapshot:
        """The game, its task and the random state. Wrappers keep their own state."""
        with self._episodes:
            return self._episodes.snapshot(0, self.np_random)

    def restore(self, snapshot: Snapshot) -> Any:
        """Return to a snapshot, of this environment or another, and give its observation."""
        episodes = self._episodes
        with episodes:
            episodes.restore(0, episodes.fitting(snapshot), self.np_random)
            return episodes.one_of(episodes.observe(), 0)

    def _info(self, outcome: Outcome) -> dict[str, Any]:
        terms = outcome.terms[:, 0].tolist()
        return {
            **{name: values.item() for name, values in outcome.facts.items()},
            "events": dict(zip(COUNTS, outcome.counts[:, 0].tolist(), strict=True)),
            "reward_terms": dict(zip(self._episodes.payer.names, terms, strict=True)),
        }
