"""The mutant, which leaps at its enemy from any distance."""

from dataclasses import replace

from ...engine.geometry import upright_box
from ...jit import double, rule
from ..ai.arrival import add_monster
from ..ai.attacks import (
    Side,
    Swing,
)
from ..ai.dying import Death, corpse_with_flies
from ..ai.reactions import run, stand
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    at_melee_range,
    by_chance,
    chance,
    is_eager,
    one_of,
    show_wounds,
    together,
)
from ..combat.damage import hurt
from ..combat.gibs import gibs
from ..physics.floors import has_footing
from ..state import (
    Attack,
    Cause,
    Channel,
    Contact,
    Entity,
    Falloff,
    Hit,
    Sound,
    Species,
    Urge,
)

MISS_SOUND = Sound("mutant/mutatck1.wav", Channel.WEAPON)
HIT_LEFT_SOUND = Sound("mutant/mutatck2.wav", Channel.WEAPON)
HIT_RIGHT_SOUND = Sound("mutant/mutatck3.wav", Channel.WEAPON)
DEATH_SOUND = Sound("mutant/mutdeth1.wav")
IDLE_SOUND = Sound("mutant/mutidle1.wav", falloff=Falloff.IDLE)
PAIN_A_SOUND = Sound("mutant/mutpain1.wav")
PAIN_B_SOUND = Sound("mutant/mutpain2.wav")
SIGHT_SOUND = Sound("mutant/mutsght1.wav")
SEARCH_SOUND = Sound("mutant/mutsrch1.wav")
STEP_A_SOUND = Sound("mutant/step1.wav")
STEP_B_SOUND = Sound("mutant/step2.wav")
STEP_C_SOUND = Sound("mutant/step3.wav")
LAND_SOUND = Sound("mutant/thud1.wav", Channel.WEAPON)

LEAP_SPEED, LEAP_RISE, HARMFUL_SPEED = 600, 250, 400
SHORTEST_LEAP = 100
CROUCH_FRAME, AIRBORNE_FRAME = 1, 4


@rule
def _decide(self: Entity) -> bool:
    enemy = self.enemy
    if enemy.health <= 0:
        return False
    if at_melee_range(self):
        self.mind.attack = Attack.MELEE
        return True
    bottom, height = double(enemy.bounds.mins.z), double(enemy.size.z)
    if self.bounds.mins.z > bottom + 0.75 * height or self.bounds.maxs.z < bottom + 0.25 * height:
        return False
    distance = (self.origin - enemy.origin).with_z(0).length()
    if distance < SHORTEST_LEAP or (distance > SHORTEST_LEAP and chance(self, 0.9)):
        return False
    self.mind.attack = Attack.RANGED
    return True


@rule
def _scratch_again(self: Entity) -> None:
    if chance(self, 0.75):
        self.mind.jump_to = 116


@rule
def _claws_again(self: Entity) -> None:
    if is_eager(self):
        self.mind.jump_to = CLAWS.first


@rule
def _spring(self: Entity) -> None:
    SIGHT_SOUND(self)
    self.origin = self.origin.raised(1)
    self.velocity = (self.basis().forward * LEAP_SPEED).with_z(LEAP_RISE)
    self.leave_ground()
    self.mind.urges |= Urge.DUCKED  # so that it feels no pain
    self.mind.attack_after, self.touch = self.world.after(3), _collide


@rule
def _await_ground(self: Entity) -> None:
    mind = self.mind
    if self.ground:
        LAND_SOUND(self)
        mind.attack_after = 0
        mind.urges &= ~Urge.DUCKED
    else:
        mind.jump_to = CROUCH_FRAME if self.world.time > mind.attack_after else AIRBORNE_FRAME


@rule
def _collide(self: Entity, other: Entity, contact: Contact) -> None:
    if self.health <= 0:
        self.touch = None
        return
    if other.damageable and self.velocity.length() > HARMFUL_SPEED:
        velocity, heading = self.velocity, self.velocity.unit()
        damage, point = int(40 + 10 * self.world.uniform()), self.origin + heading * self.box.maxs.x
        self.velocity = heading  # quirk: the hit normalises it, though a slide mostly undoes that
        hurt(other, Hit(self, self, Cause.UNKNOWN, damage, point, damage, velocity, heading))
    if has_footing(self):
        self.touch = None
    elif self.ground:  # on a brink, so leap again
        self.touch, self.mind.jump_to = None, CROUCH_FRAME


FOOTFALL = one_of(STEP_B_SOUND, STEP_C_SOUND, STEP_A_SOUND)
STRIKE_LEFT = Swing(
    Side.LEFT, height=8, least=10, most=14, kick=100, on_hit=HIT_LEFT_SOUND, on_miss=MISS_SOUND
)
STRIKE_RIGHT = replace(STRIKE_LEFT, side=Side.RIGHT, on_hit=HIT_RIGHT_SOUND)

# fmt: off
STAND = animation(62, 112, watch)
FIDGET = animation(113, 125, watch, events={119: _scratch_again}, then=stand)
WALK = animation(130, 141, patrol, (3, 1, 5, 10, 13, 10, 0, 5, 6, 16, 15, 6))
WALK_START = animation(126, 129, patrol, (5, 5, -2, 1), then=WALK)
RUN = animation(56, 61, hunt, (40, 40, 24, 5, 17, 10), events={(57, 59): FOOTFALL})
CLAWS = animation(
    8, 14, face, events={10: STRIKE_LEFT, 13: STRIKE_RIGHT, 14: _claws_again}, then=run,
)
LEAP = animation(
    0, 7, face, (0, 17, 15, 15, 15, 0, 3), events={2: _spring, 4: _await_ground}, then=run,
)
PAIN_SHORT = animation(34, 38, shift, (4, -3, -8, 2, 5), then=run)
PAIN_MEDIUM = animation(39, 44, shift, (-24, 11, 5, -2, 6, 4), then=run)
PAIN_LONG = animation(45, 55, shift, (-22, 3, 3, 2, 1, 1, 6, 3, 2, 0, 1), then=run)
DIE_A = animation(15, 23, shift, then=corpse_with_flies)
DIE_B = animation(24, 33, shift, then=corpse_with_flies)
# fmt: on

MUTANT = Species(
    classname="monster_mutant",
    model="models/monsters/mutant/tris.md2",
    health=300,
    mass=300,
    box=upright_box(32, -24, 48),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-120,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    stand=STAND,
    walk=WALK_START,
    run=Run(STAND, RUN),
    idle=together(FIDGET, IDLE_SOUND),
    search=SEARCH_SOUND,
    sight=SIGHT_SOUND,
    decide=_decide,
    attack=LEAP,
    melee=CLAWS,
    pain=Pain(
        by_chance(
            {0.33: together(PAIN_SHORT, PAIN_A_SOUND), 0.66: together(PAIN_MEDIUM, PAIN_B_SOUND)},
            together(PAIN_LONG, PAIN_A_SOUND),
        )
    ),
    die=Death(together(DEATH_SOUND, show_wounds, by_chance({0.5: DIE_A}, DIE_B))),
)
add_monster(MUTANT)
