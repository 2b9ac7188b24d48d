"""Turns maps, textures and models into the tables of `scenery.py`."""
