"""Watchers follow a batch of episodes from within, where every step and reset passes by."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .referees import STEP, Mask

if TYPE_CHECKING:
    from .actions import Controls
    from .episodes import Episodes, Outcome
    from .options import Options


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
    if options.render_mode != "human":
        return []
    from .human import Spectator

    return [Spectator(episodes)]


def episodes_of(env: Any) -> Episodes:
    """Those under any wrappers."""
    episodes: Episodes | None = getattr(getattr(env, "unwrapped", None), "_episodes", None)
    if episodes is None or not hasattr(episodes, "watchers"):
        raise ValueError(
            f"expected an environment of q2gym, not {env!r}. In a SyncVectorEnv, an "
            "AsyncVectorEnv or a trainer's adapter, wrap the environments inside it"
        )
    return episodes


def frames_played(episodes: Episodes, index: int) -> int:
    """By a world in the latest step: fewer than `frame_skip` if its episode ended meanwhile."""
    batch = episodes._batch
    return int(batch.counts[index * batch.seats : (index + 1) * batch.seats, STEP].max())
