"""How bright each light style is at a given moment."""

from typing import Annotated

import numpy as np

from ..engine.lighting import STYLE_COUNT, light_at
from ..jit import Array, Scratch, inline, rule
from .state import Entity, World

# Each letter lasts a frame: "a" is dark, "m" normal and "z" about twice as bright.
PATTERNS = (
    b"m",
    b"mmnmmommommnonmmonqnmmo",
    b"abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    b"mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    b"mamamamamama",
    b"jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    b"nmonqnmomnmomomno",
    b"mmmaaaabcdefgmmmmaaaammmaamm",
    b"mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    b"aaaaaaaazzzzzzzz",
    b"mmamammmmammamamaaamammma",
    b"abcdefghijklmnopqrrqponmlkjihgfedcba",
)
LETTERS = np.frombuffer(b"".join(PATTERNS), np.uint8)
STARTS = np.cumsum([0, *map(len, PATTERNS)])
DARK, NORMAL, BRIGHTEST = b"amz"
ALWAYS_DARK = 63
LEVEL_SCALE = 150


class Styles(Scratch):
    values: Annotated[Array[float], STYLE_COUNT]


@rule
def fill_styles(world: World, values: Array[float]) -> None:
    """1 is normal."""
    for style in range(STYLE_COUNT):
        values[style] = _value_of(world.light_letters[style] or NORMAL)
    for style in range(len(STARTS) - 1):
        if not world.light_letters[style]:
            length = STARTS[style + 1] - STARTS[style]
            values[style] = _value_of(LETTERS[STARTS[style] + world.frame % length])
    values[ALWAYS_DARK] = _value_of(world.light_letters[ALWAYS_DARK] or DARK)


@rule
def light_level_of(player: Entity) -> int:
    """What the original's client reports with each command, less any dynamic lights."""
    styles = Styles()
    fill_styles(player.world, styles.values)
    light = light_at(player.world.space.level, styles.values, player.eye())
    return int(LEVEL_SCALE * light.largest()) & 255


@inline
def _value_of(letter: int) -> float:
    return float(letter - DARK) * (1 / (NORMAL - DARK))
