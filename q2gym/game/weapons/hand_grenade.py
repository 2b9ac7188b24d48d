"""Hand grenades. The fuse burns from the moment the arm is back, thrown or not."""

from ...jit import double, inline, rule
from ..combat.grenades import Lob, throw_grenade
from ..players import poses
from ..report import sound
from ..state import PLAYER_MODEL, Channel, Entity, ItemId, Phase, Weapon
from . import cycle
from .handling import power, spend, take_aim

PIN, COCKED, RELEASE, EMPTY_HANDED, FIRST_IDLE = 5, 11, 12, 15, 16  # gun frames
FUSE, GRACE = 3.0, 0.2  # seconds
SLOWEST, FASTEST = 400, 800  # the longer it is held, the faster it flies


@rule
def throw(self: Entity, held_too_long: bool) -> None:
    world, player = self.world, self.player
    muzzle, aim = take_aim(self, 8, 8)
    fuse = player.grenade_deadline - world.time
    speed = int(SLOWEST + (FUSE - double(fuse)) * ((FASTEST - SLOWEST) / FUSE))
    throw_grenade(self, muzzle, aim, Lob(125 * power(self), 165, speed, fuse), held_too_long)
    spend(self, 1)
    player.grenade_deadline = world.after(1)
    if self.health > 0 and not self.dead and self.model == PLAYER_MODEL:
        poses.strike_throwing_pose(self)


@rule
def _step(self: Entity) -> None:
    player = self.player
    if player.phase == Phase.RAISING:
        player.phase, player.gun_frame = Phase.READY, FIRST_IDLE
    elif player.phase == Phase.FIRING:
        _swing(self)
    elif player.pending_weapon:
        cycle.switch_weapon(self)
    elif cycle.pull_trigger(player):
        if cycle.rounds_left(player):
            player.phase, player.gun_frame, player.grenade_deadline = Phase.FIRING, 1, 0
        else:
            cycle.dry_fire(self)
    elif not cycle.lingers(self, GRENADES):
        player.gun_frame = (
            player.gun_frame + 1 if player.gun_frame < GRENADES.last_idle else FIRST_IDLE
        )


@inline
def _swing(self: Entity) -> None:
    player = self.player
    if player.gun_frame == PIN:
        sound(self, "weapons/hgrena1b.wav", Channel.WEAPON)
    if player.gun_frame == COCKED and _keeps_holding(self):
        return
    if player.gun_frame == RELEASE:
        player.weapon_sound = ""
        throw(self, held_too_long=False)
    if player.gun_frame == EMPTY_HANDED and self.world.time < player.grenade_deadline:
        return
    player.gun_frame += 1
    if player.gun_frame == FIRST_IDLE:
        player.phase, player.grenade_deadline = Phase.READY, 0


@inline
def _keeps_holding(self: Entity) -> bool:
    world, player = self.world, self.player
    if not player.grenade_deadline:
        player.grenade_deadline = double(world.time) + FUSE + GRACE
        player.weapon_sound = "weapons/hgrenc1b.wav"
    if not player.grenade_blown and world.time >= player.grenade_deadline:
        player.weapon_sound = ""
        throw(self, held_too_long=True)
        player.grenade_blown = True
    if cycle.holds_trigger(player):
        return True
    if player.grenade_blown and world.time >= player.grenade_deadline:
        player.gun_frame, player.grenade_blown = EMPTY_HANDED, False
    return player.grenade_blown


GRENADES = Weapon(
    "models/weapons/v_handgr/tris.md2",
    held_model=6,
    step=_step,
    ammo=ItemId.GRENADES,
    ammo_per_shot=1,
    last_idle=48,
    pause_frames=(29, 34, 39, 48),
)
