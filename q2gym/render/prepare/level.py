"""A level's `Scenery`."""

import numpy as np

from ...assets import GameData
from ...assets.prepared import Tables
from ...engine.contents import Surface
from ...engine.loader import table_of
from ...formats.binary import Table
from ...formats.bsp import Bsp
from ...jit import dtype_of
from ..scenery import Face, Finish, Group, Scenery
from .atlas import AtlasBuilder
from .colours import Paints
from .polygons import planes_of, polygons_of
from .tree import TreeBuilder

THIN_GLASS, THICK_GLASS = 0.33, 0.66


def scenery_from(tables: Tables) -> Scenery:
    arrays = {name: tables[name] for name in ("branches", "parts", "faces", "atlas")}
    sky, finest = tables["numbers"].tolist()
    groups = tables["groups"].reshape(-1).view(dtype_of(Group))
    return Scenery(**arrays, groups=groups, sky=sky, finest_mip=finest)


def scenery_tables(bsp: Bsp, data: GameData, sky: str, gamma: float, finest_mip: int) -> Tables:
    flags, planes = bsp.textures["flags"][bsp.faces["texture"]], planes_of(bsp)
    drawn = (flags & Surface.NO_DRAW == 0) | (flags & Surface.SKY != 0)  # the sky hides things too
    owners, corners, sizes = polygons_of(bsp, drawn)
    builder = AtlasBuilder(bsp, planes, drawn, Paints(data))
    blocks, atlas, sky_address, finest_mip = builder.build(sky, gamma, finest_mip)
    density = np.abs(np.linalg.det(np.concatenate([blocks.axes, planes[:, None]], 1)[..., :3]))
    faces = table_of(
        Face,
        x=corners[..., 0],
        y=corners[..., 1],
        z=corners[..., 2],
        corners=sizes,
        finish=blocks.finish[owners],
        plane=planes[owners],
        s=blocks.axes[owners, 0],
        t=blocks.axes[owners, 1],
        base=blocks.base[owners],
        width=blocks.size[owners, 0],
        height=blocks.size[owners, 1],
        density=density[owners],
        opacity=np.where(flags & Surface.THIN_GLASS, THIN_GLASS, THICK_GLASS)[owners],
        frames=blocks.frames[owners],
        layers=blocks.layers[owners],
        styles=blocks.styles[owners],
        padding=0,
    )
    tree = TreeBuilder(
        bsp, owners, corners, planes[owners], faces["finish"] & Finish.TRANSLUCENT != 0
    )
    branches, parts = tree.world(), tree.parts()
    faces = np.append(faces, np.zeros(1, faces.dtype))[
        tree.slots
    ]  # an empty slot never faces the eye
    return {
        "branches": branches,
        "parts": parts,
        "faces": faces,
        "groups": _groups(faces),
        "atlas": atlas,
        "numbers": np.array([sky_address, finest_mip]),
    }


def _groups(faces: Table) -> Table:
    """[groups, the fields of a `Group`, 8]."""
    corners = np.stack([faces["x"], faces["y"], faces["z"]], axis=1)
    centres = (corners.min(2) + corners.max(2)) / 2
    radii = np.linalg.norm(corners - centres[..., None], axis=1).max(1)
    planes = np.ascontiguousarray(faces["plane"]).view(np.float32).reshape(-1, 4)
    columns = np.column_stack([planes, centres, radii]).astype(np.float32)
    return np.ascontiguousarray(columns.reshape(-1, 8, 8).swapaxes(1, 2))
