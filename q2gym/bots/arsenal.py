"""Which weapon to hold, and where to point it."""

from ..engine.contents import Mask
from ..engine.geometry import ONE, Vec3
from ..engine.space import gather
from ..game.state import Entity, ItemId
from ..game.traces import trace_line
from ..game.weapons.handling import GUN_DROP
from ..jit import Value, inline, rule
from .senses import can_hit, head_of
from .skills import Skill

CLOSE, FAR = 200, 550
USUAL_RANGE = 350
HABIT = 1.25  # changing takes a second, so the weapon in hand seems this much better
STEP_SECONDS = 0.1
LONGEST_LEAD = 0.8  # seconds
BLAST = 180  # how far a barrel or a grenade hurts
BARREL_BERTH = 36  # from its middle to the line of fire
SCATTER = 0.03  # how much that widens with distance, for each degree of a gun's spread
CHARGE = 50  # how much nearer it may have run by the time that the barrel goes off
GRENADE_LIFT = 200  # the upward speed that the launcher adds


class Gun(Value):
    item: ItemId
    close: float  # its worth at each range
    middle: float
    far: float
    speed: float = 0  # of its projectile; 0 if it hits at once
    spread: float = 0  # degrees by which it may be off and still hit
    blast: float = 0  # how far off it hurts the shooter
    is_automatic: bool = False


GUNS = (
    Gun(ItemId.BLASTER, 10, 10, 10, speed=1000),
    Gun(ItemId.SHOTGUN, 32, 24, 9, spread=2),
    Gun(ItemId.SUPER_SHOTGUN, 85, 42, 8, spread=5),
    Gun(ItemId.MACHINEGUN, 48, 46, 30, spread=2, is_automatic=True),
    Gun(ItemId.CHAINGUN, 90, 80, 45, spread=2, is_automatic=True),
    Gun(ItemId.GRENADE_LAUNCHER, 2, 22, 2, speed=600, spread=3, blast=200),
    Gun(ItemId.ROCKET_LAUNCHER, 9, 70, 28, speed=650, spread=3, blast=140),
    Gun(ItemId.HYPERBLASTER, 80, 62, 26, speed=1000, spread=2, is_automatic=True),
    Gun(ItemId.RAILGUN, 45, 72, 90),
    Gun(ItemId.BFG10K, 5, 66, 40, speed=400, spread=8, blast=160),
)
UNUSED = Gun(ItemId.NONE, 0, 0, 0)  # hand grenades, and a mod's weapons


@rule
def gun_for(item: int) -> Gun:
    for gun in GUNS:
        if gun.item == item:
            return gun
    return UNUSED


@inline
def held_gun(self: Entity) -> Gun:
    return gun_for(self.player.carried.weapon.index)


@rule
def best_gun(self: Entity, distance: float) -> Gun:
    player, best, most = self.player, GUNS[0], 0.0
    inventory, held = player.carried.inventory, player.pending_weapon or player.carried.weapon
    for gun in GUNS:
        if inventory[gun.item]:
            weapon = self.world.item(gun.item).weapon
            worth = gun.close if distance < CLOSE else gun.middle if distance < FAR else gun.far
            worth *= HABIT if gun.item == held.index else 1
            if worth > most and (not weapon.ammo or inventory[weapon.ammo] >= weapon.ammo_per_shot):
                best, most = gun, worth
    return best


@rule
def aim_point(self: Entity, enemy: Entity, skill: Skill) -> Vec3:
    """Where the enemy will be when a shot that leaves at the end of this step gets there."""
    gun, point = held_gun(self), enemy.centre()
    if not can_hit(self, enemy, point):
        point = head_of(enemy)
    elif gun.item == ItemId.ROCKET_LAUNCHER and enemy.ground and enemy.player and skill.strafes:
        feet = point.with_z(enemy.origin.z + enemy.box.mins.z + 4)
        point = feet if self.origin.z > feet.z and can_hit(self, enemy, feet) else point
    flight = (point - self.origin).length() / gun.speed if gun.speed else 0
    seconds = min(flight, LONGEST_LEAD) * skill.lead
    if enemy.player:
        lead = enemy.velocity.with_z(0) * (STEP_SECONDS + seconds)
        lead = lead.raised(0 if enemy.ground else enemy.velocity.z * STEP_SECONDS)
    else:  # it moves after the players, and not by its velocity
        lead = (enemy.origin - enemy.old_origin).with_z(0) * (seconds / STEP_SECONDS / 2)
    if lead.length() > 1:
        point = trace_line(point, point + lead, Mask.SOLID, enemy).end
    if gun.item == ItemId.GRENADE_LAUNCHER:
        point = point.raised(flight * (self.world.gravity * flight / 2 - GRENADE_LIFT))
    return point


@rule
def is_safe_to_fire(self: Entity, direction: Vec3) -> bool:
    """Not toward a barrel that may set off one close by, nor so that the blast comes back."""
    gun, start, space = held_gun(self), self.eye().raised(-GUN_DROP), self.world.space
    found = gather(space, self.bounds.grown(ONE * 2 * BLAST), triggers=False)
    is_near_one = is_aimed_at_one = False
    while found.body:
        thing = self.world.entities[found.body.slot]
        if thing.classname == "misc_explobox":
            way = thing.centre() - start
            berth = BARREL_BERTH + way.dot(direction) * gun.spread * SCATTER
            is_near_one |= way.length() < BLAST + CHARGE
            is_aimed_at_one |= way.dot(direction) > 0 and way.cross(direction).length() < berth
        found = found.advanced(space)
    if is_near_one and is_aimed_at_one:
        return False
    if gun.blast:
        return trace_line(start, start + direction * gun.blast, Mask.SHOT, self).fraction == 1
    return gun.item != ItemId.NONE
