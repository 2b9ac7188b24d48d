"""A moment of a game, and of the episode around it: in memory, in a pickle or in a file."""

from __future__ import annotations

import os
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .. import checks
from ..assets.installs import PathLike
from ..game.state import MAX_PLAYERS
from ..jit import dtype_of
from .counts import Counts
from .saves import parcels
from .saves.archives import Plain, heading, read_archive, read_heading, reading, write_archive
from .saves.migrations import newest_format
from .saves.places import FindMap, Maps, describe_setup, setup_from
from .saves.states import describe_state, levels_of, state_from
from .senses import Observations
from .session import State
from .setups import Setup

KIND = "saved game"
EVENTS = dtype_of(Counts).names or ()
MOST = 2**63 - 1


@dataclass(frozen=True)
class Episode:
    """What an environment knows of a world, besides the game."""

    task: str  # the name of its class, or ""
    seed: int
    steps: int
    terminated: bool
    keeps_setup: bool  # through the automatic resets of a batch of matches
    totals: list[list[int]]  # for each seat, the counts of its events
    starts: list[list[float]]  # for each seat, where it began
    random: Mapping[str, Any]  # the state of the generator that seeds later episodes
    frames: Observations | None = None  # of a frame stack, which a saved game leaves out
    frames_of: object = None  # what an environment must have in common with them


@dataclass(frozen=True, eq=False)
class Snapshot(State):
    """Everything that decides what happens next. It never changes, and can be restored any number
    of times, in any game or environment of the same kind. `docs/snapshots.md` is the guide.
    """

    setup: Setup
    episode: Episode | None = None

    def save(self, path: PathLike) -> None:
        """Write a saved game, which later releases can load."""
        maps: Maps = {}
        contents = describe_snapshot(self, maps)
        parts = {f"maps/{digest}.bsp": data for digest, data in maps.items()}
        write_archive(read_path(path), contents, parts)

    @staticmethod
    def load(path: PathLike, *, data: PathLike | None = None) -> Snapshot:
        """Read a saved game. `data` is where id's levels are, as for `Game`."""
        contents, parts = read_archive(file := read_path(path), KIND)
        return snapshot_from(str(file), contents, lambda each: parts.get(f"maps/{each}.bsp"), data)

    def __repr__(self) -> str:
        return f"<a snapshot on {self.level.name}>"

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        maps: Maps = {}
        setup = describe_setup(self.setup, levels_of(self, self.setup), maps)
        small = {digest: _compressed(data) for digest, data in maps.items()}
        data = next(map(str, self.setup.data.sources), None)
        return _unpickle, (parcels.pack(self), setup, small, data, self.episode)


def check_snapshot(snapshot: object, players: int) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise ValueError(f"expected what snapshot() returned, not {type(snapshot).__name__}")
    if (count := len(snapshot.setup.lineup.roles)) != players:
        raise ValueError(f"that snapshot has {count} players, and this game {players}")
    return snapshot


def snapshot_of(state: State, setup: Setup, episode: Episode | None = None) -> Snapshot:
    return Snapshot(state.block, state.level, state.catalogue, state.stored_levels, setup, episode)


def read_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"expected a path, not {path!r}")
    return Path(path).expanduser()


def describe_snapshot(snapshot: Snapshot, maps: Maps) -> Plain:
    """Adds the maps that must go along to `maps`."""
    setup, episode = snapshot.setup, snapshot.episode
    return {
        **heading(KIND, newest_format()),
        "setup": describe_setup(setup, levels_of(snapshot, setup), maps),
        "episode": episode and _describe_episode(episode),
        **describe_state(snapshot),
    }


def snapshot_from(source: str, plain: Plain, find_map: FindMap, data: PathLike | None) -> Snapshot:
    """`source` is for messages."""
    with reading(source):
        version = read_heading(source, plain, KIND, newest_format())
        setup = setup_from(source, plain["setup"], find_map, data)
        episode = None if plain["episode"] is None else _episode_from(plain["episode"])
        return snapshot_of(state_from(source, plain, version, setup), setup, episode)


def _unpickle(
    parcel: parcels.Parcel, plain: Plain, maps: Maps, data: str | None, episode: Episode | None
) -> Snapshot:
    """On another machine, the game data is looked for anew."""
    parcels.check_edition(parcel)
    data = data if data and os.path.exists(data) else None
    setup = setup_from(parcels.SOURCE, plain, lambda each: zlib.decompress(maps[each]), data)
    return snapshot_of(parcels.unpack(parcel, setup), setup, episode)


@lru_cache(maxsize=16)
def _compressed(data: bytes) -> bytes:
    """The same object each time, which a pickle of many snapshots holds only once."""
    return zlib.compress(data)


def _describe_episode(episode: Episode) -> Plain:
    if episode.random["bit_generator"] != "PCG64":
        raise ValueError("only an environment whose np_random is numpy's default can be saved")
    plain = {name: value for name, value in vars(episode).items() if not name.startswith("frames")}
    return plain | {"totals": [dict(zip(EVENTS, each, strict=True)) for each in episode.totals]}


def _episode_from(plain: Plain) -> Episode:
    generator = np.random.PCG64()
    generator.state = plain["random"]
    seats = checks.whole("the number of seats", len(totals := plain["totals"]), 1, MAX_PLAYERS)
    starts = checks.several("starts", plain["starts"], seats, "one for each seat")
    return Episode(
        task=checks.text("task", plain["task"]),
        seed=checks.whole("seed", plain["seed"], 0, MOST),
        steps=checks.whole("steps", plain["steps"], 0, MOST // 2),
        terminated=checks.flag("terminated", plain["terminated"]),
        keeps_setup=checks.flag("keeps_setup", plain["keeps_setup"]),
        totals=[[_total(name, each.get(name, 0)) for name in EVENTS] for each in totals],
        starts=[list(checks.vector("a start", each, 1e9)) for each in starts],
        random=generator.state,
    )


def _total(name: str, count: object) -> int:
    return checks.whole(name, count, 0 if name == "step" else -MOST // 2, MOST // 2)
