"""The classes of entity that maps place, other than items and monsters.

A set-up's docstring lists the keys that it reads, with the defaults that replace a 0.
"""
