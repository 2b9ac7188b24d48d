"""Where a listener is, what reaches it, and how loud that is on each side."""

from ..engine.angles import basis_of
from ..engine.collision.tree import leaf_at
from ..engine.geometry import Box, Vec3
from ..engine.level import NO_CLUSTER, WORLD_MODEL, Leaf, is_leaf, leaf_of
from ..engine.space import Space
from ..engine.visibility import areas_connected, may_hear, may_see
from ..game.state import Entity, Falloff
from ..jit import Value, inline, rule
from .cues import Reach

FULL_VOLUME_RANGE = 80  # units
FADE, STATIC_FADE = 0.0005, 0.003  # of the volume, for each unit beyond that
STATIC_RANGE = FULL_VOLUME_RANGE + 1 / STATIC_FADE


class Gains(Value):
    left: float
    right: float


class Head(Value):
    """The listener's camera."""

    eye: Vec3
    right: Vec3

    @rule
    def gains(self, source: Vec3, falloff: float) -> Gains:
        """Front and back sound alike, as do above and below."""
        if falloff == Falloff.NONE:
            return Gains(1, 1)
        way = source - self.eye
        fade = STATIC_FADE if falloff == Falloff.STATIC else FADE * falloff
        gain = max(0, 1 - fade * max(0, way.length() - FULL_VOLUME_RANGE))
        side = way.unit().dot(self.right)
        return Gains(gain * (1 - side) / 2, gain * (1 + side) / 2)


@inline
def head_of(listener: Entity) -> Head:
    player = listener.player
    angles = player.view_angles + player.kick_angles
    return Head(listener.origin + player.eye_offset, basis_of(angles).right)


@inline
def is_told(listener: Entity, source: Vec3, reach: Reach) -> bool:
    """Walls matter only here, when a sound starts."""
    space = listener.world.space
    if reach == Reach.SIGHT:
        return may_see(space.level, space.portals, source, listener.origin)
    return reach == Reach.ALL or may_hear(space.level, space.portals, source, listener.origin)


@inline
def is_shown(entity: Entity, eye: Vec3) -> bool:
    """Whether any part of it may be visible, which is when the original tells a client of it."""
    space = entity.world.space
    here, root = leaf_at(space.level, WORLD_MODEL, eye), space.level.models[WORLD_MODEL].root
    return here.cluster != NO_CLUSTER and _sees_into(space, here, root, entity.bounds)


@rule
def _sees_into(space: Space, here: Leaf, child: int, bounds: Box) -> bool:
    level = space.level
    if is_leaf(child):
        there = leaf_of(level, child)
        if there.cluster == NO_CLUSTER or not areas_connected(space.portals, here.area, there.area):
            return False
        row = here.cluster * level.row_size
        return level.visible[row + there.cluster // 8] & 1 << there.cluster % 8 != 0
    node = level.nodes[child]
    height = node.plane.height_of(bounds.centre())
    radius = abs(node.plane.normal).dot(bounds.maxs - bounds.mins) / 2
    if height > -radius and _sees_into(space, here, node.front, bounds):
        return True
    return height < radius and _sees_into(space, here, node.back, bounds)
