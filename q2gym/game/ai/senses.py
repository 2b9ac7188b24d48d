"""How a monster notices a player, and what it does first."""

from enum import IntEnum

from ...engine.collision.tree import area_in
from ...engine.level import WORLD_MODEL
from ...engine.visibility import areas_connected, may_hear
from ...jit import inline, rule
from ..slots import pick_target
from ..state import Alert, Entity, Flag, Urge
from ..traces import faces, sees
from .reactions import perform, run, stand, stands_ground
from .walking import bearing_of, turn_to, want_to_face

AMBUSH = 1  # a spawnflag: it waits until it sees a player
DARK = 5  # a player with this light level or less cannot be spotted
ALARM_LIGHT = 128
EARSHOT = 1000


class Range(IntEnum):
    MELEE = 0
    NEAR = 1
    MID = 2
    FAR = 3


@inline
def distance_to(self: Entity, other: Entity) -> float:
    return (self.origin - other.origin).length()


@rule
def range_to(self: Entity, other: Entity) -> Range:
    distance = distance_to(self, other)
    return Range((distance >= 80) + (distance >= 500) + (distance >= 1000))


@inline
def become_hostile(self: Entity) -> None:
    self.mind.hostile_until = int(self.world.time + 1)


@rule
def look(self: Entity) -> bool:
    """Consider one candidate. Quirk: a far alarm or a steady noise hides a player in plain view."""
    world, ambushes = self.world, self.has(AMBUSH)
    if self.mind.urges & (Urge.FRIENDLY | Urge.BOUND_FOR_COMBAT_POINT):
        return False
    candidate, heard = world.watched, False
    if _is_fresh(self, world.alarm) and not ambushes:
        candidate = world.alarm.source
        if candidate.enemy == self.enemy:
            return False
    elif _is_fresh(self, world.body_noise):
        candidate, heard = world.body_noise.source, True
    elif _is_fresh(self, world.impact_noise) and not (self.enemy or ambushes):
        candidate, heard = world.impact_noise.source, True
    if not candidate.in_use:
        return False
    if candidate == self.enemy:
        return True
    if not (_hear(self, candidate) if heard else _spot(self, candidate)):
        return False
    engage(self)
    if Urge.FOLLOWING_NOISE not in self.mind.urges:
        perform(self, self.species.sight)
    return True


@rule
def engage(self: Entity) -> None:
    """It has a new enemy: raise the alarm, and run to its combat point or give chase."""
    world, mind = self.world, self.mind
    if self.enemy.player:
        world.alarm.source, world.alarm.frame, self.light_level = self, world.frame, ALARM_LIGHT
    become_hostile(self)
    mind.last_seen, mind.trail_time = self.enemy.origin, world.time
    point = pick_target(world, self.combattarget)
    if not point:
        mind.waypoint = self.enemy if self.combattarget else mind.waypoint
        give_chase(self)
        return
    mind.goal = mind.waypoint = point
    self.combattarget = point.targetname = ""  # so that nobody else takes it
    mind.urges |= Urge.BOUND_FOR_COMBAT_POINT
    mind.pause_until = 0
    run(self)


@rule
def give_chase(self: Entity) -> None:
    self.mind.goal = self.enemy
    if stands_ground(self):
        stand(self)
    else:
        run(self)
    want_to_face(self, self.enemy.origin)
    if not stands_ground(self):
        self.mind.attack_after = self.world.after(1)


@inline
def _is_fresh(self: Entity, alert: Alert) -> bool:
    return alert.frame >= self.world.frame - 1


@inline
def _spot(self: Entity, candidate: Entity) -> bool:
    """The candidate is a player, or a monster that has seen one."""
    quarry = candidate if candidate.player else candidate.enemy
    if not (quarry and candidate.is_creature()) or Flag.NOTARGET in quarry.flags:
        return False
    distance = range_to(self, candidate)
    if distance == Range.FAR or candidate.light_level <= DARK:
        return False
    is_obvious = distance == Range.MELEE or (
        distance == Range.NEAR and candidate.mind.hostile_until >= self.world.time
    )
    if not ((is_obvious or faces(self, candidate.origin)) and sees(self, candidate)):
        return False
    self.mind.urges &= ~Urge.FOLLOWING_NOISE
    self.enemy = quarry if quarry.player else self.world.nobody
    return bool(self.enemy)


@inline
def _hear(self: Entity, marker: Entity) -> bool:
    level, portals = self.world.space.level, self.world.space.portals
    if Flag.NOTARGET in marker.owner.flags or distance_to(self, marker) > EARSHOT:
        return False
    if not (
        sees(self, marker)
        if self.has(AMBUSH)
        else may_hear(level, portals, self.origin, marker.origin)
    ):
        return False
    root = level.models[WORLD_MODEL].root
    here, there = area_in(level, root, self.bounds), area_in(level, root, marker.bounds)
    if not areas_connected(portals, here, there):
        return False
    turn_to(self, bearing_of(self, marker.origin))
    self.mind.urges |= Urge.FOLLOWING_NOISE
    self.enemy = marker
    return True
