"""The rectangle around each entity in a picture."""

from typing import Annotated

from ...game.state import MAX_ENTITIES
from ...jit import Array, Scratch, Struct, inline, lowest_bit, rule
from ...jit.simd import bits, load
from ...render.canvas import Canvas
from ...render.output import SLOT_SHIFT
from ..labels import Label


class Bounds(Struct):
    """`right` and `bottom` are just past its pixels."""

    label: int  # 0 in an empty row
    slot: int
    left: int
    top: int
    right: int
    bottom: int
    pixels: int


class Census(Scratch):
    by_slot: Annotated[Array[Bounds], MAX_ENTITIES]


@rule
def list_boxes(canvas: Canvas, rows: Array[Bounds], first: int, most: int) -> None:
    """From the labels on the canvas. Those with the most pixels come first."""
    census, count = Census(), 0
    for row in range(0, canvas.height, 2):
        for column in range(0, canvas.width, 4):
            at = canvas.block_at(column, row)
            lanes = bits(load(canvas.labels, at) >> SLOT_SHIFT != 0)
            while lanes:
                lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                x, y, tag = column + (lane & 3), row + (lane >> 2), canvas.labels[at + lane]
                if x < canvas.width and y < canvas.height and tag & 255 != Label.OWN_WEAPON:
                    _include(census.by_slot[tag >> SLOT_SHIFT], tag, x, y)
    for bounds in census.by_slot:
        if bounds.pixels > (rows[first + most - 1].pixels if count == most else 0):
            place, count = first + min(count, most - 1), min(count + 1, most)
            while place > first and rows[place - 1].pixels < bounds.pixels:
                rows[place], place = rows[place - 1], place - 1
            rows[place] = bounds
    for index in range(first + count, first + most):
        rows[index].clear()


@inline
def _include(bounds: Bounds, tag: int, x: int, y: int) -> None:
    if not bounds.pixels:
        bounds.label, bounds.slot, bounds.left, bounds.top = tag & 255, tag >> SLOT_SHIFT, x, y
    bounds.left, bounds.right = min(bounds.left, x), max(bounds.right, x + 1)
    bounds.top, bounds.bottom = min(bounds.top, y), max(bounds.bottom, y + 1)
    bounds.pixels += 1
