"""`ReplayRecorder`, for each form of environment."""

from __future__ import annotations

import os
import weakref
from pathlib import Path
from typing import Any

import gymnasium as gym
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector import VectorEnv, VectorWrapper
from pettingzoo.utils import BaseParallelWrapper, BaseWrapper

from ..assets.installs import PathLike
from ..envs.zoo import AECEnv, ParallelEnv
from ..runtime.snapshots import read_path
from .replay_reader import DriftError, Replay
from .replay_writer import ReplayWriter

__all__ = ["DriftError", "Replay", "ReplayRecorder"]


class _Recorder:
    """The writer sees every step for itself. A wrapper only tells it when an episode has ended."""

    env: Any
    _writer: ReplayWriter

    @property
    def paths(self) -> list[Path]:
        """The replays that have been written."""
        return list(self._writer.paths)

    def _open(self, env: Any, folder: PathLike) -> None:
        self._writer = ReplayWriter(env, read_path(folder))
        weakref.finalize(self, _close_in, os.getpid(), self._writer)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_writer": self._writer.folder}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy writes replays of its own, to the same folder."""
        vars(self).update(state)
        self._open(self.env, state["_writer"])


class ReplayRecorder(_Recorder, gym.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """Writes a replay of each episode to `folder`, at its end or when the environment is closed.

    It takes a single, vector or PettingZoo environment, and gives back one of the same form.
    `docs/snapshots.md` is the guide.
    """

    def __new__(cls, env: Any = None, *arguments: Any, **options: Any) -> Any:
        for form, recorder in _FORMS:
            if isinstance(env, form):
                return recorder(env, *arguments, **options)
        return super().__new__(cls)

    def __init__(self, env: Any, folder: PathLike = "replays") -> None:
        self._open(env, folder)
        RecordConstructorArgs.__init__(self, folder=os.fspath(folder))
        gym.Wrapper.__init__(self, env)

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        result: tuple[Any, Any, bool, bool, dict[str, Any]] = self.env.step(action)
        self._writer.note_endings([result[2] or result[3]])
        return result


class _VectorRecorder(_Recorder, VectorWrapper):
    def __init__(self, env: Any, folder: PathLike = "replays") -> None:
        VectorWrapper.__init__(self, env)
        self._open(env, folder)

    def step(self, actions: Any) -> Any:
        result = _, _, terminated, truncated, _ = self.env.step(actions)
        self._writer.note_endings((terminated | truncated).reshape(self.num_envs, -1).any(axis=1))
        return result


class _ParallelRecorder(_Recorder, BaseParallelWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, folder: PathLike = "replays") -> None:
        BaseParallelWrapper.__init__(self, env)
        self._open(env, folder)

    def step(self, actions: Any) -> Any:
        result = self.env.step(actions)
        self._writer.note_endings([self.unwrapped.scoreboard is not None])
        return result


class _TurnRecorder(_Recorder, BaseWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, folder: PathLike = "replays") -> None:
        BaseWrapper.__init__(self, env)
        self._open(env, folder)

    def step(self, action: Any) -> None:
        self.env.step(action)
        self._writer.note_endings([self.unwrapped.scoreboard is not None])


_FORMS = (VectorEnv, _VectorRecorder), (ParallelEnv, _ParallelRecorder), (AECEnv, _TurnRecorder)


def _close_in(process: int, writer: ReplayWriter) -> None:
    """A program that ends without closing its environment loses nothing."""
    if os.getpid() == process:
        writer.close()
