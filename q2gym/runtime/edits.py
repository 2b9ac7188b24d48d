"""Changes to a world from outside its rules."""

from ..engine.geometry import ZERO, Vec3
from ..engine.movement.grid import to_grid
from ..game.classes import set_up
from ..game.players.entering import face
from ..game.slots import allot, free
from ..game.starting import take_keys
from ..game.state import Entity, Keys, Urge, World
from ..jit import Array, rule


@rule
def spawn(world: World, keys: Array[Keys]) -> Entity:
    """As from a map. The result is not in use if it removed itself, or found no room."""
    entity = allot(world)
    if entity.in_use:
        take_keys(entity, keys[0])
        set_up(entity)
    return entity


@rule
def remove(entity: Entity) -> None:
    """It leaves its team, and a living monster no longer counts toward the level's total."""
    world = entity.world
    if entity.is_monster and not entity.dead and Urge.FRIENDLY not in entity.mind.urges:
        world.monsters.total -= 1
    for slot in range(world.slot_count):
        if world.entities[slot].teammate == entity:
            world.entities[slot].teammate = entity.teammate
    free(entity)


@rule
def teleport(entity: Entity, origin: Vec3) -> None:
    entity.origin = entity.old_origin = origin
    entity.velocity = ZERO
    entity.leave_ground()
    entity.link()
    if entity.player:
        entity.player.move.grid_origin = to_grid(origin)
        entity.player.old_velocity = ZERO  # or stopping a fall would hurt


@rule
def turn(entity: Entity, angles: Vec3) -> None:
    entity.angles, entity.mind.wanted_yaw = angles, angles.y
    if entity.player:
        face(entity, angles)
        player = entity.player
        player.aim = player.view_angles = player.old_view_angles = angles
    entity.link()
