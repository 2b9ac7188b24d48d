"""Turns the parts of sides that can be seen into faces, each in the plane of one node."""

from __future__ import annotations

import math

import numpy as np

from ...formats.binary import Table, run_indices
from ...formats.lightmaps import TEXELS_PER_SAMPLE
from ...formats.map_flags import Fill, Finish
from ...jit import Array, Double, Struct, array_of, inline, rule
from .brushes import Facet, Shapes, Solid, is_drawn
from .cells import Listing
from .geometry import TOLERANCE, Bounds, Plane, Vector, packed, room_for, unpacked
from .polygons import NOTHING, Polygon, Pool, area_of, copy_of, front_part, span_of
from .tree import ROOT, Tree, scatter

MAX_LIGHTMAP_SPAN = 16  # the original refuses a face that spans more samples
TEXEL_SLACK = 1  # rounding may move a corner this far in the picture
SMALLEST_AREA = 0.001
MAX_MERGED_CORNERS = 24


class Face(Struct):
    polygon: Polygon
    node: int
    is_reversed: bool  # it looks against the node's plane
    texture: int
    flags: int


class Faces(Struct):
    items: Array[Face]
    count: int
    pool: Pool

    @inline
    def add(self, like: Face, source: Pool, polygon: Polygon, reverse: bool) -> None:
        face = self.items[self.count]
        face.node, face.texture, face.flags = like.node, like.texture, like.flags
        face.is_reversed = like.is_reversed != reverse
        face.polygon = copy_of(source, polygon, self.pool, reverse)
        self.count += 1


def make_faces(
    tree: Tree, shapes: Shapes, brushes: range, exposed: Table, axes: Table
) -> tuple[Table, Table, Table]:
    """The faces in the order of their nodes, their corners as [n, 3], and their listings.

    `axes` is [textures, 2, 4].
    """
    rough = _new_faces(len(tree.nodes))
    _cut_sides(rough, tree, shapes, brushes.start, brushes.stop, array_of(exposed), Face())
    found = rough.items.numpy()[: rough.count]
    found[:] = found[np.lexsort([found[key] for key in ("texture", "is_reversed", "node")])]
    _merge_all(rough, tree)

    # As a plane, an axis of a texture gives a point's place in the picture as its height.
    rulers, sizes = axes * [1, 1, 1, -1], np.zeros(rough.count)
    _measure_areas(rough, array_of(sizes))
    density = np.square(axes[found["texture"], :, :3]).sum((1, 2))
    final = _new_faces(len(tree.nodes) + int((sizes * density).sum()) // 10_000)
    _subdivide_all(rough, final, array_of(packed(Plane, rulers)))
    listings = room_for(Listing, 4 * len(final.items))
    listed = _list_faces(final, tree, listings)
    faces = final.items.numpy()[: final.count]
    corners = run_indices(faces["polygon"]["first"], faces["polygon"]["count"])
    return faces, unpacked(final.pool.points.numpy()[corners]), listings[:listed]


def _new_faces(room: int) -> Faces:
    faces = Faces(items=room_for(Face, room))
    faces.pool.points = room_for(Vector, 8 * room)
    return faces


@inline
def _strength(solid: Solid) -> int:
    """The lowest visible bit of its contents."""
    visible = solid.contents & Fill.VISIBLE
    return visible & -visible


@rule
def _cut_sides(
    faces: Faces,
    tree: Tree,
    shapes: Shapes,
    first: int,
    end: int,
    exposed: Array[Bounds],
    like: Face,
) -> None:
    for number in range(first, end):
        solid = shapes.solids[number]
        for side in range(solid.first_side, solid.first_side + solid.side_count):
            facet = shapes.facets[side]
            if exposed[side].is_empty() or not is_drawn(solid, facet):
                continue
            tree.start_afresh()
            tree.push(copy_of(shapes.pool, facet.polygon, tree.pool, False), side)
            start = 0
            for rival in range(first, end):
                if shapes.solids[rival].bounds.touches(exposed[side]):
                    start = _yield_to(tree, shapes, facet, rival, start)
            like.texture, like.flags, before = facet.texture, facet.flags, faces.count
            for index in range(start, tree.piece_count):
                polygon = tree.pieces[index].polygon
                _find_nodes(faces, tree, ROOT, polygon, facet.plane.normal, _strength(solid), like)
            if _strength(solid) > Fill.WINDOW:  # liquids and mist are seen from within too
                for index in range(before, faces.count):
                    faces.add(faces.items[index], faces.pool, faces.items[index].polygon, True)


@rule
def _yield_to(tree: Tree, shapes: Shapes, facet: Facet, rival: int, start: int) -> int:
    """Where two sides overlap in one plane, the stronger or else the later brush shows.

    The pieces from `start` on are what is left of the side. Returns the new start.
    """
    solid, own = shapes.solids[rival], _strength(shapes.solids[facet.solid])
    first, end = solid.first_side, solid.first_side + solid.side_count
    if _strength(solid) > own or (_strength(solid) == own and rival <= facet.solid):
        return start
    shared = first
    while shared < end and shapes.facets[shared].number != facet.number:
        shared += 1
    if shared == end or not is_drawn(solid, shapes.facets[shared]):
        return start
    new_start = tree.piece_count
    for index in range(start, new_start):
        piece, before = tree.pieces[index], tree.piece_count
        rest = piece.polygon
        for side in range(first, end):
            plane = shapes.facets[side].plane
            if side == shared or not shapes.facets[side].polygon.count:
                continue
            if span_of(tree.pool, rest, plane)[1] > TOLERANCE:
                tree.push(front_part(tree.pool, rest, plane, TOLERANCE), piece.owner)
                rest = front_part(tree.pool, rest, -plane, TOLERANCE)
        if not rest.count:  # they do not overlap, so it stays whole
            tree.piece_count = before
            tree.push(piece.polygon, piece.owner)
    return new_start


@rule
def _find_nodes(
    faces: Faces,
    tree: Tree,
    index: int,
    polygon: Polygon,
    normal: Vector,
    strength: int,
    like: Face,
) -> None:
    """Take a polygon down to the nodes in whose plane it lies."""
    node = tree.nodes[index]
    if not node.front or not polygon.count:
        return
    low, high = span_of(tree.pool, polygon, node.plane)
    facing = normal.dot(node.plane.normal)
    if low >= -TOLERANCE and high <= TOLERANCE:
        if abs(facing) > 0.5:
            like.node, like.is_reversed = index, facing < 0
            child = node.back if facing < 0 else node.front
            _add_seen(faces, tree, child, polygon, normal, strength, like)
        return
    for child, plane in ((node.front, node.plane), (node.back, -node.plane)):
        part = front_part(tree.pool, polygon, plane, TOLERANCE)
        _find_nodes(faces, tree, child, part, normal, strength, like)


@rule
def _add_seen(
    faces: Faces,
    tree: Tree,
    index: int,
    polygon: Polygon,
    normal: Vector,
    strength: int,
    like: Face,
) -> bool:
    """Add the parts that face a weaker leaf, uncut if that is all of it. Returns whether it is."""
    node, count, used = tree.nodes[index], faces.count, faces.pool.used
    if not node.front:
        is_whole = not node.contents & (2 * strength - 1)
    else:
        low, high = span_of(tree.pool, polygon, node.plane)
        if low >= -TOLERANCE or high <= TOLERANCE:
            is_level = low >= -TOLERANCE and high <= TOLERANCE
            is_ahead = normal.dot(node.plane.normal) > 0 if is_level else high > TOLERANCE
            child = node.front if is_ahead else node.back
            return _add_seen(faces, tree, child, polygon, normal, strength, like)
        is_whole = True
        for child, plane in ((node.front, node.plane), (node.back, -node.plane)):
            part = front_part(tree.pool, polygon, plane, TOLERANCE)
            is_whole &= _add_seen(faces, tree, child, part, normal, strength, like)
    if is_whole:
        faces.count, faces.pool.used = count, used
        faces.add(like, tree.pool, polygon, False)
    return is_whole


@rule
def _merge_all(faces: Faces, tree: Tree) -> None:
    """Join neighbours that look alike. Such faces must be next to each other in the list."""
    first = 0
    for index in range(faces.count):
        face, leader = faces.items[index], faces.items[first]
        if (face.node, face.is_reversed, face.texture) != (
            leader.node,
            leader.is_reversed,
            leader.texture,
        ):
            first = index
        normal = tree.nodes[face.node].plane.normal * (-1 if face.is_reversed else 1)
        other = first
        while other < index:
            merged = _merged(faces.pool, face.polygon, faces.items[other].polygon, normal)
            if merged.count:
                face.polygon, faces.items[other].polygon = merged, NOTHING
            other = first if merged.count else other + 1


@rule
def _merged(pool: Pool, one: Polygon, other: Polygon, normal: Vector) -> Polygon:
    """Both as one, if they share an edge and are convex together."""
    if one.count + other.count > MAX_MERGED_CORNERS:
        return NOTHING
    for i in range(one.count):
        start, end = pool.corner(one, i), pool.corner(one, i + 1)
        for j in range(other.count):
            if _is_near(pool.corner(other, j), end) and _is_near(pool.corner(other, j + 1), start):
                first = pool.used
                for step in range(1, one.count):
                    pool.add(pool.corner(one, i + step))
                for step in range(1, other.count):
                    pool.add(pool.corner(other, j + step))
                convex = _without_straight_corners(pool, pool.since(first), normal)
                if not convex.count:
                    pool.used = first
                return convex
    return NOTHING


@inline
def _is_near(one: Vector, other: Vector) -> bool:
    return (one - other).dot(one - other) < TOLERANCE * TOLERANCE


@rule
def _without_straight_corners(pool: Pool, outline: Polygon, normal: Vector) -> Polygon:
    """Nothing if the outline is not convex."""
    first = pool.used
    for number in range(outline.count):
        before, corner = pool.corner(outline, number), pool.corner(outline, number + 1)
        chord = pool.corner(outline, number + 2) - before
        bulge = chord.unit().cross(corner - before).dot(normal)
        if bulge < -TOLERANCE / 10:
            return NOTHING
        if bulge > TOLERANCE / 10:
            pool.add(corner)
    return pool.since(first) if pool.used >= first + 3 else NOTHING


@rule
def _measure_areas(faces: Faces, areas: Array[Double]) -> None:
    for index in range(faces.count):
        areas[index] = area_of(faces.pool, faces.items[index].polygon)


@rule
def _subdivide_all(rough: Faces, final: Faces, rulers: Array[Plane]) -> None:
    used = rough.pool.used
    for index in range(rough.count):
        face, rough.pool.used = rough.items[index], used
        if area_of(rough.pool, face.polygon) > SMALLEST_AREA:
            _subdivide(rough.pool, final, face, face.polygon, rulers)


@rule
def _subdivide(
    pool: Pool, final: Faces, face: Face, polygon: Polygon, rulers: Array[Plane]
) -> None:
    """Cut a face along rows of light samples until each part's lightmap is small enough."""
    for axis in range(0 if face.flags & (Finish.SKY | Finish.WARP) else 2):
        ruler, used = rulers[2 * face.texture + axis], pool.used
        least, most = span_of(pool, polygon, ruler)
        low = math.floor((least - TEXEL_SLACK) / TEXELS_PER_SAMPLE)
        span = math.ceil((most + TEXEL_SLACK) / TEXELS_PER_SAMPLE) - low
        if span > MAX_LIGHTMAP_SPAN:
            parts = math.ceil((span - 2) / (MAX_LIGHTMAP_SPAN - 2))
            texel = (low + 1 + (span - 2) * (parts // 2) // parts) * TEXELS_PER_SAMPLE
            scale = 1 / ruler.normal.length()
            cut = Plane(ruler.normal * scale, (ruler.distance + texel) * scale)
            for plane in (cut, -cut):
                _subdivide(pool, final, face, front_part(pool, polygon, plane, TOLERANCE), rulers)
                pool.used = used
            return
    final.add(face, pool, polygon, False)


@rule
def _list_faces(faces: Faces, tree: Tree, listings: Array[Listing]) -> int:
    count = 0
    for index in range(faces.count):
        face = faces.items[index]
        node = tree.nodes[face.node]
        tree.start_afresh()
        polygon = copy_of(faces.pool, face.polygon, tree.pool, False)
        lean = node.plane.normal * (-1 if face.is_reversed else 1)
        scatter(tree, node.back if face.is_reversed else node.front, polygon, lean, TOLERANCE)
        for number in range(tree.piece_count):
            leaf = tree.pieces[number].owner
            if tree.nodes[leaf].is_open():
                listings[count], count = Listing(leaf, index), count + 1
    return count
