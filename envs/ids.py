"""Registers every id with Gymnasium. The entry points are strings, so nothing is loaded."""

from typing import Any

import gymnasium as gym

from .retail import ARENAS, level_options

STEPS_PER_MINUTE = 600
LEVEL_STEPS, CAMPAIGN_STEPS = 10 * STEPS_PER_MINUTE, 600 * STEPS_PER_MINUTE


def register_ids() -> None:
    _register("Quake2-v0", LEVEL_STEPS)
    _register("Quake2-campaign-v0", CAMPAIGN_STEPS, level="base1", campaign=True)
    for level, options in level_options():
        _register(f"Quake2-{level}-v0", LEVEL_STEPS, level=level, **options)
    for level in ARENAS:
        _register(f"Quake2-{level}-v0", LEVEL_STEPS, level=level, mode="deathmatch")


def _register(id: str, steps: int, **options: Any) -> None:
    gym.register(
        id,
        entry_point="q2gym.envs:Quake2Env",
        vector_entry_point="q2gym.envs:Quake2VectorEnv",
        max_episode_steps=steps,
        kwargs=options,
    )
