"""Draws the built-in levels and some procedural ones, for docs/levels.md."""

import io
from pathlib import Path

import click
import gymnasium as gym
from PIL import Image, ImageDraw, ImageFont

import q2gym
from q2gym.storage import atomic_file

TILE, COLUMNS = (480, 270), 3
OVERSAMPLING = 2
VIEWS = [  # a level, and a camera's origin, pitch and yaw
    ("outpost", (2270, -60, 190), 8, 140),
    ("refinery", (60, 40, 70), -8, 98),
    ("citadel", (-150, -800, 70), -6, 72),
    ("outpost", (2470, -120, 180), 2, 18),
    ("refinery", (-220, 1330, 220), -4, 62),
    ("citadel", (150, 2480, 180), -6, 118),
    ("arena", (-440, -360, 200), 8, 38),
    ("foundry", (-330, -300, 110), 6, 48),
    ("spire", (-200, -730, 90), -18, 68),
]
SEEDS = {"train": (1, 2, 4), "test": (1_000_000_001, 1_000_000_002, 1_000_000_005)}
SIZE = TILE[0] * OVERSAMPLING, TILE[1] * OVERSAMPLING


def built_in() -> list[tuple[str, q2gym.Game, q2gym.Camera]]:
    return [
        (level, q2gym.Game(level), q2gym.Camera(origin, (pitch, yaw, 0)))
        for level, origin, pitch, yaw in VIEWS
    ]


def tile(label: str, game: q2gym.Game, camera: q2gym.Camera) -> Image.Image:
    for _ in range(3):  # items fall into place
        game.step()
    picture = Image.fromarray(game.render(SIZE, camera=camera)).reduce(OVERSAMPLING)
    font = ImageFont.load_default(16)
    ImageDraw.Draw(picture).text((8, 6), label, "white", font, stroke_width=2, stroke_fill="black")
    return picture


def procedural_tiles() -> list[Image.Image]:
    """Each from behind the start, toward the longest view."""
    tiles = []
    for split, seeds in SEEDS.items():
        with gym.make("Quake2-Procedural-v0", split=split, num_levels=1, difficulty=2) as env:
            for seed in seeds:
                env.reset(seed=0, options={"level": seed})
                game = env.get_wrapper_attr("game")
                ways = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
                reach = {
                    yaw: game.trace((0, 0, 100), (4000 * x, 4000 * y, 100)).fraction
                    for yaw, (x, y) in ways.items()
                }
                yaw = max(reach, key=reach.__getitem__)
                x, y = ways[yaw]
                camera = q2gym.Camera((-165 * x + 70 * y, -165 * y - 70 * x, 64), (0, yaw + 10, 0))
                tiles.append(tile(f"{split} {seed}", game, camera))
    return tiles


def save(tiles: list[Image.Image], path: Path) -> None:
    sheet = Image.new("RGB", (COLUMNS * TILE[0], len(tiles) // COLUMNS * TILE[1]))
    for number, each in enumerate(tiles):
        sheet.paste(each, (number % COLUMNS * TILE[0], number // COLUMNS * TILE[1]))
    encoded = io.BytesIO()
    sheet.save(encoded, "JPEG", quality=78, optimize=True)
    with atomic_file(path) as file:
        file.write(encoded.getvalue())


@click.command(help=__doc__)
@click.argument("folder", default="docs/pictures", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    save([tile(*view) for view in built_in()], folder / "levels.jpg")
    save(procedural_tiles(), folder / "procedural.jpg")


if __name__ == "__main__":
    main()
