"""Levels described in Python, and the map compiler. `docs/levels.md` is the guide."""

from .blueprint import Blueprint
from .rooms import Room

__all__ = ["Blueprint", "Room"]
