"""Readies a spare world for the survey: clears the way, and lists the gates and their poses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.geometry import POINT, ZERO, Box, Vec3
from ..engine.space import Solid
from ..formats.binary import Table
from ..game.entities.doors import TOGGLE
from ..game.frame import run_frame
from ..game.state import Entity, World
from ..jit import dtype_of, id_of, rule
from .gates import is_present
from .graph import Pose
from .wiring import DOORS, Way, Wiring

SETTLING_FRAMES = 12  # lasers come on after a second
BEAM_MARGIN = Vec3(12, 12, 12)
SHORTEST_RIDE = 24
MAX_CORNERS = 64
SWITCHED = "func_wall", "func_explosive", "trigger_hurt", "target_laser"

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Stand:
    origin: Vec3
    angles: Vec3
    is_present: bool = True
    is_brief: bool = False
    carries: bool = False


@dataclass(frozen=True)
class Part:
    """An entity that has two poses."""

    entity: Entity
    first: Stand
    second: Stand
    ways: tuple[Way, ...] = ()  # to the second, if that takes an errand
    is_shot: bool = False


@dataclass(frozen=True)
class Stage:
    wiring: Wiring
    poses: Table
    ways: list[tuple[Way, ...]]  # for each gate. The first stands for no gate


def set_stage(world: World) -> Stage:
    """The world must be freshly started, with no player in it. It is of no use afterwards."""
    _settle(world)
    wiring = Wiring(world)
    gates: dict[object, list[Part]] = {}
    for entity in wiring.entities:
        for part in _parts_of(entity, wiring):
            gates.setdefault(part.ways or (entity.leader or entity).slot, []).append(part)
    _clear_way(world)
    rows = [np.zeros(2, dtype_of(Pose))]
    for gate, parts in enumerate(gates.values(), 1):
        rows += [_pair_of_poses(world, part, gate) for part in parts]
    poses = np.zeros(2 * len(rows), dtype_of(Pose))
    for number, pair in enumerate(rows):
        poses[2 * number : 2 * number + 2] = pair
    return Stage(wiring, poses, [(), *(parts[0].ways for parts in gates.values())])


def floats(value: Any) -> Floats:
    """A vector as (3,), or a box as (2, 3)."""
    return np.array(astuple(value), np.float32)


def _parts_of(entity: Entity, wiring: Wiring) -> Iterator[Part]:
    """None for what never changes. A door that opens by itself is left open."""
    name, now = entity.classname, Stand(entity.origin, entity.angles)
    if name not in (*DOORS, *SWITCHED, "func_plat", "func_train"):
        return
    leader = entity.leader or entity
    ways = tuple(wiring.ways_to_use(leader)) if leader.use else ()
    removals = tuple(wiring.ways_to_remove(entity))
    if name == "func_plat":
        yield from _lift(entity, ways)
    elif name == "func_train":
        yield from _train(entity, wiring, ways)
    elif name in DOORS and (ways or not removals):
        yield from _door(entity, ways)
    elif name == "func_explosive" and entity.damageable and is_present(entity, name):
        yield Part(entity, now, replace(now, is_present=False), is_shot=True)
    elif (causes := ways or removals) and () not in causes:
        is_there = is_present(entity, name)
        first, second = replace(now, is_present=is_there), replace(now, is_present=not is_there)
        yield Part(entity, first, second, causes)


def _door(door: Entity, ways: tuple[Way, ...]) -> Iterator[Part]:
    mover, leader = door.mover, door.leader or door
    if door.classname == "func_door_rotating":
        shut, opened = Stand(door.origin, mover.home), Stand(door.origin, mover.far)
    else:
        is_secret = not door.leader
        home = ZERO if is_secret else mover.home
        is_long = np.linalg.norm(floats(mover.far) - floats(home)) >= SHORTEST_RIDE
        returns = door.wait >= 0 and not door.spawnflags & TOGGLE
        shut = Stand(home, ZERO, carries=bool(is_long))
        opened = Stand(mover.far, ZERO, carries=bool(is_long) and returns)
    if not door.blocked:  # it is water
        return
    if leader.damageable:
        yield Part(door, replace(shut, carries=False), replace(opened, carries=False), is_shot=True)
    elif not leader.targetname or () in ways:
        _move(door, opened.origin, opened.angles)
    elif ways:
        yield Part(door, shut, opened, ways)


def _lift(lift: Entity, ways: tuple[Way, ...]) -> Iterator[Part]:
    bottom, top = Stand(lift.mover.home, ZERO, carries=True), Stand(lift.mover.far, ZERO)
    if not lift.targetname or () in ways:
        yield Part(lift, bottom, replace(top, is_brief=True))
    elif ways:
        yield Part(lift, top, bottom, ways)


def _train(train: Entity, wiring: Wiring, ways: tuple[Way, ...]) -> Iterator[Part]:
    """Only its first two stops count. One that runs without stopping is left out."""
    corners = {corner.targetname: corner for corner in wiring.of_class("path_corner")}
    is_running = not train.targetname or () in ways
    stops = [] if is_running else [train.origin]
    corner = corners.get(train.target)
    for _ in range(MAX_CORNERS):
        if corner is None:
            break
        stop = Vec3(*(floats(corner.origin) - floats(train.box.mins)).tolist())
        if (corner.wait or not corner.target) and stop not in stops:
            stops.append(stop)
        corner = corners.get(corner.target)
    if len(stops) > 1 and (is_running or ways):
        first, second = (
            Stand(stops[0], ZERO, carries=True),
            Stand(stops[1], ZERO, carries=is_running),
        )
        yield Part(train, first, second, () if is_running else ways)
    elif is_running:
        train.unlink()


def _pair_of_poses(world: World, part: Part, gate: int) -> Table:
    entity, pair = part.entity, np.zeros(2, dtype_of(Pose))
    boxes = []
    for row, stand in ((pair[1], part.second), (pair[0], part.first)):
        _move(entity, stand.origin, stand.angles)
        boxes.append(floats(entity.bounds))
        row["origin"], row["angles"] = astuple(stand.origin), astuple(stand.angles)
        row["is_present"], row["is_brief"] = stand.is_present, stand.is_brief
        row["carries"] = stand.carries
    pair["entity"], pair["gate"] = entity.slot - world.settings.player_count, gate
    pair["classname"] = id_of(entity.classname)
    pair["sweep"] = tuple(np.min(boxes, axis=(0, 1))), tuple(np.max(boxes, axis=(0, 1)))
    pair[1]["is_locked"], pair[1]["is_shot"] = bool(part.ways), part.is_shot
    pair[1]["is_final"] = entity.wait < 0 or entity.classname in SWITCHED
    return pair


@rule
def _settle(world: World) -> None:
    for _ in range(SETTLING_FRAMES):
        run_frame(world)


@rule
def _move(entity: Entity, origin: Vec3, angles: Vec3) -> None:
    entity.origin, entity.angles = origin, angles
    entity.link()


@rule
def _clear_way(world: World) -> None:
    """Take out monsters, and make each beam and fan a field that the survey can run into."""
    for slot in range(world.slot_count):
        entity = world.entities[slot]
        if entity.in_use and entity.is_monster:
            entity.unlink()
        elif entity.in_use and entity.classname == "target_laser" and not entity.hidden:
            end = entity.old_origin - entity.origin
            entity.box = POINT.joined(Box(end, end)).grown(BEAM_MARGIN)
            entity.solid = Solid.TRIGGER
            entity.link()
        elif entity.in_use and entity.classname == "func_rotating" and entity.spin != ZERO:
            spin, reach = entity.spin, entity.box.reach()
            is_fan = entity.box.touches(POINT)  # or else it orbits, and is seldom in any one place
            across = Vec3(float(not spin.z), float(not spin.x), float(not spin.y))  # its plane
            blades = across * reach.times(across).largest()
            entity.box = entity.box.joined(Box(-blades, blades))
            entity.classname, entity.angles = "trigger_hurt", ZERO
            entity.solid = Solid.TRIGGER if is_fan else Solid.NONE
            entity.link()
