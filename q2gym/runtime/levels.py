"""Finds a level, and prepares what all worlds on it share."""

from __future__ import annotations

import difflib
import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..assets import GameData
from ..assets.files import Member
from ..assets.installs import HOW_TO_GET_DATA, PathLike
from ..assets.prepared import Tables, prepared
from ..builtin.levels import LEVELS
from ..engine.level import Level
from ..engine.loader import level_from, level_tables
from ..errors import DataNotFoundError
from ..formats.binary import Table
from ..formats.bsp import Bsp, read_bsp
from ..formats.entity_text import Block, parse_entities
from ..game.catalogue import import_game
from ..game.placements import placements, unknown_classes
from ..mapping import Blueprint
from . import compiling

LevelLike = PathLike | Blueprint

# The demo has the first three retail levels under other names, with slightly different entities.
DEMO_NAMES = {"base1": "demo1", "base2": "demo2", "base3": "demo3"}


@dataclass(frozen=True, eq=False)
class LoadedLevel:
    name: str  # of its file, in lower case
    source: str  # where it came from, for messages
    stamp: str  # changes when the map does
    geometry: Level
    entity_text: str
    texture_names: tuple[str, ...]
    read_map: Callable[[], Bsp]
    seed: int | None = None  # of a generated level, of which nothing goes to disk
    derived: dict[Any, Any] = field(default_factory=dict)  # from the map, to live as long as it

    @cached_property
    def blocks(self) -> list[Block]:
        return parse_entities(self.source, self.entity_text)

    @cached_property
    def placements(self) -> Table:
        import_game()
        if unknown := unknown_classes(self.blocks):
            message = f"{self.source}: skipping entities of unknown classes: {', '.join(unknown)}"
            warnings.warn(message, stacklevel=1)
        return placements(self.source, self.blocks, len(self.geometry.models))

    @cached_property
    def entries(self) -> list[str]:
        """The names of its starts, with "" for the default."""
        starts = (block for block in self.blocks if block.get("classname") == "info_player_start")
        return sorted({block.get("targetname", "").lower() for block in starts} | {""})

    def with_entities(self, source: str, text: str) -> LoadedLevel:
        return replace(self, source=source, entity_text=text)


def file_names(level: str) -> list[str]:
    """What a level may be called in the data, in order of preference."""
    return [name for name in (level.lower(), DEMO_NAMES.get(level.lower())) if name]


def is_path(level: LevelLike) -> bool:
    is_map_name = isinstance(level, str) and level.lower().endswith((".bsp", ".map"))
    return is_map_name or isinstance(level, os.PathLike)


def is_built_in(level: LevelLike) -> bool:
    """Such a level needs no game data."""
    return isinstance(level, Blueprint) or (isinstance(level, str) and level.lower() in LEVELS)


def load_level(data: GameData, level: LevelLike) -> LoadedLevel:
    """An `.ent` file beside a map replaces its entities."""
    if isinstance(level, Blueprint):
        return _compile(level.title.lower(), compiling.blueprint_source(level, data))
    if is_built_in(level):
        return _load_built_in(str(level).lower())
    if is_path(level):
        path = Path(level).expanduser().absolute()
        if not path.is_file():
            raise DataNotFoundError(f"there is no map at {path}")
        beside = path.with_suffix(".ent")
        name, map_file = path.stem.lower(), Member(path)
        entities = Member(beside) if beside.is_file() else None
    else:
        name = _name_in(data, str(level))
        map_file = data.member(f"maps/{name}.bsp")
        entities = data.member(f"maps/{name}.ent") if f"maps/{name}.ent" in data else None
    if map_file.path.suffix.lower() == ".map":
        loaded = _compile(name, compiling.file_source(map_file, data))
    else:
        loaded = _load(name, map_file, map_file.stamp())
    return loaded.with_entities(str(entities), decode(entities.read())) if entities else loaded


def level_of(name: str, bsp: Bsp) -> LoadedLevel:
    """For a map that exists only in memory."""
    return _assemble(name, bsp.name, f"{name} {os.urandom(8).hex()}", _tables(bsp), lambda: bsp)


def generate_level(blueprint: Blueprint, seed: int) -> LoadedLevel:
    return replace(level_of(blueprint.title, compiling.draft(blueprint)), seed=seed)


def decode(text: bytes) -> str:
    """Entity text that a person saved: UTF-8 or UTF-16 as editors write them, or else Latin-1."""
    try:
        return text.decode("utf-16" if text.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        return text.decode("latin-1")


def _name_in(data: GameData, level: str) -> str:
    for name in file_names(level):
        if f"maps/{name}.bsp" in data:
            return name
    levels = [*data.levels(), *LEVELS]
    close = difflib.get_close_matches(level, levels, n=8, cutoff=0) or ["none"]
    advice = HOW_TO_GET_DATA if level in DEMO_NAMES else "Point Q2GYM_DATA at data that has it."
    raise DataNotFoundError(
        f"The level {level!r} is not in {data}, whose levels include: {', '.join(close)}. {advice}"
    )


@cache
def _load_built_in(name: str) -> LoadedLevel:
    return _compile(name, compiling.built_in_source(name))


def _compile(name: str, source: compiling.Source) -> LoadedLevel:
    tables = prepared("level", source.stamp, lambda: _tables(source.compiled()))
    return _assemble(name, source.name, source.stamp, tables, source.compiled)


@lru_cache(maxsize=16)
def _load(name: str, map_file: Member, stamp: str) -> LoadedLevel:
    def read_map() -> Bsp:
        return read_bsp(str(map_file), map_file.read())

    tables = prepared("level", stamp, lambda: _tables(read_map()))
    return _assemble(name, str(map_file), stamp, tables, read_map)


def _tables(bsp: Bsp) -> Tables:
    texts = bsp.entities, *sorted(set(bsp.texture_names))
    return {**level_tables(bsp), "texts": np.frombuffer("\0".join(texts).encode(), np.uint8)}


def _assemble(
    name: str, source: str, stamp: str, tables: Tables, read_map: Callable[[], Bsp]
) -> LoadedLevel:
    geometry = {key: table for key, table in tables.items() if key != "texts"}
    entity_text, *textures = tables["texts"].tobytes().decode().split("\0")
    return LoadedLevel(
        name, source, stamp, level_from(geometry), entity_text, tuple(textures), read_map
    )
