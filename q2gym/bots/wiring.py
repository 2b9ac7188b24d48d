"""Reads from a level's entities what a player must do to set each of them off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

from ..game.entities.triggers import DORMANT, NOT_FOR_PLAYERS
from ..game.state import Entity, Trait, World
from .graph import Purpose

MAX_WAYS = 16  # that are kept for any one entity
TRIGGERED_SPAWN = 2  # of a monster
DOORS = "func_door", "func_door_rotating"
UNPROMPTED = "trigger_always", "func_timer"


class Errand(NamedTuple):
    purpose: Purpose
    slot: int
    lock: int = 0  # the slot of the `trigger_key` that it serves


Way = tuple[Errand, ...]  # to be done in order. If it is empty, the thing happens by itself


class Wiring:
    def __init__(self, world: World) -> None:
        slots = range(world.settings.player_count + 1, world.slot_count)
        self.entities = [each for slot in slots if (each := world.entities[slot]).in_use]
        self._users: dict[str, list[Entity]] = defaultdict(list)
        self._removers: dict[str, list[Entity]] = defaultdict(list)
        for entity in self.entities:
            if target := (entity.is_monster and entity.deathtarget) or entity.target:
                self._users[target].append(entity)
            if entity.killtarget:
                self._removers[entity.killtarget].append(entity)

    def of_class(self, *classnames: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.classname in classnames]

    def items(self) -> list[Entity]:
        return [
            each for each in self.entities if each.item and each.classname == each.item.classname
        ]

    def ways_to_use(self, entity: Entity, seen: frozenset[int] = frozenset()) -> list[Way]:
        return self._ways_to_fire_any(self._users.get(entity.targetname, []), seen)

    def ways_to_remove(self, entity: Entity) -> list[Way]:
        return self._ways_to_fire_any(self._removers.get(entity.targetname, []), frozenset())

    def _ways_to_fire_any(self, sources: list[Entity], seen: frozenset[int]) -> list[Way]:
        ways = (
            way
            for source in sources
            if source.slot not in seen
            for way in self._ways_to_fire(source, seen | {source.slot})
        )
        return list(dict.fromkeys(islice(ways, MAX_WAYS)))

    def _ways_to_fire(self, entity: Entity, seen: frozenset[int]) -> Iterator[Way]:
        name, slot, uses = entity.classname, entity.slot, self.ways_to_use(entity, seen)
        if name in UNPROMPTED:
            yield ()
        elif entity.is_monster:
            for way in uses if entity.spawnflags & TRIGGERED_SPAWN else [()]:
                yield *way, Errand(Purpose.KILL, slot)
        elif name == "trigger_key":
            for key in self._holders_of(entity):
                for way in uses:
                    yield tuple(errand._replace(lock=slot) for errand in (key, *way))
        elif name == "trigger_counter":
            for chosen in combinations(uses, max(entity.count, 0)):
                yield tuple(chain(*chosen))
        elif entity.item:
            yield (Errand(Purpose.FETCH, slot),)
        elif name in ("trigger_once", "trigger_multiple"):
            is_dormant = entity.spawnflags & DORMANT
            if not entity.spawnflags & NOT_FOR_PLAYERS:
                for way in uses if is_dormant else [()]:
                    yield *way, Errand(Purpose.TOUCH, slot)
            yield from () if is_dormant else uses
        else:
            if entity.damageable:
                yield (Errand(Purpose.SHOOT, slot),)
            elif name in ("func_button", *DOORS) and not entity.targetname:
                yield (Errand(Purpose.TOUCH, slot),)
            yield from uses if entity.use else ()

    def _holders_of(self, lock: Entity) -> Iterator[Errand]:
        """Where the key lies, or the monster that drops it."""
        for entity in self.entities:
            is_key = entity.item is lock.item and Trait.KEY in Trait(entity.item.traits)
            if is_key and entity.classname != "trigger_key":
                yield Errand(Purpose.KILL if entity.is_monster else Purpose.FETCH, entity.slot)
