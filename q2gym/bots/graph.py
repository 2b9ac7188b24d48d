"""The navigation graph: where a player can be, how it gets about, and the way to each goal."""

from enum import IntEnum, IntFlag

from ..engine.geometry import Box, Vec3
from ..game.state import Entity, World
from ..jit import Array, Long, Short, Struct, inline, rule

CELL = 32  # the spacing of nodes. No wall fits between two players in one cell
NONE = -1  # in place of a node, an edge or a goal
HOP_LENGTH, RUNWAY = 100, 28  # a longer jump needs that much run-up
SIGNPOST_UNIT = 2  # of distance
ENDLESS = 1e9
HEIGHT_WEIGHT = 3  # in finding the nearest node, since a ledge may be close but out of reach


class Gait(IntEnum):
    WALK = 0  # up and down steps too
    CROUCH = 1
    SWIM = 2
    DROP = 3
    JUMP = 4
    CLIMB = 5  # up a ladder, or out of water
    RIDE = 6
    FLY = 7  # off a pad
    TELEPORT = 8


class Footing(IntFlag):
    WALL = 0x1  # beside it
    BRINK = 0x2  # a step in some direction cannot be taken back
    PERIL = 0x4  # or would hurt
    OVERHANG = 0x8  # the floor is not under the player's middle
    LOW = 0x10  # no room to stand
    AFLOAT = 0x20
    SUBMERGED = 0x40
    SLIME = 0x80
    CARRIED = 0x100  # on the entity of its pose
    PAD = 0x200  # the one node of a pad, from which every edge flies


class Node(Struct):
    origin: Vec3  # of a player who is there
    footing: Footing
    pose: int  # without which it is not there; 0 for none
    first_edge: int
    edge_count: int
    next_in_cell: int
    region: int  # the same for nodes that lead to each other through nothing locked
    landmark: int  # the nearest goal that is a `PLACE`


class Edge(Struct):
    source: int
    target: int
    gait: Gait
    pose: int  # without which it cannot be taken; 0 for none
    via: Vec3  # what to head for from the source
    length: float
    damage: float  # from the fall
    is_awkward: bool  # it works only just, or only by sliding along something


class Pose(Struct):
    """One of the two states of a door, a lift, a laser or a wall that breaks.

    An entity's poses are a pair, of which the even one is how the level starts.
    """

    entity: int  # see `entity_at`
    classname: str
    gate: int  # the same for entities that one cause changes together
    origin: Vec3
    angles: Vec3
    is_present: bool
    is_locked: bool  # it takes an errand to bring about
    is_shot: bool  # shooting the entity brings it about
    is_brief: bool  # it lasts only while a player rides it
    is_final: bool  # it lasts for good
    carries: bool  # it takes a rider from this pose to the other
    sweep: Box  # holds the entity in both


class Purpose(IntEnum):
    TOUCH = 0  # a trigger or a button
    SHOOT = 1
    KILL = 2
    FETCH = 3  # a key, or an item that sets something off
    ITEM = 4
    PLACE = 5
    AIR = 6


class Goal(Struct):
    purpose: Purpose
    entity: int
    classname: str
    point: Vec3
    node: int  # one of those at which its routes end
    # For an errand.
    item: int  # the inventory's index of the key to fetch
    lock: int  # the `trigger_key` that it serves, or 0
    pose: int  # what it brings about, or 0
    after: Long  # a bit for each errand that must be done before it


class Signpost(Struct):
    """From one node to one goal."""

    edge: Short  # among the node's own; `NONE` at the goal
    distance: Short  # negative if there is no way. To an item, hardships count as extra distance


class Graph(Struct):
    """Constant, and shared by all the worlds that have one level and one set of rules."""

    nodes: Array[Node]
    edges: Array[Edge]
    long_edges: Array[int]  # those that fly or climb
    poses: Array[Pose]
    corner: Vec3  # of the cells
    columns: int
    cells: Array[int]  # the first node in each, row by row

    # The errands, in an order in which they can be done; then items, places, and last the air.
    goals: Array[Goal]
    errand_count: int
    first_place: int
    finale: Long  # a bit for each errand that taking the exit consists of
    signposts: Array[Signpost]  # a row of nodes for each goal
    needs: Array[Long]  # a row for each errand: a bit for each other that its route depends on

    @inline
    def cell_at(self, point: Vec3, east: int = 0, north: int = 0) -> int:
        """`NONE` outside the level."""
        column = int((point.x - self.corner.x) / CELL) + east
        cell = (int((point.y - self.corner.y) / CELL) + north) * self.columns + column
        return cell if 0 <= column < self.columns and 0 <= cell < len(self.cells) else NONE

    @inline
    def first_node(self, point: Vec3, east: int = 0, north: int = 0) -> int:
        cell = self.cell_at(point, east, north)
        return NONE if cell == NONE else self.cells[cell]

    @inline
    def distance(self, node: int, goal: int) -> float:
        units = self.signposts[goal * len(self.nodes) + node].distance
        return ENDLESS if units < 0 else float(units * SIGNPOST_UNIT)

    @inline
    def next_edge(self, node: int, goal: int) -> int:
        """`NONE` at the goal, and where there is no way to it."""
        edge = self.signposts[goal * len(self.nodes) + node].edge
        return NONE if edge == NONE else self.nodes[node].first_edge + edge


@inline
def entity_at(world: World, number: int) -> Entity:
    """The graph counts entities from the last player's slot, so it suits any number of players."""
    return world.entities[world.settings.player_count + number]


@inline
def separation(one: Vec3, other: Vec3) -> float:
    """Squared, with height counting extra."""
    way = (other - one).times(Vec3(1, 1, HEIGHT_WEIGHT))
    return way.dot(way)


@rule
def nearest_node(graph: Graph, point: Vec3, goal: int) -> int:
    """Of those that lead to the goal, which may be `NONE`. This looks at every node."""
    best, least = NONE, ENDLESS
    for number in range(len(graph.nodes)):
        gap = separation(point, graph.nodes[number].origin)
        if gap < least and (goal == NONE or graph.distance(number, goal) < ENDLESS):
            best, least = number, gap
    return best
