"""The evaluation protocol: a fixed list of seeds, one episode each."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from tqdm import tqdm

from .. import checks

FIRST_SEED, EPISODES = 1_000_000, 100
WORLDS = 25  # that play at once, for a policy that takes batches
BASELINES = "random", "expert"

Mask = NDArray[np.bool_]
Actor = Callable[[Any, Mask], Any]  # from observations, and which are an episode's first


@dataclass(frozen=True)
class Evaluation:
    """Arrays have an entry for each episode, in the order of the seeds."""

    id: str
    fingerprint: str  # scores compare if this is equal
    returns: NDArray[np.float64]
    successes: Mask
    steps: NDArray[np.int64]
    events: Mapping[str, NDArray[np.int64]]

    def __str__(self) -> str:
        count = len(self.returns)
        error = self.returns.std(ddof=min(1, count - 1)) / count**0.5
        return (
            f"{self.id}, {count} episodes: return {self.returns.mean():.2f} ± {error:.2f}, "
            f"success {self.successes.mean():.0%}, {self.steps.mean():.0f} steps "
            f"(fingerprint {self.fingerprint})"
        )

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        events = {name: counts.tolist() for name, counts in self.events.items()}
        columns = {name: getattr(self, name).tolist() for name in ("returns", "successes", "steps")}
        return {"id": self.id, "fingerprint": self.fingerprint, **columns, "events": events}


def evaluate(id: str, policy: Any, *, episodes: int = EPISODES, **options: Any) -> Evaluation:
    """Play the protocol's episodes in `gym.make_vec(id, **options)`.

    `policy` is "random", "expert", or a function from an observation to an action, whose `reset()`
    is called before each episode if it has one. One with `act(observations, starts)` gets batches.
    """
    from ..envs.fingerprints import fingerprint  # which brings the engine with it

    checks.whole("episodes", episodes, 1, 1_000_000)
    is_batched = hasattr(policy, "act")
    if not (is_batched or callable(policy)):
        is_batched = bool(checks.choice("policy, unless it is a function,", policy, BASELINES))
    worlds = min(episodes, WORLDS) if is_batched else 1
    with closing(
        gym.make_vec(id, worlds, autoreset_mode=AutoresetMode.DISABLED, **options)
    ) as envs:
        results = _play(envs, _actor(policy, envs), episodes)
        about = f"{fingerprint(envs)['digest']} {FIRST_SEED} {episodes}"
    digest = hashlib.sha256(about.encode()).hexdigest()[:12]
    column = {name: np.array([each[name] for each in results]) for name in results[0]}
    returns, successes, steps = (column.pop(name) for name in ("return", "is_success", "steps"))
    return Evaluation(id, digest, returns, successes, steps, column)


def _actor(policy: Any, envs: Any) -> Actor:
    if policy == "expert":
        return lambda observations, starts: envs.expert_actions()
    if policy == "random":
        envs.action_space.seed(FIRST_SEED)
        return lambda observations, starts: envs.action_space.sample()
    reset = getattr(policy, "reset", lambda: None)
    if hasattr(policy, "act"):
        reset()
        batched: Actor = policy.act
        return batched

    def act(observations: Any, starts: Mask) -> Any:
        if starts[0]:
            reset()
        if isinstance(observations, Mapping):
            return [policy({name: rows[0] for name, rows in observations.items()})]
        return [policy(observations[0])]

    return act


def _play(envs: Any, act: Actor, episodes: int) -> list[dict[str, Any]]:
    """A world whose episode ends takes the next seed. Those past the last are played unscored."""
    results: dict[int, dict[str, Any]] = {}
    numbers, starts = np.arange(envs.num_envs), np.ones(envs.num_envs, bool)
    observations, info = envs.reset(seed=FIRST_SEED)
    events = [name for name in info["events"] if not name.startswith("_")]
    totals = {name: np.zeros(envs.num_envs, int) for name in ("steps", *events)}
    totals["return"] = np.zeros(envs.num_envs)
    with tqdm(total=episodes, desc="evaluating", unit="episode", leave=False, disable=None) as bar:
        while len(results) < episodes:
            observations, rewards, *endings, info = envs.step(act(observations, starts))
            gains = info["events"] | {"return": rewards, "steps": 1}
            for name, total in totals.items():
                total += gains[name]
            starts = np.logical_or(*endings)
            for world in np.flatnonzero(starts).tolist():
                if numbers[world] < episodes:
                    result = {name: total[world] for name, total in totals.items()}
                    results[numbers[world]] = result | {"is_success": info["is_success"][world]}
                    bar.update()
                numbers[world] = numbers.max() + 1
                for total in totals.values():
                    total[world] = 0
            if starts.any():
                seeds = (FIRST_SEED + numbers).tolist()
                observations, _ = envs.reset(seed=seeds, options={"reset_mask": starts})
    return [results[number] for number in range(episodes)]
