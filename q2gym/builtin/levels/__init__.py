"""Our own levels. Each function describes one, and is called only if the cache lacks it."""

from collections.abc import Callable

from ...mapping import Blueprint
from .arena import arena
from .citadel import citadel
from .foundry import foundry
from .outpost import outpost
from .refinery import refinery
from .spire import spire

LEVELS: dict[str, Callable[[], Blueprint]] = {
    level.__name__: level for level in (outpost, refinery, citadel, arena, foundry, spire)
}
