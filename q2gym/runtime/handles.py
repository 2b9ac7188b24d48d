"""Entities as users hold them. A handle is only a slot's number, so it can never dangle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from .. import checks
from ..engine.geometry import Vec3
from ..errors import Q2GymError
from ..game.classes import ITEMS
from ..game.combat.armor import armor_worn
from ..game.state import Entity as Record
from .fields import FIELDS, NOBODY

if TYPE_CHECKING:
    from .game import Game

T = TypeVar("T")
Vector = tuple[float, float, float]

MAX_HEALTH = 1_000_000
MAX_SPEED = 4000


class _Field(Generic[T]):
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, handle: Entity | None, owner: type) -> T:
        return cast(T, self if handle is None else self.convert(handle, handle._read(self.name)))

    def convert(self, handle: Entity, value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value


class _Link(_Field["Entity | None"]):
    def convert(self, handle: Entity, value: Any) -> Any:
        return None if value == NOBODY else handle._game.entity(value)


class _Words(_Field[frozenset[str]]):
    def convert(self, handle: Entity, value: Any) -> Any:
        return frozenset(value.split())


class Entity:
    """A live view of one entity. `docs/game.md` lists the fields.

    Once the entity is gone, `exists` is false and reading any other field raises `Q2GymError`.
    """

    __slots__ = ("_game", "_serial", "_slot")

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

    def __init__(self, game: Game, slot: int, serial: int | None) -> None:
        self._game, self._slot, self._serial = game, slot, serial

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
        if self._game.closed or self._slot >= self._game._world.slot_count:
            return False
        record = self._game._world.entities[self._slot]
        return record.in_use and self._serial in (None, record.serial)

    @property
    def health(self) -> int:
        return self._record.health

    @health.setter
    def health(self, health: int) -> None:
        health = checks.whole("health", health, 1, MAX_HEALTH)
        if self.dead:
            raise ValueError(f"{self} is dead, and health would not bring it back")
        self._record.health = health

    @property
    def velocity(self) -> Vector:
        x, y, z = self._read("velocity")
        return x, y, z

    @velocity.setter
    def velocity(self, velocity: checks.Triple) -> None:
        self._record.velocity = Vec3(*checks.vector("velocity", velocity, MAX_SPEED))

    @property
    def _identity(self) -> tuple[Game, int, int | None]:
        return self._game, self._slot, self._serial

    @property
    def _record(self) -> Record:
        world = self._game._world
        if not self.exists:
            raise Q2GymError(f"the entity that was in slot {self._slot} is gone: check `exists`")
        return world.entities[self._slot]

    def _read(self, name: str) -> Any:
        rows = self._record.world.entities.numpy()[self._slot : self._slot + 1]
        return FIELDS[name](rows)[0].tolist()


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
