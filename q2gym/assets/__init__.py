"""Finding, downloading and looking up game data."""

from .files import GameData
from .installs import find_data

__all__ = ["GameData", "find_data"]
