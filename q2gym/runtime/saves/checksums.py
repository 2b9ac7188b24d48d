"""A number that tells whether two games have taken the same course.

Replays store it, so what it covers is part of their format. It reads values, never a world's
layout, and nothing that an observation writes.
"""

from ...engine.geometry import Vec3
from ...game.state import Entity, World
from ...jit import Long, double, inline, key_of, rule

FINENESS = 65536  # steps to a unit or a degree


@rule
def checksum(world: World) -> Long:
    """Of 32 bits."""
    total = _mixed(_mixed(world.random_state, world.frame), key_of(world.map_name))
    for slot in range(world.slot_count):
        if world.entities[slot].in_use:
            total = _with_entity(_mixed(total, slot), world.entities[slot])
    return total & 0xFFFFFFFF


@inline
def _with_entity(total: Long, entity: Entity) -> Long:
    total = _mixed(_mixed(_mixed(total, key_of(entity.classname)), entity.health), entity.frame)
    for vector in (entity.origin, entity.angles, entity.velocity):
        total = _with_vector(total, vector)
    if entity.player:
        carried = entity.player.carried
        total = _with_vector(_mixed(total, entity.player.score), entity.player.aim)
        total = _mixed(total, carried.weapon.index)
        for index in range(len(carried.inventory)):
            if carried.inventory[index]:
                total = _mixed(_mixed(total, index), carried.inventory[index])
    return total


@inline
def _with_vector(total: Long, vector: Vec3) -> Long:
    for part in (vector.x, vector.y, vector.z):
        total = _mixed(total, int(double(part) * FINENESS))
    return total


@inline
def _mixed(total: Long, value: Long) -> Long:
    product = (total ^ value) * 0x9E3779B97F4A7C15
    return product ^ (product >> 32) & 0xFFFFFFFF
