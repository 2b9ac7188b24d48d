"""The raw commands that a `Game` is stepped with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .. import checks
from ..engine.angles import DEGREES_PER_STEP
from ..game.state import Button, Entity
from ..game.stepping import COMMAND_MILLISECONDS, COMMANDS_PER_STEP, MEASURE_LIGHT

MAX_SPEED = 32767
MAX_ANGLE = 1e6


@dataclass(frozen=True)
class Command:
    """25 ms of a player's input.

    Speeds are wishes, in units per second: the original's keys send 200, or 400 when running.
    `up` jumps if positive and crouches if negative. `pitch` and `yaw` are where to look, in the
    map's degrees (pitch grows downward, yaw to the left), and `None` keeps the view as it is.
    """

    forward: float = 0
    right: float = 0
    up: float = 0
    pitch: float | None = None
    yaw: float | None = None
    attack: bool = False

    def __post_init__(self) -> None:
        for name in ("forward", "right", "up"):
            checks.number(name, getattr(self, name), -MAX_SPEED, MAX_SPEED)
        if self.pitch is not None:
            checks.number("pitch", self.pitch, -90, 90)
        if self.yaw is not None:
            checks.number("yaw", self.yaw, -MAX_ANGLE, MAX_ANGLE)
        checks.flag("attack", self.attack)


Commands = Command | Sequence[Command] | None  # one player's: four, one held for all four, or none


def read_commands(given: Commands) -> Sequence[Command]:
    if given is None or isinstance(given, Command):
        return [given or Command()] * COMMANDS_PER_STEP
    meaning = f"a Command, or a list of {COMMANDS_PER_STEP}"
    commands = checks.several("a player's input", given, COMMANDS_PER_STEP, meaning)
    if not all(isinstance(each, Command) for each in commands):
        raise ValueError(f"a player's input must be {meaning}, not {given!r}")
    return commands


def raw_commands(player: Entity, commands: Sequence[Command]) -> list[tuple[int, ...]]:
    """Rows of `RawCommand`, whose angles are still to be cut to 16 bits."""
    offsets, previous = player.player.move.angle_offsets, player.player.command_angles
    pitch, yaw = _steps(previous.x), _steps(previous.y)
    rows: list[tuple[int, ...]] = []
    for each in commands:
        pitch = pitch if each.pitch is None else _steps(each.pitch) - offsets.x
        yaw = yaw if each.yaw is None else _steps(each.yaw) - offsets.y
        buttons = Button.ATTACK | Button.ANY if each.attack else 0
        speeds = int(each.forward), int(each.right), int(each.up)
        rows.append((COMMAND_MILLISECONDS, buttons, pitch, yaw, 0, *speeds, MEASURE_LIGHT))
    return rows


def _steps(degrees: float) -> int:
    return round(degrees / DEGREES_PER_STEP)
