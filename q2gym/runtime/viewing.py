"""Single pictures of a game, from any camera, and single observations."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from .. import checks
from ..assets import GameData
from ..engine.geometry import Vec3
from ..game.state import Entity, World
from ..jit import link, prepare
from ..render.output import Pictures
from ..scene.shots import Recall, Rig, forget_moments, note_moment, set_moment
from ..scene.stage import Stage
from ..scene.texts import phrasebook
from ..scene.view import draw_view
from .art import Lens, blank_picture, load_scenery, new_stage
from .levels import LoadedLevel
from .readings import Readings, hear, observe
from .senses import Observations, Observer, Senses

RIGS = {"first_person": Rig.EYES, "chase": Rig.CHASE, "overhead": Rig.OVERHEAD}
MAX_PLACE, MAX_ANGLE = 100_000, 1_000_000


@dataclass(frozen=True)
class Camera:
    """A camera anywhere. `angles` are pitch (positive looks down), yaw and roll, in degrees.

    With `first_person`, it is the player's own view with its `eye` and `view_angles` replaced:
    the weapon, the bob and the recoil are there, and the body is not.
    """

    origin: checks.Triple
    angles: checks.Triple = (0, 0, 0)
    first_person: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", checks.vector("origin", self.origin, MAX_PLACE))
        object.__setattr__(self, "angles", checks.vector("angles", self.angles, MAX_ANGLE))
        checks.flag("first_person", self.first_person)


class Viewfinder:
    """Remembers how a world last stood, so that pictures can be taken between then and now."""

    def __init__(self, world: World) -> None:
        self._recall = Recall()
        self.note_moment = prepare(note_moment, self._recall, world)
        self.forget = prepare(forget_moments, self._recall)

    def picture(
        self,
        data: GameData,
        level: LoadedLevel,
        viewer: Entity,
        lens: Lens,
        kind: str,
        camera: object,
        fraction: object,
    ) -> NDArray[Any]:
        stage = _spare_stage(data, lens, threading.get_ident())
        _aim(stage, camera)
        stage.shot.recall = self._recall
        set_moment(stage.shot, viewer.world, checks.number("fraction", fraction, 0, 1))
        if lens.overlays:
            phrasebook()
        picture = blank_picture(kind, lens)
        draw_view(stage, load_scenery(data, level, lens), viewer, Pictures(**{kind: picture}), 0)
        return picture


def observe_once(
    data: GameData, level: LoadedLevel, viewer: Entity, senses: Senses
) -> Observations:
    stage, readings, observer = _spare_observer(data, senses, threading.get_ident())
    scenery = senses.scenery(data, level)
    observations = observer.blank(rows=(1,))
    observer.point_at(observations)
    observe(stage, scenery, viewer, readings, 0)
    if "audio" in senses.names:
        observer.meet(data, level)
        hear(viewer, readings, 0, 0)
    return {name: rows[0] for name, rows in observations.items()}


@lru_cache(maxsize=8)
def _spare_observer(
    data: GameData, senses: Senses, thread: int
) -> tuple[Stage, Readings, Observer]:
    link(observe)
    readings = Readings()
    return senses.new_stage(data), readings, Observer(senses, readings)


@lru_cache(maxsize=8)
def _spare_stage(data: GameData, lens: Lens, thread: int) -> Stage:
    return new_stage(data, lens)


def _aim(stage: Stage, camera: object) -> None:
    shot = stage.shot
    if isinstance(camera, Camera):
        shot.rig = Rig.PLACED_EYES if camera.first_person else Rig.FREE
        shot.origin, shot.angles = Vec3(*camera.origin), Vec3(*camera.angles)
    elif isinstance(camera, str) and camera in RIGS:
        shot.rig = RIGS[camera]
    else:
        raise ValueError(
            f"camera must be a q2gym.Camera or one of {', '.join(map(repr, RIGS))}, not {camera!r}"
        )
