"""The supertank, a boss on treads with a chaingun and rockets."""

from ...engine.geometry import Vec3, upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bullets, Rocket, Shot, at_eye
from ..ai.dying import BossDeath, blow_up, corpse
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
    Sound,
    Species,
)
from ..traces import sees

PAIN_A_SOUND = Sound("bosstank/btkpain1.wav")
PAIN_B_SOUND = Sound("bosstank/btkpain2.wav")
PAIN_C_SOUND = Sound("bosstank/btkpain3.wav")
DEATH_SOUND = Sound("bosstank/btkdeth1.wav")
SEARCH_A_SOUND = Sound("bosstank/btkunqv1.wav")
SEARCH_B_SOUND = Sound("bosstank/btkunqv2.wav")
TREADS_SOUND = Sound("bosstank/btkengn1.wav")


@rule
def _shrugs_off(self: Entity) -> bool:
    is_firing = self.world.skill >= 2 and ROCKETS.first <= self.frame <= 33
    return (self.mind.damage <= 25 and chance(self, 0.2)) or is_firing


@rule
def _burst_again(self: Entity) -> None:
    (GUN_BURST if sees(self, self.enemy) and chance(self, 0.9) else GUN_END)(self)


@rule
def _bullet_shot(self: Entity) -> None:
    """This muzzle is placed by its yaw alone."""
    angles, self.angles = self.angles, Vec3(0, self.angles.y, 0)
    GUN(self)
    self.angles = angles


GUN = Shot(Bullets(damage=6), at_eye)
ROCKET_SHOT = Shot(Rocket(speed=500), at_eye)

# fmt: off
STAND = animation(194, 253, watch)
WALK = animation(128, 145, patrol, 4, events={128: TREADS_SOUND})
RUN = animation(128, 145, hunt, 12, events={128: TREADS_SOUND})
GUN_BURST = animation(0, 5, face, events={range(6): _bullet_shot}, then=_burst_again)
GUN_END = animation(6, 19, shift, then=run)
ROCKETS = animation(20, 46, {20: face, 28: shift}, events={(27, 30, 33): ROCKET_SHOT}, then=run)
PAIN_LIGHT = animation(164, 167, shift, then=run)
PAIN_MEDIUM = animation(168, 171, shift, then=run)
PAIN_HEAVY = animation(172, 175, shift, then=run)
DIE = animation(98, 121, shift, events={121: blow_up}, then=corpse)
MUZZLES = muzzles(
    (0, 64, 30, 30, 88.5), (1, 65, 30, 30, 88.5), (2, 66, 30, 30, 88.5), (3, 67, 30, 30, 88.5),
    (4, 68, 30, 30, 88.5), (5, 69, 30, 30, 88.5), (27, 70, 16, -22.5, 91.2),
    (30, 71, 16, -33.4, 86.7), (33, 72, 16, -42.8, 83.3),
)
# fmt: on

SUPERTANK = Species(
    classname="monster_supertank",
    model="models/monsters/boss1/tris.md2",
    health=1500,
    mass=800,
    box=upright_box(64, 0, 112),
    gibs=(gibs(4, "sm_meat"), gibs(8, "sm_metal", metallic=True), gibs(1, "chest")),
    head=gibs(1, "gear", metallic=True),
    gib_sound=None,
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=by_chance({0.5: SEARCH_A_SOUND}, SEARCH_B_SOUND),
    attack=by_distance({160: GUN_BURST}, by_chance({0.3: GUN_BURST}, ROCKETS)),
    pain=Pain(
        by_damage(
            {10: together(PAIN_LIGHT, PAIN_A_SOUND), 25: together(PAIN_MEDIUM, PAIN_C_SOUND)},
            together(PAIN_HEAVY, PAIN_B_SOUND),
        ),
        shrugs_off=_shrugs_off,
    ),
    die=BossDeath(together(DEATH_SOUND, DIE)),
)
add_monster(SUPERTANK)
