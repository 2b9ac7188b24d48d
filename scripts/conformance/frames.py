"""Views that the original's renderer drew."""

import numpy as np

from q2gym.assets import GameData
from q2gym.engine.geometry import Vec3
from q2gym.render.canvas import new_canvas
from q2gym.render.frame import draw_scene
from q2gym.render.output import Pictures
from q2gym.render.scene import Manner, Scene, Thing
from q2gym.render.scenery import MISSING, Gallery, number_of, skin_of
from q2gym.runtime.art import Lens, load_gallery, load_scenery
from q2gym.runtime.levels import load_level

from .maps import Arrays, Meta


def replay_frames(meta: Meta, data: GameData) -> Arrays:
    lens = Lens(meta["width"], meta["height"], meta["fov"], brightness=1)
    shape = len(meta["views"]), lens.height, lens.width
    rgb, depth = np.zeros((*shape, 3), np.uint8), np.zeros(shape, np.float32)
    canvas, pictures = new_canvas(lens.width, lens.height, lens.fov), Pictures(rgb=rgb, depth=depth)
    gallery = load_gallery(data, lens.gamma)
    for number, view in enumerate(meta["views"]):
        level = load_level(data, view["map"])
        _stage(canvas.scene, gallery, view)
        draw_scene(
            level.geometry, load_scenery(data, level, lens), gallery, canvas, pictures, number
        )
    return {"out_rgb": rgb, "out_depth": depth}


def _stage(scene: Scene, gallery: Gallery, view: Meta) -> None:
    scene.clear()
    scene.eye, scene.angles, scene.time = Vec3(*view["eye"]), Vec3(*view["angles"]), view["time"]
    scene.styles.numpy()[:] = 1
    for style, value in view["light_styles"].items():
        scene.styles[int(style)] = value
    scene.thing_count = len(view["entities"])
    for thing, entity in zip(scene.things, view["entities"], strict=False):
        thing.origin, thing.angles = Vec3(*entity["origin"]), Vec3(*entity["angles"])
        thing.frame, thing.opacity = entity["frame"], 1
        if entity["kind"] == "brush":
            thing.manner, thing.model = Manner.BRUSH, int(entity["model"].removeprefix("*"))
        else:
            _dress(thing, gallery, entity)


def _dress(thing: Thing, gallery: Gallery, entity: Meta) -> None:
    thing.model, skin = (
        number_of(gallery.mesh_names, entity["model"].lower()),
        entity.get("skin", 0),
    )
    if thing.model == MISSING:
        raise LookupError(f"the data lacks {entity['model']}")
    if isinstance(skin, str):
        thing.skin = number_of(gallery.skin_names, skin.lower())
    else:
        thing.skin = skin_of(gallery, thing.model, skin)
    if entity["kind"] == "view_weapon":
        thing.manner = Manner.IN_HAND
    elif entity.get("glow"):
        thing.manner = Manner.GLOWS
