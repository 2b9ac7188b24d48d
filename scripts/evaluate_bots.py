"""Measures the bots, the expert and the graph, as tables for `docs/bots.md`.

Every run is seeded, from 0, so all but the times are the same on any machine.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import click
import gymnasium as gym
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from q2gym import Game
from q2gym.bots import BEST
from q2gym.envs.ids import OUR_ARENAS, OUR_CAMPAIGN, STEPS_PER_MINUTE
from q2gym.envs.retail import THE_END
from q2gym.runtime import routes
from q2gym.runtime.lineups import Lineup

LEVELS = *OUR_CAMPAIGN, "Procedural", "base1", "base2", "base3"
DEMO_LEVELS = "demo1", "demo2", "demo3"
ACTION_SETS = "multi_discrete", "discrete", "continuous", "raw"
MIDDLE = 3  # a skill
# A living bot is stuck throughout any stretch of so many steps in which it stays within a cube
# of that side, for whatever reason: so waiting, dithering and fighting on the spot all count.
CONFINEMENTS = (20, 64), (100, 256)
Z = 1.96  # for intervals of 95%
BLIND: dict[str, Any] = {"observation": "status"}


@click.group(context_settings={"show_default": True})
def main() -> None:
    pass


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--runs", default=100)
def exits(levels: Sequence[str], runs: int) -> None:
    """How often the best bot reaches the goal exit of Quake2-LEVEL-v0 within its time limit."""
    _header("Level", "Reached", "Died", "Otherwise failed", "Median seconds")
    for level in levels or LEVELS:
        with gym.make(f"Quake2-{level}-v0", **BLIND) as env:
            _row(level, *_summary([bot_run(env, seed) for seed in range(runs)]))


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--runs", default=100)
@click.option("--actions", multiple=True, default=ACTION_SETS)
@click.option("--sticky", default=0.0, help="The chance that a step repeats the action before.")
def expert(levels: Sequence[str], runs: int, actions: Sequence[str], sticky: float) -> None:
    """The same for `expert_action()`, fed through `step`."""
    _header("Level", "Actions", "Reached", "Died", "Otherwise failed", "Median seconds")
    for level in levels or ("outpost", "base1"):
        for kind in actions:
            with gym.make(f"Quake2-{level}-v0", actions=kind, **BLIND) as env:
                _row(level, kind, *_summary([expert_run(env, n, sticky) for n in range(runs)]))


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--matches", "count", default=5)
@click.option("--minutes", default=10)
def matches(levels: Sequence[str], count: int, minutes: int) -> None:
    """Four bots of middle skill. A frag is the death of a rival, and a suicide takes one back."""
    _header("Level", "Frags a minute", "In the worst match", "Fewest of a bot", "Most stuck")
    for level in levels or (*OUR_ARENAS, *DEMO_LEVELS):
        game = Game(level, mode="deathmatch", players=0, bots=[MIDDLE] * 4)
        frags, stuck = np.zeros((2, count, 4))
        for seed in range(count):
            stuck[seed] = [stuck_steps(each).mean() for each in paths(game, seed, minutes)]
            frags[seed] = [player.score for player in game.players]
        rates = frags.sum(axis=1) / minutes
        cells = f"{rates.mean():.1f}", f"{rates.min():.1f}", int(frags.min()), f"{stuck.max():.1%}"
        _row(game.level, *cells)


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--duels", default=100)
@click.option("--minutes", default=5)
def skills(levels: Sequence[str], duels: int, minutes: int) -> None:
    """Each skill against the one below, in turn on each level and in each slot."""
    _header("Skills", "Won", "Drawn", "Mean frags")
    for skill in range(2, BEST + 1):
        games = [
            (Game(level, mode="deathmatch", players=0, bots=[skill, skill - 1][::order]), order)
            for level in levels or OUR_ARENAS
            for order in (1, -1)
        ]
        frags = np.zeros((duels, 2))
        for seed in range(duels):
            game, order = games[seed % len(games)]
            frags[seed] = _frags(game, seed, minutes)[::order]
        better, worse = frags.T
        cells = _share(better > worse), f"{np.mean(better == worse):.0%}"
        _row(f"{skill} against {skill - 1}", *cells, f"{better.mean():.1f} to {worse.mean():.1f}")


@main.command()
@click.argument("levels", nargs=-1)
@click.option("--matches", "count", default=300)
@click.option("--minutes", default=3)
@click.option("--bots", default=4)
@click.option("--skill", default=MIDDLE)
def slots(levels: Sequence[str], count: int, minutes: int, bots: int, skill: int) -> None:
    """Equal bots, in turn on each level. Drawn matches are left out of the wins."""
    _header("Slot", "Frags above the match's mean", "Wins")
    lineup = [skill] * bots
    games = [Game(each, mode="deathmatch", players=0, bots=lineup) for each in levels or OUR_ARENAS]
    frags = np.array([_frags(games[seed % len(games)], seed, minutes) for seed in range(count)])
    leads = frags - frags.mean(axis=1, keepdims=True)
    leaders = frags == frags.max(axis=1, keepdims=True)
    for slot, (lead, wins) in enumerate(zip(leads.T, leaders[leaders.sum(1) == 1].T, strict=True)):
        margin = Z * lead.std(ddof=1) / math.sqrt(count)
        _row(slot, f"{lead.mean():+.2f} ± {margin:.2f}", _share(wins))
    click.echo(f"\nA bot has {frags.mean():.1f} frags on average.")


@main.command()
@click.argument("levels", nargs=-1)
def graphs(levels: Sequence[str]) -> None:
    """The time to build a graph without the cache, with the code compiled."""
    _header("Level", "Nodes", "Edges", "CPU seconds")
    for level in levels or (*OUR_CAMPAIGN, *DEMO_LEVELS):
        setup = Game(level)._setup
        for _ in range(2):
            start = time.process_time()
            tables = routes._build(setup.level, routes._rules(setup.settings))
        seconds = time.process_time() - start
        _row(level, f"{len(tables['nodes']):,}", f"{len(tables['edges']):,}", f"{seconds:.2f}")


@main.command()
@click.argument("level", default="base1")
@click.option("--steps", default=20_000)
def cost(level: str, steps: int) -> None:
    """Steps in a CPU second at 160x120, when the expert plays and when dice do."""
    _header("Policy", "Steps a second", "Share")
    envs: Any = gym.make_vec(f"Quake2-{level}-v0", 8, threads=1)
    envs.action_space.seed(0)
    rolls = iter([envs.action_space.sample() for _ in range(steps // envs.num_envs + 1)])
    random, guided = _rate(envs, rolls.__next__, steps), _rate(envs, envs.expert_actions, steps)
    _row("random", f"{random:,.0f}", "100%")
    _row("expert", f"{guided:,.0f}", f"{guided / random:.0%}")


def bot_run(env: Any, seed: int) -> tuple[str, int]:
    """How it ended, and after how many steps. A bot takes the agent's place."""
    game = seat_bot(env, seed)
    player, goals = game.player, game._setup.goal_exits
    for step in range(1, env.spec.max_episode_steps + 1):
        game.step()
        if game.exit is not None:
            to = game._session.destination()
            return "reached" if not goals or (to.level if to else THE_END) in goals else "", step
        if player.health <= 0:
            return "died", step
    return "", step


def seat_bot(env: Any, seed: int) -> Game:
    is_procedural = env.spec.kwargs["level"] == "procedural"
    env.reset(seed=seed, options={"level": seed} if is_procedural else None)
    game: Game = env.unwrapped.game
    game._restart_as(replace(game._setup, lineup=Lineup((BEST,))), seed)
    return game


def expert_run(env: Any, seed: int, sticky: float) -> tuple[str, int]:
    env.reset(seed=seed)
    random, steps, terminated, truncated = np.random.default_rng(seed), 0, False, False
    while not (terminated or truncated):
        if not steps or random.random() >= sticky:
            action = env.unwrapped.expert_action()
        _, _, terminated, truncated, info = env.step(action)
        steps += 1
    return "reached" if info["is_success"] else "died" if info["events"]["death"] else "", steps


def paths(game: Game, seed: int, minutes: int) -> NDArray[np.float64]:
    """Plays a match. Shaped (players, steps, 3), and NaN while a player is dead."""
    game.reset(seed)
    players, rows = game.players, []
    for _ in range(minutes * STEPS_PER_MINUTE):
        game.step()
        rows.append([each.origin if each.health > 0 else (math.nan,) * 3 for each in players])
    return np.array(rows).swapaxes(0, 1)


def stuck_steps(path: NDArray[np.float64]) -> NDArray[np.bool_]:
    stuck = np.zeros(len(path), bool)
    for steps, side in CONFINEMENTS:
        begins = np.ptp(sliding_window_view(path, steps, axis=0), axis=2).max(axis=1) < side
        stuck |= np.convolve(begins, np.ones(steps)) > 0
    return stuck


def _frags(game: Game, seed: int, minutes: int) -> list[int]:
    game.reset(seed)
    for _ in range(minutes * STEPS_PER_MINUTE):
        game.step()
    return [player.score for player in game.players]


def _rate(envs: Any, policy: Callable[[], Any], steps: int) -> float:
    envs.reset(seed=0)
    envs.step(policy())
    start = time.process_time()
    for _ in range(steps // envs.num_envs):
        envs.step(policy())
    return steps / (time.process_time() - start)


def _summary(runs: list[tuple[str, int]]) -> Iterator[str]:
    endings, steps = map(np.array, zip(*runs, strict=True))
    reached = endings == "reached"
    yield from (f"{np.mean(endings == each):.0%}" for each in ("reached", "died", ""))
    yield f"{np.median(steps[reached]) / 10:.0f}" if reached.any() else ""


def _share(flags: NDArray[np.bool_]) -> str:
    """With Wilson's interval."""
    count, share = len(flags), flags.mean()
    middle = (share * count + Z * Z / 2) / (count + Z * Z)
    margin = Z * math.sqrt(share * (1 - share) * count + Z * Z / 4) / (count + Z * Z)
    return f"{share:.0%} ({middle - margin:.0%} to {middle + margin:.0%})"


def _header(*names: str) -> None:
    _row(*names)
    click.echo("|---" + "|---:" * (len(names) - 1) + "|")


def _row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
