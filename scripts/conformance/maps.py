"""The maps that recordings are played on."""

import json
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from q2gym.assets import GameData
from q2gym.engine.contents import Contents
from q2gym.runtime.levels import LoadedLevel, level_of, load_level

Arrays = dict[str, NDArray[Any]]
Meta = dict[str, Any]


def level_for(data: GameData, name: str, meta: Meta) -> LoadedLevel:
    patch = meta.get("patch")
    return _patched(data, name, json.dumps(patch)) if patch else load_level(data, name)


@lru_cache(maxsize=4)
def _patched(data: GameData, name: str, patch_text: str) -> LoadedLevel:
    """A patch makes the lava, currents and slick floors that the demo lacks."""
    bsp, patch = load_level(data, name).read_map(), json.loads(patch_text)
    brushes, leaves = bsp.brushes["contents"], bsp.leaves["contents"]
    if "water" in patch:
        removed = int(Contents.WATER) | patch.get("water_clear", 0)
        for contents in (brushes, leaves):
            wet = contents & Contents.WATER != 0
            contents[wet] = contents[wet] & ~removed | patch["water"]
    brushes[brushes & Contents.SOLID != 0] |= patch.get("solid_or", 0)
    bsp.textures["flags"] |= patch.get("surface_or", 0)
    return level_of(name, bsp)
