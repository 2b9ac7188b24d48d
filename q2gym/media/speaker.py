"""Plays what a player hears, where there is a sound device."""

from __future__ import annotations

import logging
import os
from collections import deque
from typing import Any

import numpy as np

from ..runtime.game import Game
from ..runtime.hearing import Microphone
from .films import SAMPLE_RATE, Samples
from .window import load_pygame

BUFFER = 512  # samples
LEAD = np.zeros((SAMPLE_RATE // 25, 2), np.int16)  # after a gap, so that a late step makes no other
BACKLOG = 2  # steps; older ones are dropped, so that the sound cannot fall behind


class Speaker:
    def __init__(self, game: Game, player: int = 0, volume: float = 1, music: bool = True) -> None:
        self._pygame = load_pygame()
        self._waiting: deque[Samples] = deque(maxlen=BACKLOG)
        self._microphone, self._volume = None, volume
        if volume and _open_device(self._pygame):
            self._microphone = Microphone(game, player, SAMPLE_RATE, music)

    def play_step(self, frames: int) -> None:
        """The game has just played so many frames."""
        if self._microphone and frames:
            self._waiting.append((self._microphone.listen(frames) * self._volume).astype(np.int16))
            self.feed()

    def feed(self) -> None:
        """Call it often: a channel holds only one sound besides that which it plays."""
        mixer = self._pygame.mixer
        if not (self._waiting and mixer.get_init()):
            return
        channel = mixer.Channel(0)
        if not channel.get_busy():
            channel.play(mixer.Sound(buffer=np.vstack([LEAD, self._waiting.popleft()])))
        elif not channel.get_queue():
            channel.queue(mixer.Sound(buffer=self._waiting.popleft()))

    def close(self) -> None:
        if self._microphone:
            self._pygame.mixer.quit()


def _open_device(pygame: Any) -> bool:
    try:
        if pygame.mixer.get_init() not in (None, (SAMPLE_RATE, -16, 2)):
            pygame.mixer.quit()
        pygame.mixer.init(SAMPLE_RATE, -16, 2, BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        if os.environ.get("SDL_AUDIODRIVER") == "dsp":  # which importing PettingZoo sets
            del os.environ["SDL_AUDIODRIVER"]
            return _open_device(pygame)
        logging.getLogger("q2gym").warning("There is no sound device (%s): playing on.", error)
        return False
    return True
