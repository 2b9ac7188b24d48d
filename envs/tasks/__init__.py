"""Small tasks on built-in levels, and the means to make more. `docs/tasks.md` is the guide."""

from .base import Now, Task, choices
from .deadly_corridor import DeadlyCorridor
from .defend_center import DefendCenter
from .health_gathering import HealthGathering
from .key_door import KeyDoor
from .lead_the_target import LeadTheTarget
from .listen import Listen
from .maze import Maze
from .rocket_jump import RocketJump
from .skirmish import Skirmish
from .strafe_jump import StrafeJump
from .take_cover import TakeCover
from .target_practice import TargetPractice

__all__ = [
    "DeadlyCorridor",
    "DefendCenter",
    "HealthGathering",
    "KeyDoor",
    "LeadTheTarget",
    "Listen",
    "Maze",
    "Now",
    "RocketJump",
    "Skirmish",
    "StrafeJump",
    "TakeCover",
    "TargetPractice",
    "Task",
    "choices",
]

SUITE: tuple[type[Task], ...] = (
    TargetPractice,
    DefendCenter,
    DeadlyCorridor,
    HealthGathering,
    TakeCover,
    LeadTheTarget,
    Maze,
    KeyDoor,
    StrafeJump,
    RocketJump,
    Skirmish,
    Listen,
)
