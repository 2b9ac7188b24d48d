"""What a monster does with the distance that each frame of an animation gives it."""

from collections.abc import Callable

from ...jit import inline, rule
from ..state import Attack, Entity, Urge
from .fighting import is_busy
from .pursuit import pursue
from .reactions import run, stand, stands_ground, walk
from .senses import AMBUSH, distance_to, look
from .walking import advance, bearing_of, plain_step, turn, turn_to, want_to_face

IDLE_SECONDS = 15
AT_THE_NOISE = 64
GIVING_UP_SECONDS = 20


@rule
def shift(self: Entity, distance: float) -> None:
    """Step straight ahead."""
    plain_step(self, self.angles.y, distance)


@rule
def face(self: Entity, distance: float) -> None:
    """Turn toward the enemy, and step."""
    turn_to(self, bearing_of(self, self.enemy.origin))
    if distance:
        shift(self, distance)


@rule
def swivel(self: Entity, distance: float) -> None:
    """Step, and go on turning unless it notices someone."""
    if distance:
        shift(self, distance)
    if not look(self):
        turn(self)


@rule
def patrol(self: Entity, distance: float) -> None:
    """Walk toward the goal, looking out."""
    advance(self, distance)
    if not look(self):
        _now_and_then(self, self.species.search)


@rule
def watch(self: Entity, distance: float) -> None:
    """Stand, looking out."""
    if distance:
        shift(self, distance)
    if stands_ground(self) and self.enemy:
        _defend_ground(self)
    elif look(self) or stands_ground(self):
        return
    elif self.world.time > self.mind.pause_until:
        walk(self)
    elif not self.has(AMBUSH):
        _now_and_then(self, self.species.idle)


@rule
def hunt(self: Entity, distance: float) -> None:
    """Close in on the enemy, and attack when it can."""
    world, mind = self.world, self.mind
    if Urge.BOUND_FOR_COMBAT_POINT in mind.urges:
        advance(self, distance)
    elif (Urge.FOLLOWING_NOISE in mind.urges and _follows_noise(self, distance)) or is_busy(self):
        return
    elif mind.attack == Attack.STRAFE:
        _strafe(self, distance)
    elif world.campaign.enemy_visible:
        advance(self, distance)
        mind.urges &= ~Urge.LOST_SIGHT
        mind.last_seen, mind.trail_time = self.enemy.origin, world.time
    elif world.coop and look(self):
        return
    elif mind.search_until and world.time > mind.search_until + GIVING_UP_SECONDS:
        advance(self, distance)
        mind.search_until = 0  # so it takes up the pursuit again
    else:
        pursue(self, distance)


@inline
def _now_and_then(self: Entity, reaction: Callable[[Entity], None] | None) -> None:
    world, mind = self.world, self.mind
    if not reaction or world.time <= mind.idle_at:
        return
    start = world.time
    if mind.idle_at:
        reaction(self)
        start += IDLE_SECONDS
    mind.idle_at = start + world.uniform() * IDLE_SECONDS


@inline
def _defend_ground(self: Entity) -> None:
    mind = self.mind
    want_to_face(self, self.enemy.origin)
    if Urge.WAITING in mind.urges and self.angles.y != mind.wanted_yaw:
        mind.urges &= ~(Urge.WAITING | Urge.STANDING_GROUND)
        run(self)
    turn(self)
    is_busy(self)


@inline
def _follows_noise(self: Entity, distance: float) -> bool:
    """Whether that has used up the frame. Quirk: if not, it may move a second time."""
    if distance_to(self, self.enemy) < AT_THE_NOISE:
        self.mind.urges |= Urge.STANDING_GROUND | Urge.WAITING
        stand(self)
        return True
    advance(self, distance)
    return not look(self)


@inline
def _strafe(self: Entity, distance: float) -> None:
    mind = self.mind
    turn_to(self, self.world.campaign.enemy_yaw)
    side = 90 if mind.strafes_left else -90
    if not plain_step(self, mind.wanted_yaw + side, distance):
        mind.strafes_left = not mind.strafes_left
        plain_step(self, mind.wanted_yaw - side, distance)
