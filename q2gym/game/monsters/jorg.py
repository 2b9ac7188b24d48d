"""Jorg, the walking machine that the Makron rides until it is destroyed."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bfg, Bullets, Shot, at_eye, trailing
from ..ai.dying import BossDeath, blow_up
from ..ai.fighting import DecideAsBoss
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Pain, Run, animation, by_chance, by_damage, chance, muzzles, together
from ..combat.gibs import gibs
from ..slots import allot
from ..state import Channel, Entity, Hit, Sound, Species
from ..traces import sees
from .makron import arrive

PAIN_A_SOUND = Sound("boss3/bs3pain1.wav")
PAIN_B_SOUND = Sound("boss3/bs3pain2.wav")
PAIN_C_SOUND = Sound("boss3/bs3pain3.wav")
DEATH_SOUND = Sound("boss3/bs3deth1.wav")
GUN_START_SOUND = Sound("boss3/bs3atck1.wav")
BFG_SOUND = Sound("boss3/bs3atck2.wav")
SEARCH_A_SOUND = Sound("boss3/bs3srch1.wav")
SEARCH_B_SOUND = Sound("boss3/bs3srch2.wav")
SEARCH_C_SOUND = Sound("boss3/bs3srch3.wav")
IDLE_SOUND = Sound("boss3/bs3idle1.wav")
STEP_LEFT_SOUND = Sound("boss3/step1.wav", Channel.BODY)
STEP_RIGHT_SOUND = Sound("boss3/step2.wav", Channel.BODY)


@rule
def _spin_up(self: Entity) -> None:
    self.loop_sound = "boss3/w_loop.wav"


@rule
def _spin_down(self: Entity) -> None:
    self.loop_sound = ""


@rule
def _pain(self: Entity, hit: Hit) -> None:
    _spin_down(self)
    FLINCH(self, hit)


@rule
def _shrugs_off(self: Entity) -> bool:
    frame = self.frame
    is_starting = frame <= GUN_START.last or BFG.first <= frame <= 25
    is_firing = GUN_BURST.first <= frame <= GUN_BURST.last
    return (
        (self.mind.damage <= 40 and chance(self, 0.6))
        or (is_starting and chance(self, 0.005))
        or (is_firing and chance(self, 0.00005))
    )


@rule
def _burst_again(self: Entity) -> None:
    if sees(self, self.enemy) and chance(self, 0.9):
        GUN_BURST(self)
    else:
        _spin_down(self)
        GUN_END(self)


@rule
def _eject_rider(self: Entity) -> None:
    """Its `target` fires a second time, at the Makron's death."""
    rider = allot(self.world)
    rider.origin, rider.target = self.origin, self.target
    rider.schedule(arrive, 0.8)


TWIN_SHOT = Shot(Bullets(damage=6), trailing)
BFG_SHOT = together(BFG_SOUND, Shot(Bfg(radius=200), at_eye))

# fmt: off
STAND = animation(
    112, 162, watch,
    (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
     0, 19, 11, 0, 0, 6, 9, 0, 0, 0, 0, 0, 0, 0, -2, -17, 0, -12, -14),
    events={112: IDLE_SOUND, (146, 159): STEP_LEFT_SOUND, (150, 162): STEP_RIGHT_SOUND},
)
WALK = animation(168, 181, patrol, (17, 0, 0, 0, 12, 8, 10, 33, 0, 0, 0, 9, 9, 9))
RUN = animation(
    168, 181, hunt, (17, 0, 0, 0, 12, 8, 10, 33, 0, 0, 0, 9, 9, 9),
    events={168: STEP_LEFT_SOUND, 175: STEP_RIGHT_SOUND},
)
GUN_BURST = animation(8, 13, face, events={range(8, 14): TWIN_SHOT}, then=_burst_again)
GUN_START = animation(0, 7, face, then=GUN_BURST)
GUN_END = animation(14, 17, shift, then=run)
BFG = animation(18, 30, {18: face, 25: shift}, events={24: BFG_SHOT}, then=run)
PAIN_LIGHT = animation(81, 83, shift, then=run)
PAIN_MEDIUM = animation(84, 86, shift, then=run)
PAIN_HEAVY = animation(
    87, 111, shift,
    (-28, -6, -3, -9, 0, 0, 0, 0, -7, 1, -11, -4, 0, 0, 10, 11, 0, 10, 3, 10, 7, 17),
    events={(89, 107): STEP_LEFT_SOUND, (91, 111): STEP_RIGHT_SOUND}, then=run,
)
DIE = animation(31, 80, shift, events={79: _eject_rider, 80: blow_up})
MUZZLES = muzzles(
    (8, 120, 78.5, -47.1, 96), (8, 126, 78.5, 46.7, 96), (9, 120, 78.5, -47.1, 96),
    (9, 126, 78.5, 46.7, 96), (10, 120, 78.5, -47.1, 96), (10, 126, 78.5, 46.7, 96),
    (11, 120, 78.5, -47.1, 96), (11, 126, 78.5, 46.7, 96), (12, 120, 78.5, -47.1, 96),
    (12, 126, 78.5, 46.7, 96), (13, 120, 78.5, -47.1, 96), (13, 126, 78.5, 46.7, 96),
    (24, 132, 6.3, -9, 111.2),
)
# fmt: on

FLINCH = Pain(
    by_damage(
        {50: together(PAIN_LIGHT, PAIN_A_SOUND), 100: together(PAIN_MEDIUM, PAIN_B_SOUND)},
        by_chance({0.3: together(PAIN_HEAVY, PAIN_C_SOUND)}),
    ),
    shrugs_off=_shrugs_off,
)
JORG = Species(
    classname="monster_jorg",
    model="models/monsters/boss3/rider/tris.md2",
    second_model="models/monsters/boss3/jorg/tris.md2",
    health=3000,
    mass=1000,
    box=upright_box(80, 0, 140),
    gibs=(gibs(4, "sm_meat"), gibs(8, "sm_metal", metallic=True), gibs(1, "chest")),
    head=gibs(1, "gear", metallic=True),
    gib_sound=None,
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=by_chance({0.3: SEARCH_A_SOUND, 0.6: SEARCH_B_SOUND}, SEARCH_C_SOUND),
    decide=DecideAsBoss(near=0.4, mid=0.2),
    attack=by_chance(
        {0.75: together(GUN_START_SOUND, _spin_up, GUN_START)}, together(BFG_SOUND, BFG)
    ),
    pain=_pain,
    die=BossDeath(together(DEATH_SOUND, _spin_down, DIE)),
)
add_monster(JORG)
