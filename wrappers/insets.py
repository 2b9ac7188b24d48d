"""The inset of a video: what an agent saw, what it did then, and what that earned."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..envs.actions import Controls
from ..game.players.controls import Switch
from ..game.state import ItemId
from ..media.captions import card, lay, text_size, thumbnail
from ..media.films import Frame
from ..render.output import MAX_DEPTH
from ..runtime.batch import CONTROLS
from ..runtime.game import Game
from ..runtime.senses import Senses
from ..runtime.viewing import observe_once

PICTURES = "rgb", "gray", "depth", "labels", "instances", "automap"  # the first observed is shown
WORDS = {  # for a positive value, and for a negative one
    "forward": ("forward", "back"),
    "right": ("step right", "step left"),
    "up": ("jump", "crouch"),
    "turn": ("right {:.0f}°", "left {:.0f}°"),
    "look": ("up {:.0f}°", "down {:.0f}°"),
    "attack": ("fire", ""),
    "use": ("use", ""),
}
FAINTEST = {"turn": 0.5, "look": 0.5}  # that is worth a word; for the others it is 0.1
WIDTH, TOP = 0.25, 0.2  # as shares of the view
TINTS = np.random.default_rng(0).integers(48, 256, (256, 3), np.uint8)  # of labels and instances


class Inset:
    def __init__(self, game: Game, player: int, senses: Senses, cell: tuple[int, int]) -> None:
        self._game, self._player, self._cell = game, player, cell
        shown = next((name for name in PICTURES if name in senses.names), None)
        plain = replace(senses, channels_first=False, frame_stack=1)
        self._senses = replace(plain, names=(shown,)) if shown else None
        self._picture: Image.Image | None = None
        self._action, self._reward, self.total = "", 0.0, 0.0

    def note_choice(self, controls: Controls) -> None:
        self._action = describe(controls)
        if self._senses:
            game, viewer = self._game, self._game._player_record(self._player)
            seen = observe_once(game._setup.data, game._session.level, viewer, self._senses)
            self._picture = thumbnail(_visible(*seen.popitem()), int(self._cell[0] * WIDTH))

    def note_reward(self, reward: float) -> None:
        self._reward = reward
        self.total += reward

    def lay_on(self, view: Frame) -> None:
        width, height = self._cell
        size = text_size(height, 30)
        left, top = size // 2, int(height * TOP)
        if self._picture:
            lay(self._picture, view, left, top)
            top += self._picture.height
        text = f"reward {self._reward:+.2f}, total {self.total:.2f}\n{self._action}"
        lay(card(text, size, max(int(width * WIDTH), 13 * size), "left"), view, left, top)


def describe(controls: Controls) -> str:
    """One agent's controls for a step, in words."""
    rows = controls.reshape(-1, len(CONTROLS))
    words = []
    for name, column in zip(CONTROLS, rows.T, strict=True):
        value = column.sum() if name in FAINTEST else max(column, key=abs)
        if name == "weapon" and value:
            chosen = ItemId(int(value)) if value > 0 else Switch(int(value))
            words.append(f"select {chosen.name.lower().replace('_', ' ')}")
        elif abs(value) >= FAINTEST.get(name, 0.1):
            words.append(WORDS[name][bool(value < 0)].format(abs(value)))
    return ", ".join(words) or "wait"


def _visible(name: str, picture: NDArray[Any]) -> NDArray[Any]:
    if name == "depth":  # near is bright
        return np.asarray(255 * (1 - np.sqrt(picture / MAX_DEPTH)), np.uint8)
    if name in ("labels", "instances"):
        return np.where(picture, TINTS[picture[..., 0].astype(int) % len(TINTS)], 0)
    return picture
