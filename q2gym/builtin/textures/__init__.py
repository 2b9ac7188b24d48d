"""Our wall textures and skies. One texel is one map unit, and every texture tiles.

A name is `q2gym/THEME/ROLE` or `q2gym/common/THING`. Each picture is made when first asked for.
"""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, partial
from typing import NamedTuple

from ...formats.binary import Table
from ..relief import Grid, Slab, stored
from . import fixtures, nature, skies
from .stand_ins import stand_in
from .themes import MODULES

__all__ = ["ROLES", "SKIES", "TEXTURES", "THEMES", "size", "sky", "stand_in", "texture"]


class _Recipe(NamedTuple):
    width: int
    height: int
    build: Callable[[Slab, Grid], None]
    age: Callable[[Slab], None] | None = fixtures.age


_ROLES = {  # the width, the height, and whether dirt runs down it
    "wall": (128, 128, True),
    "panel": (128, 128, True),
    "trim": (128, 32, False),  # two bands, each 16 high
    "floor": (128, 128, False),
    "tread": (64, 64, False),
    "ceiling": (128, 128, False),
    "pillar": (64, 128, True),  # two shafts, each 32 wide
    "door": (64, 128, True),
}
_COMMON = {
    "water": _Recipe(64, 64, nature.water, None),
    "slime": _Recipe(64, 64, nature.slime, None),
    "lava": _Recipe(64, 64, nature.lava, None),
    "glass": _Recipe(64, 64, fixtures.glass, None),
    "ladder": _Recipe(32, 64, fixtures.ladder),
    "crate": _Recipe(64, 64, fixtures.crate),
    "crate_small": _Recipe(32, 32, fixtures.crate_small),
    "lamp": _Recipe(32, 32, partial(fixtures.lamp, colour=0xD8E4F0)),
    "lamp_warm": _Recipe(32, 32, partial(fixtures.lamp, colour=0xFFC070)),
    "lamp_red": _Recipe(32, 32, partial(fixtures.lamp, colour=0xFF2818)),
    "lamp_blue": _Recipe(32, 32, partial(fixtures.lamp, colour=0x2868FF)),
    "lamp_green": _Recipe(32, 32, partial(fixtures.lamp, colour=0x30E038)),
    "hazard": _Recipe(64, 64, fixtures.hazard),
    "lift": _Recipe(64, 64, fixtures.lift),
    "button": _Recipe(32, 32, fixtures.button),
    "exit": _Recipe(64, 32, fixtures.exit_sign),
    "door_red": _Recipe(
        64, 128, partial(fixtures.locked_door, enamel=0x903028, glow=0xFF3820, letter="R")
    ),
    "door_blue": _Recipe(
        64, 128, partial(fixtures.locked_door, enamel=0x305098, glow=0x3080FF, letter="B")
    ),
    "pad": _Recipe(64, 64, fixtures.pad),
    "teleporter": _Recipe(64, 64, fixtures.teleporter),
    "goal": _Recipe(64, 64, fixtures.goal),
    "grate": _Recipe(64, 64, fixtures.grate),
    "screen": _Recipe(64, 64, fixtures.screen),
    "pipes": _Recipe(64, 128, fixtures.pipes),
    "rock": _Recipe(128, 128, nature.rock, None),
    "dirt": _Recipe(128, 128, nature.dirt, None),
    "sky": _Recipe(64, 64, partial(fixtures.marker, colour=0x5078A8, word="SKY"), None),
    "clip": _Recipe(64, 64, partial(fixtures.marker, colour=0x984040, word="CLIP"), None),
    "trigger": _Recipe(64, 64, partial(fixtures.marker, colour=0x987830, word="TRIGGER"), None),
    "origin": _Recipe(64, 64, partial(fixtures.marker, colour=0x408858, word="ORIGIN"), None),
}
_RECIPES = {
    f"q2gym/{theme}/{role}": _Recipe(
        width, height, getattr(module, role), partial(module.age, upright=upright)
    )
    for theme, module in MODULES.items()
    for role, (width, height, upright) in _ROLES.items()
} | {f"q2gym/common/{name}": recipe for name, recipe in _COMMON.items()}

THEMES = tuple(MODULES)
ROLES = tuple(_ROLES)
TEXTURES = tuple(_RECIPES)
SKIES = tuple(skies.SKIES)


@cache
def texture(name: str) -> Table:
    """uint8 [height, width, 3], read-only."""
    slab = Slab(name, *size(name))
    recipe = _RECIPES[name]
    recipe.build(slab, slab.grid)
    if recipe.age:
        recipe.age(slab)
    picture = stored(slab.lit())
    picture.flags.writeable = False
    return picture


def size(name: str) -> tuple[int, int]:
    """A texture's width and height, found without making it."""
    _check("texture", name, TEXTURES)
    return _RECIPES[name].width, _RECIPES[name].height


def sky(name: str) -> Table:
    """uint8 [6, 256, 256, 3], read-only: the sides rt, lf, bk, ft, up and dn."""
    _check("sky", name, SKIES)
    return skies.paint_sky(name)


def _check(kind: str, name: str, names: tuple[str, ...]) -> None:
    if name not in names:
        nearest = ", ".join(get_close_matches(str(name), names, 3, 0))
        raise ValueError(f"there is no built-in {kind} {name!r}: the nearest are {nearest}")
