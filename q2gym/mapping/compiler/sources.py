"""Compiles a `.map` file, with what the game data knows of its textures."""

from typing import Protocol

import numpy as np

from ...formats.binary import Binary
from ...formats.map_source import Traits, read_map_source
from ...formats.pictures import WAL_HEADER, read_palette, read_wal
from .lighting import GREY
from .pipeline import compile_map

PALETTE = "pics/colormap.pcx"
TRAITS = np.dtype([("flags", "<u4"), ("contents", "<u4"), ("value", "<i4")])  # end a WAL's header


class Files(Protocol):
    """Game data, such as `q2gym.assets.GameData`."""

    def __contains__(self, name: str) -> bool: ...
    def read(self, name: str) -> tuple[str, bytes]: ...


def compile_source(
    name: str,
    data: bytes,
    files: Files | None = None,
    *,
    draft: bool = False,
    progress: bool = False,
) -> bytes:
    """The bytes of a `.bsp` from those of a `.map`. A texture that `files` lacks counts as grey."""
    palette = read_palette(*files.read(PALETTE)) if files and PALETTE in files else None

    def wal_of(texture: str) -> tuple[str, bytes] | None:
        path = f"textures/{texture}.wal"
        return files.read(path) if files and path in files else None

    def traits_of(texture: str) -> Traits | None:
        if not (wal := wal_of(texture)):
            return None
        offset = WAL_HEADER.itemsize - TRAITS.itemsize
        flags, contents, value = Binary(*wal).table("header", TRAITS, offset, 1)[0].tolist()
        return contents, flags, value

    def colour_of(texture: str) -> tuple[float, float, float]:
        if palette is None or not (wal := wal_of(texture)):
            return GREY
        red, green, blue = palette[read_wal(*wal)].mean((0, 1)) / 255
        return red, green, blue

    entities = read_map_source(name, data, traits_of=traits_of)
    return compile_map(name, entities, draft=draft, colour_of=colour_of, progress=progress)
