"""Public names that are imported on first use, since they bring much else with them."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from .errors import Q2GymError

EXTRAS = {"torch": "train", "safetensors": "train", "stable_baselines3": "sb3"}


def importer(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A `__getattr__` for the package. `homes` has the module of each name."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        try:
            return getattr(import_module(homes[name], package), name)
        except ModuleNotFoundError as error:
            if error.name not in EXTRAS:
                raise
            command = f'pip install ".[{EXTRAS[error.name]}]"'
            raise Q2GymError(f"{name} needs {error.name}: in q2gym's folder, {command}") from error

    return find
