"""A map of the floors around a player, who is at its centre and faces up."""

from ...engine.geometry import Vec3
from ...game.state import Entity
from ...jit import inline, kernel, rule
from ...jit.simd import Bools, Floats, Ints, bits, load, maximum, minimum, store, where
from ...render.canvas import BLOCK_COLUMNS, BLOCK_ROWS, Canvas
from ...render.floors import ALTITUDE, LIQUID, OVERHEAD, PART, rise_of, survey_level, survey_part
from ...render.lanes import pack, spread
from ...render.output import Pictures, write_pictures
from ...render.scenery import Scenery
from ..labels import is_shown
from .exploring import grid_of, is_explored

GROUND_COLOUR, LIQUID_COLOUR = Vec3(140, 140, 140), Vec3(50, 110, 220)
PART_COLOUR, OVERHEAD_COLOUR = Vec3(210, 160, 30), Vec3(70, 50, 50)
ARROW_COLOUR = 0x40FF40
BRIGHTENING = 1 / 192  # for each unit that a floor is higher than the player's
DARKEST = 0.3
ARROW_LENGTH, LEAST_ARROW = 48, 5  # units, and pixels


@rule
def draw_automap(
    scenery: Scenery,
    canvas: Canvas,
    viewer: Entity,
    span: float,
    shows_all: bool,
    pictures: Pictures,
    view: int,
) -> None:
    """It is `span` units wide."""
    world, focal = viewer.world, canvas.camera.focal
    survey_level(
        scenery, canvas, viewer.origin.raised(viewer.box.mins.z), viewer.player.aim.y, span
    )
    for slot in range(1, world.slot_count):
        entity = world.entities[slot]
        if 0 < entity.brush_model < len(scenery.parts) and is_shown(entity):
            survey_part(scenery, canvas, entity.brush_model, entity.origin, entity.basis())
    _colour_in(canvas, viewer, shows_all, max(ARROW_LENGTH * canvas.width / span, LEAST_ARROW))
    canvas.camera.focal = canvas.local.focal = focal
    write_pictures(canvas, pictures, view)


@kernel
def _colour_in(canvas: Canvas, viewer: Entity, shows_all: bool, arrow_length: float) -> None:
    camera, grid = canvas.camera, grid_of(viewer)
    for row in range(0, canvas.height, 2):
        for column in range(0, canvas.width, 4):
            at, x, y = canvas.block_at(column, row), BLOCK_COLUMNS + column, BLOCK_ROWS + row
            label, colour = load(canvas.labels, at), Ints(0)
            if bits(shown := label != 0):
                rise = rise_of(load(canvas.nearness, at))
                if not shows_all:
                    floors = spread(camera.eye) + camera.rays(x, y) * (
                        ALTITUDE - _seen_at(label, rise)
                    )
                    shown &= is_explored(viewer, grid, floors)
                colour = where(shown, _colour_of(label, rise), 0)
            is_arrow = _in_arrow(
                x - (camera.width - 1) / 2, y - (camera.height - 1) / 2, arrow_length
            )
            store(canvas.colours, at, where(is_arrow, ARROW_COLOUR, colour))


@inline
def _seen_at(label: Ints, rise: Floats) -> Floats:
    """A door is seen from the floor that it stands on."""
    return where(label == PART, minimum(rise, 0), rise)


@inline
def _colour_of(label: Ints, rise: Floats) -> Ints:
    shade = maximum(rise * BRIGHTENING + 1, DARKEST)
    colour = pack(spread(GROUND_COLOUR) * shade)
    colour = where(label == LIQUID, pack(spread(LIQUID_COLOUR) * shade), colour)
    colour = where(label == PART, pack(spread(PART_COLOUR) * shade), colour)
    return where(rise > OVERHEAD + 1, pack(spread(OVERHEAD_COLOUR)), colour)


@inline
def _in_arrow(x: Floats, y: Floats, length: float) -> Bools:
    from_tip = y + length * 0.6
    return (from_tip < length) & (abs(x) < from_tip * 0.45)
