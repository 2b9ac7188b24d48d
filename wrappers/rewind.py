"""`Rewind`: snapshots that take Gymnasium's time limit back too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import gymnasium as gym
from gymnasium.utils import RecordConstructorArgs
from gymnasium.wrappers import OrderEnforcing, TimeLimit

from ..envs.watchers import episodes_of
from ..runtime.snapshots import Snapshot


class Rewind(gym.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """For a single environment from `gym.make`, whose time limit is a wrapper that counts every
    step, across restores. The vector and PettingZoo environments have their own limits, and do not
    need this.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        if not isinstance(env, gym.Env):
            raise ValueError(f"Rewind is for a single environment: use the restore() of {env}")
        episodes_of(env)
        RecordConstructorArgs.__init__(self)
        gym.Wrapper.__init__(self, env)

    def snapshot(self) -> Snapshot:
        snapshot: Snapshot = self.env.get_wrapper_attr("snapshot")()
        return snapshot

    def restore(self, snapshot: Snapshot) -> Any:
        """Gives the environment's own observation, which no wrapper has changed."""
        layers = list(self._layers())
        if any(isinstance(each, OrderEnforcing) and not each.has_reset for each in layers):
            self.env.reset(options={"snapshot": snapshot})
        observation = self.env.get_wrapper_attr("restore")(snapshot)
        for layer in layers:
            if isinstance(layer, TimeLimit):
                vars(layer)["_elapsed_steps"] = snapshot.episode.steps if snapshot.episode else 0
        return observation

    def _layers(self) -> Iterator[gym.Env[Any, Any]]:
        layer = self.env
        while isinstance(layer, gym.Wrapper):
            yield layer
            layer = layer.env
