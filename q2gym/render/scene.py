"""What is to be drawn: a viewpoint, and what is in the level at that moment."""

from __future__ import annotations

from enum import IntFlag
from typing import Annotated

from ..engine.geometry import ZERO, Vec3
from ..engine.lighting import STYLE_COUNT
from ..jit import Array, Struct, Value, inline

MAX_THINGS = 512
MAX_LIGHTS = 32
MAX_SPRAYS = 512
MAX_BEAMS = 64
MAX_SWARMS = 32


class Manner(IntFlag):
    PLAIN = 0
    BRUSH = 0x1  # `model` is one of the level's
    FULL_BRIGHT = 0x2
    GLOWS = 0x4
    IN_HAND = 0x8  # never quite dark, and in front of walls that it pokes into
    MIRRORED = 0x10
    SHELL = 0x20  # inflated, and all in `colour`


class Thing(Struct):
    """A model, a sprite or a part of the level."""

    model: int
    manner: Manner
    origin: Vec3
    angles: Vec3
    frame: int
    old_frame: int
    old_share: float  # how much of the old frame is blended in
    skin: int  # among the gallery's
    opacity: float
    colour: Vec3
    label: int


class Light(Value):
    origin: Vec3
    radius: float
    colour: Vec3


class Beam(Value):
    start: Vec3
    end: Vec3
    width: float
    colour: int  # in the palette


class Motion(Value):
    """How the particles of a spray start and move. Each draws its own share of every range."""

    colour: int  # the first in the palette
    colours: int  # how many, a power of two
    scatter: Vec3  # ± about the start
    speed: Vec3  # ± about the velocity
    fall: float  # z gains this × age²
    shortest_life: float
    longest_life: float
    coil: float = 0  # the radius of a helix about the path

    @inline
    def coloured(self, colour: int) -> Motion:
        return Motion(
            colour, self.colours, self.scatter, self.speed, self.fall, self.shortest_life,
            self.longest_life, self.coil,
        )  # fmt: skip


class Spray(Struct):
    """Particles, which are a pure function of this and so need no state."""

    motion: Motion
    count: int
    seed: int
    age: float
    origin: Vec3
    path: Vec3  # they start evenly along this
    velocity: Vec3


class Swarm(Value):
    """Particles that circle a point for ever."""

    colour: int  # the first in the palette, at the centre
    colours: int
    count: int
    fades: bool  # toward its edge
    origin: Vec3 = ZERO


class Scene(Struct):
    eye: Vec3
    angles: Vec3
    time: float
    blend: Vec3  # over the whole picture
    blend_opacity: float
    ripples: bool  # as under water
    cut_depth: float  # unless it is 0, the level's faces are cut away up to this depth
    sky_axis: Vec3
    sky_angle: float  # degrees
    sky_label: int
    styles: Annotated[Array[float], STYLE_COUNT]
    thing_count: int
    light_count: int
    spray_count: int
    beam_count: int
    swarm_count: int
    things: Annotated[Array[Thing], MAX_THINGS]
    lights: Annotated[Array[Light], MAX_LIGHTS]
    sprays: Annotated[Array[Spray], MAX_SPRAYS]
    beams: Annotated[Array[Beam], MAX_BEAMS]
    swarms: Annotated[Array[Swarm], MAX_SWARMS]
