"""What monsters and barrels stand on and wade in."""

from ...engine.collision.bodies import contents_at, liquid_at
from ...engine.collision.queries import world_contents
from ...engine.contents import Contents, Mask
from ...engine.geometry import Box, Vec3
from ...engine.movement.slide import STEP_HEIGHT, is_floor
from ...engine.space import Solid, is_alone
from ...jit import inline, rule
from ..state import Entity, Flag
from ..traces import in_liquid, trace_box, trace_line

TAKE_OFF_SPEED = 100
DROP = 256
WATER_MARKS = (1, 26, 22)  # each sample's height above the one before, from the soles


@rule
def probe_floor(self: Entity) -> None:
    if self.flags & (Flag.FLIES | Flag.SWIMS):
        return
    if self.velocity.z > TAKE_OFF_SPEED:
        self.leave_ground()
        return
    floor = trace_box(self.origin, self.origin.raised(-0.25), self.box, Mask.MONSTER, self)
    if floor.starts_solid:
        return
    if is_floor(floor.normal):
        self.origin, self.velocity = floor.end, self.velocity.with_z(0)
        self.stand_on(floor.entity)
    else:
        self.leave_ground()


@rule
def check_liquid(self: Entity) -> None:
    point = self.origin.raised(self.box.mins.z).raised(WATER_MARKS[0])
    found = liquid_at(self.world.space, point)
    if not found:
        self.water_level = self.water_contents = 0
        return
    self.water_level, self.water_contents = 1, found
    while self.water_level < len(WATER_MARKS):
        point = point.raised(WATER_MARKS[self.water_level])
        if not in_liquid(self.world, point):
            return
        self.water_level += 1


@rule
def has_footing(self: Entity) -> bool:
    """Whether no corner hangs over more than a step."""
    box = self.box + self.origin
    low, high = box.mins, box.maxs
    corners = low, low.with_y(high.y), low.with_x(high.x), high.with_z(low.z)
    if _rests_on_solid(self, corners):
        return True
    found, middle = _floor_below(self, box.centre().with_z(low.z))
    for corner in corners:
        if not found:
            break
        found, height = _floor_below(self, corner)
        found = found and middle - height <= STEP_HEIGHT
    return found


@rule
def drop_to_floor(self: Entity) -> None:
    self.origin = self.origin.raised(1)
    floor = trace_box(self.origin, self.origin.raised(-DROP), self.box, Mask.MONSTER, self)
    if floor.fraction < 1 and not floor.all_solid:
        self.origin = floor.end
        self.link()
        probe_floor(self)
        check_liquid(self)


@inline
def _rests_on_solid(self: Entity, corners: tuple[Vec3, Vec3, Vec3, Vec3]) -> bool:
    space, soles = self.world.space, Box(corners[0].raised(-1), corners[3].raised(-1))
    only_the_level, on_solid = self.solid != Solid.BRUSH and is_alone(space, self, soles), True
    for corner in corners:
        point = corner.raised(-1)
        found = world_contents(space.level, point) if only_the_level else contents_at(space, point)
        on_solid &= found == Contents.SOLID
    return on_solid


@inline
def _floor_below(self: Entity, point: Vec3) -> tuple[bool, float]:
    floor = trace_line(point, point.raised(-2 * STEP_HEIGHT), Mask.MONSTER, self)
    return floor.fraction < 1, floor.end.z
