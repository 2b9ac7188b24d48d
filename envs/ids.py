"""Registers every id with Gymnasium and PettingZoo. Entry points are text, so no engine loads."""

from typing import Any

import gymnasium as gym

from . import zoo
from .retail import ARENAS, LIGHT, MACHINEGUN, level_options
from .tasks import SUITE, Task

STEPS_PER_MINUTE = 600
LEVEL_STEPS, CAMPAIGN_STEPS = 10 * STEPS_PER_MINUTE, 600 * STEPS_PER_MINUTE
MATCH_STEPS = PROCEDURAL_STEPS = 5 * STEPS_PER_MINUTE

OUR_CAMPAIGN = {"outpost": {}, "refinery": MACHINEGUN, "citadel": LIGHT}  # with the loadouts
OUR_ARENAS = "arena", "foundry", "spire"

BUILT_IN_IDS: dict[str, str] = {}  # those that need no game data, each with a line about it


def register_task(id: str, task: type[Task], **options: Any) -> None:
    """Make a task known to `gym.make` and `gym.make_vec`, with defaults for any `options`."""
    if not (isinstance(task, type) and issubclass(task, Task)):
        raise ValueError(f"task must be a subclass of q2gym.envs.Task, not {task!r}")
    _register(id, round(10 * task.time_limit), task=task, **options)


def register_ids() -> None:
    for task in SUITE:
        name, about = f"{task.__module__}:{task.__name__}", str(task.__doc__).splitlines()[0]
        _built_in(task.__name__, about, round(10 * task.time_limit), task=name)
    about = "Endless generated levels, with keys, doors and monsters."
    _built_in("Procedural", about, PROCEDURAL_STEPS, level="procedural")
    for number, (level, loadout) in enumerate(OUR_CAMPAIGN.items(), start=1):
        about = f"Reach the exit of level {number} of the built-in campaign."
        _built_in(level, about, LEVEL_STEPS, level=level, loadout=loadout)
    about = "Play outpost, refinery and citadel in one episode."
    _built_in("outpost_campaign", about, 3 * LEVEL_STEPS, level="outpost", campaign=True)
    for level in OUR_ARENAS:
        about = "A deathmatch level, which is empty unless it is given `bots`."
        _built_in(level, about, MATCH_STEPS, level=level, mode="deathmatch")
    about = "Five minutes of deathmatch against three bots."
    _built_in("Deathmatch", about, MATCH_STEPS, level="arena", mode="deathmatch", bots=3)

    _register("Quake2-v0", LEVEL_STEPS)
    _register("Quake2-campaign-v0", CAMPAIGN_STEPS, level="base1", campaign=True)
    for level, options in level_options():
        _register(f"Quake2-{level}-v0", LEVEL_STEPS, level=level, **options)
    for level in ARENAS:
        _register(f"Quake2-{level}-v0", MATCH_STEPS, level=level, mode="deathmatch")

    for game in "deathmatch", "coop":
        zoo.register("parallel", f"q2gym/{game}-v0", f"q2gym.envs.{game}_v0:parallel_env")
        zoo.register("aec", f"q2gym/{game}-v0", f"q2gym.envs.{game}_v0:env")


def _built_in(name: str, about: str, steps: int, **options: Any) -> None:
    BUILT_IN_IDS[f"Quake2-{name}-v0"] = about
    _register(f"Quake2-{name}-v0", steps, **options)


def _register(id: str, steps: int, **options: Any) -> None:
    gym.register(
        id,
        entry_point="q2gym.envs:Quake2Env",
        vector_entry_point="q2gym.envs:Quake2VectorEnv",
        max_episode_steps=steps,
        kwargs=options,
    )
