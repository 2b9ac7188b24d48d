"""A map before it is compiled: entities and their brushes, from a file or from Python."""

from dataclasses import dataclass
from typing import NamedTuple

from .entity_text import Block

Point = tuple[float, float, float]
Axis = tuple[float, float, float, float]  # a point p lies at texel p · axis[:3] + axis[3]


class Side(NamedTuple):
    """The brush lies where point · `normal` ≤ `distance`."""

    normal: Point  # of length 1
    distance: float
    texture: str
    axes: tuple[Axis, Axis]  # to the right and downward in the picture
    flags: int = 0  # of the surface, as in a compiled map
    value: int = 0  # the strength of a surface that gives light


@dataclass(frozen=True)
class Brush:
    """A convex solid."""

    sides: tuple[Side, ...]
    contents: int  # as in a compiled map
    place: str = ""  # for messages, such as "line 12"


@dataclass(frozen=True)
class MapEntity:
    """The first of a map is its worldspawn."""

    keys: Block
    brushes: tuple[Brush, ...] = ()
    place: str = ""
