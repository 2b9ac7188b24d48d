"""Points that monsters walk to. Each reacts only to the monster whose waypoint it is."""

from ...engine.geometry import upright_box
from ...engine.space import Solid
from ...jit import inline, rule
from ..ai.reactions import stand_until
from ..ai.walking import want_to_face
from ..classes import entity_class
from ..firing import fire_path_target
from ..report import signal
from ..slots import free, pick_target
from ..state import NEVER, Contact, Entity, Flag, Signal, Urge

TELEPORT = 1  # of a corner
HOLD = 1  # of a combat point
CORNER_BOX, COMBAT_BOX = upright_box(8, -8, 8), upright_box(8, -16, 16)


@entity_class("path_corner")
def path_corner(self: Entity) -> None:
    """target, pathtarget, wait. Trains follow these too."""
    if self.targetname:
        self.box, self.solid, self.hidden, self.touch = CORNER_BOX, Solid.TRIGGER, True, _at_corner
        self.link()
    else:
        free(self)


@entity_class("point_combat")
def combat_point(self: Entity) -> None:
    """target, pathtarget. A monster runs here before it fights."""
    if self.world.deathmatch:
        free(self)
    else:
        self.box, self.solid, self.hidden, self.touch = (
            COMBAT_BOX,
            Solid.TRIGGER,
            True,
            _in_position,
        )
        self.link()


@rule
def _at_corner(self: Entity, monster: Entity, contact: Contact) -> None:
    world, mind = self.world, monster.mind
    if mind.waypoint != self or monster.enemy:
        return
    fire_path_target(self, monster)
    corner = pick_target(world, self.target)
    if corner.has(TELEPORT):
        monster.origin = corner.origin.raised(corner.box.mins.z).raised(-monster.box.mins.z)
        signal(monster, Signal.OTHER_TELEPORT)
        corner = pick_target(world, corner.target)
    mind.goal = mind.waypoint = corner
    if self.wait or not corner:
        stand_until(monster, world.after(self.wait or NEVER))
    else:
        want_to_face(monster, corner.origin)


@rule
def _in_position(self: Entity, monster: Entity, contact: Contact) -> None:
    world, mind = self.world, monster.mind
    if mind.waypoint != self:
        return
    if self.target:  # quirk: the monster fires this target if it dies on the way
        monster.target, self.target = self.target, ""
        mind.goal = pick_target(world, monster.target)
        mind.waypoint = mind.goal or self
    elif self.has(HOLD) and not monster.flags & (Flag.FLIES | Flag.SWIMS):
        mind.urges |= Urge.STANDING_GROUND
        stand_until(monster, world.after(NEVER))
    if mind.waypoint == self:
        monster.target, mind.waypoint, mind.goal = "", world.nobody, monster.enemy
        mind.urges &= ~Urge.BOUND_FOR_COMBAT_POINT
    fire_path_target(self, _player_behind(monster))


@inline
def _player_behind(monster: Entity) -> Entity:
    for other in (monster.enemy, monster.mind.previous_enemy, monster.activator):
        if other.player:
            return other
    return monster
