"""What is left to do before the exit, as the world stands now."""

from ..game.state import Entity, Travel
from ..jit import Long, Value, inline, rule
from .gates import is_unlocked, locate
from .graph import ENDLESS, NONE, Gait, Goal, Graph, Purpose, entity_at, nearest_node


class Agenda(Value):
    errand: int  # the one to do now, or `NONE`
    beyond: float  # the length of the route from there to the exit


@rule
def distance_to_go(player: Entity, graph: Graph) -> float:
    """The length of the route to the exit, by way of every errand that is left.

    It is 0 in deathmatch, and where the graph knows no way to an exit.
    """
    world = player.world
    if not graph.errand_count or world.ended_at or world.left:
        return 0
    node = locate(player, graph)
    agenda = agenda_at(player, graph, node)
    if agenda.errand == NONE:
        return 0
    if graph.distance(node, agenda.errand) == ENDLESS:  # in a pit, say
        node = nearest_node(graph, player.origin, agenda.errand)
        agenda = agenda_at(player, graph, node)
        if agenda.errand == NONE or graph.distance(node, agenda.errand) == ENDLESS:
            return agenda.beyond
    number = graph.next_edge(node, agenda.errand)
    if number != NONE and graph.edges[number].gait != Gait.TELEPORT:
        node = graph.edges[number].target if _is_level(player, graph, node) else node
    gap = (graph.nodes[node].origin - player.origin).length()
    return gap + graph.distance(node, agenda.errand) + agenda.beyond


@rule
def agenda_at(player: Entity, graph: Graph, node: int) -> Agenda:
    """Goes back from the exit, through whatever each route from the node needs and lacks."""
    wanted, current, beyond = graph.finale, NONE, 0.0
    for number in range(graph.errand_count - 1, -1, -1):
        errand = graph.goals[number]
        if _has_bit(wanted, number) and not _is_done(player, graph, errand):
            if current != NONE and (leg := graph.distance(errand.node, current)) < ENDLESS:
                beyond += leg
            current = number
            wanted |= errand.after | graph.needs[number * len(graph.nodes) + node]
    return Agenda(current, beyond)


@inline
def _has_bit(bits: Long, number: int) -> bool:
    return (bits >> number) & 1 != 0


@inline
def _is_level(player: Entity, graph: Graph, node: int) -> bool:
    """Whether it is about as high as the node, and so neither riding nor flying."""
    return abs(player.origin.z - graph.nodes[node].origin.z) < 32


@rule
def _is_done(player: Entity, graph: Graph, errand: Goal) -> bool:
    world = player.world
    if errand.pose and is_unlocked(world, graph, errand.pose):
        return True
    if errand.lock and entity_at(world, errand.lock).use is None:
        return True
    if errand.item:
        return player.player.carried.inventory[errand.item] > 0
    entity = entity_at(world, errand.entity)
    if not entity.in_use or entity.classname != errand.classname:
        return True
    if errand.purpose == Purpose.KILL:
        return entity.health <= 0
    if entity.classname in ("trigger_once", "trigger_multiple"):
        return entity.think_time != 0 and not errand.lock
    return entity.mover.state in (Travel.FAR, Travel.RETURNING)
