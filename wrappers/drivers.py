"""Drivers turn a person's hands into one step's action, and say where the eye is meanwhile."""

from __future__ import annotations

from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..envs.actions import ActionSet
from ..game.stepping import COMMAND_MILLISECONDS, COMMANDS_PER_STEP
from ..runtime.batch import CONTROLS
from ..runtime.game import Game
from ..runtime.prediction import Predictor
from .hands import MAX_TURN, Hands

Outlook = tuple[NDArray[Any], tuple[float, float]]  # the body's origin, and the pitch and the yaw

TURN, LOOK, USE = map(CONTROLS.index, ("turn", "look", "use"))
COMMAND = COMMAND_MILLISECONDS / 1000  # seconds
STEP = COMMANDS_PER_STEP * COMMAND
MAX_PITCH = 89
LONGEST_GLIDE = 128  # units on an axis in 100 ms; more is a teleport, which is a cut
STAIRS = 8, 20  # the rises that the eye follows over a step's time, and not at once


class Driver:
    """For any action set. The mouse turns the view at once, but the body is shown a step late."""

    def __init__(
        self, game: Game, player: int, hands: Hands, actions: ActionSet, frame_skip: int
    ) -> None:
        self._game, self._player, self._hands = game, player, hands
        self._actions, self._frame_skip = actions, frame_skip
        self.period = STEP * frame_skip
        self._lag = np.zeros(3)  # of the shown origin, as the step begins
        self._expected = np.zeros(3)  # the origin that is shown as it ends
        utmost = np.zeros((4, len(CONTROLS)), np.float32)
        utmost[range(4), (TURN, TURN, LOOK, LOOK)] = -MAX_TURN, MAX_TURN, -MAX_TURN, MAX_TURN
        turns = np.array([self._turn_of(action) for action in actions.nearest(utmost)])
        self._reach = 2 * turns.min(axis=0), 2 * turns.max(axis=0)  # how far the view may lead

    def cut(self) -> None:
        """The game has been reset or restored."""
        self._lag[:] = 0
        self._hands.forget()

    def after_step(self) -> None:
        lag = self._expected - self._origin()
        self._lag = lag * (abs(lag).max() < LONGEST_GLIDE * self._frame_skip)

    def follow(self, elapsed: float) -> Outlook:
        """`elapsed` is in seconds, since the step began."""
        hands, aim = self._hands, self._game._player_record(self._player).player.aim
        turn, look = np.clip((hands.turn, hands.look), *self._reach).tolist()
        pitch = max(-MAX_PITCH, min(aim.x - look, MAX_PITCH))
        hands.turn, hands.look = turn, aim.x - pitch
        return self._origin() + self._lag * (1 - elapsed / self.period), (pitch, aim.y - turn)

    def action(self) -> Any:
        """The nearest to what is wanted. The rest of a turn is kept for later steps."""
        self.follow(self.period)
        wanted = self._hands.row()
        wanted[[TURN, LOOK]] /= self._frame_skip
        wanted[USE] = wanted[USE] if self._actions.parts > 1 else min(wanted[USE], 1)
        action = self._actions.nearest(wanted[None])[0]
        self._hands.spend(*self._turn_of(action))
        self._expected = self._origin()
        return action

    def _origin(self) -> NDArray[Any]:
        return np.array(astuple(self._game._player_record(self._player).origin))

    def _turn_of(self, action: Any) -> list[float]:
        rows = self._actions.controls(action, ()).reshape(-1, len(CONTROLS))
        turn: list[float] = (rows[:, [TURN, LOOK]].sum(axis=0) * self._frame_skip).tolist()
        return turn


class RawDriver(Driver):
    """For raw actions, a frame at a time. Each command is shown while it is being given.

    What could not be predicted, such as a lift's motion or a blow, is blended in over a step.
    """

    def __init__(self, game: Game, player: int, hands: Hands, actions: ActionSet) -> None:
        super().__init__(game, player, hands, actions, frame_skip=1)
        self._predictor = Predictor(game, player)
        self._rows = np.zeros((COMMANDS_PER_STEP, len(CONTROLS)), np.float32)
        self._given = 0  # rows that are final
        self._rises = np.zeros(2 * COMMANDS_PER_STEP)  # of stairs, in the last step and in this

    def cut(self) -> None:
        super().cut()
        self._given, self._rises[:] = 0, 0

    def follow(self, elapsed: float) -> Outlook:
        number = min(int(elapsed / COMMAND), COMMANDS_PER_STEP - 1)
        self._give(number)
        number = self._given
        self._rows[number] = self._hands.row()
        origins, angles = self._forecast()
        before, after = origins[number : number + 2]
        is_cut = abs(after - before).max() > LONGEST_GLIDE
        origin = after if is_cut else before + (after - before) * (elapsed / COMMAND - number)
        ages = elapsed - COMMAND * np.arange(-COMMANDS_PER_STEP, COMMANDS_PER_STEP)
        sunk = self._rises @ ((ages / COMMAND).clip(0, 1) - (ages / STEP).clip(0, 1))
        origin = origin + self._lag * (1 - elapsed / STEP) - (0, 0, sunk)
        return origin, tuple(angles[number + 1].tolist())

    def action(self) -> Any:
        self._give(COMMANDS_PER_STEP)
        self._expected = self._forecast()[0][-1]
        self._given, self._rises = 0, np.roll(self._rises, COMMANDS_PER_STEP)
        return self._rows.copy()

    def _give(self, count: int) -> None:
        for number in range(self._given, count):
            self._rows[number] = row = self._hands.row()
            self._hands.spend(float(row[TURN]), float(row[LOOK]))
            self._given += 1

    def _forecast(self) -> tuple[NDArray[Any], NDArray[Any]]:
        origins, angles, on_ground = self._predictor.forecast(self._rows)
        rises = np.diff(origins[:, 2]) * on_ground[1:]
        self._rises[COMMANDS_PER_STEP:] = rises * (rises >= STAIRS[0]) * (rises < STAIRS[1])
        return origins, angles
