"""Draws every built-in model, labelled, with the game's own renderer."""

import io
import math
import re
from functools import cache
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from q2gym.assets import GameData
from q2gym.builtin.models import MODELS, Model, Sprite
from q2gym.engine.angles import basis_of
from q2gym.engine.geometry import ZERO, Vec3
from q2gym.engine.level import Level
from q2gym.jit import Value, rule
from q2gym.render.canvas import new_canvas
from q2gym.render.meshes import draw_mesh
from q2gym.render.output import Pictures, write_pictures
from q2gym.render.scene import Manner
from q2gym.render.scenery import Gallery
from q2gym.render.sprites import draw_sprite
from q2gym.runtime.art import Lens, load_gallery
from q2gym.scene.stage import Stage
from q2gym.storage import atomic_file

BACKGROUND = 38, 42, 50
PACKED_BACKGROUND = int.from_bytes(bytes(BACKGROUND), "little")
WIDTH, FOV, SUPERSAMPLING = 1768, 20, 2
GAP = 10
# A path is in the first section whose pattern it has. Each has its own size of tile.
SECTIONS = {
    r"monsters/(?!.*(head|segment))|players/|deadbods/": (176, 204),
    r"weapons/v_": (160, 112),
    r"": (104, 104),
}
VARIANTS = {  # skins
    "models/monsters/soldier/tris.md2": [0, 2, 4],
    "models/monsters/tank/tris.md2": [0, 2],
    "players/male/tris.md2": [0, 1, 2],
    "players/female/tris.md2": [4, 6],
    "models/objects/r_explode/tris.md2": [2],
}
COMPANIONS = {
    "models/monsters/boss3/jorg/tris.md2": ["models/monsters/boss3/rider/tris.md2"],
    "players/male/tris.md2": ["players/male/w_machinegun.md2"],
    "players/female/tris.md2": ["players/female/w_railgun.md2"],
}


@cache
def made(path: str) -> Model | Sprite:
    return MODELS[path]()


class Sitter(Value):
    model: str
    frame: int
    skin: int
    origin: Vec3
    angles: Vec3


@rule
def draw(level: Level, stage: Stage, sitter: Sitter, pitch: float, pictures: Pictures) -> None:
    """Add a model to the canvas, as seen from the origin."""
    canvas, scene = stage.canvas, stage.canvas.scene
    canvas.camera.aim(ZERO, basis_of(Vec3(pitch, 0, 0)))
    scene.thing_count = 0
    if stage.add_model(sitter.model, sitter.origin, sitter.angles, sitter.frame, sitter.skin):
        thing = stage.latest()
        thing.manner = Manner.IN_HAND if sitter.origin == ZERO else Manner.PLAIN
        if stage.gallery.meshes[thing.model].vertices:
            draw_mesh(level, stage.gallery, canvas, thing)
        else:
            draw_sprite(stage.gallery, canvas, thing)
    write_pictures(canvas, pictures, 0)


@rule
def clear(stage: Stage) -> None:
    stage.canvas.nearness.clear()
    for at in range(len(stage.canvas.colours)):
        stage.canvas.colours[at] = PACKED_BACKGROUND


def photograph(
    gallery: Gallery, sitters: list[Sitter], size: tuple[int, int], fov: float, pitch: float = 0
) -> Image.Image:
    stage = Stage(gallery=gallery, canvas=new_canvas(*size, fov))
    pixels = np.zeros((size[1], size[0], 3), np.uint8)
    clear(stage)
    for sitter in sitters:
        draw(Level(), stage, sitter, pitch, Pictures(rgb=pixels))
    return Image.fromarray(pixels)


def portrait(gallery: Gallery, path: str, size: tuple[int, int], skin: int = 0) -> Image.Image:
    """A held weapon as its owner sees it, and anything else from the front and one side."""
    model = made(path)
    frame = model.portrait if isinstance(model, Model) else len(model.pictures) // 2 - 1
    if "/v_" in path:
        width, height = size
        view = photograph(
            gallery, [Sitter(path, frame, skin, ZERO, ZERO)], (2 * width, 2 * height), 90
        )
        tile = Image.new("RGB", size, BACKGROUND)
        tile.paste(view.crop((width, height, 2 * width, 2 * height)), (0, -height // 6))
        return tile
    yaw, pitch = 110 if "/g_" in path else 212, 14
    eye = basis_of(Vec3(pitch, 0, 0))
    axes = np.array([[each.x, each.y, each.z] for each in (eye.forward, eye.right, eye.up)])
    paths = [path, *COMPANIONS.get(path, ())]
    seen = np.concatenate([_points(made(each), frame, yaw) for each in paths]) @ axes.T
    depth, width, height = np.ptp(seen, axis=0)
    distance = 0.6 * max(width, 1.12 * height * size[0] / size[1]) / math.tan(math.radians(FOV / 2))
    centre = (seen.min(0) + seen.max(0)) / 2
    origin = Vec3(*((distance + depth / 4, 0, 0.06 * height) - centre) @ axes)
    sitters = [Sitter(each, frame, skin, origin, Vec3(0, yaw, 0)) for each in paths]
    return photograph(gallery, sitters, size, FOV, pitch)


def _points(model: Model | Sprite, frame: int, yaw: float) -> np.ndarray:
    if isinstance(model, Sprite):
        half = len(model.pictures[frame]) / 2
        return np.array([[0, -half, -half], [0, half, half]])
    x, y, z = (model.positions[frame] * model.scales[frame] + model.shifts[frame]).T
    sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return np.column_stack([x * cosine - y * sine, x * sine + y * cosine, z])


def label_of(path: str, skin: int) -> str:
    make = MODELS[path]
    name: str = getattr(getattr(make, "__self__", None), "gun", make).__name__
    model = made(path)
    return f"{name}, {model.skins[skin]}" if skin and isinstance(model, Model) else name


def sheet() -> Image.Image:
    gallery, font = load_gallery(GameData([]), Lens().gamma), ImageFont.load_default(11)
    left = [path for path in MODELS if re.search(r"(?<!marine/)tris\.md2|\.sp2", path)]
    tiles, top = [], 0
    for pattern, (width, height) in SECTIONS.items():
        paths = [path for path in left if re.search(pattern, path)]
        left, across = [path for path in left if path not in paths], WIDTH // width
        sitters = [(path, skin) for path in paths for skin in VARIANTS.get(path, [0])]
        for number, (path, skin) in enumerate(sitters):
            large = portrait(gallery, path, (width * SUPERSAMPLING, height * SUPERSAMPLING), skin)
            tile, label = large.reduce(SUPERSAMPLING), label_of(path, skin).replace("_", " ")
            ImageDraw.Draw(tile).text((width / 2, height - 2), label, "#c8ccd4", font, "md")
            tiles.append((tile, (number % across * width, top + number // across * height)))
        top += math.ceil(len(sitters) / across) * height + GAP
    whole = Image.new("RGB", (WIDTH, top), BACKGROUND)
    for tile, corner in tiles:
        whole.paste(tile, corner)
    return whole


@click.command(help=__doc__)
@click.argument("output", type=Path, default=Path(__file__).parents[1] / "docs/pictures/models.png")
def main(output: Path) -> None:
    encoded = io.BytesIO()
    sheet().quantize(256, Image.Quantize.MEDIANCUT, kmeans=2).save(encoded, "PNG", optimize=True)
    with atomic_file(output) as file:
        file.write(encoded.getvalue())


if __name__ == "__main__":
    main()
