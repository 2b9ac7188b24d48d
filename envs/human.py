"""`render_mode="human"`: a window in which every step takes its real time."""

from __future__ import annotations

import logging
import time

from ..media.framing import MOST_WORLDS, Framing, View
from ..media.speaker import Speaker
from ..media.window import DEFAULT_SIZE, NoWindowError, Window
from .actions import Controls
from .episodes import Episodes, Outcome
from .referees import Mask
from .watchers import Watcher, frames_played

SLACK = 0.05  # seconds that a step may come late, and still be made up for


class Spectator(Watcher):
    """Without a window, or once it has been closed, episodes go on unseen and at full speed."""

    def __init__(self, episodes: Episodes) -> None:
        games = episodes.games[:MOST_WORLDS]
        players = range(episodes._batch.views if len(games) == 1 else 1)
        views = [View(game, player) for game in games for player in players]
        self._episodes, self._framing = episodes, Framing(views, DEFAULT_SIZE)
        self._window: Window | None = None
        self._shown_until, self.is_over = 0.0, False

    def restarted(self, index: int) -> None:
        if not (self._window or self.is_over):
            self._open()
        if self._window and len(self._episodes.games) == 1:
            self._window.show(self._framing.draw())

    def before_step(self, controls: Controls, resting: Mask | None) -> None:
        if not (self._window or self.is_over):  # it has been restored, but never reset
            self._open()
        self._framing.remember()

    def after_step(self, outcome: Outcome) -> None:
        if not (window := self._window):
            return
        frames = [frames_played(self._episodes, index) for index in range(len(outcome.terminated))]
        self._speaker.play_step(frames[0])
        start, length = max(self._shown_until, time.perf_counter() - SLACK), max(frames) / 10
        self._shown_until = start + length
        while (now := time.perf_counter()) < self._shown_until:
            if any(event.type == window.pygame.QUIT for event in window.events()):
                self.close()
                return
            self._speaker.feed()
            window.show(self._framing.draw((now - start) / length))

    def close(self) -> None:
        if self._window:
            self._speaker.close()
            self._window.close()
        self._window, self.is_over = None, True

    def _open(self) -> None:
        try:
            window = Window(DEFAULT_SIZE)
        except NoWindowError as error:
            logging.getLogger("q2gym").warning('render_mode="human" shows nothing: %s.', error)
            self.is_over = True
        else:
            self._speaker, self._window = Speaker(self._episodes.games[0]), window
