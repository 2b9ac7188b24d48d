"""The level's opaque faces: first every pixel's depth and texel address, then all the texels.

Fetching in one linear pass lets the cache misses overlap. In an unbaked level, the first pass also
notes where each pixel's light is, and the second multiplies by it.
"""

from ..jit import inline, kernel, lowest_bit
from ..jit.simd import Floats, Ints, gather, load, minimum, prefetch, store, store_where
from .camera import FAR, Rect
from .canvas import Canvas, Patch
from .coverage import any_uncovered
from .lightmaps import UNLIT, glow_at, is_unbaked, light_mapping_of
from .patches import Mapping, block_of, mapping_of, open_patch
from .scenery import Finish, Scenery
from .sky import aim_at_sky, sky_at, sky_mip

FETCH_AHEAD = 512  # pixels


@kernel
def shade_level(scenery: Scenery, canvas: Canvas) -> None:
    if any_uncovered(canvas, Rect(0, 0, canvas.width, canvas.height)):  # the void is black
        canvas.colours.clear()
        canvas.nearness.clear()
    aim_at_sky(canvas)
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
        prefetch(atlas, colours[ahead], 0)
        prefetch(atlas, colours[ahead + 7], 0)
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
    blocks, mip = open_patch(canvas, patch), sky_mip(scenery, canvas)
    while blocks:
        block = block_of(canvas, canvas.stride, patch.left, patch.top, lowest_bit(blocks))
        blocks &= blocks - 1
        store_where(canvas.colours, block.at, block.inside, sky_at(scenery, canvas, block, mip))
        store_where(canvas.nearness, block.at, block.inside, Floats(1 / FAR))
        if canvas.wants_labels:
            store_where(canvas.labels, block.at, block.inside, Ints(canvas.scene.sky_label))
