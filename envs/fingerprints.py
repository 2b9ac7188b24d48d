"""What an environment is, as plain data: for replays, and for reporting results."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import gymnasium as gym
import numpy as np

from .. import __version__
from ..assets import GameData
from ..runtime.saves.archives import Plain
from ..runtime.saves.places import digest_of, map_file
from .options import PROCEDURAL, PROCEDURAL_OPTIONS, Options
from .tasks import Task
from .watchers import episodes_of

# These name code or files, or say nothing of the game. No file may give them.
NOT_SETTINGS = "task", "level", "entities", "came_from", "data", "download", "render_mode"


def fingerprint(env: Any) -> dict[str, Any]:
    """The release, the game data and the settings of an environment of any form, as JSON has them.

    Results are comparable where "digest", which covers all the rest, is the same. It does not
    cover wrappers, or the code of a task or of a reward function.
    """
    episodes = episodes_of(env)
    options, setup = episodes.options, episodes.venues.first
    level = setup.level
    about = {
        "q2gym": __version__,
        "id": id_of(env),
        "level": PROCEDURAL if options.level == PROCEDURAL else level.name,
        "map": digest_of(f"{map_file(level).digest} {setup.entry} {level.entity_text}".encode()),
        "data": _data_digest(setup.data),
        "task": options.task and type(options.task).__name__,
        "task_arguments": options.task and storable(vars(options.task)),
        "max_episode_steps": _step_limit(env),
        "settings": settings_of(options),
    }
    return about | {"digest": digest_of(json.dumps(about, sort_keys=True).encode())}


def id_of(env: Any) -> str | None:
    spec = getattr(env.unwrapped, "spec", None)
    return spec.id if spec else None


def settings_of(options: Options) -> Plain:
    """Defaults too, since a later release may have others."""
    unused = NOT_SETTINGS + (() if options.level == PROCEDURAL else PROCEDURAL_OPTIONS)
    names = [field.name for field in fields(options) if field.name not in unused]
    return storable({name: getattr(options, name) for name in names})


def storable(values: Mapping[str, Any]) -> Plain:
    """Those that JSON can hold. A function, for one, is left out."""
    kept = {}
    for name, value in values.items():
        try:
            kept[name] = json.loads(json.dumps(value, default=_plainer))
        except (TypeError, ValueError):
            continue
    return kept


def registered_task(id: str) -> type[Task] | str | None:
    """What this process has registered under the id. Nothing is imported."""
    spec = gym.registry.get(id)
    is_ours = spec is not None and spec.entry_point == "q2gym.envs:Quake2Env"
    return spec.kwargs.get("task") if spec and is_ours else None


def id_with_task(task: Task, preferred: str | None) -> str | None:
    kind = type(task)
    forms = kind, f"{kind.__module__}:{kind.__name__}"
    ids = [preferred, *gym.registry] if preferred else gym.registry
    return next((id for id in ids if registered_task(id) in forms), None)


def _plainer(value: object) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError


def _data_digest(data: GameData) -> str | None:
    """Of the names and sizes of the files in its archives, which tell the editions apart."""
    sizes = [(name, data.member(name).size) for name in data.names(".*")]
    listing = [each for each in sizes if each[1]] or sizes
    return digest_of(json.dumps(listing).encode()) if data.sources else None


def _step_limit(env: Any) -> int | None:
    """A vector environment has its own, and a single one's wrapper puts it in the spec."""
    own = env.unwrapped._ezpickle_kwargs.get("max_episode_steps")
    limit = own or getattr(getattr(env, "spec", None), "max_episode_steps", None)
    return None if limit in (None, -1) else int(limit)
