"""Maps that need compiling first: `.map` files and blueprints. Each is compiled once."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ..assets import GameData
from ..assets.files import Member
from ..assets.prepared import prepared
from ..builtin import textures
from ..builtin.levels import LEVELS
from ..formats.binary import Binary
from ..formats.brushwork import MapEntity
from ..formats.bsp import Bsp, read_bsp
from ..formats.map_source import Traits, read_map_source
from ..formats.pictures import WAL_HEADER
from ..mapping import Blueprint
from ..mapping.compiler import compile_map
from ..render.prepare.colours import Paints, texture_path

NO_DATA = GameData([])  # for which the built-in art stands in
WAL_TRAITS = np.dtype([("flags", "<u4"), ("contents", "<u4"), ("value", "<i4")])  # end its header
FEW_BRUSHES = 1000  # a blueprint with no more compiles in a moment, and says nothing of it


class Source(NamedTuple):
    name: str  # for messages
    stamp: str  # changes when the compiled map would
    data: GameData
    read: Callable[[], Sequence[MapEntity]]
    shows_progress: bool = True

    def compiled(self) -> Bsp:
        tables = prepared("map", self.stamp, lambda: {"bsp": np.frombuffer(self.build(), np.uint8)})
        return read_bsp(self.name, tables["bsp"].tobytes())

    def build(self, draft: bool = False) -> bytes:
        """The bytes of a `.bsp`, without the cache."""
        colours, shown = _colours(self.data), self.shows_progress
        return compile_map(self.name, self.read(), draft=draft, colour_of=colours, progress=shown)


def built_in_source(name: str) -> Source:
    """The cache's own key covers the code that describes it."""
    return Source(name, f"built-in {name}", NO_DATA, lambda: LEVELS[name]()._map_entities())


def blueprint_source(blueprint: Blueprint, data: GameData) -> Source:
    name, entities = f"the blueprint {blueprint.title!r}", blueprint._map_entities()
    used = {side.texture for each in entities for brush in each.brushes for side in brush.sides}
    for texture in sorted(each for each in used if each.startswith("q2gym/")):
        textures.size(texture)  # which refuses a name that we lack
    stamp = f"{hashlib.sha256(repr(entities).encode()).hexdigest()} {_textures_stamp(data)}"
    return Source(name, stamp, data, lambda: entities, len(entities[0].brushes) > FEW_BRUSHES)


def file_source(file: Member, data: GameData) -> Source:
    def read() -> list[MapEntity]:
        return read_map_source(str(file), file.read(), traits_of=partial(_traits, data))

    return Source(str(file), f"{file.stamp()} {_textures_stamp(data)}", data, read)


def draft(blueprint: Blueprint) -> Bsp:
    """Quickly, and without the cache."""
    source = Source(blueprint.title, "", NO_DATA, blueprint._map_entities, shows_progress=False)
    return read_bsp(source.name, source.build(draft=True))


def _textures_stamp(data: GameData) -> str:
    return hashlib.sha256(ascii(data.stamp(data.names(r"textures/.*"))).encode()).hexdigest()


def _traits(data: GameData, texture: str) -> Traits | None:
    if (path := texture_path(texture)) not in data:
        return None
    offset = WAL_HEADER.itemsize - WAL_TRAITS.itemsize
    header = Binary(*data.read(path)).table("header", WAL_TRAITS, offset, 1)
    flags, contents, value = header[0].tolist()
    return contents, flags, value


@lru_cache(maxsize=4)
def _colours(data: GameData) -> Callable[[str], tuple[float, float, float]]:
    paints = Paints(data)

    @cache
    def colour_of(texture: str) -> tuple[float, float, float]:
        red, green, blue = (paints.texture(texture).mean(axis=(0, 1)) / 255).tolist()
        return red, green, blue

    return colour_of
