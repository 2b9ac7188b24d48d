"""Whether a player can run straight to a point, off the edges of the graph."""

from ..engine.contents import Mask
from ..engine.geometry import Box, Vec3
from ..engine.movement.slide import STEP_HEIGHT
from ..game.state import Entity
from ..game.traces import Trace, trace_box
from ..jit import inline, rule
from .graph import CELL, NONE, Footing, Graph

TREACHEROUS = Footing.BRINK | Footing.LOW | Footing.AFLOAT | Footing.SLIME | Footing.CARRIED
STEEPEST = 26  # from one cell to the next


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
def is_plain_floor(graph: Graph, start: Vec3, end: Vec3) -> bool:
    """Whether each cell on the way has a node that is safe, and a step from the one before."""
    count, height = int((end - start).with_z(0).length() / CELL) + 1, start.z
    for step in range(1, count + 1):
        number = graph.first_node(start.toward(end, step / count))
        while number != NONE and abs(graph.nodes[number].origin.z - height) > STEEPEST:
            number = graph.nodes[number].next_in_cell
        if number == NONE or graph.nodes[number].footing & TREACHEROUS:
            return False
        height = graph.nodes[number].origin.z
    return True
