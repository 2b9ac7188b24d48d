"""A take: games filmed step by step, in the games' own time."""

from __future__ import annotations

from collections.abc import Callable

from ..runtime.hearing import Microphone
from .films import SAMPLE_RATE, Film, Frame
from .framing import Framing

FRAMES_PER_SECOND = 10  # of the game


class Take:
    """The sound is what the first view's player hears."""

    def __init__(self, film: Film, framing: Framing, music: bool = True) -> None:
        self.film, self._framing = film, framing
        game, player, _ = framing.views[0]
        self._microphone = (
            Microphone(game, player, rate=SAMPLE_RATE, music=music) if film.has_sound else None
        )
        self._played = 0  # frames of the game

    @property
    def seconds(self) -> float:
        return self._played / FRAMES_PER_SECOND

    def add_step(self, frames: int = 1, touch_up: Callable[[Frame], None] | None = None) -> None:
        """The games have just played so many frames."""
        film, before = self.film, self._played
        self._played += frames
        if self._microphone:
            film.add_sound(self._microphone.listen(frames))
        # A picture shows the end of its period, so the last shows how the step came out.
        for number in range(film.frame_count + 1, self._played * film.fps // FRAMES_PER_SECOND + 1):
            fraction = (number * FRAMES_PER_SECOND / film.fps - before) / frames
            frame = self._framing.draw(min(fraction, 1), number / film.fps)
            if touch_up:
                touch_up(frame)
            film.add(frame)
