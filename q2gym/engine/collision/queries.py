"""Traces and contents, each against one thing: the world, a brush model or an entity's box."""

from ...jit import Value, inline, rule
from ..angles import basis_of
from ..geometry import ZERO, Box, Vec3
from ..level import Level
from .boxes import sweep_box
from .districts import district_at, root_for
from .sweep import Sweep, Trace
from .tree import leaf_at, leaf_below, sweep_tree


class PlacedModel(Value):
    """One of the level's brush models, where its entity has put it."""

    model: int
    origin: Vec3
    angles: Vec3

    @inline
    def to_local(self, point: Vec3) -> Vec3:
        return _turn(point - self.origin, self.angles)


@rule
def trace_world(level: Level, start: Vec3, end: Vec3, box: Box, mask: int) -> Trace:
    """Move a box until it meets contents in `mask`. If start equals end, test that position."""
    sweep = Sweep()
    sweep.begin(start, end, box, mask)
    sweep_tree(level, root_for(level, start, end, sweep.reach), sweep)
    stop = end if sweep.fraction == 1 else start.toward(end, sweep.fraction)
    return sweep.result(stop, sweep.normal)


@rule
def trace_model(
    level: Level, target: PlacedModel, start: Vec3, end: Vec3, box: Box, mask: int
) -> Trace:
    """Quirks: the box does not turn with the model, and the normal is turned back by the
    negated angles, which is a true inverse only for a turn about one axis.
    """
    sweep = Sweep()
    sweep.begin(target.to_local(start), target.to_local(end), box, mask)
    sweep_tree(level, level.models[target.model].root, sweep)
    return sweep.result(start.toward(end, sweep.fraction), _turn(sweep.normal, -target.angles))


@rule
def trace_box(target: Box, origin: Vec3, start: Vec3, end: Vec3, box: Box, mask: int) -> Trace:
    """Trace against the box `target` of an entity at `origin`."""
    sweep = Sweep()
    sweep.begin(start - origin, end - origin, box, mask)
    sweep_box(target, sweep)
    return sweep.result(start.toward(end, sweep.fraction), sweep.normal)


@rule
def world_contents(level: Level, point: Vec3) -> int:
    return leaf_below(level, district_at(level, point).root, point).contents


@rule
def model_contents(level: Level, target: PlacedModel, point: Vec3) -> int:
    return leaf_at(level, target.model, target.to_local(point)).contents


@inline
def _turn(vector: Vec3, angles: Vec3) -> Vec3:
    return vector if angles == ZERO else basis_of(angles).to_local(vector)
