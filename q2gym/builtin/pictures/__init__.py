"""Our pictures for the status bar and the screens, under the names by which the game asks.

Each is uint8 [height, width, 4], with an opacity as the fourth channel, and is made on call.
"""

from collections.abc import Callable
from functools import partial

from ...formats.binary import Table
from . import characters, panels
from .icons import icon, portraits
from .layers import DETAIL

__all__ = ["DETAIL", "PICTURES", "icon", "portraits"]

PICTURES: dict[str, Callable[[], Table]] = {
    "conchars": characters.font,
    **{f"num_{name}": partial(characters.numeral, name) for name in characters.STROKES},
    **{f"anum_{name}": partial(characters.numeral, name, red=True) for name in characters.STROKES},
    "ch1": panels.crosshair,
    "field_3": panels.hurt_field,
    "i_help": panels.help_alert,
    "score_plate": panels.score_plate,
    "tag1": partial(panels.tag, 0x3890F0),
    "tag2": partial(panels.tag, 0xF04028),
    "help": panels.help_screen,
    "inventory": panels.inventory_screen,
}
