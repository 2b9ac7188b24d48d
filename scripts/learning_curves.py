"""Draw the learning curves of CHECKPOINTS in one picture, with a panel for each environment."""

import math
from itertools import groupby
from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure

from q2gym.learning import Checkpoint

COLUMNS = 4


@click.command(help=__doc__)
@click.argument("picture", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("checkpoints", nargs=-1, required=True, type=click.Path(exists=True))
def main(picture: Path, checkpoints: tuple[str, ...]) -> None:
    runs = map(Checkpoint.load, checkpoints)
    panels = {id: list(group) for id, group in groupby(runs, lambda run: run.id)}
    rows = math.ceil(len(panels) / COLUMNS)
    figure = Figure(figsize=(3.3 * COLUMNS, 2.6 * rows), layout="constrained")
    for place, (id, group) in enumerate(panels.items(), start=1):
        returns = figure.add_subplot(rows, COLUMNS, place, title=id, xlabel="million steps")
        successes = returns.twinx()
        returns.set_ylabel("return", color="C0")
        successes.set_ylabel("success", color="C1")
        successes.set_ylim(-0.03, 1.03)
        for run in group:
            steps, mean_returns, shares = np.reshape(run.progress["curve"], (-1, 3)).T
            returns.plot(steps / 1e6, mean_returns, "C0", linewidth=1)
            successes.plot(steps / 1e6, shares, "C1", linewidth=1)
            if imitation := run.progress["args"]["imitation"]:
                returns.axvspan(0, imitation * steps[-1] / 1e6, color="0.92")
    figure.savefig(picture, dpi=90)


if __name__ == "__main__":
    main()
