"""Policies that share a match."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import click
import numpy as np

from ..envs.actions import Raw, action_set
from ..envs.options import Options
from ..runtime.batch import CONTROLS
from ._policies import Policy, senses_of

HABITS = "actions", "frame_skip"


def shared_senses(policies: Iterable[Policy], ignored: Iterable[str] = ()) -> dict[str, Any]:
    """The options that all the checkpoints among them were trained with."""
    senses = [senses_of(policy) for policy in policies if hasattr(policy, "options")]
    shared = {}
    for name in sorted({name for each in senses for name in each} - set(ignored)):
        first, *others = values = [each.get(name, getattr(Options, name)) for each in senses]
        if any(json.dumps(other) != json.dumps(first) for other in others):  # lists are tuples
            raise click.UsageError(
                f"checkpoints in one match must agree on {name}, unlike these: {values}"
            )
        shared[name] = first
    return shared


class RawPolicy:
    """Plays among raw actions, a frame at a time, with the `HABITS` that it was made for."""

    def __init__(self, policy: Policy, settings: Mapping[str, Any]) -> None:
        own = senses_of(policy) if hasattr(policy, "options") else settings
        habits = Options.read({name: own[name] for name in HABITS if name in own})
        self._policy, self._actions, self._raw = policy, action_set(habits.actions), Raw()
        self._frame_skip, self._frames = habits.frame_skip, 0
        self._held = np.zeros((Raw.parts, len(CONTROLS)), np.float32)

    def reset(self) -> None:
        self._frames = 0
        getattr(self._policy, "reset", lambda: None)()

    def __call__(self, observation: Any) -> Any:
        if self._frames % self._frame_skip:
            self._held = np.where(np.isin(CONTROLS, ("weapon", "use")), 0, self._held)
        else:
            rows = self._actions.controls(self._policy(observation), ()).reshape(-1, len(CONTROLS))
            self._held = rows if len(rows) > 1 else self._raw.nearest(rows)[0]
        self._frames += 1
        return self._held
