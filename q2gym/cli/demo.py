"""`q2gym demo`: a first run, which needs no game data and no screen."""

import time
from pathlib import Path

import click
import gymnasium as gym
from tqdm import trange

LEVEL = "outpost"
ID = f"Quake2-{LEVEL}-v0"
WORLDS, STEPS = 16, 300
VIDEO_SIZE, FPS = (854, 480), 30


@click.command(context_settings={"show_default": True})
@click.option("--video", type=click.Path(dir_okay=False, path_type=Path), default="q2gym-demo.mp4")
@click.option("--seconds", type=click.IntRange(1, 600), default=60, help="Of video, at most.")
def demo(video: Path, seconds: int) -> None:
    """Step a batch of built-in worlds, print the rate, and film a bot at play."""
    from ..media.films import Film, check_film
    from ..media.framing import Framing, View
    from ..media.takes import Take
    from ..runtime.game import Game

    check_film(video, FPS)
    with Film(video, VIDEO_SIZE, FPS) as film:
        _measure()
        game = Game(LEVEL, players=0, bots=[5])
        take = Take(film, Framing([View(game)], VIDEO_SIZE))
        for _ in trange(10 * seconds, desc="filming a bot", unit="step", leave=False, disable=None):
            game.step()
            take.add_step()
            if game.exit or game.player.dead:
                break
    kills = f"{game.kills.found} of {game.kills.total} monsters"
    click.echo(f"Wrote {video}: {take.seconds:.0f} s in which a bot kills {kills}.")
    click.echo("Next: `q2gym list` names the environments, and `q2gym play` lets you play.")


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
