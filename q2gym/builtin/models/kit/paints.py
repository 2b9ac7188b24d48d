"""What surfaces are made of, and the marks on them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from ....formats.binary import Table
from .space import Point, length

Span = tuple[float, float]
EVERYWHERE: Span = (-1e4, 1e4)


class Finish(Enum):
    ENAMEL = auto()  # in plates, and chipped along its edges
    PANELS = auto()  # with a groove and rivets round each large face
    METAL = auto()
    RIBS = auto()
    STRIPES = auto()  # of both colours
    HIDE = auto()  # mottled with both colours
    FOLDS = auto()
    CLOTH = auto()
    GLOW = auto()
    FIRE = auto()  # billows of both colours


@dataclass(frozen=True)
class Paint:
    """Colours are 0xRRGGBB, as seen at the default brightness."""

    colour: int
    finish: Finish = Finish.ENAMEL
    second: int = 0x1C1C20


@dataclass(frozen=True)
class Livery:
    """One skin of a model."""

    name: str = "skin"
    swaps: Mapping[Paint, Paint] = field(default_factory=dict)
    wounds: int | None = None  # the colour at the heart of each, if it has any
    exposure: float = 0.84  # of all but its lamps; bright places overexpose more than this


@dataclass(frozen=True)
class Mark:
    """Paint wherever `distance` is negative, with a groove round it."""

    paint: Paint | None
    distance: Callable[[Table], Table]

    def __or__(self, other: "Mark") -> "Mark":
        return Mark(self.paint, lambda at: np.minimum(self.distance(at), other.distance(at)))


def glow(colour: int) -> Paint:
    return Paint(colour, Finish.GLOW)


def panels(colour: int) -> Paint:
    return Paint(colour, Finish.PANELS)


def metal(colour: int) -> Paint:
    return Paint(colour, Finish.METAL)


def patch(
    paint: Paint | None,
    x: Span = EVERYWHERE,
    y: Span = EVERYWHERE,
    z: Span = EVERYWHERE,
    slant: float = 0,
) -> Mark:
    """A box, on the left and the right alike. `slant` raises it away from the middle: a chevron."""

    def distance(points: Table) -> Table:
        aside = np.abs(points[:, 1])
        measures = points[:, 0], aside, points[:, 2] - slant * aside
        spans = x, y if y[0] else (-y[1], y[1]), z
        gaps = [
            np.maximum(low - at, at - high) for at, (low, high) in zip(measures, spans, strict=True)
        ]
        widest: Table = np.maximum.reduce(gaps)
        return widest

    return Mark(paint, distance)


def spot(paint: Paint | None, centre: Point, radius: float) -> Mark:
    """A ball, on the left and the right alike."""
    middle = np.array([centre[0], abs(centre[1]), centre[2]], np.float32)

    def distance(points: Table) -> Table:
        return (
            length(np.column_stack([points[:, 0], np.abs(points[:, 1]), points[:, 2]]) - middle)
            - radius
        )

    return Mark(paint, distance)


def slots(paint: Paint | None, axis: str, count: int, **spans: Span) -> Mark:
    """A patch that is cut into bars along an axis: a vent, or a row of lamps."""
    (low, high), index = spans[axis], "xyz".index(axis)
    x, y, z = (spans.get(each, EVERYWHERE) for each in "xyz")
    whole = patch(paint, x, y, z)
    bar = (high - low) / (2 * count - 1)

    def distance(points: Table) -> Table:
        along = np.abs(points[:, 1]) if axis == "y" else points[:, index]
        across = np.abs((along - low + bar / 2) % (2 * bar) - bar) - bar / 2
        widest: Table = np.maximum(whole.distance(points), across)
        return widest

    return Mark(paint, distance)


STEEL, GUNMETAL, IRON = metal(0xA4ACB4), metal(0x5C646E), panels(0x565C66)
BRASS, COPPER = metal(0xD8A840), metal(0xC87444)
BLACK, WHITE, BONE = Paint(0x1A1C20, Finish.CLOTH), Paint(0xE4E6E0), Paint(0xE4D8B8, Finish.CLOTH)
RUBBER = Paint(0x464A52, Finish.RIBS)
HAZARD = Paint(0xF0C020, Finish.STRIPES)
FLESH = Paint(0xB43C38, Finish.HIDE, 0x6C1820)
RED_LIGHT, AMBER_LIGHT, YELLOW_LIGHT = glow(0xFF3828), glow(0xFF9820), glow(0xFFE040)
GREEN_LIGHT, CYAN_LIGHT, BLUE_LIGHT = glow(0x50FF48), glow(0x38E8FF), glow(0x4080FF)
WHITE_LIGHT = glow(0xF0FFF8)
FLAME = Paint(0xFFF8C0, Finish.FIRE, 0xFFA020)
SPARKS, BLOOD = 0xFF7018, 0xA01010  # for wounds
