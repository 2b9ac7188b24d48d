"""The level's opaque faces: first every pixel's depth and texel address, then all the texels.

Fetching in one linear pass lets the cache misses overlap. In an unbaked level, the first pass also
notes where each pixel's light is, and the second multiplies by it.
"""

import math

from ..engine.angles import RADIANS_PER_DEGREE, Basis
from ..engine.geometry import ZERO, Vec3
from ..jit import inline, kernel, lowest_bit
from ..jit.simd import (
    Floats,
    Ints,
    as_ints,
    gather,
    load,
    maximum,
    minimum,
    prefetch,
    store,
    store_where,
    where,
)
from .camera import FAR, FLAT, Rect
from .canvas import Canvas, Patch
from .coverage import any_uncovered
from .lightmaps import UNLIT, glow_at, is_unbaked, light_mapping_of
from .patches import Mapping, block_of, mapping_of, open_patch
from .scenery import COARSEST_MIP, SKY_SIZE, Finish, Scenery

FETCH_AHEAD = 512  # pixels


@kernel
def shade_level(scenery: Scenery, canvas: Canvas) -> None:
    if any_uncovered(canvas, Rect(0, 0, canvas.width, canvas.height)):  # the void is black
        canvas.colours.clear()
        canvas.nearness.clear()
    _aim_at_sky(canvas)
    frame, index = int(2 * canvas.scene.time), 0
    while index < canvas.patch_count:
        number = canvas.patches[index].face
        face = scenery.faces[number]
        mapping = mapping_of(canvas.camera, face, frame)
        while index < canvas.patch_count and canvas.patches[index].face == number:
            if Finish.SKY in face.finish:
                _address_sky(scenery, canvas, canvas.patches[index])
            elif is_unbaked(scenery):
                _address_unbaked(scenery, canvas, canvas.patches[index], mapping)
            else:
                _address_face(canvas, canvas.patches[index], mapping, scenery.finest_mip)
            index += 1
    _fetch(scenery, canvas)
    if is_unbaked(scenery):
        _light(scenery, canvas)


@inline
def _address_face(canvas: Canvas, patch: Patch, mapping: Mapping, finest: int) -> None:
    blocks, stride, left, top = open_patch(canvas, patch), canvas.stride, patch.left, patch.top
    while blocks:
        block = block_of(canvas, stride, left, top, lowest_bit(blocks))
        blocks &= blocks - 1
        nearness = mapping.nearness.at(block.column, block.row)
        depth = 1 / nearness
        s, t = mapping.s.at(block.column, block.row), mapping.t.at(block.column, block.row)
        address = mapping.address(s * depth, t * depth, mapping.mip_at(nearness, finest))
        store_where(canvas.colours, block.at, block.inside, address)
        store_where(canvas.nearness, block.at, block.inside, nearness)


@kernel
def _fetch(scenery: Scenery, canvas: Canvas) -> None:
    colours, atlas = canvas.colours, scenery.atlas
    last = len(colours) - 8
    for at in range(0, len(colours), 8):
        ahead = min(at + FETCH_AHEAD, last)
        prefetch(atlas, colours[ahead])
        prefetch(atlas, colours[ahead + 7])
        # The padding past the picture's edge holds stale colours, not addresses.
        store(colours, at, gather(atlas, minimum(load(colours, at) & 0x7FFFFFFF, len(atlas) - 1)))


@inline
def _address_unbaked(scenery: Scenery, canvas: Canvas, patch: Patch, mapping: Mapping) -> None:
    blocks, stride, left, top = open_patch(canvas, patch), canvas.stride, patch.left, patch.top
    light = light_mapping_of(scenery, canvas.camera, scenery.faces[patch.face], mapping.nearness)
    finest, colours, spots = scenery.finest_mip, canvas.colours, canvas.spots
    while blocks:
        block = block_of(canvas, stride, left, top, lowest_bit(blocks))
        blocks &= blocks - 1
        nearness = mapping.nearness.at(block.column, block.row)
        depth = 1 / nearness
        s, t = mapping.s.at(block.column, block.row), mapping.t.at(block.column, block.row)
        s, t = mapping.wrapped(s * depth, t * depth)
        address = mapping.address(s, t, mapping.mip_at(nearness, finest))
        store_where(colours, block.at, block.inside, address)
        store_where(spots, block.at, block.inside, light.spot(block.column, block.row, depth))
        store_where(canvas.nearness, block.at, block.inside, nearness)


@kernel
def _light(scenery: Scenery, canvas: Canvas) -> None:
    """It leaves every spot unlit, as the sky and the void of the next picture need."""
    colours, spots, samples = canvas.colours, canvas.spots, scenery.samples
    stride, scale = scenery.sample_stride, scenery.light_scale
    for at in range(0, len(colours), 8):
        store(colours, at, glow_at(samples, stride, spots, at).on(load(colours, at), scale))
        store(spots, at, Ints(UNLIT))


@kernel
def _address_sky(scenery: Scenery, canvas: Canvas, patch: Patch) -> None:
    """The sides are stacked as +x, -x, +y, -y, +z, -z."""
    camera, half = canvas.local, SKY_SIZE / 2
    mapping = Mapping(FLAT, FLAT, FLAT, scenery.sky, SKY_SIZE, 6 * SKY_SIZE, 0)
    mip = (as_ints(Floats(1.41 * half / camera.focal)) >> 23) - 127
    mip = minimum(maximum(mip, scenery.finest_mip), COARSEST_MIP)
    blocks = open_patch(canvas, patch)
    while blocks:
        block = block_of(canvas, canvas.stride, patch.left, patch.top, lowest_bit(blocks))
        blocks &= blocks - 1
        ray = camera.rays(block.column, block.row)
        on_x, on_z = abs(ray.x) > abs(ray.y), abs(ray.z) > maximum(abs(ray.x), abs(ray.y))
        inverse = 1 / where(on_z, ray.z, where(on_x, ray.x, ray.y))
        left = where(on_z, ray.y * abs(inverse), where(on_x, ray.y, -ray.x) * inverse)
        up = where(on_z, -ray.x * inverse, ray.z * abs(inverse))
        side = where(on_z, Floats(4), where(on_x, Floats(0), 2)) + where(inverse < 0, Floats(1), 0)
        row = minimum((1 - up) * half, SKY_SIZE - 1) + side * SKY_SIZE
        store_where(
            canvas.colours, block.at, block.inside, mapping.address((1 - left) * half, row, mip)
        )
        store_where(canvas.nearness, block.at, block.inside, Floats(1 / FAR))
        if canvas.wants_labels:
            store_where(canvas.labels, block.at, block.inside, Ints(canvas.scene.sky_label))


@inline
def _aim_at_sky(canvas: Canvas) -> None:
    """Turning the sky is turning the view the other way."""
    scene, basis = canvas.scene, canvas.camera.basis
    if scene.sky_angle and scene.sky_axis != ZERO:
        axis, radians = scene.sky_axis.unit(), -scene.sky_angle * RADIANS_PER_DEGREE
        sine, cosine = float(math.sin(radians)), float(math.cos(radians))
        basis = Basis(
            _turned(basis.forward, axis, sine, cosine),
            _turned(basis.right, axis, sine, cosine),
            _turned(basis.up, axis, sine, cosine),
        )
    canvas.local.aim(ZERO, basis)


@inline
def _turned(vector: Vec3, axis: Vec3, sine: float, cosine: float) -> Vec3:
    return vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1 - cosine))
