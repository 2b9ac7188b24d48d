"""A monster's think: one frame of its animation, and then what its surroundings do to it."""

import math

from ...engine.contents import Contents
from ...engine.movement.state import WaterLevel
from ...jit import inline, rule
from ..combat.armor import show_power_armor
from ..combat.damage import hurt_by_world
from ..physics.floors import check_liquid, probe_floor
from ..report import sound
from ..state import Cause, Channel, Drawing, Entity, Flag, Look, Urge

BREATH_SECONDS, SWIMMER_BREATH_SECONDS = 12, 9
SHELLS = Drawing.RED_SHELL | Drawing.GREEN_SHELL | Drawing.BLUE_SHELL


@rule
def think(self: Entity) -> None:
    """Being killed on the way does not cut it short."""
    mind = self.mind
    self.schedule(think)
    if _advance_frame(self):
        frame = mind.animation.frames[self.frame - mind.animation.first]
        if frame.steer:
            frame.steer(
                self, 0 if Urge.HOLDING in mind.urges else frame.distance * self.species.stride
            )
        if frame.event and self.in_use:  # quirk: even if the steering chose another animation
            frame.event(self)
    if not self.in_use:
        return
    if self.link_count != mind.seen_link_count:
        mind.seen_link_count = self.link_count
        probe_floor(self)
    check_liquid(self)
    _breathe(self)
    if self.water_level or Flag.WET in self.flags:
        _soak(self)
    _glow(self)


@inline
def _advance_frame(self: Entity) -> bool:
    """Returns whether there is a frame to act on."""
    mind, animation = self.mind, self.mind.animation
    if mind.jump_to and animation.first <= mind.jump_to <= animation.last:
        self.frame, mind.jump_to = mind.jump_to, 0
        return True
    if self.frame == animation.last and animation.then:
        animation.then(self)
        animation = mind.animation
        if self.is_corpse:
            return False
    if not animation.first <= self.frame <= animation.last:
        self.frame = animation.first
        mind.urges &= ~Urge.HOLDING
    elif Urge.HOLDING not in mind.urges:
        self.frame = self.frame + 1 if self.frame < animation.last else animation.first
    return bool(animation)


@inline
def _breathe(self: Entity) -> None:
    world, swims = self.world, Flag.SWIMS in self.flags
    if self.health <= 0:
        return
    if self.water_level > WaterLevel.DRY if swims else self.water_level < WaterLevel.EYES:
        self.air_until = world.after(SWIMMER_BREATH_SECONDS if swims else BREATH_SECONDS)
    elif self.air_until < world.time and self.pain_until < world.time:
        harm = min(2 + 2 * math.floor(world.time - self.air_until), 15)
        hurt_by_world(self, Cause.DROWNING, harm)
        self.pain_until = world.after(1)


@rule
def _soak(self: Entity) -> None:
    world, mind = self.world, self.mind
    if not self.water_level:
        sound(self, "player/watr_out.wav", Channel.BODY)
        self.flags &= ~Flag.WET
        return
    if self.water_contents & Contents.LAVA and mind.burn_after < world.time:
        mind.burn_after = world.after(0.2)
        hurt_by_world(self, Cause.LAVA, 10 * self.water_level)
    if self.water_contents & Contents.SLIME and mind.burn_after < world.time:
        mind.burn_after = world.after(1)
        hurt_by_world(self, Cause.SLIME, 4 * self.water_level)
    if Flag.WET in self.flags or not self.in_use:
        return
    self.flags |= Flag.WET
    mind.burn_after = 0  # quirk: so it burns in both of its first two frames
    if self.is_corpse:
        return
    if self.water_contents & Contents.LAVA:
        sound(
            self, "player/lava1.wav" if world.uniform() < 0.5 else "player/lava2.wav", Channel.BODY
        )
    else:
        sound(self, "player/watr_in.wav", Channel.BODY)


@inline
def _glow(self: Entity) -> None:
    self.look &= ~(Look.SHELL | Look.POWER_SCREEN)
    self.drawing &= ~SHELLS
    if Urge.GLOWING in self.mind.urges:
        self.look |= Look.SHELL
        self.drawing |= Drawing.RED_SHELL
    if self.health > 0 and self.power_armor_until:
        show_power_armor(self)
