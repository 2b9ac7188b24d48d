"""Writes `docs/environments.md` from the registry and the tasks' classes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import gymnasium as gym

from q2gym.envs.actions import action_set
from q2gym.envs.ids import BUILT_IN_IDS
from q2gym.envs.tasks import SUITE

PAGE = Path(__file__).parent.parent / "docs" / "environments.md"
TEMPLATE = """\
# Environments

<!-- Written by scripts/environment_page.py. -->

`import q2gym` registers these ids, and `q2gym list` says which this machine can play. Each works
with `gym.make` and `gym.make_vec`, and takes the same [options](options.md). A step is 100 ms. An
id's rules never change: a deliberate change gets a new version, and the old one stays.

## Tasks

They need no game data. [Tasks](tasks.md) has pictures and scores.

{tasks}

## Built-in levels

They need no game data. [Levels](levels.md) describes them, and [Multi-agent](multi-agent.md) the
matches on them.

{levels}

## id's levels

They need [game data](game-data.md). The demo has base1, base2 and base3, and no other level here
has been run. An episode starts where the level before leads, with what a player has usually found
by then. Any exit ends it, and a goal exit makes it a success.

{retail}

| Id | Plays |
|---|---|
| `Quake2-campaign-v0` | on from base1, through whatever levels the data has |
| `Quake2-q2dm1-v0` to `Quake2-q2dm8-v0` | id's deathmatch levels, empty unless given `bots` |
| `Quake2-v0` | any `level=`: a name, a `.bsp`, a `.map` or a `Blueprint` |
"""


def page() -> str:
    specs = {id: spec for id, spec in gym.registry.items() if id.startswith("Quake2-")}
    tasks = {f"Quake2-{task.__name__}-v0": task for task in SUITE}
    return TEMPLATE.format(
        tasks=_table(
            ("Id", "Goal", "Steps", "Actions", "Rewards"),
            (
                (
                    f"`{id}`",
                    BUILT_IN_IDS[id],
                    specs[id].max_episode_steps,
                    f"`{action_set(task.actions).space}`",
                    _listed(task.rewards),
                )
                for id, task in tasks.items()
            ),
        ),
        levels=_table(
            ("Id", "Goal", "Steps"),
            (
                (f"`{id}`", about, specs[id].max_episode_steps)
                for id, about in BUILT_IN_IDS.items()
                if id not in tasks
            ),
        ),
        retail=_table(
            ("Id", "Comes from", "Weapon in hand", "Goal exits lead to"),
            (
                (
                    f"`{id}`",
                    options.get("came_from", options.get("entry", "")),
                    [*options.get("loadout", ["Blaster"])][-1],
                    ", ".join(options["goal_exits"]),
                )
                for id, spec in specs.items()
                if "goal_exits" in (options := spec.kwargs)
            ),
        ),
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def _listed(weights: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {weight:g}" for name, weight in weights.items())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
