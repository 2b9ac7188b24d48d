"""Make docs/pictures/play.webp: the best bot at play, with built-in art alone.

Each scene is the liveliest stretch of a seeded run, so it stays good when levels or bots change.

    python scripts/readme_animation.py
"""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import numpy as np
from PIL import Image

import q2gym
from q2gym.storage import atomic_file

PICTURE = Path(__file__).parent.parent / "docs/pictures/play.webp"
SCENES = (  # the level, its bots, the camera, and the steps that are searched
    ("citadel", 0, "first_person", 900),
    ("arena", 5, "chase", 900),
    ("outpost", 0, "first_person", 150),
    ("spire", 5, "first_person", 900),
)
SIZE, OVERSAMPLING, FRAMES_PER_STEP = (480, 270), 2, 2
SCENE_STEPS = 20
WORTH = {"kill": 3, "hit": 1, "shot": 0.2, "damage_taken": -0.04, "death": -100}
OVERLAYS = "status_bar", "crosshair"
QUALITIES, MAX_BYTES = (40, 35, 30, 25), 2_500_000


def liveliest_step(env: gym.Env[Any, Any], steps: int) -> int:
    env.reset(seed=0)
    worths = []
    for _ in range(steps):
        *_, terminated, _, info = env.step(env.get_wrapper_attr("expert_action")())
        worths.append(sum(worth * info["events"][name] for name, worth in WORTH.items()))
        if terminated:
            break
    return int(np.convolve(worths, np.ones(SCENE_STEPS), "valid").argmax())


def scene(name: str, bots: int, camera: str, steps: int) -> Iterator[Image.Image]:
    with gym.make(f"Quake2-{name}-v0", actions="raw", observation="status", bots=bots) as env:
        start, large = liveliest_step(env, steps), (SIZE[0] * OVERSAMPLING, SIZE[1] * OVERSAMPLING)
        game: q2gym.Game = env.get_wrapper_attr("game")
        env.reset(seed=0)
        for step in range(start + SCENE_STEPS):
            if step == start:
                game.render(large)  # which the first fractions are blended from
            env.step(env.get_wrapper_attr("expert_action")())
            for part in range(FRAMES_PER_STEP) if step >= start else ():
                fraction = (part + 1) / FRAMES_PER_STEP
                frame = game.render(large, camera=camera, overlays=OVERLAYS, fraction=fraction)
                yield Image.fromarray(frame).reduce(OVERSAMPLING)


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path), default=PICTURE)
def main(path: Path) -> None:
    first, *rest = (frame for each in SCENES for frame in scene(*each))
    for quality in QUALITIES:
        first.save(
            webp := BytesIO(), "WEBP", save_all=True, append_images=rest, quality=quality,
            duration=100 // FRAMES_PER_STEP, loop=0, method=5,
        )  # fmt: skip
        if webp.tell() < MAX_BYTES:
            with atomic_file(path) as file:
                file.write(webp.getvalue())
            click.echo(f"Wrote {path}: {webp.tell():,} bytes at quality {quality}.")
            return
    raise click.ClickException(f"it does not fit in {MAX_BYTES:,} bytes: lower SIZE or SCENE_STEPS")


if __name__ == "__main__":
    main()
