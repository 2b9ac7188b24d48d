"""What every shot from a player's weapon involves."""

from ...engine.angles import Basis, basis_of
from ...engine.geometry import Vec3
from ...jit import inline, rule
from ..combat.noise import weapon_noise
from ..report import flash
from ..state import Entity, Flash, Hand, MatchFlag

GUN_DROP = 8  # below the eye
QUAD = 4


@rule
def muzzle_of(self: Entity, basis: Basis, ahead: float, right: float, up: float = 0) -> Vec3:
    """Shots fly parallel to the view from here: they do not converge on the crosshair."""
    hand = self.player.carried.profile.hand
    right = -right if hand == Hand.LEFT else 0 if hand == Hand.CENTRE else right
    return basis.offset(self.origin, Vec3(ahead, right, up + (self.view_height - GUN_DROP)))


@rule
def take_aim(self: Entity, ahead: float, right: float, up: float = 0) -> tuple[Vec3, Vec3]:
    """The muzzle and the direction."""
    basis = basis_of(self.player.aim)
    return muzzle_of(self, basis, ahead, right, up), basis.forward


@inline
def power(self: Entity) -> int:
    """What damage is multiplied by."""
    return QUAD if self.world.campaign.quad_noted else 1


@inline
def recoil(self: Entity, aim: Vec3, back: float, up: float) -> None:
    """Kick the view for one frame. The aim is not affected."""
    self.player.weapon_shift = aim * -back
    self.player.weapon_kick = self.player.weapon_kick.with_x(-up)


@rule
def show_flash(self: Entity, number: int) -> None:
    flash(self, number + (Flash.SILENCED if self.player.silenced else 0))


@rule
def finish_shot(self: Entity, muzzle: Vec3, number: int, rounds: int) -> None:
    show_flash(self, number)
    weapon_noise(self, muzzle)
    spend(self, rounds)


@inline
def spend(self: Entity, rounds: int) -> None:
    if not self.world.has(MatchFlag.INFINITE_AMMO):
        self.player.carried.inventory[self.player.ammo] -= rounds
