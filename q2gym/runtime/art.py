"""What drawing needs: a lens, a stage, and tables that are prepared once and then mapped."""

import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..assets import GameData
from ..assets.prepared import Tables, prepared
from ..game.classes import CLASSES
from ..render.canvas import MAX_SIDE, focal_length, new_canvas
from ..render.prepare.colours import PALETTE, sky_paths, texture_path
from ..render.prepare.gallery import gallery_from, gallery_inputs, gallery_tables
from ..render.prepare.level import scenery_from, scenery_tables
from ..render.scenery import Gallery, Scenery
from ..scene.outfits import held_weapons
from ..scene.stage import Stage
from .albums import add_overlays, read_overlays
from .levels import LoadedLevel

# From this focal length, in pixels, walls need their finest mip, which is three times the rest.
SHARP_FOCAL_LENGTH = 140
OURS = "q2gym/"  # starts the name of each built-in texture and sky
SHOWN = 3  # missing files that a warning names

DEFAULT_BRIGHTNESS = 1.6
PICTURES: dict[str, tuple[Any, int]] = {  # the type and the channels of each kind
    "rgb": (np.uint8, 3),
    "gray": (np.uint8, 1),
    "depth": (np.float32, 1),
    "labels": (np.uint8, 1),
    "instances": (np.int16, 1),
}


@dataclass(frozen=True)
class Lens:
    width: int = 160
    height: int = 120
    fov: float = 90  # horizontal, in degrees
    brightness: float = DEFAULT_BRIGHTNESS  # colours are raised to 1 / this
    overlays: tuple[str, ...] = ()
    weapon: bool = True  # whether the player's own is drawn

    @property
    def gamma(self) -> float:
        return 1 / self.brightness

    @property
    def finest_mip(self) -> int:
        return 0 if focal_length(self.width, self.fov) >= SHARP_FOCAL_LENGTH else 1


def read_lens(
    resolution: object,
    fov: object,
    brightness: object,
    overlays: object = (),
    weapon: object = True,
) -> Lens:
    width, height = checks.several("resolution", resolution, 2, "(width, height)")
    return Lens(
        checks.whole("the width", width, 1, MAX_SIDE),
        checks.whole("the height", height, 1, MAX_SIDE),
        checks.number("fov", fov, 10, 170),
        checks.number("brightness", brightness, 0.25, 4),
        read_overlays(overlays),
        checks.flag("weapon", weapon),
    )


def blank_picture(kind: str, lens: Lens) -> NDArray[Any]:
    dtype, channels = PICTURES[kind]
    return np.empty((lens.height, lens.width, channels), dtype)


def new_stage(data: GameData, lens: Lens) -> Stage:
    """If it has overlays, call `phrasebook()` before each use of it."""
    gallery = load_gallery(data, lens.gamma)
    stage = Stage(
        gallery=gallery,
        canvas=new_canvas(lens.width, lens.height, lens.fov),
        held_weapons=held_weapons(gallery, data),
        hides_weapon=not lens.weapon,
    )
    if lens.overlays:
        add_overlays(stage, data, lens.overlays, lens.gamma)
    return stage


def load_scenery(data: GameData, level: LoadedLevel, lens: Lens) -> Scenery:
    sky = level.blocks[0].get("sky") or "unit1_"
    key = Scenery, data, sky, lens.gamma, lens.finest_mip
    if key not in level.derived:
        level.derived[key] = scenery_from(_scenery_tables(data, level, sky, lens))
    scenery: Scenery = level.derived[key]
    return scenery


@lru_cache(maxsize=4)
def load_gallery(data: GameData, gamma: float) -> Gallery:
    key = f"{gamma} {data.stamp(gallery_inputs(data))}"
    return gallery_from(prepared("models", key, lambda: gallery_tables(data, gamma)), gamma)


def _scenery_tables(data: GameData, level: LoadedLevel, sky: str, lens: Lens) -> Tables:
    def prepare(baked: bool = True) -> Tables:
        return scenery_tables(level.read_map(), data, sky, lens.gamma, lens.finest_mip, baked)

    if level.seed is not None:
        return prepare(baked=False)
    _warn_of_stand_ins(data, level, sky)
    inputs = data.stamp([PALETTE, *map(texture_path, level.texture_names), *sky_paths(sky)])
    return prepared("scenery", f"{level.stamp} {lens.gamma} {lens.finest_mip} {inputs}", prepare)


def _warn_of_stand_ins(data: GameData, level: LoadedLevel, sky: str) -> None:
    wanted = [texture_path(name) for name in level.texture_names if not name.startswith(OURS)]
    missing = [path for path in wanted if path not in data]
    if level.blocks[0].get("sky") and not sky.startswith(OURS):
        missing += [] if any(path in data for path in sky_paths(sky)) else [f"the sky {sky}"]
    if data.sources:
        classes = (CLASSES.get(block.get("classname", "")) for block in level.blocks)
        models = {each.species.model for each in classes if each and each.species}
        missing += sorted(model for model in models if model and model not in data)
    if missing:
        more = f" and {len(missing) - SHOWN} more" if len(missing) > SHOWN else ""
        warnings.warn(
            f"{level.source}: built-in art stands in for {', '.join(missing[:SHOWN])}{more}, "
            + (f"which {data} lacks" if data.sources else "since there is no game data"),
            stacklevel=1,
        )
