"""The renderer's tables for a level and its data, prepared once and then mapped from the cache."""

import warnings
from dataclasses import dataclass
from functools import lru_cache

from ..assets import GameData
from ..assets.prepared import prepared
from ..render.canvas import focal_length
from ..render.prepare.colours import PALETTE, sky_paths, texture_path
from ..render.prepare.gallery import gallery_from, gallery_inputs, gallery_tables
from ..render.prepare.level import scenery_from, scenery_tables
from ..render.scenery import Gallery, Scenery
from .levels import LoadedLevel

# From this focal length, in pixels, walls need their finest mip, which is three times the rest.
SHARP_FOCAL_LENGTH = 140


@dataclass(frozen=True)
class Lens:
    width: int = 160
    height: int = 120
    fov: float = 90  # horizontal, in degrees
    brightness: float = 1.6  # colours are raised to 1 / this; the original's default is 1

    @property
    def gamma(self) -> float:
        return 1 / self.brightness

    @property
    def finest_mip(self) -> int:
        return 0 if focal_length(self.width, self.fov) >= SHARP_FOCAL_LENGTH else 1


def load_scenery(data: GameData, level: LoadedLevel, lens: Lens) -> Scenery:
    sky = level.blocks[0].get("sky") or "unit1_"
    return _scenery(data, _SameMap(level), sky, lens.gamma, lens.finest_mip)


@lru_cache(maxsize=4)
def load_gallery(data: GameData, gamma: float) -> Gallery:
    key = f"{gamma} {data.stamp(gallery_inputs(data))}"
    return gallery_from(prepared("models", key, lambda: gallery_tables(data, gamma)), gamma)


class _SameMap:
    """A cache key that is equal for one map, whatever entities it is given."""

    def __init__(self, level: LoadedLevel) -> None:
        self.level = level

    def __hash__(self) -> int:
        return hash(self.level.stamp)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameMap) and self.level.stamp == other.level.stamp


@lru_cache(maxsize=8)
def _scenery(data: GameData, same: _SameMap, sky: str, gamma: float, finest_mip: int) -> Scenery:
    level = same.level
    textures = [texture_path(name) for name in level.texture_names]
    if missing := [name for name in textures if name not in data]:
        message = (
            f"{level.source}: {len(missing)} textures, such as {missing[0]}, are not in {data}"
        )
        warnings.warn(f"{message}, and are drawn as chequers", stacklevel=1)
    key = f"{level.stamp} {gamma} {finest_mip} {data.stamp([PALETTE, *textures, *sky_paths(sky)])}"
    return scenery_from(
        prepared(
            "scenery", key, lambda: scenery_tables(level.read_map(), data, sky, gamma, finest_mip)
        )
    )
