"""An actor-critic network for any of q2gym's observations and action sets."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.distributions import Categorical, Independent, Normal

from ..runtime.senses import ENTITY_FIELDS

Observations = Mapping[str, Tensor]

ONLY = "observation"  # the name of one that is not in a dict
# What the width is divided by for the filters, then kernel, stride and padding. Light, for a CPU.
CONVOLUTIONS = (16, 4, 4, 0), (8, 3, 2, 1), (8, 3, 2, 1)
LABELS = 256  # a byte, as in the picture of labels
IMPOSSIBLE = -1e9  # the logit of a choice that only pads a short branch


class Agent(nn.Module):
    """An encoder for each observation, an optional GRU, an actor and a critic.

    `design` is plain data from which `Agent(**design)` builds it again. Use `Agent.for_spaces`.
    """

    def __init__(
        self,
        observations: Mapping[str, Sequence[int]],
        action_shape: Sequence[int],
        choices: Sequence[int],
        width: int,
        recurrent: bool,
    ) -> None:
        """`choices` is the size of each branch, and is empty for continuous actions."""
        super().__init__()
        self.design = {
            "observations": {name: list(shape) for name, shape in observations.items()},
            "action_shape": list(action_shape),
            "choices": list(choices),
            "width": width,
            "recurrent": recurrent,
        }
        self.encoders = nn.ModuleDict(
            {name: _encoder(shape, width) for name, shape in observations.items()}
        )
        self.trunk = nn.Sequential(nn.ReLU(), _layer(nn.Linear(width, width)), nn.ReLU())
        self.core = nn.GRUCell(width, width) if recurrent else None
        self.actor = _Chooser(width, choices) if choices else _Steerer(width, action_shape)
        self.critic = _layer(nn.Linear(width, 1), gain=1)
        self._action_shape, self._memory_size = tuple(action_shape), width * recurrent

    @classmethod
    def for_spaces(
        cls,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        width: int = 256,
        recurrent: bool = False,
    ) -> Self:
        """For one agent's spaces."""
        boxes = _by_name(getattr(observation_space, "spaces", observation_space))
        sizes = getattr(action_space, "nvec", getattr(action_space, "n", ()))
        shapes = {name: box.shape for name, box in boxes.items()}
        agent = cls(shapes, action_space.shape or (), np.ravel(sizes).tolist(), width, recurrent)
        weights = agent.state_dict()
        for name, box in boxes.items():
            reach = np.maximum(np.abs(box.low.astype(float)), box.high)
            scale = weights[f"encoders.{name}.scale"]
            scale[...] = torch.tensor(1 / (reach if scale.ndim else reach.max()))
        if isinstance(action_space, spaces.Box):
            weights["actor.bounds"][...] = torch.tensor(
                np.stack([action_space.low.ravel(), action_space.high.ravel()])
            )
        return agent

    @property
    def device(self) -> torch.device:
        return self.critic.weight.device

    def tensors(self, observations: Any) -> dict[str, Tensor]:
        """A batch from an environment, by name, on the agent's device."""
        arrays = _by_name(observations)
        return {name: torch.as_tensor(arrays[name], device=self.device) for name in self.encoders}

    def blank_memory(self, worlds: int) -> Tensor:
        return torch.zeros(worlds, self._memory_size, device=self.device)

    def forward(
        self, observations: Observations, starts: Tensor, memory: Tensor
    ) -> tuple[Independent[Any], Tensor, Tensor]:
        """Returns the distribution of actions, the values, and the memory after the last step.

        Rows are one or more steps of the memory's worlds, step after step. `starts` is true for
        a row that begins an episode.
        """
        sensed = sum(encoder(observations[name]) for name, encoder in self.encoders.items())
        features = self.trunk(sensed)
        if self.core:
            memories, worlds = [], len(memory)
            for step, start in zip(
                torch.split(features, worlds), starts.view(-1, worlds), strict=True
            ):
                memory = self.core(step, memory * ~start[:, None])
                memories.append(memory)
            features = features + torch.cat(memories)
        with torch.autocast(self.device.type, enabled=False):
            features = features.float()
            return self.actor(features), self.critic(features)[:, 0], memory

    def to_actions(self, samples: Tensor) -> NDArray[Any]:
        """From samples of its distribution to a batch for `step`."""
        actions: NDArray[Any] = self.actor.to_actions(samples).cpu().numpy()
        return actions.reshape(len(samples), *self._action_shape)

    def to_samples(self, actions: NDArray[Any]) -> Tensor:
        """The reverse, to imitate an expert by."""
        rows = torch.as_tensor(actions, device=self.device).reshape(len(actions), -1)
        return self.actor.to_samples(rows)


def _encoder(shape: Sequence[int], width: int) -> nn.Module:
    is_table = len(shape) >= 2 and shape[-1] == len(ENTITY_FIELDS)
    return _TableEncoder(shape, width) if is_table else _Encoder(shape, width)


class _TableEncoder(nn.Module):
    """The same layers for each entity, and then the greatest of each feature.

    Rows are sorted by distance, so one layer over them all would learn to aim anew for each row.
    """

    scale: Tensor

    def __init__(self, shape: Sequence[int], width: int) -> None:
        super().__init__()
        size = width // 4
        self.register_buffer("scale", torch.ones(tuple(shape)))
        self.labels = nn.Embedding(LABELS, size)
        self.fields = _layer(nn.Linear(shape[-1], size))
        self.mixer = nn.Sequential(nn.ReLU(), _layer(nn.Linear(size, size)), nn.ReLU())
        self.summary = _layer(nn.Linear(size * math.prod(shape[:-2]), width))
        nn.init.normal_(self.labels.weight, std=0.3)

    def forward(self, values: Tensor) -> Tensor:
        labels = self.labels(values[..., 0].long().clamp(0, LABELS - 1))
        rows = self.mixer(labels + self.fields(_scaled(values, self.scale)))
        features: Tensor = self.summary(rows.amax(-2).flatten(1))
        return features


class _Encoder(nn.Module):
    """Convolutions for a picture, and one layer for anything else."""

    scale: Tensor

    def __init__(self, shape: Sequence[int], width: int) -> None:
        super().__init__()
        self._is_picture = (
            len(shape) >= 3 and (shape[-1] in (1, 3) or min(shape[-2:]) >= 16) and shape[-2] >= 16
        )
        self.register_buffer("scale", torch.ones(() if self._is_picture else tuple(shape)))
        layers: list[nn.Module] = []
        size = math.prod(shape)
        if self._is_picture:
            channels, rows, columns = _channels_first(torch.empty(1, *shape)).shape[1:]
            for share, kernel, stride, padding in CONVOLUTIONS:
                convolution = nn.Conv2d(channels, width // share, kernel, stride, padding)
                layers += [_layer(convolution), nn.ReLU(inplace=True)]
                rows, columns = ((n + 2 * padding - kernel) // stride + 1 for n in (rows, columns))
                channels = width // share
            size = rows * columns * channels
        self.layers = nn.Sequential(*layers, nn.Flatten(), _layer(nn.Linear(size, width)))

    def forward(self, values: Tensor) -> Tensor:
        if self._is_picture and values.dtype == torch.uint8:
            scaled = values.float().mul_(4 / 255).sub_(2)
        else:
            scaled = _scaled(values, self.scale)
        features: Tensor = self.layers(_channels_first(scaled) if self._is_picture else scaled)
        return features


class _Chooser(nn.Module):
    """One choice from each branch."""

    padding: Tensor

    def __init__(self, width: int, choices: Sequence[int]) -> None:
        super().__init__()
        padding = torch.arange(max(choices)) >= torch.tensor(choices)[:, None]
        self.register_buffer("padding", padding, persistent=False)
        self.logits = _layer(nn.Linear(width, padding.numel()), gain=0.01)

    def forward(self, features: Tensor) -> Independent[Any]:
        logits = self.logits(features).view(-1, *self.padding.shape)
        logits = logits.masked_fill(self.padding, IMPOSSIBLE)
        return Independent(Categorical(logits=logits, validate_args=False), 1, validate_args=False)

    def to_actions(self, samples: Tensor) -> Tensor:
        return samples

    def to_samples(self, actions: Tensor) -> Tensor:
        return actions


class _Steerer(nn.Module):
    """A normal distribution, in which -1 and 1 are the bounds of each action."""

    bounds: Tensor

    def __init__(self, width: int, shape: Sequence[int]) -> None:
        super().__init__()
        size = math.prod(shape)
        self.register_buffer("bounds", torch.zeros(2, size))
        self.means = _layer(nn.Linear(width, size), gain=0.01)
        self.log_spreads = nn.Parameter(torch.full((size,), -0.7))

    def forward(self, features: Tensor) -> Independent[Any]:
        normal = Normal(self.means(features), self.log_spreads.exp(), validate_args=False)
        return Independent(normal, 1, validate_args=False)

    def to_actions(self, samples: Tensor) -> Tensor:
        least, greatest = self.bounds
        return torch.lerp(least, greatest, (samples + 1) / 2).clamp(least, greatest)

    def to_samples(self, actions: Tensor) -> Tensor:
        least, greatest = self.bounds
        samples: Tensor = 2 * (actions - least) / (greatest - least) - 1
        return samples


def _scaled(values: Tensor, scale: Tensor) -> Tensor:
    """A square root keeps small distances, angles and speeds apart, with no statistics."""
    return 2 * (values.float().abs() * scale).sqrt() * values.sign()


def _channels_first(pictures: Tensor) -> Tensor:
    """From any of q2gym's layouts, with a stack's frames among the channels."""
    return pictures.movedim(-1, -3).flatten(1, -3) if pictures.shape[-1] <= 3 else pictures


def _layer(layer: nn.Linear | nn.Conv2d, gain: float = 2**0.5) -> nn.Linear | nn.Conv2d:
    nn.init.orthogonal_(layer.weight, gain)
    assert layer.bias is not None
    nn.init.zeros_(layer.bias)
    return layer


def _by_name(observation: Any) -> Mapping[str, Any]:
    return observation if isinstance(observation, Mapping) else {ONLY: observation}
