"""Shortcuts into the world's tree, for queries that stay within a small box.

The level is cut into cubes. Each has a copy of the tree without the planes that miss its
surroundings, and without the parts that hold nothing. A walk of it meets the same brushes, in the
same order and with the same rounding, as a walk of the whole tree.
"""

import math

import numpy as np

from ...formats.binary import Table
from ...jit import Array, Struct, array_of, dtype_of, inline, rule
from ..contents import Mask
from ..geometry import ONE, Box, Vec3
from ..level import WORLD_MODEL, District, Grid, Leaf, Level, Node, is_leaf

LEAST_SIZE = 64  # map units
SURROUNDINGS = Vec3(24, 24, 54)  # enough for a player's command, and for a soldier's step
SLACK = Vec3(2, 2, 2)  # more than any margin or rounding
MAX_DISTRICTS, MAX_NODES = 1 << 17, 1 << 20
MAX_VISITS = 512  # for one district; a busier one uses the whole tree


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
    leaves: Array[Leaf]
    count: int  # of the nodes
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


def district_tables(models: Table, nodes: Table, leaves: Table) -> tuple[Table, Table]:
    """The districts, and the nodes with theirs added."""
    grid = grid_over(models)
    districts = np.zeros(1 + grid.columns * grid.rows * grid.layers, dtype_of(District))
    room = np.zeros(len(nodes) + MAX_NODES, nodes.dtype)
    room[: len(nodes)] = nodes
    survey = Survey(nodes=room, leaves=leaves, count=len(nodes))
    _survey(survey, grid, int(models["root"][WORLD_MODEL]), array_of(districts))
    return districts, room[: survey.count].copy()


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
        return child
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


@inline
def _is_empty(survey: Survey, child: int) -> bool:
    return is_leaf(child) and not survey.leaves[-1 - child].contents
