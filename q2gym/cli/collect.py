"""`q2gym collect`: the expert's play, as a dataset."""

import json
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import numpy as np
from tqdm import trange

from .. import __version__
from ..storage import atomic_file
from ._arguments import settings_option

FORMAT = 1


@click.command(context_settings={"show_default": True})
@click.argument("id")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--episodes", type=click.IntRange(1), default=10)
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the first episode.")
@click.option("--noise", type=click.FloatRange(0, 1), default=0.0, help="Share of random actions.")
@settings_option
def collect(
    id: str, folder: Path, episodes: int, seed: int, noise: float, settings: dict[str, Any]
) -> None:
    """Write the expert's play in the environment ID to FOLDER, one .npz for each episode."""
    paths = [folder / f"episode-{each:06}.npz" for each in range(seed, seed + episodes)]
    if taken := [path for path in paths if path.exists()]:
        raise click.UsageError(f"{taken[0]} exists: choose another folder, or a later --seed")
    about = {"format": FORMAT, "q2gym": __version__, "id": id, "settings": settings, "noise": noise}
    try:
        json.dumps(about)
    except TypeError as error:
        raise click.UsageError(f"a --set cannot be stored ({error}): give it as a list") from None
    steps = successes = 0
    with gym.make(id, **settings) as env:
        if not env.has_wrapper_attr("expert_action"):
            raise click.UsageError(f"{id} has no expert: use one of the ids of `q2gym list`")
        for number in trange(episodes, unit="episode", disable=None):
            arrays = _play(env, seed + number, noise)
            arrays["about"] = np.array(json.dumps(about | {"seed": seed + number}))
            with atomic_file(paths[number]) as file:
                np.savez_compressed(file, allow_pickle=False, **arrays)
            steps, successes = steps + len(arrays["rewards"]), successes + int(arrays["is_success"])
    click.echo(f"Wrote {steps:,} steps to {folder}; {successes} of {episodes} episodes succeeded.")


def _play(env: gym.Env[Any, Any], seed: int, noise: float) -> dict[str, Any]:
    """There is one more observation than there are actions."""
    random, seen, rows = np.random.default_rng(seed), [env.reset(seed=seed)[0]], []
    env.action_space.seed(seed)
    terminated = truncated = False
    while not (terminated or truncated):
        advised = env.get_wrapper_attr("expert_action")()
        action = env.action_space.sample() if random.random() < noise else advised
        observation, reward, terminated, truncated, info = env.step(action)
        seen.append(observation)
        rows.append((action, advised, reward, terminated, truncated))
    names = "actions", "expert_actions", "rewards", "terminations", "truncations"
    arrays = dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))
    if isinstance(seen[0], dict):
        arrays |= {f"observations_{key}": np.array([each[key] for each in seen]) for key in seen[0]}
    else:
        arrays["observations"] = np.array(seen)
    return arrays | {"is_success": np.array(info["is_success"])}
