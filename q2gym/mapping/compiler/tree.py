"""A tree of planes that cuts space into convex cells, and how things find their place in it."""

from __future__ import annotations

from ...formats.binary import Table
from ...formats.map_flags import Fill
from ...jit import Array, Double, Struct, Value, inline, rule
from .geometry import EXACT, Bounds, Plane, Vector, room_for
from .polygons import Polygon, Pool, front_part, span_of

# Node 2 i is wall i of a box around the model, and node 2 i + 1 is the leaf outside that wall.
ROOT = 12


class Node(Struct):
    """A cell. Unless it is a leaf, a plane divides it. It comes before its children."""

    plane: Plane
    number: int  # of the plane
    front: int  # 0 in a leaf
    back: int
    parent: int
    is_detail: bool  # nothing in it matters to visibility
    contents: int
    cluster: int
    area: int
    contact_count: int
    centre: Vector  # of a leaf
    bounds: Bounds  # of a leaf, or of the open leaves below

    @inline
    def is_open(self) -> bool:
        return not self.contents & Fill.SOLID


class Piece(Value):
    polygon: Polygon
    owner: int  # the side that it is part of, or the leaf that it lies in


class Tree(Struct):
    nodes: Array[Node]
    node_count: int
    pool: Pool
    pieces: Array[Piece]  # a stack
    piece_count: int

    @inline
    def push(self, polygon: Polygon, owner: int) -> None:
        if polygon.count:
            self.pieces[self.piece_count] = Piece(polygon, owner)
            self.piece_count += 1

    @inline
    def start_afresh(self) -> None:
        """Forget all polygons and pieces."""
        self.pool.used = self.piece_count = 0


def new_tree(room: int) -> Tree:
    tree = Tree(nodes=room_for(Node, room), pieces=room_for(Piece, 2 * room))
    tree.pool.points = room_for(Vector, 8 * room)
    return tree


def nodes_of(tree: Tree) -> Table:
    return tree.nodes.numpy()[: tree.node_count]


@rule
def leaf_at(tree: Tree, point: Vector) -> int:
    index = 0
    while tree.nodes[index].front:
        node = tree.nodes[index]
        index = node.back if node.plane.height_of(point) < 0 else node.front
    return index


@rule
def scatter(tree: Tree, index: int, polygon: Polygon, lean: Vector, tolerance: Double) -> None:
    """Push the piece of a polygon that lies in each leaf below a node.

    Where it lies in a node's plane, it goes to the side that `lean` points to.
    """
    while tree.nodes[index].front:
        node = tree.nodes[index]
        low, high = span_of(tree.pool, polygon, node.plane)
        if low < -tolerance and high > tolerance:
            ahead = front_part(tree.pool, polygon, node.plane, tolerance)
            scatter(tree, node.front, ahead, lean, tolerance)
            index, polygon = node.back, front_part(tree.pool, polygon, -node.plane, tolerance)
        elif low >= -tolerance and high <= tolerance:
            index = node.front if lean.dot(node.plane.normal) > 0 else node.back
        else:
            index = node.front if high > tolerance else node.back
    tree.push(polygon, index)


@rule
def part_in_cell(tree: Tree, index: int, polygon: Polygon) -> Polygon:
    while index and polygon.count:
        parent = tree.nodes[tree.nodes[index].parent]
        plane = parent.plane if parent.front == index else -parent.plane
        index, polygon = tree.nodes[index].parent, front_part(tree.pool, polygon, plane, EXACT)
    return polygon
