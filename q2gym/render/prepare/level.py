"""A level's `Scenery`."""

import numpy as np

from ...assets import GameData
from ...assets.prepared import Tables
from ...engine.loader import table_of
from ...formats.binary import Table
from ...formats.bsp import Bsp
from ...jit import dtype_of
from ..scenery import Face, Finish, Group, Lightmap, Scenery
from .baked import baked_texturing
from .colours import Paints
from .lighting import NEUTRAL_LIGHT
from .polygons import polygons_of
from .surfaces import Surfaces, Texturing
from .tree import EMPTY_SLOT, drawing_tree
from .unbaked import light_sheet, shared_texturing


def scenery_from(tables: Tables) -> Scenery:
    names = "branches", "parts", "faces", "atlas", "lightmaps", "samples"
    sky, finest_mip, light_scale = tables["numbers"].tolist()
    return Scenery(
        **{name: tables[name] for name in names},
        groups=tables["groups"].reshape(-1).view(dtype_of(Group)),
        sky=int(sky),
        finest_mip=int(finest_mip),
        sample_stride=tables["samples"].shape[1],
        light_scale=light_scale,
    )


def scenery_tables(
    bsp: Bsp, data: GameData, sky: str, gamma: float, finest_mip: int, baked: bool = True
) -> Tables:
    """Unbaked tables are small and quick to make, in any thread, but slower to draw.

    Their atlas is shared with other levels, so they are not for the disk.
    """
    surfaces = Surfaces(bsp)
    if baked:
        texturing = baked_texturing(surfaces, Paints(data), sky, gamma, finest_mip)
        lightmaps, samples = np.zeros(0, dtype_of(Lightmap)), np.zeros((0, 0), np.int32)
    else:
        texturing = shared_texturing(surfaces, data, sky, gamma, finest_mip)
        lightmaps, samples = light_sheet(surfaces, gamma)
    polygons = polygons_of(surfaces)
    faces = _faces(surfaces, texturing, polygons)
    branches, parts, slots = drawing_tree(bsp, polygons, faces["finish"] & Finish.TRANSLUCENT != 0)
    light_scale = (255 / NEUTRAL_LIGHT) ** gamma / 255
    return {
        "branches": branches,
        "parts": parts,
        "faces": faces.take(slots[slots != EMPTY_SLOT]),
        "groups": _groups(faces, slots),
        "atlas": texturing.atlas,
        "lightmaps": lightmaps,
        "samples": samples,
        "numbers": np.array([texturing.sky, texturing.finest_mip, light_scale]),
    }


def _faces(surfaces: Surfaces, texturing: Texturing, polygons: Table) -> Table:
    face, corners = polygons["face"], polygons["corners"]
    s, t = texturing.axes[face].swapaxes(0, 1)
    density = np.abs((np.cross(s[:, :3], t[:, :3]) * surfaces.planes[face, :3]).sum(1))
    return table_of(
        Face,
        x=corners["x"],
        y=corners["y"],
        z=corners["z"],
        corners=polygons["count"],
        finish=surfaces.finish[face],
        plane=polygons["plane"],
        s=s,
        t=t,
        base=texturing.base[face],
        width=texturing.size[face, 0],
        height=texturing.size[face, 1],
        density=density,
        opacity=surfaces.opacity[face],
        frames=surfaces.frames[face],
        frame_size=texturing.frame_size[face],
        layers=surfaces.layers[face],
        styles=surfaces.styles[face],
        lightmap=face,
    )


def _groups(faces: Table, slots: Table) -> Table:
    """[groups, the fields of a `Group`, 8]."""
    corners = np.stack([faces[axis].T for axis in "xyz"], axis=1)  # [corner, axis, face]
    centres = (corners.min(0) + corners.max(0)) / 2
    radii = np.linalg.norm(corners - centres, axis=1).max(0)
    planes = np.ascontiguousarray(faces["plane"]).view(np.float32).reshape(-1, 4)
    fields = np.pad(np.vstack([planes.T, centres, radii]), ((0, 0), (0, 1)))[:, slots]
    return np.ascontiguousarray(fields.reshape(8, -1, 8).swapaxes(0, 1))
