"""Video, keyboard play, replays, and an adapter for Stable-Baselines3."""

from typing import TYPE_CHECKING

from ..lazy import importer

if TYPE_CHECKING:
    from .keyboard import KeyboardPlay
    from .replays import ReplayRecorder
    from .sb3 import SB3VecEnv
    from .video import VideoRecorder

__all__ = ["KeyboardPlay", "ReplayRecorder", "SB3VecEnv", "VideoRecorder"]

__getattr__ = importer(
    __name__,
    {
        "KeyboardPlay": ".keyboard",
        "ReplayRecorder": ".replays",
        "SB3VecEnv": ".sb3",
        "VideoRecorder": ".video",
    },
)
