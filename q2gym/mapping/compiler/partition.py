"""Grows a tree by dividing space along the sides of brushes until none is left."""

from __future__ import annotations

import math
from enum import IntEnum

from ...formats.map_flags import Fill, Finish
from ...jit import Array, Double, double, inline, rule
from .brushes import Facet, Shapes
from .geometry import NOWHERE, TOLERANCE, Bounds, Plane
from .polygons import area_of, copy_of, front_part, part_within, span_of
from .tree import Tree

MARGIN = 32  # units between a model and the box around it

# What makes a plane a good one to divide by, in units of one polygon of imbalance.
PER_POLYGON_USED = 4
PER_POLYGON_CUT = -6
PER_UNIT_OF_SIZE = 0.05  # the root of the area used: large walls make good cells
SLANT = -0.25  # for each polygon in the cell
HINT = 1000


class Turn(IntEnum):
    """All sides of one turn divide a cell before any of the next."""

    STRUCTURE = 0
    DETAIL = 1
    UNSEEN = 2


@rule
def grow(
    tree: Tree, shapes: Shapes, first: int, end: int, wanted: Array[Bounds], effort: int
) -> None:
    """Divide by the sides of these brushes, each cut down to its bounds in `wanted`."""
    bounds = NOWHERE
    for number in range(first, end):
        solid = shapes.solids[number]
        bounds = bounds.joined(solid.bounds)
        for side in range(solid.first_side, solid.first_side + solid.side_count):
            facet = shapes.facets[side]
            if (solid.contents or facet.flags & Finish.HINT) and not wanted[side].is_empty():
                polygon = copy_of(shapes.pool, facet.polygon, tree.pool, False)
                tree.push(part_within(tree.pool, polygon, wanted[side]), side)
    index = _add_node(tree, 0)
    for wall in range(6):
        node = tree.nodes[index]
        node.plane = bounds.grown(MARGIN).wall(wall)
        node.front = _add_node(tree, index)
        node.back = index = _add_node(tree, index)
    _divide(tree, shapes, index, 0, effort)


@inline
def _add_node(tree: Tree, parent: int) -> int:
    node = tree.nodes[tree.node_count]
    node.parent, node.bounds, node.cluster = parent, NOWHERE, -1
    tree.node_count += 1
    return tree.node_count - 1


@rule
def _divide(tree: Tree, shapes: Shapes, index: int, first: int, effort: int) -> None:
    """The pieces from `first` on are those in this cell."""
    end, used, node = tree.piece_count, tree.pool.used, tree.nodes[index]
    if first == end:
        return
    facet = shapes.facets[_best_side(tree, shapes, first, effort)]
    node.plane = -facet.plane if facet.number & 1 else facet.plane
    node.number, node.is_detail = facet.number & ~1, _turn_of(shapes, facet) != Turn.STRUCTURE
    for is_front in (True, False):
        plane = node.plane if is_front else -node.plane
        for number in range(first, end):
            piece = tree.pieces[number]
            is_used = shapes.facets[piece.owner].number & ~1 == node.number
            if not is_used and span_of(tree.pool, piece.polygon, plane)[1] > TOLERANCE:
                tree.push(front_part(tree.pool, piece.polygon, plane, TOLERANCE), piece.owner)
        child = _add_node(tree, index)
        node.front, node.back = child if is_front else node.front, child
        _divide(tree, shapes, child, end, effort)
        tree.piece_count, tree.pool.used = end, used


@inline
def _turn_of(shapes: Shapes, facet: Facet) -> Turn:
    contents = shapes.solids[facet.solid].contents
    if contents & (Fill.SOLID | Fill.DETAIL) == Fill.SOLID or contents & Fill.AREA_PORTAL:
        return Turn.STRUCTURE
    if facet.flags & Finish.HINT:
        return Turn.STRUCTURE
    return Turn.DETAIL if contents & Fill.VISIBLE else Turn.UNSEEN


@rule
def _best_side(tree: Tree, shapes: Shapes, first: int, effort: int) -> int:
    """Try about `effort` sides, spread evenly over those whose turn it is."""
    turn, count = Turn.UNSEEN, 0
    for number in range(first, tree.piece_count):
        own = _turn_of(shapes, shapes.facets[tree.pieces[number].owner])
        if own <= turn:
            turn, count = own, count + 1 if own == turn else 1
    best, best_score, credit = 0, double(-1e30), count - 1
    for number in range(first, tree.piece_count):
        side = tree.pieces[number].owner
        facet = shapes.facets[side]
        if _turn_of(shapes, facet) != turn:
            continue
        credit += min(effort, count)
        if credit >= count:
            credit -= count
            score = _score(tree, shapes, first, facet.plane, turn)
            score += HINT if facet.flags & Finish.HINT else 0
            if score > best_score:
                best, best_score = side, score
    return best


@rule
def _score(tree: Tree, shapes: Shapes, first: int, plane: Plane, turn: Turn) -> Double:
    balance, cut, used, area = 0, 0, 0, double(0)
    for number in range(first, tree.piece_count):
        piece = tree.pieces[number]
        if _turn_of(shapes, shapes.facets[piece.owner]) != turn:
            continue
        low, high = span_of(tree.pool, piece.polygon, plane)
        is_ahead, is_behind = high > TOLERANCE, low < -TOLERANCE
        balance += int(is_ahead) - int(is_behind)
        cut += int(is_ahead & is_behind)
        if not (is_ahead | is_behind):
            used, area = used + 1, area + area_of(tree.pool, piece.polygon)
    score = PER_UNIT_OF_SIZE * math.sqrt(area) + PER_POLYGON_USED * used + PER_POLYGON_CUT * cut
    slant = 0 if plane.normal.is_axial() else SLANT * (tree.piece_count - first)
    return score + slant - abs(balance)
