"""Entities as users hold them. A handle is only a slot's number, so it can never dangle."""

from __future__ import annotations

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from .. import checks
from ..engine.geometry import Vec3
from ..errors import Q2GymError
from ..game.classes import ITEMS
from ..game.combat.armor import armor_worn
from ..game.state import Entity as Record
from .fields import CLASS_ID, FIELDS, IN_USE, NOBODY, SERIAL, Bytes, slot_count, slots_in_use
from .log import readable

if TYPE_CHECKING:
    from .game import Game

T = TypeVar("T")
Vector = tuple[float, float, float]

MAX_HEALTH = 1_000_000
MAX_SPEED = 4000


class _Field(Generic[T]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._read = name, FIELDS[name].one

    def __get__(self, handle: Entity | None, owner: type) -> T:
        value: T = self if handle is None else self._value(handle)  # type: ignore[assignment]
        return value

    def __set__(self, handle: Entity, value: object) -> NoReturn:
        raise AttributeError(
            f"{self._name} is read-only: set health or velocity, or use Game.teleport"
        )

    def _value(self, handle: Entity) -> Any:
        return self._read(handle._bytes(), handle._slot)


class _Link(_Field["Entity | None"]):
    def _value(self, handle: Entity) -> Any:
        slot = super()._value(handle)
        return None if slot == NOBODY else entity_in(handle._game, slot)


class _Words(_Field[frozenset[str]]):
    def _value(self, handle: Entity) -> Any:
        return frozenset(super()._value(handle).split())


class Entity:
    """A live view of one entity. `docs/game.md` lists the fields.

    Once the entity is gone, `exists` is false and reading any other field raises `Q2GymError`.
    """

    __slots__ = ("_game", "_mark", "_slot")

    classname = _Field[str]()
    origin = _Field[Vector]()
    angles = _Field[Vector]()
    mins = _Field[Vector]()
    maxs = _Field[Vector]()
    max_health = _Field[int]()
    is_monster = _Field[bool]()
    dead = _Field[bool]()
    hidden = _Field[bool]()
    enemy = _Link()
    owner = _Link()
    ground = _Link()
    move_type = _Field[str]()
    solid = _Field[str]()
    flags = _Words()
    spawnflags = _Field[int]()
    target = _Field[str]()
    targetname = _Field[str]()
    killtarget = _Field[str]()
    item = _Field[str]()
    model = _Field[str]()
    frame = _Field[int]()
    water_level = _Field[int]()
    state = _Field[str]()
    animation = _Field[str]()

    def __init__(self, game: Game, slot: int) -> None:
        self._game, self._slot = game, slot
        self._mark = self._mark_in(game._session.memory)

    def __repr__(self) -> str:
        return f"<{self.classname if self.exists else 'vanished entity'} in slot {self._slot}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def slot(self) -> int:
        """Its number in tables and events. A later entity may take it over."""
        return self._slot

    @property
    def exists(self) -> bool:
        return not self._game.closed and self._is_in(self._game._session.memory)

    @property
    def health(self) -> int:
        health: int = FIELDS["health"].one(self._bytes(), self._slot)
        return health

    @health.setter
    def health(self, health: int) -> None:
        health = checks.whole("health", health, 1, MAX_HEALTH)
        if self.dead:
            raise ValueError(f"{self} is dead, and health would not bring it back")
        self._record.health = health

    @property
    def velocity(self) -> Vector:
        velocity: Vector = FIELDS["velocity"].one(self._bytes(), self._slot)
        return velocity

    @velocity.setter
    def velocity(self, velocity: checks.Triple) -> None:
        self._record.velocity = Vec3(*checks.vector("velocity", velocity, MAX_SPEED))

    @property
    def _identity(self) -> tuple[Game, int, object]:
        return self._game, self._slot, self._mark

    @property
    def _record(self) -> Record:
        self._bytes()
        return self._game._world.entities[self._slot]

    def _mark_in(self, world: Bytes) -> object:
        """Tells it from others in its slot. Serial numbers alone start again at a reset."""
        return SERIAL.one(world, self._slot), CLASS_ID.one(world, self._slot)

    def _is_in(self, world: Bytes) -> bool:
        is_taken = self._slot < slot_count(world) and IN_USE.one(world, self._slot)
        return is_taken and self._mark_in(world) == self._mark

    def _bytes(self) -> Bytes:
        """Those of its world, if it is still there."""
        world = self._game._session.memory
        if not self._is_in(world):
            raise Q2GymError(f"the entity that was in slot {self._slot} is gone: check `exists`")
        return world


class Player(Entity):
    """A player's entity. It stays valid through deaths, level changes and resets."""

    __slots__ = ()

    @property
    def eye(self) -> Vector:
        x, y, z = self.origin
        return x, y, z + self._record.view_height

    @property
    def view_angles(self) -> Vector:
        """Pitch, yaw and roll of its aim. `angles` are those of its body."""
        aim = self._record.player.aim
        return aim.x, aim.y, aim.z

    @property
    def weapon(self) -> str:
        weapon = self._record.player.carried.weapon
        return weapon.classname if weapon else ""

    @property
    def armor(self) -> int:
        worn = armor_worn(self._record).index
        return self._record.player.carried.inventory[worn] if worn else 0

    @property
    def inventory(self) -> dict[str, int]:
        """A copy, by the items' classes."""
        counts = self._record.player.carried.inventory.numpy().tolist()
        return {item.classname: counts[index] for index, item in ITEMS.items() if counts[index]}

    @property
    def score(self) -> int:
        return self._record.player.score

    def _mark_in(self, world: Bytes) -> object:
        return None


def entity_in(game: Game, slot: int) -> Entity | None:
    world = game._session.memory
    return _handle(game, slot) if slot < slot_count(world) and IN_USE.one(world, slot) else None


def entities_matching(game: Game, pattern: str) -> list[Entity]:
    world, matches = game._session.memory, _matcher(pattern)
    slots = slots_in_use(world)
    found = zip(slots.tolist(), CLASS_ID.column(world, slots).tolist(), strict=True)
    return [_handle(game, slot) for slot, class_id in found if matches(class_id)]


def players_of(game: Game) -> list[Player]:
    world, slots = game._session.memory, range(1, len(game._inputs) + 1)
    return [Player(game, slot) for slot in slots if IN_USE.one(world, slot)]


def _handle(game: Game, slot: int) -> Entity:
    return Player(game, slot) if 1 <= slot <= len(game._inputs) else Entity(game, slot)


@lru_cache(maxsize=256)
def _matcher(pattern: str) -> Callable[[int], bool]:
    return cache(lambda class_id: fnmatchcase(readable(class_id), pattern))
