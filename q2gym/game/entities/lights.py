"""Lights that can be switched or faded. Their light is in the map: only its style changes."""

from ...engine.geometry import Vec3
from ...jit import double, rule
from ..classes import entity_class
from ..light_styles import BRIGHTEST, DARK, NORMAL
from ..report import set_light
from ..slots import Named, free
from ..state import Entity

OFF = 1  # of a light
TOGGLE = 1  # of a ramp
FIRST_SWITCHED_STYLE = 32


@entity_class("light")
def light(self: Entity) -> None:
    if self.world.deathmatch or not self.targetname:
        free(self)
    elif self.style >= FIRST_SWITCHED_STYLE:
        self.use = _switch
        set_light(self.world, self.style, DARK if self.has(OFF) else NORMAL)


@rule
def _switch(self: Entity, user: Entity, activator: Entity) -> None:
    self.spawnflags ^= OFF
    set_light(self.world, self.style, DARK if self.has(OFF) else NORMAL)


@entity_class("target_lightramp")
def light_ramp(self: Entity) -> None:
    """It fades its `target` between the two letters of its `message`, in `speed` seconds."""
    start, end = self.spelling[0], self.spelling[1]
    has_letters = DARK <= start <= BRIGHTEST and DARK <= end <= BRIGHTEST and not self.spelling[2]
    if self.world.deathmatch or not self.target or not has_letters or start == end:
        free(self)
        return
    per_frame = (end - start) / (double(self.speed) / 0.1)
    self.direction, self.hidden, self.use = Vec3(start, end, per_frame), True, _start_fading


@rule
def _start_fading(self: Entity, user: Entity, activator: Entity) -> None:
    if not self.partner:
        for target in Named(self.world, self.target):
            if target.classname == "light":
                self.partner = target
    if self.partner:
        self.timer = self.world.time
        _fade(self)
    else:
        free(self)


@rule
def _fade(self: Entity) -> None:
    start, end, per_frame = self.direction.x, self.direction.y, self.direction.z
    seconds = self.world.time - self.timer
    set_light(self.world, self.partner.style, int(start + double(seconds) / 0.1 * per_frame))
    if seconds < self.speed:
        self.schedule(_fade)
    elif self.has(TOGGLE):
        self.direction = Vec3(end, start, -per_frame)
