"""How the eye and the gun move with the body. None of it affects the aim."""

import math

from ...engine.angles import Basis
from ...engine.geometry import ZERO, Vec3, clamp
from ...jit import Value, double, inline, rule
from ..report import signal
from ..state import Entity, Player, Signal
from .poses import is_ducked

TILT_SECONDS, DIP_SECONDS = 0.5, 0.3
LEAN_SPEED, LEAN_ANGLE = 200, 2
RUN_PITCH, RUN_ROLL = 0.002, 0.005  # degrees for each unit per second
BOB_TILT, BOB_RISE, MAX_BOB_RISE = 0.002, 0.005, 6
LOWEST_EYE, HIGHEST_EYE = Vec3(-14, -14, -22), Vec3(14, 14, 30)
FOOTSTEP_SPEED = 225


class Bob(Value):
    speed: float  # horizontal
    cycle: int  # one for each footfall
    swing: float  # from 0 to 1

    @inline
    def sway(self) -> float:
        """The swing, to alternate sides."""
        return -self.swing if self.cycle & 1 else self.swing


@inline
def death_view(player: Player) -> Vec3:
    return Vec3(-15, player.killer_yaw, 40)


@rule
def lean_body(self: Entity, basis: Basis) -> None:
    aim, sideways = self.player.aim, self.velocity.dot(basis.right)
    lean = min(abs(sideways), LEAN_SPEED) * LEAN_ANGLE / LEAN_SPEED
    pitch = aim.x - 360 if aim.x > 180 else aim.x
    self.angles = Vec3(pitch / 3, aim.y, 4 * (-lean if sideways < 0 else lean))


@rule
def advance_bob(self: Entity) -> Bob:
    player, campaign, speed = self.player, self.world.campaign, self.velocity.with_z(0).length()
    if speed < 5:
        campaign.bob_rate = player.bob_clock = 0
    elif self.ground:
        campaign.bob_rate = 0.25 if speed > 210 else 0.125 if speed > 100 else 0.0625
    player.bob_clock += campaign.bob_rate
    phase = player.bob_clock * (4 if is_ducked(self) else 1)
    return Bob(speed, int(phase), abs(math.sin(double(phase) * math.pi)))


@rule
def place_eye(self: Entity, basis: Basis, bob: Bob) -> None:
    player, time = self.player, self.world.time
    dip = max((player.dip_until - time) / DIP_SECONDS, 0) * player.dip
    if self.dead:
        player.kick_angles, player.view_angles = ZERO, death_view(player)
    else:
        if player.tilt_until < time:
            player.tilt = ZERO
        tilt = player.tilt * ((player.tilt_until - time) / TILT_SECONDS)
        rocking = BOB_TILT * bob.speed * (6 if is_ducked(self) else 1)
        pitch = dip + self.velocity.dot(basis.forward) * RUN_PITCH + bob.swing * rocking
        roll = self.velocity.dot(basis.right) * RUN_ROLL + bob.sway() * rocking
        player.kick_angles = player.weapon_kick + tilt + Vec3(pitch, 0, roll)
    height = self.view_height - dip * 0.4 + min(bob.swing * bob.speed * BOB_RISE, MAX_BOB_RISE)
    player.eye_offset = player.weapon_shift.raised(height).clamped(LOWEST_EYE, HIGHEST_EYE)


@rule
def sway_gun(self: Entity, bob: Bob) -> None:
    """The gun swings with the stride, and lags behind a turn."""
    player = self.player
    stride = Vec3(bob.swing * 0.005, bob.sway() * 0.01, bob.sway() * 0.005) * bob.speed
    turned = player.old_view_angles - player.view_angles
    pitch, yaw, roll = _lag(turned.x), _lag(turned.y), _lag(turned.z)
    player.gun_angles = stride + Vec3(0.2 * pitch, 0.2 * yaw, 0.2 * roll + 0.1 * yaw)


@rule
def tread(self: Entity, bob: Bob) -> None:
    foot_falls = int(self.player.bob_clock + self.world.campaign.bob_rate) != bob.cycle
    if foot_falls and self.ground and bob.speed > FOOTSTEP_SPEED and not self.current_signal():
        signal(self, Signal.FOOTSTEP)


@inline
def _lag(degrees: float) -> float:
    degrees = degrees - 360 if degrees > 180 else degrees + 360 if degrees < -180 else degrees
    return clamp(degrees, -45, 45)
