"""The light that falls on faces straight from lamps, with its shadows."""

from __future__ import annotations

import math
from typing import Annotated

from ...formats.lightmaps import NO_STYLE
from ...jit import Array, Byte, Double, Struct, double, inline, rule
from .geometry import FAR, ZERO, Plane, Vector
from .lamps import Lamp, Shape
from .polygons import Polygon, area_of, centre_of, front_part, span_of
from .rays import NO_FACE, cast, cluster_at, face_hit, is_clear
from .samples import LIFT, Studio, sample_point

MAX_SAMPLES = 18 * 18  # of a face
FINE_OFFSETS = (-0.4, -0.2), (0.2, -0.4), (0.4, 0.2), (-0.2, 0.4)  # from a sample, in samples
MAX_RAYS = len(FINE_OFFSETS)
EXTRA_STYLES = 3  # besides the steady light
FAINTEST_LAYER = 2  # a style that gives a face less is left out
FAINTEST_PATCH = 0.5  # a patch reaches as far as it gives this much
FAINTEST_SOFTENED = 4  # a shadow that takes less away needs no soft edge
UNKNOWN = -1


class Layers(Struct):
    """The light of a face that can flicker or be switched, for its brightest styles."""

    styles: Annotated[Array[int], EXTRA_STYLES]
    peaks: Annotated[Array[float], EXTRA_STYLES]
    firsts: Annotated[Array[int], EXTRA_STYLES]  # in `Easel.styled`


class Easel(Struct):
    """Room for lighting one face at a time, and the results that the studio does not hold."""

    soft_shadows: bool
    shadow_spacing: int
    points: Annotated[Array[Vector], MAX_SAMPLES]
    fine_points: Annotated[Array[Vector], MAX_SAMPLES * MAX_RAYS]
    has_fine_points: Annotated[Array[int], MAX_SAMPLES]
    strengths: Annotated[Array[Double], MAX_SAMPLES]
    is_lit: Annotated[Array[int], MAX_SAMPLES]
    light: Annotated[Array[Vector], MAX_SAMPLES]
    in_sight: Array[Byte]  # a bit for each cluster
    layers: Array[Layers]  # for each face
    styled: Array[Vector]
    styled_count: int


@rule
def cut_patches(studio: Studio, size: Double, patches: Array[Lamp]) -> int:
    """Make lamps of the faces that glow, as far as there is room. Returns how many there are."""
    count = 0
    for face in range(len(studio.sheets)):
        sheet = studio.sheets[face]
        if sheet.glow.largest() > 0 and not sheet.is_sky():
            count = _cut(studio, face, studio.world.outlines[face].polygon, size, patches, count)
    return count


@rule
def _cut(
    studio: Studio, face: int, polygon: Polygon, size: Double, patches: Array[Lamp], count: int
) -> int:
    pool, normal = studio.world.pool, studio.world.outlines[face].plane.normal
    for axis in (normal.sideways(), normal.cross(normal.sideways())):
        low, high = span_of(pool, polygon, Plane(axis, 0))
        if high - low > size + 1:
            middle, used = Plane(axis, (low + high) / 2), pool.used
            for plane in (middle, -middle):
                count = _cut(
                    studio, face, front_part(pool, polygon, plane, 0), size, patches, count
                )
                pool.used = used
            return count
    if count < len(patches):
        lamp = patches[count]
        lamp.shape, lamp.direction, lamp.colour = Shape.PATCH, normal, studio.sheets[face].glow
        lamp.origin, lamp.area = centre_of(pool, polygon) + normal * LIFT, area_of(pool, polygon)
        lamp.reach = math.sqrt(lamp.area * lamp.colour.largest() / FAINTEST_PATCH)
    return count + 1


@rule
def place_lamps(studio: Studio) -> None:
    for lamp in studio.lamps:
        lamp.cluster = cluster_at(studio.world, lamp.origin)


@rule
def light_directly(studio: Studio, easel: Easel, first: int, end: int) -> None:
    for face in range(first, end):
        sheet = studio.sheets[face]
        for slot in range(EXTRA_STYLES):
            easel.layers[face].styles[slot] = NO_STYLE
        if not sheet.width:
            continue
        _lay_out(studio, easel, face)
        is_touched = False
        for number in range(len(studio.lamps)):
            lamp = studio.lamps[number]
            if _may_reach(studio, easel, lamp, face):
                _shine(studio, easel, lamp, face)
                is_touched = True
            is_last = number + 1 == len(studio.lamps)
            if is_touched and (is_last or studio.lamps[number + 1].style != lamp.style):
                _keep_layer(studio, easel, face, lamp.style)
                is_touched = False


@rule
def _lay_out(studio: Studio, easel: Easel, face: int) -> None:
    """Place a face's samples, and find the clusters that they may see."""
    sheet, latest = studio.sheets[face], -1
    for byte in range(studio.row_size):
        easel.in_sight[byte] = 0
    for index in range(sheet.width * sheet.height):
        easel.points[index] = sample_point(studio, face, index % sheet.width, index // sheet.width)
        easel.has_fine_points[index] = 0
        if not _is_block_corner(index, sheet.width, sheet.height, easel.shadow_spacing):
            continue
        cluster = cluster_at(studio.world, easel.points[index])
        if cluster >= 0 and cluster != latest:
            latest = cluster
            for byte in range(studio.row_size):
                easel.in_sight[byte] |= studio.visible[cluster * studio.row_size + byte]


@inline
def _is_block_corner(index: int, width: int, height: int, step: int) -> bool:
    column, row = index % width, index // width
    return (column % step == 0 or column == width - 1) and (row % step == 0 or row == height - 1)


@inline
def _may_reach(studio: Studio, easel: Easel, lamp: Lamp, face: int) -> bool:
    sheet, plane = studio.sheets[face], studio.world.outlines[face].plane
    if lamp.shape == Shape.SUN:
        return plane.normal.dot(lamp.direction) < 0
    if lamp.cluster < 0 or not easel.in_sight[lamp.cluster >> 3] >> (lamp.cluster & 7) & 1:
        return False
    is_near = (lamp.origin - sheet.centre).length() < lamp.reach + sheet.radius
    return is_near and LIFT < plane.height_of(lamp.origin) < lamp.reach


@rule
def _shine(studio: Studio, easel: Easel, lamp: Lamp, face: int) -> None:
    """Add one lamp's light. Samples at the edge of a shadow get more rays."""
    sheet, normal = studio.sheets[face], studio.world.outlines[face].plane.normal
    count = sheet.width * sheet.height
    for index in range(count):
        easel.strengths[index] = lamp.strength_at(easel.points[index], normal)
        easel.is_lit[index] = UNKNOWN
    _find_shadows(studio, easel, lamp, sheet.width, sheet.height)
    for index in range(count):
        if easel.strengths[index] <= 0:
            continue
        light, share = lamp.colour * easel.strengths[index], double(easel.is_lit[index])
        is_softened = easel.soft_shadows and light.largest() > FAINTEST_SOFTENED
        if is_softened and _is_at_edge(easel, index, sheet.width, count):
            share = (share + _fine_rays(studio, easel, lamp, face, index)) / (MAX_RAYS + 1)
        easel.light[index] = easel.light[index] + light * share


@rule
def _find_shadows(studio: Studio, easel: Easel, lamp: Lamp, width: int, height: int) -> None:
    """Where the corners of a block of samples agree, the rest of it needs no rays."""
    step = easel.shadow_spacing
    for top in range(0, max(height - 1, 1), step):
        for left in range(0, max(width - 1, 1), step):
            right, bottom = min(left + step, width - 1), min(top + step, height - 1)
            votes = lit = 0
            for row in (top, bottom):
                for column in (left, right):
                    if easel.strengths[row * width + column] > 0:
                        lit += _look(studio, easel, lamp, row * width + column)
                        votes += 1
            is_agreed = votes > 0 and (lit == 0 or lit == votes)
            for row in range(top, bottom + 1):
                for index in range(row * width + left, row * width + right + 1):
                    if easel.strengths[index] > 0 and not is_agreed:
                        _look(studio, easel, lamp, index)
                    elif easel.strengths[index] > 0 and easel.is_lit[index] == UNKNOWN:
                        easel.is_lit[index] = int(lit > 0)


@inline
def _look(studio: Studio, easel: Easel, lamp: Lamp, index: int) -> int:
    if easel.is_lit[index] == UNKNOWN:
        easel.is_lit[index] = int(_sees(studio, lamp, easel.points[index]))
    return easel.is_lit[index]


@inline
def _is_at_edge(easel: Easel, index: int, width: int, count: int) -> bool:
    column, opposite = index % width, 1 - easel.is_lit[index]
    left, right = index - 1 if column else index, index + 1 if column + 1 < width else index
    for other in (left, right, index - width, index + width):
        if 0 <= other < count and easel.is_lit[other] == opposite:
            return True
    return False


@rule
def _fine_rays(studio: Studio, easel: Easel, lamp: Lamp, face: int, index: int) -> int:
    """How many of the points around a sample see the lamp."""
    width, lit = studio.sheets[face].width, 0
    for ray in range(MAX_RAYS):
        if not easel.has_fine_points[index]:
            right, down = FINE_OFFSETS[ray]
            point = sample_point(studio, face, index % width + right, index // width + down)
            easel.fine_points[MAX_RAYS * index + ray] = point
        lit += int(_sees(studio, lamp, easel.fine_points[MAX_RAYS * index + ray]))
    easel.has_fine_points[index] = 1
    return lit


@rule
def _sees(studio: Studio, lamp: Lamp, point: Vector) -> bool:
    if lamp.shape != Shape.SUN:
        return is_clear(studio.world, point, lamp.origin)
    way = lamp.direction * -FAR
    hit = cast(studio.world, point, way)
    face = face_hit(studio.world, hit, point + way * hit.share)
    return face != NO_FACE and studio.sheets[face].is_sky()


@rule
def _keep_layer(studio: Studio, easel: Easel, face: int, style: int) -> None:
    """Move the light off the easel. A style takes the place of a fainter one."""
    sheet, layers = studio.sheets[face], easel.layers[face]
    count, peak, slot = sheet.width * sheet.height, double(0), 0
    for index in range(count):
        peak = max(peak, easel.light[index].largest())
    for other in range(1, EXTRA_STYLES):
        slot = other if layers.peaks[other] < layers.peaks[slot] else slot
    if not style:
        for index in range(count):
            studio.direct[sheet.first + index] = easel.light[index]
    elif peak > max(layers.peaks[slot], FAINTEST_LAYER):
        if layers.styles[slot] == NO_STYLE:
            layers.firsts[slot], easel.styled_count = easel.styled_count, easel.styled_count + count
        layers.styles[slot], layers.peaks[slot] = style, peak
        for index in range(count):
            easel.styled[layers.firsts[slot] + index] = easel.light[index]
    for index in range(count):
        easel.light[index] = ZERO
