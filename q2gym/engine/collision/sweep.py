"""A box on its way from one point to another, and how a single brush stops it."""

from __future__ import annotations

from ...jit import Array, Scratch, Unsigned, Value, double, inline, rule
from ..contents import Material
from ..geometry import Box, Plane, Vec3
from ..level import Brush, Side

MARGIN = 0.03125  # a trace stops this far short of what it hits


class Trace(Value):
    fraction: float  # the share of the way that was covered
    end: Vec3
    normal: Vec3  # this and the next three describe what was hit, and are zero if nothing was
    surface: Unsigned
    material: Material
    contents: int
    starts_solid: bool
    all_solid: bool  # it never left the brush it started in; the fraction may still be 1
    slot: int  # of the body that was hit; that of the world if none was

    @inline
    def against(self, slot: int, starts_solid: bool) -> Trace:
        return Trace(
            self.fraction, self.end, self.normal, self.surface, self.material, self.contents,
            starts_solid, self.all_solid, slot,
        )  # fmt: skip


class Sweep(Scratch):
    """A trace in progress: the question, then the nearest hit so far."""

    start: Vec3
    end: Vec3
    box: Box
    reach: Vec3
    bounds: Box  # of all that it sweeps
    mask: int
    last_brush: int  # 1 more than the first side of the one that was tested last

    fraction: float
    normal: Vec3
    surface: Unsigned
    material: Material
    contents: int
    starts_solid: bool
    all_solid: bool

    @inline
    def begin(self, start: Vec3, end: Vec3, box: Box, mask: int) -> None:
        self.start, self.end, self.box, self.mask = start, end, box, mask
        self.reach = box.reach()
        self.bounds = (box + start).joined(box + end)
        self.fraction = 1

    @inline
    def is_stationary(self) -> bool:
        return self.start == self.end

    @inline
    def result(self, end: Vec3, normal: Vec3) -> Trace:
        """The answer, given its two vectors in the asker's frame."""
        return Trace(
            fraction=self.fraction,
            end=end,
            normal=normal,
            surface=self.surface,
            material=self.material,
            contents=self.contents,
            starts_solid=self.starts_solid,
            all_solid=self.all_solid,
            slot=0,
        )


@rule
def clip_to_brush(sweep: Sweep, brush: Brush, sides: Array[Side]) -> None:
    """Shorten a moving sweep if it enters the brush before anything met so far."""
    enter, leave, entry_side = -1.0, 1.0, 0
    starts_outside = ends_outside = False
    for index in range(brush.first_side, brush.first_side + brush.side_count):
        plane = sides[index].plane
        before = _clearance(plane, sweep.box, sweep.start)
        after = _clearance(plane, sweep.box, sweep.end)
        if before > 0 and after >= before:
            return
        if before <= 0 and after <= 0:
            continue
        starts_outside |= before > 0
        ends_outside |= after > 0
        if before > after:
            crossing = _crossing(before, after, MARGIN)
            if crossing > enter:
                enter, entry_side = crossing, index
        else:
            leave = min(leave, _crossing(before, after, -MARGIN))

    if not starts_outside:  # quirk: a brush does not stop a sweep that starts inside it
        sweep.starts_solid = True
        sweep.all_solid |= not ends_outside
    elif -1 < enter < min(leave, sweep.fraction):
        sweep.fraction = max(enter, 0)
        side = sides[entry_side]
        sweep.normal, sweep.surface, sweep.material = side.plane.normal, side.surface, side.material
        sweep.contents = brush.contents


@rule
def stick_in_brush(sweep: Sweep, brush: Brush, sides: Array[Side]) -> None:
    """Stop a stationary sweep if its box is inside the brush, or just touches it."""
    for index in range(brush.first_side, brush.first_side + brush.side_count):
        if _clearance(sides[index].plane, sweep.box, sweep.start) > 0:
            return
    sweep.starts_solid = sweep.all_solid = True
    sweep.fraction = 0
    sweep.contents = brush.contents


@inline
def _clearance(plane: Plane, box: Box, origin: Vec3) -> float:
    """The gap between a plane and the box at `origin`; negative if the box reaches behind it."""
    distance = plane.distance - box.rear_corner(plane.normal).dot(plane.normal)
    return origin.dot(plane.normal) - distance


@inline
def _crossing(before: float, after: float, clearance: float) -> float:
    """The fraction at which a gap that goes from `before` to `after` equals `clearance`."""
    return (double(before) - clearance) / (before - after)
