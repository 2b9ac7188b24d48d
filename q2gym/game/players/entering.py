"""Joining the game, entering a level, spawning and leaving."""

from ...engine.angles import to_steps
from ...engine.contents import Mask
from ...engine.geometry import ZERO, Vec3
from ...engine.movement.footing import STANDING_BOX, STANDING_VIEW_HEIGHT
from ...engine.movement.grid import to_grid
from ...engine.movement.state import Int3, MoveFlag
from ...engine.space import Solid
from ...jit import inline, rule
from .. import ending
from ..combat.damage import clear_space
from ..items.taking import AMMO_KINDS
from ..report import flash, signal, tell
from ..slots import occupy
from ..state import (
    PLAYER_MODEL,
    Entity,
    Flag,
    Flash,
    ItemId,
    Life,
    Look,
    MatchFlag,
    Mode,
    MoveType,
    Player,
    Profile,
    Signal,
    World,
)
from ..weapons.cycle import switch_weapon
from . import turn
from .death import die, leave_body
from .liquids import BREATH_SECONDS
from .starts import choose_start, vacant_start

START_HEALTH = 100
MASS = 200
DEFAULT_FOV = 90
RESPAWN_TICKS = 14


@rule
def connect(self: Entity, profile: Profile) -> None:
    """Once for each game, before the player enters its first level."""
    _give_starting_kit(self)
    self.player.carried.profile = profile


@rule
def enter_all(world: World) -> None:
    """Those who are connected. Unlike in the original, no two take the same start."""
    for slot in range(1, world.settings.player_count + 1):
        if world.players[slot - 1].carried.max_health:
            world.assigned_start = vacant_start(world) if world.deathmatch else world.nobody
            enter(world.entities[slot])
    world.assigned_start = world.nobody


@rule
def enter(self: Entity) -> None:
    world, player = self.world, self.player
    occupy(self, self.slot, "player")
    _start_level_state(player)
    spawn(self)
    if world.ended_at and not world.deathmatch:
        ending.move_to_intermission(self)
    elif world.settings.player_count > 1:
        flash(self, Flash.LOGIN)
        tell(world.worldspawn, "{subject} entered the game", player.carried.profile.name)
    turn.finish_frame(self)


@rule
def disconnect(self: Entity) -> None:
    """Quirk: the entity's other fields stay, for whoever takes the slot next."""
    tell(self.world.worldspawn, "{subject} disconnected", self.player.carried.profile.name)
    flash(self, Flash.LOGOUT)
    self.unlink()
    self.model, self.solid, self.in_use, self.classname = "", Solid.NONE, False, "disconnected"


@rule
def respawn(self: Entity) -> None:
    """In single player the dead stay dead."""
    if self.world.settings.mode == Mode.SINGLE:
        return
    if self.move_type != MoveType.NOCLIP:
        leave_body(self)
    self.hidden = False
    spawn(self)
    signal(self, Signal.PLAYER_TELEPORT)
    hold_still(self)


@inline
def hold_still(self: Entity) -> None:
    """For a moment after appearing."""
    player = self.player
    player.move.flags, player.move.timer = MoveFlag.TELEPORT, RESPAWN_TICKS
    player.respawn_time = self.world.time


@rule
def spawn(self: Entity) -> None:
    world, player, spot = self.world, self.player, choose_start(self)
    _restore_carried(self)
    _forget(player)
    _reset_body(self)
    self.old_origin = self.origin = spot.origin.raised(9).raised(1)
    player.move.grid_origin = to_grid(self.origin)
    face(self, spot.angles)
    self.angles = player.view_angles = player.aim = Vec3(0, spot.angles.y, 0)
    fixed_fov = world.deathmatch and world.has(MatchFlag.FIXED_FOV)
    player.fov = DEFAULT_FOV if fixed_fov else player.carried.profile.fov or DEFAULT_FOV
    player.spectating = player.wants_to_spectate
    if player.spectating:
        self.move_type, self.solid, self.hidden = MoveType.NOCLIP, Solid.NONE, True
        self.link()
        return
    clear_space(self)
    self.link()
    player.pending_weapon = player.carried.weapon
    switch_weapon(self)


@rule
def face(self: Entity, angles: Vec3) -> None:
    """Turn the view to these angles, whatever angles the player's commands carry."""
    turned = angles - self.player.command_angles
    self.player.move.angle_offsets = Int3(
        to_steps(turned.x), to_steps(turned.y), to_steps(turned.z)
    )


@rule
def _give_starting_kit(self: Entity) -> None:
    world, carried = self.world, self.player.carried
    carried.clear()
    carried.weapon, carried.selected = world.item(ItemId.BLASTER), ItemId.BLASTER
    carried.inventory[ItemId.BLASTER] = 1
    carried.health = carried.max_health = START_HEALTH
    for index in AMMO_KINDS:
        carried.capacity[index] = world.item(index).capacities[0]


@inline
def _start_level_state(player: Player) -> None:
    player.score, player.entry_frame, player.command_angles = 0, player.entity.world.frame, ZERO
    player.on_entry = player.carried


@inline
def _restore_carried(self: Entity) -> None:
    world, player, carried = self.world, self.player, self.player.carried
    profile = carried.profile
    if world.deathmatch:
        connect(self, profile)
    elif world.coop:
        snapshot = player.on_entry
        snapshot.help_seen, snapshot.help_alert = carried.help_seen, carried.help_alert
        player.carried = snapshot
        carried.profile, carried.score = profile, max(carried.score, player.score)
    if carried.health <= 0:
        _give_starting_kit(self)  # quirk: this blanks the name too
    if world.coop:
        player.score = carried.score


@inline
def _forget(life: Life) -> None:
    life.clear()


@inline
def _reset_body(self: Entity) -> None:
    carried = self.player.carried
    self.health, self.max_health = carried.health, carried.max_health
    self.flags = (self.flags | carried.flags) & ~Flag.NO_KNOCKBACK
    self.mass, self.view_height, self.box = MASS, STANDING_VIEW_HEIGHT, STANDING_BOX
    self.solid, self.move_type, self.mask = Solid.BOX, MoveType.WALK, Mask.PLAYER
    self.damageable, self.dead, self.is_corpse, self.die = True, False, False, die
    self.velocity, self.water_level, self.water_contents = ZERO, 0, 0
    self.leave_ground()
    self.air_until = self.world.after(BREATH_SECONDS)
    self.model = self.second_model = PLAYER_MODEL
    self.skin, self.frame, self.look = self.slot - 1, 0, Look(0)
