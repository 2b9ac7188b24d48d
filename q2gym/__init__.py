"""Quake II as a reinforcement-learning environment."""
