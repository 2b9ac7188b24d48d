"""Shortcuts into the world's tree, for queries that stay within a small box.

The level is cut into cubes. Each has a copy of the tree without the planes that miss its
surroundings, and without the parts that hold nothing. A walk of it tests the same brushes, in the
same order and with the same rounding, as a walk of the whole tree.
"""

import math

import numpy as np

from ...assets.prepared import Tables
from ...formats.binary import Table
from ...jit import Array, Struct, array_of, dtype_of, inline, rule
from ..contents import Mask
from ..geometry import ONE, Box, Vec3
from ..level import WORLD_MODEL, Brush, District, Grid, Leaf, Level, Node, is_leaf

LEAST_SIZE = 64  # map units
SURROUNDINGS = Vec3(24, 24, 54)  # enough for a player's command, and for a soldier's step
SLACK = Vec3(2, 2, 2)  # more than any margin or rounding
MAX_DISTRICTS, MAX_NODES, MAX_LEAVES, MAX_BRUSHES = 1 << 17, 1 << 20, 1 << 17, 1 << 19
MAX_VISITS = 512  # for one district; a busier one uses the whole tree
CROWD = 32  # brushes in a leaf; sifting so many counts as a visit


@inline
def root_for(level: Level, start: Vec3, end: Vec3, reach: Vec3) -> int:
    """Where to enter the world's tree, for a box that extends by `reach` from a line."""
    half = abs(end - start) * 0.5 + reach
    is_small = (half.x <= SURROUNDINGS.x) & (half.y <= SURROUNDINGS.y) & (half.z <= SURROUNDINGS.z)
    return level.districts[_number_at(level.grid, (start + end) * 0.5) if is_small else 0].root


@inline
def district_at(level: Level, point: Vec3) -> District:
    """Its leaves have the right contents, but not the right clusters or areas."""
    return level.districts[_number_at(level.grid, point)]


@inline
def _number_at(grid: Grid, point: Vec3) -> int:
    """District 0 is for whatever lies outside the grid, and has the whole tree."""
    at = (point - grid.corner) * grid.scale
    inside = (at.x >= 0) & (at.x < grid.columns) & (at.y >= 0) & (at.y < grid.rows)
    inside &= (at.z >= 0) & (at.z < grid.layers)
    return 1 + (int(at.z) * grid.rows + int(at.y)) * grid.columns + int(at.x) if inside else 0


class Survey(Struct):
    nodes: Array[Node]  # the level's own, and then room for the districts'
    leaves: Array[Leaf]  # likewise
    brushes: Array[Brush]  # likewise
    count: int  # of the nodes
    leaf_count: int
    brush_count: int
    bounds: Box  # of the district that is being made
    visits: int
    is_wet: bool


def grid_over(models: Table) -> Grid:
    box = np.array(models["box"][WORLD_MODEL].item()).ravel()
    low, size = np.clip(np.nan_to_num(box[:3]), -1e5, 1e5), LEAST_SIZE
    extent = np.clip(np.nan_to_num(box[3:] - low), 1, 2e5)
    while math.prod(counts := np.ceil(extent / size).astype(int).tolist()) > MAX_DISTRICTS:
        size *= 2
    return Grid(Vec3(*low.tolist()), 1 / size, *counts)


def district_tables(models: Table, nodes: Table, leaves: Table, brushes: Table) -> Tables:
    """The districts, and the nodes, leaves and leaves' brushes with theirs added."""
    grid = grid_over(models)
    districts = np.zeros(1 + grid.columns * grid.rows * grid.layers, dtype_of(District))
    survey = Survey(
        nodes=_with_room(nodes, MAX_NODES),
        leaves=_with_room(leaves, MAX_LEAVES),
        brushes=_with_room(brushes, MAX_BRUSHES),
        count=len(nodes),
        leaf_count=len(leaves),
        brush_count=len(brushes),
    )
    _survey(survey, grid, int(models["root"][WORLD_MODEL]), array_of(districts))
    return {
        "districts": districts,
        "nodes": survey.nodes.numpy()[: survey.count].copy(),
        "leaves": survey.leaves.numpy()[: survey.leaf_count].copy(),
        "leaf_brushes": survey.brushes.numpy()[: survey.brush_count].copy(),
    }


def _with_room(rows: Table, spare: int) -> Table:
    table = np.zeros(len(rows) + spare, rows.dtype)
    table[: len(rows)] = rows
    return table


@rule
def _survey(survey: Survey, grid: Grid, root: int, districts: Array[District]) -> None:
    size = 1 / grid.scale
    districts[0].root, districts[0].is_wet = root, True
    for number in range(len(districts) - 1):
        column, row = number % grid.columns, number // grid.columns % grid.rows
        corner = grid.corner + Vec3(column, row, number // (grid.columns * grid.rows)) * size
        survey.bounds = Box(corner, corner + ONE * size).grown(SURROUNDINGS + SLACK)
        survey.visits, survey.is_wet, first = 0, False, survey.count
        district = districts[number + 1]
        district.root, district.is_wet = _copy(survey, root), survey.is_wet
        if survey.visits > MAX_VISITS:
            district.root, district.is_wet, survey.count = root, True, first


@rule
def _copy(survey: Survey, child: int) -> int:
    """Returns the copy of what lies below `child`."""
    survey.visits += 1 if survey.count < len(survey.nodes) else MAX_VISITS
    if survey.visits > MAX_VISITS:
        return child
    if is_leaf(child):
        survey.is_wet |= survey.leaves[-1 - child].contents & Mask.LIQUID != 0
        return _sifted(survey, child) if survey.leaves[-1 - child].brush_count > CROWD else child
    node, bounds = survey.nodes[child], survey.bounds
    if node.plane.height_of(bounds.rear_corner(node.plane.normal)) > 0:
        return _copy(survey, node.front)
    if node.plane.height_of(bounds.rear_corner(-node.plane.normal)) < 0:
        return _copy(survey, node.back)
    number = survey.count
    survey.count += 1
    front, back = _copy(survey, node.front), _copy(survey, node.back)
    if _is_empty(survey, front) and _is_empty(survey, back):
        survey.count = number
        return front
    copy = survey.nodes[number]
    copy.plane, copy.front, copy.back = node.plane, front, back
    return number


@rule
def _sifted(survey: Survey, child: int) -> int:
    """A copy of a leaf with only the brushes nearby. One leaf may hold a whole level's floor."""
    leaf = survey.leaves[-1 - child]
    survey.visits += leaf.brush_count // CROWD
    has_room = survey.brush_count + leaf.brush_count <= len(survey.brushes)
    if not has_room or survey.leaf_count == len(survey.leaves) or survey.visits > MAX_VISITS:
        return child
    copy = survey.leaves[survey.leaf_count]
    copy.contents, copy.first_brush = leaf.contents, survey.brush_count
    for index in range(leaf.first_brush, leaf.first_brush + leaf.brush_count):
        brush = survey.brushes[index]
        if brush.bounds.touches(survey.bounds):
            kept = survey.brushes[survey.brush_count]
            kept.bounds, kept.contents = brush.bounds, brush.contents
            kept.first_side, kept.side_count = brush.first_side, brush.side_count
            survey.brush_count += 1
    copy.brush_count = survey.brush_count - copy.first_brush
    survey.leaf_count += 1
    return -survey.leaf_count


@inline
def _is_empty(survey: Survey, child: int) -> bool:
    return is_leaf(child) and not survey.leaves[-1 - child].contents
