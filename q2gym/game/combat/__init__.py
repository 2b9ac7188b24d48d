"""Hits, and the shots that players, monsters and traps all use."""
