"""Follows the signposts. It remembers nothing, so it can take over from any state."""

from ..engine.contents import Contents, Mask
from ..engine.geometry import ZERO, Box, Vec3, clamp
from ..engine.movement.footing import STANDING_BOX
from ..engine.movement.gaits import TOP_SPEED
from ..engine.movement.jumps import JUMP_SPEED
from ..engine.movement.slide import STEP_HEIGHT
from ..engine.movement.state import MoveFlag, WaterLevel
from ..engine.space import Solid
from ..game.state import Entity
from ..game.traces import trace_box
from ..jit import Scratch, inline, rule
from .floors import is_plain_floor, is_walled_off, probe
from .gates import floor_under, holds, is_worth_waiting_for, ridden_pose, swinging_door
from .graph import (
    CELL,
    ENDLESS,
    HOP_LENGTH,
    NONE,
    RUNWAY,
    Edge,
    Footing,
    Gait,
    Graph,
    Node,
    entity_at,
    separation,
)
from .rehearsal import glide

LOOK_AHEAD = 4  # edges
VISTAS = 14, 10, 7  # the same, over open floor
BERTH = 6  # that it gives to corners there
CAREFUL_SPEED, CREEPING_SPEED = 170, 120
TAKE_OFF_SPEED, SWERVE = 215, 110  # the least speed ahead, and the most sideways
BRAKING = 7  # speed for each unit that is left, when it is to stop somewhere
LIFT_NOTICE = 3  # edges
CORRIDOR = 56  # how far from a ladder or a flight path it may stray
REJOINING = 12  # how far ahead on an edge it aims, when it has strayed from it
OVERSHOOT = 8  # and how far beyond it, since an edge may graze the corner that it is caught on


class Course(Scratch):
    """How to move in this step."""

    velocity: Vec3  # level; in the air, only its direction counts
    up: float  # as in a `Control`
    gaze: Vec3  # the direction in which to look, if there is nothing better to look at
    must_face: bool  # even if there is
    is_free: bool  # it may be given up for a fight
    is_casual: bool  # nothing is risked by stopping to turn round first
    is_waiting: bool
    obstacle: int  # the slot of something to shoot out of the way


@rule
def follow(self: Entity, graph: Graph, node: int, goal: int, course: Course) -> None:
    if not self.ground and _is_in_flight(self, graph, node, goal, course):
        return
    if ridden_pose(self, graph):
        _ride(self, course)
        return
    door = swinging_door(self.world, graph, self.origin)
    if door and Footing.PERIL not in graph.nodes[node].footing:
        head_for(self, self.origin * 2 - door.origin, course)
        course.is_waiting = True
        return
    number = graph.next_edge(node, goal)
    if number == NONE:
        course.is_free = True
        if graph.distance(node, goal) < ENDLESS:
            _arrive(self, graph, node, goal, course)
        return
    edge = _edge_under_way(self, graph, graph.edges[number], goal)
    if edge.gait == Gait.RIDE:
        _ride(self, course)
    elif lift := _awaited_lift(self, graph, edge, goal):
        _stand_clear(self, graph.poses[lift].sweep, course)
    elif _is_held_up(self, graph, edge, course):
        head_for(self, graph.nodes[node].origin, course, stops=True)
        course.gaze = graph.nodes[edge.target].origin - graph.nodes[edge.source].origin
        course.is_free = True
    elif edge.gait <= Gait.SWIM:
        _stride(self, graph, edge, goal, course)
    elif edge.gait == Gait.JUMP:
        _jump(self, graph, edge, course)
    elif edge.gait == Gait.CLIMB:
        _climb(self, graph, edge, course)
    else:
        head_for(self, edge.via, course)
        if edge.gait == Gait.DROP:
            is_tight = Footing.WALL in graph.nodes[edge.target].footing
            course.velocity *= (CREEPING_SPEED if is_tight else CAREFUL_SPEED) / TOP_SPEED
        _pass_bodies(self, self.origin + course.velocity.unit() * CELL, course)


@rule
def head_for(self: Entity, point: Vec3, course: Course, stops: bool = False) -> None:
    way = (point - self.origin).with_z(0)
    speed = min(max(way.length() - 6, 0) * BRAKING, TOP_SPEED) if stops else TOP_SPEED
    course.velocity, course.gaze = way.unit() * speed, way
    if self.water_level >= WaterLevel.WAIST:
        rise = point.z - self.origin.z
        course.up = 1 if rise > 4 else -1 if rise < -12 else 0


@inline
def _edge_under_way(self: Entity, graph: Graph, edge: Edge, goal: int) -> Edge:
    """An edge may pass close by a node whose own way leads back to that edge's start."""
    number = graph.next_edge(edge.target, goal)
    if edge.gait > Gait.SWIM or number == NONE or _is_gated(self, graph, edge):
        return edge
    after = graph.edges[number]
    start, end = graph.nodes[after.source].origin, graph.nodes[after.target].origin
    if after.gait > Gait.SWIM and _is_gated(self, graph, after):
        return edge
    if edge.gait == Gait.SWIM:
        return after if (start - self.origin).length() < REJOINING else edge
    is_leap = after.gait == Gait.JUMP and after.length >= HOP_LENGTH
    if is_leap or after.gait in (Gait.DROP, Gait.TELEPORT):
        end = after.via
    elif after.gait != edge.gait or self.origin.z < min(start.z, end.z) - STEP_HEIGHT:
        return edge
    is_past = (self.origin - start).with_z(0).dot(end - start) > 0
    return after if is_past and _distance_from_line(self.origin, start, end) < 16 else edge


@inline
def _arrive(self: Entity, graph: Graph, node: int, number: int, course: Course) -> None:
    goal = graph.goals[number]
    entity = entity_at(self.world, goal.entity)
    head_for(self, goal.point, course, stops=not goal.entity)
    if Footing.LOW in graph.nodes[node].footing:
        course.up = -1
    if goal.entity and entity.solid == Solid.TRIGGER and entity.direction != ZERO:
        course.gaze, course.must_face = entity.direction, True


@inline
def _ride(self: Entity, course: Course) -> None:
    if (floor := floor_under(self)).slot > 0:
        head_for(self, floor.centre(), course, stops=True)
    course.is_waiting = True


@inline
def _awaited_lift(self: Entity, graph: Graph, edge: Edge, goal: int) -> int:
    """The lower pose of one that it is about to board, but that is not down yet; or 0."""
    world, start = self.world, graph.nodes[edge.source]
    for _ in range(LIFT_NOTICE):
        number = graph.nodes[edge.target].pose
        is_lift = graph.poses[number].classname == "func_plat" and graph.poses[number ^ 1].is_brief
        if is_lift and start.pose | 1 != number | 1 and not holds(world, graph, number):
            return number
        if edge.gait != Gait.WALK or (after := graph.next_edge(edge.target, goal)) == NONE:
            break
        edge = graph.edges[after]
    return 0


@inline
def _stand_clear(self: Entity, shaft: Box, course: Course) -> None:
    """A player in the shaft keeps the lift up, or is crushed by it."""
    middle = shaft.mins.toward(shaft.maxs, 0.5)
    if shaft.touches(self.bounds):
        head_for(self, self.origin * 2 - middle, course)
    course.gaze, course.is_waiting, course.is_free = middle - self.origin, True, True


@rule
def _is_held_up(self: Entity, graph: Graph, edge: Edge, course: Course) -> bool:
    world = self.world
    for number in (edge.pose, graph.nodes[edge.target].pose):
        if not holds(world, graph, number) and is_worth_waiting_for(world, graph, number):
            entity = entity_at(world, graph.poses[number].entity)
            if graph.poses[number].is_shot and entity.damageable:
                course.obstacle = entity.slot
            course.is_waiting = True
    course.is_waiting |= bool(swinging_door(world, graph, graph.nodes[edge.target].origin))
    return course.is_waiting


@rule
def _stride(self: Entity, graph: Graph, edge: Edge, goal: int, course: Course) -> None:
    """Straight for a node some way ahead if nothing is in between, and else node by node."""
    here, near = graph.nodes[edge.source], graph.nodes[edge.target]
    vista = _vista(self, graph, edge, goal)
    far = graph.nodes[vista if vista != NONE else _ahead(self, graph, edge, goal, LOOK_AHEAD)]
    point = far.origin
    is_uphill = vista == NONE and edge.gait != Gait.SWIM and point.z > here.origin.z + 4
    if is_uphill and not is_plain_floor(graph, edge.source, point, Footing.PERIL):
        point = near.origin  # the straight way may be too steep
    if edge.is_awkward:
        point = edge.via.with_z(near.origin.z)
    elif vista == NONE and is_walled_off(self, point):
        point = near.origin
        if is_walled_off(self, point):  # so get back on the line that is known to work
            on_line = _nearest_on_line(self.origin, here.origin, point)
            on_line += (on_line - self.origin).with_z(0).unit() * OVERSHOOT
            point = (on_line + (point - here.origin).unit() * REJOINING).with_z(point.z)
    head_for(self, point, course)
    course.gaze, course.is_free = (far.origin - self.origin).with_z(0), edge.gait == Gait.WALK
    is_run_up = graph.edges[max(graph.next_edge(edge.target, goal), 0)].gait == Gait.JUMP
    if Footing.PERIL in here.footing | near.footing and not is_run_up:
        course.velocity *= CAREFUL_SPEED / TOP_SPEED
    if edge.gait == Gait.CROUCH:
        course.up = -1
    elif edge.gait == Gait.SWIM:
        _swim(self, edge, here, near, course)
    course.is_casual = course.is_free and Footing.BRINK not in here.footing | near.footing
    _pass_bodies(self, point, course)


@inline
def _swim(self: Entity, edge: Edge, here: Node, near: Node, course: Course) -> None:
    rise = near.origin.z - self.origin.z
    if (near.origin - here.origin).with_z(0).length() < CELL / 2:
        head_for(self, near.origin, course, stops=True)
        course.gaze = ZERO  # straight up or down
    if Footing.SUBMERGED not in near.footing:
        course.up = self.water_level == WaterLevel.EYES or rise > 4
    level = near.origin.with_z(self.origin.z)
    if trace_box(self.origin, level, self.box, Mask.DEAD_PLAYER, self).fraction < 1:
        course.up = 1 if rise > 4 else -1  # over or under something
    if Footing.AFLOAT not in near.footing and rise > STEP_HEIGHT:  # it leaps out only if it faces
        course.gaze, course.must_face = edge.via - here.origin, True
        is_too_high = self.origin.z > here.origin.z + 3  # and from the right depth
        course.up = 1 if self.water_level == WaterLevel.EYES else -1 if is_too_high else 0


@inline
def _vista(self: Entity, graph: Graph, edge: Edge, goal: int) -> int:
    """A node far along the route to which it can run straight, or `NONE`."""
    if edge.gait == Gait.WALK and not edge.is_awkward:
        tried = edge.target
        for count in VISTAS:
            if (node := _ahead(self, graph, edge, goal, count)) != tried:
                tried, point = node, graph.nodes[node].origin
                is_open = is_plain_floor(graph, edge.source, point)
                if is_open and not is_walled_off(self, point, BERTH):
                    return node
    return NONE


@rule
def _ahead(self: Entity, graph: Graph, edge: Edge, goal: int, count: int) -> int:
    """The node that many edges on, or the last before a brink, a gate or a change of gait."""
    node = edge.target
    for _ in range(count - 1):
        number = graph.next_edge(node, goal)
        footing = graph.nodes[edge.source].footing | graph.nodes[node].footing
        if number == NONE or Footing.BRINK in footing:
            break
        after = graph.edges[number]
        if after.gait != edge.gait or after.is_awkward or _is_gated(self, graph, after):
            break
        rise = graph.nodes[after.target].origin.z - graph.nodes[edge.source].origin.z
        if edge.gait == Gait.SWIM and abs(rise) > STEP_HEIGHT:
            break
        node = after.target
    return node


@inline
def _is_gated(self: Entity, graph: Graph, edge: Edge) -> bool:
    world = self.world
    return not (
        holds(world, graph, edge.pose) and holds(world, graph, graph.nodes[edge.target].pose)
    )


@rule
def _pass_bodies(self: Entity, point: Vec3, course: Course) -> None:
    """Slip round a player, a monster or a barrel, on the side to which it is nearer."""
    ahead = (point - self.origin).with_z(0).unit()
    body = probe(self, self.origin + ahead * CELL).entity
    if body.solid == Solid.BOX:
        left = Vec3(-ahead.y, ahead.x, 0)
        side = -left if (body.origin - self.origin).dot(left) > 0 else left
        if probe(self, self.origin + side * 20).fraction < 1:
            side = -side
        course.velocity = (side + ahead * 0.4).unit() * course.velocity.length()


@rule
def _jump(self: Entity, graph: Graph, edge: Edge, course: Course) -> None:
    """Take off at the last moment, and back off for a run-up if it is too slow by then."""
    start, end = graph.nodes[edge.source].origin, graph.nodes[edge.target].origin
    length = (end - start).with_z(0).length()
    head_for(self, end if length > HOP_LENGTH and not edge.is_awkward else edge.via, course)
    ahead = course.velocity.unit()
    speed, can_jump = self.velocity.dot(ahead), not self.player.move.has(MoveFlag.JUMP_HELD)
    can_jump &= not self.player.move.has(MoveFlag.LANDING)
    drift = (self.velocity.with_z(0) - ahead * speed).length()
    is_ready = (
        can_jump and drift < SWERVE and speed >= (TAKE_OFF_SPEED if length > HOP_LENGTH else -20)
    )
    next_spot = self.origin + ahead * (max(speed, 0) * 0.05 + 18)
    floor = trace_box(next_spot, next_spot.raised(-2 * STEP_HEIGHT), self.box, Mask.PLAYER, self)
    is_at_brink = floor.fraction == 1 and not floor.starts_solid
    is_at_wall = probe(self, next_spot).fraction < 1
    is_due = is_at_brink or is_at_wall or (self.origin - start).dot(ahead) > -12
    lintel = self.origin.raised(clamp(end.z - self.origin.z - STEP_HEIGHT, 0, CELL))
    headroom = trace_box(self.origin, lintel, STANDING_BOX, Mask.DEAD_PLAYER, self)
    if headroom.fraction < 1 or headroom.starts_solid:
        head_for(self, start - ahead * 8, course, stops=True)
    elif (is_ready and is_due) or (is_at_wall and can_jump):
        course.up = 1
    elif is_at_brink:
        course.velocity = ahead * -TOP_SPEED
    elif is_due and length > HOP_LENGTH and self.ground and (speed < 50 or drift > SWERVE):
        gaze = course.gaze
        head_for(self, start - ahead * RUNWAY, course, stops=True)
        course.gaze = gaze


@inline
def _climb(self: Entity, graph: Graph, edge: Edge, course: Course) -> None:
    start = graph.nodes[edge.source].origin
    ahead = (edge.via - start).with_z(0).unit()
    level = start.with_z(self.origin.z)
    wall = trace_box(level, level + ahead * CELL, self.box, Mask.DEAD_PLAYER, self)
    if wall.fraction < 1 and not wall.starts_solid and wall.contents & Contents.LADDER:
        start, ahead = wall.end, -wall.normal.with_z(0).unit()  # so as not to slide off its side
    aside = (start - self.origin).with_z(0)
    aside -= ahead * aside.dot(ahead)
    course.velocity, course.gaze = (ahead * CELL + aside).unit() * TOP_SPEED, ahead
    course.up, course.must_face = 1, True


@rule
def _is_in_flight(self: Entity, graph: Graph, node: int, goal: int, course: Course) -> bool:
    """Steer on a ladder or through the air. False if it only swims, or skips down a stair."""
    if self.water_level >= WaterLevel.WAIST:
        return False
    number = _long_edge(self, graph, goal)
    if number != NONE and graph.edges[number].gait == Gait.CLIMB:
        _climb(self, graph, graph.edges[number], course)
        return True
    number = _leap(self, graph, goal) if number == NONE else number
    if number != NONE:
        _glide(self, graph, graph.edges[number], course)
    return number != NONE or self.origin.z > graph.nodes[node].origin.z + 2 * CELL


@rule
def _long_edge(self: Entity, graph: Graph, goal: int) -> int:
    """The climb or the flight on the way to the goal that it is in the middle of, if any."""
    was_thrown = self.timer and self.world.time < self.timer + 1  # a pad sets the timer
    best, least = NONE, ENDLESS
    for number in graph.long_edges:
        edge = graph.edges[number]
        if (was_thrown or edge.gait == Gait.CLIMB) and graph.next_edge(edge.source, goal) == number:
            start, end = graph.nodes[edge.source].origin, graph.nodes[edge.target].origin
            stray = _distance_from_line(self.origin, start, end)
            if edge.gait == Gait.CLIMB:
                is_on_it = stray < CELL and start.z - CELL < self.origin.z < end.z + CELL
                is_on_it &= self.velocity.z > -CAREFUL_SPEED
            else:
                is_on_it = stray < 2 * CORRIDOR and self.origin.z > min(start.z, end.z) - CELL
            if is_on_it and stray < least:
                best, least = number, stray
    return best


@inline
def _nearest_on_line(point: Vec3, start: Vec3, end: Vec3) -> Vec3:
    """As seen from above."""
    line = (end - start).with_z(0)
    return start.toward(end, clamp((point - start).dot(line) / max(line.dot(line), 1), 0, 1))


@inline
def _distance_from_line(point: Vec3, start: Vec3, end: Vec3) -> float:
    return (point - _nearest_on_line(point, start, end)).with_z(0).length()


@rule
def _leap(self: Entity, graph: Graph, goal: int) -> int:
    """The jump or the drop that it is in the middle of, found by running its arc backward."""
    gravity, best, least = max(self.world.gravity, 1), NONE, float(CORRIDOR * CORRIDOR)
    for gait, launch in ((Gait.JUMP, JUMP_SPEED), (Gait.DROP, 0)):
        seconds = (launch - self.velocity.z) / gravity
        if seconds < 0:
            continue
        start = self.origin - self.velocity.raised(gravity * seconds / 2) * seconds
        for north in range(-1, 2):
            for east in range(-1, 2):
                node = graph.first_node(start, east, north)
                while node != NONE:
                    gap, number = (
                        separation(start, graph.nodes[node].origin),
                        graph.next_edge(node, goal),
                    )
                    if gap < least and number != NONE and graph.edges[number].gait == gait:
                        best, least = number, gap
                    node = graph.nodes[node].next_in_cell
    return best


@inline
def _glide(self: Entity, graph: Graph, edge: Edge, course: Course) -> None:
    start, end = graph.nodes[edge.source].origin, graph.nodes[edge.target].origin
    push = glide(self.origin, self.velocity, end, self.world.gravity)
    is_short = (end - start).with_z(0).length() < HOP_LENGTH
    if edge.gait == Gait.JUMP and is_short and self.origin.z < end.z:  # press on against the ledge
        push = (edge.via - start).with_z(0).unit()
    course.velocity, course.gaze = push * TOP_SPEED, (end - start).with_z(0)
