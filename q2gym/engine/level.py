"""A level as rules see it: constant, and shared by every world."""

from typing import Annotated

from ..jit import Array, Byte, Struct, Unsigned, Value, inline
from .contents import Material
from .geometry import Box, Plane, Vec3

WORLD_MODEL = 0
NO_CLUSTER = -1
CELL_COUNT = 31


class Node(Struct):
    plane: Plane
    front: int  # a child: a node's index, or a leaf's if negative (see `leaf_of`)
    back: int
    faces: int  # its lit faces run from here to the next node's, in `Level.lit_faces`


class Leaf(Struct):
    contents: int
    cluster: int
    area: int
    first_brush: int  # in `Level.leaf_brushes`
    brush_count: int


class Brush(Struct):
    """A convex solid: the space behind all its sides."""

    bounds: Box  # from its axial sides, grown a little; endless where it has none
    contents: int
    first_side: int
    side_count: int


class Side(Struct):
    plane: Plane
    surface: Unsigned  # `Surface` flags
    material: Material


class Model(Struct):
    """The world, or a part that entities can move. Model n is the entity text's `*n`."""

    box: Box
    root: int  # a child, as in `Node`


class Area(Struct):
    first_portal: int
    portal_count: int


class Portal(Struct):
    number: int  # the same from both sides
    other_area: int


class Cell(Struct):
    """A region of the spatial index. Cells are numbered depth first, high side first."""

    axis: int
    middle: float
    high: int  # its children, or 0
    low: int


class Grid(Value):
    """How the level is cut into districts."""

    corner: Vec3
    scale: float  # districts to a map unit
    columns: int
    rows: int
    layers: int


class District(Struct):
    root: int  # of its own copy of the world's tree
    is_wet: bool  # whether any liquid is near


class LitFace(Struct):
    """A point p lies at sample (p · across + column, p · down + row)."""

    across: Vec3
    column: float
    down: Vec3
    row: float
    width: int
    height: int
    first: int  # in `Level.light`, where each style has width × height samples
    styles: Annotated[Array[Byte], 4]


class Level(Struct):
    models: Array[Model]
    nodes: Array[Node]  # then one that ends the last one's faces, and then the districts'
    grid: Grid
    districts: Array[District]
    has_wet_parts: bool  # whether there is any liquid in a model other than the world
    leaves: Array[Leaf]  # and then the districts'
    leaf_brushes: Array[Brush]  # a brush is repeated for each leaf that it is in
    sides: Array[Side]
    areas: Array[Area]
    portals: Array[Portal]
    cells: Array[Cell]
    lit_faces: Array[LitFace]
    light: Array[Byte]  # red, green and blue of each sample; empty in an unlit map
    visible: Array[Byte]  # a row for each cluster, with a bit for each cluster it may see
    audible: Array[Byte]  # the same for hearing
    row_size: int  # in bytes


@inline
def is_leaf(child: int) -> bool:
    return child < 0


@inline
def leaf_of(level: Level, child: int) -> Leaf:
    return level.leaves[-1 - child]
