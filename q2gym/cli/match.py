"""`q2gym match`: a seeded deathmatch tournament among bots and users' policies."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import permutations
from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import trange

from ._arguments import settings_option, size_option
from ._policies import Policy, load_policy

Entrant = int | Policy  # a bot's skill, or a policy
Row = dict[str, Any]  # of a scoreboard

MEAN_RATING = 1000


@click.command(context_settings={"show_default": True})
@click.argument("entrants", nargs=-1)
@click.option("--level", "levels", multiple=True, default=["arena"], help="Repeat it for several.")
@click.option("--matches", type=click.IntRange(1), default=8)
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=2.0, help="Of a match.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--video", type=click.Path(dir_okay=False, path_type=Path), help="Film the first.")
@size_option("--size", "960x540", "Of the video, which all players share.")
@settings_option
def match(
    entrants: Sequence[str],
    levels: Sequence[str],
    matches: int,
    minutes: float,
    seed: int,
    video: Path | None,
    size: tuple[int, int],
    settings: dict[str, Any],
) -> None:
    """Let the ENTRANTS fight, all in each match, and print a table.

    Each is a bot, from bot1 to bot5, a checkpoint, or a module:function that maps an observation
    to an action. They move on by one slot after each match.
    """
    from ..envs import deathmatch_v0
    from ..media.films import check_film
    from ..wrappers.video import VideoRecorder
    from ._opponents import shared_senses

    names = list(entrants) or ["bot2", "bot3", "bot4", "bot5"]
    if len(names) < 2:
        raise click.UsageError("a match needs at least two entrants, such as: bot3 bot5")
    field = list(map(_entrant, names))
    results: list[dict[int, Row]] = []
    defaults = {"players": len(field), "level": levels[0], "time_limit": minutes}
    defaults |= shared_senses(filter(callable, field), ignored=settings)
    env: Any = deathmatch_v0.parallel_env(**defaults | settings)
    with closing(env):
        if video:
            check_film(video, fps=30)
            env = VideoRecorder(env, video, size=size, trigger=lambda number: number == 0)
        for number in trange(matches, unit="match", leave=False, disable=None):
            order = np.roll(range(len(field)), number).tolist()  # the entrant in each slot
            level = levels[number % len(levels)]
            board = _play(env, [field[each] for each in order], level, seed + number)
            results.append({order[row["slot"]]: row for row in board})
    _print_table(names, results)


def _entrant(name: str) -> Entrant:
    return int(bot[1]) if (bot := re.fullmatch(r"bot(\d+)", name.lower())) else load_policy(name)


def _play(env: Any, slots: Sequence[Entrant], level: str, seed: int) -> list[Row]:
    roles = [each if isinstance(each, int) else "agent" for each in slots]
    policies = {f"player_{slot}": each for slot, each in enumerate(slots) if callable(each)}
    observations, _ = env.reset(seed=seed, options={"level": level, "slots": roles})
    for policy in policies.values():
        getattr(policy, "reset", lambda: None)()
    while env.scoreboard is None:
        actions = {name: policy(observations[name]) for name, policy in policies.items()}
        observations = env.step(actions)[0]
    return list(env.scoreboard)


def _print_table(names: Sequence[str], results: Sequence[dict[int, Row]]) -> None:
    ratings = _ratings(len(names), results)
    width = max(map(len, [*names, "entrant"]))
    click.echo(f"{'entrant':{width}}  rating   frags  deaths  accuracy")
    for number in np.argsort(-ratings, kind="stable"):
        total: Counter[str] = Counter()
        for result in results:
            total.update({key: result[number][key] for key in ("frags", "deaths", "hits", "shots")})
        accuracy = min(total["hits"] / max(total["shots"], 1), 1)
        click.echo(
            f"{names[number]:{width}}  {ratings[number]:6.0f}  {total['frags']:6}  "
            f"{total['deaths']:6}  {accuracy:8.0%}"
        )


def _ratings(count: int, results: Sequence[dict[int, Row]]) -> np.ndarray:
    """Bradley-Terry on Elo's scale. Each pair starts with one draw, which keeps ratings finite."""
    wins = 0.5 * (1 - np.eye(count))
    for result in results:
        for one, other in permutations(range(count), 2):
            wins[one, other] += (1 + np.sign(result[one]["frags"] - result[other]["frags"])) / 2
    strengths = np.ones(count)
    for _ in range(500):
        strengths = wins.sum(1) / ((wins + wins.T) / np.add.outer(strengths, strengths)).sum(1)
    ratings: np.ndarray = 400 * np.log10(strengths)
    ratings += MEAN_RATING - ratings.mean()
    return ratings
