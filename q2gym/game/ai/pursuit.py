"""Following an enemy who is out of sight: to where it was last seen, and then along its trail."""

from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...jit import inline, rule
from ..slots import allot, free
from ..state import TRAIL_LENGTH, Entity, Urge
from ..traces import sees, trace_box
from .fighting import SEARCH_SECONDS
from .walking import advance, bearing_of, snap_to

SIDESTEP = 16


@rule
def pursue(self: Entity, distance: float) -> None:
    mind = self.mind
    # Quirk: its goal is a real entity for this frame, so a pursuer keeps several slots resting.
    goal, beacon = mind.goal, allot(self.world)
    mind.goal = beacon
    is_new_leg = _choose_leg(self)
    remaining = (self.origin - mind.last_seen).length()
    if remaining <= distance:
        mind.urges |= Urge.ARRIVED
        distance = remaining
    if is_new_leg:
        _consider_detour(self, remaining)
    beacon.origin = mind.last_seen
    advance(self, distance)
    free(beacon)
    mind.goal = goal


@inline
def _choose_leg(self: Entity) -> bool:
    mind = self.mind
    if Urge.LOST_SIGHT not in mind.urges:
        mind.urges = (
            mind.urges & ~(Urge.ARRIVED | Urge.DETOURING) | Urge.LOST_SIGHT | Urge.FIRST_LEG
        )
        return True
    if Urge.ARRIVED not in mind.urges:
        return False
    mind.urges &= ~Urge.ARRIVED
    mind.search_until = self.world.after(SEARCH_SECONDS)
    if Urge.DETOURING in mind.urges:
        mind.urges &= ~Urge.DETOURING
        mind.last_seen = mind.saved_spot
    else:
        marker = _next_marker(self, Urge.FIRST_LEG in mind.urges)
        mind.urges &= ~Urge.FIRST_LEG
        mind.last_seen, mind.trail_time = marker.origin, marker.timer
        snap_to(self, marker.angles.y)
    return True


@inline
def _next_marker(self: Entity, is_first: bool) -> Entity:
    """The oldest that it has not yet followed. Quirk: or else the oldest of all."""
    trail, number = self.world.trail, self.world.trail_head
    for _ in range(TRAIL_LENGTH):
        if trail[number].timer <= self.mind.trail_time:
            number = (number + 1) % TRAIL_LENGTH
    marker, before = trail[number], trail[(number - 1) % TRAIL_LENGTH]
    return before if is_first and not sees(self, marker) and sees(self, before) else marker


@inline
def _consider_detour(self: Entity, remaining: float) -> None:
    """If the straight way is blocked, go by a point a little to the side that is more open."""
    mind = self.mind
    straight = _share_open(self, mind.last_seen)
    if straight == 1:
        return
    reach = remaining * ((straight + 1) / 2)
    snap_to(self, bearing_of(self, mind.last_seen))
    basis = self.basis()
    left = _share_open(self, basis.offset(self.origin, Vec3(reach, -SIDESTEP, 0)))
    right = _share_open(self, basis.offset(self.origin, Vec3(reach, SIDESTEP, 0)))
    best = max(left, right)
    if left == right or not best >= remaining * straight / reach:
        return
    offset = Vec3(
        reach * best * 0.5 if best < 1 else reach, -SIDESTEP if left > right else SIDESTEP, 0
    )
    mind.saved_spot, mind.last_seen = mind.last_seen, basis.offset(self.origin, offset)
    mind.urges |= Urge.DETOURING
    snap_to(self, bearing_of(self, mind.last_seen))


@inline
def _share_open(self: Entity, point: Vec3) -> float:
    return trace_box(self.origin, point, self.box, Mask.PLAYER, self).fraction
