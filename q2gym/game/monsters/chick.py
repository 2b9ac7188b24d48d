"""The iron maiden, who has a rocket launcher for one arm and claws on the other."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Rocket, Shot, Side, Swing, at_eye
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Dodge,
    Fidget,
    Pain,
    Run,
    animation,
    at_melee_range,
    by_chance,
    by_damage,
    chance,
    crouch,
    has_target,
    hold,
    muzzles,
    one_of,
    together,
    uncrouch,
)
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Entity,
    Falloff,
    Sound,
    Species,
)

ARM_SOUND = Sound("chick/chkatck1.wav")
SWING_SOUND = Sound("chick/chkatck3.wav", Channel.WEAPON)
RELOAD_SOUND = Sound("chick/chkatck5.wav")
DEATH_A_SOUND = Sound("chick/chkdeth1.wav")
DEATH_B_SOUND = Sound("chick/chkdeth2.wav")
IDLE_A_SOUND = Sound("chick/chkidle1.wav", falloff=Falloff.IDLE)
IDLE_B_SOUND = Sound("chick/chkidle2.wav", falloff=Falloff.IDLE)
PAIN_A_SOUND = Sound("chick/chkpain1.wav")
PAIN_B_SOUND = Sound("chick/chkpain2.wav")
PAIN_C_SOUND = Sound("chick/chkpain3.wav")
SIGHT_SOUND = Sound("chick/chksght1.wav")


@rule
def _rocket_again(self: Entity) -> None:
    again = not at_melee_range(self) and has_target(self) and chance(self, 0.6)
    (ROCKET if again else ROCKET_END)(self)


@rule
def _slash_again(self: Entity) -> None:
    again = self.enemy.health > 0 and at_melee_range(self) and chance(self, 0.9)
    (SLASH if again else SLASH_END)(self)


IDLE_VOICE = by_chance({0.5: IDLE_A_SOUND}, IDLE_B_SOUND)
SHOT = Shot(Rocket(speed=500), at_eye)
STRIKE = together(SWING_SOUND, Swing(Side.LEFT, height=10, least=10, most=15, kick=100))

# fmt: off
FIDGET = animation(151, 180, watch, events={159: IDLE_VOICE}, then=stand)
STAND = animation(121, 150, watch, events={150: Fidget(0.3, FIDGET)})
WALK = animation(191, 200, patrol, (6, 8, 13, 5, 7, 4, 11, 5, 9, 7))
RUN_START = animation(181, 190, hunt, (1, 0, 0, -1, -1, 0, 1, 3, 6, 3), then=run)
RUN = animation(191, 200, hunt, (6, 8, 13, 5, 7, 4, 11, 5, 9, 7))
ROCKET = animation(
    13, 26, face, (19, -6, -5, -2, -7, 0, 1, 10, 4, 5, 6, 6, 4, 3),
    events={13: SHOT, 20: RELOAD_SOUND, 26: _rocket_again},
)
ROCKET_START = animation(
    0, 12, face, (0, 0, 0, 4, 0, -3, 3, 5, 7), events={0: ARM_SOUND, 12: ROCKET},
)
ROCKET_END = animation(27, 31, face, (-3, 0, -6, -4, -2), then=run)
SLASH = animation(
    35, 43, face, (1, 7, -7, 1, -1, 1, 0, 1, -2), events={36: STRIKE, 43: _slash_again},
)
SLASH_START = animation(32, 34, face, (1, 8, 3), then=SLASH)
SLASH_END = animation(44, 47, face, (-6, -1, -6), then=run)
DUCK = animation(
    83, 89, shift, (0, 1, 4, -4, -5, 3, 1), events={83: crouch, 85: hold, 87: uncrouch}, then=run,
)
PAIN_LIGHT = animation(90, 94, shift, then=run)
PAIN_MEDIUM = animation(95, 99, shift, then=run)
PAIN_HEAVY = animation(
    100, 120, shift, (0, 0, -6, 3, 11, 3, 0, 0, 4, 1, 0, -3, -4, 5, 7, -2, 3, -5, -2, -8, 2),
    then=run,
)
DIE_SHORT = animation(48, 59, shift, (0, 0, -7, 4, 11), then=corpse)
DIE_LONG = animation(
    60, 82, shift, (-6, 0, -1, -5, 0, -1, -2, 1, 10, 2, 3, 1, 2, 0, 3, 3, 1, -3, -5, 4, 15, 14, 1),
    then=corpse,
)
MUZZLES = muzzles((13, 57, 24.8, -9, 39))
# fmt: on

CHICK = Species(
    classname="monster_chick",
    model="models/monsters/bitch/tris.md2",
    health=175,
    mass=200,
    box=upright_box(16, 0, 56),
    corpse_box=upright_box(16, 0, 16),
    gib_health=-70,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN, lead_in=RUN_START, moving=(WALK,)),
    sight=SIGHT_SOUND,
    attack=ROCKET_START,
    melee=SLASH_START,
    dodge=Dodge(DUCK),
    pain=Pain(
        by_damage({10: PAIN_LIGHT, 25: PAIN_MEDIUM}, PAIN_HEAVY),
        cry=by_chance({0.33: PAIN_A_SOUND, 0.66: PAIN_B_SOUND}, PAIN_C_SOUND),
    ),
    die=Death(one_of(together(DIE_SHORT, DEATH_A_SOUND), together(DIE_LONG, DEATH_B_SOUND))),
)
add_monster(CHICK)
