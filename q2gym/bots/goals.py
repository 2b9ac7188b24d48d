"""Where a bot goes next: for air, an item, an enemy, an errand, or just somewhere."""

from ..engine.movement.state import WaterLevel
from ..engine.space import Solid
from ..game.state import Brain, Entity, ItemId, World
from ..jit import inline, rule
from .arsenal import USUAL_RANGE, best_gun
from .errands import agenda_at
from .gates import node_near
from .graph import ENDLESS, NONE, Footing, Graph, Purpose, entity_at
from .senses import hears
from .skills import is_expert, roll, skill_of
from .wants import best_item, some_place

SWIM_SPEED = 120  # allowing for corners
SPARE_BREATH = 0.5  # seconds
RETHINK_FRAMES, WHIM_FRAMES = 10, 150
SHUN_FRAMES = 150
ARRIVED, STRAYED = 80, 300
HURT = 45  # health
# The least appeal for which an item is worth going for.
WHILE_IDLE, WHILE_HUNTING = 0.012, 0.07
# Now and then it ignores items, so that one which it cannot get does not hold it for ever.
FORAGING_FRAMES, CYCLE_FRAMES = 800, 900
STANDING_FRAMES, FIGHT_CYCLE_FRAMES = 270, 300  # the same for a monster that it cannot hurt
HAUNT, HAUNTING_FRAMES = 220, 55  # after so long within that distance, it grows restless
ELSEWHERE, RESTLESS_FRAMES = 900, 40  # and for so long it makes for a place that far off
HUNTING_FRAMES = 180  # and for one that it hears but cannot find
THREATENING = 450  # a monster's distance


@rule
def choose_goal(self: Entity, graph: Graph, brain: Brain, node: int) -> int:
    """`NONE` if no goal can be reached."""
    world, air = self.world, len(graph.goals) - 1
    if graph.errand_count:
        brain.goal = _on_the_way_out(self, graph, brain, node)
    elif _has_outstayed(self, brain):
        brain.goal = _elsewhere(self, graph, brain, node)
        brain.goal_until = brain.restless_until = world.frame + RESTLESS_FRAMES
    elif _is_time_to_rethink(self, brain) or _is_spent(self, graph, brain, node):
        brain.goal = _on_the_prowl(self, graph, brain, node)
        brain.goal_until = world.frame + RETHINK_FRAMES
    if self.water_level == WaterLevel.EYES and graph.distance(node, air) < ENDLESS:
        lungs = (self.air_until - world.time - SPARE_BREATH) * SWIM_SPEED
        if brain.goal == NONE or _length_of_dive(graph, node, brain.goal) > lungs:
            shun(self, brain)
            return air
    return brain.goal


@inline
def shun(self: Entity, brain: Brain) -> None:
    """Give up the goal for a while."""
    brain.shunned, brain.shunned_until = brain.goal, self.world.frame + SHUN_FRAMES
    brain.clue_until = brain.taste = 0


@rule
def _length_of_dive(graph: Graph, node: int, goal: int) -> float:
    """Along the route to the goal, up to the next breath."""
    length = 0.0
    while Footing.SUBMERGED in graph.nodes[node].footing:
        if (number := graph.next_edge(node, goal)) == NONE:
            return length + graph.distance(node, len(graph.goals) - 1)
        length, node = length + graph.edges[number].length, graph.edges[number].target
    return length


@rule
def wants_to_stand_and_fight(
    self: Entity, graph: Graph, brain: Brain, enemy: Entity, goal: int
) -> bool:
    """Otherwise it shoots on its way."""
    if goal == NONE:
        return True
    purpose, distance = graph.goals[goal].purpose, (enemy.origin - self.origin).length()
    if purpose == Purpose.ITEM:
        item = entity_at(self.world, graph.goals[goal].entity).item
        if item.index == ItemId.HEALTH and self.health < HURT and skill_of(brain).is_prudent:
            return False
        if item.weapon and best_gun(self, USUAL_RANGE).item == ItemId.BLASTER:
            return False
    if enemy.is_monster and graph.errand_count:
        is_patient = self.world.frame % FIGHT_CYCLE_FRAMES < STANDING_FRAMES
        is_quarry = entity_at(self.world, graph.goals[goal].entity) == enemy
        return is_patient or is_quarry or distance < THREATENING / 3
    return distance < 2 * THREATENING and self.world.frame >= brain.restless_until


@inline
def is_foraging(world: World) -> bool:
    return world.frame % CYCLE_FRAMES < FORAGING_FRAMES


@inline
def _on_the_way_out(self: Entity, graph: Graph, brain: Brain, node: int) -> int:
    world = self.world
    item = best_item(self, graph, brain, node, 0) if is_foraging(world) else NONE
    if item != NONE:
        return item
    errand = agenda_at(self, graph, node).errand
    if errand != NONE and graph.goals[errand].purpose == Purpose.KILL:
        quarry = entity_at(world, graph.goals[errand].entity)
        has_strayed = (quarry.origin - graph.goals[errand].point).length() > STRAYED
        is_hunting = world.frame % FIGHT_CYCLE_FRAMES < HUNTING_FRAMES
        if has_strayed and is_hunting and quarry.enemy and hears(self, quarry):
            place = graph.nodes[node_near(world, graph, quarry.origin)].landmark
            if place != NONE and graph.distance(node, place) < ENDLESS:
                return place
    if errand == NONE or graph.distance(node, errand) == ENDLESS:
        return some_place(self, graph, brain, node)
    return errand


@inline
def _on_the_prowl(self: Entity, graph: Graph, brain: Brain, node: int) -> int:
    world, trail = self.world, NONE
    is_bot = not is_expert(brain)
    if is_bot and (not brain.taste or roll(brain) % (WHIM_FRAMES // RETHINK_FRAMES) == 0):
        brain.taste = 1 + roll(brain)
    is_fit = self.health >= HURT or not skill_of(brain).is_prudent
    if world.frame < brain.clue_until and is_fit:
        trail = graph.nodes[node_near(world, graph, brain.clue)].landmark
        is_cut_off = trail == NONE or graph.distance(node, trail) == ENDLESS
        if is_cut_off or graph.distance(node, trail) < ARRIVED:
            trail, brain.clue_until = NONE, 0
        elif graph.nodes[graph.goals[trail].node].region > graph.nodes[node].region:
            trail = NONE
    item = best_item(self, graph, brain, node, WHILE_IDLE if trail == NONE else WHILE_HUNTING)
    if item != NONE or trail != NONE:
        return trail if item == NONE else item
    place = some_place(self, graph, brain, node)
    if is_bot and place != NONE and graph.distance(node, place) < ARRIVED:
        brain.taste = 1 + roll(brain)
        return some_place(self, graph, brain, node)
    return place


@inline
def _has_outstayed(self: Entity, brain: Brain) -> bool:
    """This ends stalemates, and dithering between goals."""
    frame = self.world.frame
    has_left = not brain.haunted_at or (self.origin - brain.haunt).length() > HAUNT
    if has_left or frame > brain.haunted_at + HAUNTING_FRAMES:
        brain.haunt, brain.haunted_at = self.origin, frame
        return not has_left
    return False


@inline
def _elsewhere(self: Entity, graph: Graph, brain: Brain, node: int) -> int:
    shun(self, brain)
    place = NONE
    for _ in range(8):
        brain.taste = 1 + roll(brain)
        place = some_place(self, graph, brain, node)
        if place == NONE or graph.distance(node, place) > ELSEWHERE:
            break
    return place


@inline
def _is_time_to_rethink(self: Entity, brain: Brain) -> bool:
    """Not in the middle of a jump or a climb."""
    is_aloft = not self.ground and not self.water_level and brain.goal_until > 0
    return self.world.frame >= brain.goal_until and not is_aloft


@inline
def _is_spent(self: Entity, graph: Graph, brain: Brain, node: int) -> bool:
    if brain.goal == NONE or brain.goal >= len(graph.goals):
        return True
    goal, distance = graph.goals[brain.goal], graph.distance(node, brain.goal)
    if goal.purpose == Purpose.ITEM:
        return distance == ENDLESS or entity_at(self.world, goal.entity).solid != Solid.TRIGGER
    return not ARRIVED <= distance < ENDLESS
