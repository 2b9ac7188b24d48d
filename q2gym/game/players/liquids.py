"""Splashing, breathing, drowning and burning."""

from ...engine.contents import Contents
from ...engine.movement.state import WaterLevel
from ...jit import inline, rule
from ..combat.damage import hurt_by_world
from ..combat.noise import body_noise
from ..report import sound
from ..state import Cause, Channel, Entity, Flag, MoveType

BREATH_SECONDS = 12
MAX_DROWNING_DAMAGE = 15
FRAMES_PER_BREATH = 25


@rule
def feel_liquids(self: Entity) -> None:
    world, player = self.world, self.player
    if self.move_type == MoveType.NOCLIP:
        self.air_until = world.after(BREATH_SECONDS)
        return
    has_suit = player.suit_until > world.frame
    _splash(self, player.old_water_level, self.water_level)
    player.old_water_level = self.water_level
    if self.water_level < WaterLevel.EYES:
        self.air_until, player.drowning_damage = world.after(BREATH_SECONDS), 2
    else:
        if has_suit or player.rebreather_until > world.frame:
            _breathe(self)
        if self.air_until < world.time and player.drown_after < world.time and self.health > 0:
            _drown(self)
    if self.water_level and self.water_contents & Contents.LAVA:
        _burn(self, has_suit)
    if self.water_level and self.water_contents & Contents.SLIME and not has_suit:
        hurt_by_world(self, Cause.SLIME, self.water_level)


@inline
def _splash(self: Entity, before: int, now: int) -> None:
    if now and not before:
        body_noise(self, self.origin)
        in_lava = self.water_contents & Contents.LAVA
        sound(self, "player/lava_in.wav" if in_lava else "player/watr_in.wav", Channel.BODY)
        self.flags |= Flag.WET
    if before and not now:
        body_noise(self, self.origin)
        sound(self, "player/watr_out.wav", Channel.BODY)
        self.flags &= ~Flag.WET
    if before < now == WaterLevel.EYES:
        sound(self, "player/watr_un.wav", Channel.BODY)
    if now < before == WaterLevel.EYES:
        if self.air_until < self.world.time:
            sound(self, "player/gasp1.wav", Channel.VOICE)
            body_noise(self, self.origin)
        elif self.air_until < self.world.after(BREATH_SECONDS - 1):
            sound(self, "player/gasp2.wav", Channel.VOICE)


@inline
def _breathe(self: Entity) -> None:
    world, player = self.world, self.player
    self.air_until = world.after(10)
    if (player.rebreather_until - world.frame) % FRAMES_PER_BREATH == 0:  # quirk: for a suit too
        breath = "player/u_breath2.wav" if player.second_breath else "player/u_breath1.wav"
        sound(self, breath, Channel.AUTO)
        player.second_breath = not player.second_breath
        body_noise(self, self.origin)


@inline
def _drown(self: Entity) -> None:
    world, player = self.world, self.player
    player.drown_after = world.after(1)
    player.drowning_damage = min(player.drowning_damage + 2, MAX_DROWNING_DAMAGE)
    if self.health <= player.drowning_damage:
        sound(self, "player/drown1.wav", Channel.VOICE)
    else:
        sound(self, "*gurp1.wav" if world.roll() & 1 else "*gurp2.wav", Channel.VOICE)
    self.pain_until = world.time  # no ordinary cry
    hurt_by_world(self, Cause.DROWNING, player.drowning_damage)


@inline
def _burn(self: Entity, has_suit: bool) -> None:
    world = self.world
    feels_it = self.health > 0 and self.player.invulnerable_until < world.frame
    if feels_it and self.pain_until <= world.time:
        sound(self, "player/burn1.wav" if world.roll() & 1 else "player/burn2.wav", Channel.VOICE)
        self.pain_until = world.after(1)
    hurt_by_world(self, Cause.LAVA, self.water_level * (1 if has_suit else 3))
