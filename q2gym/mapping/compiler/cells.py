"""What the leaves of a tree are: their shape, their neighbours, and what fills them."""

from __future__ import annotations

import numpy as np

from ...formats.binary import Table
from ...formats.map_flags import Fill, Finish
from ...jit import Array, Double, Struct, Value, array_of, double, inline, rule
from .brushes import Shapes
from .geometry import EXACT, NOWHERE, TOLERANCE, Bounds, Vector, room_for
from .polygons import Polygon, bounds_of, centre_of, copy_of, whole_plane, width_of
from .tree import ROOT, Tree, leaf_at, part_in_cell, scatter


class Contact(Struct):
    """Where two leaves meet."""

    front: int
    back: int
    node: int  # in whose plane
    width: Double
    centre: Vector
    bounds: Bounds


class Listing(Value):
    """A brush or a face that is in a leaf."""

    leaf: int
    item: int


def survey(tree: Tree) -> Table:
    """Give each leaf its centre and bounds, and return the contacts."""
    contacts: Table = room_for(Contact, 16 * tree.node_count)
    return contacts[: _survey(tree, array_of(contacts))]


def list_brushes(tree: Tree, shapes: Shapes, first: int, end: int) -> Table:
    """The brushes that can stop a trace in each leaf, as listings."""
    listings: Table = room_for(Listing, 4 * len(tree.nodes))
    latest = array_of(np.full(tree.node_count, -1, np.int32))
    return listings[: _list_brushes(tree, shapes, first, end, array_of(listings), latest)]


@rule
def _survey(tree: Tree, contacts: Array[Contact]) -> int:
    count = 0
    for index in range(tree.node_count):
        node = tree.nodes[index]
        if not node.front:
            continue
        tree.start_afresh()
        divider = part_in_cell(tree, index, whole_plane(tree.pool, node.plane))
        scatter(tree, node.front, divider, node.plane.normal, EXACT)
        for ahead in range(tree.piece_count):
            first = tree.piece_count
            scatter(tree, node.back, tree.pieces[ahead].polygon, -node.plane.normal, EXACT)
            for behind in range(first, tree.piece_count):
                contact, piece = contacts[count], tree.pieces[behind]
                contact.front, contact.back = tree.pieces[ahead].owner, piece.owner
                contact.node, count = index, count + 1
                _measure(tree, contact, piece.polygon)
            tree.piece_count = first
    for index in range(tree.node_count):
        node = tree.nodes[index]
        node.centre = node.centre * (1 / double(max(node.contact_count, 1)))
    return count


@inline
def _measure(tree: Tree, contact: Contact, polygon: Polygon) -> None:
    contact.width, contact.centre = width_of(tree.pool, polygon), centre_of(tree.pool, polygon)
    contact.bounds = bounds_of(tree.pool, polygon)
    for index in (contact.front, contact.back):
        leaf = tree.nodes[index]
        leaf.centre, leaf.contact_count = leaf.centre + contact.centre, leaf.contact_count + 1
        leaf.bounds = leaf.bounds.joined(contact.bounds)


@rule
def fill_from_brushes(tree: Tree, shapes: Shapes, first: int, end: int) -> None:
    """A solid leaf holds nothing else, and is detail only if no other solid is there."""
    for index in range(ROOT, tree.node_count):
        leaf = tree.nodes[index]
        if leaf.front:
            continue
        for number in range(first, end):
            solid = shapes.solids[number]
            if shapes.holds(solid, leaf.centre):
                leaf.contents |= solid.contents
                if solid.contents & (Fill.SOLID | Fill.DETAIL) == Fill.SOLID:
                    leaf.contents = Fill.SOLID
                    break
        if not leaf.contact_count:
            leaf.contents = Fill.SOLID
        elif not leaf.is_open():
            leaf.contents &= Fill.SOLID | Fill.DETAIL


@rule
def fill_like(tree: Tree, other: Tree) -> None:
    """Give each leaf the contents that another tree has there, and each node its bounds."""
    for index in range(tree.node_count - 1, ROOT - 1, -1):
        node = tree.nodes[index]
        if node.front:
            for child in (tree.nodes[node.front], tree.nodes[node.back]):
                if child.is_open():
                    node.bounds = node.bounds.joined(child.bounds)
        else:
            same = other.nodes[leaf_at(other, node.centre)]
            node.contents = same.contents if same.is_open() and node.contact_count else Fill.SOLID


@rule
def find_exposed(tree: Tree, shapes: Shapes, first: int, end: int, exposed: Array[Bounds]) -> None:
    """For each side of these brushes, the bounds of the part that divides anything."""
    for number in range(first, end):
        solid = shapes.solids[number]
        is_structure = solid.contents & (Fill.SOLID | Fill.DETAIL) == Fill.SOLID
        for side in range(solid.first_side, solid.first_side + solid.side_count):
            facet, exposed[side] = shapes.facets[side], NOWHERE
            _scatter_side(tree, shapes, side, facet.plane.normal)
            for index in range(tree.piece_count):
                piece = tree.pieces[index]
                leaf = tree.nodes[piece.owner]
                if leaf.is_open():
                    divides = solid.contents & ~leaf.contents or facet.flags & Finish.HINT
                else:  # a wall still blocks the view when detail covers it
                    divides = leaf.contents & Fill.DETAIL if is_structure else 0
                if divides:
                    exposed[side] = exposed[side].joined(bounds_of(tree.pool, piece.polygon))


@rule
def _scatter_side(tree: Tree, shapes: Shapes, side: int, lean: Vector) -> None:
    tree.start_afresh()
    if shapes.facets[side].polygon.count:
        polygon = copy_of(shapes.pool, shapes.facets[side].polygon, tree.pool, False)
        scatter(tree, ROOT, polygon, lean, TOLERANCE)


@rule
def _list_brushes(
    tree: Tree, shapes: Shapes, first: int, end: int, listings: Array[Listing], latest: Array[int]
) -> int:
    """A brush is in the leaves just behind its sides, and in those that it holds whole."""
    count = 0
    for number in range(first, end):
        solid = shapes.solids[number]
        for side in range(solid.first_side, solid.first_side + solid.side_count):
            _scatter_side(tree, shapes, side, -shapes.facets[side].plane.normal)
            for index in range(tree.piece_count):
                latest[tree.pieces[index].owner] = number
        for index in range(ROOT, tree.node_count):
            leaf = tree.nodes[index]
            if leaf.front or not leaf.contents & solid.contents & ~Fill.DETAIL:
                continue
            if latest[index] == number or shapes.holds(solid, leaf.centre):
                listings[count], count = Listing(index, number), count + 1
    return count
