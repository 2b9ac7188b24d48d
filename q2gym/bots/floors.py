"""Whether a player can run straight to a point, off the edges of the graph."""

from ..engine.contents import Mask
from ..engine.geometry import Box, Vec3
from ..engine.movement.slide import STEP_HEIGHT
from ..game.state import Entity
from ..game.traces import Trace, trace_box
from ..jit import inline, rule
from .graph import CELL, NONE, Footing, Gait, Graph

TREACHEROUS = Footing.BRINK | Footing.LOW | Footing.AFLOAT | Footing.SLIME | Footing.CARRIED


@rule
def probe(self: Entity, point: Vec3, berth: float = 0) -> Trace:
    """The way to a point, for all of the player that is higher than a step."""
    box = Box(self.box.mins.raised(STEP_HEIGHT), self.box.maxs).grown(Vec3(berth, berth, 0))
    return trace_box(self.origin, point, box, Mask.PLAYER, self)


@inline
def is_walled_off(self: Entity, point: Vec3, berth: float = 0) -> bool:
    """Doors and creatures do not count: they will move."""
    trace = probe(self, point, berth)
    is_door = trace.entity.classname in ("func_door", "func_door_rotating")
    is_blocked = trace.fraction < 1 or (berth > 0 and trace.starts_solid)
    return is_blocked and not is_door and not trace.entity.is_creature()


@rule
def is_plain_floor(graph: Graph, node: int, end: Vec3, unwanted: Footing = TREACHEROUS) -> bool:
    """Whether easy steps lead from the node through each cell on the straight way to the end."""
    start = graph.nodes[node].origin
    count, cell = int(abs(end - start).with_z(0).largest() / CELL) + 1, graph.cell_at(start)
    for step in range(1, count + 1):
        if (ahead := graph.cell_at(start.toward(end, step / count))) != cell:
            node, cell = _step_into(graph, node, ahead), ahead
            if node == NONE or graph.nodes[node].footing & unwanted:
                return False
    return True


@inline
def _step_into(graph: Graph, number: int, cell: int) -> int:
    node = graph.nodes[number]
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = graph.edges[index]
        is_easy = edge.gait <= Gait.CROUCH and not edge.is_awkward
        if is_easy and graph.cell_at(graph.nodes[edge.target].origin) == cell:
            return edge.target
    return NONE
