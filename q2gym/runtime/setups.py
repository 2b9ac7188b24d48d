"""How a game starts: its data, its level, its rules and what its players carry."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from .. import checks
from ..assets import GameData, find_data
from ..assets.installs import PathLike
from ..bots import Graph
from ..errors import DataNotFoundError
from ..game.catalogue import import_game
from ..game.players.console import find_item
from ..game.state import Entity, Item, MatchFlag, Mode, Profile, Settings, Trait, World
from ..jit import allocate_worlds
from ..mapping import Blueprint
from .compiling import NO_DATA
from .levels import LevelLike, LoadedLevel, decode, file_names, is_built_in, is_path, load_level
from .lineups import EMPTY, Lineup
from .profiles import SKINS, profile
from .routes import load_graph, with_enough_starts
from .session import Session, State, parse_destination

MODES = {mode.name.lower(): mode for mode in Mode}
MAX_CARRIED = 1000
WITHOUT_DATA = (
    "Quake2-outpost-v0, Quake2-TargetPractice-v0 and the other built-in ids of `q2gym list` need "
    "no data."
)


@dataclass(frozen=True, eq=False)
class Setup:
    data: GameData
    level: LoadedLevel
    entry: str
    settings: Settings
    loadout: Mapping[Item, int]
    lineup: Lineup
    goal_exits: Sequence[str] | None = None  # the levels to which they lead; by default all
    kept_levels: Mapping[str, LoadedLevel] = field(default_factory=dict)  # as a save had them

    @cached_property
    def start(self) -> State:
        """The level as spawned, just before the players enter. Every episode is a copy of it."""
        session = Session(allocate_worlds(World, 1)[0])
        session.begin(self.level, self.entry, self.settings)
        for number, role in enumerate(self.lineup.roles):
            if role != EMPTY:
                player = session.connect(number, self._profile(number))
                player.player.brain.skill = role
                self._equip(player)
        return session.snapshot()

    def find_level(self, name: str) -> LoadedLevel:
        """Where an exit leads. It cannot name a file."""
        if self.level.name in file_names(name):
            return self.level
        for file in file_names(name):
            if file in self.kept_levels:
                return self.kept_levels[file]
        if is_path(name):
            raise DataNotFoundError(f"an exit must lead to a level's name, not to {name!r}")
        return with_enough_starts(load_level(self.data, name), self.settings)

    def graph(self, level: LoadedLevel) -> Graph:
        """Of the first level, or of a later one, where the goal is the farthest exit."""
        if level.name == self.level.name:
            return load_graph(level, self.settings, self.entry, self.goal_exits)
        return load_graph(level, self.settings)

    def arriving_from(self, name: str) -> Setup:
        """Start where that level's first exit to this one leads, if the data has it."""
        try:
            blocks = load_level(self.data, name).blocks
        except DataNotFoundError:
            return self
        for block in blocks:
            to = parse_destination(block.get("map", ""), Mode.SINGLE)
            if to and to.level == self.level.name and to.entry in self.level.entries:
                return replace(self, entry=to.entry)
        return self

    def with_entities(self, entities: PathLike) -> Setup:
        """`entities` is the text itself if it has a brace, and else the path of a file."""
        if not isinstance(entities, str | os.PathLike):
            raise ValueError(f"entities must be a text or a path, not {entities!r}")
        if isinstance(entities, str) and "{" in entities:
            source, text = "the given entities", entities.removeprefix("\ufeff")
        elif (path := Path(entities).expanduser()).is_file():
            source, text = str(path), decode(path.read_bytes())
        else:
            raise DataNotFoundError(f"there is no entity file at {path}")
        level = with_enough_starts(self.level.with_entities(source, text), self.settings)
        return replace(self, level=level, entry=self.entry if self.entry in level.entries else "")

    def _profile(self, number: int) -> Profile:
        """Teams go by skin. In co-op, all are one."""
        lineup = self.lineup
        if self.settings.mode != Mode.DEATHMATCH:
            return profile(lineup.name_of(number))
        colour = lineup.teams[number] if lineup.teams else number
        return profile(lineup.name_of(number), SKINS[colour % len(SKINS)])

    def _equip(self, player: Entity) -> None:
        carried = player.player.carried
        for item, count in self.loadout.items():
            carried.inventory[item.index] = count
            if count and Trait.WEAPON in item.traits and Trait.AMMO not in item.traits:
                carried.weapon, carried.selected = item, item.index


def read_setup(
    level: LevelLike | LoadedLevel,
    *,
    mode: str = "single",
    skill: int = 1,
    lineup: Lineup,
    entry: str = "",
    loadout: Mapping[str, int] | None = None,
    entities: PathLike | None = None,
    dmflags: int = 0,
    frag_limit: int = 0,
    time_limit: float = 0,
    air_acceleration: bool = False,
    gravity: float | None = None,
    cheats: bool = False,
    data: PathLike | None = None,
    download: bool = False,
) -> Setup:
    """`Game` documents the arguments."""
    players, has_teams = len(lineup.roles), bool(lineup.teams)
    settings = Settings(
        mode=MODES[checks.choice("mode", mode, MODES)],
        skill=checks.whole("skill", skill, 0, 3),
        player_count=players,
        flags=checks.whole("dmflags", dmflags, 0, 0xFFFF) | MatchFlag.TEAMS_BY_SKIN * has_teams,
        frag_limit=checks.whole("frag_limit", frag_limit, 0, 1_000_000),
        time_limit=checks.number("time_limit", time_limit, 0, 10_000),
        air_control=checks.flag("air_acceleration", air_acceleration),
        overrides_gravity=gravity is not None,
        gravity=0 if gravity is None else checks.number("gravity", gravity, 0, 10_000),
        cheats=checks.flag("cheats", cheats),
    )
    if mode == "single" and players > 1:
        raise ValueError(f'{players} players need mode="coop" or mode="deathmatch"')
    if mode == "deathmatch" and loadout:
        raise ValueError("deathmatch has no loadout: every life starts with the blaster")
    if not isinstance(level, str | os.PathLike | Blueprint | LoadedLevel):
        raise ValueError(f"level must be a name, a .bsp or .map file or a Blueprint, not {level!r}")
    if not isinstance(data, str | os.PathLike | None):
        raise ValueError(f"data must be the path of a folder or a pak, not {data!r}")
    kit, entry = _read_loadout(loadout or {}), checks.text("entry", entry).lower()
    found = _data_for(level, data, checks.flag("download", download))
    loaded = level if isinstance(level, LoadedLevel) else load_level(found, level)
    setup = Setup(found, loaded, entry, settings, kit, lineup)
    setup = setup if entities is None else setup.with_entities(entities)
    if setup.entry and setup.entry not in setup.level.entries:
        names = ", ".join(map(repr, setup.level.entries))
        raise ValueError(f"{setup.level.name} has no entry {entry!r}: use one of {names}")
    return replace(setup, level=with_enough_starts(setup.level, settings))


def _data_for(level: LevelLike | LoadedLevel, data: PathLike | None, download: bool) -> GameData:
    """Our own levels have our own art, unless `data` asks for other."""
    if isinstance(level, LoadedLevel) or is_built_in(level):
        return find_data(data) if data else NO_DATA
    wanted = [] if is_path(level) else file_names(str(level))
    try:
        return find_data(data, levels=wanted, download=download)
    except DataNotFoundError as error:
        if data or os.environ.get("Q2GYM_DATA") or download:
            raise
        if is_path(level):
            return NO_DATA
        raise DataNotFoundError(f"{error} {WITHOUT_DATA}") from None


def _read_loadout(loadout: object) -> dict[Item, int]:
    if not isinstance(loadout, Mapping):
        raise ValueError(f"loadout must map the names of items to counts, not {loadout!r}")
    import_game()
    return {
        find_item(checks.text("an item", name)): checks.whole(name, count, 0, MAX_CARRIED)
        for name, count in loadout.items()
    }
