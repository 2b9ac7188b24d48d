"""The evaluation protocol, and the network and checkpoints of the training scripts.

`evaluate` needs only q2gym. The rest needs the `train` extra. `docs/training.md` is the guide.
"""

from typing import TYPE_CHECKING

from ..lazy import importer
from .evaluation import Evaluation, evaluate

if TYPE_CHECKING:
    from .agents import Agent
    from .checkpoints import Checkpoint
    from .policies import AgentPolicy

__all__ = ["Agent", "AgentPolicy", "Checkpoint", "Evaluation", "evaluate"]

__getattr__ = importer(
    __name__, {"Agent": ".agents", "AgentPolicy": ".policies", "Checkpoint": ".checkpoints"}
)
