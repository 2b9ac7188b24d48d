"""Print digests of seeded play, to compare platforms, and a cold start with a warm one.

The game must be the same everywhere. Pictures and sound may differ slightly, so they get a mean.
"""

import hashlib
from typing import Any

import click
import gymnasium as gym
import numpy as np

import q2gym  # noqa: F401

IDS = "Quake2-outpost-v0", "Quake2-Deathmatch-v0", "Quake2-Skirmish-v0", "Quake2-Procedural-v0"
EXACT, APPROXIMATE = ("status", "entities", "rays"), ("rgb", "audio")
WORLDS, STEPS = 2, 300


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
def main(ids: tuple[str, ...]) -> None:
    for id in ids or IDS:
        envs: Any = gym.make_vec(id, WORLDS, threads=WORLDS, observation=EXACT + APPROXIMATE)
        envs.reset(seed=0)
        digest, means = hashlib.sha256(), []
        for _ in range(STEPS):
            observations, rewards, *_ = envs.step(envs.expert_actions())
            for values in rewards, *(observations[name] for name in EXACT):
                digest.update(values.tobytes())
            means.append([np.abs(observations[name], dtype=float).mean() for name in APPROXIMATE])
        envs.close()
        brightness, loudness = np.mean(means, axis=0)
        click.echo(f"{id}: {digest.hexdigest()[:16]}, rgb {brightness:.4f}, audio {loudness:.6f}")


if __name__ == "__main__":
    main()
