"""What it means for an episode when the player leaves a level."""

from typing import NamedTuple

from .. import checks
from ..runtime.game import Game
from ..runtime.levels import file_names
from .options import Options
from .retail import THE_END


class Verdict(NamedTuple):
    is_progress: bool
    goes_on: bool  # in the next level


class Exits:
    def __init__(self, options: Options) -> None:
        goals = options.goal_exits
        if not isinstance(goals, list | tuple | None):
            raise ValueError(f"goal_exits must be a list of levels' names, not {goals!r}")
        names = [checks.text("a goal exit", goal) for goal in goals or ()]
        self._goals = (
            None if goals is None else {file for name in names for file in file_names(name)}
        )
        self._objectives = checks.whole("objectives_needed", options.objectives_needed, 0, 1000)
        self._campaign = checks.flag("campaign", options.campaign)

    def judge(self, game: Game) -> Verdict:
        """In a campaign, only the first arrival in a level is progress."""
        if self._campaign:
            level = game._next_level()
            is_return = level is not None and level.name in game._session.stored_levels
            return Verdict(is_progress=not is_return, goes_on=level is not None)
        destination = game._session.destination()
        is_goal = (
            self._goals is None or (destination.level if destination else THE_END) in self._goals
        )
        found, total = game.objectives
        return Verdict(is_goal and found >= min(self._objectives, total), goes_on=False)
