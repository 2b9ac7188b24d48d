"""Add the TensorBoard logs of RUNS to the table beside PICTURE, and draw all the table's curves.

A run is a folder from `train_ppo.py`, `train_selfplay.py` or Stable-Baselines3. It replaces the
table's run of the same name. Names that differ only in a last number share a panel.
"""

import csv
import math
import re
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

COLUMNS = 3
POINTS = 50  # of a run, evenly spaced
HEADER = "run", "steps", "return", "success", "imitates"
TAGS = ("episode/return", "episode/success"), ("rollout/ep_rew_mean", "rollout/success_rate")

Curve = list[list[float]]  # a row for each point, with the columns after the first


def read_log(folder: Path) -> Curve:
    log = EventAccumulator(str(folder), size_guidance={"scalars": 0}).Reload()
    series = {tag: {at.step: at.value for at in log.Scalars(tag)} for tag in log.Tags()["scalars"]}
    for returns, successes in (map(series.get, tags) for tags in TAGS):
        if returns and successes:
            imitated, steps = series.get("loss/imitation", ()), sorted(returns)
            kept = np.unique(np.linspace(0, len(steps) - 1, POINTS).round().astype(int))
            return [
                [step, round(returns[step], 2), round(successes[step], 2), int(step in imitated)]
                for step in (steps[index] for index in kept)
            ]
    raise click.ClickException(f"{folder} has no log of finished episodes: name a run's folder")


def read_table(path: Path) -> dict[str, Curve]:
    curves: dict[str, Curve] = defaultdict(list)
    for name, *point in list(csv.reader(path.read_text("utf-8").splitlines()))[1:]:
        curves[name].append([float(figure) for figure in point])
    return curves


def write_table(path: Path, curves: dict[str, Curve]) -> None:
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(HEADER)
        for name, curve in curves.items():
            table.writerows([name, *(f"{figure:.12g}" for figure in point)] for point in curve)
    draft.replace(path)


def draw(returns: Axes, curves: list[Curve]) -> None:
    """The part of a run that imitates the expert is grey."""
    successes = returns.twinx()
    returns.set_xlabel("million steps")
    returns.set_ylabel("return", color="C0")
    successes.set_ylabel("success", color="C1")
    successes.set_ylim(-0.03, 1.03)
    for curve in curves:
        steps, mean_returns, shares, imitates = np.transpose(curve)
        returns.plot(steps / 1e6, mean_returns, "C0", linewidth=1)
        successes.plot(steps / 1e6, shares, "C1", linewidth=1)
        if imitates.any():
            returns.axvspan(0, (steps * imitates).max() / 1e6, color="0.92")


@click.command(help=__doc__)
@click.argument("picture", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("runs", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(picture: Path, runs: tuple[Path, ...]) -> None:
    table = picture.with_suffix(".csv")
    curves = read_table(table) if table.exists() else {}
    curves |= {folder.resolve().name: read_log(folder) for folder in runs}
    if not curves:
        raise click.ClickException(f"{table} has no curves: name a run's folder")
    write_table(table, curves)
    panels = defaultdict(list)
    for name, curve in curves.items():
        panels[re.sub(r"[-_]\d+$", "", name)].append(curve)
    rows = math.ceil(len(panels) / COLUMNS)
    figure = Figure(figsize=(3.6 * COLUMNS, 2.5 * rows), layout="constrained")
    for place, (title, group) in enumerate(panels.items(), start=1):
        draw(figure.add_subplot(rows, COLUMNS, place, title=title), group)
    figure.savefig(picture, dpi=90)


if __name__ == "__main__":
    main()
