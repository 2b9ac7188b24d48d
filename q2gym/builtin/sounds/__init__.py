"""Our own sounds, under the names that the game plays. Each is a formula, with no samples in it."""

from ...formats.wav import Wave
from . import creatures, items, players, weapons, world
from .signals import RATE, Recipe

__all__ = ["is_loop", "names", "synthesise"]

_RECIPES: dict[str, Recipe] = {
    f"{name}.wav": recipe
    for module in (weapons, players, items, creatures, world)
    for name, recipe in module.SOUNDS.items()
}


def names() -> list[str]:
    """Paths within `sound/`."""
    return list(_RECIPES)


def is_loop(name: str) -> bool:
    """Whether it is made to repeat without a seam."""
    return _RECIPES[name].repeats


def synthesise(name: str) -> Wave:
    return Wave(_RECIPES[name].samples(), RATE)
