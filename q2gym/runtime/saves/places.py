"""A setup and its levels as plain data.

A level of the game data is only named, with a digest. Any other map goes along as compiled, since
another release or processor may compile its source differently.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from ... import checks
from ...assets import GameData, find_data
from ...assets.installs import PathLike
from ...errors import DataNotFoundError
from ...formats.bsp import read_bsp
from ..compiling import NO_DATA
from ..levels import LoadedLevel, is_built_in, is_path, level_of, load_level
from ..lineups import ROLES, read_lineup
from ..setups import Setup, read_setup
from .archives import Plain, require

Maps = dict[str, bytes]  # by digest
FindMap = Callable[[str], bytes | None]

DIGEST_LENGTH = 32
WORDS = {role: word for word, role in ROLES.items()}

# What this process has in use is not built twice.
_LEVELS: WeakValueDictionary[tuple[str, str, int | None], LoadedLevel] = WeakValueDictionary()
_SETUPS: WeakValueDictionary[tuple[str, GameData], Setup] = WeakValueDictionary()


@dataclass(frozen=True)
class MapFile:
    data: bytes
    digest: str
    entities: str


def map_file(level: LoadedLevel) -> MapFile:
    if MapFile not in level.derived:
        bsp = level.read_map()
        level.derived[MapFile] = MapFile(bsp.data, digest_of(bsp.data), bsp.entities)
    found: MapFile = level.derived[MapFile]
    return found


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def describe_setup(setup: Setup, later_levels: Iterable[LoadedLevel], maps: Maps) -> Plain:
    """Adds the maps that must go along to `maps`."""
    settings = setup.settings
    levels = {level.name: level for level in (setup.level, *later_levels)}
    return {
        "levels": [_describe_level(level, setup.data, maps) for level in levels.values()],
        "uses_data": bool(setup.data.sources),
        "slots": [WORDS.get(role, role) for role in setup.lineup.roles],
        "teams": list(setup.lineup.teams),
        "goal_exits": None if setup.goal_exits is None else list(setup.goal_exits),
        "mode": settings.mode.name.lower(),
        "skill": settings.skill,
        "entry": setup.entry,
        "loadout": {item.name: count for item, count in setup.loadout.items()},
        "dmflags": int(settings.flags),
        "frag_limit": int(settings.frag_limit),
        "time_limit": settings.time_limit,
        "air_acceleration": settings.air_control,
        "gravity": settings.gravity if settings.overrides_gravity else None,
        "cheats": settings.cheats,
    }


def setup_from(source: str, plain: Plain, find_map: FindMap, data: PathLike | None) -> Setup:
    """`source` is for messages."""
    found = _data_for(source, plain, data)
    key = json.dumps(plain), found
    if known := _SETUPS.get(key):
        return known
    first, *later = (_level_from(source, each, find_map, found) for each in plain["levels"])
    slots, goals = plain["slots"], plain["goal_exits"]
    lineup = read_lineup(len(slots), teams=plain["teams"]).recast(slots, len(slots))
    names = (
        "mode", "skill", "entry", "loadout", "dmflags", "frag_limit", "time_limit",
        "air_acceleration", "gravity", "cheats",
    )  # fmt: skip
    _SETUPS[key] = setup = replace(
        read_setup(first, lineup=lineup, **{name: plain[name] for name in names}),
        data=found,
        level=first,
        goal_exits=None if goals is None else [checks.text("a goal exit", each) for each in goals],
        kept_levels={level.name: level for level in later},
    )
    return setup


def _describe_level(level: LoadedLevel, data: GameData, maps: Maps) -> Plain:
    file, path = map_file(level), f"maps/{level.name}.bsp"
    is_in_data = path in data and data.member(path).stamp() == level.stamp
    if not is_in_data:
        maps[file.digest] = file.data
        _LEVELS[level.name, file.digest, level.seed] = level
    is_extended = level.entity_text.startswith(file.entities)  # as by starts for more players
    return {
        "name": level.name,
        "digest": file.digest,
        "in_data": is_in_data,
        "seed": level.seed,
        "own_entities": is_extended,
        "entities": level.entity_text.removeprefix(file.entities),
    }


def _data_for(source: str, plain: Plain, data: PathLike | None) -> GameData:
    needed = [each["name"] for each in plain["levels"] if each["in_data"]]
    if not (needed or plain["uses_data"] or data):
        return NO_DATA
    try:
        return find_data(data, levels=needed)
    except DataNotFoundError as error:
        if needed or data:
            raise DataNotFoundError(f"{source} needs game data. {error}") from None
        return NO_DATA  # which only the art came from


def _level_from(source: str, plain: Plain, find_map: FindMap, data: GameData) -> LoadedLevel:
    name, digest = checks.text("a level", plain["name"]), checks.text("a digest", plain["digest"])
    require(len(bytes.fromhex(digest)) * 2 == len(digest) == DIGEST_LENGTH, "a digest is wrong")
    if plain["in_data"]:
        level = _from_data(source, name, digest, data)
    else:
        seed = None if plain["seed"] is None else checks.whole("a seed", plain["seed"], 0, 2**62)
        key = name, digest, seed
        level = _LEVELS[key] = _LEVELS.get(key) or _from_map(source, *key, find_map)
    own = map_file(level).entities if plain["own_entities"] else ""
    text = own + checks.text("entities", plain["entities"])
    return level if text == level.entity_text else level.with_entities(source, text)


def _from_data(source: str, name: str, digest: str, data: GameData) -> LoadedLevel:
    if is_path(name) or f"maps/{name}.bsp" not in data:
        problem = f"the level {name} is not in {data}"
    elif map_file(level := load_level(data, name)).digest != digest:
        problem = f"its level {name} is not the one in {data}"
    else:
        return level
    raise DataNotFoundError(
        f"{source} was made with other game data: {problem}. Name that data in Q2GYM_DATA."
    )


def _from_map(
    source: str, name: str, digest: str, seed: int | None, find_map: FindMap
) -> LoadedLevel:
    """A built-in level that is still the same has its art prepared already."""
    if is_built_in(name) and map_file(level := load_level(NO_DATA, name)).digest == digest:
        return level
    if (data := find_map(digest)) is None:
        raise DataNotFoundError(f"{source} needs its level {name}: maps/{digest}.bsp is missing")
    require(digest_of(data) == digest, f"maps/{digest}.bsp has been changed")
    return replace(level_of(name, read_bsp(f"{name} in {source}", data)), stamp=digest, seed=seed)
