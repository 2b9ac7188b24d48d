"""The three forms in which a multi-agent game is offered."""

from collections.abc import Mapping
from typing import Any

from .match_vector import Quake2MatchVectorEnv
from .parallel import Quake2ParallelEnv
from .zoo import AECEnv, parallel_to_aec


class MatchForms:
    def __init__(self, defaults: Mapping[str, Any]) -> None:
        self._defaults = defaults

    def parallel_env(self, **options: Any) -> Quake2ParallelEnv:
        """One match, in which all agents act at once."""
        return Quake2ParallelEnv(**self._with_defaults(options))

    def env(self, **options: Any) -> AECEnv:
        """One match, in which agents name their actions in turn."""
        return parallel_to_aec(self.parallel_env(**options))

    def vector_env(self, num_envs: int = 1, **options: Any) -> Quake2MatchVectorEnv:
        """Many matches. It also takes `threads` and `autoreset_mode`."""
        return Quake2MatchVectorEnv(num_envs, **self._with_defaults(options))

    def _with_defaults(self, options: Mapping[str, Any]) -> dict[str, Any]:
        if "mode" in options:
            raise ValueError("the module chooses the mode: use deathmatch_v0 or coop_v0")
        return {**self._defaults, **options}
