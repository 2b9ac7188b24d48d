"""What all move types share."""

from typing import Annotated

from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...engine.space import Solid, gather
from ...jit import Array, Scratch, Short, double, inline, rule
from ..state import MAX_ENTITIES, NO_CONTACT, Entity
from ..traces import Trace

FRAME_SECONDS = 0.1
TOP_VELOCITY = Vec3(2000, 2000, 2000)
FLOOR_NORMAL = 0.7  # the z of the steepest floor


class Slots(Scratch):
    slots: Annotated[Array[Short], MAX_ENTITIES]


@inline
def think_if_due(entity: Entity) -> bool:
    if not 0 < entity.think_time <= double(entity.world.time) + 0.001:
        return False
    entity.think_time = 0
    if entity.think:
        entity.think(entity)
    return True


@inline
def limit_speed(entity: Entity) -> None:
    entity.velocity = entity.velocity.clamped(-TOP_VELOCITY, TOP_VELOCITY)


@inline
def fall(entity: Entity) -> None:
    pull = double(entity.gravity * entity.world.gravity) * FRAME_SECONDS
    entity.velocity = entity.velocity.with_z(entity.velocity.z - pull)


@inline
def own_mask(entity: Entity) -> int:
    return entity.mask or Mask.SOLID


@rule
def impact(mover: Entity, trace: Trace) -> None:
    other = trace.entity
    if mover.touch and mover.solid != Solid.NONE:
        mover.touch(mover, other, trace.contact())
    if other.touch and other.solid != Solid.NONE:
        other.touch(other, mover, NO_CONTACT)


@rule
def touch_triggers(entity: Entity) -> None:
    """Only bounds count, and the list is not revised when a touch moves the toucher."""
    if entity.is_creature() and entity.health <= 0:
        return
    world = entity.world
    found = gather(world.space, entity.bounds, triggers=True)
    if not found.body:
        return
    touched, count = Slots(), 0
    while found.body:
        touched.slots[count] = found.body.slot
        found, count = found.advanced(world.space), count + 1
    for index in range(count):
        trigger = world.entities[touched.slots[index]]
        if trigger.in_use and trigger.touch:
            trigger.touch(trigger, entity, NO_CONTACT)


@inline
def link_and_touch(entity: Entity) -> None:
    entity.link()
    touch_triggers(entity)
