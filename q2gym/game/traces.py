"""Traces as the rules ask for them."""

from ..engine.collision import sweep
from ..engine.collision.bodies import contents_at, liquid_at, trace_space
from ..engine.contents import Mask
from ..engine.geometry import POINT, Box, Vec3
from ..jit import double, inline, rule
from .state import Contact, Entity, World


class Trace(sweep.Trace):
    """`entity` is the world if nothing was hit."""

    entity: Entity

    @inline
    def contact(self) -> Contact:
        return Contact(self.normal, self.surface)


@rule
def trace_box(start: Vec3, end: Vec3, box: Box, mask: int, ignore: Entity) -> Trace:
    """It passes through `ignore`, its owner and what it owns. That may be `world.nobody`."""
    world = ignore.world
    found = trace_space(world.space, start, end, box, mask, ignore)
    return Trace(
        found.fraction, found.end, found.normal, found.surface, found.material, found.contents,
        found.starts_solid, found.all_solid, found.slot, world.entities[found.slot],
    )  # fmt: skip


@inline
def trace_line(start: Vec3, end: Vec3, mask: int, ignore: Entity) -> Trace:
    return trace_box(start, end, POINT, mask, ignore)


@inline
def contents(world: World, point: Vec3) -> int:
    return contents_at(world.space, point)


@inline
def in_liquid(world: World, point: Vec3) -> bool:
    return liquid_at(world.space, point) != 0


@rule
def sees(viewer: Entity, other: Entity) -> bool:
    """Eye to eye, through windows, water and bodies."""
    return trace_line(viewer.eye(), other.eye(), Mask.OPAQUE, viewer).fraction == 1


@rule
def faces(viewer: Entity, point: Vec3) -> bool:
    return double((point - viewer.origin).unit().dot(viewer.basis().forward)) > 0.3
