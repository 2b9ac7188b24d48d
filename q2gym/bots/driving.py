"""A bot's step, and the expert, which is the best bot with nothing remembered."""

from ..engine.geometry import ZERO, Vec3
from ..game.players.controls import Control, make_choices, write_commands
from ..game.slots import Players
from ..game.state import Brain, Button, Entity, Flag, ItemId, Memory, World
from ..game.stepping import Input
from ..jit import Array, Scratch, inline, rule
from .arsenal import USUAL_RANGE, aim_point, best_gun
from .gates import locate
from .goals import choose_goal, is_foraging, wants_to_stand_and_fight
from .graph import NONE, Graph, Purpose, entity_at
from .hands import look_along, move, shoot_at
from .senses import CLUE_FRAMES, TRACKING_FRAMES, can_hit, listen, spot_enemy
from .skills import BEST, signed, skill_of
from .steering import Course, follow, head_for
from .tactics import duel, get_free
from .wants import dropped_item

WHIM_FRAMES = 8  # for which the expert's dice fall the same way
AIM_DRIFT = 0.5  # the share of a bot's aim error that is new in each step


class _Keys(Control, Scratch):
    """A control on the stack."""


@rule
def drive_bots(world: World, graph: Graph, inputs: Array[Input]) -> None:
    """Fill in the input of each player who is a bot. Call it just before `play_step`."""
    control = _Keys()
    for player in Players(world):
        brain = player.player.brain
        if brain.skill:
            if not brain.random_state:
                brain.random_state = world.random_state * 0x2545F4914F6CDD1D + (player.slot << 40)
            if player.health <= 0 or brain.map_name != world.map_name:
                _forget(brain)
                brain.map_name = world.map_name
            _decide(player, graph, brain, control)
            make_choices(player, control)
            write_commands(player, control, inputs[player.slot - 1])


@rule
def advise(player: Entity, graph: Graph, control: Control) -> None:
    """Write what the best bot would do in the player's place. The world is not changed."""
    brain = Brain()
    brain.skill, brain.random_state = BEST, (player.world.frame // WHIM_FRAMES) * 64
    _decide(player, graph, brain, control)


@inline
def _forget(memory: Memory) -> None:
    memory.clear()


@rule
def _decide(self: Entity, graph: Graph, brain: Brain, control: Control) -> None:
    world, course = self.world, Course()
    control.clear()
    if self.health <= 0 or world.ended_at:  # only a fresh press respawns
        control.attack = self.health <= 0 and Button.ATTACK not in self.player.buttons
        return
    enemy, node, goal = _watch(self, brain), locate(self, graph), NONE
    if node != NONE:
        goal = choose_goal(self, graph, brain, node)
        course.is_free = goal == NONE
        if goal != NONE:
            follow(self, graph, node, goal, course)
        if enemy and course.is_free and wants_to_stand_and_fight(self, graph, brain, enemy, goal):
            duel(self, graph, brain, node, enemy, course)
        elif course.is_free and is_foraging(world):
            loot = dropped_item(self)
            if loot:
                head_for(self, loot.origin, course)
        get_free(self, graph, brain, node, course)
    target = enemy or _thing_to_shoot(self, graph, goal, course)
    if course.must_face or not target:
        is_lurking = brain.enemy and world.frame < brain.seen_at + TRACKING_FRAMES
        gaze = brain.clue - self.origin if is_lurking and not course.must_face else course.gaze
        look_along(self, brain, course, gaze, control)
    elif enemy:
        point = aim_point(self, enemy, skill_of(brain))
        shoot_at(self, brain, course, point, enemy.box.maxs.x, control)
    else:
        shoot_at(self, brain, course, _solid_part(self, target, course.gaze), 4, control)
    move(self, course, control)
    _equip(self, brain, target, control)


@inline
def _watch(self: Entity, brain: Brain) -> Entity:
    """The enemy to which it has had time to react, if any."""
    world, skill, enemy = self.world, skill_of(brain), spot_enemy(self, brain)
    if not enemy:
        if world.deathmatch:
            listen(self, brain)
        return enemy
    if enemy.slot != brain.enemy or world.frame >= brain.seen_at + TRACKING_FRAMES:
        brain.enemy, brain.sighted_at = enemy.slot, world.frame
    brain.seen_at, brain.clue, brain.clue_until = (
        world.frame,
        enemy.origin,
        world.frame + CLUE_FRAMES,
    )
    if skill.aim_error:
        error = Vec3(signed(brain) * 0.6, signed(brain), 0) * (skill.aim_error * 1.7)
        brain.aim_error = brain.aim_error.toward(error, AIM_DRIFT)
    return enemy if world.frame >= brain.sighted_at + skill.reaction else world.nobody


@inline
def _thing_to_shoot(self: Entity, graph: Graph, goal: int, course: Course) -> Entity:
    """A pane in the way, or the button that is its errand."""
    world = self.world
    if course.obstacle:
        return world.entities[course.obstacle]
    if goal != NONE and graph.goals[goal].purpose == Purpose.SHOOT:
        button = entity_at(world, graph.goals[goal].entity)
        if (button.centre() - self.origin).length() < 700 and can_hit(
            self, button, button.centre()
        ):
            course.velocity, course.is_waiting = ZERO, True
            return button
    return world.nobody


@inline
def _solid_part(self: Entity, thing: Entity, ahead: Vec3) -> Vec3:
    """A point on it that a shot would reach. Its middle may be hollow, or hidden."""
    middle, nearest = thing.centre(), self.eye().clamped(thing.bounds.mins, thing.bounds.maxs)
    if can_hit(self, thing, middle):
        return middle
    beyond = self.origin + ahead.unit() * 200
    return beyond if can_hit(self, thing, beyond) else nearest.toward(middle, 0.3)


@inline
def _equip(self: Entity, brain: Brain, target: Entity, control: Control) -> None:
    player, distance = self.player, float(USUAL_RANGE)
    inventory, frame = player.carried.inventory, self.world.frame
    if target and (skill_of(brain).is_prudent or not target.is_creature()):
        distance = (target.centre() - self.origin).length()
    wanted = best_gun(self, distance).item
    if wanted != (player.pending_weapon or player.carried.weapon).index:
        control.weapon = wanted
    has_quad = inventory[ItemId.QUAD_DAMAGE] > 0 and player.quad_until <= frame
    has_shield = inventory[ItemId.INVULNERABILITY] > 0 and player.invulnerable_until <= frame
    has_armor = inventory[ItemId.POWER_SHIELD] + inventory[ItemId.POWER_SCREEN] > 0
    has_armor &= inventory[ItemId.CELLS] > 0 and Flag.POWER_ARMOR not in self.flags
    control.use = has_armor or (target.is_creature() and (has_quad or has_shield))
