"""Plays the inputs of a recording of the original game, and gives the outputs in the same form."""

import json

from q2gym.assets import GameData

from .games import replay_game
from .maps import Arrays
from .queries import replay_movement, replay_queries

__all__ = ["replay"]


def replay(inputs: Arrays, data: GameData) -> Arrays:
    meta = json.loads(str(inputs["meta"]))
    if "views" in meta:
        from .frames import replay_frames

        return replay_frames(meta, data)
    families = {"collision": replay_queries, "movement": replay_movement, "game": replay_game}
    return families[meta["family"]](meta, inputs, data)
