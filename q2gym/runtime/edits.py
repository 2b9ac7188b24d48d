"""Changes to a world from outside its rules."""

import threading
from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..engine.geometry import ZERO, Vec3
from ..engine.movement.grid import to_grid
from ..errors import Q2GymError
from ..formats.binary import Table
from ..game.classes import find_class, set_up
from ..game.players.entering import face
from ..game.slots import allot, free
from ..game.starting import take_keys
from ..game.state import MAX_ENTITIES, Entity, Keys, Urge, World
from ..jit import Array, Struct, array_of, bytes_of, dtype_of, inline, prepare, rule
from .fields import Bytes, slot_count
from .handles import Vector
from .session import ENTITIES, ENTITY_SIZE

NO_ROOM, REMOVED_ITSELF, NO_SUCH_CLASS = -1, -2, -3  # in place of a slot


class Move(Struct):
    slot: int
    origin: Vec3
    angles: Vec3
    turns: bool


class Editor:
    """Tasks make these edits at every reset, so their calls are prepared."""

    def __init__(self, world: World) -> None:
        self._world, self._bytes = world, bytes_of(world)
        self._keys, self._moves = np.zeros(1, dtype_of(Keys)), np.zeros(1, dtype_of(Move))

    def spawn(self, classname: str, keys: Table) -> int:
        """Returns its slot. If it fails, the world is as it was."""
        self._keys.view(np.uint8)[:] = keys.view(np.uint8)
        used = self._bytes[: ENTITIES + ENTITY_SIZE * slot_count(self._bytes)]
        before = _BACKUP.of(used)
        try:
            slot = self._spawn()
            if slot == NO_ROOM:
                raise Q2GymError(f"there is no room for more than {MAX_ENTITIES} entities")
            if slot == REMOVED_ITSELF:
                raise ValueError(f"a {classname} with these keys removes itself in this mode")
            if slot == NO_SUCH_CLASS:
                raise ValueError(f"import the mod that adds {classname} before making the game")
        except BaseException:
            used[:] = before
            raise
        return slot

    def teleport(self, slot: int, origin: Vector, angles: Vector | None) -> None:
        self._moves[0] = slot, origin, angles or (0, 0, 0), angles is not None
        self._teleport()

    @cached_property
    def _spawn(self) -> Callable[[], int]:
        return prepare(spawn, self._world, array_of(self._keys))

    @cached_property
    def _teleport(self) -> Callable[[], None]:
        return prepare(teleport, self._world, array_of(self._moves))


class _Backup(threading.local):
    """Room for one copy of a world in each thread. Fresh memory would cost more than the edit."""

    def __init__(self) -> None:
        self._room = np.empty(dtype_of(World).itemsize, np.uint8)

    def of(self, used: Bytes) -> Bytes:
        copy = self._room[: len(used)]
        copy[:] = used
        return copy


_BACKUP = _Backup()


@rule
def spawn(world: World, keys: Array[Keys]) -> int:
    """As from a map."""
    if not find_class(world, keys[0].classname):
        return NO_SUCH_CLASS
    world.acting = world.nobody  # the last one to have had a turn may have to make room
    entity = allot(world)
    if not entity.in_use:
        return NO_ROOM
    take_keys(entity, keys[0])
    set_up(entity)
    return entity.slot if entity.in_use else REMOVED_ITSELF


@rule
def remove(entity: Entity) -> None:
    """It leaves its team, and a living monster no longer counts toward the level's total."""
    world = entity.world
    if entity.is_monster and not entity.dead and Urge.FRIENDLY not in entity.mind.urges:
        world.monsters.total -= 1
    for slot in range(world.slot_count):
        if world.entities[slot].teammate == entity:
            world.entities[slot].teammate = entity.teammate
    free(entity)


@rule
def teleport(world: World, moves: Array[Move]) -> None:
    for move in moves:
        _put(world.entities[move.slot], move.origin)
        if move.turns:
            _turn(world.entities[move.slot], move.angles)


@inline
def _put(entity: Entity, origin: Vec3) -> None:
    entity.origin = entity.old_origin = origin
    entity.velocity = ZERO
    entity.leave_ground()
    entity.link()
    if entity.player:
        entity.player.move.grid_origin = to_grid(origin)
        entity.player.old_velocity = ZERO  # or stopping a fall would hurt


@inline
def _turn(entity: Entity, angles: Vec3) -> None:
    entity.angles, entity.mind.wanted_yaw = angles, angles.y
    if entity.player:
        face(entity, angles)
        player = entity.player
        player.aim = player.view_angles = player.old_view_angles = angles
    entity.link()
