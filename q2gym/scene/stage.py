"""Adding to a scene. What is out of view, missing from the data or one too many is left out."""

from enum import IntFlag

from ..engine.geometry import ZERO, Vec3
from ..jit import Array, Shared, Struct, inline, rule
from ..render.canvas import Canvas
from ..render.meshes import SHELL_THICKNESS
from ..render.scene import MAX_BEAMS, MAX_LIGHTS, MAX_THINGS, Beam, Light, Manner, Thing
from ..render.scenery import MISSING, Gallery, number_of, skin_of
from ..render.stamps import Album
from .shots import Shot
from .texts import Phrasebook


class Overlay(IntFlag):
    """The last three show while the player has them open."""

    STATUS_BAR = 0x1
    CROSSHAIR = 0x2
    MESSAGES = 0x4
    KILL_FEED = 0x8
    SCOREBOARD = 0x10
    HELP = 0x20
    INVENTORY = 0x40


class Stage(Struct):
    """One thread's means of drawing. The camera is aimed before anything is added."""

    gallery: Shared[Gallery]
    canvas: Shared[Canvas]
    held_weapons: Array[int]  # see `outfits.py`
    shot: Shot
    hides_weapon: bool
    overlays: Overlay  # the rest is set only if there are any
    album: Shared[Album]
    lettering: Shared[Album]  # for messages
    phrasebook: Shared[Phrasebook]

    @inline
    def add_model(self, model: str, origin: Vec3, angles: Vec3, frame: int, skin: int = 0) -> bool:
        """If it was added, it is `latest()`, for the caller to complete."""
        return self.add_mesh(number_of(self.gallery.mesh_names, model), origin, angles, frame, skin)

    @inline
    def add_mesh(self, number: int, origin: Vec3, angles: Vec3, frame: int, skin: int = 0) -> bool:
        if number == MISSING:
            return False
        radius = self.gallery.meshes[number].radius + SHELL_THICKNESS
        if not (self.canvas.camera.may_show(origin, radius) and self.add_thing(origin, angles)):
            return False
        thing = self.latest()
        thing.model, thing.frame, thing.skin = number, frame, skin_of(self.gallery, number, skin)
        return True

    @inline
    def add_thing(self, origin: Vec3, angles: Vec3) -> bool:
        scene = self.canvas.scene
        if scene.thing_count == MAX_THINGS:
            return False
        scene.thing_count += 1
        thing = self.latest()
        thing.origin, thing.angles, thing.manner, thing.opacity = origin, angles, Manner.PLAIN, 1
        thing.old_frame, thing.old_share, thing.colour, thing.label = 0, 0, ZERO, 0
        return True

    @inline
    def latest(self) -> Thing:
        return self.canvas.scene.things[self.canvas.scene.thing_count - 1]

    @rule
    def add_light(self, origin: Vec3, radius: float, colour: Vec3) -> None:
        scene = self.canvas.scene
        if scene.light_count < MAX_LIGHTS and self.canvas.camera.may_show(origin, radius):
            scene.lights[scene.light_count] = Light(origin, radius, colour)
            scene.light_count += 1

    @inline
    def add_beam(self, beam: Beam) -> None:
        scene = self.canvas.scene
        if scene.beam_count < MAX_BEAMS:
            scene.beams[scene.beam_count] = beam
            scene.beam_count += 1


@inline
def shuffled(number: int) -> int:
    """Stands in for a random draw, of 24 bits, which must not come from the game's own stream."""
    return (number * 0x9E3779B1 ^ number * 0x85EBCA6B >> 15) >> 8 & 0xFFFFFF
