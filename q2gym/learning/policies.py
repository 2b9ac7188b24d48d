"""An agent at play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from .agents import Agent


class AgentPolicy:
    """Call it with one observation, and `reset()` it between episodes, or `act` on a batch.

    It samples its actions with its own random numbers, unless it is `greedy`. `id` and `options`
    say where it was trained, if that is known.
    """

    def __init__(
        self,
        agent: Agent,
        *,
        greedy: bool = False,
        seed: int = 0,
        id: str | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.agent, self._greedy = agent, greedy
        self.id, self.options = id, dict(options or {})
        self._random = torch.Generator(agent.device).manual_seed(seed)
        self.reset()

    def __call__(self, observation: Any) -> Any:
        if isinstance(observation, Mapping):
            return self.act({name: each[None] for name, each in observation.items()})[0]
        return self.act(observation[None])[0]

    def reset(self) -> None:
        self._memory: torch.Tensor | None = None

    @torch.no_grad()
    def act(self, observations: Any, starts: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        """`starts` is true for the worlds that have just begun an episode."""
        agent, tensors = self.agent, self._checked(observations)
        worlds = len(next(iter(tensors.values())))
        memory = agent.blank_memory(worlds) if self._memory is None else self._memory
        fresh = np.zeros(worlds, bool) if starts is None else starts
        choice, _, self._memory = agent(tensors, torch.tensor(fresh, device=agent.device), memory)
        return agent.to_actions(choice.mode if self._greedy else self._sample(choice.base_dist))

    def _sample(self, choice: Any) -> torch.Tensor:
        if isinstance(choice, torch.distributions.Normal):
            return torch.normal(choice.loc, choice.scale, generator=self._random)
        picks = torch.multinomial(choice.probs.flatten(0, 1), 1, generator=self._random)
        return picks.view(choice.batch_shape)

    def _checked(self, observations: Any) -> dict[str, torch.Tensor]:
        wanted = self.agent.design["observations"]
        try:
            tensors = self.agent.tensors(observations)
        except KeyError:
            tensors = {}
        if {name: list(each.shape[1:]) for name, each in tensors.items()} != wanted:
            raise ValueError(f"the agent observes {wanted}: use the options that it was trained on")
        return tensors
