"""A laser beam, which burns all in its path. Its `old_origin` is where it ends."""

from ...engine.geometry import upright_box
from ...jit import inline, rule
from ..classes import entity_class
from ..combat.beams import fire_laser
from ..report import effect
from ..slots import first_named, take_direction
from ..state import Cause, Drawing, Effect, Entity

ON, WIDE, SPARKING = 1, 64, 0x80000000
# A spawnflag, and the four palette indices among which that colour flickers.
COLOURS = ((2, 0xF2F2F0F0), (4, 0xD0D1D2D3), (8, 0xF3F3F1F1), (16, 0xDCDDDEDF), (32, 0xE0E1E2E3))
BOX = upright_box(8, -8, 8)


@entity_class("target_laser")
def laser(self: Entity) -> None:
    """target (which it tracks) or angle, dmg (1)."""
    self.schedule(_install, 1)


@rule
def _install(self: Entity) -> None:
    self.model, self.drawing = "beam", Drawing.BEAM | Drawing.TRANSLUCENT
    self.frame, self.box, self.dmg = 16 if self.has(WIDE) else 4, BOX, self.dmg or 1
    for flag, indices in COLOURS:
        if self.has(flag) and not self.skin:
            self.skin = indices
    if self.target:
        self.partner = first_named(self.world, self.target)
    else:
        self.direction = take_direction(self)
    self.use = _toggle
    self.link()
    _switch(self, on=self.has(ON))


@rule
def _toggle(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    _switch(self, on=not self.has(ON))


@inline
def _switch(self: Entity, on: bool) -> None:
    self.hidden = not on
    if on:
        self.activator = self.activator or self
        self.spawnflags |= ON | SPARKING
        _burn(self)
    else:
        self.spawnflags &= ~ON
        self.think_time = 0


@rule
def _burn(self: Entity) -> None:
    world, sparks = self.world, 8 if self.has(SPARKING) else 4
    if self.partner:
        direction = (self.partner.linked_centre() - self.origin).unit()
        if direction != self.direction:
            self.spawnflags |= SPARKING
        self.direction = direction
    trace, self.direction = fire_laser(
        self, self.activator, Cause.TARGET_LASER, self.dmg, self.direction, spared=world.nobody
    )
    if self.has(SPARKING):
        self.spawnflags &= ~SPARKING
        effect(world, Effect.LASER_SPARKS, trace.end, trace.normal, sparks, self.skin & 255)
    self.old_origin = trace.end
    self.schedule(_burn)
