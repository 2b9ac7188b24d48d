"""What memorising one run would score: the expert's actions in one episode, replayed blindly.

The run is the expert's quickest of several, in the environment of a CHECKPOINT without its
sticky actions and randomising. It is then scored with them, by the evaluation protocol.
"""

from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from q2gym.learning import Checkpoint, evaluate

TRIES = 10


class Recital:
    """After its last action it begins again."""

    def __init__(self, actions: list[Any]) -> None:
        self._actions, self._steps = np.array(actions), np.zeros((), int)

    def act(self, observations: Any, starts: NDArray[np.bool_]) -> NDArray[Any]:
        self._steps = np.where(starts, 0, self._steps + 1)
        actions: NDArray[Any] = self._actions[self._steps % len(self._actions)]
        return actions


def expert_run(env: Any, seed: int) -> list[Any] | None:
    env.reset(seed=seed)
    actions, terminated, truncated = [], False, False
    while not (terminated or truncated):
        actions.append(env.unwrapped.expert_action())
        _, _, terminated, truncated, info = env.step(actions[-1])
    return actions if info["is_success"] else None


@click.command(help=__doc__)
@click.argument("checkpoint", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(checkpoint: Path) -> None:
    run = Checkpoint.load(checkpoint)
    blind: dict[str, Any] = run.options | {"observation": "status"}
    steady: dict[str, Any] = blind | {"sticky_actions": 0, "randomise": None}
    with gym.make(run.id, **steady) as env:
        runs = [actions for seed in range(TRIES) if (actions := expert_run(env, seed))]
    if not runs:
        raise click.ClickException(f"the expert failed in all of {TRIES} episodes")
    click.echo(evaluate(run.id, Recital(min(runs, key=len)), **blind))


if __name__ == "__main__":
    main()
