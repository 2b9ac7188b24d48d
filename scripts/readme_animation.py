"""Make docs/pictures/play.webp: the best bot at play, with built-in art alone.

Each scene is the liveliest stretch of a seeded run, so it stays good when levels or bots change.

    python scripts/readme_animation.py
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import numpy as np
from PIL import Image

import q2gym
from q2gym.storage import atomic_file

PICTURE = Path(__file__).parent.parent / "docs/pictures/play.webp"
SCENES: tuple[tuple[str, dict[str, Any], str], ...] = (  # the id, its options, and the camera
    ("outpost", {}, "first_person"),
    ("arena", {"bots": 5}, "chase"),
    ("citadel", {}, "first_person"),
    ("foundry", {"bots": 5}, "first_person"),
)
SIZE, OVERSAMPLING, FRAMES_PER_STEP = (560, 315), 2, 2
SEARCHED_STEPS, SCENE_STEPS = 900, 25
WORTH = {"kill": 3, "hit": 1, "shot": 0.2, "damage_taken": -0.04, "death": -100}
OVERLAYS = "status_bar", "crosshair"
QUALITY, MAX_BYTES = 50, 2_500_000


def liveliest_step(env: gym.Env[Any, Any]) -> int:
    env.reset(seed=0)
    worths = []
    for _ in range(SEARCHED_STEPS):
        *_, terminated, _, info = env.step(env.get_wrapper_attr("expert_action")())
        worths.append(sum(worth * info["events"][name] for name, worth in WORTH.items()))
        if terminated:
            break
    return int(np.convolve(worths, np.ones(SCENE_STEPS), "valid").argmax())


def scene(name: str, options: dict[str, Any], camera: str) -> Iterator[Image.Image]:
    with gym.make(f"Quake2-{name}-v0", actions="raw", observation="status", **options) as env:
        start, large = liveliest_step(env), (SIZE[0] * OVERSAMPLING, SIZE[1] * OVERSAMPLING)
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
    with atomic_file(path) as file:
        settings = {"duration": 100 // FRAMES_PER_STEP, "loop": 0, "quality": QUALITY, "method": 5}
        first.save(file, "WEBP", save_all=True, append_images=rest, **settings)
        if (size := file.tell()) > MAX_BYTES:
            raise click.ClickException(f"{size:,} bytes are too many: lower QUALITY or SIZE")
    click.echo(f"Wrote {path}: {size:,} bytes.")


if __name__ == "__main__":
    main()
