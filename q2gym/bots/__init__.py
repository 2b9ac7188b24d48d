"""The navigation graph, and the players that use it. `docs/bots.md` is the guide."""

from .driving import advise, drive_bots
from .errands import distance_to_go
from .graph import Graph
from .skills import BEST

__all__ = ["BEST", "Graph", "advise", "distance_to_go", "drive_bots"]
