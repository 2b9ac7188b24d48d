"""Making, removing and finding entities. Slot order decides who acts first, so it is exact."""

from ..engine.angles import basis_of
from ..engine.geometry import UP, ZERO, Vec3
from ..engine.space import Solid
from ..jit import Search, double, inline, rule
from .state import BODY_COUNT, MAX_ENTITIES, Entity, Look, World

REST = 0.5  # seconds for which a freed slot stays empty
LEVEL_START = 2  # a slot that is freed before this time needs no rest
MAX_CHOICES = 8
UPWARD_KEY, DOWNWARD_KEY = Vec3(0, -1, 0), Vec3(0, -2, 0)


@rule
def allot(world: World, classname: str = "noclass") -> Entity:
    """Quirk: a slot is zeroed when it is freed, so what is written to it later is inherited."""
    for slot in range(world.settings.player_count + 1, world.slot_count):
        entity = world.entities[slot]
        if not entity.in_use and _has_rested(entity):
            return occupy(entity, slot, classname)
    if world.slot_count == MAX_ENTITIES:
        return _make_room(world, classname)
    entity = world.entities[world.slot_count]
    entity.clear()
    world.slot_count += 1
    return occupy(entity, world.slot_count - 1, classname)


@inline
def occupy(entity: Entity, slot: int, classname: str) -> Entity:
    entity.in_use, entity.slot, entity.classname, entity.gravity = True, slot, classname, 1
    entity.serial = entity.world.serial_count = entity.world.serial_count + 1
    return entity


@rule
def free(entity: Entity) -> None:
    """The world, the players and their bodies are only unlinked."""
    world, slot = entity.world, entity.slot
    entity.unlink()
    if slot > world.settings.player_count + BODY_COUNT:
        entity.clear()
        entity.slot, entity.classname, entity.freed_at = slot, "freed", world.time


@rule
def take_brush_model(entity: Entity) -> None:
    entity.model = entity.model_key
    entity.box = entity.world.space.level.models[entity.brush_model].box
    entity.link()


@rule
def take_direction(entity: Entity) -> Vec3:
    """Turn the `angle` or `angles` key into a direction, and zero the angles."""
    angles, entity.angles = entity.angles, ZERO
    if angles in (UPWARD_KEY, DOWNWARD_KEY):
        return UP if angles == UPWARD_KEY else -UP
    return basis_of(angles).forward


class Named(Search[Entity]):
    """The entities with a `targetname`. Like every search, it sees changes made while it runs."""

    world: World
    name: str

    @inline
    def first(self) -> Entity:
        return self.world.nobody

    @rule
    def after(self, previous: Entity) -> Entity:
        for slot in range(_slot_after(previous), self.world.slot_count if self.name else 0):
            entity = self.world.entities[slot]
            if entity.targetname == self.name and entity.in_use:
                return entity
        return self.world.nobody


class OfClass(Search[Entity]):
    world: World
    classname: str

    @inline
    def first(self) -> Entity:
        return self.world.nobody

    @rule
    def after(self, previous: Entity) -> Entity:
        for slot in range(_slot_after(previous), self.world.slot_count):
            entity = self.world.entities[slot]
            if entity.classname == self.classname and entity.in_use:
                return entity
        return self.world.nobody


class Near(Search[Entity]):
    """The entities that are not `Solid.NONE` and whose centre is within a radius."""

    world: World
    point: Vec3
    radius: float

    @inline
    def first(self) -> Entity:
        return self.world.nobody

    @rule
    def after(self, previous: Entity) -> Entity:
        for slot in range(_slot_after(previous), self.world.slot_count):
            entity = self.world.entities[slot]
            if entity.in_use and entity.solid != Solid.NONE:
                origin, extent = entity.origin, entity.box.mins + entity.box.maxs
                way = Vec3(
                    self.point.x - (origin.x + double(extent.x) * 0.5),
                    self.point.y - (origin.y + double(extent.y) * 0.5),
                    self.point.z - (origin.z + double(extent.z) * 0.5),
                )
                if way.length() <= self.radius:
                    return entity
        return self.world.nobody


class Players(Search[Entity]):
    """The entities of the players who are in the game."""

    world: World

    @inline
    def first(self) -> Entity:
        return self.world.nobody

    @inline
    def after(self, previous: Entity) -> Entity:
        for slot in range(previous.slot + 1, self.world.settings.player_count + 1):
            if self.world.entities[slot].in_use:
                return self.world.entities[slot]
        return self.world.nobody


class Team(Search[Entity]):
    """An entity, and those after it that move with it."""

    start: Entity

    @inline
    def first(self) -> Entity:
        return self.start.world.nobody

    @inline
    def after(self, previous: Entity) -> Entity:
        return previous.teammate if previous else self.start


@inline
def first_named(world: World, name: str) -> Entity:
    return Named(world, name).after(world.nobody)


@inline
def first_of_class(world: World, classname: str) -> Entity:
    return OfClass(world, classname).after(world.nobody)


@rule
def pick_target(world: World, name: str) -> Entity:
    """One of the first few entities with that name, at random; nobody if there is none."""
    count, chosen = 0, world.nobody
    for entity in Named(world, name):
        count, chosen = count + 1, chosen or entity
    if not count:
        return world.nobody
    for _number in range(world.roll() % min(count, MAX_CHOICES)):
        chosen = Named(world, name).after(chosen)
    return chosen


@inline
def _slot_after(previous: Entity) -> int:
    return previous.slot + 1 if previous else 0


@inline
def _has_rested(entity: Entity) -> bool:
    return entity.freed_at < LEVEL_START or entity.world.time - entity.freed_at > REST


@rule
def _make_room(world: World, classname: str) -> Entity:
    """Where the original stops with an error, cut a slot's rest short, or else drop some litter.

    Failing that, give the spare, which is never in use: whatever it was to be does not happen.
    """
    first = world.settings.player_count + BODY_COUNT + 1
    for litter_too in (False, True):
        for slot in range(first, MAX_ENTITIES):
            entity = world.entities[slot]
            if (
                not entity.in_use or (litter_too and _is_litter(entity))
            ) and entity != world.acting:
                free(entity)
                return occupy(entity, slot, classname)
    world.overflows += 1
    world.spare.clear()
    return world.spare


@inline
def _is_litter(entity: Entity) -> bool:
    is_piece = Look.GIB in entity.look or entity.classname == "debris"
    return is_piece and entity.solid == Solid.NONE and entity.think == free
