"""How a monster gets about: by turning, and by steps that are tried before they are made."""

import math

from ...engine.angles import wrap_degrees, yaw_of
from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...engine.movement.slide import STEP_HEIGHT
from ...engine.movement.state import WaterLevel
from ...jit import double, inline, rule
from ..physics.basics import link_and_touch
from ..physics.floors import has_footing
from ..state import Entity, Flag
from ..traces import in_liquid, trace_box

NO_HEADING = -1
CLIMB = 8  # how far a flyer rises or sinks in a step


@inline
def bearing_of(self: Entity, point: Vec3) -> float:
    return yaw_of(point - self.origin)


@inline
def want_to_face(self: Entity, point: Vec3) -> None:
    self.mind.wanted_yaw = bearing_of(self, point)


@inline
def snap_to(self: Entity, yaw: float) -> None:
    self.angles, self.mind.wanted_yaw = self.angles.with_y(yaw), yaw


@rule
def turn(self: Entity) -> None:
    yaw, limit = wrap_degrees(self.angles.y), self.mind.yaw_speed
    change = self.mind.wanted_yaw - yaw
    if change:
        change = change - 360 if change >= 180 else change + 360 if change <= -180 else change
        self.angles = self.angles.with_y(wrap_degrees(yaw + min(max(change, -limit), limit)))


@inline
def turn_to(self: Entity, yaw: float) -> None:
    self.mind.wanted_yaw = yaw
    turn(self)


@rule
def plain_step(self: Entity, heading: float, distance: float) -> bool:
    """Step without turning. Even a step of 0 settles it on the floor and touches triggers."""
    return _can_move(self) and _displace(self, _step_vector(heading, distance), links=True)


@rule
def advance(self: Entity, distance: float) -> None:
    """Step toward the goal. It keeps its heading until it is blocked, or one time in four."""
    goal = self.mind.goal
    if not _can_move(self) or (self.enemy and _is_near_enemy(self, distance)):
        return
    keeps_heading = self.world.roll() & 3 != 1
    if keeps_heading and _steered_step(self, self.mind.wanted_yaw, distance):
        return
    if self.in_use and goal:
        _choose_heading(self, goal.origin - self.origin, distance)


@inline
def _can_move(self: Entity) -> bool:
    return bool(self.ground) or self.flags & (Flag.FLIES | Flag.SWIMS) != 0


@inline
def _is_near_enemy(self: Entity, distance: float) -> bool:
    return self.enemy.bounds.touches(self.bounds.grown(Vec3(distance, distance, distance)))


@inline
def _step_vector(heading: float, distance: float) -> Vec3:
    radians = float(double(heading) * math.pi * 2 / 360)
    return Vec3(math.cos(radians) * distance, math.sin(radians) * distance, 0)


@rule
def _steered_step(self: Entity, heading: float, distance: float) -> bool:
    """If it has yet far to turn it stays put, which still counts as a success."""
    turn_to(self, heading)
    start = self.origin
    moved = _displace(self, _step_vector(heading, distance), links=False)
    if moved and 45 < self.angles.y - self.mind.wanted_yaw < 315:  # quirk: not wrapped
        self.origin = start
    link_and_touch(self)
    return moved


@rule
def _choose_heading(self: Entity, way: Vec3, distance: float) -> None:
    """Quirk: every attempt turns it, so it can turn many times its yaw speed in one frame."""
    old = wrap_degrees(int(self.mind.wanted_yaw / 45) * 45)
    back = wrap_degrees(old - 180)
    east = 0 if way.x > 10 else 180 if way.x < -10 else NO_HEADING
    north = 90 if way.y > 10 else 270 if way.y < -10 else NO_HEADING
    if NO_HEADING not in (east, north):
        diagonal = (45 if north == 90 else 315) if east == 0 else (135 if north == 90 else 215)
        if diagonal != back and _steered_step(self, diagonal, distance):  # quirk: 215, not 225
            return
    north_first = self.world.roll() & 1 != 0 or abs(int(way.y)) > abs(int(way.x))
    for heading in (north, east) if north_first else (east, north):
        if heading not in (NO_HEADING, back) and _steered_step(self, heading, distance):
            return
    if _steered_step(self, old, distance):
        return
    for heading in range(0, 360, 45) if self.world.roll() & 1 else range(315, -1, -45):
        if heading != back and _steered_step(self, heading, distance):
            return
    if not _steered_step(self, back, distance):
        self.mind.wanted_yaw = old
        if not has_footing(self):
            self.flags |= Flag.UNSUPPORTED


@rule
def _displace(self: Entity, step: Vec3, links: bool) -> bool:
    if self.flags & (Flag.FLIES | Flag.SWIMS):
        moved, falls = _glide(self, step), False
    else:
        moved, falls = _tread(self, step)
    if moved and links:
        link_and_touch(self)
    if falls:
        self.leave_ground()
    return moved


@inline
def _tread(self: Entity, step: Vec3) -> tuple[bool, bool]:
    """Whether it moved, and whether into thin air. Nothing is traced sideways."""
    rise, start = STEP_HEIGHT if self.is_monster or self.species else 1, self.origin
    top = (start + step).raised(rise)
    bottom = top.raised(-2 * rise)
    floor = trace_box(top, bottom, self.box, Mask.MONSTER, self)
    if floor.starts_solid and not floor.all_solid:
        floor = trace_box(top.raised(-rise), bottom, self.box, Mask.MONSTER, self)
    if floor.starts_solid or (not self.water_level and _wets_feet(self, floor.end)):
        return False, False
    unsupported = Flag.UNSUPPORTED in self.flags
    if floor.fraction == 1:
        self.origin = start + step if unsupported else start
        return unsupported, unsupported
    self.origin = floor.end
    if not has_footing(self):
        self.origin = floor.end if unsupported else start
        return unsupported, False
    self.flags &= ~Flag.UNSUPPORTED
    self.stand_on(floor.entity)
    return True, False


@inline
def _glide(self: Entity, step: Vec3) -> bool:
    """With an enemy it first tries to change its height as well."""
    for climbs in (True, False):
        if climbs and not self.enemy:
            continue
        end = (self.origin + step).raised(_height_change(self) if climbs else 0)
        trace = trace_box(self.origin, end, self.box, Mask.MONSTER, self)
        if Flag.FLIES in self.flags and not self.water_level and _wets_feet(self, trace.end):
            return False
        is_shallow = Flag.SWIMS in self.flags and self.water_level < WaterLevel.WAIST
        if is_shallow and not _wets_feet(self, trace.end):
            return False
        if trace.fraction == 1:
            self.origin = trace.end
            return True
    return False


@inline
def _height_change(self: Entity) -> float:
    self.mind.goal = goal = self.mind.goal or self.enemy
    above = self.origin.z - goal.origin.z
    if goal.player:
        may_rise = Flag.SWIMS not in self.flags or self.water_level >= WaterLevel.WAIST
        return -CLIMB if above > 40 else CLIMB if above < 30 and may_rise else 0
    if abs(above) > CLIMB:
        return -CLIMB if above > 0 else CLIMB
    return -abs(above)  # quirk: from just below, it sinks away


@inline
def _wets_feet(self: Entity, origin: Vec3) -> bool:
    return in_liquid(self.world, origin.raised(self.box.mins.z).raised(1))
