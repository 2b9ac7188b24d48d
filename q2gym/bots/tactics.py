"""How a bot moves in a fight, and how it gets free when it is stuck."""

from ..engine.contents import Mask
from ..engine.geometry import ONE, ZERO, Vec3
from ..engine.movement.gaits import TOP_SPEED
from ..engine.movement.grid import from_grid
from ..engine.space import gather
from ..game.state import Brain, Entity
from ..game.traces import trace_box, trace_line
from ..jit import inline, rule
from .arsenal import BLAST, CLOSE, FAR, held_gun
from .floors import TREACHEROUS, is_plain_floor, probe
from .gates import holds
from .goals import shun
from .graph import CELL, NONE, Footing, Gait, Graph
from .senses import head_of
from .skills import is_expert, roll, signed, skill_of
from .steering import Course, head_for

ARMS_LENGTH = 260  # from a monster, which may charge
MIGHTY, RESPECT = 700, 450  # a monster's health, and how far to keep from such a one
TOO_NEAR, TOO_FAR = 0.75, 1.3  # times the best range
ELBOW_ROOM = 110
DRIFTING = 40  # a sideways speed
SIDESTEP_FRAMES = 4, 12  # the least and the most
LINGERING, PATIENCE, ESCAPE_FRAMES = 40, 12, 4  # units, and frames
WAITING_PATIENCE = 100
MATCH_PATIENCE, MATCH_WAITING_PATIENCE = 9, 10  # in deathmatch, to stand about is to be shot


@rule
def duel(
    self: Entity, graph: Graph, brain: Brain, node: int, enemy: Entity, course: Course
) -> None:
    """Circle the enemy at the range that suits the weapon, along edges that are safe."""
    skill, way, frame = skill_of(brain), (enemy.origin - self.origin).with_z(0), self.world.frame
    ahead = way.unit()
    left, ratio = Vec3(-ahead.y, ahead.x, 0), way.length() / _best_range(self, enemy)
    if enemy.is_monster and (is_expert(brain) or enemy.max_health >= MIGHTY):
        # To keep on the same way outruns rockets, and is easier to imitate than dice are.
        brain.sidestep = -1 if self.velocity.dot(left) < -DRIFTING else 1
    elif frame >= brain.sidestep_until:
        least, most = SIDESTEP_FRAMES
        brain.sidestep = -brain.sidestep or (1 if roll(brain) & 1 else -1)
        brain.sidestep_until = frame + least + roll(brain) % (most - least)
    room = probe(self, self.origin + left * ELBOW_ROOM).fraction
    if enemy.player and room + probe(self, self.origin - left * ELBOW_ROOM).fraction < 1:
        return  # with nowhere to dodge, it is safer on its way
    advance = 1 if ratio > TOO_FAR else -1 if ratio < TOO_NEAR else 0
    left *= brain.sidestep if skill.strafes else 0
    drift = ahead * advance + (_away_from_explosives(self) if skill.is_prudent else ZERO)
    for side in (1, -1):
        direction = drift + left * side
        if (step := _safe_step(self, graph, node, direction)) != NONE:
            point = self.origin + direction.unit() * (1.5 * CELL)
            if not is_plain_floor(graph, node, point) or probe(self, point).fraction < 1:
                point = graph.nodes[step].origin
            if _overlooks(self, point, enemy):
                head_for(self, point, course)
                course.velocity *= skill.pace
                course.up, brain.sidestep = 0, brain.sidestep * side
                return
    if enemy.is_monster and ratio < TOO_FAR and self.ground:
        course.velocity = ZERO


@inline
def _overlooks(self: Entity, origin: Vec3, enemy: Entity) -> bool:
    """Whether it would still have its shot from there."""
    eye = origin.raised(self.view_height)
    return trace_line(eye, head_of(enemy), Mask.SOLID, self).fraction == 1


@rule
def _away_from_explosives(self: Entity) -> Vec3:
    """Barrels, and grenades that are rolling about."""
    space, away = self.world.space, ZERO
    found = gather(space, self.bounds.grown(ONE * BLAST), triggers=False)
    while found.body:
        thing = self.world.entities[found.body.slot]
        if thing.classname in ("misc_explobox", "grenade", "hgrenade"):
            way = (self.origin - thing.origin).with_z(0)
            away += way.unit() * (4 * max(1 - way.length() / (1.3 * BLAST), 0))
        found = found.advanced(space)
    return away


@inline
def _best_range(self: Entity, enemy: Entity) -> float:
    gun = held_gun(self)
    best = CLOSE * 0.7 if gun.close > gun.middle else FAR if gun.far > gun.middle else CLOSE * 1.5
    if enemy.is_monster:
        return max(best, RESPECT if enemy.max_health >= MIGHTY else ARMS_LENGTH)
    return best


@rule
def _safe_step(self: Entity, graph: Graph, number: int, direction: Vec3) -> int:
    """The neighbour that lies most nearly that way, or `NONE`."""
    node, best, most = graph.nodes[number], NONE, 0.3
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = graph.edges[index]
        target = graph.nodes[edge.target]
        is_safe = not target.footing & TREACHEROUS and target.region == node.region
        if edge.gait == Gait.WALK and is_safe:
            fit = (target.origin - node.origin).with_z(0).unit().dot(direction.unit())
            fit -= 0.2 if Footing.WALL in target.footing else 0
            if fit > most and holds(self.world, graph, edge.pose):
                best, most = edge.target, fit
    return best


@rule
def get_free(self: Entity, graph: Graph, brain: Brain, node: int, course: Course) -> None:
    """If it has lingered too long, give up the goal and dash off somewhere else."""
    frame = self.world.frame
    if not brain.anchored_at or (self.origin - brain.anchor).length() > LINGERING:
        brain.anchor, brain.anchored_at = self.origin, frame
    if frame > brain.anchored_at + _patience(self, course):
        brain.escape = Vec3(signed(brain), signed(brain), 0).unit()
        if Footing.PERIL in graph.nodes[node].footing:
            step = _safe_step(self, graph, node, brain.escape)
            brain.escape = ZERO if step == NONE else graph.nodes[step].origin - self.origin
        brain.anchored_at, brain.escape_until = frame, frame + ESCAPE_FRAMES
        brain.goal_until = 0
        shun(self, brain)
    if frame < brain.escape_until:
        course.velocity = brain.escape.with_z(0).unit() * TOP_SPEED
        course.up = 1 if frame == brain.escape_until - 2 else 0
    elif _is_snagged(self, course):
        _wriggle(self, brain, course)


@inline
def _patience(self: Entity, course: Course) -> int:
    if self.world.deathmatch and self.ground.slot == 0:  # not on a lift
        return MATCH_WAITING_PATIENCE if course.is_waiting else MATCH_PATIENCE
    return WAITING_PATIENCE if course.is_waiting else PATIENCE


@inline
def _is_snagged(self: Entity, course: Course) -> bool:
    """It pushed in the last step, got nowhere, and is about to push into the same thing."""
    move, ahead = self.player.move, course.velocity.unit()
    has_pushed = move.command.forward != 0 or move.command.side != 0
    is_undone = (move.origin - from_grid(move.grid_origin)).length() > 1
    if has_pushed and is_undone and self.ground.velocity == ZERO:
        return True  # the move ended in a sliver of wall and was undone, but it keeps its speed
    slow = course.velocity.length() / 2 if self.world.frame % 16 < 2 else 30
    if not has_pushed or course.must_face or course.up > 0 or self.velocity.length() > slow:
        return False
    trace = trace_box(self.origin, self.origin + ahead * 4, self.box, Mask.PLAYER, self)
    return trace.fraction < 1


@inline
def _wriggle(self: Entity, brain: Brain, course: Course) -> None:
    """Sidestep, jump or duck."""
    trick, ahead = (self.world.frame // 3 + roll(brain) % 2) % 4, course.velocity
    if trick & 1 and not self.ground and not self.water_level:  # wedged on a slope
        course.velocity = -ahead
    elif trick & 1:
        course.up = trick - 2
    else:
        course.velocity = Vec3(-ahead.y, ahead.x, 0) * (trick - 1)
