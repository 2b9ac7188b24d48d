"""Follows every world of an environment, and writes a replay of each episode."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..envs.actions import Controls
from ..envs.episodes import Outcome
from ..envs.fingerprints import id_of, id_with_task, settings_of, storable
from ..envs.referees import Mask
from ..envs.tasks import Task
from ..envs.watchers import Watcher, episodes_of
from ..game.state import Player, World
from ..jit import dtype_of, offset_of, prepare
from ..runtime.game import Game
from ..runtime.levels import LoadedLevel
from ..runtime.saves.archives import Plain, heading, write_archive
from ..runtime.saves.checksums import checksum
from ..runtime.saves.places import Maps, describe_setup
from ..runtime.session import ENTITIES, ENTITY_SIZE
from ..runtime.setups import Setup
from ..runtime.snapshots import Snapshot, describe_snapshot
from ..storage import atomic_file

KIND, FORMAT, SUFFIX = "replay", 1, ".q2replay"
SETTINGS, PLAYERS = offset_of(World, "settings"), offset_of(World, "players")
PLAYER_SIZE = dtype_of(Player).itemsize


@dataclass
class Take:
    """An episode so far."""

    setup: Setup
    seed: int
    checksums: list[int]  # at the start, and after each step
    actions: list[NDArray[Any]] = field(default_factory=list)
    rewards: list[Any] = field(default_factory=list)
    jumps: dict[int, Snapshot] = field(default_factory=dict)  # by the steps that came before
    levels: dict[str, LoadedLevel] = field(default_factory=dict)
    seal: object = None  # as the latest step left the game
    terminated: bool = False
    has_ended: bool = False
    path: Path | None = None
    written_steps: int = 0


class ReplayWriter(Watcher):
    def __init__(self, env: Any, folder: Path) -> None:
        self._episodes = episodes = episodes_of(env)
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self._id = folder.absolute(), id_of(env)
        self.paths: list[Path] = []
        self._numbers = count()
        self._takes: dict[int, Take] = {}
        self._playing: list[int] = []
        self._checksums = [prepare(checksum, game._world) for game in episodes.games]
        episodes.watchers.append(self)

    def restarted(self, index: int) -> None:
        ended = self._takes.pop(index, None)
        if self._episodes.is_fresh[index]:
            self._begin(index).seal = _seal(self._episodes.games[index])
        if ended:
            self._write(ended)

    def before_step(self, controls: Controls, resting: Mask | None) -> None:
        """A game that has been restored or edited since its latest step is stored whole."""
        episodes = self._episodes
        worlds = range(len(episodes.games))
        self._playing = [index for index in worlds if resting is None or not resting[index]]
        for index in self._playing:
            take = self._takes.get(index) or self._begin(index)
            if take.seal != _seal(episodes.games[index]):
                take.jumps[len(take.actions)] = episodes.snapshot(index, np.random.default_rng(0))

    def after_step(self, outcome: Outcome) -> None:
        actions, rewards = self._actions(), outcome.rewards
        for index in self._playing:
            take, game = self._takes[index], self._episodes.games[index]
            take.actions.append(actions[index].copy())
            take.rewards.append(rewards[index].tolist())
            take.checksums.append(self._checksums[index]())
            take.seal, take.terminated = _seal(game), bool(outcome.terminated[index])
            take.levels[game.level] = game._session.level

    def note_endings(self, ended: Iterable[object]) -> None:
        """An episode that is played on after its end is written again later."""
        for index, has_ended in enumerate(ended):
            if take := self._takes.get(index):
                if has_ended and not take.has_ended:
                    self._write(take)
                take.has_ended = bool(has_ended)

    def close(self) -> None:
        for index in sorted(self._takes):
            self._write(self._takes.pop(index))
        self._episodes.watchers = [each for each in self._episodes.watchers if each is not self]

    def _begin(self, index: int) -> Take:
        game, seed = self._episodes.games[index], self._episodes.referee.recall(index)[0]
        take = self._takes[index] = Take(game._setup, seed, [self._checksums[index]()])
        return take

    def _actions(self) -> NDArray[Any]:
        """With a row for each world. A seat without an agent has zeros."""
        given, space = self._episodes.latest_actions, self._episodes.actions.space
        dtype = "<f8" if np.dtype(space.dtype).kind == "f" else "<i4"
        actions = np.zeros((*self._episodes.shape, *(space.shape or ())), dtype)
        if isinstance(given, Mapping):
            for seat, action in given.items():
                actions[0, seat] = np.asarray(action)
        else:
            actions[:] = np.asarray(given)
        return actions

    def _write(self, take: Take) -> None:
        if len(take.actions) == take.written_steps:
            return
        maps: Maps = {}
        contents, actions = self._contents(take, maps), np.array(take.actions)
        contents["actions"] = {"type": actions.dtype.str, "shape": actions.shape[1:]}
        for digest, data in maps.items():
            if not (path := self.folder / "maps" / f"{digest}.bsp").exists():
                with atomic_file(path) as file:
                    file.write(data)
        parts = {
            "actions": actions.tobytes(),
            "rewards": np.array(take.rewards, "<f8").tobytes(),
            "checksums": np.array(take.checksums, "<u4").tobytes(),
        }
        take.path = take.path or self._claim_name()
        write_archive(take.path, contents, parts)
        take.written_steps = len(take.actions)

    def _contents(self, take: Take, maps: Maps) -> Plain:
        episodes = self._episodes
        task = episodes.options.task
        later = [level for name, level in take.levels.items() if name != take.setup.level.name]
        return {
            **heading(KIND, FORMAT),
            "id": self._id,
            "players": episodes.shape[1] if len(episodes.shape) > 1 else None,
            "task": task and self._describe_task(task),
            "settings": settings_of(episodes.options),
            "setup": describe_setup(take.setup, later, maps),
            "seed": take.seed,
            "steps": len(take.actions),
            "terminated": take.terminated,
            "jumps": [
                {"step": step, "save": describe_snapshot(snapshot, maps)}
                for step, snapshot in take.jumps.items()
            ],
        }

    def _describe_task(self, task: Task) -> Plain:
        """Without an id, whoever plays the replay must give the task."""
        arguments = storable(vars(task))
        id = id_with_task(task, self._id) if arguments.keys() == vars(task).keys() else None
        return {"name": type(task).__name__, "id": id, "arguments": arguments}

    def _claim_name(self) -> Path:
        """The first that is free, even if other processes write to the folder too."""
        self.folder.mkdir(parents=True, exist_ok=True)
        while True:
            path = self.folder / f"episode-{next(self._numbers):06}{SUFFIX}"
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            self.paths.append(path)
            return path


def _seal(game: Game) -> tuple[object, ...]:
    """Quick sums of all that can be edited, which mean something only in this process."""
    memory, players = game._session.memory, PLAYERS + PLAYER_SIZE * len(game._inputs)
    spans = (SETTINGS, players), (ENTITIES, ENTITIES + ENTITY_SIZE * game._session.slot_count)
    return game._setup, *(memory[a : b - (b - a) % 8].view(np.uint64).sum() for a, b in spans)
