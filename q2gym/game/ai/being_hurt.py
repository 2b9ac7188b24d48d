"""What any hit means to a monster, before its species has a say."""

from ...jit import inline, rule
from ..firing import fire_targets
from ..items.placing import throw_item
from ..state import Entity, Flag, Hit, Item, MoveType, Urge
from ..traces import sees
from .senses import engage

NIGHTMARE_PAIN_SECONDS = 5
# Their shots go everywhere, so others forgive them.
FORGIVEN = ("monster_tank", "monster_supertank", "monster_makron", "monster_jorg")
GETS_ABOUT = Flag.FLIES | Flag.SWIMS
NO_ITEM = Item.blank()


@rule
def survive(self: Entity, hit: Hit) -> None:
    """Quirk: a hit that takes no health is survived even by the dead."""
    _consider(self, hit.attacker)
    if hit.damage and Urge.DUCKED not in self.mind.urges:
        _note(self, hit)
        if self.pain:
            self.pain(self, hit)
        if self.world.skill == 3:
            self.pain_until = self.world.after(NIGHTMARE_PAIN_SECONDS)


@rule
def succumb(self: Entity, hit: Hit) -> None:
    world, killer = self.world, hit.attacker
    _note(self, hit)
    if self.dead:
        return
    if Urge.FRIENDLY not in self.mind.urges:
        world.monsters.found += 1
        if world.coop and killer.player:
            killer.player.score += 1
        if killer.classname == "monster_medic":
            self.owner = killer  # so that no medic revives it
    if self.move_type in (MoveType.NONE, MoveType.PUSH, MoveType.STOP):
        return
    self.touch = None
    self.flags &= ~GETS_ABOUT
    self.mind.urges &= Urge.FRIENDLY
    if self.item:
        throw_item(self, self.item)
        self.item = NO_ITEM
    self.target = self.deathtarget or self.target
    if self.target:
        fire_targets(self, killer)


@inline
def _note(self: Entity, hit: Hit) -> None:
    self.mind.damage, self.mind.hit_height, self.mind.attacker = (
        hit.damage,
        hit.point.z,
        hit.attacker,
    )


@inline
def _consider(self: Entity, attacker: Entity) -> None:
    mind = self.mind
    if not attacker.is_creature() or attacker in (self, self.enemy):
        return
    if Urge.FRIENDLY in mind.urges and (attacker.player or Urge.FRIENDLY in attacker.mind.urges):
        return
    if attacker.player:
        mind.urges &= ~Urge.FOLLOWING_NOISE
        if self.enemy.player and sees(self, self.enemy):
            mind.previous_enemy = attacker
        else:
            _switch_to(self, attacker)
    elif _is_rival(self, attacker) or attacker.enemy == self:
        _switch_to(self, attacker)
    elif attacker.enemy:  # it was only in the way, so it joins in
        _switch_to(self, attacker.enemy)


@inline
def _is_rival(self: Entity, other: Entity) -> bool:
    can_reach = self.flags & GETS_ABOUT == other.flags & GETS_ABOUT
    return can_reach and self.classname != other.classname and other.classname not in FORGIVEN


@rule
def _switch_to(self: Entity, enemy: Entity) -> None:
    if self.enemy.player:
        self.mind.previous_enemy = self.enemy
    self.enemy = enemy
    if Urge.DUCKED not in self.mind.urges:
        engage(self)
