"""One game in one world: starting it, following its exits, and copying it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import FormatError
from ..game.catalogue import current_catalogue
from ..game.players import entering, starts
from ..game.starting import resume_level, start_level
from ..game.state import MAX_ENTITIES, Entity, Mode, Profile, Settings, World
from ..game.stepping import close_step, play_step
from ..jit import array_of, bytes_of, dtype_of, link, offset_of
from .levels import LoadedLevel

LEVEL_PART = offset_of(World, "space")  # in bytes, where the level's part of a world starts
ENTITIES, ENTITY_SIZE = offset_of(World, "entities"), dtype_of(Entity).itemsize
SLOT_COUNT = offset_of(World, "slot_count")
POINTERS = offset_of(World, "catalogue"), offset_of(World, "space", "level")
NOT_LEVELS = ".cin", ".dm2", ".pcx"  # a film, a demo or a picture


@dataclass(frozen=True)
class Destination:
    level: str
    entry: str
    starts_unit: bool


@dataclass(frozen=True, eq=False)
class State:
    """Everything about a game at one moment. It never changes, so it can be restored many times."""

    block: bytes
    level: LoadedLevel
    stored_levels: Mapping[str, bytes]


def parse_destination(text: str, mode: Mode) -> Destination | None:
    """Read `[*]name[$entry][+next]`, skipping films. None is the end of the game."""
    if mode == Mode.COOP and text.lower() == "victory.pcx":
        text = "*base1"
    for part in text.split("+"):
        name, _, entry = part.removeprefix("*").lower().partition("$")
        if not name.endswith(NOT_LEVELS):
            return Destination(name, entry, starts_unit="*" in text)
    return None


class Session:
    """A world, the level that it is on, and the levels that its campaign has left behind."""

    def __init__(self, world: World, find_level: Callable[[str], LoadedLevel]) -> None:
        self.world, self.find_level = world, find_level
        self.level: LoadedLevel
        self.stored_levels: Mapping[str, bytes] = {}  # replaced, never changed: states share it
        self._bytes = bytes_of(world)
        self._slot_count = self._bytes[SLOT_COUNT : SLOT_COUNT + 4].view(np.int32)
        self._pointers = [self._bytes[at : at + 8] for at in POINTERS]
        link(start_level, play_step)  # all at once, so that one progress bar covers the game
        world.catalogue = current_catalogue()

    def begin(self, level: LoadedLevel, entry: str, settings: Settings, seed: int = 0) -> None:
        """Start a new game, with no player in it yet."""
        catalogue, pinned_roll = self.world.catalogue, self.world.pinned_roll
        self._bytes[:LEVEL_PART] = 0
        self.world.catalogue, self.world.pinned_roll = catalogue, pinned_roll
        self.world.settings, self.world.random_state, self.stored_levels = settings, seed, {}
        self._load(level, entry)

    def join(self, number: int, profile: Profile) -> None:
        """Bring in the player of this number, from 0."""
        player = self.world.entities[number + 1]
        entering.connect(player, profile)
        self._enter(player)

    def players(self) -> list[Entity]:
        slots = range(1, self.world.settings.player_count + 1)
        return [player for slot in slots if (player := self.world.entities[slot]).in_use]

    def destination(self) -> Destination | None:
        """Where the exit that was taken leads."""
        return parse_destination(self.world.destination, self.world.settings.mode)

    def travel(self, destination: Destination, level: LoadedLevel | None = None) -> None:
        """Go on from a level that the world has left. The arrival is a step of its own."""
        world, players = self.world, self.players()
        level = level or self.find_level(destination.level)
        if destination.starts_unit or world.settings.mode == Mode.DEATHMATCH:
            self.stored_levels = {}
        else:
            here = self._without_pointers()[LEVEL_PART:].tobytes()
            self.stored_levels = {**self.stored_levels, self.level.name: here}
        world.step += 1
        self._load(level, destination.entry)  # quirk: even a stored level first starts afresh
        if stored := self.stored_levels.get(level.name):
            self._write(LEVEL_PART, stored)
            world.entry_name = destination.entry
            resume_level(world)
        for player in players:
            self._enter(player)
        close_step(world)

    def snapshot(self) -> State:
        return State(self._without_pointers().tobytes(), self.level, self.stored_levels)

    def restore(self, state: State) -> None:
        if getattr(self, "level", None) is not state.level:
            self._point_at(state.level)
        self.stored_levels = state.stored_levels
        self._write(0, state.block)

    def _load(self, level: LoadedLevel, entry: str) -> None:
        world, placements = self.world, level.placements
        self._bytes[LEVEL_PART : ENTITIES + ENTITY_SIZE] = 0  # other slots are zeroed when taken
        self._point_at(level)
        world.map_name, world.entry_name = level.name, entry.lower()
        start_level(world, array_of(placements))
        if world.overflows:
            raise FormatError(f"{level.source}: it needs more than {MAX_ENTITIES} entities at once")

    def _enter(self, player: Entity) -> None:
        if not starts.has_start(player):
            named = f" named {self.world.entry_name!r}" if self.world.entry_name else ""
            raise FormatError(f"{self.level.source}: it has no info_player_start{named}")
        entering.enter(player)

    def _point_at(self, level: LoadedLevel) -> None:
        self.level, self.world.space.level = level, level.geometry

    def _without_pointers(self) -> NDArray[Any]:
        """A copy of the part of the world that is in use, equal for equal games anywhere."""
        copy = self._bytes[: ENTITIES + ENTITY_SIZE * self._slot_count.item()].copy()
        for at in POINTERS:
            copy[at : at + 8] = 0
        return copy

    def _write(self, start: int, block: bytes) -> None:
        pointers = [each.copy() for each in self._pointers]
        self._bytes[start : start + len(block)] = np.frombuffer(block, np.uint8)
        for place, pointer in zip(self._pointers, pointers, strict=True):
            place[:] = pointer
