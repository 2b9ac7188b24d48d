"""The barracuda shark."""

from ...engine.geometry import upright_box
from ..ai.arrival import add_monster
from ..ai.attacks import Side, Swing
from ..ai.dying import Death, corpse
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Pain, animation, one_of, together
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Flag,
    Sound,
    Species,
)

PAIN_A_SOUND = Sound("flipper/flppain1.wav")
PAIN_B_SOUND = Sound("flipper/flppain2.wav")
DEATH_SOUND = Sound("flipper/flpdeth1.wav")
CHOMP_SOUND = Sound("flipper/flpatck1.wav", Channel.WEAPON)
SIGHT_SOUND = Sound("flipper/flpsght1.wav")

STRIKE = Swing(Side.CENTRE, height=0, least=5, most=5, kick=0)

# fmt: off
STAND = animation(41, 41, watch)
WALK = animation(41, 64, patrol, 4)
RUN = animation(70, 93, hunt, 24)
RUN_START = animation(65, 70, hunt, 8, then=RUN)
RUN_WAKE = animation(41, 45, hunt, 8, events={45: RUN_START})
BITE = animation(0, 19, face, events={0: CHOMP_SOUND, (13, 18): STRIKE}, then=RUN_START)
PAIN_A = animation(99, 103, shift, then=RUN_START)
PAIN_B = animation(94, 98, shift, then=RUN_START)
DIE = animation(104, 159, shift, then=corpse)
# fmt: on

FLIPPER = Species(
    classname="monster_flipper",
    model="models/monsters/flipper/tris.md2",
    health=50,
    mass=100,
    box=upright_box(16, 0, 32),
    corpse_box=upright_box(16, -24, -8),
    flags=Flag.SWIMS,
    yaw_speed=10,
    view_height=10,
    gib_health=-30,
    gibs=(gibs(2, "bone"), gibs(2, "sm_meat")),
    head=gibs(1, "sm_meat"),
    stand=STAND,
    walk=WALK,
    run=RUN_WAKE,
    sight=SIGHT_SOUND,
    melee=BITE,
    pain=Pain(one_of(together(PAIN_B, PAIN_B_SOUND), together(PAIN_A, PAIN_A_SOUND))),
    die=Death(together(DEATH_SOUND, DIE)),
)
add_monster(FLIPPER)
