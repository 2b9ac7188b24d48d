"""A person's keys and mouse, gathered into rows of controls."""

from __future__ import annotations

from collections import deque

import numpy as np

from ..envs.actions import Controls
from ..game.players.controls import Switch
from ..runtime.batch import CONTROLS
from ..runtime.status import WEAPONS
from .bindings import KEYS, USES, Bindings

DEGREES_PER_COUNT = 0.022  # of the mouse, at a sensitivity of 1
KEY_TURN, KEY_LOOK, HURRY = 140, 150, 1.5  # degrees a second, and the factor of `+speed`
WALK = 0.5
MAX_TURN = 180  # degrees in a row
MAX_CHOICES = 8  # that wait for a row
CYCLES = {"weapnext": Switch.NEXT, "weapprev": Switch.PREVIOUS}


class Hands:
    """A press counts for at least one row, however short it was."""

    def __init__(self, bindings: Bindings) -> None:
        self._commands = {KEYS[key]: command for key, command in bindings.commands.items()}
        self._settings = bindings.settings
        self._held: dict[int, str] = {}  # by scancode
        self._tapped: set[str] = set()
        self._choices: deque[tuple[str, int]] = deque(maxlen=MAX_CHOICES)  # a control, and a value
        self.turn = self.look = 0.0  # degrees to the right and upward, that the game is yet to get

    def command_of(self, key: int) -> str:
        return self._commands.get(key, "")

    def press(self, key: int) -> None:
        command = self.command_of(key)
        if command.startswith("+"):
            self._held[key] = command
            self._tapped.add(command)
        elif command in CYCLES:
            self._choices.append(("weapon", CYCLES[command]))
        elif command in USES:
            self.use(USES[command])

    def release(self, key: int) -> None:
        self._held.pop(key, None)

    def use(self, item: int) -> None:
        self._choices.append(("weapon" if item in WEAPONS else "use", item))

    def move_mouse(self, right: float, down: float) -> None:
        scale = DEGREES_PER_COUNT * self._settings["sensitivity"]
        self.turn += right * scale
        self.look += down * scale * (1 if self._settings["invert_mouse"] else -1)

    def pass_time(self, seconds: float) -> None:
        """Keys that turn do so meanwhile."""
        seconds *= HURRY if self._is_down("+speed") else 1
        self.look += KEY_LOOK * seconds * self._axis("+lookup", "+lookdown")
        if not self._is_down("+strafe"):
            self.turn += KEY_TURN * seconds * self._axis("+right", "+left")

    def row(self) -> Controls:
        """What is wanted now."""
        pace = 1 if self._is_down("+speed") != self._settings["always_run"] else WALK
        sidestep = self._is_down("+strafe") * self._axis("+right", "+left")
        wanted = {
            "forward": pace * self._axis("+forward", "+back"),
            "right": pace * np.sign(self._axis("+moveright", "+moveleft") + sidestep),
            "up": pace * self._axis("+moveup", "+movedown"),
            "turn": max(-MAX_TURN, min(self.turn, MAX_TURN)),
            "look": max(-MAX_TURN, min(self.look, MAX_TURN)),
            "attack": self._is_down("+attack"),
        }
        wanted.update(list(self._choices)[:1])
        return np.array([wanted.get(name, 0) for name in CONTROLS], np.float32)

    def spend(self, turn: float, look: float) -> None:
        """The row has been taken, with so much of its turn."""
        self.turn, self.look = self.turn - turn, self.look - look
        self._tapped.clear()
        if self._choices:
            self._choices.popleft()

    def let_go(self) -> None:
        self._held.clear()
        self.forget()

    def forget(self) -> None:
        """All but the keys that are still held."""
        self._choices.clear()
        self.spend(self.turn, self.look)

    def _is_down(self, command: str) -> bool:
        return command in self._tapped or command in self._held.values()

    def _axis(self, positive: str, negative: str) -> int:
        return self._is_down(positive) - self._is_down(negative)
