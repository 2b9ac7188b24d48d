"""Checkpoints: safetensors files, with a JSON header that says how to rebuild the agent."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..errors import FormatError
from ..storage import atomic_file
from .agents import Agent

VERSION = 1
HEADER = "q2gym"


@dataclass
class Checkpoint:
    """An agent, the environment that it plays in, and whatever its trainer needs to resume."""

    agent: Agent
    id: str
    options: dict[str, Any]  # of `gym.make`
    progress: dict[str, Any] = field(default_factory=dict)  # anything that JSON holds
    moments: dict[str, torch.Tensor] = field(default_factory=dict)  # the optimizer's

    def save(self, path: str | os.PathLike[str]) -> None:
        """A kill at any moment leaves either the old file or the new one."""
        header = {"version": VERSION, "design": self.agent.design, "id": self.id}
        header |= {"options": self.options, "progress": self.progress}
        groups = {"agent": self.agent.state_dict(), "moments": self.moments}
        tensors = {
            f"{group}/{name}": tensor.cpu().contiguous()
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        with atomic_file(Path(path)) as file:
            file.write(save(tensors, {HEADER: json.dumps(header)}))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Onto the CPU."""
        try:
            with safe_open(os.fspath(path), "pt") as file:
                header = json.loads(file.metadata()[HEADER])
                if (version := header["version"]) > VERSION:
                    raise FormatError(f"{path}: its format, {version}, is newer: upgrade q2gym")
                groups: dict[str, dict[str, torch.Tensor]] = {"agent": {}, "moments": {}}
                for key in file.keys():  # noqa: SIM118 (it is no dict)
                    group, name = key.split("/")
                    groups[group][name] = file.get_tensor(key)
            agent = _rebuilt(header["design"], groups["agent"])
            options, progress = dict(header["options"]), dict(header["progress"])
            if ":" in header["id"] or "task" in options or options.get("download"):
                raise FormatError(f"{path}: a checkpoint may not name code to run or to fetch")
            return cls(agent, header["id"], options, progress, groups["moments"])
        except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise FormatError(f"{path}: it is not a whole q2gym checkpoint ({error})") from None


def _rebuilt(design: dict[str, Any], weights: dict[str, torch.Tensor]) -> Agent:
    """The design is tried without memory first, so that it can claim no more than the file has."""
    with torch.device("meta"):
        Agent(**design).load_state_dict(weights, assign=True)
    agent = Agent(**design)
    agent.load_state_dict(weights)
    return agent
