"""Quake II as a reinforcement-learning environment."""

from .errors import Q2GymError

__all__ = ["Q2GymError"]
