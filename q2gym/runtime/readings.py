"""One call that makes every observation of a player."""

from collections.abc import Callable
from typing import Annotated

from ..game.state import Ear, Entity
from ..jit import Array, Byte, Long, Shared, Short, Struct, inline, rule
from ..render.camera import Camera
from ..render.output import Pictures, has_colour, has_labels
from ..render.scenery import Scenery
from ..scene.messages import add_centre_print, add_obituaries, add_prints
from ..scene.senses.automap import draw_automap
from ..scene.senses.boxes import Bounds, list_boxes
from ..scene.senses.exploring import explore
from ..scene.senses.rays import Ray, cast_rays
from ..scene.senses.sightings import Sighting, list_sightings
from ..scene.stage import Stage
from ..scene.texts import Line
from ..scene.view import aim_camera, draw_view
from ..sound.bank import FRAME, Bank
from .status import Status, write_status

MESSAGE_LENGTH = 256


class Projection(Struct):
    """Three rows of four: a point is this × (column × depth, row × depth, depth, 1)."""

    values: Annotated[Array[float], 12]


class Readings(Struct):
    """Where observations go, one player's after another. What is not wanted is left empty."""

    pictures: Pictures
    maps: Pictures
    status: Array[Status]
    camera: Array[Projection]
    boxes: Array[Bounds]
    rays: Array[Ray]
    entities: Array[Sighting]
    messages: Array[Byte]
    audio: Array[Short]

    fov: float
    ray_count: int
    ray_fov: float
    entity_count: int  # also of boxes
    map_span: float
    maps_all: bool
    audio_frames: int  # in each row
    bank: Shared[Bank]
    # The mixer is a callback, so that it is compiled only for those who want audio.
    record: Callable[[Ear, Bank, Entity, int, Array[Short], Long], None] | None


@rule
def observe(stage: Stage, scenery: Scenery, viewer: Entity, readings: Readings, row: int) -> None:
    """All but audio. `scenery` is read only for pictures, maps and boxes."""
    pictures, rows = readings.pictures, readings.entity_count
    if has_colour(pictures) or has_labels(pictures) or len(pictures.depth) or len(readings.boxes):
        draw_view(stage, scenery, viewer, pictures, row, keeps_labels=len(readings.boxes) > 0)
    if len(readings.boxes):
        list_boxes(stage.canvas, readings.boxes, row * rows, rows)
    if len(readings.status):
        write_status(viewer, readings.status[row])
    if len(readings.camera):
        aim_camera(stage, viewer)
        _write_projection(stage.canvas.camera, readings.camera[row])
    if len(readings.rays):
        count = readings.ray_count
        cast_rays(viewer, readings.ray_fov, readings.rays, row * count, count)
    if len(readings.entities):
        list_sightings(viewer, stage.canvas.camera, readings.entities, row * rows, rows)
    if len(readings.messages):
        _write_messages(stage, viewer, readings.messages, row * MESSAGE_LENGTH)
    if has_colour(readings.maps):
        if not readings.maps_all:
            explore(viewer, readings.fov)
        span, shows_all = readings.map_span, readings.maps_all
        draw_automap(scenery, stage.canvas, viewer, span, shows_all, readings.maps, row)


@rule
def hear(listener: Entity, readings: Readings, row: int, frame: int) -> None:
    """Write the world's latest frame as one of a row's frames of audio."""
    world, bank = listener.world, readings.bank
    if readings.record:
        at = (row * readings.audio_frames + frame) * 2 * bank.samples_in(FRAME)
        readings.record(
            world.ears[listener.slot - 1], bank, listener, world.step, readings.audio, at
        )


@rule
def hush(readings: Readings, first_row: int, rows: int) -> None:
    """Silence stands for any frame of a step that is not played."""
    audio, size = readings.audio, readings.audio_frames * 2 * readings.bank.samples_in(FRAME)
    for at in range(first_row * size, (first_row + rows) * size):
        audio[at] = 0


@inline
def _write_projection(camera: Camera, projection: Projection) -> None:
    at = 0
    for axis in range(3):
        for vector in (camera.per_column, camera.per_row, camera.corner_ray, camera.eye):
            projection.values[at], at = vector.along(axis), at + 1


@rule
def _write_messages(stage: Stage, viewer: Entity, letters: Array[Byte], first: int) -> None:
    line = Line()
    add_centre_print(line, stage.phrasebook, viewer)
    add_prints(line, stage.phrasebook, viewer)
    add_obituaries(line, stage.phrasebook, viewer)
    for at in range(MESSAGE_LENGTH):
        letters[first + at] = line.letters[at] if at < line.length else 0
