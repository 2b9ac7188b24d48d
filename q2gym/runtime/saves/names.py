"""What a saved game calls the rules and records that a world refers to.

A rule or a global record has its module's name and its own. Any other record is named by the way
to it, as in `monsters.tank.TANK.pain`. Names are only ever looked up here, and never imported.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ...game.catalogue import current_catalogue, link_game
from ...game.classes import CLASSES, ITEMS
from ...game.starting import start_level
from ...game.state import Catalogue
from ...game.stepping import play_step
from ...jit import Record, registry
from ...jit.rules import Rule

GAME = "q2gym.game."


class Names(NamedTuple):
    by_id: dict[int, str]
    things: dict[str, Any]  # a record may have several names


def current_names() -> Names:
    """Of the game, and of the mods that have been imported."""
    return _names(current_catalogue(), len(registry._NAMED))


@lru_cache(maxsize=1)
def _names(catalogue: Catalogue, count: int) -> Names:
    link_game(start_level, play_step)
    known = {
        _short(name): thing
        for name, thing in sorted(registry._NAMED.values(), key=lambda each: each[0])
        if name.startswith(GAME) or not name.startswith("q2gym.")
    }
    items = [*ITEMS.values(), *(each.item for each in CLASSES.values() if each.item)]
    roots: dict[str, Any] = {f"item {item.classname or item.name}": item for item in items}
    roots |= {name: thing for name, thing in known.items() if "#" not in name}
    roots |= {f"class {name}": each for name, each in CLASSES.items()}
    things = dict(roots)
    for name, root in roots.items():
        things.update(_nameless_in(name, root))
    things |= {name: thing for name, thing in known.items() if name not in things}
    things = {name: x for name, x in things.items() if not isinstance(x, Rule) or x.checked}
    return Names({thing._id: name for name, thing in reversed(things.items())}, things)


def _short(name: str) -> str:
    """A spawned process runs the main script under another name."""
    return name.removeprefix(GAME).replace("__mp_main__.", "__main__.", 1)


def _nameless_in(name: str, owner: object) -> Iterator[tuple[str, Record]]:
    if isinstance(owner, Record):
        parts = [(key, part) for key, part in vars(owner).items() if not key.startswith("_")]
    else:
        parts = [(str(at), x) for at, x in enumerate(owner)] if isinstance(owner, tuple) else []
    for key, part in parts:
        is_nameless = isinstance(part, Record) and "#" in part._name
        if is_nameless:
            yield f"{name}.{key}", part
        if is_nameless or isinstance(part, tuple):
            yield from _nameless_in(f"{name}.{key}", part)
