"""What happens to a player in each frame, apart from its commands."""

from ...engine.angles import basis_of, yaw_of
from ...engine.geometry import ZERO
from ...engine.movement.grid import to_grid
from ...jit import inline, rule
from ..state import TRAIL_LENGTH, Button, Entity, MatchFlag
from ..traces import sees
from ..weapons.cycle import step_weapon
from . import entering, feedback, poses, spectators, status, view
from .liquids import feel_liquids

SIDE_CHANGE_SECONDS = 5


@rule
def run_player_turn(self: Entity) -> None:
    world, player = self.world, self.player
    if world.ended_at:
        return
    changes_sides = world.deathmatch and player.spectating != player.wants_to_spectate
    if changes_sides and world.time - player.respawn_time >= SIDE_CHANGE_SECONDS:
        spectators.change_sides(self)
        return
    if player.stepped_early or player.spectating:
        player.stepped_early = False
    else:
        step_weapon(self)
    if self.dead:
        if _wants_to_respawn(self):
            entering.respawn(self)
            player.pressed = Button(0)
        return
    if not world.deathmatch:
        _extend_trail(self)
    player.pressed = Button(0)


@rule
def finish_frame(self: Entity) -> None:
    """Once everything has moved: what the player feels, sees and looks like."""
    player = self.player
    player.move.grid_origin, player.move.grid_velocity = (
        to_grid(self.origin),
        to_grid(self.velocity),
    )
    if self.world.ended_at:
        player.blend_alpha, player.fov = 0, entering.DEFAULT_FOV
        status.update_status(self)
        return
    basis = basis_of(player.aim)
    feel_liquids(self)
    view.lean_body(self, basis)
    bob = view.advance_bob(self)
    feedback.feel_landing(self)
    feedback.feel_damage(self, basis)
    view.place_eye(self, basis, bob)
    view.sway_gun(self, bob)
    feedback.blend_screen(self)
    status.update_status(self)
    view.tread(self, bob)
    status.update_appearance(self)
    poses.animate(self, moving=bob.speed != 0)
    player.old_velocity, player.old_view_angles = self.velocity, player.view_angles
    player.weapon_kick = player.weapon_shift = ZERO


@inline
def _wants_to_respawn(self: Entity) -> bool:
    """Quirk: any press since the player's last living turn counts."""
    world, player = self.world, self.player
    if world.time <= player.respawn_time:
        return False
    if world.deathmatch:
        return Button.ATTACK in player.pressed or world.has(MatchFlag.FORCE_RESPAWN)
    return player.pressed != 0


@inline
def _extend_trail(self: Entity) -> None:
    """Leave a marker for pursuers whenever the last one has gone out of sight."""
    world = self.world
    newest = world.trail[(world.trail_head - 1) % TRAIL_LENGTH]
    if not sees(self, newest):
        marker = world.trail[world.trail_head]
        marker.origin, marker.timer = self.origin, world.time
        marker.angles = marker.angles.with_y(yaw_of(self.origin - newest.origin))
        world.trail_head = (world.trail_head + 1) % TRAIL_LENGTH
