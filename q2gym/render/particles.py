"""Particles: dots that fade as they age. Each follows from its spray and its number."""

import math

from ..engine.geometry import UP, Vec3
from ..jit import inline, kernel, lowest_bit
from ..jit.simd import Bools, Floats, Ints, bits, maximum, minimum, sqrt
from .canvas import Canvas
from .lanes import LANE, Triple, mix, sine, spread
from .scene import Spray, Swarm
from .scenery import Gallery

NEAREST = 8
DOT_SIZE, LARGEST_DOT = 256, 4  # a dot is this over its depth in pixels, at a focal length of 160
COIL_TURN, COIL_GROWTH = 0.1 / math.tau, 6  # turns per unit, and units per second
SWARM_SWING, SWARM_CIRCLE, SWARM_REACH = 64, 16, 90  # units
SWARM_SPIN = 2.55  # radians a second, at most


@kernel
def draw_spray(gallery: Gallery, canvas: Canvas, spray: Spray) -> None:
    motion, age = spray.motion, spray.age
    drift = spray.origin + spray.velocity * age + UP * (motion.fall * age * age)
    for first in range(0, spray.count, 8):
        number = LANE + first
        place, pace, fate = (
            _hash(number * 3 + spray.seed),
            _hash(number * 3 + (spray.seed + 1)),
            _hash(number * 3 + (spray.seed + 2)),
        )
        life = (
            Floats(fate & 1023) * ((motion.longest_life - motion.shortest_life) / 1023)
            + motion.shortest_life
        )
        along = Floats(number) * (1 / spray.count)
        points = spread(drift) + spread(spray.path) * along + _signed(place).times(motion.scatter)
        points += _signed(pace).times(motion.speed * age)
        if motion.coil:
            points += _coil(spray.path, along, motion.coil + COIL_GROWTH * age)
        opacity = Ints(256 - (256 * age) / life)
        colour = (fate >> 10 & (motion.colours - 1)) + motion.colour
        _draw_dots(gallery, canvas, points, (life > age) & (number < spray.count), colour, opacity)


@kernel
def draw_swarm(gallery: Gallery, canvas: Canvas, swarm: Swarm) -> None:
    """Each member swings through the centre along a line of its own, and circles that place."""
    time = canvas.scene.time / math.tau
    for first in range(0, swarm.count, 8):
        number = LANE + first
        line, rates = _signed(_hash(number * 2 + 1)), _signed(_hash(number * 2 + 2))
        yaw, pitch = abs(rates.x) * (SWARM_SPIN * time), abs(rates.y) * (SWARM_SPIN * time)
        level = sine(pitch + 0.25)
        circling = Triple(level * sine(yaw + 0.25), level * sine(yaw), sine(pitch))
        swing = sine(Floats(number) * (1 / math.tau) + time) * SWARM_SWING
        away = line * (swing / sqrt(line.dot(line))) + circling * Floats(SWARM_CIRCLE)
        share = sqrt(away.dot(away)) * (1 / SWARM_REACH)
        colour = Ints(share * (swarm.colours - 1)) + swarm.colour
        opacity = Ints(256 - share * (256 if swarm.fades else 0))
        points = spread(swarm.origin) + away
        _draw_dots(gallery, canvas, points, number < swarm.count, colour, opacity)


@inline
def _draw_dots(
    gallery: Gallery, canvas: Canvas, points: Triple, alive: Bools, colour: Ints, opacity: Ints
) -> None:
    camera, seen = canvas.camera, canvas.camera.project(points)
    nearness = 1 / maximum(seen.z, NEAREST)
    size = maximum(minimum(nearness * DOT_SIZE, LARGEST_DOT) * (camera.focal / 160), 1)
    left, top = seen.x * nearness - size * 0.5 + 1, seen.y * nearness - size * 0.5 + 1
    on_screen = (left >= 0) & (left < camera.width) & (top >= 0) & (top < camera.height)
    lanes = bits(alive & on_screen & (seen.z > max(NEAREST, canvas.scene.cut_depth)))
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        column, row, dot = int(left[lane]), int(top[lane]), gallery.palette[colour[lane] & 255]
        _plot(canvas, column, row, int(size[lane]), nearness[lane], dot, opacity[lane])


@inline
def _plot(
    canvas: Canvas, left: int, top: int, size: int, nearness: float, colour: int, opacity: int
) -> None:
    """A dot that is larger than any at 320 × 240 is round."""
    for row in range(top, min(top + size, canvas.height)):
        rise = 2 * (row - top) + 1 - size
        cut = int(size + 1 - math.sqrt(size * size - rise * rise)) // 2 if size > LARGEST_DOT else 0
        for column in range(left + cut, min(left + size - cut, canvas.width)):
            at = canvas.pixel_at(column, row)
            if nearness > canvas.nearness[at]:
                canvas.colours[at] = mix(Ints(canvas.colours[at]), Ints(colour), Ints(opacity))[0]


@inline
def _hash(number: Ints) -> Ints:
    number = (number ^ number >> 16 & 0xFFFF) * 0x7FEB352D
    number = (number ^ number >> 15 & 0x1FFFF) * 0x2C1B3C6D
    return number ^ number >> 16 & 0xFFFF


@inline
def _signed(random: Ints) -> Triple:
    """Three numbers from -1 to 1."""
    tens = Triple(Floats(random & 1023), Floats(random >> 10 & 1023), Floats(random >> 20 & 1023))
    return tens * Floats(2 / 1023) - spread(Vec3(1, 1, 1))


@inline
def _coil(path: Vec3, along: Floats, radius: float) -> Triple:
    side = path.cross(UP if path.x or path.y else Vec3(1, 0, 0)).unit()
    turns = along * (path.length() * COIL_TURN)
    return spread(side * radius) * sine(turns) + spread(path.cross(side).unit() * radius) * sine(
        turns + 0.25
    )
