"""The weapons that fire once for each pull."""

from ...engine.angles import basis_of
from ...engine.geometry import Vec3
from ...jit import double, rule
from ..combat.beams import fire_rail
from ..combat.bfg import fire_bfg
from ..combat.bullets import Lead, fire_lead
from ..combat.grenades import Lob, fire_grenade
from ..combat.noise import weapon_noise
from ..combat.projectiles import fire_bolt, fire_rocket
from ..state import Cause, Entity, Flash, ItemId, Look, Weapon
from .cycle import rounds_left, step_gun
from .handling import finish_shot, power, recoil, show_flash, spend, take_aim

BOLT_SPEED = 1000
SHOT = Lead(damage=4, knockback=8, cause=Cause.SHOTGUN, count=12, spread=500)
BARREL = Lead(damage=6, knockback=12, cause=Cause.SUPER_SHOTGUN, count=10, spread=1000)
PUMP_FRAME = 9
BFG_CHARGE_FRAME = 9


@rule
def _fire_blaster(self: Entity) -> None:
    muzzle, aim = take_aim(self, 24, 8)
    recoil(self, aim, 2, 1)
    damage = 15 if self.world.deathmatch else 10
    fire_bolt(self, muzzle, aim, damage * power(self), BOLT_SPEED, Look.BLASTER)
    finish_shot(self, muzzle, Flash.BLASTER, rounds=0)
    self.player.gun_frame += 1


@rule
def _fire_shotgun(self: Entity) -> None:
    if self.player.gun_frame != PUMP_FRAME:
        muzzle, aim = take_aim(self, 0, 8)
        recoil(self, aim, 2, 2)
        fire_lead(self, muzzle, aim, SHOT.times(power(self)))
        finish_shot(self, muzzle, Flash.SHOTGUN, rounds=1)
    self.player.gun_frame += 1


@rule
def _fire_super_shotgun(self: Entity) -> None:
    muzzle, aim = take_aim(self, 0, 8)
    recoil(self, aim, 2, 2)
    for degrees in (-5, 5):
        angles = self.player.aim + Vec3(0, degrees, 0)
        fire_lead(self, muzzle, basis_of(angles).forward, BARREL.times(power(self)))
    finish_shot(self, muzzle, Flash.SUPER_SHOTGUN, rounds=2)
    self.player.gun_frame += 1


@rule
def _fire_grenade_launcher(self: Entity) -> None:
    muzzle, aim = take_aim(self, 8, 8)
    recoil(self, aim, 2, 1)
    fire_grenade(self, muzzle, aim, Lob(120 * power(self), radius=160, speed=600, fuse=2.5))
    finish_shot(self, muzzle, Flash.GRENADE, rounds=1)
    self.player.gun_frame += 1


@rule
def _fire_rocket_launcher(self: Entity) -> None:
    direct = (100 + int(double(self.world.uniform()) * 20)) * power(self)
    muzzle, aim = take_aim(self, 8, 8)
    recoil(self, aim, 2, 1)
    fire_rocket(self, muzzle, aim, 650, direct, strength=120 * power(self), radius=120)
    finish_shot(self, muzzle, Flash.ROCKET, rounds=1)
    self.player.gun_frame += 1


@rule
def _fire_railgun(self: Entity) -> None:
    damage, knockback = (100, 200) if self.world.deathmatch else (150, 250)
    muzzle, aim = take_aim(self, 0, 7)
    recoil(self, aim, 3, 3)
    fire_rail(self, muzzle, aim, damage * power(self), knockback * power(self))
    finish_shot(self, muzzle, Flash.RAILGUN, rounds=1)
    self.player.gun_frame += 1


@rule
def _fire_bfg(self: Entity) -> None:
    world, player = self.world, self.player
    if player.gun_frame == BFG_CHARGE_FRAME:
        show_flash(self, Flash.BFG)
        weapon_noise(self, self.origin)
    elif rounds_left(player) >= BFG10K.ammo_per_shot:  # power armour may have drained them
        muzzle, aim = take_aim(self, 8, 8)
        player.weapon_shift = aim * -2
        player.tilt, player.tilt_until = Vec3(-40, 0, world.signed() * 8), world.after(0.5)
        damage = 200 if world.deathmatch else 500
        fire_bfg(self, muzzle, aim, 400, strength=damage * power(self), radius=1000)
        weapon_noise(self, muzzle)
        spend(self, BFG10K.ammo_per_shot)
    player.gun_frame += 1


# fmt: off
BLASTER = Weapon(
    "models/weapons/v_blast/tris.md2", held_model=1, step=step_gun,
    last_raising=4, last_firing=8, last_idle=52, last_lowering=55,
    action=_fire_blaster, action_frames=(5,), pause_frames=(19, 32),
)
SHOTGUN = Weapon(
    "models/weapons/v_shotg/tris.md2", held_model=2, step=step_gun,
    ammo=ItemId.SHELLS, ammo_per_shot=1,
    last_raising=7, last_firing=18, last_idle=36, last_lowering=39,
    action=_fire_shotgun, action_frames=(8, PUMP_FRAME), pause_frames=(22, 28, 34),
)
SUPER_SHOTGUN = Weapon(
    "models/weapons/v_shotg2/tris.md2", held_model=3, step=step_gun,
    ammo=ItemId.SHELLS, ammo_per_shot=2,
    last_raising=6, last_firing=17, last_idle=57, last_lowering=61,
    action=_fire_super_shotgun, action_frames=(7,), pause_frames=(29, 42),
)
GRENADE_LAUNCHER = Weapon(
    "models/weapons/v_launch/tris.md2", held_model=7, step=step_gun,
    ammo=ItemId.GRENADES, ammo_per_shot=1,
    last_raising=5, last_firing=16, last_idle=59, last_lowering=64,
    action=_fire_grenade_launcher, action_frames=(6,), pause_frames=(34, 51),
)
ROCKET_LAUNCHER = Weapon(
    "models/weapons/v_rocket/tris.md2", held_model=8, step=step_gun,
    ammo=ItemId.ROCKETS, ammo_per_shot=1,
    last_raising=4, last_firing=12, last_idle=50, last_lowering=54,
    action=_fire_rocket_launcher, action_frames=(5,), pause_frames=(25, 33, 42),
)
RAILGUN = Weapon(
    "models/weapons/v_rail/tris.md2", held_model=10, step=step_gun,
    ammo=ItemId.SLUGS, ammo_per_shot=1,
    last_raising=3, last_firing=18, last_idle=56, last_lowering=61,
    action=_fire_railgun, action_frames=(4,), hum="weapons/rg_hum.wav",
)
BFG10K = Weapon(
    "models/weapons/v_bfg/tris.md2", held_model=11, step=step_gun,
    ammo=ItemId.CELLS, ammo_per_shot=50,
    last_raising=8, last_firing=32, last_idle=55, last_lowering=58,
    action=_fire_bfg, action_frames=(BFG_CHARGE_FRAME, 17), pause_frames=(39, 45, 50),
    hum="weapons/bfg_hum.wav",
)
# fmt: on
