"""The arguments that the single and the vector environment share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any

from .. import checks
from ..assets.installs import PathLike
from ..runtime.art import DEFAULT_BRIGHTNESS
from ..runtime.setups import Setup, read_setup
from .rewards import Rewards

RENDER_MODES = ["rgb_array"]
MAX_FRAME_SKIP = 100


@dataclass(frozen=True, kw_only=True)
class Options:
    """`docs/environments.md` describes each."""

    observation: str | Sequence[str] = "rgb"
    resolution: tuple[int, int] = (160, 120)
    fov: float = 90
    brightness: float = DEFAULT_BRIGHTNESS
    overlays: Sequence[str] = ()
    weapon: bool = True
    actions: str = "multi_discrete"
    frame_skip: int = 1
    rewards: Rewards = "default"
    render_mode: str | None = None

    level: PathLike = "base1"
    skill: int = 1
    mode: str = "single"
    entry: str | None = None
    came_from: str | None = None
    loadout: Mapping[str, int] | None = None
    goal_exits: Sequence[str] | None = None
    objectives_needed: int = 0
    campaign: bool = False
    entities: PathLike | None = None
    gravity: float | None = None

    data: PathLike | None = None
    download: bool = False

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Options:
        names = [field.name for field in fields(cls)]
        for name in sorted(given.keys() - names):
            close = get_close_matches(name, names, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"use {', '.join(names)}"
            raise ValueError(f"unknown argument {name!r}: {advice}")
        options = cls(**given)
        checks.whole("frame_skip", options.frame_skip, 1, MAX_FRAME_SKIP)
        if options.render_mode is not None:
            checks.choice("render_mode", options.render_mode, RENDER_MODES)
        return options

    def metadata(self) -> dict[str, Any]:
        """A whole frame rate is an `int`, which Gymnasium's own player needs."""
        rate = 10 / int(self.frame_skip)
        return {"render_modes": RENDER_MODES, "render_fps": int(rate) if rate % 1 == 0 else rate}

    def setup(self) -> Setup:
        setup = read_setup(
            self.level, mode=self.mode, skill=self.skill, entry=self.entry or "",
            loadout=self.loadout, entities=self.entities, gravity=self.gravity, data=self.data,
            download=self.download,
        )  # fmt: skip
        if self.entry is None and self.came_from is not None:
            return setup.arriving_from(checks.text("came_from", self.came_from))
        return setup
