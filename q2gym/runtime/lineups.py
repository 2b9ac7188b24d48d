"""Who plays in each slot of a game, and on which team."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .. import checks
from ..game.state import MAX_PLAYERS

AGENT, EMPTY = 0, -1  # any other role is a bot's skill
ROLES = {"agent": AGENT, "empty": EMPTY}
DEFAULT_SKILL, BEST_SKILL = 3, 5
MAX_TEAMS = 8


@dataclass(frozen=True)
class Lineup:
    roles: tuple[int, ...] = (AGENT,)
    teams: tuple[int, ...] = ()  # of each slot, if there are any

    @property
    def has_bots(self) -> bool:
        return max(self.roles) > AGENT

    def name_of(self, number: int) -> str:
        return f"{'player' if self.roles[number] == AGENT else 'bot'}_{number}"

    def recast(self, slots: object, agents: int) -> Lineup:
        """With "agent", "empty" or a bot's skill for each slot. Only the first can hold agents."""
        meaning = f'a list of {len(self.roles)}, each "agent", "empty" or a bot\'s skill'
        roles = tuple(
            ROLES[checks.choice("a slot", each, ROLES)] if isinstance(each, str) else _skill(each)
            for each in checks.several("slots", slots, len(self.roles), meaning)
        )
        if AGENT in roles[agents:]:
            raise ValueError(f"only the first {agents} slots can hold agents: raise `players`")
        if max(roles) == EMPTY:
            raise ValueError("not all slots can be empty")
        return replace(self, roles=roles)


def read_lineup(
    players: object, bots: object = 0, bot_skill: object = DEFAULT_SKILL, teams: object = 0
) -> Lineup:
    """`bots` is a count or a list of skills, and `teams` a count or a list with each slot's."""
    if not isinstance(bots, Sequence) or isinstance(bots, str):
        bots = [_skill(bot_skill)] * checks.whole("bots", bots, 0, MAX_PLAYERS)
    agents = checks.whole("players", players, 0 if bots else 1, MAX_PLAYERS)
    if (total := agents + len(bots)) > MAX_PLAYERS:
        raise ValueError(
            f"{agents} players and {len(bots)} bots are more than {MAX_PLAYERS} in all"
        )
    if not isinstance(teams, Sequence) or isinstance(teams, str):
        count = checks.whole("teams", teams, 0, MAX_TEAMS)
        teams = [number % count for number in range(total)] if count else []
    if teams:
        checks.several("teams", teams, total, f"a count, or a team for each of the {total} slots")
    sides = tuple(checks.whole("a team", team, 0, MAX_TEAMS - 1) for team in teams)
    return Lineup((AGENT,) * agents + tuple(map(_skill, bots)), sides)


def _skill(skill: object) -> int:
    return checks.whole("a bot's skill", skill, 1, BEST_SKILL)
