"""Where a player's next commands will take it, tried out on a copy of the game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.movement.state import Command, Int3
from ..game.catalogue import link_game
from ..game.players.commands import run_command
from ..game.players.controls import Control, write_each_command
from ..game.state import Button, World
from ..game.stepping import COMMANDS_PER_STEP, Input
from ..jit import Array, Struct, allocate_worlds, array_of, dtype_of, prepare, rule
from .batch import CONTROLS
from .game import Game
from .session import Session


class Stop(Struct):
    """A player after a command. All are floats, so that a table of them is a plain matrix."""

    x: float
    y: float
    z: float
    pitch: float
    yaw: float
    on_ground: float


class Forecast(NamedTuple):
    """With a row for the present, and one after each command."""

    origins: NDArray[np.float32]
    angles: NDArray[np.float32]  # pitch and yaw
    on_ground: NDArray[np.float32]


@rule
def try_commands(
    world: World, slot: int, controls: Array[Control], input: Input, stops: Array[Stop]
) -> None:
    """Triggers work as they will, but nobody else moves."""
    player = world.entities[slot]
    write_each_command(player, controls, 0, input)
    for number in range(COMMANDS_PER_STEP + 1):
        if number:
            raw = input.commands[number - 1]
            angles = Int3(raw.pitch, raw.yaw, raw.roll)
            command = Command(raw.milliseconds, angles, raw.forward, raw.side, raw.up)
            run_command(player, command, Button(raw.buttons), player.light_level)
        stop, origin, view = stops[number], player.origin, player.player.view_angles
        stop.x, stop.y, stop.z, stop.pitch, stop.yaw = origin.x, origin.y, origin.z, view.x, view.y
        stop.on_ground = float(player.player.move.has_ground)


class Predictor:
    def __init__(self, game: Game, player: int = 0) -> None:
        link_game(try_commands)
        self._game, self._copy = game, Session(allocate_worlds(World, 1)[0])
        self._controls = np.zeros((COMMANDS_PER_STEP, len(CONTROLS)), np.float32)
        self._stops = np.zeros((COMMANDS_PER_STEP + 1, dtype_of(Stop).itemsize // 4), np.float32)
        self._try = prepare(
            try_commands,
            self._copy.world,
            player + 1,
            array_of(self._controls.reshape(-1).view(dtype_of(Control))),
            Input(),
            array_of(self._stops.reshape(-1).view(dtype_of(Stop))),
        )

    def forecast(self, controls: NDArray[np.float32]) -> Forecast:
        """For a raw action: a row of controls for each of the step's commands."""
        self._copy.restore(self._game._session.snapshot())
        self._controls[:] = controls
        self._try()
        stops = self._stops.copy()
        return Forecast(stops[:, :3], stops[:, 3:5], stops[:, 5])
