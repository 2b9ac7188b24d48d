"""The help computer, the scores and the inventory, as a person opens them.

They are no actions, so they stay out of the game: it has them only while a picture is drawn.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..game.state import Screen
from ..runtime.game import Game
from .bindings import USES


class Screens:
    def __init__(self, game: Game, player: int) -> None:
        self._game, self._player = game, player
        self._open, self._cursor = Screen.NONE, 0
        self._help_read = 0  # the count of the level's messages when the help was last opened

    def toggle(self, screen: Screen) -> None:
        if screen == Screen.HELP and self._game.mode == "deathmatch":
            screen = Screen.SCORES
        self._open = Screen.NONE if screen == self._open else screen

    def shut(self) -> None:
        self._open = Screen.NONE

    @property
    def selected(self) -> int:
        """An item, or 0."""
        carried = self._game._player_record(self._player).player.carried
        return self._cursor if carried.inventory[self._cursor] else max(carried.selected, 0)

    def select_next(self, step: int) -> None:
        inventory = self._game._player_record(self._player).player.carried.inventory
        usable = sorted((item for item in USES.values() if inventory[item]), reverse=step < 0)
        beyond = [item for item in usable if (item - self.selected) * step > 0]
        self._cursor = next(iter(beyond or usable), 0)

    @contextmanager
    def shown(self) -> Iterator[None]:
        player = self._game._player_record(self._player).player
        carried, news = player.carried, self._game._world.campaign.help_count
        self._help_read = news if self._open == Screen.HELP else self._help_read
        kept = player.screen, carried.selected, carried.help_alert
        try:
            player.screen = self._open or player.screen
            carried.selected = self.selected or carried.selected
            carried.help_alert *= news != self._help_read
            yield
        finally:
            player.screen, carried.selected, carried.help_alert = kept
