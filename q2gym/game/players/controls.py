"""Controls: what an agent does in one step, turned into the step's four commands."""

from enum import IntEnum

from ...engine.angles import to_steps
from ...engine.geometry import wrap_int16
from ...jit import Array, Struct, inline, rule
from ..items.using import toggle_power_armor
from ..state import INVENTORY_SIZE, Button, Entity, Flag, Item, ItemId, Trait
from ..stepping import COMMAND_MILLISECONDS, COMMANDS_PER_STEP, MEASURE_LIGHT, Input, RawCommand

RUN_SPEED = 400  # what a key sends while running
PITCH_LIMIT = 89 * 65536 // 360
POWERUPS = (  # in the order in which they are used
    ItemId.QUAD_DAMAGE,
    ItemId.INVULNERABILITY,
    ItemId.ENVIRONMENT_SUIT,
    ItemId.REBREATHER,
    ItemId.SILENCER,
)


class Switch(IntEnum):
    """Other values of `Control.weapon` are an `ItemId`."""

    KEEP = 0
    NEXT = -1
    PREVIOUS = -2


class Control(Struct):
    """All are floats, so that a table of them is a plain matrix."""

    forward: float  # this and the next two are from -1 to 1
    right: float
    up: float  # jumps or swims up if positive, and crouches or dives if negative
    turn: float  # degrees to the right, spread over the step
    look: float  # degrees upward
    attack: float  # 0 or 1
    weapon: float
    use: float  # 0, 1 for the first power-up, or an `ItemId`


@rule
def make_choices(self: Entity, control: Control) -> None:
    """What a player would do at the console. A choice that is not open is ignored."""
    choice = int(control.weapon)
    if self.health <= 0:
        return
    if choice > 0:
        _select(self, self.world.item(choice))
    elif choice:
        _cycle(self, 1 if choice == Switch.NEXT else -1)
    if control.use > 1:
        item = self.world.item(int(control.use))
        if item.use and self.player.carried.inventory[item.index]:
            item.use(self, item)
    elif control.use:
        _use_powerup(self)


@rule
def write_commands(self: Entity, control: Control, input: Input) -> None:
    pitch, yaw = to_steps(self.player.command_angles.x), to_steps(self.player.command_angles.y)
    for number in range(COMMANDS_PER_STEP):
        share = (number + 1) / COMMANDS_PER_STEP
        _write_command(self, control, share, pitch, yaw, input.commands[number])


@rule
def write_each_command(self: Entity, controls: Array[Control], first: int, input: Input) -> None:
    """From four controls, each of which turns on from where the one before left off."""
    pitch, yaw = to_steps(self.player.command_angles.x), to_steps(self.player.command_angles.y)
    for number in range(COMMANDS_PER_STEP):
        command = input.commands[number]
        _write_command(self, controls[first + number], 1, pitch, yaw, command)
        pitch, yaw = command.pitch, command.yaw


@inline
def _write_command(
    self: Entity, control: Control, share: float, pitch: int, yaw: int, command: RawCommand
) -> None:
    """With a `share` of the control's turn, from the angles of an earlier command."""
    offset = self.player.move.angle_offsets.x
    tilted = wrap_int16(pitch + offset) - to_steps(control.look * share)
    command.pitch = max(-PITCH_LIMIT, min(tilted, PITCH_LIMIT)) - offset
    command.yaw, command.roll = yaw - to_steps(control.turn * share), 0
    command.forward = int(control.forward * RUN_SPEED)
    command.side, command.up = int(control.right * RUN_SPEED), int(control.up * RUN_SPEED)
    command.buttons = Button.ATTACK | Button.ANY if control.attack else 0
    command.milliseconds, command.light_level = COMMAND_MILLISECONDS, MEASURE_LIGHT


@rule
def _select(self: Entity, item: Item) -> bool:
    inventory, weapon = self.player.carried.inventory, item.weapon
    is_loaded = not weapon.ammo or inventory[weapon.ammo] >= weapon.ammo_per_shot
    if item.use and Trait.WEAPON in item.traits and inventory[item.index] and is_loaded:
        item.use(self, item)
        return True
    return False


@inline
def _cycle(self: Entity, step: int) -> None:
    held = (self.player.pending_weapon or self.player.carried.weapon).index
    for distance in range(1, INVENTORY_SIZE):
        if _select(self, self.world.item((held + step * distance) % INVENTORY_SIZE)):
            return


@inline
def _use_powerup(self: Entity) -> None:
    world, inventory = self.world, self.player.carried.inventory
    has_power_armor = inventory[ItemId.POWER_SCREEN] + inventory[ItemId.POWER_SHIELD] > 0
    if has_power_armor and inventory[ItemId.CELLS] and Flag.POWER_ARMOR not in self.flags:
        toggle_power_armor(self, world.item(ItemId.POWER_SHIELD))
        return
    for index in POWERUPS:
        item = world.item(index)
        if inventory[index] and item.use:
            item.use(self, item)
            return
