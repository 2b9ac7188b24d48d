"""Finds the inside of a map, where it leaks, and the areas that its area portals divide."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...errors import FormatError
from ...formats.binary import Table
from ...formats.brushwork import MapEntity
from ...formats.bsp import MAX_AREAS
from ...formats.map_flags import Fill
from ...jit import Array, array_of, inline, rule
from .brushes import Shapes
from .entities import describe, origin_of
from .geometry import ONE, Vector, axis_of, packed, unpacked
from .tree import ROOT, Tree, leaf_at, nodes_of

NARROWEST_GAP = 0.1  # units: brushes off the grid leave finer cracks, which do not count as leaks
OUTSIDE = 1  # a leaf beyond the box around the map
LIFT = 1  # units: an entity that stands on a floor is above it
PROBE_STEP = 2  # units
PROBE_OFFSET = 0.05  # so that a probe does not run along a plane of the grid


def fill_outside(name: str, tree: Tree, contacts: Table, entities: Sequence[MapEntity]) -> None:
    """Make every leaf solid that no entity can reach."""
    nodes = nodes_of(tree)
    is_open = nodes["contents"] & Fill.SOLID == 0
    passages = contacts[is_open[contacts["front"]] & is_open[contacts["back"]]]
    passages = passages[passages["width"] > NARROWEST_GAP]
    regions = _regions(len(nodes), passages)
    placed = [each for each in entities[1:] if "origin" in each.keys and not each.brushes]
    leaves = np.zeros(len(placed), np.int32)
    origins = np.reshape([origin_of(each) for each in placed], (-1, 3)) + np.array([0, 0, LIFT])
    _locate(tree, array_of(packed(Vector, origins)), array_of(leaves))
    if not is_open[leaves].any():
        raise FormatError(
            f"{name}: no entity stands in the open, so the map has no inside; "
            "put an info_player_start in a room"
        )
    is_outside = regions[leaves] == regions[OUTSIDE]
    if is_outside.any():
        culprit = int(np.argmax(is_outside))
        subject = f"the {describe(placed[culprit])} at {_words(origin_of(placed[culprit]))}"
        gap = _words(_way_out(tree, passages, int(leaves[culprit]), origins[culprit]))
        raise FormatError(
            f"{name}: the map leaks: a path from {subject} gets out near {gap}; "
            "close the gap with a solid brush of the world, or move the entity inside"
        )
    is_inside = np.isin(regions, regions[leaves])
    nodes["contents"][is_open & ~is_inside & (nodes["front"] == 0)] = Fill.SOLID


def find_areas(
    name: str, tree: Tree, contacts: Table, shapes: Shapes, portal_brushes: Sequence[int]
) -> tuple[dict[str, Table], dict[str, Table]]:
    """Give each leaf its area, and return the lumps of areas and of their portals."""
    nodes = nodes_of(tree)
    is_open = (nodes["contents"] & Fill.SOLID == 0) & (nodes["front"] == 0)
    is_open[:ROOT] = False
    is_room = is_open & (nodes["contents"] & Fill.AREA_PORTAL == 0)
    contacts = contacts[is_open[contacts["front"]] & is_open[contacts["back"]]]
    regions = _regions(len(nodes), contacts[is_room[contacts["front"]] & is_room[contacts["back"]]])
    distinct, numbers = np.unique(regions[is_room], return_inverse=True)
    if len(distinct) >= MAX_AREAS:
        raise FormatError(f"{name}: the map has more than {MAX_AREAS - 1} separate areas")
    areas = nodes["area"]
    areas[is_room] = numbers + 1
    links: list[tuple[int, int, int]] = []  # an area, a portal, and the area beyond it
    for number, brush in enumerate(portal_brushes, start=1):
        is_held = np.zeros(len(nodes), np.int32)
        _find_held(tree, shapes, brush, array_of(is_held))
        ends = np.stack([contacts["front"], contacts["back"]])
        beyond = ends[::-1][is_held[ends] != 0]
        touched = np.unique(areas[beyond[is_room[beyond]]]).tolist()
        areas[is_open & (is_held != 0)] = touched[0] if touched else 0
        links += [(one, number, other) for one in touched for other in touched if one != other]
    owners, portals, others = np.array(sorted(links), int).reshape(-1, 3).T
    counts = np.bincount(owners, minlength=len(distinct) + 1)
    return (
        {"portal_count": counts, "first_portal": np.cumsum(counts) - counts},
        {"number": portals, "other_area": others},
    )


def _words(point: Sequence[float] | Table) -> str:
    return "(" + " ".join(str(round(each)) for each in point) + ")"


def _regions(count: int, contacts: Table) -> Table:
    """For each leaf, the lowest leaf that these contacts join it to."""
    regions = np.arange(count, dtype=np.int32)
    regions[:ROOT] = OUTSIDE
    ends = (np.ascontiguousarray(contacts[end]) for end in ("front", "back"))
    _join(array_of(regions), *map(array_of, ends))
    return regions


def _way_out(tree: Tree, passages: Table, leaf: int, start: Table) -> Table:
    """The last point on a short path to the outside that has walls on most sides."""
    ends = np.stack([passages["front"], passages["back"]])
    onward = np.full(tree.node_count, -1)  # the passage by which each leaf is left
    is_reached = np.arange(tree.node_count) < ROOT
    while not is_reached[leaf]:
        sides, crossed = np.nonzero(~is_reached[ends] & is_reached[ends[::-1]])
        onward[ends[sides, crossed]], is_reached[ends[sides, crossed]] = crossed, True
    point, centres = start, unpacked(passages["centre"])
    while leaf >= ROOT:
        following = centres[onward[leaf]]
        if _walls_around(tree, Vector(*following)) < 4:
            is_indoors = point is start or _walls_around(tree, Vector(*point)) == 6
            return following if is_indoors else point
        point, leaf = following, ends[:, onward[leaf]].sum() - leaf
    return point


@rule
def _walls_around(tree: Tree, point: Vector) -> int:
    """In how many of the six directions something solid lies."""
    count = 0
    for way in range(6):
        step = axis_of(way // 2) * (PROBE_STEP if way & 1 else -PROBE_STEP)
        probe = point + ONE * PROBE_OFFSET + step
        while (leaf := leaf_at(tree, probe)) >= ROOT and tree.nodes[leaf].is_open():
            probe = probe + step
        count += int(leaf >= ROOT)
    return count


@rule
def _locate(tree: Tree, points: Array[Vector], leaves: Array[int]) -> None:
    for index in range(len(points)):
        leaves[index] = leaf_at(tree, points[index])


@rule
def _find_held(tree: Tree, shapes: Shapes, brush: int, is_held: Array[int]) -> None:
    for index in range(ROOT, tree.node_count):
        leaf = tree.nodes[index]
        if leaf.contents & Fill.AREA_PORTAL:
            is_held[index] = int(shapes.holds(shapes.solids[brush], leaf.centre))


@rule
def _join(regions: Array[int], ones: Array[int], others: Array[int]) -> None:
    for index in range(len(ones)):
        one, other = _leader(regions, ones[index]), _leader(regions, others[index])
        regions[max(one, other)] = min(one, other)
    for index in range(len(regions)):
        regions[index] = _leader(regions, index)


@inline
def _leader(regions: Array[int], member: int) -> int:
    while regions[member] != member:
        regions[member] = regions[regions[member]]
        member = regions[member]
    return member
