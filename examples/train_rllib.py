"""RLlib's PPO on one player from pixels, or with --deathmatch on two that share a policy."""

import sys
from typing import Any

import numpy as np
from gymnasium import spaces
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.connectors.env_to_module.observation_preprocessor import (
    SingleAgentObservationPreprocessor,
)
from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv
from ray.tune.registry import register_env

from q2gym.envs import deathmatch_v0

PICTURES = {"resolution": (64, 64)}  # RLlib has convolutions only for a few square sizes


class FloatPixels(SingleAgentObservationPreprocessor):  # type: ignore[misc]
    """RLlib's convolutions take no bytes. This serves each agent of a match too."""

    def recompute_output_observation_space(self, seen: Any, actions: Any) -> spaces.Space[Any]:
        def floats(picture: spaces.Space[Any]) -> spaces.Box:
            return spaces.Box(0, 1, picture.shape, np.float32)

        if isinstance(seen, spaces.Dict):
            return spaces.Dict({agent: floats(seen[agent]) for agent in seen})
        return floats(seen)

    def preprocess(self, observation: Any, episode: Any) -> Any:
        return observation / np.float32(255)


def base_config() -> PPOConfig:
    config = PPOConfig().training(train_batch_size_per_learner=2048, num_epochs=3, lr=3e-4)
    return config.env_runners(env_to_module_connector=lambda env, spaces, device: FloatPixels())


def single_agent() -> PPOConfig:
    """The prefix makes each of RLlib's workers import q2gym."""
    config = base_config().environment("q2gym:Quake2-TargetPractice-v0", env_config=PICTURES)
    return config.env_runners(
        num_envs_per_env_runner=16, gym_env_vectorize_mode="vector_entry_point"
    )


def deathmatch() -> PPOConfig:
    register_env(
        "duel", lambda options: ParallelPettingZooEnv(deathmatch_v0.parallel_env(**options))
    )
    config = base_config().environment("duel", env_config=PICTURES | {"players": 2})
    return config.multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")


if __name__ == "__main__":
    algorithm = (deathmatch() if "--deathmatch" in sys.argv else single_agent()).build_algo()
    for iteration in range(100):
        print(iteration, algorithm.train()["env_runners"].get("episode_return_mean"))
