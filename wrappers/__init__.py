"""Video, keyboard play, replays, and an adapter for Stable-Baselines3."""

from typing import TYPE_CHECKING

from ..lazy import importer

if TYPE_CHECKING:
    from .keyboard import KeyboardPlay
    from .replays import DriftError, Replay, ReplayRecorder
    from .rewind import Rewind
    from .sb3 import SB3VecEnv
    from .video import VideoRecorder

__all__ = [
    "DriftError",
    "KeyboardPlay",
    "Replay",
    "ReplayRecorder",
    "Rewind",
    "SB3VecEnv",
    "VideoRecorder",
]

__getattr__ = importer(
    __name__,
    {
        "DriftError": ".replays",
        "KeyboardPlay": ".keyboard",
        "Replay": ".replays",
        "ReplayRecorder": ".replays",
        "Rewind": ".rewind",
        "SB3VecEnv": ".sb3",
        "VideoRecorder": ".video",
    },
)
