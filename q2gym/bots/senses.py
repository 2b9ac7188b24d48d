"""What a bot knows of its enemies: only those that it sees or hears."""

from ..engine.contents import Mask
from ..engine.geometry import UP, Vec3
from ..engine.visibility import may_hear, may_see
from ..game.combat.damage import are_teammates
from ..game.slots import Players
from ..game.state import Brain, Entity, Phase, Urge
from ..game.traces import trace_line
from ..game.weapons.handling import GUN_DROP
from ..jit import inline, rule
from .graph import ENDLESS
from .skills import skill_of

MONSTER_SIGHT, PLAYER_SIGHT = 1000, 2500  # how far off it takes them on
FOOTSTEPS = 250  # how far they carry
MUZZLE_OFFSET = 8  # to the right
TRACKING_FRAMES = 10  # for which it still knows where to look for an enemy that it saw
CLUE_FRAMES = 80
LOYALTY = 0.7  # its present enemy seems this much nearer
NEAREST = 100  # added to each distance, so that it does not flit between enemies at arm's length


@rule
def spot_enemy(self: Entity, brain: Brain) -> Entity:
    """Of those at which it has a clear shot, one that is near and ahead. Nobody if none is."""
    world, facing = self.world, self.basis().forward.with_z(0).unit()
    best, least, solids = world.nobody, ENDLESS, world.space.rosters[0]
    for place in range(solids.count):
        other = world.entities[solids.bodies[place].slot]
        if not is_hostile(self, other):
            continue
        way = other.origin - self.origin
        distance = way.length()
        is_tracked = other.slot == brain.enemy and world.frame < brain.seen_at + TRACKING_FRAMES
        bearing = way.with_z(0).unit().dot(facing)
        rank = (distance + NEAREST) * (2 - bearing) * (LOYALTY if is_tracked else 1)
        if rank >= least or distance > (MONSTER_SIGHT if other.is_monster else PLAYER_SIGHT):
            continue
        in_view = bearing > skill_of(brain).field_of_view
        if (is_tracked or in_view or _is_loud(other, distance, brain)) and is_exposed(self, other):
            best, least = other, rank
    return best


@rule
def listen(self: Entity, brain: Brain) -> None:
    """Note where the nearest rival who is shooting is."""
    world, least = self.world, skill_of(brain).hearing
    for other in Players(world):
        distance = (other.origin - self.origin).length()
        is_noisy = is_hostile(self, other) and _is_loud(other, distance, brain)
        if distance < least and is_noisy and hears(self, other):
            brain.clue, brain.clue_until = other.origin, world.frame + CLUE_FRAMES
            least = distance


@inline
def hears(self: Entity, other: Entity) -> bool:
    space = self.world.space
    return may_hear(space.level, space.portals, self.eye(), other.origin)


@inline
def is_hostile(self: Entity, other: Entity) -> bool:
    if other.health <= 0 or not other.damageable:
        return False
    if other.is_monster:
        return Urge.FRIENDLY not in other.mind.urges
    is_rival = bool(other.player) and other != self and self.world.deathmatch
    return is_rival and not are_teammates(self, other)


@rule
def is_exposed(self: Entity, other: Entity) -> bool:
    space = self.world.space
    if not may_see(space.level, space.portals, self.eye(), other.origin):
        return False
    return can_hit(self, other, other.centre()) or can_hit(self, other, head_of(other))


@inline
def head_of(other: Entity) -> Vec3:
    return other.centre().with_z(other.origin.z + other.box.maxs.z - 8)


@rule
def can_hit(self: Entity, other: Entity, point: Vec3) -> bool:
    start = muzzle_toward(self, point)
    return trace_line(start, point, Mask.SHOT | Mask.OPAQUE, self).entity == other


@inline
def muzzle_toward(self: Entity, point: Vec3) -> Vec3:
    right = (point - self.origin).cross(UP).unit()
    return self.eye().raised(-GUN_DROP) + right * MUZZLE_OFFSET


@inline
def _is_loud(other: Entity, distance: float, brain: Brain) -> bool:
    """A monster that has an enemy cries out and shoots."""
    if distance > skill_of(brain).hearing:
        return False
    if other.is_monster:
        return bool(other.enemy)
    is_shooting = other.player.phase == Phase.FIRING and not other.player.silencer_shots
    return is_shooting or (distance < FOOTSTEPS and other.velocity.length() > 225)
