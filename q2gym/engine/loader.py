"""Lays a map out as the tables of a `Level`."""

from typing import Any

import numpy as np

from ..assets.prepared import Tables
from ..formats.binary import Table, run_indices
from ..formats.bsp import Bsp
from ..jit import dtype_of
from .collision.districts import district_tables, grid_over
from .contents import Mask, Material, Surface
from .geometry import SLANTED, Plane
from .level import CELL_COUNT, Area, Brush, Cell, Leaf, Level, LitFace, Model, Node, Portal, Side

OUTWARD = np.vstack([-np.eye(3), np.eye(3)])
SLACK = 3 / 32  # more than a trace's margin and rounding, less than a standing player's gap


def level_from(tables: Tables) -> Level:
    arrays = {name: table for name, table in tables.items() if name != "wet_models"}
    return Level(
        **arrays,
        grid=grid_over(tables["models"]),
        row_size=tables["visible"].shape[1],
        has_wet_parts=tables["wet_models"][1:].any(),
    )


def level_tables(bsp: Bsp) -> Tables:
    """Planes are copied into the nodes and sides that use them, which saves traces a look-up."""
    planes = _planes(bsp)
    nodes, lit_faces = _nodes(bsp, planes)
    textures = bsp.sides["texture"]  # where -1 takes the appended entry
    flags = np.append(bsp.textures["flags"], 0)
    materials = np.array([_material(name) for name in (*bsp.texture_names, "")])
    boxes = np.hstack([bsp.models["mins"] - 1, bsp.models["maxs"] + 1])  # as the original pads them
    models, leaves = table_of(Model, bsp.models, box=boxes), table_of(Leaf, bsp.leaves)
    brushes = table_of(Brush, bsp.brushes, bounds=_bounds(bsp))[bsp.leaf_brushes]
    return {
        "models": models,
        "wet_models": _wet_children(_wet_nodes(bsp), bsp.leaves)[models["root"]],
        **district_tables(models, nodes, leaves, brushes),
        "sides": table_of(
            Side,
            plane=planes[bsp.sides["plane"]],
            surface=flags[textures],
            material=materials[textures],
        ),
        "areas": table_of(Area, bsp.areas),
        "portals": table_of(Portal, bsp.portals),
        "cells": np.array(_cells(boxes[0, :2], boxes[0, 3:5], 0, CELL_COUNT), dtype_of(Cell)),
        "lit_faces": lit_faces,
        "light": bsp.light,
        "visible": bsp.visible,
        "audible": bsp.audible,
    }


def table_of(struct: type, records: Any = None, **columns: Any) -> Table:
    """An array of structs. Each field comes from `columns`, or else from the records.

    A field that is a group of floats, such as a `Vec3`, is given as an array with a row for each.
    """
    dtype = dtype_of(struct)
    table = np.zeros(len(records if records is not None else next(iter(columns.values()))), dtype)
    for name in dtype.names or ():
        column = np.asarray(columns[name] if name in columns else records[name])
        if dtype[name].names and not column.dtype.names:
            column = np.ascontiguousarray(column, np.float32).view(dtype[name]).reshape(-1)
        table[name] = column
    return table


def _planes(bsp: Bsp) -> Table:
    """A plane counts as axial only if its normal really is that of its type."""
    planes = bsp.planes
    exact = (planes["normal"] == np.eye(6, 3)[planes["axis"]]).all(1)
    return table_of(Plane, planes, axis=np.where(exact, planes["axis"], SLANTED))


def _nodes(bsp: Bsp, planes: Table) -> tuple[Table, Table]:
    nodes = np.concatenate([bsp.nodes, np.zeros(1, bsp.nodes.dtype)])
    faces = run_indices(nodes["first_face"], nodes["face_count"])
    lit = bsp.textures["flags"][bsp.faces["texture"][faces]] & (Surface.SKY | Surface.WARP) == 0
    lit_before = np.append(0, np.cumsum(lit))[np.cumsum(nodes["face_count"]) - nodes["face_count"]]
    front, back = nodes["children"].T
    lightmaps = bsp.lightmaps[faces[lit]]
    across, down = lightmaps["axes"].swapaxes(0, 1)
    return (
        table_of(Node, plane=planes[nodes["plane"]], front=front, back=back, faces=lit_before),
        table_of(
            LitFace,
            lightmaps,
            across=across[:, :3],
            column=across[:, 3],
            down=down[:, :3],
            row=down[:, 3],
        ),
    )


def _bounds(bsp: Bsp) -> Table:
    """[brushes, 6]: the least x, y and z, and then the greatest."""
    counts = bsp.brushes["side_count"]
    planes = bsp.planes[bsp.sides["plane"][run_indices(bsp.brushes["first_side"], counts)]]
    sides, ways = np.nonzero((planes["normal"][:, None] == OUTWARD).all(axis=2))
    reach = np.full((len(counts), 6), np.inf, np.float32)
    owners = np.repeat(np.arange(len(counts)), counts)
    np.minimum.at(reach, (owners[sides], ways), planes["distance"][sides] + SLACK)
    bounds: Table = reach * OUTWARD.sum(axis=1)
    return bounds


def _wet_nodes(bsp: Bsp) -> Table:
    wet = np.zeros(len(bsp.nodes), bool)
    while not np.array_equal(
        wet, wet := _wet_children(wet, bsp.leaves)[bsp.nodes["children"]].any(1)
    ):
        pass  # each round spreads it one level up
    return wet


def _wet_children(wet_nodes: Table, leaves: Table) -> Table:
    """Indexed by a child's number, which is negative for a leaf."""
    return np.concatenate([wet_nodes, leaves["contents"][::-1] & int(Mask.LIQUID) != 0])


def _material(texture: str) -> Material:
    if texture.startswith("sky"):
        return Material.SKY
    return Material.BROWN_WATER if texture == "*brwater" else Material.OTHER


def _cells(low: Table, high: Table, first: int, count: int) -> list[tuple[int, float, int, int]]:
    """Halve the longer of x and y, for a subtree of `count` cells numbered from `first`."""
    if count == 1:
        return [(0, 0, 0, 0)]
    axis = 0 if high[0] - low[0] > high[1] - low[1] else 1
    middle, along = (high[axis] + low[axis]) / 2, np.arange(2) == axis
    high_child, low_child = first + 1, first + 1 + count // 2
    return [
        (axis, middle, high_child, low_child),
        *_cells(np.where(along, middle, low), high, high_child, count // 2),
        *_cells(low, np.where(along, middle, high), low_child, count // 2),
    ]
