"""`q2gym demo`: a first run, which needs no game data and no screen."""

import time
from pathlib import Path

import click
import gymnasium as gym
from tqdm import trange

ID = "Quake2-outpost-v0"
WORLDS, STEPS = 16, 300
VIDEO_SIZE, FRAMES_PER_STEP = (640, 360), 3
OVERLAYS = "status_bar", "crosshair", "messages"


@click.command(context_settings={"show_default": True})
@click.option("--video", type=click.Path(dir_okay=False, path_type=Path), default="q2gym-demo.mp4")
@click.option("--seconds", type=click.IntRange(1, 600), default=40, help="Of video, at most.")
def demo(video: Path, seconds: int) -> None:
    """Step a batch of built-in worlds, print the rate, and film a bot at play."""
    from ..runtime.game import Game
    from ..wrappers.films import Film

    with Film(video, fps=10 * FRAMES_PER_STEP) as film:
        _measure()
        game = Game("outpost", players=0, bots=[5])
        for _ in trange(10 * seconds, desc="filming a bot", unit="step", leave=False, disable=None):
            game.step()
            for part in range(1, FRAMES_PER_STEP + 1):
                film.add(
                    game.render(VIDEO_SIZE, overlays=OVERLAYS, fraction=part / FRAMES_PER_STEP)
                )
            if game.exit or game.player.dead:
                break
    click.echo(
        f"Wrote {video}: {game.time:.0f} s in which a bot kills {game.kills.found} monsters."
    )


def _measure() -> None:
    envs = gym.make_vec(ID, WORLDS)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(STEPS)]
    start = time.perf_counter()
    for action in actions:
        envs.step(action)
    rate = WORLDS * STEPS / (time.perf_counter() - start)
    envs.close()
    click.echo(f"{ID}, {WORLDS} worlds at 160×120: {rate:,.0f} steps a second.")
