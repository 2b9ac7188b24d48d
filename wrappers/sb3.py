"""A vector environment in the form that Stable-Baselines3 takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn


class SB3VecEnv(VecEnv):
    """Wraps what `gym.make_vec` or a multi-agent `vector_env` gives, in any autoreset mode.

    Each player of each match counts as one environment. Infos hold `is_success`, and at an
    episode's end what SB3 expects there, `episode` included.
    """

    def __init__(self, envs: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(envs, VectorEnv):
            raise ValueError(f"SB3VecEnv takes what gym.make_vec returns, not {envs!r}")
        self.envs, inner = envs, envs.unwrapped
        self._is_match = hasattr(inner, "players")
        self._players = getattr(inner, "players", 1)
        self._resets_itself = envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
        owner, kind = (inner, "agent") if self._is_match else (envs, "single")
        spaces = (getattr(owner, f"{kind}_{name}_space") for name in ("observation", "action"))
        super().__init__(envs.num_envs * self._players, *spaces)
        self._returns, self._lengths = np.zeros(self.num_envs), np.zeros(self.num_envs, int)

    def reset(self) -> Any:
        seeds, options = self._seeds[:: self._players], self._options[0]
        if any(each != options for each in self._options):
            raise ValueError("give one dict of options for all worlds: a value in it may be a list")
        seed: Any = seeds
        observations, _ = self.envs.reset(seed=seed, options=options)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return self._flat(observations)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = np.reshape(actions, self.envs.action_space.shape or ())

    def step_wait(self) -> VecEnvStepReturn:
        observations, *results, info = self.envs.step(self._actions)
        rewards, terminated, truncated = map(np.ravel, results)
        ended, observations = terminated | truncated, self._flat(observations)
        self._returns += rewards
        self._lengths += 1
        infos = [{"is_success": each} for each in np.ravel(info["is_success"]).tolist()]
        for index in np.flatnonzero(ended).tolist():
            infos[index] = self._ending(index, observations, info) | {
                "TimeLimit.truncated": bool(truncated[index] and not terminated[index]),
                "episode": {"r": float(self._returns[index]), "l": int(self._lengths[index])},
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        if ended.any() and not self._resets_itself:
            mask = ended[:: self._players].copy()
            observations = self._flat(self.envs.reset(options={"reset_mask": mask})[0])
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        frames: Any = self.envs.render() or [None] * self.envs.num_envs
        return [frame for frame in frames for _ in range(self._players)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """All worlds share the attributes of the one vector environment."""
        return [getattr(self.envs.unwrapped, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self.envs.unwrapped, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """It is called once."""
        result = getattr(self.envs.unwrapped, method_name)(*args, **kwargs)
        return [result for _ in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        """It keeps episodes' statistics as SB3's `Monitor` does."""
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def _ending(self, index: int, observations: Any, info: Mapping[str, Any]) -> dict[str, Any]:
        world, player = divmod(index, self._players)
        if self._resets_itself:
            last, info = info["final_obs"][world], info["final_info"]
            last = _row(last, player) if self._is_match else last
        else:
            last = _row(observations, index)
        is_success = bool(np.ravel(info["is_success"])[index])
        return {"terminal_observation": last, "is_success": is_success}

    def _flat(self, observations: Any) -> Any:
        if isinstance(observations, Mapping):
            return {name: self._flat(rows) for name, rows in observations.items()}
        return observations.reshape(self.num_envs, *observations.shape[1 + self._is_match :])


def _row(observations: Any, index: int) -> Any:
    if isinstance(observations, Mapping):
        return {name: rows[index] for name, rows in observations.items()}
    return observations[index]
