"""What can be observed, in what shape, and where compiled code is to put it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks
from ..assets import GameData
from ..game.state import MAX_ENTITIES
from ..jit import dtype_of, pointer_to
from ..render.canvas import new_canvas
from ..render.output import MAX_DEPTH
from ..render.scenery import Scenery
from ..scene.senses import rays, sightings
from ..scene.senses.boxes import Bounds
from ..scene.stage import Stage
from ..scene.texts import phrasebook
from ..sound.mixer import LOUDEST, record
from . import status
from .art import DEFAULT_BRIGHTNESS, PICTURES, Lens, load_scenery, new_stage, read_lens
from .banks import DEFAULT_RATE, bank_for, read_rate
from .levels import LoadedLevel
from .readings import MESSAGE_LENGTH, Readings

Observations = dict[str, NDArray[Any]]  # by name, each with a row for every player

DRAWN = (*PICTURES, "boxes", "automap")  # these need the level's scenery
NO_SCENERY = Scenery()
OBSERVATIONS = (*DRAWN, "camera", "status", "rays", "entities", "messages", "audio")
RAY_FIELDS: tuple[str, ...] = dtype_of(rays.Ray).names or ()
ENTITY_FIELDS: tuple[str, ...] = dtype_of(sightings.Sighting).names or ()
BOX_FIELDS: tuple[str, ...] = dtype_of(Bounds).names or ()
MAX_LABEL, MAX_RAYS, MAX_PLACE = 255, 1024, 1 << 20
LENS_OPTIONS = {
    "resolution": (160, 120),
    "fov": 90,
    "brightness": DEFAULT_BRIGHTNESS,
    "overlays": (),
    "weapon": True,
}
OWN_OPTIONS = (
    "ray_count",
    "ray_fov",
    "entity_count",
    "automap",
    "automap_span",
    "audio_rate",
    "channels_first",
)
STEP_OPTIONS = "frame_skip", "frame_stack"
MAX_STACK = 64

_FAR, _FAST = sightings.REACH, sightings.MAX_SPEED
ENTITY_BOUNDS = {
    "label": (0, MAX_LABEL),
    "slot": (0, MAX_ENTITIES),
    "is_foe": (0, 1),
    "distance": (0, _FAR),
    **dict.fromkeys(("forward", "right", "up"), (-_FAR, _FAR)),
    **dict.fromkeys(("turn", "tilt", "facing"), (-180, 180)),
    **dict.fromkeys(("forward_speed", "right_speed", "up_speed"), (-_FAST, _FAST)),
}


class Spec(NamedTuple):
    """One player's observation. The bounds broadcast to its shape."""

    shape: tuple[int, ...]
    dtype: Any
    least: ArrayLike
    greatest: ArrayLike


@dataclass(frozen=True)
class Senses:
    """`docs/observations.md` describes each."""

    names: tuple[str, ...] = ("rgb",)
    lens: Lens = field(default_factory=Lens)
    ray_count: int = 32
    ray_fov: float | None = None  # by default the lens's
    entity_count: int = 16
    automap: str = "explored"
    automap_span: float = 2048
    audio_rate: int = DEFAULT_RATE
    channels_first: bool = False
    frame_skip: int = 1
    frame_stack: int = 1

    def __post_init__(self) -> None:
        for name in self.names:
            checks.choice("an observation", name, OBSERVATIONS)
        checks.whole("ray_count", self.ray_count, 1, MAX_RAYS)
        if self.ray_fov is not None:
            checks.number("ray_fov", self.ray_fov, 1, 360)
        checks.whole("entity_count", self.entity_count, 1, MAX_ENTITIES)
        checks.choice("automap", self.automap, ("explored", "all"))
        checks.number("automap_span", self.automap_span, 128, 16384)
        read_rate("audio_rate", self.audio_rate)
        checks.flag("channels_first", self.channels_first)
        checks.whole("frame_stack", self.frame_stack, 1, MAX_STACK)

    @classmethod
    def read(cls, observation: object, options: Mapping[str, Any]) -> Senses:
        """From an environment's options, of which any may be absent and others are ignored."""
        lens = read_lens(*(options.get(name, default) for name, default in LENS_OPTIONS.items()))
        own = {name: options[name] for name in (*OWN_OPTIONS, *STEP_OPTIONS) if name in options}
        return cls(observed_names(observation), lens, **own)

    @property
    def draws(self) -> bool:
        return any(name in DRAWN for name in self.names)

    def stacked_spec(self, name: str) -> Spec:
        """Frames have an axis of their own in front, unless they join the channels there."""
        spec, depth = self.spec(name), int(self.frame_stack)
        if self.channels_first and name in (*PICTURES, "automap"):
            return spec._replace(shape=(depth * spec.shape[0], *spec.shape[1:]))
        return spec._replace(shape=(depth, *spec.shape)) if depth > 1 else spec

    def spec(self, name: str) -> Spec:
        """Of one frame."""
        width, height, rows = self.lens.width, self.lens.height, self.entity_count
        match name:
            case "automap":
                return Spec(self._picture(3), np.uint8, 0, 255)
            case "boxes":
                most = MAX_LABEL, MAX_ENTITIES, width, height, width, height, width * height
                return Spec((rows, len(BOX_FIELDS)), np.int32, 0, most)
            case "camera":
                return Spec((3, 4), np.float32, -MAX_PLACE, MAX_PLACE)
            case "status":
                return Spec((len(status.BOUNDS),), np.float32, status.LEAST, status.GREATEST)
            case "rays":
                reach = rays.REACH, MAX_LABEL, rays.REACH
                return Spec((self.ray_count, len(RAY_FIELDS)), np.float32, 0, reach)
            case "entities":
                least, greatest = np.transpose([ENTITY_BOUNDS[each] for each in ENTITY_FIELDS])
                return Spec((rows, len(ENTITY_FIELDS)), np.float32, least, greatest)
            case "messages":
                return Spec((MESSAGE_LENGTH,), np.uint8, 0, 255)
            case "audio":
                length = int(self.frame_skip) * int(self.audio_rate) // 10
                return Spec((length, 2), np.int16, -LOUDEST, LOUDEST)
        dtype, channels = PICTURES[name]
        limit = {"depth": MAX_DEPTH, "instances": MAX_ENTITIES}.get(name, 255)
        return Spec(self._picture(channels), dtype, 0, limit)

    def scenery(self, data: GameData, level: LoadedLevel) -> Scenery:
        """It is empty if nothing is drawn."""
        return load_scenery(data, level, self.lens) if self.draws else NO_SCENERY

    def new_stage(self, data: GameData) -> Stage:
        """For one thread."""
        lens = self.lens
        if self.draws:
            stage = new_stage(data, lens)
        else:
            stage = Stage(canvas=new_canvas(lens.width, lens.height, lens.fov))
        if "messages" in self.names:
            stage.phrasebook = phrasebook()
        return stage

    def _picture(self, channels: int) -> tuple[int, ...]:
        size = self.lens.height, self.lens.width
        return (channels, *size) if self.channels_first else (*size, channels)


class Observer:
    """Sets up `readings` for the rule `observe`, and points them at one set of arrays at a time."""

    def __init__(self, senses: Senses, readings: Readings) -> None:
        readings.fov, readings.ray_fov = senses.lens.fov, senses.ray_fov or senses.lens.fov
        readings.ray_count, readings.entity_count = senses.ray_count, senses.entity_count
        readings.map_span, readings.maps_all = senses.automap_span, senses.automap == "all"
        readings.pictures.is_planar = readings.maps.is_planar = bool(senses.channels_first)
        self._senses, self._readings = senses, readings
        if "audio" in senses.names:
            readings.audio_frames, readings.record = senses.frame_skip, record
        homes = {name: (readings.pictures, name) for name in PICTURES} | {
            "automap": (readings.maps, "rgb")
        }
        self._specs = [(name, *senses.stacked_spec(name)[:2]) for name in senses.names]
        self._pointers = [
            (name, pointer_to(*homes.get(name, (readings, name)))) for name in senses.names
        ]
        self._spells = bool(senses.lens.overlays) or "messages" in senses.names

    def blank(self, rows: tuple[int, ...]) -> Observations:
        return {name: np.empty((*rows, *shape), dtype) for name, shape, dtype in self._specs}

    def blank_frame(self, rows: tuple[int, ...]) -> Observations:
        specs = {name: self._senses.spec(name) for name in self._senses.names}
        return {name: np.empty((*rows, *each.shape), each.dtype) for name, each in specs.items()}

    def meet(self, data: GameData, level: LoadedLevel) -> None:
        """Call this before a level is first observed."""
        if "audio" in self._senses.names:
            self._readings.bank = bank_for(data, level, int(self._senses.audio_rate))

    def point_at(self, observations: Mapping[str, NDArray[Any]]) -> None:
        """Call this before each run."""
        for name, point_at in self._pointers:
            point_at(observations[name])
        if self._spells:
            phrasebook()


def observed_names(observation: object) -> tuple[str, ...]:
    is_several = isinstance(observation, list | tuple) and len(observation) > 0
    names: Any = observation if is_several else [observation]
    return tuple(sorted({checks.choice("an observation", name, OBSERVATIONS) for name in names}))
