"""Scores the scripted and the random policy on every task, as a table for `docs/tasks.md`."""

from typing import Any, NamedTuple

import click
import gymnasium as gym
import numpy as np

from q2gym.envs.tasks import SUITE


class Score(NamedTuple):
    reward: float
    success: float


def score(id: str, policy: str, episodes: int) -> Score:
    """The means over the seeds from 0."""
    envs: Any = gym.make_vec(id, episodes, observation="status")
    envs.reset(seed=0)
    envs.action_space.seed(0)
    totals, wins, playing = np.zeros(episodes), 0, np.ones(episodes, bool)
    while playing.any():
        actions = envs.expert_actions() if policy == "scripted" else envs.action_space.sample()
        _, rewards, terminated, truncated, info = envs.step(actions)
        ends = playing & (terminated | truncated)
        totals += rewards * playing
        wins += int(np.count_nonzero(ends & info["is_success"]))
        playing &= ~ends
    envs.close()
    return Score(float(totals.mean()), wins / episodes)


@click.command()
@click.argument("tasks", nargs=-1)
@click.option("--episodes", default=100, show_default=True)
def main(tasks: tuple[str, ...], episodes: int) -> None:
    click.echo("| Task | Scripted return | Scripted success | Random return | Random success |")
    click.echo("|---|---:|---:|---:|---:|")
    for name in tasks or [task.__name__ for task in SUITE]:
        scores = (score(f"Quake2-{name}-v0", policy, episodes) for policy in ("scripted", "random"))
        cells = " | ".join(f"{each.reward:.2f} | {each.success:.0%}" for each in scores)
        click.echo(f"| {name} | {cells} |")


if __name__ == "__main__":
    main()
