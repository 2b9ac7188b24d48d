"""Finds the nodes and edges, by trying every way of leaving each node that has been found."""

from ..engine.contents import Mask
from ..engine.geometry import Box, Vec3
from ..engine.movement.footing import DUCKED_BOX, STANDING_BOX
from ..engine.movement.slide import STEP_HEIGHT
from ..engine.movement.state import WaterLevel
from ..engine.space import Solid
from ..game.state import World
from ..game.traces import trace_box, trace_line
from ..jit import Array, inline, rule
from .graph import CELL, HOP_LENGTH, NONE, RUNWAY, Footing, Gait, Graph, Node, entity_at
from .rehearsal import Attempt, Outcome, fits, rehearse

COMPASS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
DRIFTS = ((0, 0), *COMPASS)
STRIDE_SPEED, STROKE_SPEED = 250, 100
HOP_SPEED, LEAP_SPEED = 100, 260  # the second is less than a run, which leaves a margin
EASY_LEDGE, HIGHEST_LEDGE = 50, 60  # the second takes a jump and a step
LEEWAY = 6  # how far off its line a follower may be
DIVE = 48  # between nodes in water
RIDER_MARGIN = 16  # from the rim of a lift
MAX_EDGES_PER_NODE = 64
GATE_MARGIN = Vec3(4, 4, 4)


class Survey(Graph):
    """A graph in the making, whose arrays have room to spare."""

    node_count: int
    edge_count: int
    explored: int  # the nodes before this one have their edges
    flipped: Array[bool]  # for each gate, whether it is in its odd poses


@rule
def explore(world: World, survey: Survey, seeds: Array[Vec3]) -> bool:
    """Cover all that can be reached from the seeds.

    False if the arrays are too small. Given larger ones, it goes on where it stopped.
    """
    outcome = Outcome()
    for seed in seeds:
        rehearse(world, Attempt(Gait.WALK, seed, seed, 0), outcome)
        if outcome.survived:
            _node_for(world, survey, outcome, 0)
        while survey.explored < survey.node_count:
            has_room = survey.node_count + MAX_EDGES_PER_NODE < len(survey.nodes)
            if not has_room or survey.edge_count + MAX_EDGES_PER_NODE > len(survey.edges):
                return False
            _leave(world, survey, survey.nodes[survey.explored])
            survey.explored += 1
    return True


@rule
def set_gate(world: World, survey: Survey, gate: int, flipped: bool) -> None:
    survey.flipped[gate] = flipped
    for number in range(2 + flipped, len(survey.poses), 2):
        pose = survey.poses[number]
        if pose.gate == gate:
            entity = entity_at(world, pose.entity)
            entity.origin, entity.angles, entity.solid = pose.origin, pose.angles, Solid.NONE
            if pose.is_present:
                is_field = pose.classname in ("trigger_hurt", "target_laser")
                entity.solid = Solid.TRIGGER if is_field else Solid.BRUSH
            entity.link()


@rule
def _leave(world: World, survey: Survey, node: Node) -> None:
    gate = survey.poses[node.pose].gate
    node.first_edge = survey.edge_count
    if Footing.PAD in node.footing:
        _fly(world, survey, node)
        return
    if node.pose & 1:
        set_gate(world, survey, gate, True)
    for east, north in COMPASS:
        _leave_toward(world, survey, node, _neighbour(survey, node.origin, east, north))
    if Footing.AFLOAT in node.footing:
        outcome = Outcome()
        for height in (DIVE, -DIVE):
            dive = Attempt(Gait.SWIM, node.origin, node.origin.raised(height), 0)
            _try(world, survey, node, dive, outcome)
    if Footing.CARRIED in node.footing and survey.poses[node.pose].carries:
        _ride(world, survey, node)
    if node.pose:
        set_gate(world, survey, gate, False)


@inline
def _neighbour(survey: Survey, origin: Vec3, east: int, north: int) -> Vec3:
    """The middle of a cell."""
    column = int((origin.x - survey.corner.x) / CELL) + east
    row = int((origin.y - survey.corner.y) / CELL) + north
    return (survey.corner + Vec3(column + 0.5, row + 0.5, 0) * CELL).with_z(origin.z)


@rule
def _leave_toward(world: World, survey: Survey, node: Node, aim: Vec3) -> None:
    """Walk or swim. Only where that falls short, try something harder."""
    start, swims, outcome = node.origin, Footing.AFLOAT in node.footing, Outcome()
    if swims:
        _try(world, survey, node, Attempt(Gait.SWIM, start, aim, STROKE_SPEED), outcome)
    else:
        _try(world, survey, node, Attempt(Gait.WALK, start, aim, STRIDE_SPEED), outcome)
    is_harmful = not outcome.survived or outcome.in_slime or outcome.damage > 0
    if outcome.pad or outcome.gait == Gait.TELEPORT:
        node.footing |= Footing.BRINK
    elif is_harmful or outcome.end.z < start.z - 2 * STEP_HEIGHT:
        node.footing |= Footing.BRINK | Footing.PERIL if is_harmful else Footing.BRINK
        if not swims:
            _try(world, survey, node, Attempt(Gait.JUMP, start, aim, HOP_SPEED), outcome)
            _leap(world, survey, node, aim)
    elif (outcome.end - aim).with_z(0).length() > CELL / 4:
        node.footing |= Footing.WALL
        _pass_obstacle(world, survey, node, aim, outcome.met_ladder)
    elif not swims and _overhangs(world, outcome.end):
        _leap(world, survey, node, aim)


@inline
def _leap(world: World, survey: Survey, node: Node, aim: Vec3) -> None:
    """Not from the very brink, where no step would fall at the right moment."""
    if not node.footing & (Footing.OVERHANG | Footing.LOW):
        _try(world, survey, node, Attempt(Gait.JUMP, node.origin, aim, LEAP_SPEED), Outcome())


@inline
def _overhangs(world: World, origin: Vec3) -> bool:
    return trace_line(origin, origin.raised(-64), Mask.PLAYER, world.nobody).fraction == 1


@rule
def _fly(world: World, survey: Survey, pad: Node) -> None:
    """Find landings by drifting each way, and keep those that steering can make for."""
    drift, outcome = Outcome(), Outcome()
    for east, north in DRIFTS:
        aim = pad.origin + Vec3(east, north, 0)
        rehearse(world, Attempt(Gait.FLY, pad.origin, aim, 0), drift)
        if drift.survived:
            landing = Attempt(Gait.FLY, pad.origin, drift.end, 0, glides=True)
            rehearse(world, landing, outcome)
            _connect(world, survey, pad, landing, outcome, 0)


@rule
def _pass_obstacle(world: World, survey: Survey, node: Node, aim: Vec3, is_ladder: bool) -> None:
    start, outcome = node.origin, Outcome()
    is_at_surface = node.footing & (Footing.AFLOAT | Footing.SUBMERGED) == Footing.AFLOAT
    if is_ladder or is_at_surface:
        _try(world, survey, node, Attempt(Gait.CLIMB, start, aim, 0), outcome)
    if Footing.AFLOAT in node.footing:
        return
    standing = _headway(world, start, aim, STANDING_BOX, 0)
    crawling = max(
        _headway(world, start, aim, DUCKED_BOX, 0),
        _headway(world, start, aim, DUCKED_BOX, STEP_HEIGHT),
    )
    if crawling > standing or _is_near_gate(survey, start):
        _try(world, survey, node, Attempt(Gait.CROUCH, start, aim, 100), outcome)
    if _headway(world, start, aim, STANDING_BOX, HIGHEST_LEDGE) > standing or (
        _headway(world, start, aim, STANDING_BOX, 2 * STEP_HEIGHT) > standing
    ):
        _try(world, survey, node, Attempt(Gait.JUMP, start, aim, HOP_SPEED), outcome)


@rule
def _headway(world: World, start: Vec3, aim: Vec3, box: Box, height: float) -> float:
    """The share of the way that is free, that much higher or just under the ceiling."""
    top = trace_box(start, start.raised(height), box, Mask.PLAYER, world.nobody).end
    trace = trace_box(top, aim.with_z(top.z), box, Mask.PLAYER, world.nobody)
    return 0 if trace.starts_solid else trace.fraction


@inline
def _is_near_gate(survey: Survey, origin: Vec3) -> bool:
    reach = (STANDING_BOX + origin).grown(Vec3(CELL, CELL, 0))
    for number in range(2, len(survey.poses), 2):
        if survey.poses[number].sweep.touches(reach):
            return True
    return False


@rule
def _try(world: World, survey: Survey, node: Node, attempt: Attempt, outcome: Outcome) -> None:
    """With the gates as they are, which gives `outcome`, and with each nearby one flipped."""
    rehearse(world, attempt, outcome)
    other, reach = Outcome(), outcome.swept.grown(GATE_MARGIN)
    depends_on, tried = 0, survey.poses[node.pose].gate
    for number in range(2, len(survey.poses), 2):
        gate = survey.poses[number].gate
        is_new = gate not in (tried, survey.poses[node.pose].gate)
        if is_new and survey.poses[number].sweep.touches(reach):
            tried = gate
            set_gate(world, survey, gate, True)
            is_free = fits(world, attempt.start, DUCKED_BOX)
            if is_free:
                rehearse(world, attempt, other)
            is_same = other.survived == outcome.survived and (other.end - outcome.end).length() < 4
            if not (is_free and is_same):
                depends_on = number
                if is_free and not survey.poses[number + 1].is_brief:
                    _connect(world, survey, node, attempt, other, number + 1)
            set_gate(world, survey, gate, False)
    if not survey.poses[depends_on].is_brief:
        _connect(world, survey, node, attempt, outcome, depends_on)


@rule
def _ride(world: World, survey: Survey, node: Node) -> None:
    pose, other = survey.poses[node.pose], survey.poses[node.pose ^ 1]
    lift, end = entity_at(world, pose.entity), node.origin + other.origin - pose.origin
    room = lift.size * 0.5 - abs(node.origin - lift.centre())
    is_aboard = min(room.x, room.y) >= min(RIDER_MARGIN, min(lift.size.x, lift.size.y) / 4)
    path = trace_box(node.origin.raised(1), end.raised(1), STANDING_BOX, Mask.PLAYER, lift)
    if is_aboard and (path.fraction == 1 or path.slot):
        set_gate(world, survey, pose.gate, node.pose & 1 == 0)
        outcome, stay = Outcome(), Attempt(Gait.RIDE, end.raised(1), end.raised(1), 0)
        rehearse(world, stay, outcome)
        _connect(world, survey, node, stay, outcome, node.pose ^ 1)


@rule
def _connect(
    world: World, survey: Survey, node: Node, attempt: Attempt, outcome: Outcome, pose: int
) -> None:
    """Add the edge, unless an easier one leads to the same node."""
    if not outcome.survived or node.edge_count == MAX_EDGES_PER_NODE:
        return
    target = _node_for(world, survey, outcome, pose or node.pose)
    if target in (NONE, survey.explored):
        return
    end, ahead = survey.nodes[target].origin, (attempt.aim - attempt.start).with_z(0).unit()
    for number in range(node.first_edge, survey.edge_count):
        known = survey.edges[number]
        is_as_good = known.gait <= outcome.gait and not known.is_awkward
        if known.target == target and known.pose in (0, pose) and is_as_good:
            return
    edge = survey.edges[survey.edge_count]
    survey.edge_count += 1
    node.edge_count += 1
    edge.source, edge.target, edge.gait = survey.explored, target, outcome.gait
    edge.pose, edge.damage, edge.via = pose, outcome.damage, attempt.aim + ahead * CELL
    if edge.gait == Gait.DROP:
        edge.via = outcome.brink + ahead * 10
    elif edge.gait == Gait.TELEPORT:
        edge.via = outcome.brink
    elif edge.gait == Gait.FLY:
        edge.via = node.origin
    edge.length = ((edge.via if edge.gait == Gait.TELEPORT else end) - node.origin).length()
    edge.is_awkward = not outcome.pad and _is_awkward(world, attempt, outcome, end)


@rule
def _is_awkward(world: World, attempt: Attempt, outcome: Outcome, end: Vec3) -> bool:
    """A follower heads straight for the node, from about where this attempt began."""
    start, ahead = attempt.start, (attempt.aim - attempt.start).with_z(0).unit()
    is_off_line = abs((end - start).cross(ahead).z) > CELL / 2
    if outcome.gait == Gait.JUMP:
        if is_off_line or end.z > start.z + EASY_LEDGE:
            return True
        return (end - start).with_z(0).length() > HOP_LENGTH and not _has_runway(
            world, start, ahead
        )
    if outcome.gait == Gait.CLIMB:
        return is_off_line
    if outcome.gait > Gait.SWIM:
        return outcome.gait == Gait.DROP and abs((outcome.brink - start).cross(ahead).z) > CELL / 4
    if (end - attempt.aim).length() < CELL / 4 and (outcome.end - attempt.aim).length() < CELL / 4:
        return False
    if outcome.gait != Gait.SWIM and end.z > start.z + STEP_HEIGHT:  # it may be a steep slope
        if outcome.ticks_aloft > 1:
            return True
        for aside in (-LEEWAY, LEEWAY):
            beside = start + Vec3(-ahead.y, ahead.x, 0) * aside
            if fits(world, beside, DUCKED_BOX) and not _gets_there(
                world, outcome.gait, beside, end
            ):
                return True
    return not _gets_there(world, outcome.gait, start, end)


@inline
def _has_runway(world: World, start: Vec3, ahead: Vec3) -> bool:
    """Level floor behind, on which to gather speed."""
    check, behind = Outcome(), start - ahead * RUNWAY
    rehearse(world, Attempt(Gait.WALK, start, behind, 0), check)
    return check.survived and (check.end - behind).length() < 6


@rule
def _gets_there(world: World, gait: Gait, start: Vec3, end: Vec3) -> bool:
    check = Outcome()
    rehearse(world, Attempt(gait, start, end, 0), check)
    return check.survived and (check.end - end).times(Vec3(1, 1, 0.5)).length() <= CELL / 3


@rule
def _node_for(world: World, survey: Survey, outcome: Outcome, pose: int) -> int:
    """The node where an attempt ended, which may be new. `pose` is what the attempt relied on."""
    end = _middle_of_pad(world, outcome) if outcome.pad else outcome.end
    if (cell := survey.cell_at(end)) == NONE:
        return NONE
    swims = outcome.water_level >= WaterLevel.WAIST
    number = survey.cells[cell]
    while number != NONE:
        node = survey.nodes[number]
        is_there = not node.pose or survey.flipped[survey.poses[node.pose].gate] == node.pose & 1
        reach = DIVE * 0.6 if swims and Footing.AFLOAT in node.footing else STEP_HEIGHT
        is_alike = (outcome.water_level == WaterLevel.EYES) == (Footing.SUBMERGED in node.footing)
        is_alike &= (outcome.pad != 0) == (Footing.PAD in node.footing)
        if is_there and is_alike and abs(node.origin.z - end.z) <= reach:
            return number
        number = node.next_in_cell
    node = survey.nodes[survey.node_count]
    node.origin, node.footing = end, _footing(world, outcome)
    node.next_in_cell, survey.cells[cell] = survey.cells[cell], survey.node_count
    survey.node_count += 1
    if outcome.pad:
        node.footing = Footing.PAD | Footing.BRINK
    else:
        _note_pose(world, survey, node, outcome.ground, pose)
    return survey.node_count - 1


@inline
def _middle_of_pad(world: World, outcome: Outcome) -> Vec3:
    """As low as a player can be in it. If there is no room there, where it was touched."""
    pad = world.entities[outcome.pad]
    top = pad.centre().with_z(pad.centre().z - STANDING_BOX.mins.z + STEP_HEIGHT)
    bottom = top.with_z(pad.bounds.mins.z - STANDING_BOX.maxs.z + STEP_HEIGHT)
    trace = trace_box(top, bottom, STANDING_BOX, Mask.PLAYER, world.nobody)
    return outcome.end if trace.starts_solid else trace.end


@inline
def _footing(world: World, outcome: Outcome) -> Footing:
    end, footing = outcome.end, Footing(0)
    if not fits(world, end, STANDING_BOX):
        footing |= Footing.LOW
    if outcome.in_slime:
        footing |= Footing.SLIME
    if outcome.water_level == WaterLevel.EYES:
        footing |= Footing.SUBMERGED
    if outcome.water_level >= WaterLevel.WAIST:
        footing |= Footing.AFLOAT
    elif _overhangs(world, end):
        footing |= Footing.OVERHANG
    return footing


@inline
def _note_pose(world: World, survey: Survey, node: Node, ground: int, pose: int) -> None:
    """A node depends on what it stands on, or else on the gate that would be in its place."""
    for number in range(2, len(survey.poses), 2):
        if entity_at(world, survey.poses[number].entity).slot == ground:
            node.pose = number + survey.flipped[survey.poses[number].gate]
            node.footing |= Footing.CARRIED
            return
    if pose & 1:
        gate, outcome = survey.poses[pose].gate, Outcome()
        set_gate(world, survey, gate, False)
        rehearse(world, Attempt(Gait.WALK, node.origin, node.origin, 0), outcome)
        is_squeezed = Footing.LOW not in node.footing and not fits(world, node.origin, STANDING_BOX)
        if is_squeezed or not outcome.survived or (outcome.end - node.origin).length() > 4:
            node.pose = pose
        set_gate(world, survey, gate, True)
