"""Gives each pixel to the nearest face of the level, by walking its tree from front to back.

One bit for each pixel does frustum culling, occlusion culling and the early exit all at once.
"""

import numpy as np

from ..jit import Array, array_of, inline, kernel
from ..jit.simd import (
    Floats,
    Ints,
    bits,
    ceil,
    load,
    maximum,
    minimum,
    prefetch,
    sqrt,
    store,
    where,
)
from .camera import SLACK, Camera, Rect
from .canvas import MAX_SIDE, QUEUE_LENGTH, Canvas
from .lanes import LANE, NEXT_LANE, Triple
from .scenery import NO_NODE, Face, Finish, Group, Scenery

HUGE = 1e30
# For each byte, the numbers of its set bits: a list of lanes can be built without branching.
SET_BITS: Array[int] = array_of(
    np.argsort(-(np.c_[:256] >> np.arange(8) & 1), kind="stable").astype(np.int32)
)


@kernel
def cover_level(scenery: Scenery, canvas: Canvas) -> None:
    camera, stack = canvas.camera, canvas.stack
    for tile in range(len(canvas.uncovered)):
        canvas.uncovered[tile] = canvas.all_pixels[tile]
    canvas.patch_count = canvas.glass_count = 0
    number, depth, queued = 0, 0, 0
    while True:
        while number != NO_NODE:
            branch = scenery.branches[number]
            prefetch(scenery.groups, branch.first_group, 0)
            prefetch(scenery.branches, branch.children[0], 0)
            prefetch(scenery.branches, branch.children[1], 0)
            if branch.is_large and not any_uncovered(
                canvas, camera.rect_around(camera.project_box(branch.box))
            ):
                break
            near = branch.plane.at(camera.eye) < 0
            stack[depth], stack[depth + 1] = number, branch.children[1 - near]
            number, depth = branch.children[near], depth + 2
        if not depth:
            break
        depth -= 2
        branch, number = scenery.branches[stack[depth]], stack[depth + 1]
        for group in range(branch.first_group, branch.end_group):
            lanes = facing(camera, scenery.groups[group])
            queued = enqueue(canvas, queued, branch.face_at(group), lanes)
            if queued >= QUEUE_LENGTH:
                _claim_pixels(scenery, canvas, queued)
                queued = 0
    _claim_pixels(scenery, canvas, queued)


@inline
def enqueue(canvas: Canvas, count: int, first: int, lanes: int) -> int:
    """Append `first` plus the number of each set bit to the queue. Returns its new length."""
    store(canvas.queue, count, load(SET_BITS, 8 * lanes) + first)
    return count + lanes.bit_count()


@inline
def facing(camera: Camera, group: Group) -> int:
    """A bit for each face that looks toward the eye and may be in view."""
    height = Triple(group.normal_x, group.normal_y, group.normal_z).along(camera.eye) + group.offset
    centre = camera.project(Triple(group.x, group.y, group.z))
    across, down, focal = Floats(camera.width * 0.5), Floats(camera.height * 0.5), camera.focal
    wide = centre.z * across + group.radius * sqrt(across * across + focal * focal)
    tall = centre.z * down + group.radius * sqrt(down * down + focal * focal)
    in_view = (abs(centre.x - centre.z * (across - 0.5)) < wide) & (
        abs(centre.y - centre.z * (down - 0.5)) < tall
    )
    return bits((height > 0.01) & in_view)


@inline
def any_uncovered(canvas: Canvas, rect: Rect) -> bool:
    for band in range(rect.top >> 3, (rect.bottom + 7) >> 3 if rect.left < rect.right else 0):
        rows = (LANE + band * 8 >= rect.top) & (LANE + band * 8 < rect.bottom)
        for tile in range(rect.left >> 5, (rect.right + 31) >> 5):
            first, end = max(rect.left - 32 * tile, 0), min(rect.right - 32 * tile, 32)
            columns = (1 << end) - (1 << first)
            if bits(rows & (canvas.uncovered[band * canvas.tiles_across + tile] & columns != 0)):
                return True
    return False


@inline
def corners_of(camera: Camera, face: Face) -> Triple:
    return camera.project(Triple(face.x, face.y, face.z))


@inline
def add_patches(
    canvas: Canvas, camera: Camera, face: Face, number: int, rect: Rect, claims: bool
) -> None:
    """Append the tiles that a face touches. If it `claims`, it takes uncovered pixels only.

    Its edges are cross products of projected corners, which are right even behind the eye.
    """
    corners, edges, count = corners_of(camera, face), canvas.vertices, canvas.patch_count
    x, y, z = corners.x, corners.y, corners.z
    dx, dy, dz = NEXT_LANE(x, x) - x, NEXT_LANE(y, y) - y, NEXT_LANE(z, z) - z
    a, b = y * dz - z * dy, z * dx - x * dz  # inside is where a × column + b × row + c ≥ 0
    c, scale = x * dy - y * dx + (abs(a) + abs(b)) * SLACK, -1 / where(a < 0, a, a + 1e-12)
    store(edges, 0, b * scale)  # each edge's column is row × this, plus one of the next two
    store(edges, 8, where(a < 0, -HUGE, c * scale))
    store(edges, 16, where(a < 0, c * scale, HUGE))
    for band in range(rect.top >> 3, (rect.bottom + 7) >> 3):
        row, left, right = Floats(LANE + band * 8), Floats(0), Floats(camera.width)
        for edge in range(4 if face.corners <= 4 else 8):
            left = maximum(row * edges[edge] + edges[8 + edge], left)
            right = minimum(row * edges[edge] + edges[16 + edge], right)
        first = Ints(ceil(minimum(left, MAX_SIDE)))
        end = Ints(ceil(where((row >= rect.top) & (row < rect.bottom), maximum(right, 0), 0)))
        for tile in range(rect.left >> 5, (rect.right + 31) >> 5):
            rows = _from_column(first - 32 * tile) & ~_from_column(end - 32 * tile)
            if claims:
                at = band * canvas.tiles_across + tile
                rows &= canvas.uncovered[at]
                canvas.uncovered[at] ^= rows
            patch = canvas.patches[count]
            patch.rows, patch.face, patch.left, patch.top = rows, number, 32 * tile, 8 * band
            count += bits(rows != 0) != 0
    canvas.patch_count = count


@inline
def _from_column(column: Ints) -> Ints:
    return where(column < 32, -1 << maximum(column, 0), 0)


@kernel
def _claim_pixels(scenery: Scenery, canvas: Canvas, count: int) -> None:
    camera, queue = canvas.camera, canvas.queue
    for index in range(count):
        canvas.rects[index] = camera.rect_around(corners_of(camera, scenery.faces[queue[index]]))
    for index in range(count):
        face, rect = scenery.faces[queue[index]], canvas.rects[index]
        if not any_uncovered(canvas, rect):
            continue
        if Finish.TRANSLUCENT not in face.finish:
            add_patches(canvas, camera, face, queue[index], rect, claims=True)
        else:
            canvas.add_glass(queue[index])
