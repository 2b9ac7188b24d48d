"""The drawing tree: the map's own, with tight boxes and small subtrees merged into one node."""

from typing import Annotated

import numpy as np

from ...engine.geometry import Box, Vec3
from ...engine.loader import table_of
from ...formats.binary import Table
from ...formats.bsp import Bsp
from ...jit import Array, Long, Struct, array_of, dtype_of, inline, lowest_bit, rule
from ..scenery import NO_NODE, Branch, Form
from .polygons import Polygon

MERGE_LIMIT = 32  # polygons
WORTH_TESTING = 16  # polygons under a branch
ON_PLANE = 0.05  # units
EMPTY_SLOT = -1
NOWHERE = Box(Vec3(1e9, 1e9, 1e9), Vec3(-1e9, -1e9, -1e9))


class Source(Struct):
    """A node of the map's tree, or one of its brush models."""

    plane: Form
    children: Annotated[Array[int], 2]  # negative for a leaf
    first: int  # its own polygons run from here
    end: int
    total: int  # of the polygons under it


class Growth(Struct):
    sources: Array[Source]
    polygons: Array[Polygon]
    is_glass: Array[bool]  # for each polygon
    branches: Array[Branch]
    branch_count: int
    slots: Array[int]
    slot_count: int
    face_count: int
    # The polygons of a subtree that may be merged, and for each a bit for those that may hide it.
    members: Annotated[Array[int], MERGE_LIMIT]
    hiders: Annotated[Array[Long], MERGE_LIMIT]


def drawing_tree(bsp: Bsp, polygons: Table, is_glass: Table) -> tuple[Table, Table, Table]:
    """The world's branches; a branch for each model, of which the world's is empty; and the slots.

    Those list the polygons in the order in which the branches use them, in groups of eight.
    """
    sources = _sources(bsp, polygons)
    branches, parts = (np.zeros(n, dtype_of(Branch)) for n in (len(bsp.nodes), len(bsp.models)))
    slots = np.full((sources["end"] - sources["first"] + 7).sum(), EMPTY_SLOT, np.int32)
    branches["children"] = parts["children"] = NO_NODE
    growth = Growth(
        sources=sources, polygons=polygons, is_glass=is_glass, branches=branches, slots=slots
    )
    _grow(growth, int(bsp.models["root"][0]), array_of(parts))
    return branches[: max(growth.branch_count, 1)].copy(), parts, slots[: growth.slot_count]


def _sources(bsp: Bsp, polygons: Table) -> Table:
    """The nodes, and then the models."""
    nodes, planes, models = bsp.nodes, bsp.planes[bsp.nodes["plane"]], bsp.models
    first, count = (
        np.concatenate([nodes[field], models[field]]) for field in ("first_face", "face_count")
    )
    forms, below = (
        np.column_stack([planes["normal"], -planes["distance"]]),
        ((0, len(models)), (0, 0)),
    )
    return table_of(
        Source,
        plane=np.pad(forms, below),
        children=np.pad(nodes["children"], below, constant_values=NO_NODE),
        first=np.searchsorted(polygons["face"], first),
        end=np.searchsorted(polygons["face"], first + count),
        total=0,
    )


@rule
def _grow(growth: Growth, root: int, parts: Array[Branch]) -> None:
    _count(growth, root)
    _add_branch(growth, root)
    for model in range(1, len(parts)):
        _take_own(growth, growth.sources[len(growth.sources) - len(parts) + model], parts[model])


@rule
def _count(growth: Growth, node: int) -> int:
    if node < 0:
        return 0
    source = growth.sources[node]
    below = _count(growth, source.children[0]) + _count(growth, source.children[1])
    source.total = source.end - source.first + below
    return source.total


@inline
def _total(growth: Growth, node: int) -> int:
    return growth.sources[node].total if node >= 0 else 0


@rule
def _add_branch(growth: Growth, node: int) -> int:
    """Returns its number. A node that only leads to another is left out."""
    if not _total(growth, node):
        return NO_NODE
    source = growth.sources[node]
    for child in source.children:
        if _total(growth, child) == source.total:
            return _add_branch(growth, child)
    number, branch = growth.branch_count, growth.branches[growth.branch_count]
    growth.branch_count += 1
    branch.is_large = source.total >= WORTH_TESTING
    if source.total <= MERGE_LIMIT and _take_all(growth, node, branch):
        return number
    _take_own(growth, source, branch)
    for side in range(2):
        branch.children[side] = below = _add_branch(growth, source.children[side])
        if below != NO_NODE:
            branch.box = branch.box.joined(growth.branches[below].box)
    return number


@rule
def _take_own(growth: Growth, source: Source, branch: Branch) -> None:
    branch.plane = source.plane
    _open(growth, branch)
    for polygon in range(source.first, source.end):
        _take(growth, branch, polygon)
    _close(growth, branch)


@rule
def _take_all(growth: Growth, node: int, branch: Branch) -> bool:
    """If one order of a subtree's polygons is front to back for every eye that they face."""
    count = _list_members(growth, node, 0)
    for hidden in range(count):
        growth.hiders[hidden], polygon = 0, growth.polygons[growth.members[hidden]]
        for hider in range(count):
            if hider != hidden and _may_hide(growth.polygons[growth.members[hider]], polygon):
                growth.hiders[hidden] |= 1 << hider
    left = (1 << count) - 1
    while ready := _unhidden(growth, left):
        left ^= ready
    if left:  # they hide each other in a cycle
        return False
    left = (1 << count) - 1
    _open(growth, branch)
    while left:
        member = lowest_bit(_unhidden(growth, left))
        _take(growth, branch, growth.members[member])
        left ^= 1 << member
    _close(growth, branch)
    return True


@rule
def _list_members(growth: Growth, node: int, count: int) -> int:
    if _total(growth, node):
        source = growth.sources[node]
        for polygon in range(source.first, source.end):
            growth.members[count], count = polygon, count + 1
        for child in source.children:
            count = _list_members(growth, child, count)
    return count


@inline
def _may_hide(near: Polygon, far: Polygon) -> bool:
    is_behind = is_before = False
    for corner in far.corners:
        is_behind |= near.plane.at(corner) < -ON_PLANE
    for corner in near.corners:
        is_before |= far.plane.at(corner) > ON_PLANE
    return is_behind and is_before


@inline
def _unhidden(growth: Growth, members: Long) -> Long:
    """Those of a set that no other of it may hide."""
    found = 0
    for member in range(MERGE_LIMIT):
        if not growth.hiders[member] & members:
            found |= 1 << member
    return found & members


@inline
def _open(growth: Growth, branch: Branch) -> None:
    branch.first_group, branch.first_face = growth.slot_count // 8, growth.face_count
    branch.box = NOWHERE


@inline
def _take(growth: Growth, branch: Branch, polygon: int) -> None:
    growth.slots[growth.slot_count] = polygon
    growth.slot_count, growth.face_count = growth.slot_count + 1, growth.face_count + 1
    branch.has_glass |= growth.is_glass[polygon]
    branch.box = branch.box.joined(growth.polygons[polygon].box)


@inline
def _close(growth: Growth, branch: Branch) -> None:
    growth.slot_count += -growth.slot_count % 8
    branch.end_group = growth.slot_count // 8
