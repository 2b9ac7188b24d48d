"""Models. Triangles are rasterised as mere keys, and each pixel that wins is shaded once."""

import math

from ..engine.angles import RADIANS_PER_DEGREE, Basis, basis_of
from ..engine.geometry import ONE, Box, Vec3
from ..engine.level import Level
from ..engine.lighting import light_at
from ..jit import Array, Value, inline, kernel
from ..jit.simd import (
    Bools,
    Floats,
    Ints,
    Shuffle,
    as_ints,
    bits,
    ceil,
    floor,
    load,
    load_halves,
    maximum,
    minimum,
    store,
    store_where,
    where,
)
from .camera import FAR, NEAR, Rect, Slope
from .canvas import BLOCK_COLUMNS, BLOCK_ROWS, Canvas
from .coverage import enqueue
from .lanes import gather_records, mix, pack, spread, store_records, unpack
from .painting import box_shows
from .scene import Manner, Thing
from .scenery import Gallery, Mesh
from .skins import sheet_of

TRIANGLE_BITS = 4095  # the low bits of a key; the rest are those of its nearness
SLOPE_FLOATS = 24  # for each triangle: per column, per row and at the corner, eight values each
DEPTH_HACK = 3
SHELL_THICKNESS = 4
LIGHT_GAIN = 1.5 * 255 / 128  # as on the level's faces
LEAST_LIGHT, LEAST_LIGHT_IN_HAND = 0.02, 0.1
IN_HAND_DISTANCE = 16  # for choosing a mip
# A corner's values: nearness, u and v times that, shade; and one huge weight for each edge.
WEIGHTS = Shuffle((2, 2, 2, 3, 8, 9, 10, 11))
FIRST_EDGE = Floats(FAR, 0, 0, 0, FAR, 0, 0, 0)
SECOND_EDGE, THIRD_EDGE = Floats(0, FAR, 0, 0, 0, FAR, 0, 0), Floats(0, 0, FAR, 0, 0, 0, FAR, 0)
EDGE_SLACK = Floats(0, 0, 0, 0, 1e-3, 1e-3, 1e-3, 0)


class Posed(Value):
    """Two frames of a mesh, blended."""

    first: int  # the first vertex of each
    old_first: int
    scale: Vec3
    old_scale: Vec3
    shift: Vec3


@kernel
def draw_mesh(level: Level, gallery: Gallery, canvas: Canvas, thing: Thing) -> None:
    mesh, frame = gallery.meshes[thing.model], basis_of(thing.angles)
    if Manner.MIRRORED in thing.manner:
        frame = Basis(frame.forward, -frame.right, frame.up)
    canvas.local.enter(canvas.camera, thing.origin, frame)
    posed = _pose(gallery, mesh, thing)
    box = Box(posed.shift, posed.shift + (posed.scale + posed.old_scale) * 255)
    if Manner.SHELL in thing.manner:
        box = box.grown(ONE * SHELL_THICKNESS)
    if Manner.IN_HAND not in thing.manner and not box_shows(canvas, canvas.local, box):
        return
    _project_vertices(gallery, canvas, mesh, thing, posed)
    if count := _cull_triangles(gallery, canvas, mesh, Manner.MIRRORED in thing.manner):
        rect = _set_up_triangles(gallery, canvas, mesh, count)
        _rasterise(canvas, count)
        light = _light_on(level, canvas, thing, gallery.gamma)
        _shade(gallery, canvas, thing, rect, light)


@inline
def _pose(gallery: Gallery, mesh: Mesh, thing: Thing) -> Posed:
    frame = thing.frame if 0 <= thing.frame < mesh.frames else 0
    old_frame = thing.old_frame if 0 <= thing.old_frame < mesh.frames else 0
    new, old = gallery.poses[mesh.first_pose + frame], gallery.poses[mesh.first_pose + old_frame]
    return Posed(
        first=mesh.first_vertex + frame * mesh.vertices,
        old_first=mesh.first_vertex + old_frame * mesh.vertices,
        scale=new.scale * (1 - thing.old_share),
        old_scale=old.scale * thing.old_share,
        shift=new.shift.toward(old.shift, thing.old_share),
    )


@kernel
def _project_vertices(
    gallery: Gallery, canvas: Canvas, mesh: Mesh, thing: Thing, posed: Posed
) -> None:
    """To column, row, nearness and shade. One behind the near plane is pressed onto it."""
    camera, yaw = canvas.local, thing.angles.y * RADIANS_PER_DEGREE
    sun = Vec3(math.cos(yaw), -math.sin(yaw), 1) * (0.707 / 127)  # high in the east
    contrast = 0 if thing.manner & (Manner.FULL_BRIGHT | Manner.SHELL) else 0.45 * gallery.gamma
    blends, inflates = thing.old_share > 0, Manner.SHELL in thing.manner
    for vertex in range(0, mesh.vertices, 8):
        points = unpack(load(gallery.points, posed.first + vertex)).times(posed.scale)
        normals = unpack(load(gallery.normals, posed.first + vertex)) - spread(ONE * 128)
        if blends:
            points += unpack(load(gallery.points, posed.old_first + vertex)).times(posed.old_scale)
        if inflates:
            points += normals * Floats(SHELL_THICKNESS / 127)
        seen = camera.project(points + spread(posed.shift))
        press, nearness = maximum(NEAR - seen.z, 0) * 0.5, 1 / maximum(seen.z, NEAR)
        column, row = seen.x + press * camera.width, seen.y + press * camera.height
        shade = normals.along(sun) * contrast + 1
        store_records(
            canvas.vertices, 4 * vertex, column * nearness, row * nearness, nearness, shade
        )


@kernel
def _cull_triangles(gallery: Gallery, canvas: Canvas, mesh: Mesh, mirrored: bool) -> int:
    """Queue those that face the eye and whose bounds hold a pixel's centre."""
    count, width, height, turn = 0, canvas.local.width, canvas.local.height, -1 if mirrored else 1
    for group in range(mesh.groups):
        triangles = gallery.triangles[mesh.first_group + group]
        x0, y0, _, _ = gather_records(canvas.vertices, triangles.first, 0)
        x1, y1, _, _ = gather_records(canvas.vertices, triangles.second, 0)
        x2, y2, _, _ = gather_records(canvas.vertices, triangles.third, 0)
        left = ceil(maximum(minimum(minimum(x0, x1), x2), 0))
        right = ceil(minimum(maximum(maximum(x0, x1), x2), width))
        top = ceil(maximum(minimum(minimum(y0, y1), y2), 0))
        bottom = ceil(minimum(maximum(maximum(y0, y1), y2), height))
        area = ((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)) * turn
        lanes = bits((area > 1e-4) & (left < right) & (top < bottom))
        store_records(
            canvas.bounds, 32 * group, floor(left * 0.25) * 4, floor(top * 0.5) * 2, right, bottom
        )
        count = enqueue(canvas, count, 8 * group, lanes)
    return count


@kernel
def _set_up_triangles(gallery: Gallery, canvas: Canvas, mesh: Mesh, count: int) -> Rect:
    """Note each queued triangle's slopes. Returns the bounds of them all."""
    least, most = Floats(FAR), Floats(0)
    for index in range(count):
        number = canvas.queue[index]
        triangles, lane = gallery.triangles[mesh.first_group + (number >> 3)], number & 7
        at = 12 * (8 * mesh.first_group + number)
        p0, v0 = _corner(gallery, canvas, triangles.first[lane], at, FIRST_EDGE)
        p1, v1 = _corner(gallery, canvas, triangles.second[lane], at + 4, SECOND_EDGE)
        p2, v2 = _corner(gallery, canvas, triangles.third[lane], at + 8, THIRD_EDGE)
        p1, p2, v1, v2 = p1 - p0, p2 - p0, v1 - v0, v2 - v0
        scale = 1 / (p1[0] * p2[1] - p2[0] * p1[1])
        per_column, per_row = (v1 * p2[1] - v2 * p1[1]) * scale, (v2 * p1[0] - v1 * p2[0]) * scale
        slack = (abs(per_column) + abs(per_row)) * EDGE_SLACK
        store(canvas.slopes, SLOPE_FLOATS * index, per_column)
        store(canvas.slopes, SLOPE_FLOATS * index + 8, per_row)
        store(
            canvas.slopes,
            SLOPE_FLOATS * index + 16,
            v0 - per_column * p0[0] - per_row * p0[1] + slack,
        )
        bounds = load_halves(canvas.bounds, 4 * number, 4 * number)
        least, most = minimum(least, bounds), maximum(most, bounds)
    return Rect(int(least[0]), int(least[1]), int(most[2]), int(most[3]))


@inline
def _corner(
    gallery: Gallery, canvas: Canvas, vertex: int, at: int, edge: Floats
) -> tuple[Floats, Floats]:
    """Its vertex record, and its values."""
    record = load_halves(canvas.vertices, vertex, vertex)
    texture_point = where(Bools(0b1111), load_halves(gallery.texture_points, at, at), 1)
    return record, texture_point * WEIGHTS(record, edge)


@kernel
def _rasterise(canvas: Canvas, count: int) -> None:
    """An edge's value is hugely negative outside, so the least of it and the nearness is a test."""
    slopes, keys, stride = canvas.slopes, canvas.keys, canvas.stride
    for index in range(count):
        number, at = canvas.queue[index], SLOPE_FLOATS * index
        bounds = Ints(load_halves(canvas.bounds, 4 * number, 4 * number))
        left, row, right = bounds[0], bounds[1], bounds[2]
        nearness, first = _slope(slopes, at), _slope(slopes, at + 4)
        second, third = _slope(slopes, at + 5), _slope(slopes, at + 6)
        column = left
        for _ in range(
            ((right - left + 3) >> 2) * ((bounds[3] - row + 1) >> 1)
        ):  # one loop predicts better
            x, y, block = BLOCK_COLUMNS + column, BLOCK_ROWS + row, row * stride + 2 * column
            least = minimum(
                minimum(nearness.at(x, y), first.at(x, y)), minimum(second.at(x, y), third.at(x, y))
            )
            store(keys, block, maximum(load(keys, block), as_ints(least) & ~TRIANGLE_BITS | index))
            wraps = -(column + 4 >= right)
            column, row = column + 4 + (wraps & (left - column - 4)), row + (wraps & 2)


@inline
def _slope(slopes: Array[float], at: int) -> Slope:
    return Slope(slopes[at], slopes[at + 8], slopes[at + 16])


@kernel
def _shade(gallery: Gallery, canvas: Canvas, thing: Thing, rect: Rect, light: Vec3) -> None:
    in_hand, is_shell = Manner.IN_HAND in thing.manner, Manner.SHELL in thing.manner
    distance = IN_HAND_DISTANCE if in_hand else -canvas.local.eye.dot(canvas.local.basis.forward)
    sheet = sheet_of(gallery.skins[thing.skin], 3 * distance / canvas.local.focal)
    hack, opacity, stride = (
        1 / DEPTH_HACK if in_hand else 1,
        int(256 * thing.opacity),
        canvas.stride,
    )
    for row in range(rect.top, rect.bottom, 2):
        for column in range(rect.left, rect.right, 4):
            at = row * stride + 2 * column
            keys = load(canvas.keys, at)
            store(canvas.keys, at, Ints(0))
            wins = keys > maximum(as_ints(load(canvas.nearness, at) * hack), 0)
            if not bits(wins):
                continue
            triangle, x, y = (
                (keys & TRIANGLE_BITS) * SLOPE_FLOATS,
                BLOCK_COLUMNS + column,
                BLOCK_ROWS + row,
            )
            wx, ux, vx, sx = gather_records(canvas.slopes, triangle, 0)
            wy, uy, vy, sy = gather_records(canvas.slopes, triangle, 8)
            w, u, v, shade = gather_records(canvas.slopes, triangle, 16)
            nearness, shade = w + wx * x + wy * y, maximum(shade + sx * x + sy * y, 0)
            if is_shell:
                colour = pack(spread(thing.colour * 255))
            else:
                depth = 1 / nearness
                texels = sheet.read(
                    gallery, (u + ux * x + uy * y) * depth, (v + vx * x + vy * y) * depth
                )
                colour = pack(unpack(texels).times(light) * shade)
            if opacity < 256:
                colour = mix(load(canvas.colours, at), colour, Ints(opacity))
            else:
                store_where(canvas.nearness, at, wins, nearness)
                if canvas.wants_labels:
                    store_where(canvas.labels, at, wins, Ints(thing.label))
            store_where(canvas.colours, at, wins, colour)


@kernel
def _light_on(level: Level, canvas: Canvas, thing: Thing, gamma: float) -> Vec3:
    """What its texels are multiplied by."""
    if thing.manner & (Manner.FULL_BRIGHT | Manner.SHELL):
        return ONE
    scene = canvas.scene
    light = light_at(level, scene.styles, thing.origin)
    for index in range(scene.light_count):
        lamp = scene.lights[index]
        light += lamp.colour * (max(lamp.radius - (lamp.origin - thing.origin).length(), 0) / 256)
    if Manner.GLOWS in thing.manner:
        light = (light + ONE * (0.1 * math.sin(7 * scene.time))).clamped(light * 0.8, ONE)
    least = LEAST_LIGHT_IN_HAND if Manner.IN_HAND in thing.manner else LEAST_LIGHT
    light = (light * LIGHT_GAIN).clamped(ONE * (least * LIGHT_GAIN), ONE * 1.5)
    return Vec3(math.pow(light.x, gamma), math.pow(light.y, gamma), math.pow(light.z, gamma))
