"""Quake II as a reinforcement-learning environment. Importing it registers the ids."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import CompileError, DataNotFoundError, FormatError, Q2GymError
from .lazy import importer

if TYPE_CHECKING:
    from .runtime.commands import Command
    from .runtime.game import Game
    from .runtime.handles import Entity, Player
    from .runtime.hearing import Microphone
    from .runtime.log import Event
    from .runtime.snapshots import Snapshot
    from .runtime.viewing import Camera
    from .scene.labels import Label

__all__ = [
    "Camera",
    "Command",
    "CompileError",
    "DataNotFoundError",
    "Entity",
    "Event",
    "FormatError",
    "Game",
    "Label",
    "Microphone",
    "Player",
    "Q2GymError",
    "Snapshot",
]
__version__ = "0.1.0"

__getattr__ = importer(
    __name__,
    {
        "Camera": ".runtime.viewing",
        "Command": ".runtime.commands",
        "Entity": ".runtime.handles",
        "Event": ".runtime.log",
        "Game": ".runtime.game",
        "Label": ".scene.labels",
        "Microphone": ".runtime.hearing",
        "Player": ".runtime.handles",
        "Snapshot": ".runtime.snapshots",
    },
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not Path(__file__).with_name("envs").is_dir():  # a checkout, where `envs` lies beside q2gym
    __path__.append(str(Path(__file__).parent.parent))

import_module(".envs.ids", __name__).register_ids()
