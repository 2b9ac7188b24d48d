"""How a picture is taken: from where, and at what moment between two frames."""

import math
from enum import IntEnum
from typing import Annotated

from ..engine.geometry import Vec3
from ..game.state import MAX_ENTITIES, MAX_PLAYERS, Entity, Signal, World
from ..jit import Array, Shared, Struct, Value, inline, rule

LONGEST_GAP = 20  # steps between two moments that are still blended
LONGEST_MOVE = 256  # units on an axis in one step; more is a jump cut


class Rig(IntEnum):
    EYES = 0
    PLACED_EYES = 1  # the player's own view, but from the shot's origin and angles
    CHASE = 2
    OVERHEAD = 3
    FREE = 4


class Pose(Value):
    serial: int
    model: str
    origin: Vec3
    angles: Vec3
    frame: int


class Outlook(Value):
    """A player's own view."""

    eye_offset: Vec3
    angles: Vec3
    kick: Vec3
    gun_angles: Vec3
    gun_frame: int
    gun: str


class Moment(Struct):
    """What moves in a world, as it was after one step."""

    step: int
    frame: int
    map_name: str
    slot_count: int
    poses: Annotated[Array[Pose], MAX_ENTITIES]
    outlooks: Annotated[Array[Outlook], MAX_PLAYERS]


class Recall(Struct):
    """The last two moments that were noted. It lies outside the world, which has no use for it."""

    latest: int
    moments: Annotated[Array[Moment], 2]

    @inline
    def earlier(self) -> Moment:
        return self.moments[1 - self.latest]


class Shot(Struct):
    """All zeros is the newest frame, through the player's eyes."""

    rig: Rig
    origin: Vec3
    angles: Vec3
    old_share: float  # how much of the earlier moment is blended in
    lag: float  # the same in steps
    recall: Shared[Recall]  # needed only if there is an old share

    @inline
    def blends(self, entity: Entity) -> bool:
        """Whether it was there at the earlier moment, and has not jumped."""
        if not self.old_share or entity.slot >= self.recall.earlier().slot_count:
            return False
        old, steps = self.recall.earlier().poses[entity.slot], self.lag / self.old_share
        return (
            old.serial == entity.serial
            and old.model == entity.model
            and abs(entity.origin - old.origin).largest() < LONGEST_MOVE * steps
            and entity.current_signal() < Signal.PLAYER_TELEPORT
        )

    @inline
    def origin_of(self, entity: Entity) -> Vec3:
        if self.blends(entity):
            old = self.recall.earlier().poses[entity.slot]
            return entity.origin.toward(old.origin, self.old_share)
        if self.lag and not entity.player and not entity.current_signal():  # such as a new rocket
            return entity.origin.toward(entity.old_origin, min(self.lag, 1))
        return entity.origin

    @inline
    def angles_of(self, entity: Entity) -> Vec3:
        if not self.blends(entity):
            return entity.angles
        old = self.recall.earlier().poses[entity.slot]
        return _turned_toward(entity.angles, old.angles, self.old_share)

    @inline
    def old_frame_of(self, entity: Entity) -> int:
        return (
            self.recall.earlier().poses[entity.slot].frame if self.blends(entity) else entity.frame
        )

    @rule
    def outlook_of(self, viewer: Entity) -> tuple[Outlook, int]:
        """With the gun's old frame."""
        new, share = _outlook(viewer), self.old_share
        if not self.blends(viewer):
            return new, new.gun_frame
        old = self.recall.earlier().outlooks[viewer.slot - 1]
        blended = Outlook(
            new.eye_offset.toward(old.eye_offset, share),
            _turned_toward(new.angles, old.angles, share),
            new.kick.toward(old.kick, share),
            new.gun_angles.toward(old.gun_angles, share),
            new.gun_frame,
            new.gun,
        )
        return blended, old.gun_frame if old.gun == new.gun and new.gun_frame else new.gun_frame


@rule
def note_moment(recall: Recall, world: World) -> None:
    if recall.moments[recall.latest].step != world.step:
        recall.latest = 1 - recall.latest
    moment = recall.moments[recall.latest]
    moment.step, moment.frame, moment.map_name = world.step, world.frame, world.map_name
    moment.slot_count = world.slot_count
    for slot in range(world.slot_count):
        entity = world.entities[slot]
        model = entity.model if entity.in_use else ""
        moment.poses[slot] = Pose(entity.serial, model, entity.origin, entity.angles, entity.frame)
    for number in range(world.settings.player_count):
        moment.outlooks[number] = _outlook(world.entities[number + 1])


@rule
def forget_moments(recall: Recall) -> None:
    for moment in recall.moments:
        moment.map_name = ""


@rule
def set_moment(shot: Shot, world: World, fraction: float) -> None:
    """From 0, the earlier moment, to 1, now. Without a fit earlier moment it is always now."""
    note_moment(shot.recall, world)
    earlier = shot.recall.earlier()
    gap = world.step - earlier.step
    follows = earlier.map_name == world.map_name and world.frame - earlier.frame == gap
    shot.old_share = 1 - fraction if follows and 0 < gap <= LONGEST_GAP else 0
    shot.lag = shot.old_share * gap


@inline
def _outlook(viewer: Entity) -> Outlook:
    player = viewer.player
    return Outlook(
        player.eye_offset, player.view_angles, player.kick_angles, player.gun_angles,
        player.gun_frame, player.view_model,
    )  # fmt: skip


@inline
def _turned_toward(angles: Vec3, other: Vec3, share: float) -> Vec3:
    turn = other - angles
    return angles + Vec3(short_way(turn.x), short_way(turn.y), short_way(turn.z)) * share


@inline
def short_way(degrees: float) -> float:
    """The same turn, from -180 to 180."""
    return degrees - 360 * math.floor(degrees / 360 + 0.5)
