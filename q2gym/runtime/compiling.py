"""Maps that need compiling first: `.map` files and blueprints. Each is compiled once."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ..assets import GameData
from ..assets.files import Member
from ..assets.prepared import prepared
from ..builtin.levels import LEVELS
from ..formats.brushwork import MapEntity
from ..formats.bsp import Bsp, read_bsp
from ..formats.map_source import read_map_source
from ..mapping import Blueprint
from ..mapping.compiler import compile_map
from ..render.prepare.colours import Paints

NO_DATA = GameData([])  # for which the built-in art stands in


class Source(NamedTuple):
    name: str  # for messages
    stamp: str  # changes when the compiled map would
    data: GameData
    read: Callable[[], Sequence[MapEntity]]

    def compiled(self) -> Bsp:
        tables = prepared("map", self.stamp, lambda: {"bsp": self._compile()})
        return read_bsp(self.name, tables["bsp"].tobytes())

    def _compile(self) -> np.ndarray:
        colour_of = _colours(self.data)
        compiled = compile_map(self.name, self.read(), colour_of=colour_of, progress=True)
        return np.frombuffer(compiled, np.uint8)


def built_in_source(name: str) -> Source:
    """The cache's own key covers the code that describes it."""
    return Source(name, f"built-in {name}", NO_DATA, lambda: LEVELS[name]()._map_entities())


def blueprint_source(blueprint: Blueprint, data: GameData) -> Source:
    entities = blueprint._map_entities()
    digest = hashlib.sha256(repr(entities).encode()).hexdigest()
    return Source(f"the blueprint {blueprint.title!r}", f"{digest} {data}", data, lambda: entities)


def file_source(file: Member, data: GameData) -> Source:
    stamp = f"{file.stamp()} {data}"
    return Source(str(file), stamp, data, lambda: read_map_source(str(file), file.read()))


def draft(blueprint: Blueprint) -> Bsp:
    """Quickly, and without the cache."""
    name, entities = blueprint.title, blueprint._map_entities()
    return read_bsp(name, compile_map(name, entities, draft=True, colour_of=_colours(NO_DATA)))


@lru_cache(maxsize=4)
def _colours(data: GameData) -> Callable[[str], tuple[float, float, float]]:
    paints = Paints(data)

    @cache
    def colour_of(texture: str) -> tuple[float, float, float]:
        red, green, blue = (paints.texture(texture).mean(axis=(0, 1)) / 255).tolist()
        return red, green, blue

    return colour_of
