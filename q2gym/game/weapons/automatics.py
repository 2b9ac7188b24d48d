"""The weapons that fire for as long as the trigger is held."""

import math

from ...engine.angles import basis_of
from ...engine.geometry import ONE, ZERO, Vec3
from ...jit import double, inline, rule
from ..combat.bullets import Lead, fire_lead
from ..combat.gibs import scatter
from ..combat.projectiles import fire_bolt
from ..players import poses
from ..report import sound
from ..state import Cause, Channel, Entity, Falloff, Flash, ItemId, Look, Weapon
from .cycle import dry_fire, holds_trigger, rounds_left, step_gun
from .guns import BOLT_SPEED
from .handling import finish_shot, muzzle_of, power, recoil, take_aim

MAX_CLIMB = 9
# The chaingun's frames.
SPIN_UP, TWO_BARRELS, LET_GO, FULL_SPEED, LOOP_END, SPIN_DOWN, STOPPED = 5, 10, 14, 15, 21, 22, 32
# The hyperblaster's.
FIRST_BOLT, WIND_DOWN = 6, 12


@rule
def _fire_machinegun(self: Entity) -> None:
    world, player = self.world, self.player
    if not holds_trigger(player):
        player.climb = 0
        player.gun_frame += 1
        return
    if rounds_left(player) < 1:
        player.gun_frame = MACHINEGUN.last_firing + 1
        dry_fire(self)
        return
    player.gun_frame = 4 if player.gun_frame == 5 else 5
    _rattle(self)
    player.weapon_kick = player.weapon_kick.with_x(player.climb * -1.5)
    if not world.deathmatch:
        player.climb = min(player.climb + 1, MAX_CLIMB)
    basis = basis_of(player.aim + player.weapon_kick)  # the one weapon whose kick spoils the aim
    muzzle = muzzle_of(self, basis, 0, 8)
    fire_lead(self, muzzle, basis.forward, Lead(8, 2, cause=Cause.MACHINEGUN).times(power(self)))
    finish_shot(self, muzzle, Flash.MACHINEGUN, rounds=1)
    poses.strike_pose(self, poses.ATTACK)
    self.frame += 1 - int(double(world.uniform()) + 0.25)


@rule
def _fire_chaingun(self: Entity) -> None:
    world, player = self.world, self.player
    if not _turn_barrels(self):
        return
    poses.strike_pose(self, poses.ATTACK)
    self.frame += 1 - (player.gun_frame & 1)
    doubled = player.gun_frame >= TWO_BARRELS and holds_trigger(player)
    rounds = min(3 if player.gun_frame >= FULL_SPEED else 2 if doubled else 1, rounds_left(player))
    if not rounds:
        dry_fire(self)
        return
    _rattle(self)
    bullet, muzzle = Lead(6 if world.deathmatch else 8, 2, cause=Cause.CHAINGUN), self.origin
    for _ in range(rounds):
        muzzle, aim = take_aim(self, 0, 7 + world.signed() * 4, world.signed() * 4)
        fire_lead(self, muzzle, aim, bullet.times(power(self)))
    finish_shot(self, muzzle, Flash.CHAINGUN + rounds - 1, rounds)


@inline
def _turn_barrels(self: Entity) -> bool:
    """Move the chaingun on a frame. Returns whether it still fires."""
    player, held = self.player, holds_trigger(self.player)
    if player.gun_frame == SPIN_UP:
        sound(self, "weapons/chngnu1a.wav", Channel.AUTO, Falloff.IDLE)
    if player.gun_frame == LET_GO and not held:
        player.gun_frame, player.weapon_sound = STOPPED, ""
        return False
    loops = player.gun_frame == LOOP_END and held and rounds_left(player) != 0
    player.gun_frame = FULL_SPEED if loops else player.gun_frame + 1
    player.weapon_sound = "weapons/chngnl1a.wav"
    if player.gun_frame == SPIN_DOWN:
        player.weapon_sound = ""
        sound(self, "weapons/chngnd1a.wav", Channel.AUTO, Falloff.IDLE)
    return True


@rule
def _fire_hyperblaster(self: Entity) -> None:
    player, held = self.player, holds_trigger(self.player)
    player.weapon_sound = "weapons/hyprbl1a.wav"
    if held and rounds_left(player):
        _fire_from_rotor(self)
    elif held:
        dry_fire(self)
    player.gun_frame += 1
    if player.gun_frame == WIND_DOWN and held and rounds_left(player):
        player.gun_frame = FIRST_BOLT
    elif player.gun_frame == WIND_DOWN:
        sound(self, "weapons/hyprbd1a.wav", Channel.AUTO)
        player.weapon_sound = ""


@inline
def _fire_from_rotor(self: Entity) -> None:
    position = self.player.gun_frame - FIRST_BOLT
    turn = float((position + 1) * 2 * math.pi / 6)
    muzzle, aim = take_aim(self, 24 + float(-4 * math.sin(turn)), 8, 4 * math.cos(turn))
    recoil(self, aim, 2, 1)
    damage = (15 if self.world.deathmatch else 20) * power(self)
    look = Look(0) if position % 3 else Look.HYPERBLASTER
    fire_bolt(self, muzzle, aim, damage, BOLT_SPEED, look, Cause.HYPERBLASTER)
    finish_shot(self, muzzle, Flash.HYPERBLASTER, rounds=1)
    poses.strike_pose(self, poses.ATTACK)


@inline
def _rattle(self: Entity) -> None:
    world = self.world
    self.player.weapon_shift = scatter(world, ZERO, ONE * 0.35)
    self.player.weapon_kick = Vec3(world.signed() * 0.7, world.signed() * 0.7, world.signed() * 0.7)


# fmt: off
MACHINEGUN = Weapon(
    "models/weapons/v_machn/tris.md2", held_model=4, step=step_gun,
    ammo=ItemId.BULLETS, ammo_per_shot=1,
    last_raising=3, last_firing=5, last_idle=45, last_lowering=49,
    action=_fire_machinegun, action_frames=(4, 5), pause_frames=(23,),
)
CHAINGUN = Weapon(
    "models/weapons/v_chain/tris.md2", held_model=5, step=step_gun,
    ammo=ItemId.BULLETS, ammo_per_shot=1,
    last_raising=4, last_firing=31, last_idle=61, last_lowering=64,
    action=_fire_chaingun, action_frames=tuple(range(SPIN_UP, SPIN_DOWN)),
    pause_frames=(38, 43, 51),
)
HYPERBLASTER = Weapon(
    "models/weapons/v_hyperb/tris.md2", held_model=9, step=step_gun,
    ammo=ItemId.CELLS, ammo_per_shot=1,
    last_raising=5, last_firing=20, last_idle=49, last_lowering=53,
    action=_fire_hyperblaster, action_frames=tuple(range(FIRST_BOLT, WIND_DOWN)),
)
# fmt: on
