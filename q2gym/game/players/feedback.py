"""How landings, hits, liquids and powers show on a player's screen."""

from ...engine.angles import Basis
from ...engine.contents import Contents, Mask
from ...engine.geometry import Vec3, clamp
from ...jit import double, inline, rule
from ..combat.damage import hurt_by_world
from ..report import signal, sound
from ..state import (
    PLAYER_MODEL,
    Cause,
    Channel,
    Entity,
    Flag,
    MatchFlag,
    MoveType,
    Player,
    Priority,
    Signal,
)
from ..traces import contents
from . import poses
from .view import DIP_SECONDS, TILT_SECONDS

CUSHIONING = (1, 0.5, 0.25, 0)  # of a fall, by water level
CRIES = (
    ("*pain25_1.wav", "*pain25_2.wav"),
    ("*pain50_1.wav", "*pain50_2.wav"),
    ("*pain75_1.wav", "*pain75_2.wav"),
    ("*pain100_1.wav", "*pain100_2.wav"),
)
FADING_FRAMES = 30  # a power blinks for this long before it ends


@rule
def feel_landing(self: Entity) -> None:
    """Quirk: any upward change while falling counts as a landing at the earlier speed."""
    world, player = self.world, self.player
    before, now = player.old_velocity.z, self.velocity.z
    if self.model != PLAYER_MODEL or self.move_type == MoveType.NOCLIP:
        return
    if not self.ground and not (before < 0 and now > before):
        return
    change = now - before if self.ground else before
    severity = float(double(change * change) * 0.0001) * CUSHIONING[self.water_level]
    if severity < 15:
        if severity >= 1:
            signal(self, Signal.FOOTSTEP)
        return
    player.dip, player.dip_until = min(severity * 0.5, 40), world.after(DIP_SECONDS)
    if severity <= 30:
        signal(self, Signal.FALL_SHORT)
        return
    if self.health > 0:
        signal(self, Signal.FALL_FAR if severity >= 55 else Signal.FALL)
    self.pain_until = world.time  # the signal has its own cry
    if not (world.deathmatch and world.has(MatchFlag.NO_FALLING_DAMAGE)):
        hurt_by_world(self, Cause.FALLING, max(int((severity - 30) / 2), 1))


@rule
def feel_damage(self: Entity, basis: Basis) -> None:
    world, player = self.world, self.player
    protected = Flag.GOD in self.flags or player.invulnerable_until > world.frame
    player.status.flashes = (player.health_lost != 0) + 2 * (
        player.armor_lost != 0 and not protected
    )
    total = player.health_lost + player.armor_lost + player.power_armor_lost
    if not total:  # quirk: the knockback is kept for the next hit
        return
    if player.priority < Priority.PAIN and self.model == PLAYER_MODEL:
        if not poses.is_ducked(self):
            world.campaign.pain_cycle = (world.campaign.pain_cycle + 1) % 3
        poses.strike_pose(self, poses.FLINCHES[world.campaign.pain_cycle])
    if world.time > self.pain_until and not protected:
        sound(self, CRIES[min(max(self.health, 0) // 25, 3)][world.roll() & 1], Channel.VOICE)
        self.pain_until = world.after(0.7)
    felt = max(total, 10)
    player.tint_alpha = clamp(player.tint_alpha + double(felt) * 0.01, 0.2, 0.6)
    white, red, green = player.armor_lost, player.health_lost, player.power_armor_lost
    player.tint = Vec3(white + red, white + green, white) * (1 / total)
    if player.knockback and self.health > 0:
        kick = min(max(float(abs(player.knockback)) * 100 / self.health, felt * 0.5), 50) * 0.3
        side = (player.hit_point - self.origin).unit()
        player.tilt = Vec3(-side.dot(basis.forward), 0, side.dot(basis.right)) * kick
        player.tilt_until = world.after(TILT_SECONDS)
    player.health_lost = player.armor_lost = player.power_armor_lost = player.knockback = 0


@rule
def blend_screen(self: Entity) -> None:
    player = self.player
    player.blend, player.blend_alpha = Vec3(0, 0, 0), 0
    around = contents(self.world, self.origin + player.eye_offset)
    player.underwater = around & Mask.LIQUID != 0
    if around & (Contents.SOLID | Contents.LAVA):
        _add_layer(player, Vec3(1, 0.3, 0), 0.6)
    elif around & Contents.SLIME:
        _add_layer(player, Vec3(0, 0.1, 0.05), 0.6)
    elif around & Contents.WATER:
        _add_layer(player, Vec3(0.5, 0.3, 0.2), 0.4)
    _blend_power(self)
    _add_layer(player, player.tint, player.tint_alpha)
    _add_layer(player, Vec3(0.85, 0.7, 0.3), player.pickup_alpha)
    player.tint_alpha = max(double(player.tint_alpha) - 0.06, 0)
    player.pickup_alpha = max(double(player.pickup_alpha) - 0.1, 0)


@inline
def power_shows(frames_left: int) -> bool:
    return frames_left > FADING_FRAMES or (frames_left > 0 and frames_left & 4 != 0)


@inline
def _blend_power(self: Entity) -> None:
    """Only the first of the active powers tints the screen and warns of its end."""
    player = self.player
    for until, colour, alpha, warning in (
        (player.quad_until, Vec3(0, 0, 1), 0.08, "items/damage2.wav"),
        (player.invulnerable_until, Vec3(1, 1, 0), 0.08, "items/protect2.wav"),
        (player.suit_until, Vec3(0, 1, 0), 0.08, "items/airout.wav"),
        (player.rebreather_until, Vec3(0.4, 1, 0.4), 0.04, "items/airout.wav"),
    ):
        frames_left = until - self.world.frame
        if frames_left == FADING_FRAMES:
            sound(self, warning, Channel.ITEM)
        if power_shows(frames_left):
            _add_layer(player, colour, alpha)
        if frames_left > 0:
            return


@rule
def _add_layer(player: Player, colour: Vec3, alpha: float) -> None:
    if alpha > 0:
        total = player.blend_alpha + (1 - player.blend_alpha) * alpha
        player.blend = colour.toward(player.blend, player.blend_alpha / total)
        player.blend_alpha = total
