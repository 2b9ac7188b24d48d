from ..game.conftest import game

__all__ = ["game"]
