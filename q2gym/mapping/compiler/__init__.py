"""Turns entities and their brushes into a playable map. `docs/map-compiler.md` is the guide."""

from .pipeline import compile_map

__all__ = ["compile_map"]
