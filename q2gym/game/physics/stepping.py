"""What happens to a monster or a barrel that has a velocity. Walking is up to its think."""

from ...engine.contents import Mask
from ...engine.geometry import ZERO, Vec3
from ...engine.movement.slide import MAX_BUMPS, Contacts, deflect
from ...engine.movement.state import WaterLevel
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..report import sound
from ..state import Channel, Entity, Flag
from ..traces import trace_box
from .basics import (
    FLOOR_NORMAL,
    FRAME_SECONDS,
    fall,
    impact,
    limit_speed,
    link_and_touch,
    think_if_due,
)
from .floors import has_footing, probe_floor

FRICTION, AIR_DRAG = 6, 2
MIN_FRICTION_SPEED = 100
SPIN_BRAKING = 60  # per frame


@rule
def step(self: Entity) -> None:
    if not self.ground:
        probe_floor(self)
    if not self.ground or self.velocity != ZERO or self.spin != ZERO:
        _move(self)
    if self.in_use:
        think_if_due(self)


@rule
def _move(self: Entity) -> None:
    grounded, flies, swims = bool(self.ground), Flag.FLIES in self.flags, Flag.SWIMS in self.flags
    limit_speed(self)
    self.angles += self.spin * FRAME_SECONDS
    self.spin = Vec3(_brake(self.spin.x), _brake(self.spin.y), _brake(self.spin.z))
    falls_hard = False
    if not (grounded or flies or (swims and self.water_level == WaterLevel.EYES)):
        falls_hard = self.velocity.z < double(self.world.gravity) * -0.1
        if self.water_level == WaterLevel.DRY:
            fall(self)
    if flies:
        _drag_vertically(self, AIR_DRAG)
    if swims:
        _drag_vertically(self, self.water_level)
    if self.velocity == ZERO:
        return
    if (grounded or flies or swims) and (self.health > 0 or has_footing(self)):
        level = self.velocity.with_z(0)
        self.velocity = (level * _share_left(level.length(), FRICTION)).with_z(self.velocity.z)
    _slide(self)
    link_and_touch(self)
    if self.in_use and self.ground and falls_hard:
        sound(self, "world/land.wav", Channel.AUTO)


@inline
def _brake(speed: float) -> float:
    return max(speed - SPIN_BRAKING, 0) if speed > 0 else min(speed + SPIN_BRAKING, 0)


@inline
def _drag_vertically(self: Entity, friction: int) -> None:
    z = self.velocity.z
    self.velocity = self.velocity.with_z(z * _share_left(abs(z), friction))


@inline
def _share_left(speed: float, friction: int) -> float:
    slowed = float(speed - double(max(speed, MIN_FRICTION_SPEED)) * FRAME_SECONDS * friction)
    return max(slowed, 0) / speed if speed else 1


@rule
def _slide(self: Entity) -> None:
    self.leave_ground()
    initial = reference = self.velocity
    mask = Mask.MONSTER if self.is_monster else Mask.SOLID
    time_left, contacts = float(FRAME_SECONDS), Contacts()
    for _ in range(MAX_BUMPS):
        trace = trace_box(
            self.origin, self.origin + self.velocity * time_left, self.box, mask, self
        )
        if trace.all_solid:
            self.velocity = ZERO
            return
        if trace.fraction > 0:
            self.origin, reference, contacts.count = trace.end, self.velocity, 0
        if trace.fraction == 1:
            return
        if double(trace.normal.z) > FLOOR_NORMAL and trace.entity.solid == Solid.BRUSH:
            self.stand_on(trace.entity)
        impact(self, trace)
        if not self.in_use:
            return
        time_left -= time_left * trace.fraction
        contacts.normals[contacts.count] = trace.normal
        contacts.count += 1
        self.velocity = _redirect(reference, self.velocity, contacts)
        if self.velocity.dot(initial) <= 0:
            self.velocity = ZERO
            return


@inline
def _redirect(reference: Vec3, velocity: Vec3, contacts: Contacts) -> Vec3:
    """Unlike a player's, each attempt starts again from the reference velocity."""
    for index in range(contacts.count):
        normal = contacts.normals[index]
        along, is_free = deflect(reference, normal, 1), True
        for other in range(contacts.count):
            if contacts.normals[other] != normal and along.dot(contacts.normals[other]) < 0:
                is_free = False
        if is_free:
            return along
    if contacts.count != 2:
        return ZERO
    crease = contacts.normals[0].cross(contacts.normals[1])
    return crease * crease.dot(velocity)
