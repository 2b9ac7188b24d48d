"""What a picture for people shows: one view of a game, or several side by side."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import checks
from ..runtime.art import DEFAULT_BRIGHTNESS, read_lens
from ..runtime.game import Game
from ..runtime.viewing import RIGS, Camera
from .films import Frame

Dolly = Callable[[Game, float], str | Camera]  # given the seconds since the video began
CameraLike = str | Camera | Dolly

OVERLAYS = "status_bar", "crosshair", "messages", "kill_feed"
MOST_WORLDS = 16  # in a grid, unless they are named


class View(NamedTuple):
    game: Game
    player: int = 0
    camera: CameraLike = "first_person"


@dataclass(frozen=True)
class Framing:
    """Views share the `size`, in rows of equal cells."""

    views: Sequence[View]
    size: tuple[int, int]
    overlays: Collection[str] = OVERLAYS
    fov: float = 90
    brightness: float = DEFAULT_BRIGHTNESS

    def __post_init__(self) -> None:
        width, height = checks.several("size", self.size, 2, "(width, height)")
        lens = read_lens((width, height), self.fov, self.brightness, self.overlays)
        object.__setattr__(self, "size", (lens.width, lens.height))
        for view in self.views:
            if not (isinstance(view.camera, Camera) or callable(view.camera)):
                checks.choice("camera, unless a q2gym.Camera or a function,", view.camera, RIGS)
        if min(self.cell) < 1:
            raise ValueError(f"{len(self.views)} views do not fit in {self.size}: raise the size")

    @property
    def columns(self) -> int:
        return math.ceil(math.sqrt(len(self.views)))

    @property
    def cell(self) -> tuple[int, int]:
        rows = math.ceil(len(self.views) / self.columns)
        return self.size[0] // self.columns, self.size[1] // rows

    def cell_of(self, frame: Frame, number: int) -> Frame:
        (width, height), (row, column) = self.cell, divmod(number, self.columns)
        return frame[row * height : (row + 1) * height, column * width : (column + 1) * width]

    def remember(self) -> None:
        """Call this before a step, to be able to draw its fractions."""
        for view in self.views:
            view.game._viewfinder.note_moment()

    def draw(self, fraction: float = 1, seconds: float = 0) -> Frame:
        """An empty slot's view is black."""
        frame = np.zeros((self.size[1], self.size[0], 3), np.uint8)
        for number, (game, player, camera) in enumerate(self.views):
            if game.entity(player + 1):
                self.cell_of(frame, number)[:] = game.render(
                    self.cell,
                    player=player,
                    camera=camera(game, seconds) if callable(camera) else camera,
                    fraction=fraction,
                    overlays=self.overlays,
                    fov=self.fov,
                    brightness=self.brightness,
                )
        return frame
