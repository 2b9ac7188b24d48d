"""Targets that make something happen where they are."""

from ...engine.geometry import Vec3
from ...jit import double, rule
from ..classes import entity_class, set_up
from ..combat.damage import clear_space
from ..combat.projectiles import fire_bolt
from ..combat.splash import blast
from ..firing import fire_targets
from ..report import effect, explosion, sound
from ..slots import Players, allot, take_direction
from ..state import Cause, Channel, Effect, Entity, Falloff, Look

LOOP_STARTS_ON, LOOP_STARTS_OFF = 1, 2


@entity_class("target_temp_entity")
def plain_effect(self: Entity) -> None:
    """`style` is the `Effect`."""
    self.use = _show_effect


@rule
def _show_effect(self: Entity, user: Entity, activator: Entity) -> None:
    effect(self.world, self.style, self.origin)


@entity_class("target_speaker")
def speaker(self: Entity) -> None:
    """noise, volume (1), attenuation (1; -1 for none)."""
    self.noise, self.volume = self.world.keys.noise, self.volume or 1
    if not self.noise:
        return
    self.attenuation = 0 if self.attenuation == -1 else self.attenuation or 1
    self.loop_sound, self.use = self.noise if self.has(LOOP_STARTS_ON) else "", _speak
    self.link()


@rule
def _speak(self: Entity, user: Entity, activator: Entity) -> None:
    if self.has(LOOP_STARTS_ON | LOOP_STARTS_OFF):
        self.loop_sound = "" if self.loop_sound else self.noise
    else:
        sound(self, self.noise, Channel.VOICE, self.attenuation).volume = self.volume


@entity_class("target_explosion")
def charge(self: Entity) -> None:
    """dmg, delay."""
    self.hidden, self.use = True, _light_fuse


@rule
def _light_fuse(self: Entity, user: Entity, activator: Entity) -> None:
    self.activator = activator
    if self.delay:
        self.schedule(_explode, self.delay)
    else:
        _explode(self)


@rule
def _explode(self: Entity) -> None:
    explosion(self)
    blast(self, self.activator, Cause.EXPLOSIVE)
    delay, self.delay = self.delay, 0
    fire_targets(self, self.activator)
    self.delay = delay


@entity_class("target_splash")
def spray(self: Entity) -> None:
    """angle, count (32), sounds (the `Splash`), dmg."""
    self.direction, self.count = take_direction(self), self.count or 32
    self.hidden, self.use = True, _spray


@rule
def _spray(self: Entity, user: Entity, activator: Entity) -> None:
    effect(self.world, Effect.SPLASH, self.origin, self.direction, self.count & 255, self.sounds)
    if self.dmg:
        blast(self, activator, Cause.TARGET_SPLASH)


@entity_class("target_spawner")
def spawner(self: Entity) -> None:
    """`target` is a class. With a `speed`, what it makes is thrown along `angle`."""
    self.hidden, self.use = True, _spawn
    if self.speed:
        self.direction = take_direction(self) * self.speed


@rule
def _spawn(self: Entity, user: Entity, activator: Entity) -> None:
    made = allot(self.world, self.target)
    made.origin, made.angles = self.origin, self.angles
    set_up(made)
    made.unlink()
    clear_space(made)
    made.link()
    if self.speed:
        made.velocity = self.direction


@entity_class("target_blaster")
def blaster(self: Entity) -> None:
    """angle, dmg (15), speed (1000)."""
    self.direction, self.dmg, self.speed = take_direction(self), self.dmg or 15, self.speed or 1000
    self.hidden, self.use = True, _shoot


@rule
def _shoot(self: Entity, user: Entity, activator: Entity) -> None:
    speed = int(self.speed)
    fire_bolt(self, self.origin, self.direction, self.dmg, speed, Look.BLASTER, Cause.HYPERBLASTER)
    self.direction = self.direction.unit()  # quirk: the bolt normalises it in place
    sound(self, "weapons/laser2.wav", Channel.VOICE)


@entity_class("target_earthquake")
def earthquake(self: Entity) -> None:
    """speed (200), count (5 seconds)."""
    self.speed, self.count = self.speed or 200, self.count or 5
    self.hidden, self.use = True, _start_quake


@rule
def _start_quake(self: Entity, user: Entity, activator: Entity) -> None:
    self.timer, self.sounded_at = self.world.after(self.count), 0
    self.schedule(_shake)


@rule
def _shake(self: Entity) -> None:
    world = self.world
    if self.sounded_at < world.time:
        sound(self, "world/quake.wav", Channel.AUTO, Falloff.NONE)
        self.sounded_at = world.after(0.5)
    for player in Players(world):
        if player.ground:
            player.leave_ground()
            player.velocity = Vec3(
                player.velocity.x + world.signed() * 150,
                player.velocity.y + world.signed() * 150,
                self.speed * (double(100) / player.mass),
            )
    if world.time < self.timer:
        self.schedule(_shake)
