"""`VideoRecorder`, for each form of environment."""

from __future__ import annotations

import os
from dataclasses import fields
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector import VectorEnv, VectorWrapper
from pettingzoo.utils import BaseParallelWrapper, BaseWrapper

from .. import checks
from ..envs.zoo import AECEnv, ParallelEnv
from ..media.films import Frame
from .studio import Studio, VideoOptions

PathLike = str | os.PathLike[str]


class _Recorder:
    """The studio does the filming. A wrapper only tells it when an episode has ended."""

    _studio: Studio

    @property
    def videos(self) -> list[Path]:
        """The files that have been finished."""
        return list(self._studio.videos)

    def still(self, path: PathLike | None = None) -> Frame:
        """The video's picture as it is now, also saved if there is a `path` (.png or .jpg)."""
        return self._studio.still(path)

    def _open(self, env: Any, path: PathLike, options: dict[str, Any]) -> None:
        for name in options:
            checks.choice("an option", name, [field.name for field in fields(VideoOptions)])
        self._studio = Studio(env, path, VideoOptions(**options))


class VideoRecorder(_Recorder, gym.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """Films a single, vector or PettingZoo environment, and gives back one of the same form.

    `path` is a folder for a video of each episode, or the name of one `.mp4` or `.gif` for all.
    `docs/video.md` lists the options.
    """

    def __new__(cls, env: Any = None, *arguments: Any, **options: Any) -> Any:
        for form, recorder in _FORMS:
            if isinstance(env, form):
                return recorder(env, *arguments, **options)
        return super().__new__(cls)

    def __init__(self, env: Any, path: PathLike = "videos", **options: Any) -> None:
        self._open(env, path, options)
        RecordConstructorArgs.__init__(self, path=str(path), _disable_deepcopy=True, **options)
        gym.Wrapper.__init__(self, env)

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        result = _, _, terminated, truncated, _ = self.env.step(action)
        if terminated or truncated:
            self._studio.cut()
        return result


class _VectorRecorder(_Recorder, VectorWrapper):
    def __init__(self, env: Any, path: PathLike = "videos", **options: Any) -> None:
        VectorWrapper.__init__(self, env)
        self._open(env, path, options)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        result = _, _, terminated, truncated, _ = self.env.step(actions)
        if np.any((terminated | truncated)[self._studio.lead]):
            self._studio.cut()
        return result


class _ParallelRecorder(_Recorder, BaseParallelWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, path: PathLike = "videos", **options: Any) -> None:
        BaseParallelWrapper.__init__(self, env)
        self._open(env, path, options)

    def step(self, actions: Any) -> Any:
        result = self.env.step(actions)
        if self.unwrapped.scoreboard is not None:
            self._studio.cut()
        return result


class _TurnRecorder(_Recorder, BaseWrapper):  # type: ignore[misc]
    def __init__(self, env: Any, path: PathLike = "videos", **options: Any) -> None:
        BaseWrapper.__init__(self, env)
        self._open(env, path, options)

    def step(self, action: Any) -> None:
        self.env.step(action)
        if self.unwrapped.scoreboard is not None:
            self._studio.cut()


_FORMS = (VectorEnv, _VectorRecorder), (ParallelEnv, _ParallelRecorder), (AECEnv, _TurnRecorder)
