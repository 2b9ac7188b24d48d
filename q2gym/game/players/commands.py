"""A player's command: a slice of time with the keys and the view that go with it."""

from ...engine.angles import to_degrees
from ...engine.contents import Mask
from ...engine.geometry import Vec3
from ...engine.movement import commands as movement
from ...engine.movement.grid import from_grid, to_grid
from ...engine.movement.jumps import JUMP_KEY
from ...engine.movement.state import Command, Mode
from ...jit import double, inline, rule
from ..combat.noise import body_noise
from ..physics.basics import touch_triggers
from ..report import sound
from ..state import NO_CONTACT, PLAYER_MODEL, Button, Channel, Entity, MoveType
from ..weapons.cycle import step_weapon
from . import spectators
from .view import death_view

MIN_INTERMISSION = 5.0  # seconds


@rule
def run_command(self: Entity, command: Command, buttons: Button, light_level: int) -> None:
    """`light_level` is how well lit the player is, which the original leaves to the client."""
    world, player = self.world, self.player
    world.acting = self
    if world.ended_at:
        player.move.mode = Mode.FROZEN
        if world.time > double(world.ended_at) + MIN_INTERMISSION and Button.ANY in buttons:
            world.leaving = True
        return
    angles = command.angles
    player.command_angles = Vec3(to_degrees(angles.x), to_degrees(angles.y), to_degrees(angles.z))
    if not player.chased:
        _move(self, command)
        _touch_surroundings(self)
    player.pressed |= buttons & ~player.buttons
    player.buttons, self.light_level = buttons, light_level
    if player.spectating:
        spectators.obey(self, command)
    elif Button.ATTACK in player.pressed and not player.stepped_early:
        player.stepped_early = True  # so that a shot leaves when the key goes down
        step_weapon(self)
    if world.deathmatch:
        spectators.follow(self)


@inline
def _move(self: Entity, command: Command) -> None:
    world, player, move = self.world, self.player, self.player.move
    move.body, move.mode, move.gravity = self, _mode_of(self), int(world.gravity)
    move.grid_origin, move.grid_velocity = to_grid(self.origin), to_grid(self.velocity)
    move.mask = Mask.PLAYER if self.health > 0 else Mask.DEAD_PLAYER
    move.air_control = world.deathmatch and world.settings.air_control
    movement.run_command(world.space, move, command)
    self.origin, self.velocity = from_grid(move.grid_origin), from_grid(move.grid_velocity)
    self.box, self.view_height = move.box, move.view_height
    if self.ground and not move.has_ground and move.command.up >= JUMP_KEY and not move.water_level:
        sound(self, "*jump1.wav", Channel.VOICE)
        body_noise(self, self.origin)
    self.water_level, self.water_contents = move.water_level, move.water_contents
    self.stand_on(world.entities[move.ground_slot] if move.has_ground else world.nobody)
    if self.dead:
        player.view_angles = death_view(player)
    else:
        player.aim = player.view_angles = move.view_angles
    self.link()


@inline
def _mode_of(self: Entity) -> Mode:
    if self.move_type == MoveType.NOCLIP:
        return Mode.SPECTATOR
    if self.model != PLAYER_MODEL:
        return Mode.GIB
    return Mode.DEAD if self.dead else Mode.NORMAL


@inline
def _touch_surroundings(self: Entity) -> None:
    """What it ran into or stands on is touched once, in the order in which it was met."""
    move = self.player.move
    if self.move_type != MoveType.NOCLIP:
        touch_triggers(self)
    for index in range(move.touch_count):
        other, is_repeat = self.world.entities[move.touched[index]], False
        if other.touch:
            for earlier in range(index):
                is_repeat |= move.touched[earlier] == move.touched[index]
            if not is_repeat:
                other.touch(other, self, NO_CONTACT)
