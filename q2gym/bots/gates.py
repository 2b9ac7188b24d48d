"""Gates: how doors, lifts and the like stand in a world, and so where in the graph a player is."""

from ..engine.contents import Mask
from ..engine.geometry import ZERO, Vec3
from ..engine.movement.footing import STANDING_BOX
from ..engine.space import Solid
from ..game.state import Entity, Travel, World
from ..game.traces import trace_box
from ..jit import inline, rule
from .graph import ENDLESS, NONE, Footing, Graph, Pose, entity_at, nearest_node, separation

NEAR_ENOUGH, TURNED_ENOUGH = 14, 6  # units (less than a step) and degrees
HOP = 64  # how far above a floor a jump may take a player
WIDEST_SEARCH = 3  # cells


@inline
def is_present(entity: Entity, classname: str) -> bool:
    if not entity.in_use or entity.classname != classname:
        return False
    return not entity.hidden if classname == "target_laser" else entity.solid != Solid.NONE


@rule
def holds(world: World, graph: Graph, number: int) -> bool:
    """Whether the entity is in that pose, or nearly."""
    if not number:
        return True
    pose = graph.poses[number]
    entity = entity_at(world, pose.entity)
    if not is_present(entity, pose.classname):
        return not pose.is_present
    is_near = (entity.origin - pose.origin).length() < NEAR_ENOUGH
    return (
        pose.is_present and is_near and abs(entity.angles - pose.angles).largest() < TURNED_ENOUGH
    )


@rule
def is_unlocked(world: World, graph: Graph, number: int) -> bool:
    """Whether a locked pose has come about, or is on its way."""
    pose = graph.poses[number]
    entity = entity_at(world, pose.entity)
    if entity.classname == "func_plat":
        return entity.think is not None
    if (
        entity.classname in ("func_door", "func_door_rotating")
        and entity.mover.state != Travel.HOME
    ):
        return entity.mover.state != Travel.RETURNING
    return not holds(world, graph, number ^ 1)


@rule
def is_worth_waiting_for(world: World, graph: Graph, number: int) -> bool:
    """For a pose that does not hold. A door that has opened for good will not shut again."""
    return number & 1 != 0 or entity_at(world, graph.poses[number].entity).think_time != 0


@rule
def swinging_door(world: World, graph: Graph, origin: Vec3) -> Entity:
    """One that an errand has set off, and that might crush a player there; or nobody."""
    for number in range(3, len(graph.poses), 2):
        pose = graph.poses[number]
        if pose.classname == "func_door_rotating" and pose.is_locked:
            door = entity_at(world, pose.entity)
            if door.mover.state == Travel.LEAVING and pose.sweep.touches(STANDING_BOX + origin):
                return door
    return world.nobody


@rule
def floor_under(player: Entity) -> Entity:
    """What it stands on, or is hopping on."""
    if player.ground:
        return player.ground
    below = player.origin.raised(-HOP)
    return trace_box(player.origin, below, player.box, Mask.DEAD_PLAYER, player).entity


@rule
def ridden_pose(player: Entity, graph: Graph) -> int:
    """The pose toward which the player is being carried; 0 if it is not."""
    ground = floor_under(player)
    if not ground or ground.velocity == ZERO:
        return 0
    for number in range(2, len(graph.poses), 2):
        first, second = graph.poses[number], graph.poses[number + 1]
        if entity_at(player.world, first.entity) == ground and (first.carries or second.carries):
            return number + int(ground.velocity.dot(second.origin - first.origin) > 0)
    return 0


@rule
def locate(player: Entity, graph: Graph) -> int:
    """The node that the player is at, or is being carried to. `NONE` only in an empty graph."""
    point, ridden = player.origin, ridden_pose(player, graph)
    if ridden:
        point += _way_left(floor_under(player), graph.poses[ridden])
    return node_near(player.world, graph, point, ridden)


@rule
def node_near(world: World, graph: Graph, point: Vec3, coming: int = 0) -> int:
    """Of those that are there now, or will be in the pose that is `coming`."""
    for reach in (1, WIDEST_SEARCH):
        best, least = NONE, ENDLESS
        for north in range(-reach, reach + 1):
            for east in range(-reach, reach + 1):
                number = graph.first_node(point, east, north)
                while number != NONE:
                    node = graph.nodes[number]
                    if (gap := separation(point, node.origin)) < least:
                        is_floor = Footing.CARRIED in node.footing and node.pose != coming
                        if not is_floor or holds(world, graph, node.pose):
                            best, least = number, gap
                    number = node.next_in_cell
        if best != NONE:
            return best
    return nearest_node(graph, point, NONE)


@inline
def _way_left(entity: Entity, pose: Pose) -> Vec3:
    return pose.origin - entity.origin
