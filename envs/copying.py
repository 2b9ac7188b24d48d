"""`copy.deepcopy` and `pickle` of an environment, whose copy goes on with the same game."""

from __future__ import annotations

from typing import Any

from gymnasium.utils import EzPickle

from .episodes import Episodes

# What has been seeded or assigned since it was made, if the environment has it.
CARRIED = (
    "spec", "action_space", "single_action_space", "action_spaces", "_np_random",
    "_np_random_seed", "_random", "_randoms",
)  # fmt: skip


class Copyable(EzPickle):
    """A copy is made from the same arguments, and is then given a snapshot."""

    _episodes: Episodes

    def snapshot(self) -> Any:
        raise NotImplementedError

    def restore(self, snapshot: Any, /) -> Any:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        arguments = {name: vars(self)[name] for name in ("_ezpickle_args", "_ezpickle_kwargs")}
        carried = {name: vars(self)[name] for name in CARRIED if name in vars(self)}
        snapshot = self.snapshot() if self._episodes.has_begun else None
        return arguments | {"carried": carried, "snapshot": snapshot}

    def __setstate__(self, state: dict[str, Any]) -> None:
        type(self).__init__(self, *state["_ezpickle_args"], **state["_ezpickle_kwargs"])
        vars(self).update(state["carried"])
        if state["snapshot"] is not None:
            self.restore(state["snapshot"])
