"""The environments. `gym.make` and `gym.make_vec` are the usual way to them."""

from typing import TYPE_CHECKING

from ..lazy import importer
from .ids import register_task
from .tasks import Now, Task, choices

if TYPE_CHECKING:
    from .actions import DISCRETE_ACTIONS
    from .fingerprints import fingerprint
    from .observations import BOX_FIELDS, ENTITY_FIELDS, RAY_FIELDS, STATE_FIELDS, STATUS_FIELDS
    from .single import Quake2Env
    from .vector import Quake2VectorEnv

__all__ = [
    "BOX_FIELDS",
    "DISCRETE_ACTIONS",
    "ENTITY_FIELDS",
    "RAY_FIELDS",
    "STATE_FIELDS",
    "STATUS_FIELDS",
    "Now",
    "Quake2Env",
    "Quake2VectorEnv",
    "Task",
    "choices",
    "fingerprint",
    "register_task",
]

__getattr__ = importer(
    __name__,
    {
        "DISCRETE_ACTIONS": ".actions",
        "BOX_FIELDS": ".observations",
        "ENTITY_FIELDS": ".observations",
        "RAY_FIELDS": ".observations",
        "STATE_FIELDS": ".observations",
        "STATUS_FIELDS": ".observations",
        "fingerprint": ".fingerprints",
        "Quake2Env": ".single",
        "Quake2VectorEnv": ".vector",
    },
)
