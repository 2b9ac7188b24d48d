"""The arguments that the single and the vector environment share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Any, Self

from .. import checks
from ..assets.installs import PathLike
from ..runtime.art import DEFAULT_BRIGHTNESS
from ..runtime.levels import LevelLike, LoadedLevel, file_names
from ..runtime.lineups import DEFAULT_SKILL, Lineup, read_lineup
from ..runtime.senses import Senses
from ..runtime.setups import Setup, read_setup
from .rewards import Rewards
from .tasks.base import Press, Task

RENDER_MODES = ["human", "rgb_array"]
MAX_FRAME_SKIP = 100
PROCEDURAL = "procedural"  # as a level
PROCEDURAL_OPTIONS = "num_levels", "start_level", "difficulty", "split"


@dataclass(frozen=True, kw_only=True)
class Options:
    """`docs/environments.md` describes each."""

    observation: str | Sequence[str] = "rgb"
    resolution: tuple[int, int] = (160, 120)
    fov: float = 90
    brightness: float = DEFAULT_BRIGHTNESS
    overlays: Sequence[str] = ()
    weapon: bool = True
    ray_count: int = Senses.ray_count
    ray_fov: float | None = None
    entity_count: int = Senses.entity_count
    automap: str = Senses.automap
    automap_span: float = Senses.automap_span
    audio_rate: int = Senses.audio_rate

    actions: str | Sequence[Press] | Sequence[Sequence[Press]] = "multi_discrete"
    sticky_actions: float = 0
    frame_skip: int = 1
    frame_stack: int = 1
    channels_first: bool = False
    rewards: Rewards = "default"
    render_mode: str | None = None

    task: Task | None = None
    level: LevelLike | LoadedLevel = "base1"
    skill: int = 1
    mode: str = "single"
    bots: int | Sequence[int] = 0
    bot_skill: int = DEFAULT_SKILL
    dmflags: int = 0
    frag_limit: int = 0
    entry: str | None = None
    came_from: str | None = None
    loadout: Mapping[str, int] | None = None
    goal_exits: Sequence[str] | None = None
    objectives_needed: int = 0
    campaign: bool = False
    entities: PathLike | None = None
    gravity: float | None = None
    randomise: Mapping[str, Sequence[float]] | None = None

    num_levels: int = 0
    start_level: int = 0
    difficulty: int = 1
    split: str = "train"

    data: PathLike | None = None
    download: bool = False

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        names = [field.name for field in fields(cls)]
        if given.get("task") is not None:
            names += _task_class(given["task"]).arguments()
        for name in sorted(given.keys() - names):
            close = get_close_matches(name, names, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"use {', '.join(names)}"
            raise ValueError(f"unknown argument {name!r}: {advice}")
        options = cls(**(given if given.get("task") is None else _with_task(dict(given))))
        if options.level != PROCEDURAL and (unused := given.keys() & PROCEDURAL_OPTIONS):
            raise ValueError(f"{min(unused)} is only for Quake2-Procedural-v0")
        checks.whole("frame_skip", options.frame_skip, 1, MAX_FRAME_SKIP)
        if options.render_mode is not None:
            checks.choice("render_mode", options.render_mode, RENDER_MODES)
        if options.mode == "deathmatch" and options.rewards == "sparse":
            return replace(options, rewards={"frag": 1})
        return options

    def metadata(self) -> dict[str, Any]:
        """A whole frame rate is an `int`, which Gymnasium's own player needs."""
        rate = 10 / int(self.frame_skip)
        return {"render_modes": RENDER_MODES, "render_fps": int(rate) if rate % 1 == 0 else rate}

    def lineup(self) -> Lineup:
        return read_lineup(1, self.bots, self.bot_skill)

    def match_flags(self) -> int:
        return checks.whole("dmflags", self.dmflags, 0, 0xFFFF)

    def setup(self, level: LevelLike | LoadedLevel | None = None) -> Setup:
        """On another `level`, the entry, the exits and the entities are that level's own."""
        if level is not None:
            return replace(
                self, level=level, entry=None, came_from=None, entities=None, goal_exits=None
            ).setup()
        setup = read_setup(
            self.level, mode=self.mode, skill=self.skill, entry=self.entry or "",
            loadout=self.loadout, entities=self.entities, gravity=self.gravity, data=self.data,
            download=self.download, lineup=self.lineup(), dmflags=self.match_flags(),
            frag_limit=self.frag_limit,
        )  # fmt: skip
        setup = replace(setup, goal_exits=_read_goals(self.goal_exits))
        if self.entry is None and self.came_from is not None:
            return setup.arriving_from(checks.text("came_from", self.came_from))
        return setup


def _read_goals(goals: object) -> list[str] | None:
    if not isinstance(goals, list | tuple | None):
        raise ValueError(f"goal_exits must be a list of levels' names, not {goals!r}")
    if goals is None:
        return None
    return [file for goal in goals for file in file_names(checks.text("a goal exit", goal))]


def _task_class(task: object) -> type[Task]:
    """From the class, one of its instances, or its name as `module:Class`."""
    try:
        found = resolve_name(task) if isinstance(task, str) else task
    except (ImportError, AttributeError) as error:
        raise ValueError(f"the task {task!r} cannot be imported: {error}") from None
    found = found if isinstance(found, type) else type(found)
    if not issubclass(found, Task) or found is Task:
        raise ValueError(f"task must be a subclass of q2gym.envs.Task, not {task!r}")
    return found


def _with_task(given: dict[str, Any]) -> dict[str, Any]:
    """The task takes its own arguments, and fills in those that are not given."""
    kind, chosen = _task_class(given["task"]), given.pop("task")
    own = {name: given.pop(name) for name in kind.arguments() if name in given}
    task = kind(**(vars(chosen) | own if isinstance(chosen, Task) else own))
    if isinstance(preset := given.get("rewards"), str):
        given["rewards"] = {"default": task.rewards, "sparse": {"success": 1}}.get(preset, preset)
    level = {} if "level" in given else {"level": task.level()}
    return task.options() | level | given | {"task": task}
