"""The animation of a player's body, which only others see."""

from ...engine.movement.state import MoveFlag
from ...jit import Value, inline, rule
from ..state import PLAYER_MODEL, Entity, Priority


class Pose(Value):
    """Frames to play, standing and ducked. Most start one early, since this frame advances them."""

    priority: Priority
    frame: int
    last: int
    ducked_frame: int
    ducked_last: int


STAND = Pose(Priority.BASIC, 0, 39, 135, 153)
RUN = Pose(Priority.BASIC, 40, 45, 154, 159)
LAND = Pose(Priority.GESTURE, 68, 71, 68, 71)
ATTACK = Pose(Priority.ATTACK, 45, 53, 159, 168)
DRAW = Pose(Priority.PAIN, 62, 65, 169, 172)
HOLSTER = Pose(Priority.REVERSE, 66, 62, 173, 169)
THROW = Pose(Priority.REVERSE, 119, 112, 159, 162)
FLINCHES = tuple(Pose(Priority.PAIN, first, first + 4, 168, 172) for first in (53, 57, 61))
DEATHS = tuple(Pose(Priority.DEATH, *run, 172, 177) for run in ((177, 183), (183, 189), (189, 197)))
GESTURES = tuple(
    Pose(Priority.GESTURE, *run, *run)
    for run in ((71, 83), (83, 94), (94, 111), (111, 122), (122, 134))
)
TAKE_OFF, IN_THE_AIR = 66, 67


@inline
def is_ducked(self: Entity) -> bool:
    return MoveFlag.DUCKED in self.player.move.flags


@rule
def strike_pose(self: Entity, pose: Pose) -> None:
    ducked = is_ducked(self)
    self.player.priority = pose.priority
    self.frame = pose.ducked_frame if ducked else pose.frame
    self.player.last_frame = pose.ducked_last if ducked else pose.last


@rule
def strike_throwing_pose(self: Entity) -> None:
    strike_pose(self, THROW)
    if is_ducked(self):
        self.player.priority = Priority.ATTACK


@rule
def animate(self: Entity, moving: bool) -> None:
    player, priority = self.player, self.player.priority
    if self.model != PLAYER_MODEL:
        return
    if _is_interrupted(self, moving):
        _restart(self, moving)
    elif priority == Priority.REVERSE and self.frame > player.last_frame:
        self.frame -= 1
    elif priority != Priority.REVERSE and self.frame < player.last_frame:
        self.frame += 1
    elif priority == Priority.JUMP:
        if self.ground:
            strike_pose(self, LAND)
    elif priority != Priority.DEATH:
        _restart(self, moving)


@inline
def _is_interrupted(self: Entity, moving: bool) -> bool:
    player = self.player
    return (
        (is_ducked(self) != player.was_ducked and player.priority < Priority.DEATH)
        or (moving != player.was_moving and player.priority == Priority.BASIC)
        or (not self.ground and player.priority <= Priority.GESTURE)
    )


@rule
def _restart(self: Entity, moving: bool) -> None:
    player = self.player
    player.was_ducked, player.was_moving = is_ducked(self), moving
    if self.ground:
        strike_pose(self, RUN if moving else STAND)
    else:
        player.priority, player.last_frame = Priority.JUMP, IN_THE_AIR
        self.frame = IN_THE_AIR if self.frame == IN_THE_AIR else TAKE_OFF
