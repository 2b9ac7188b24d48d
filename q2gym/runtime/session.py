"""One game in one world: starting it, following its exits, and copying it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ..errors import FormatError
from ..game.catalogue import current_catalogue
from ..game.players import entering, starts
from ..game.starting import resume_level, start_level
from ..game.state import MAX_ENTITIES, Catalogue, Entity, Mode, Profile, Settings, World
from ..game.stepping import close_step
from ..jit import array_of, bytes_of, dtype_of, offset_of, prepare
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
    """A session at one moment."""

    block: bytes
    level: LoadedLevel
    catalogue: Catalogue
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

    def __init__(
        self, world: World, on_level: Callable[[LoadedLevel], None] = lambda level: None
    ) -> None:
        """`on_level` is told before the world moves to another level."""
        self.world, self._on_level = world, on_level
        self.level: LoadedLevel
        self.world.catalogue = self._catalogue = current_catalogue()
        self.stored_levels: Mapping[str, bytes] = {}  # replaced, never changed: states share it
        self.memory = bytes_of(world)
        self._slot_count = self.memory[SLOT_COUNT : SLOT_COUNT + 4].view(np.int32)
        self._view = self.memory.data
        self._enter_all = prepare(entering.enter_all, world)
        self._close_step = prepare(close_step, world)

    @property
    def slot_count(self) -> int:
        return int(self._slot_count.item())

    def begin(self, level: LoadedLevel, entry: str, settings: Settings, seed: int = 0) -> None:
        """Start a new game, with no player in it yet."""
        self._catalogue, pinned_roll = current_catalogue(), self.world.pinned_roll
        self.memory[:LEVEL_PART] = 0
        self.world.catalogue, self.world.pinned_roll = self._catalogue, pinned_roll
        self.world.settings, self.world.random_state, self.stored_levels = settings, seed, {}
        self._load(level, entry)

    def connect(self, number: int, profile: Profile) -> Entity:
        """Make the player of this number, from 0, ready to enter."""
        player = self.world.entities[number + 1]
        self._check_start(player)
        entering.connect(player, profile)
        return player

    def launch(self, connected: State, seed: int) -> None:
        """Start from a state in which every slot's player is connected, but none has entered."""
        self.restore(connected)
        self.world.random_state = seed
        self._enter_all()
        self._close_step()

    def players(self) -> list[Entity]:
        slots = range(1, self.world.settings.player_count + 1)
        return [player for slot in slots if (player := self.world.entities[slot]).in_use]

    def destination(self) -> Destination | None:
        """Where the exit that was taken leads."""
        return parse_destination(self.world.destination, self.world.settings.mode)

    def travel(self, destination: Destination, level: LoadedLevel) -> None:
        """Go on from a level that the world has left. The arrival is a step of its own."""
        world, players = self.world, self.players()
        if destination.starts_unit or world.settings.mode == Mode.DEATHMATCH:
            self.stored_levels = {}
        else:
            here = self._without_pointers()[LEVEL_PART:]
            self.stored_levels = {**self.stored_levels, self.level.name: here}
        world.step += 1
        self._load(level, destination.entry)  # quirk: even a stored level first starts afresh
        if stored := self.stored_levels.get(level.name):
            self._write(LEVEL_PART, stored)
            world.entry_name = destination.entry
            resume_level(world)
        for player in players:
            self._check_start(player)
            entering.enter(player)
        self._close_step()

    def snapshot(self) -> State:
        return State(self._without_pointers(), self.level, self._catalogue, self.stored_levels)

    def restore(self, state: State) -> None:
        if getattr(self, "level", None) is not state.level:
            self._point_at(state.level)
        if self._catalogue is not state.catalogue:
            self.world.catalogue = self._catalogue = state.catalogue
        self.stored_levels = state.stored_levels
        self._write(0, state.block)

    def _load(self, level: LoadedLevel, entry: str) -> None:
        world, placements = self.world, level.placements
        self.memory[LEVEL_PART : ENTITIES + ENTITY_SIZE] = 0  # other slots are zeroed when taken
        self._point_at(level)
        world.map_name, world.entry_name = level.name, entry.lower()
        start_level(world, array_of(placements))
        if world.overflows:
            raise FormatError(f"{level.source}: it needs more than {MAX_ENTITIES} entities at once")

    def _check_start(self, player: Entity) -> None:
        if not starts.has_start(player):
            named = f" named {self.world.entry_name!r}" if self.world.entry_name else ""
            raise FormatError(f"{self.level.source}: it has no info_player_start{named}")

    def _point_at(self, level: LoadedLevel) -> None:
        self._on_level(level)
        self.level, self.world.space.level = level, level.geometry

    def _without_pointers(self) -> bytes:
        """A copy of the part of the world that is in use, equal for equal games anywhere."""
        view, (first, second), blank = self._view, POINTERS, bytes(8)
        end = ENTITIES + ENTITY_SIZE * self.slot_count
        parts = view[:first], view[first + 8 : second], view[second + 8 : end]
        return blank.join(parts)

    def _write(self, start: int, block: bytes) -> None:
        pointers = [(at, bytes(self._view[at : at + 8])) for at in POINTERS]
        self._view[start : start + len(block)] = block
        for at, pointer in pointers:
            self._view[at : at + 8] = pointer
