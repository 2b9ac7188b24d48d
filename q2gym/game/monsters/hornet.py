"""The hornet, a flying boss with two chainguns and four rocket tubes."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bullets, Rocket, Shot, at_eye, trailing
from ..ai.dying import BossDeath, blow_up, corpse
from ..ai.fighting import DecideAsBoss
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    by_damage,
    by_distance,
    chance,
    muzzles,
    together,
)
from ..combat.gibs import gibs
from ..state import (
    Entity,
    Falloff,
    Flag,
    Sound,
    Species,
)
from ..traces import faces

PAIN_A_SOUND = Sound("bosshovr/bhvpain1.wav", falloff=Falloff.NONE)
PAIN_B_SOUND = Sound("bosshovr/bhvpain2.wav", falloff=Falloff.NONE)
PAIN_C_SOUND = Sound("bosshovr/bhvpain3.wav", falloff=Falloff.NONE)
DEATH_SOUND = Sound("bosshovr/bhvdeth1.wav", falloff=Falloff.NONE)
SEARCH_SOUND = Sound("bosshovr/bhvunqv1.wav", falloff=Falloff.NONE)


@rule
def _burst_again(self: Entity) -> None:
    (GUN_BURST if faces(self, self.enemy.origin) and chance(self, 0.7) else GUN_END)(self)


TWIN_SHOT = Shot(Bullets(damage=6), trailing)
SALVO = Shot(Rocket(speed=500), at_eye)

# fmt: off
STAND = animation(0, 20, watch)
WALK = animation(50, 69, patrol, 8)
RUN = animation(50, 69, hunt, 8)
GUN_BURST = animation(79, 84, face, 1, events={range(79, 84): TWIN_SHOT, 84: _burst_again})
GUN_START = animation(70, 78, face, 1, events={78: GUN_BURST})
GUN_END = animation(85, 88, face, 1, then=run)
ROCKETS = animation(
    89, 109, {89: face, 101: shift, 102: face},
    (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -20, 1, 1, 1, 1, 1, 1, 1, 1), events={101: SALVO},
    then=run,
)
PAIN_SHORT = animation(128, 131, shift, then=run)
PAIN_LONG = animation(110, 127, shift, then=run)
DIE = animation(132, 180, shift, events={180: blow_up}, then=corpse)
MUZZLES = muzzles(
    (79, 73, 32, -40, 70), (79, 133, 32, 40, 70), (80, 73, 32, -40, 70), (80, 133, 32, 40, 70),
    (81, 73, 32, -40, 70), (81, 133, 32, 40, 70), (82, 73, 32, -40, 70), (82, 133, 32, 40, 70),
    (83, 73, 32, -40, 70), (83, 133, 32, 40, 70), (101, 78, 22, 16, 10), (101, 79, 22, 8, 10),
    (101, 80, 22, -8, 10), (101, 81, 22, -16, 10),
)
# fmt: on

HORNET = Species(
    classname="monster_boss2",
    model="models/monsters/boss2/tris.md2",
    health=2000,
    mass=1000,
    box=upright_box(56, 0, 80),
    flags=Flag.FLIES | Flag.LASER_IMMUNE,
    yaw_speed=10,
    loop_sound="bosshovr/bhvengn1.wav",
    gibs=(gibs(4, "sm_meat"), gibs(8, "sm_metal", metallic=True), gibs(1, "chest")),
    head=gibs(1, "gear", metallic=True),
    gib_sound=None,
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=by_chance({0.5: SEARCH_SOUND}),
    decide=DecideAsBoss(near=0.8, mid=0.8),
    attack=by_distance({125: GUN_START}, by_chance({0.6: GUN_START}, ROCKETS)),
    pain=Pain(
        flinch=None,  # it flinches as part of its cry, and so on every skill
        cry=by_damage(
            {9: together(PAIN_SHORT, PAIN_C_SOUND), 29: together(PAIN_SHORT, PAIN_A_SOUND)},
            together(PAIN_LONG, PAIN_B_SOUND),
        ),
    ),
    die=BossDeath(together(DEATH_SOUND, DIE)),
)
add_monster(HORNET)
