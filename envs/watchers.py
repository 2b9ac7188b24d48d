"""Watchers follow a batch of episodes from within, where every step and reset passes by."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .actions import Controls
    from .episodes import Episodes, Outcome
    from .options import Options
    from .referees import Mask


class Watcher:
    """It may read the games, but never change them."""

    def restarted(self, index: int) -> None:
        """This world has begun an episode."""

    def before_step(self, controls: Controls, resting: Mask | None) -> None:
        """Worlds that are `resting` will not play."""

    def after_step(self, outcome: Outcome) -> None:
        """No world has been reset yet."""

    def close(self) -> None:
        pass


def own_watchers(episodes: Episodes, options: Options) -> list[Watcher]:
    return []
