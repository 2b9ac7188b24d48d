"""Deathmatch duels against a pool of the agent's past selves, rated against the bots at the end.

    python scripts/train_selfplay.py

It learns with `train_ppo.py`, and resumes and runs under `torchrun` as that does.
"""

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import train_ppo
import tyro
from gymnasium.vector import VectorWrapper
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from q2gym.envs import deathmatch_v0
from q2gym.learning import AgentPolicy, Checkpoint, evaluate

SKILLS = 1, 2, 3, 4, 5
STEPS_PER_MINUTE = 600
# What one side gains in a fight the other loses. Otherwise both learn to trade frags recklessly.
REWARDS = {"frag": 1, "death": -1, "damage_dealt": 0.005, "damage_taken": -0.005, "pickup": 0.03}


@dataclass
class Args(train_ppo.Args):
    id: str = "Quake2-Deathmatch-v0"
    """Where the checkpoint is rated, and where it plays unless it is told otherwise."""
    observation: tuple[str, ...] = ("entities", "rays", "status")
    options: str = json.dumps(
        {
            "fov": 150,
            "entity_count": 12,
            "ray_count": 48,
            "ray_fov": 360,
            "rewards": REWARDS,
        }
    )
    steps: int = 4_000_000
    worlds: int = 128
    horizon: int = 64
    minibatches: int = 16
    learning_rate: float = 8e-4
    entropy_weight: float = 0
    value_weight: float = 0.3
    max_gradient: float = 2
    imitation: float = 0.5
    level: str = "arena"
    minutes: float = 2
    """Of a duel."""
    pool_steps: int = 100_000
    """Between two members of the pool."""
    rivals: int = 2
    """Members that play at once, each in its share of the worlds. One is always the newest."""

    def env_options(self) -> dict[str, Any]:
        duel = {"bots": [1], "max_episode_steps": round(self.minutes * STEPS_PER_MINUTE)}
        return super().env_options() | {"level": self.level} | duel


class AgainstThePool(VectorWrapper):
    """Duels as a single-agent batch: the learner has the first slot, and a rival the second."""

    def __init__(self, args: Args) -> None:
        options = args.env_options() | {"players": 2, "bots": 0, "time_limit": 0}
        duels = deathmatch_v0.vector_env(
            args.worlds, threads=args.threads, autoreset_mode="same_step", **options
        )
        super().__init__(duels)
        self.single_observation_space = duels.agent_observation_space
        self.single_action_space = duels.agent_action_space
        self.observation_space = batch_space(self.single_observation_space, args.worlds)
        self.action_space = batch_space(self.single_action_space, args.worlds)
        self._args, self._duels, self._random = args, duels, np.random.default_rng(args.seed)
        self._shares = np.array_split(np.arange(args.worlds), min(args.rivals, args.worlds))
        self._rivals: list[AgentPolicy] = []
        self._generation = -1

    def renew(self, run: Checkpoint) -> None:
        """When it is time, add the agent to the pool on disk, and draw new rivals from there."""
        generation = run.progress["steps"] // self._args.pool_steps
        if generation == self._generation:
            return
        pool, self._generation = self._args.run_folder() / f"pool-{train_ppo.RANK}", generation
        newest = pool / f"{generation:05}.safetensors"
        Checkpoint(run.agent, run.id, run.options).save(newest)
        members = sorted(pool.glob("*.safetensors"))
        drawn = self._random.integers(len(members), size=len(self._shares) - 1)
        self._rivals = [
            AgentPolicy(Checkpoint.load(path).agent.to(self._args.device), seed=generation)
            for path in (newest, *(members[number] for number in drawn))
        ]

    def reset(self, **arguments: Any) -> tuple[Any, dict[str, Any]]:
        self._seen, info = self._duels.reset(**arguments)
        self._starts = np.ones(self.num_envs, bool)
        return _part(self._seen, np.s_[:, 0]), info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        answers = [
            rival.act(_part(self._seen, np.s_[worlds, 1]), self._starts[worlds])
            for rival, worlds in zip(self._rivals, self._shares, strict=True)
        ]
        both = np.stack([actions, np.concatenate(answers)], axis=1)
        self._seen, rewards, terminated, truncated, info = self._duels.step(both)
        self._starts = (terminated | truncated)[:, 0]
        for world in np.flatnonzero(self._starts):
            info["final_obs"][world] = _part(info["final_obs"][world], 0)
        if self._starts.any():
            info["final_info"] = {"is_success": info["final_info"]["is_success"][:, 0]}
        own = _part(self._seen, np.s_[:, 0])
        return own, rewards[:, 0], terminated[:, 0], truncated[:, 0], info

    def expert_actions(self) -> NDArray[Any]:
        return self._duels.expert_actions()[:, 0]


def _part(observations: dict[str, NDArray[Any]], index: Any) -> dict[str, NDArray[Any]]:
    return {name: rows[index] for name, rows in observations.items()}


def rate(args: Args, run: Checkpoint) -> None:
    """Against each skill, with the lead that the results imply on Elo's scale."""
    print("| Bot's skill | Duels won | Frags | Deaths | Lead |\n|---|---:|---:|---:|---:|")
    for skill in SKILLS:
        options = run.options | {"bots": [skill], "threads": args.threads}
        scores = evaluate(run.id, AgentPolicy(run.agent), episodes=args.episodes, **options)
        wins, frags, deaths = scores.successes.sum(), scores.events["frag"], scores.events["death"]
        lead = 400 * math.log10((wins + 0.5) / (args.episodes - wins + 0.5))
        cells = f"{wins / args.episodes:.0%} | {np.mean(frags):.1f} | {np.mean(deaths):.1f}"
        print(f"| {skill} | {cells} | {lead:+.0f} |")


def main(args: Args) -> None:
    if min(args.rivals, args.pool_steps) < 1:
        raise ValueError("--rivals and --pool-steps must be at least 1")
    duels = AgainstThePool(args)
    run = train_ppo.train(args, duels, before_update=duels.renew)
    if train_ppo.RANK == 0:
        train_ppo.report(args, run)
        rate(args, run)


if __name__ == "__main__":
    arguments = tyro.cli(Args, description=__doc__)
    train_ppo.launch(arguments, lambda: main(arguments))
