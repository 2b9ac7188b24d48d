"""The finished world as light meets it: which rays are blocked, and by which face."""

from __future__ import annotations

from typing import Annotated

from ...formats.bsp import MAX_TREE_DEPTH
from ...jit import Array, Double, Struct, Value, double, inline, kernel, rule
from .geometry import Plane, Vector
from .polygons import Polygon, Pool

NO_FACE = -1
EDGE_SLACK = 0.1  # units by which a ray may miss a face and still count as hitting it


class Fork(Struct):
    plane: Plane
    number: int  # of the plane
    front: int  # a negative child c is leaf -1 - c
    back: int


class Leaf(Struct):
    cluster: int  # negative if it is solid
    first_face: int
    face_count: int


class Outline(Struct):
    """A face's place in the world."""

    plane: Plane
    number: int  # of the plane, or of its reverse
    polygon: Polygon


class Hit(Value):
    share: Double  # of the way that was free
    fork: int  # whose plane was hit; negative if the ray started in a solid
    leaf: int  # the last open one


class Occluders(Struct):
    forks: Array[Fork]
    leaves: Array[Leaf]
    leaf_faces: Array[int]
    outlines: Array[Outline]
    pool: Pool
    later: Annotated[Array[Hit], MAX_TREE_DEPTH]  # a ray's stretches that are yet to be followed


@rule
def cluster_at(world: Occluders, point: Vector) -> int:
    child = 0
    while child >= 0:
        fork = world.forks[child]
        child = fork.back if fork.plane.height_of(point) < 0 else fork.front
    return world.leaves[-1 - child].cluster


@kernel
def cast(world: Occluders, start: Vector, way: Vector) -> Hit:
    """Follow a ray from `start` to `start + way`."""
    forks, later = world.forks, world.later
    child, crossed, leaf, depth, near, far = 0, -1, 0, 0, double(0), double(1)
    while True:
        while child >= 0:
            fork = forks[child]
            height, slope = fork.plane.height_of(start), fork.plane.normal.dot(way)
            is_behind = height + slope * near < 0
            if is_behind != (height + slope * far < 0) and depth < MAX_TREE_DEPTH:
                later[depth] = Hit(far, child, fork.front if is_behind else fork.back)
                depth, far = depth + 1, -height / slope
            child = fork.back if is_behind else fork.front
        if world.leaves[-1 - child].cluster < 0:
            return Hit(near, crossed, leaf)
        if not depth:
            return Hit(1, -1, -1 - child)
        leaf, near, depth = -1 - child, far, depth - 1
        far, crossed, child = later[depth].share, later[depth].fork, later[depth].leaf


@inline
def is_clear(world: Occluders, start: Vector, end: Vector) -> bool:
    return cast(world, start, end - start).share == 1


@rule
def face_hit(world: Occluders, hit: Hit, point: Vector) -> int:
    if hit.fork < 0:
        return NO_FACE
    leaf, number = world.leaves[hit.leaf], world.forks[hit.fork].number
    for index in range(leaf.first_face, leaf.first_face + leaf.face_count):
        face = world.leaf_faces[index]
        if world.outlines[face].number == number and covers(world, face, point, EDGE_SLACK):
            return face
    return NO_FACE


@rule
def covers(world: Occluders, face: int, point: Vector, slack: Double) -> bool:
    """Whether a point in a face's plane is within `slack` of it."""
    outline = world.outlines[face]
    start = world.pool.corner(outline.polygon, outline.polygon.count - 1)
    for index in range(outline.polygon.first, outline.polygon.first + outline.polygon.count):
        edge = world.pool.points[index] - start
        beyond = edge.cross(point - start).dot(outline.plane.normal)
        if beyond > 0 and beyond * beyond > slack * slack * edge.dot(edge):
            return False
        start = world.pool.points[index]
    return True


@rule
def nearest_on_rim(world: Occluders, face: int, point: Vector) -> Vector:
    polygon = world.outlines[face].polygon
    best, least = point, double(1e30)
    for number in range(polygon.count):
        start = world.pool.corner(polygon, number)
        edge = world.pool.corner(polygon, number + 1) - start
        share = (point - start).dot(edge) / max(edge.dot(edge), 1e-9)
        near = start + edge * min(max(share, 0), 1)
        if (near - point).dot(near - point) < least:
            best, least = near, (near - point).dot(near - point)
    return best
