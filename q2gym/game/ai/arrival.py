"""How a monster comes into a level: spawned, settled on the next frame, and perhaps hidden."""

from collections.abc import Callable

from ...engine.contents import Mask
from ...engine.space import Solid
from ...jit import inline, rule
from ..classes import find_class, register
from ..combat.damage import clear_space
from ..physics.floors import drop_to_floor
from ..slots import Named, free, pick_target
from ..state import NEVER, Entity, EntityClass, Flag, MoveType, Species, Urge
from .reactions import perform, stand_until, walk
from .senses import AMBUSH, engage
from .thinking import BREATH_SECONDS, think
from .walking import bearing_of, plain_step, snap_to

TRIGGERED, SIGHT = 2, 4  # spawnflags: hidden until used; an old name for an ambush


@rule
def spawn_monster(self: Entity) -> None:
    """The set-up of a class that has a species."""
    world, species, mind = self.world, self.species, self.mind
    if world.deathmatch:
        free(self)
        return
    self.model, self.second_model, self.skin = species.model, species.second_model, species.skin
    self.box, self.mass, self.loop_sound = species.box, species.mass, species.loop_sound
    self.solid, self.move_type, self.mask = Solid.BOX, MoveType.STEP, Mask.MONSTER
    self.health = self.max_health = species.health
    self.is_monster, self.is_corpse, self.damageable, self.dead = True, False, True, False
    self.pain, self.die, self.use = species.pain, species.die, wake
    self.flags |= species.flags
    self.air_until = world.after(BREATH_SECONDS)
    mind.power_armor, mind.cells = species.power_armor, species.cells
    if species.friendly:
        mind.urges |= Urge.FRIENDLY
    else:
        world.monsters.total += 1
        if self.has(SIGHT):
            self.spawnflags = self.spawnflags & ~SIGHT | AMBUSH
    take_loot(self)
    self.link()
    perform(self, species.first_pose or species.stand)
    self.frame = mind.animation.first + world.roll() % max(len(mind.animation.frames), 1)
    self.schedule(settle)


def add_monster(species: Species, set_up: Callable[[Entity], None] = spawn_monster) -> Species:
    """Make a species known to maps. Another `set_up` must call `spawn_monster`."""
    register(EntityClass(species.classname, set_up, species=species))
    return species


@rule
def take_loot(self: Entity) -> None:
    """What it will drop."""
    if self.world.keys.item:
        self.item = find_class(self.world, self.world.keys.item).item


@rule
def settle(self: Entity) -> None:
    walks = not self.flags & (Flag.FLIES | Flag.SWIMS)
    if walks and not self.has(TRIGGERED) and self.world.time < 1:
        drop_to_floor(self)
        plain_step(self, 0, 0)
    elif Flag.FLIES in self.flags:
        plain_step(self, 0, 0)
    self.mind.yaw_speed, self.view_height = self.species.yaw_speed, self.species.view_height
    _take_orders(self)
    if self.has(TRIGGERED):  # quirk: it keeps the velocity from its one frame of falling
        self.solid, self.move_type, self.hidden = Solid.NONE, MoveType.NONE, True
        self.think_time, self.use = 0, _summon


@rule
def wake(self: Entity, user: Entity, activator: Entity) -> None:
    is_fair_game = bool(activator.player) or Urge.FRIENDLY in activator.mind.urges
    if is_fair_game and Flag.NOTARGET not in activator.flags and self.health > 0 and not self.enemy:
        self.enemy = activator
        engage(self)


@rule
def _take_orders(self: Entity) -> None:
    world, mind = self.world, self.mind
    if self.health <= 0:
        return
    if _targets_combat_point(self):
        self.combattarget, self.target = self.target, ""
    target = pick_target(world, self.target)
    if target.classname == "path_corner":
        mind.goal = mind.waypoint = target
        snap_to(self, bearing_of(self, target.origin))
        walk(self)
        self.target = ""
    else:
        if self.target:  # one that names something else is kept, and fires at its death
            mind.goal = mind.waypoint = world.nobody
            self.target = self.target if target else ""
        stand_until(self, NEVER)
    self.schedule(think)


@inline
def _targets_combat_point(self: Entity) -> bool:
    for target in Named(self.world, self.target):
        if target.classname == "point_combat":
            return True
    return False


@rule
def _summon(self: Entity, user: Entity, activator: Entity) -> None:
    self.enemy, self.use = activator if activator.player else self.enemy, wake
    self.schedule(_appear)


@rule
def _appear(self: Entity) -> None:
    self.origin = self.origin.raised(1)
    clear_space(self)
    self.solid, self.move_type, self.hidden = Solid.BOX, MoveType.STEP, False
    self.air_until = self.world.after(BREATH_SECONDS)
    self.link()
    _take_orders(self)
    if self.enemy and not self.has(AMBUSH) and Flag.NOTARGET not in self.enemy.flags:
        engage(self)
    else:
        self.enemy = self.world.nobody
