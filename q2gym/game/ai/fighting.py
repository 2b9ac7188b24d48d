"""Whether a monster that has an enemy attacks it."""

from ...engine.angles import wrap_degrees
from ...engine.contents import Contents, Mask
from ...jit import Record, inline, rule
from ..state import NEVER, Attack, Entity, Flag, Urge
from ..traces import sees, trace_line
from .reactions import perform, stand_until, stands_ground, walk
from .senses import Range, become_hostile, give_chase, range_to
from .walking import bearing_of, turn_to, want_to_face

NOISE_SECONDS = 5  # for which it follows a noise
SEARCH_SECONDS = 5
PULPED = -80  # the health at which a merciless monster lets up
EAGERNESS = (0.5, 1, 2, 2)  # by skill


@rule
def is_busy(self: Entity) -> bool:
    """The combat check. A monster that is not busy with it is free to move."""
    world, mind, noted = self.world, self.mind, self.world.campaign
    if mind.goal and _is_distracted(self):
        return False
    noted.enemy_visible = False
    if _is_finished_with_enemy(self) and not _return_to_previous_enemy(self):
        _stand_down(self)
        return True
    become_hostile(self)
    noted.enemy_visible = sees(self, self.enemy)
    if noted.enemy_visible:
        mind.search_until, mind.last_seen = world.after(SEARCH_SECONDS), self.enemy.origin
    noted.enemy_yaw = bearing_of(self, self.enemy.origin)
    if mind.attack in (Attack.RANGED, Attack.MELEE):
        turn_to(self, noted.enemy_yaw)
        if not 45 < wrap_degrees(self.angles.y - mind.wanted_yaw) < 315:
            perform(
                self, self.species.attack if mind.attack == Attack.RANGED else self.species.melee
            )
            mind.attack = Attack.STRAIGHT
        return True
    decide = self.species.decide or decide_as_usual
    return noted.enemy_visible and decide(self)


@rule
def decide_as_usual(self: Entity) -> bool:
    world, distance = self.world, range_to(self, self.enemy)
    if self.enemy.health > 0 and not _has_clear_shot(self, Mask.LINE_OF_FIRE):
        return False
    if distance == Range.MELEE and world.skill == 0 and world.roll() & 3:
        return False
    chance = 0.4 if stands_ground(self) else 0.1 if distance == Range.NEAR else 0.02
    return _roll_for_attack(self, distance, chance * EAGERNESS[world.skill])


class DecideAsBoss(Record):
    """A boss shoots through windows, and pays no heed to skill."""

    near: float  # the chance in each frame
    mid: float

    @rule
    def __call__(self, boss: Entity) -> bool:
        distance = range_to(boss, boss.enemy)
        if boss.enemy.health > 0 and not _has_clear_shot(
            boss, Mask.LINE_OF_FIRE & ~Contents.WINDOW
        ):
            return False
        want_to_face(boss, boss.enemy.origin)
        chance = 0.4 if stands_ground(boss) else self.near if distance == Range.NEAR else self.mid
        return _roll_for_attack(boss, distance, chance)


@inline
def _has_clear_shot(self: Entity, mask: int) -> bool:
    return trace_line(self.eye(), self.enemy.eye(), mask, self).entity == self.enemy


@rule
def _roll_for_attack(self: Entity, distance: Range, chance: float) -> bool:
    world, mind = self.world, self.mind
    if distance == Range.MELEE:
        mind.attack = Attack.MELEE if self.species.melee else Attack.RANGED
        return True
    if not self.species.attack or world.time < mind.attack_after or distance == Range.FAR:
        return False
    if world.uniform() < chance:
        mind.attack, mind.attack_after = Attack.RANGED, world.after(2 * world.uniform())
        return True
    if Flag.FLIES in self.flags:
        mind.attack = Attack.STRAFE if world.uniform() < 0.3 else Attack.STRAIGHT
    return False


@inline
def _is_distracted(self: Entity) -> bool:
    mind = self.mind
    if Urge.BOUND_FOR_COMBAT_POINT in mind.urges:
        return True
    if Urge.FOLLOWING_NOISE not in mind.urges:
        return False
    if self.world.time - self.enemy.sounded_at <= NOISE_SECONDS:
        become_hostile(self)
        return True
    if mind.goal == self.enemy:
        mind.goal = mind.waypoint
    mind.urges &= ~Urge.FOLLOWING_NOISE
    if Urge.WAITING in mind.urges:
        mind.urges &= ~(Urge.WAITING | Urge.STANDING_GROUND)
    return False


@inline
def _is_finished_with_enemy(self: Entity) -> bool:
    enemy, mind = self.enemy, self.mind
    if not enemy.in_use:
        return True
    if Urge.HEALING not in mind.urges:
        return enemy.health <= (PULPED if Urge.MERCILESS in mind.urges else 0)
    if enemy.health > 0:
        mind.urges &= ~Urge.HEALING
    return enemy.health > 0


@inline
def _return_to_previous_enemy(self: Entity) -> bool:
    mind, nobody = self.mind, self.world.nobody
    self.enemy = nobody
    if mind.previous_enemy.health <= 0:
        return False
    self.enemy, mind.previous_enemy = mind.previous_enemy, nobody
    give_chase(self)
    return True


@inline
def _stand_down(self: Entity) -> None:
    if self.mind.waypoint:
        self.mind.goal = self.mind.waypoint
        walk(self)
    else:
        stand_until(self, self.world.after(NEVER))
