"""Sprites and beams: unlit, blended, and hidden by what is nearer."""

from ..engine.geometry import ONE, Box
from ..jit import kernel
from ..jit.simd import Floats, Ints, bits, gather, load, maximum, minimum, store_where
from .camera import NEAR
from .canvas import BLOCK_COLUMNS, BLOCK_ROWS, Canvas
from .lanes import mix, spread
from .scene import Beam, Thing
from .scenery import Gallery
from .skins import sheet_of

BEAM_OPACITY = 77  # of 256


@kernel
def draw_sprite(gallery: Gallery, canvas: Canvas, thing: Thing) -> None:
    """It is parallel to the screen, and one texel is one unit."""
    camera, mesh, way = canvas.camera, gallery.meshes[thing.model], thing.origin - canvas.camera.eye
    skin = gallery.skins[gallery.skin_lists[mesh.first_skin + thing.frame % mesh.skins]]
    depth = way.dot(camera.basis.forward)
    if not depth > NEAR:
        return
    scale = camera.focal / depth
    left = way.dot(camera.to_column) / depth - skin.anchor_x * scale
    top = way.dot(camera.to_row) / depth - skin.anchor_y * scale
    width, height, sheet = (
        skin.used_width * scale,
        skin.used_height * scale,
        sheet_of(skin, 1 / scale),
    )
    for row in range(int(max(top, 0)) & -2, int(min(top + height + 1, camera.height)), 2):
        for column in range(int(max(left, 0)) & -4, int(min(left + width + 1, camera.width)), 4):
            at = canvas.block_at(column, row)
            u, v = (BLOCK_COLUMNS + (column - left)) / width, (BLOCK_ROWS + (row - top)) / height
            inside = (
                (abs(u - 0.5) < 0.5)
                & (abs(v - 0.5) < 0.5)
                & (load(canvas.nearness, at) * depth < 1)
            )
            texels = sheet.read(gallery, u, v)
            share = Ints(Floats(texels >> 24 & 255) * thing.opacity)
            store_where(canvas.colours, at, inside, mix(load(canvas.colours, at), texels, share))


@kernel
def draw_beam(gallery: Gallery, canvas: Canvas, beam: Beam) -> None:
    """A pixel shows it if its ray passes the beam's axis closely enough."""
    camera, radius = canvas.camera, beam.width / 2
    box = Box(beam.start, beam.start).joined(Box(beam.end, beam.end)).grown(ONE * radius)
    rect, start, axis = (
        camera.rect_around(camera.project_box(box)),
        beam.start - camera.eye,
        beam.end - beam.start,
    )
    colour = gather(gallery.palette, Ints(beam.colour & 255))
    for row in range(rect.top & -2, rect.bottom, 2):
        for column in range(rect.left & -4, rect.right, 4):
            at, ray = (
                canvas.block_at(column, row),
                camera.rays(BLOCK_COLUMNS + column, BLOCK_ROWS + row),
            )
            squared, on_axis, on_start = ray.dot(ray), ray.along(axis), ray.along(start)
            share = (on_axis * on_start - squared * axis.dot(start)) / (
                squared * axis.dot(axis) - on_axis * on_axis
            )
            nearest = spread(start) + spread(axis) * minimum(maximum(share, 0), 1)
            depth = ray.dot(nearest) / squared
            gap, least = nearest - ray * depth, depth * (0.5 / camera.focal)  # never under a pixel
            inside = gap.dot(gap) < maximum(least * least, radius * radius)
            inside &= (depth > NEAR) & (load(canvas.nearness, at) * depth < 1)
            if bits(inside):
                blended = mix(load(canvas.colours, at), colour, Ints(BEAM_OPACITY))
                store_where(canvas.colours, at, inside, blended)
