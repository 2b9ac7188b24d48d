"""The quicker way to draw: every lit face has texels of its own, with the light multiplied in."""

import numpy as np

from ...engine.geometry import Vec3
from ...engine.loader import table_of
from ...errors import FormatError
from ...formats.binary import Table, run_indices
from ...formats.lightmaps import face_ranges, texture_coordinates
from ...jit import Array, Byte, Struct, array_of, inline, rule
from ..scenery import COARSEST_MIP
from .atlas import MAX_TEXELS, Atlas, area_of, first_address
from .colours import CELL, Paints
from .lighting import NEUTRAL_LIGHT, NO_SAMPLES, gain, light_of, limited, tone_table, toned
from .surfaces import Surfaces, Texturing, placement

MAX_ATLAS = 128 << 20  # texels in memory; a larger level loses its finest mips


class Oven(Struct):
    textures: Array[int]  # an atlas, without gamma
    samples: Array[Byte]
    tones: Array[Byte]
    atlas: Array[int]
    finest_mip: int


class Block(Struct):
    """The constant light on one frame of a face, or what one more style adds to that."""

    address: int
    width: int
    height: int
    left: int  # where it starts in the repeating texture
    top: int
    texture: int  # its address
    texture_width: int
    texture_height: int
    across: Vec3  # (s, t, 1) dotted with these is the place in the lightmap
    down: Vec3
    samples_across: int
    samples_down: int
    constant: int  # first samples, or `NO_SAMPLES`
    extra: int


def baked_texturing(
    surfaces: Surfaces, paints: Paints, sky: str, gamma: float, finest_mip: int
) -> Texturing:
    is_lit = surfaces.is_lit
    corner, size = _extents(surfaces)
    frame_size = size.prod(1, dtype=float) * (1 + surfaces.layers) * is_lit
    sky_box = paints.sky(sky)
    tiles = {reel: reel.picture(paints) for reel in surfaces.reels(surfaces.is_textured & ~is_lit)}
    capacity = (frame_size * surfaces.frames).sum() + sum(map(area_of, (sky_box, *tiles.values())))
    if capacity > MAX_TEXELS:
        raise FormatError(f"{surfaces.bsp.name}: its faces have more than {MAX_TEXELS} texels")
    while (first_address(int(capacity)) + int(capacity)) >> 2 * finest_mip > MAX_ATLAS:
        finest_mip += 1

    atlas = Atlas(int(capacity), gamma, finest_mip)
    sky_address = atlas.add(sky_box)
    places = {reel: placement(atlas.add(tile), reel, tile) for reel, tile in tiles.items()}
    tile_base, *tile_size = surfaces.by_face(places, 3)
    own_base = atlas.reserve(frame_size.astype(np.int64) * surfaces.frames)
    size = np.where(is_lit[:, None], size, np.transpose(tile_size))
    axes = surfaces.axes.copy()
    axes[..., 3] -= corner
    texturing = Texturing(
        axes=axes,
        base=np.where(is_lit, own_base, tile_base),
        size=size,
        frame_size=size.prod(1) * (1 + surfaces.layers),
        atlas=atlas.texels,
        sky=sky_address,
        finest_mip=finest_mip,
    )
    _fill(surfaces, texturing, corner, paints, gamma)
    return texturing


def _extents(surfaces: Surfaces) -> tuple[Table, Table]:
    """[faces, 2] each: the corner and the size of the cells of its texture that a lit face has."""
    bsp = surfaces.bsp
    texels = texture_coordinates(bsp.faces, bsp.corners, bsp.textures, np.float64)
    low, high = face_ranges(bsp.faces, texels)
    corner = np.floor(low / CELL).astype(np.int64) * CELL * surfaces.is_lit[:, None]
    return corner, np.maximum(np.ceil(high / CELL).astype(np.int64) * CELL - corner, CELL)


def _fill(
    surfaces: Surfaces, texturing: Texturing, corner: Table, paints: Paints, gamma: float
) -> None:
    pictures = {reel: reel.picture(paints) for reel in surfaces.reels(surfaces.is_lit)}
    textures = Atlas(sum(map(area_of, pictures.values())), gamma=1, finest=0)
    places = {reel: placement(textures.add(each), reel, each) for reel, each in pictures.items()}

    face, number, extra = surfaces.light_blocks()
    frames = surfaces.frames[face]
    face, number, extra = (np.repeat(column, frames) for column in (face, number, extra))
    frame = run_indices(np.zeros_like(frames), frames)
    texture, texture_width, texture_height = surfaces.by_face(places, 3)[:, face]
    (width, height), lightmaps = texturing.size[face].T, surfaces.bsp.lightmaps[face]
    to_samples = _to_samples(surfaces, texturing.axes)[face]
    blocks = table_of(
        Block,
        address=texturing.base[face] + frame * texturing.frame_size[face] + number * width * height,
        width=width,
        height=height,
        left=corner[face, 0] % texture_width,
        top=corner[face, 1] % texture_height,
        texture=texture + frame * texture_width * texture_height,
        texture_width=texture_width,
        texture_height=texture_height,
        across=to_samples[:, 0],
        down=to_samples[:, 1],
        samples_across=lightmaps["width"],
        samples_down=lightmaps["height"],
        constant=surfaces.constant_samples[face],
        extra=extra,
    )
    oven = Oven(
        textures=textures.texels,
        samples=surfaces.bsp.light,
        tones=tone_table(gamma),
        atlas=texturing.atlas,
        finest_mip=texturing.finest_mip,
    )
    _bake(oven, array_of(blocks))


def _to_samples(surfaces: Surfaces, axes: Table) -> Table:
    """[faces, 2, 3]: from (s, t, 1) in a face's block to its lightmap, by way of the point."""
    forms = np.concatenate([axes, surfaces.planes[:, None]], 1)  # s, t and the height, which is 0
    light = surfaces.bsp.lightmaps["axes"].astype(np.float64)
    through = light[..., :3] @ np.linalg.pinv(forms[..., :3])
    offsets = light[..., 3:] - through @ forms[..., 3:]
    return np.concatenate([through[..., :2], offsets], axis=2).clip(-1e6, 1e6)


@rule
def _bake(oven: Oven, blocks: Array[Block]) -> None:
    for block in blocks:
        for mip in range(oven.finest_mip, COARSEST_MIP + 1):
            for row in range(block.height >> mip):
                _bake_row(oven, block, mip, row)


@rule
def _bake_row(oven: Oven, block: Block, mip: int, row: int) -> None:
    width, step = block.width >> mip, 1 << mip
    repeat_width, repeat_height = block.texture_width >> mip, block.texture_height >> mip
    source = (block.texture >> 2 * mip) + ((block.top >> mip) + row) % repeat_height * repeat_width
    target, u = (block.address >> 2 * mip) + row * width, block.left >> mip
    for column in range(width):
        place = Vec3((column + 0.5) * step, (row + 0.5) * step, 1)
        x, y, texel = place.dot(block.across), place.dot(block.down), oven.textures[source + u]
        u = u + 1 if u + 1 < repeat_width else 0
        constant = _light_between_samples(oven, block, block.constant, x, y)
        value = _lit(oven, texel, constant)
        if block.extra != NO_SAMPLES:
            extra = _light_between_samples(oven, block, block.extra, x, y)
            value = gain(value, _lit(oven, texel, constant + extra))
        oven.atlas[target + column] = value


@inline
def _light_between_samples(oven: Oven, block: Block, first: int, x: float, y: float) -> Vec3:
    samples, across, down = oven.samples, block.samples_across, block.samples_down
    x, y = min(max(x, 0), across - 1), min(max(y, 0), down - 1)
    column, row = int(x), int(y)
    at, right = row * across + column, int(column + 1 < across)
    below = at + (across if row + 1 < down else 0)
    left_side = light_of(samples, first, at).toward(light_of(samples, first, below), y - row)
    right_side = light_of(samples, first, at + right).toward(
        light_of(samples, first, below + right), y - row
    )
    return left_side.toward(right_side, x - column)


@inline
def _lit(oven: Oven, texel: int, light: Vec3) -> int:
    light, colour = limited(light), Vec3(texel & 255, texel >> 8 & 255, texel >> 16 & 255)
    return toned(oven.tones, colour.times(light) * (1 / NEUTRAL_LIGHT), light)
