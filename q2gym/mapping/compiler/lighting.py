"""Makes the lightmaps: sets the finished geometry up for rays, lights it, and stores the result."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...formats.binary import Table
from ...formats.lightmaps import NO_STYLE, TEXELS_PER_SAMPLE, face_ranges, texture_coordinates
from ...formats.map_flags import Finish
from ...jit import Array, Byte, array_of, dtype_of, rule
from .bounce import ROUGH_RAYS, Share, average_sheets, gather, gather_roughly, hemisphere
from .direct import EXTRA_STYLES, Easel, Layers, cut_patches, light_directly, place_lamps
from .entities import Cast
from .geometry import ZERO, Vector, packed, room_for
from .lamps import Lamp, ambient_light, entity_lamps, least_light, sky_light
from .lumps import Lumps
from .progress import Progress
from .quality import Quality
from .rays import Fork, Leaf, Occluders, Outline
from .samples import Sheet, Studio

ColourOf = Callable[[str], tuple[float, float, float]]

GREY = (0.25, 0.25, 0.25)  # a texture whose colour is not known
BRIGHTEST = 196  # as in id's maps
REFLECTION = 1.6  # textures are dark, because the game doubles them
MAX_ALBEDO = 0.7
GLOW = 0.35  # the light of a face, for each unit of its value and of the solid angle that it fills
SPARE_CORNERS = 4096  # for cutting faces into patches


def light_faces(
    lumps: Lumps,
    cast: Cast,
    visible: Table,
    colour_of: ColourOf | None,
    quality: Quality,
    progress: Progress,
) -> Lumps:
    """The lumps of faces and of light."""
    studio = _studio(lumps, cast, visible, colour_of or (lambda texture: GREY))
    face_count, sample_count = len(studio.sheets), len(studio.direct)
    patches = room_for(Lamp, cut_patches(studio, quality.patch_size, room_for(Lamp, 0)))
    cut_patches(studio, quality.patch_size, patches)
    lamps = entity_lamps(cast.entities)
    lamps = np.concatenate([patches, lamps], dtype=lamps.dtype)
    studio.lamps = array_of(lamps[np.argsort(lamps["style"], kind="stable")])
    place_lamps(studio)

    easel = Easel(
        soft_shadows=quality.soft_shadows,
        shadow_spacing=quality.shadow_spacing,
        in_sight=array_of(np.zeros(studio.row_size, np.uint8)),
        layers=room_for(Layers, face_count),
        styled=room_for(Vector, EXTRA_STYLES * sample_count),
    )
    for first, end in progress.batches("direct light", face_count):
        light_directly(studio, easel, first, end)
    if not quality.bounces:
        average_sheets(studio)
        gather_roughly(studio, array_of(hemisphere(ROUGH_RAYS)), room_for(Share, 6 * len(visible)))
    for number, bounce in enumerate(quality.bounces, start=1):
        average_sheets(studio)
        rays, gathered = array_of(hemisphere(bounce.rays)), room_for(Vector, sample_count)
        for first, end in progress.batches(f"bounce {number}", face_count):
            gather(studio, rays, bounce.spacing, gathered, first, end)
        studio.indirect = gathered

    light = np.zeros(3 * (sample_count + easel.styled_count), np.uint8)
    offsets = np.full(face_count, -1, np.int32)
    _store(studio, easel, array_of(light), array_of(offsets))
    if not light.any():  # a map without any light is drawn at full brightness
        light, offsets = light[:0], np.full_like(offsets, -1)
    styles = np.column_stack([np.where(offsets < 0, NO_STYLE, 0), easel.layers.numpy()["styles"]])
    return {"faces": {**lumps["faces"], "styles": styles, "light": offsets}, "light": light}


def _table(cls: type, **columns: Any) -> Table:
    """An array of structs. A vector or a plane is given as a row of numbers."""
    table = np.zeros(len(next(iter(columns.values()))), dtype_of(cls))
    for field, column in columns.items():
        kind = table.dtype[field]
        if kind.names:
            column = np.ascontiguousarray(column, kind[-1].base).reshape(-1).view(kind)
        table[field] = column
    return table


def _studio(lumps: Lumps, cast: Cast, visible: Table, colour_of: ColourOf) -> Studio:
    faces, nodes, leaves = lumps["faces"], lumps["nodes"], lumps["leaves"]
    planes = np.column_stack([lumps["planes"]["normal"], lumps["planes"]["distance"]])
    owners = np.repeat(np.arange(len(cast.models)), lumps["models"]["face_count"])
    origins = np.array(cast.origins, float)[owners]  # a model is lit where it starts
    stored = lumps["vertices"][lumps["edges"][1:, 0]]
    corners = stored + np.repeat(origins, faces["count"], axis=0)
    face_planes = planes[faces["plane"] + faces["reversed"]]
    face_planes[:, 3] += (face_planes[:, :3] * origins).sum(1)

    sheets = _table(
        Sheet,
        **_grids(lumps, stored, origins, face_planes),
        **_extents(faces, corners),
        **_surfaces(lumps, colour_of),
        least=np.maximum(
            [least_light(model.keys) for model in cast.models], least_light(cast.models[0].keys)
        )[owners],
    )
    sizes = sheets["width"] * sheets["height"]
    sheets["first"] = np.cumsum(sizes) - sizes
    studio = Studio(
        sheets=array_of(sheets),
        visible=array_of(visible),
        row_size=visible.shape[1],
        sky=Vector(*sky_light(cast.models[0].keys)),
        ambient=Vector(*ambient_light(cast.models[0].keys)),
        direct=room_for(Vector, sizes.sum()),
        indirect=room_for(Vector, sizes.sum()),
    )
    world: Occluders = studio.world
    front, back = nodes["children"].T
    forks = _table(
        Fork, plane=planes[nodes["plane"]], number=nodes["plane"], front=front, back=back
    )
    runs = np.column_stack([faces["first"], faces["count"]])
    world.forks = array_of(forks)
    world.leaves = array_of(
        _table(Leaf, **{key: leaves[key] for key in dtype_of(Leaf).names or ()})
    )
    world.leaf_faces = array_of(lumps["leaf faces"].astype(np.int32))
    world.outlines = array_of(
        _table(Outline, plane=face_planes, number=faces["plane"], polygon=runs)
    )
    world.pool.points = array_of(packed(Vector, np.vstack([corners, np.zeros((SPARE_CORNERS, 3))])))
    world.pool.used = len(corners)
    return studio


def _grids(lumps: Lumps, stored: Table, origins: Table, planes: Table) -> dict[str, Table]:
    """How the samples lie on each face. A reader works their number out in the same way."""
    faces, textures = lumps["faces"], lumps["textures"]
    low, high = face_ranges(faces, texture_coordinates(faces, stored, textures, np.float32))
    low, high = np.floor(low / TEXELS_PER_SAMPLE), np.ceil(high / TEXELS_PER_SAMPLE)
    is_lit = textures["flags"][faces["texture"]] & (Finish.SKY | Finish.WARP) == 0
    width, height = ((high - low + 1) * is_lit[:, None]).T

    axes = textures["axes"][faces["texture"]].astype(float) / TEXELS_PER_SAMPLE
    s, t, normal = axes[:, 0, :3], axes[:, 1, :3], planes[:, :3]
    starts = low - axes[..., 3] + (axes[..., :3] * origins[:, None]).sum(2)
    volume = (s * np.cross(t, normal)).sum(1, keepdims=True)
    volume[np.abs(volume) < 1e-9] = np.inf  # a picture seen edge on: all samples fall together
    across, down = np.cross(t, normal) / volume, np.cross(normal, s) / volume
    foot = normal * planes[:, 3:]
    gaps = starts - (axes[..., :3] * foot[:, None]).sum(2)
    return {
        "corner": foot + across * gaps[:, :1] + down * gaps[:, 1:],
        "across": across,
        "down": down,
        "column": np.column_stack([s, starts[:, 0]]),
        "row": np.column_stack([t, starts[:, 1]]),
        "first_column": low[:, 0],
        "first_row": low[:, 1],
        "width": width,
        "height": height,
    }


def _extents(faces: dict[str, Table], corners: Table) -> dict[str, Table]:
    centres = np.add.reduceat(corners, faces["first"]) / faces["count"][:, None]
    squares = np.square(corners - np.repeat(centres, faces["count"], axis=0)).sum(1)
    radii = np.sqrt(np.maximum.reduceat(squares, faces["first"])) + 2 * TEXELS_PER_SAMPLE
    return {"centre": centres, "radius": radii}


def _surfaces(lumps: Lumps, colour_of: ColourOf) -> dict[str, Table]:
    textures, used = lumps["textures"], lumps["faces"]["texture"]
    names, which = np.unique(textures["name"][used], return_inverse=True)
    colours = np.reshape([colour_of(name.decode("latin-1")) for name in names], (-1, 3))[which]
    flags = textures["flags"][used]
    tints = (colours + 1e-6) / (colours.max(1, keepdims=True) + 1e-6)
    glow = GLOW * textures["value"][used].clip(0) * (flags & Finish.LIGHT != 0)
    glow *= np.where(flags & Finish.SKY, np.pi, 1)  # rays find the sky, and average over π
    return {
        "flags": flags.astype(np.int32),
        "albedo": (colours * REFLECTION).clip(0, MAX_ALBEDO),
        "glow": tints * glow[:, None],
    }


@rule
def _store(studio: Studio, easel: Easel, light: Array[Byte], offsets: Array[int]) -> None:
    end = 0
    for face in range(len(studio.sheets)):
        sheet, layers = studio.sheets[face], easel.layers[face]
        count = sheet.width * sheet.height
        if count:
            offsets[face] = end
        for index in range(sheet.first, sheet.first + count):
            steady = studio.direct[index] + studio.indirect[index] + sheet.glow * (1 / GLOW)
            end = _put(light, end, steady, sheet.least)
        for slot in range(EXTRA_STYLES):
            for index in range(count if layers.styles[slot] != NO_STYLE else 0):
                end = _put(light, end, easel.styled[layers.firsts[slot] + index], ZERO)


@rule
def _put(light: Array[Byte], at: int, colour: Vector, least: Vector) -> int:
    """A colour that is too bright keeps its hue."""
    colour = Vector(max(colour.x, least.x), max(colour.y, least.y), max(colour.z, least.z))
    colour = colour * (BRIGHTEST / max(colour.largest(), BRIGHTEST))
    for part in (colour.x, colour.y, colour.z):
        light[at], at = int(part + 0.5), at + 1
    return at
