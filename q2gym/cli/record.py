"""`q2gym record`: a video, or a still, of a policy or of the expert."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
from tqdm import tqdm

from ._arguments import settings_option, size_option
from ._policies import load_policy, trained_on

CAMERAS = "first_person", "chase", "overhead"


@click.command(context_settings={"show_default": True})
@click.argument("ids", nargs=-1, metavar="[ID]")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--policy", "name", default="expert", help="random, a checkpoint, module:function.")
@click.option("--episodes", type=click.IntRange(1), default=1)
@click.option("--seconds", type=click.FloatRange(0.1), default=60.0, help="In all, at most.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the first episode.")
@size_option("--size", "640x360")
@click.option("--fps", type=int, default=30)
@click.option(
    "--camera",
    "cameras",
    type=click.Choice(CAMERAS),
    multiple=True,
    default=CAMERAS[:1],
    help="Repeat it to split the screen.",
)
@click.option("--inset", is_flag=True, help="Show the observation, the action and the reward.")
@click.option("--caption", default="")
@click.option("--sound/--no-sound", default=True)
@settings_option
def record(
    ids: tuple[str, ...],
    file: Path,
    name: str,
    episodes: int,
    seconds: float,
    seed: int,
    cameras: tuple[str, ...],
    settings: dict[str, Any],
    **looks: Any,
) -> None:
    """Film the environment ID, into a FILE that ends in .mp4 or .gif.

    A FILE that ends in .png or .jpg gets the last picture alone. A checkpoint needs no ID.
    """
    from ..media.films import MAX_FPS, STILLS
    from ..wrappers.video import VideoRecorder

    if file.suffix.lower() not in (*MAX_FPS, *STILLS):
        raise click.UsageError(f"{file} must end in one of {', '.join([*MAX_FPS, *STILLS])}")
    is_still = file.suffix.lower() in STILLS
    loaded = None if name in ("expert", "random") else load_policy(name)
    id, options = trained_on(loaded, ids[0] if ids else None)
    if not id or len(ids) > 1:
        raise click.UsageError("name one environment and a file, such as: Quake2-Maze-v0 maze.mp4")
    if name == "expert":  # which is at its best, and smoothest, when nothing is rounded
        options = {"actions": "raw"}
    with closing(gym.make(id, **options | settings)) as plain:
        policy = loaded or _stock_policy(name, plain)
        video = file.with_suffix(".mp4") if is_still else file
        env = VideoRecorder(plain, video, trigger=lambda _: not is_still, camera=cameras, **looks)
        played, returns = _play(env, policy, range(seed, seed + episodes), seconds)
        if is_still:
            env.still(file)
    totals = ", ".join(f"{each:.2f}" for each in returns)
    click.echo(f"Wrote {file}: {played:.1f} s of play, with a return of {totals}.")


def _stock_policy(name: str, env: gym.Env[Any, Any]) -> Callable[[Any], Any]:
    if name == "expert":
        return lambda _: env.get_wrapper_attr("expert_action")()
    return lambda _: env.action_space.sample()


def _play(
    env: gym.Env[Any, Any], policy: Callable[[Any], Any], seeds: range, seconds: float
) -> tuple[float, list[float]]:
    """Gives the seconds that were played, and each episode's return."""
    frames, limit, returns = 0, round(10 * seconds), []
    with tqdm(total=limit, unit="frame", leave=False, disable=None) as bar:
        for seed in seeds:
            observation, has_ended = env.reset(seed=seed)[0], False
            env.action_space.seed(seed)
            getattr(policy, "reset", lambda: None)()
            returns.append(0.0)
            while not has_ended and frames < limit:
                observation, reward, terminated, truncated, info = env.step(policy(observation))
                has_ended = terminated or truncated
                returns[-1] += float(reward)
                frames += info["events"]["step"]
                bar.update(info["events"]["step"])
            if frames >= limit:
                break
    return frames / 10, returns
