"""`Replay`: a recorded episode, which can be verified or played again in any environment."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import fields
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import __version__, checks
from ..assets.installs import PathLike
from ..envs.actions import action_set
from ..envs.fingerprints import NOT_SETTINGS, registered_task
from ..envs.matches import MatchOptions
from ..envs.options import PROCEDURAL, PROCEDURAL_OPTIONS, Options
from ..envs.parallel import Quake2ParallelEnv
from ..envs.single import Quake2Env
from ..envs.tasks import Task
from ..envs.venues import open_venues
from ..envs.watchers import episodes_of
from ..errors import DataNotFoundError, Q2GymError
from ..jit import prepare
from ..runtime.game import MAX_SEED
from ..runtime.saves.archives import Plain, read_archive, read_heading, reading, require
from ..runtime.saves.checksums import checksum
from ..runtime.saves.places import map_file, setup_from
from ..runtime.setups import Setup
from ..runtime.snapshots import Snapshot, read_path, snapshot_from, snapshot_of
from .replay_writer import FORMAT, KIND


class DriftError(Q2GymError):
    """A replay took another course than it did when it was recorded."""

    step: int  # the first that differs, from 1; or 0 for the start


class Replay:
    """A file that `ReplayRecorder` wrote. `docs/snapshots.md` is the guide.

    `data` is where id's levels are, as for an environment. `task` is needed only for one that is
    not registered.
    """

    id: str | None
    seed: int  # of the game, which the seed of `reset` had led to
    settings: dict[str, Any]
    players: int | None  # of a match; `None` for the single environment
    actions: NDArray[Any]  # a row for each step
    rewards: NDArray[np.float64]
    terminated: bool

    def __init__(
        self, path: PathLike, *, data: PathLike | None = None, task: type[Task] | Task | None = None
    ) -> None:
        self.path, self._data, self._given_task = read_path(path).absolute(), data, task
        self._source = str(path)
        self._plain, parts = read_archive(read_path(path), KIND)
        with reading(self._source):
            read_heading(self._source, self._plain, KIND, FORMAT)
            self._read(self._plain, parts)

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        return f"<a replay of {len(self)} steps in {self.path}>"

    @property
    def jumps(self) -> list[int]:
        """The numbers of steps after which the game was restored or edited."""
        return sorted(self._saves)

    def verify(self) -> None:
        """Play it through without pictures. Raises `DriftError` if it takes another course."""
        with closing(self.make_env(observation="status")) as env:
            for _ in self.play(env):
                pass

    def make_env(self, **options: Any) -> Any:
        """A single or a parallel environment as it was, but for `options` such as `resolution`."""
        form = Quake2Env if self.players is None else Quake2ParallelEnv
        setup = self._setup
        settings = {name: x for name, x in self.settings.items() if name not in PROCEDURAL_OPTIONS}
        place = {"level": setup.level, "data": next(iter(setup.data.sources), None)}
        arguments = settings | self._task_options() | place
        try:
            return form(**arguments | options)
        except (ValueError, TypeError):
            with reading(self._source):  # whose fault is it?
                form(**arguments).close()
            raise

    def play(self, env: Any) -> Iterator[Any]:
        """Yield what `reset` returns, and then what each `step` does, checking each on the way.

        `env` comes from `make_env`, and may have wrappers that leave its actions alone.
        """
        episodes, game = episodes_of(env), env.unwrapped.game
        sum_now = prepare(checksum, game._world)
        start = self._jump(0) if 0 in self._saves else snapshot_of(self._setup.start, self._setup)
        with reading(self._source):
            episodes.fitting(start)
        if 0 not in self._saves:
            episodes.begin(0, self._setup, self.seed)
            episodes.has_begun = True
            self._check(0, sum_now())
            start = episodes.snapshot(0, np.random.default_rng(0))
        yield env.reset(seed=0, options={"snapshot": start})
        for step, action in enumerate(self.actions):
            if step in self._saves:
                with reading(self._source):
                    env.unwrapped.restore(self._jump(step))
            if self.players is not None:
                if not (agents := env.unwrapped.agents) and env.unwrapped.scoreboard is not None:
                    raise self._drift(step + 1)
                action = {name: action[env.possible_agents.index(name)] for name in agents}
            result = env.step(action)
            self._check(step + 1, sum_now())
            yield result

    def _read(self, plain: Plain, parts: dict[str, bytes]) -> None:
        self.id = None if plain["id"] is None else checks.text("id", plain["id"])
        self.seed = checks.whole("seed", plain["seed"], 0, MAX_SEED)
        self.terminated = checks.flag("terminated", plain["terminated"])
        self.players, self.settings = plain["players"], dict(plain["settings"])
        known = {field.name for field in fields(Options if self.players is None else MatchOptions)}
        for name in self.settings:
            require(name in known and name not in NOT_SETTINGS, f"{name!r} is not a setting")
        require(self.players == self.settings.get("players"), "its players do not add up")
        steps = checks.whole("steps", plain["steps"], 1, 2**31)
        shape = (steps,) if self.players is None else (steps, self.players)
        kind = checks.choice("the actions' type", plain["actions"]["type"], ("<i4", "<f8"))
        self.actions = np.frombuffer(parts["actions"], kind).reshape(
            steps, *plain["actions"]["shape"]
        )
        action_set(self.settings["actions"]).controls(self.actions, shape)
        self.rewards = np.frombuffer(parts["rewards"], "<f8").reshape(shape)
        self._checksums = np.frombuffer(parts["checksums"], "<u4").reshape(steps + 1)
        self._saves = {
            checks.whole("a jump", each["step"], 0, steps - 1): each["save"]
            for each in plain["jumps"]
        }

    @cached_property
    def _setup(self) -> Setup:
        with reading(self._source):
            return setup_from(self._source, self._plain["setup"], self._find_map, self._data)

    def _jump(self, step: int) -> Snapshot:
        return snapshot_from(self._source, self._saves[step], self._find_map, self._data)

    def _task_options(self) -> dict[str, Any]:
        """A file names a task only by an id, which this process must have registered."""
        with reading(self._source):
            if (stored := self._plain["task"]) is None:
                return {}
            id, name, arguments = stored["id"], stored["name"], dict(stored["arguments"])
            task = self._given_task or registered_task(id)
        if task is None:
            advice = f"register it as {id}, or give it" if id else "give it"
            raise DataNotFoundError(
                f"{self._source} needs the task {name}: {advice} to Replay as `task`"
            )
        if isinstance(task, Task):
            return {"task": task}
        own = (resolve_name(task) if isinstance(task, str) else task).arguments()
        return {"task": task} | {key: _frozen(x) for key, x in arguments.items() if key in own}

    def _find_map(self, digest: str) -> bytes | None:
        """Beside the replay, or else from the task or the generator, if that still gives it."""
        if (path := self.path.parent / "maps" / f"{digest}.bsp").is_file():
            return path.read_bytes()
        seed, given = self._plain["setup"]["levels"][0]["seed"], self._task_options()
        if seed is not None:
            given = {"level": PROCEDURAL, "difficulty": self.settings["difficulty"]}
        if given:
            with closing(open_venues(Options.read(given), 1, 1, lambda setup: None)) as venues:
                file = map_file((venues.first if seed is None else venues.chosen(seed)).level)
            return file.data if file.digest == digest else None
        return None

    def _check(self, step: int, found: int) -> None:
        if found != self._checksums[step]:
            raise self._drift(step)

    def _drift(self, step: int) -> DriftError:
        where = f"step {step} of {len(self)}" if step else "its start, step 0"
        release = self._plain["q2gym"]
        cause = "A mod, a task or the file has changed since it was recorded."
        if release != __version__:
            cause = f"It was recorded with q2gym {release}, and this is {__version__}."
        error = DriftError(f"{self._source}: the game first differs at {where}. {cause}")
        error.step = step
        return error


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
