"""Episodes with several agents in each world: deathmatch and co-op."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import checks
from ..game.state import MAX_PLAYERS, MatchFlag
from ..runtime.batch import COUNTS
from ..runtime.lineups import AGENT, EMPTY, Lineup, read_lineup
from ..runtime.log import obituaries
from ..runtime.setups import Setup
from ..runtime.standings import GREATEST, LEAST
from .episodes import Episodes, Outcome
from .ids import STEPS_PER_MINUTE
from .options import Options
from .referees import Counts, Mask, Verdict

DEATH, FRAG = map(COUNTS.index, ("death", "frag"))
COLUMNS = {  # of the scoreboard, with the event that each adds up
    "frags": "frag",
    "kills": "kill",
    "deaths": "death",
    "damage": "damage_dealt",
    "shots": "shot",
    "hits": "hit",
}
NO_LIMIT = 2**62


@dataclass(frozen=True, kw_only=True)
class MatchOptions(Options):
    """`docs/multi-agent.md` describes each."""

    players: int = 2
    teams: int | Sequence[int] = 0
    friendly_fire: bool = False
    shared_reward: bool = False
    time_limit: float = 5
    max_cycles: int | None = None

    def __post_init__(self) -> None:
        checks.whole("players", self.players, 1, MAX_PLAYERS)
        checks.flag("shared_reward", self.shared_reward)
        if self.task or self.mode not in ("coop", "deathmatch"):
            raise ValueError("a match takes no task, and its mode is 'coop' or 'deathmatch'")
        if self.mode == "coop" and self.teams:
            raise ValueError("in co-op all players are one team: leave out `teams`")
        if self.mode == "deathmatch" and self.shared_reward and not self.teams:
            raise ValueError("shared_reward needs `teams` to share it in")

    def lineup(self) -> Lineup:
        return read_lineup(self.players, self.bots, self.bot_skill, self.teams)

    def match_flags(self) -> int:
        is_safe = not checks.flag("friendly_fire", self.friendly_fire)
        has_teams = bool(self.teams) or self.mode == "coop"
        protection = MatchFlag.NO_FRIENDLY_FIRE | MatchFlag.TEAMS_BY_SKIN
        return super().match_flags() | (protection if is_safe and has_teams else 0)

    def step_limit(self) -> int:
        minutes = checks.number("time_limit", self.time_limit, 0, 10_000)
        steps = math.ceil(round(minutes * STEPS_PER_MINUTE, 6) / self.frame_skip) or NO_LIMIT
        cycles = NO_LIMIT if self.max_cycles in (None, -1) else self.max_cycles
        return min(steps, checks.whole("max_cycles", cycles, 1, NO_LIMIT))


class Matches(Episodes):
    """Observations, counts and rewards have an axis for the agents, after that for the worlds."""

    def __init__(self, options: MatchOptions, size: int, threads: int) -> None:
        self.lineup, self.players = options.lineup(), int(options.players)
        self.step_limit, self._options = options.step_limit(), options
        self._seats = seats = len(self.lineup.roles)
        super().__init__(options, size, threads, seats, agents=(self.players,))
        self._teams = np.array(self.lineup.teams or [0] * seats)
        self._recast = lru_cache(maxsize=256)(lambda setup, lineup: replace(setup, lineup=lineup))
        self.state_space = spaces.Box(np.tile(LEAST, seats), np.tile(GREATEST, seats))

    def setup_for(self, level: Any, slots: Any) -> Setup | None:
        """What the options of `reset` ask for, if anything."""
        setup = super().setup_for(level, None)
        if slots is None:
            return setup
        recast: Setup = self._recast(
            setup or self.venues.first, self.lineup.recast(slots, self.players)
        )
        return recast

    def state(self) -> NDArray[np.float32]:
        return self._batch.standings.reshape(len(self.games), -1).copy()

    def conclude(self, outcome: Outcome, ended: Mask) -> None:
        """Add the scoreboards, and who won."""
        outcome.facts["scoreboard"] = boards = np.full(len(ended), None)
        for index in np.flatnonzero(ended).tolist():
            boards[index] = self._scoreboard(index)
            if self._options.mode == "deathmatch":
                outcome.facts["is_success"][index] = self._winners(index)[: self.players]

    def _outcome(self, counts: Counts, verdict: Verdict) -> Outcome:
        flat, players = super()._outcome(counts, verdict), self.players
        counts, terms = self._by_world(flat.counts), self._by_world(flat.terms)
        if self._options.shared_reward:
            terms = self._shared(terms)
        has_agent, totals = self._batch.has_agent != 0, self._by_world(self.referee.totals)
        has_finished = verdict.succeeded & (self._options.mode == "coop")
        facts = flat.facts | {
            "is_success": has_finished[:, None] & has_agent,
            "is_agent": has_agent,
            "frags": totals[FRAG, :, :players].copy(),
            "deaths": totals[DEATH, :, :players].copy(),
            "obituaries": self._obituaries(counts[DEATH].any(axis=1)),
        }
        own_terms = np.where(has_agent, terms[..., :players], 0)
        return Outcome(counts[..., :players], own_terms, verdict.terminated, facts)

    def _shared(self, terms: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each player gets the mean of its team, bots included."""
        is_present = np.array([game._setup.lineup.roles for game in self.games]) != EMPTY
        shared = np.zeros_like(terms)
        for team in set(self._teams.tolist()):
            members = self._teams == team
            total = np.add.accumulate(terms[..., members], axis=2)[..., -1]
            shared[..., members] = (total / is_present[:, members].sum(1).clip(1))[..., None]
        return shared

    def _obituaries(self, has_deaths: Mask) -> NDArray[Any]:
        found = np.empty(len(has_deaths), object)
        found.fill(())
        for index in np.flatnonzero(has_deaths).tolist():
            found[index] = obituaries(self.games[index]._world, int(self._options.frame_skip))
        return found

    def _scoreboard(self, index: int) -> list[dict[str, Any]]:
        lineup, totals = self.games[index]._setup.lineup, self._by_world(self.referee.totals)
        rows = [
            {
                "name": lineup.name_of(seat),
                "slot": seat,
                "skill": None if role == AGENT else role,
                "team": lineup.teams[seat] if lineup.teams else None,
                **{
                    name: int(totals[COUNTS.index(of), index, seat]) for name, of in COLUMNS.items()
                },
            }
            for seat, role in enumerate(lineup.roles)
            if role != EMPTY
        ]
        return sorted(rows, key=lambda row: (-row["frags"], row["deaths"]))

    def _winners(self, index: int) -> Mask:
        """The player or the team with the most frags, unless another has as many."""
        frags = self._by_world(self.referee.totals)[FRAG, index]
        is_present = np.array(self.games[index]._setup.lineup.roles) != EMPTY
        sides = self._teams if self.lineup.teams else np.arange(self._seats)
        scores = np.bincount(sides, frags)[sides]
        leaders = is_present & (scores == scores[is_present].max())
        winners: Mask = leaders & (len(set(sides[leaders].tolist())) == 1)
        return winners

    def _by_world(self, rows: NDArray[Any]) -> NDArray[Any]:
        return rows.reshape(len(rows), -1, self._seats)
