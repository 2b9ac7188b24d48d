"""A step: four commands of 25 ms from each player, and then one frame."""

from typing import Annotated

from ..engine.movement.state import Command, Int3
from ..jit import Array, Short, Struct, inline, rule
from .frame import run_frame
from .light_styles import light_level_of
from .players.commands import run_command
from .slots import Players
from .state import Button, Entity, World

COMMANDS_PER_STEP = 4
COMMAND_MILLISECONDS = 25
MEASURE_LIGHT = -1


class RawCommand(Struct):
    """What the original's client sends."""

    milliseconds: Short
    buttons: Short
    pitch: Short  # 65536 to a turn, and added to the player's angle offsets
    yaw: Short
    roll: Short
    forward: Short  # units per second
    side: Short
    up: Short
    light_level: Short  # or `MEASURE_LIGHT`


class Input(Struct):
    """One player's part in a step."""

    commands: Annotated[Array[RawCommand], COMMANDS_PER_STEP]


@rule
def play_step(world: World, inputs: Array[Input]) -> None:
    """`inputs` has an entry for each player's slot. Players alternate, command by command."""
    world.step += 1
    for number in range(COMMANDS_PER_STEP):
        for player in Players(world):
            _obey(player, inputs[player.slot - 1].commands[number], is_first=number == 0)
    run_frame(world)
    close_step(world)


@rule
def close_step(world: World) -> None:
    """What has been reported since the last step now counts as this one's."""
    world.first_event, world.last_event = world.last_event, world.event_count


@inline
def _obey(player: Entity, raw: RawCommand, is_first: bool) -> None:
    light_level = raw.light_level
    if light_level == MEASURE_LIGHT:  # once a step is enough, since monsters look once
        matters = is_first and not player.world.deathmatch
        light_level = light_level_of(player) if matters else player.light_level
    angles = Int3(raw.pitch, raw.yaw, raw.roll)
    command = Command(raw.milliseconds, angles, raw.forward, raw.side, raw.up)
    run_command(player, command, Button(raw.buttons), light_level)
