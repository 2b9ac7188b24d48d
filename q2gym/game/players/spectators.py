"""Spectators of a deathmatch, who fly about or look over a player's shoulder."""

from ...engine.angles import basis_of
from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...engine.movement.jumps import JUMP_KEY
from ...engine.movement.state import Command, Mode, MoveFlag
from ...jit import inline, rule
from ..report import centre_print, flash, tell
from ..slots import Players
from ..state import Button, Entity, Flash
from ..traces import trace_line
from . import entering
from .view import death_view

MAX_PITCH = 56
DISTANCE, MIN_HEIGHT, JUMP_HEIGHT, CLEARANCE = 30, 20, 16, 6


@rule
def change_sides(self: Entity) -> None:
    player, name = self.player, self.player.carried.profile.name
    player.score, self.hidden = 0, False
    entering.spawn(self)
    player.respawn_time = self.world.time
    if player.spectating:
        tell(self.world.worldspawn, "{subject} has moved to the sidelines", name)
    else:
        flash(self, Flash.LOGIN)
        entering.hold_still(self)
        tell(self.world.worldspawn, "{subject} joined the game", name)


@rule
def obey(self: Entity, command: Command) -> None:
    """Attack starts or stops chasing, and jump moves on to the next player."""
    player, move = self.player, self.player.move
    if Button.ATTACK in player.pressed:
        player.pressed = Button(0)
        if player.chased:
            player.chased = self.world.nobody
        else:
            chase_next(self, 1)
    if command.up < JUMP_KEY:
        move.unset(MoveFlag.JUMP_HELD)
    elif not move.has(MoveFlag.JUMP_HELD):
        move.set(MoveFlag.JUMP_HELD)
        chase_next(self, 1)


@rule
def chase_next(self: Entity, step: int) -> None:
    world, player = self.world, self.player
    count, current = world.settings.player_count, player.chased.slot
    player.chased = world.nobody
    for distance in range(1, count + 1):
        other = world.entities[(current - 1 + step * distance) % count + 1]
        if other.in_use and not other.player.spectating:
            player.chased = other
            _place_camera(self)
            return
    centre_print(self, "No other players to chase.")


@rule
def follow(chased: Entity) -> None:
    """Move the cameras of all who chase this player."""
    for chaser in Players(chased.world):
        target = chaser.player.chased
        if target and (not target.in_use or target.player.spectating):
            chase_next(chaser, 1)
        elif target == chased:
            _place_camera(chaser)


@rule
def _place_camera(self: Entity) -> None:
    player, target = self.player, self.player.chased
    aim, eye = target.player.aim, target.eye()
    forward = basis_of(aim.with_x(min(aim.x, MAX_PITCH))).forward
    wanted = eye - forward * DISTANCE
    wanted = wanted.with_z(max(wanted.z, target.origin.z + MIN_HEIGHT))
    wanted = wanted.raised(0 if target.ground else JUMP_HEIGHT)
    spot = trace_line(eye, wanted, Mask.SOLID, target).end + forward * 2
    self.origin = _keep_clear(_keep_clear(spot, CLEARANCE, target), -CLEARANCE, target)
    player.move.mode = Mode.DEAD if target.dead else Mode.FROZEN
    entering.face(self, aim)
    player.aim = aim
    player.view_angles = death_view(target.player) if target.dead else aim
    self.view_height = 0
    self.link()


@inline
def _keep_clear(spot: Vec3, reach: float, ignore: Entity) -> Vec3:
    trace = trace_line(spot, spot.raised(reach), Mask.SOLID, ignore)
    return trace.end.raised(-reach) if trace.fraction < 1 else spot
