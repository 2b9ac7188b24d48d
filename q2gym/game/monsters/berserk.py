"""The berserker, who has a spike for one hand and a club for the other."""

from ...engine.geometry import upright_box
from ..ai.arrival import add_monster
from ..ai.attacks import Side, Swing
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Fidget, Pain, Run, animation, by_chance, by_damage, one_of, together
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Falloff,
    Sound,
    Species,
)

PAIN_SOUND = Sound("berserk/berpain2.wav")
DEATH_SOUND = Sound("berserk/berdeth2.wav")
IDLE_SOUND = Sound("berserk/beridle1.wav", Channel.WEAPON, Falloff.IDLE)
SWING_SOUND = Sound("berserk/attack.wav", Channel.WEAPON)
SEARCH_SOUND = Sound("berserk/bersrch1.wav")
SIGHT_SOUND = Sound("berserk/sight.wav")

SPIKE_STRIKE = Swing(Side.CENTRE, height=-24, least=15, most=20, kick=400)
CLUB_STRIKE = Swing(Side.LEFT, height=-4, least=5, most=10, kick=400)

# fmt: off
FIDGET = animation(5, 24, watch, then=stand)
STAND = animation(0, 4, watch, events={0: Fidget(0.15, together(FIDGET, IDLE_SOUND))})
WALK = animation(25, 35, patrol, (9.1, 6.3, 4.9, 6.7, 6, 8.2, 7.2, 6.1, 4.9, 4.7, 4.7))
RUN = animation(36, 41, hunt, (21, 11, 21, 25, 18, 19))
SPIKE = animation(76, 83, face, events={78: SWING_SOUND, 79: SPIKE_STRIKE}, then=run)
CLUB = animation(84, 95, face, events={88: SWING_SOUND, 92: CLUB_STRIKE}, then=run)
PAIN_SHORT = animation(199, 202, shift, then=run)
PAIN_LONG = animation(203, 222, shift, then=run)
DIE_LONG = animation(223, 235, shift, then=corpse)
DIE_SHORT = animation(236, 243, shift, then=corpse)
# fmt: on

BERSERK = Species(
    classname="monster_berserk",
    model="models/monsters/berserk/tris.md2",
    health=240,
    mass=250,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-60,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=SEARCH_SOUND,
    sight=SIGHT_SOUND,
    melee=one_of(SPIKE, CLUB),
    pain=Pain(by_damage({19: PAIN_SHORT}, by_chance({0.5: PAIN_SHORT}, PAIN_LONG)), cry=PAIN_SOUND),
    die=Death(together(DEATH_SOUND, by_damage({49: DIE_SHORT}, DIE_LONG))),
)
add_monster(BERSERK)
