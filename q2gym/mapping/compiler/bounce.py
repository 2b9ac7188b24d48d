"""The light that faces get from each other and from the sky, gathered by rays on a coarse grid."""

from __future__ import annotations

import math
from typing import Annotated

import numpy as np

from ...formats.binary import Table
from ...jit import Array, Double, Scratch, Struct, double, inline, rule
from .direct import MAX_SAMPLES
from .geometry import FAR, ZERO, Vector, axis_of, packed
from .rays import NO_FACE, cast, cluster_at, face_hit
from .samples import LIFT, Sheet, Studio, sample_point

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
CORNER_DEPTH = 64  # units within which a wall keeps ambient light away
CORNER_SHADE = 0.8  # the share that it keeps away when it touches
SHARPNESS = 0.5  # how much a ray takes from the spot that it hits, rather than from the whole face

ROUGH_RAYS, ROUGH_STRIDE = 89, 34  # directions, and a step that spreads a few of them evenly
SAMPLES_PER_ROUGH_RAY = 6


class Share(Struct):
    """The light gathered by the faces of a cluster that turn one of six ways."""

    total: Vector
    rays: int


class Probes(Scratch):
    light: Annotated[Array[Vector], MAX_SAMPLES]


def hemisphere(count: int) -> Table:
    """Directions around +z, spread so that each stands for an equal share of the light."""
    radii = np.sqrt((np.arange(count) + 0.5) / count)
    turns = GOLDEN_ANGLE * np.arange(count)
    directions = [radii * np.cos(turns), radii * np.sin(turns), np.sqrt(1 - radii * radii)]
    return packed(Vector, np.column_stack(directions).round(6))  # the same on every platform


@rule
def average_sheets(studio: Studio) -> None:
    for sheet in studio.sheets:
        total, count = ZERO, sheet.width * sheet.height
        for index in range(sheet.first, sheet.first + count):
            total = total + studio.direct[index] + studio.indirect[index]
        sheet.mean = total * (1 / double(max(count, 1)))


@rule
def gather(
    studio: Studio, rays: Array[Vector], spacing: int, result: Array[Vector], first: int, end: int
) -> None:
    """Probes are in step with the texture, so that faces agree where they meet."""
    probes = Probes()
    for face in range(first, end):
        sheet = studio.sheets[face]
        if not sheet.width:
            continue
        left, top = sheet.first_column % spacing, sheet.first_row % spacing
        columns = (left + sheet.width + spacing - 2) // spacing + 1
        rows = (top + sheet.height + spacing - 2) // spacing + 1
        for index in range(columns * rows):
            column, row = index % columns * spacing - left, index // columns * spacing - top
            point = sample_point(studio, face, column, row)
            probes.light[index] = _probe(
                studio, rays, point, studio.world.outlines[face].plane.normal
            )
        for index in range(sheet.width * sheet.height):
            x, y = index % sheet.width + left, index // sheet.width + top
            at = y // spacing * columns + x // spacing
            right, below = int(x % spacing > 0), columns if y % spacing else 0
            across, down = double(x % spacing) / spacing, double(y % spacing) / spacing
            upper = _mix(probes.light[at], probes.light[at + right], across)
            lower = _mix(probes.light[at + below], probes.light[at + below + right], across)
            result[sheet.first + index] = _mix(upper, lower, down)


@rule
def gather_roughly(studio: Studio, rays: Array[Vector], shares: Array[Share]) -> None:
    for face in range(len(studio.sheets)):
        sheet, normal = studio.sheets[face], studio.world.outlines[face].plane.normal
        share = shares[_share_of(studio, face)]
        for index in range(0, sheet.width * sheet.height, SAMPLES_PER_ROUGH_RAY):
            point = sample_point(studio, face, index % sheet.width, index // sheet.width)
            ray = rays[share.rays * ROUGH_STRIDE % len(rays)]
            share.total = share.total + _light_from(studio, ray, point, normal)
            share.rays += 1
    for face in range(len(studio.sheets)):
        sheet, share = studio.sheets[face], shares[_share_of(studio, face)]
        for index in range(sheet.first, sheet.first + sheet.width * sheet.height):
            studio.indirect[index] = share.total * (1 / double(share.rays))


@inline
def _share_of(studio: Studio, face: int) -> int:
    normal = studio.world.outlines[face].plane.normal
    cluster = max(cluster_at(studio.world, studio.sheets[face].centre + normal * LIFT), 0)
    best, nearest = 0, double(0)
    for way in range(6):
        if (lean := normal.dot(axis_of(way // 2)) * (1 if way & 1 else -1)) > nearest:
            best, nearest = way, lean
    return 6 * cluster + best


@inline
def _mix(one: Vector, other: Vector, share: Double) -> Vector:
    return one + (other - one) * share


@rule
def _probe(studio: Studio, rays: Array[Vector], point: Vector, normal: Vector) -> Vector:
    total = ZERO
    for ray in rays:
        total = total + _light_from(studio, ray, point, normal)
    return total * (1 / double(len(rays)))


@inline
def _light_from(studio: Studio, ray: Vector, point: Vector, normal: Vector) -> Vector:
    right = normal.sideways()
    way = (right * ray.x + normal.cross(right) * ray.y + normal * ray.z) * FAR
    hit = cast(studio.world, point, way)
    nearness = max(1 - hit.share * FAR / CORNER_DEPTH, 0)
    ambient, spot = studio.ambient * (1 - CORNER_SHADE * nearness), point + way * hit.share
    if (face := face_hit(studio.world, hit, spot)) == NO_FACE:
        return ambient
    sheet = studio.sheets[face]
    if sheet.is_sky():
        return ambient + studio.sky + sheet.glow
    if not sheet.width:
        return ambient
    return ambient + _mix(sheet.mean, _light_at(studio, sheet, spot), SHARPNESS).times(sheet.albedo)


@inline
def _light_at(studio: Studio, sheet: Sheet, point: Vector) -> Vector:
    column = min(max(int(sheet.column.height_of(point) + 0.5), 0), sheet.width - 1)
    row = min(max(int(sheet.row.height_of(point) + 0.5), 0), sheet.height - 1)
    index = sheet.first + row * sheet.width + column
    return studio.direct[index] + studio.indirect[index]
