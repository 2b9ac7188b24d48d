"""Scores the scripted and the random policy on every task, as a table for `docs/tasks.md`."""

from pathlib import Path
from typing import Any

import click
import gymnasium as gym
from PIL import Image, ImageDraw, ImageFont

from q2gym.envs.tasks import SUITE
from q2gym.learning import evaluate

MOMENTS = {"DeadlyCorridor": 14, "RocketJump": 0, "Skirmish": 3, "TakeCover": 70}  # in steps


def picture(names: list[str]) -> Image.Image:
    """Each task as its script sees it after a moment of play."""
    width, height, columns = 320, 200, 4
    sheet = Image.new("RGB", (columns * width, -(-len(names) // columns) * height))
    for number, name in enumerate(names):
        env: Any = gym.make(f"Quake2-{name}-v0", observation="rgb", resolution=(width, height))
        view = env.reset(seed=1)[0]
        for _ in range(MOMENTS.get(name, 8)):
            view = env.step(env.unwrapped.expert_action())[0]
        tile = Image.fromarray(view)
        font = ImageFont.load_default(16)
        ImageDraw.Draw(tile).text((6, 4), name, "white", font, stroke_width=2, stroke_fill="black")
        sheet.paste(tile, (number % columns * width, number // columns * height))
    return sheet


@click.command()
@click.argument("tasks", nargs=-1)
@click.option("--episodes", default=100, show_default=True)
@click.option("--picture", "path", type=click.Path(path_type=Path), help="Draw them, too.")
def main(tasks: tuple[str, ...], episodes: int, path: Path | None) -> None:
    names = list(tasks) or [task.__name__ for task in SUITE]
    if path:
        picture(names).save(path, quality=85)
    click.echo("| Task | Scripted return | Scripted success | Random return | Random success |")
    click.echo("|---|---:|---:|---:|---:|")
    for name in names:
        scores = (
            evaluate(f"Quake2-{name}-v0", policy, episodes=episodes, observation="status")
            for policy in ("expert", "random")
        )
        cells = " | ".join(f"{s.returns.mean():.2f} | {s.successes.mean():.0%}" for s in scores)
        click.echo(f"| {name} | {cells} |")


if __name__ == "__main__":
    main()
