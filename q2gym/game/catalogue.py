"""Gathers every class and item, the game's own and any that a mod has registered since."""

import pkgutil
from functools import cache, lru_cache
from importlib import import_module

import numpy as np

from ..jit import link
from . import entities, monsters
from .classes import CLASSES, ITEMS
from .state import INVENTORY_SIZE, Catalogue, EntityClass, Item


def current_catalogue() -> Catalogue:
    import_game()
    return _catalogue(tuple(CLASSES.values()), tuple(ITEMS.values()))


def link_game(*more: object) -> None:
    """Compile whatever the cache lacks of the game and of `more`, under one progress bar."""
    import_game()
    link(*CLASSES.values(), *ITEMS.values(), *more)


@cache
def import_game() -> None:
    import_module(".items.table", __package__)
    for package in (entities, monsters):
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")


@lru_cache(maxsize=1)
def _catalogue(classes: tuple[EntityClass, ...], items: tuple[Item, ...]) -> Catalogue:
    link_game()
    catalogue = Catalogue(
        classes=np.zeros(len(classes), np.int32), items=np.zeros(INVENTORY_SIZE, np.int32)
    )
    for index, entity_class in enumerate(classes):
        catalogue.classes[index] = entity_class
    for item in items:
        catalogue.items[item.index] = item
    return catalogue
