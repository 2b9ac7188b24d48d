"""A friendly marine who follows a script of `target_actor` points once he is used.

Quirk: his frame numbers were made for another model than the one he wears.
"""

from ...engine.geometry import Vec3, upright_box
from ...engine.space import Solid
from ...jit import inline, rule
from ..ai.arrival import add_monster, spawn_monster
from ..ai.attacks import Bullets, Shot, trailing
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand, stand_until, stands_ground, walk
from ..ai.steering import face, hunt, patrol, shift, swivel, watch
from ..ai.vocabulary import Pain, animation, chance, hold, muzzles, one_of, together
from ..ai.walking import bearing_of, snap_to, want_to_face
from ..classes import entity_class
from ..combat.gibs import gibs
from ..entities.fields import launch
from ..entities.waypoints import CORNER_BOX
from ..firing import fire_path_target
from ..report import sound, tell
from ..slots import free, pick_target, take_direction
from ..state import NEVER, Channel, Contact, Entity, Species, Urge

JUMP, SHOOT_ONLY, ATTACK, HOLD, BRUTAL = 1, 2, 4, 16, 32  # spawnflags of a point
TAUNTS = ("Watch it", "#$@*&", "Idiot", "Check your targets")


@rule
def _set_up(self: Entity) -> None:
    health = self.health
    if not (self.targetname and self.target):
        free(self)
        return
    spawn_monster(self)
    if self.in_use:
        self.health = self.max_health = health or self.health
        self.use = _start_script


@rule
def _start_script(self: Entity, user: Entity, activator: Entity) -> None:
    self.mind.goal = self.mind.waypoint = point = pick_target(self.world, self.target)
    self.target = ""
    if point.classname == "target_actor":
        snap_to(self, bearing_of(self, point.origin))
        walk(self)
    else:
        stand_until(self, NEVER)


@rule
def _stand(self: Entity) -> None:
    STAND(self)
    if self.world.time < 1:
        self.frame = STAND.first + self.world.roll() % len(STAND.frames)


@rule
def _run(self: Entity) -> None:
    if not self.enemy and self.world.time < self.pain_until:
        (walk if self.mind.waypoint else stand)(self)
    elif stands_ground(self):
        stand(self)
    else:
        RUN(self)


@rule
def _attack(self: Entity) -> None:
    SHOOT(self)
    self.mind.pause_until = self.world.after((10 + (self.world.roll() & 15)) * 0.1)


@rule
def _complain(self: Entity) -> None:
    attacker = self.mind.attacker
    if attacker.player and chance(self, 0.4):
        want_to_face(self, attacker.origin)
        (GESTURE if chance(self, 0.5) else JEER)(self)
        tell(attacker, "Marine: {subject}!", TAUNTS[self.world.roll() % len(TAUNTS)])
    else:
        FLINCH(self)


@rule
def _aim(self: Entity, muzzle: Vec3) -> Vec3:
    enemy = self.enemy
    if not enemy or enemy.health > 0:
        return trailing(self, muzzle)
    return (enemy.bounds.mins.raised(enemy.size.z / 2) - muzzle).unit()


@entity_class("target_actor")
def script_point(self: Entity) -> None:
    """target, pathtarget, message; for a jump, angle, speed (200) and height (200)."""
    self.box, self.solid, self.hidden, self.touch = CORNER_BOX, Solid.TRIGGER, True, _follow_script
    if self.has(JUMP):
        self.angles = self.angles.with_y(self.angles.y or 360)
        leap = take_direction(self) * (self.speed or 200)
        self.direction = leap.with_z(self.world.keys.height or 200)
    self.link()


@rule
def _follow_script(point: Entity, actor: Entity, contact: Contact) -> None:
    world, mind = point.world, actor.mind
    if mind.waypoint != point or actor.enemy:
        return
    mind.goal = mind.waypoint = world.nobody
    if point.message:
        tell(world.worldspawn, "Marine: {subject}", point.message)
    if point.has(JUMP):
        if actor.ground:
            sound(actor, "player/male/jump1.wav", Channel.VOICE)
        launch(actor, point.direction)
    if not point.has(SHOOT_ONLY):
        if point.has(ATTACK):
            _pick_fight(point, actor)
        else:
            fire_path_target(point, actor)
    mind.waypoint = pick_target(world, point.target)
    mind.goal = mind.goal or mind.waypoint
    if not mind.waypoint and not actor.enemy:
        stand_until(actor, world.after(NEVER))
    elif mind.goal == mind.waypoint:
        want_to_face(actor, mind.waypoint.origin)


@inline
def _pick_fight(point: Entity, actor: Entity) -> None:
    actor.enemy = pick_target(point.world, point.pathtarget)
    if not actor.enemy:
        return
    actor.mind.goal = actor.enemy
    if point.has(BRUTAL):
        actor.mind.urges |= Urge.MERCILESS
    if point.has(HOLD):
        actor.mind.urges |= Urge.STANDING_GROUND
    run(actor)


BURST_SHOT = together(Shot(Bullets(damage=3), _aim), hold)

# fmt: off
STAND = animation(128, 167, watch)
WALK = animation(251, 258, patrol, (0, 6, 10, 3, 2, 7, 10, 1))
RUN = animation(93, 98, hunt, (4, 15, 15, 8, 20, 15))
SHOOT = animation(0, 3, face, (-2, -2, 3, 2), events={0: BURST_SHOT}, then=run)
PAIN_A = animation(74, 76, shift, (-5, 4, 1), then=run)
PAIN_B = animation(77, 79, shift, (-4, 4), then=run)
PAIN_C = animation(80, 82, shift, (-1, 1), then=run)
GESTURE = animation(39, 52, swivel, then=run)
JEER = animation(234, 250, swivel, then=run)
DIE_SHORT = animation(4, 10, shift, (0, 0, -13, 14, 3, -2, 1), then=corpse)
DIE_LONG = animation(11, 23, shift, (0, 7, -6, -5, 1, 0, -1, -2, -1, -9, -13, -13), then=corpse)
MUZZLES = muzzles((0, 63, 18.4, 7.4, 9.6))
# fmt: on

FLINCH = one_of(PAIN_A, PAIN_B, PAIN_C)
ACTOR = Species(
    classname="misc_actor",
    model="players/male/tris.md2",
    health=100,
    mass=200,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    friendly=True,
    gib_health=-80,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    gib_sound=None,
    muzzles=MUZZLES,
    first_pose=STAND,
    stand=_stand,
    walk=WALK,
    run=_run,
    attack=_attack,
    pain=Pain(flinch=None, cry=_complain),
    die=Death(one_of(DIE_SHORT, DIE_LONG)),
)
add_monster(ACTOR, _set_up)
