"""The gladiator, whose railgun fires at where its enemy was when it began to charge."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Shot, Side, Swing, at_mark, mark_enemy, rail
from ..ai.dying import Death, corpse
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    by_distance,
    is_airborne,
    muzzles,
    together,
)
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Entity,
    Falloff,
    Hit,
    Sound,
    Species,
)

PAIN_A_SOUND = Sound("gladiator/pain.wav")
PAIN_B_SOUND = Sound("gladiator/gldpain2.wav")
DEATH_SOUND = Sound("gladiator/glddeth2.wav")
CHARGE_UP_SOUND = Sound("gladiator/railgun.wav", Channel.WEAPON)
SWING_SOUND = Sound("gladiator/melee1.wav", Channel.WEAPON)
HIT_SOUND = Sound("gladiator/melee2.wav", Channel.AUTO)
MISS_SOUND = Sound("gladiator/melee3.wav", Channel.AUTO)
IDLE_SOUND = Sound("gladiator/gldidle1.wav", falloff=Falloff.IDLE)
SEARCH_SOUND = Sound("gladiator/gldsrch1.wav")
SIGHT_SOUND = Sound("gladiator/sight.wav")

TOO_CLOSE = 112


@rule
def _pain(self: Entity, hit: Hit) -> None:
    FLINCH(self, hit)
    if self.mind.animation == PAIN and is_airborne(self):
        PAIN_AIRBORNE(self)


SHOT = Shot(rail, at_mark)
STRIKE = Swing(
    Side.LEFT, height=-4, least=20, most=24, kick=300, on_hit=HIT_SOUND, on_miss=MISS_SOUND
)

# fmt: off
STAND = animation(0, 6, watch)
WALK = animation(7, 22, patrol, (15, 7, 6, 5, 2, 0, 2, 8, 12, 8, 5, 5, 2, 2, 1, 8))
RUN = animation(23, 28, hunt, (23, 14, 14, 21, 12, 13))
CLEAVE = animation(29, 45, face, events={(33, 39): SWING_SOUND, (35, 42): STRIKE}, then=run)
SHOOT = animation(46, 54, face, events={49: SHOT}, then=run)
PAIN = animation(55, 60, shift, then=run)
PAIN_AIRBORNE = animation(83, 89, shift, then=run)
DIE = animation(61, 82, shift, then=corpse)
MUZZLES = muzzles((49, 61, 30, 18, 28))
# fmt: on

FLINCH = Pain(PAIN, cry=by_chance({0.5: PAIN_A_SOUND}, PAIN_B_SOUND))
GLADIATOR = Species(
    classname="monster_gladiator",
    model="models/monsters/gladiatr/tris.md2",
    health=400,
    mass=400,
    box=upright_box(32, -24, 64),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-175,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    idle=IDLE_SOUND,
    search=SEARCH_SOUND,
    sight=SIGHT_SOUND,
    attack=by_distance({TOO_CLOSE: None}, together(CHARGE_UP_SOUND, mark_enemy, SHOOT)),
    melee=CLEAVE,
    pain=_pain,
    die=Death(together(DEATH_SOUND, DIE)),
)
add_monster(GLADIATOR)
