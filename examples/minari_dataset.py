"""Turn a folder of replays into a Minari dataset, with observations of any kind and size.

pip install "minari[hdf5]"
python examples/minari_dataset.py replays quake2/defend-center-v0 --width 84 --height 84
"""

from __future__ import annotations

import warnings
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer

from q2gym import Q2GymError
from q2gym.wrappers.replays import Replay


def episode_of(replay: Replay, env: Any) -> EpisodeBuffer:
    """An episode that did not end by itself counts as truncated."""
    (first, _), *steps = replay.play(env)
    is_last = np.arange(len(steps)) == len(steps) - 1
    return EpisodeBuffer(
        observations=np.array([first, *(step[0] for step in steps)]),
        actions=replay.actions.astype(env.action_space.dtype),
        rewards=replay.rewards.tolist(),
        terminations=(is_last & replay.terminated).tolist(),
        truncations=(is_last & (not replay.terminated)).tolist(),
        infos={},
    )


def new_dataset(dataset_id: str, replay: Replay, env: Any) -> Any:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of each optional field
        return minari.create_dataset_from_buffers(
            dataset_id,
            [],
            observation_space=env.observation_space,
            action_space=env.action_space,
            description=f"Replays of {replay.id}",
            jpeg_encoding=False,
        )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("dataset_id")
@click.option("--observation", default="rgb")
@click.option("--width", default=160)
@click.option("--height", default=120)
def main(folder: Path, dataset_id: str, observation: str, width: int, height: int) -> None:
    dataset = None
    for path in sorted(folder.glob("*.q2replay")):
        replay = Replay(path)
        if replay.players or replay.jumps:
            click.echo(f"Skipping {path}: it is a match, or its game was restored or edited.")
            continue
        with closing(replay.make_env(observation=observation, resolution=(width, height))) as env:
            if dataset is None:
                dataset = new_dataset(dataset_id, replay, env)
            if env.action_space != dataset.action_space:
                raise click.ClickException(f"{path} has other actions than the replays before it")
            dataset.update_dataset_from_buffer([episode_of(replay, env)])  # one at a time in memory
    if dataset is None:
        raise click.ClickException(f"{folder} has no replay that a dataset can hold")
    click.echo(f"{dataset_id}: {dataset.total_episodes} episodes, {dataset.total_steps:,} steps.")


if __name__ == "__main__":
    try:
        main()
    except (Q2GymError, ValueError) as error:
        raise SystemExit(f"Error: {error}") from None
