"""The gunner, who has a chaingun and lobs grenades straight ahead."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bullets, Shot, ahead, grenade, trailing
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
    Entity,
    Falloff,
    Sound,
    Species,
    Urge,
)

DEATH_SOUND = Sound("gunner/death1.wav")
PAIN_A_SOUND = Sound("gunner/gunpain2.wav")
PAIN_B_SOUND = Sound("gunner/gunpain1.wav")
IDLE_SOUND = Sound("gunner/gunidle1.wav", falloff=Falloff.IDLE)
GUN_OPEN_SOUND = Sound("gunner/gunatck1.wav", falloff=Falloff.IDLE)
SEARCH_SOUND = Sound("gunner/gunsrch1.wav")
SIGHT_SOUND = Sound("gunner/sight1.wav")


@rule
def _attack(self: Entity) -> None:
    (GRENADES if not at_melee_range(self) and chance(self, 0.5) else GUN_OPEN)(self)


@rule
def _burst_again(self: Entity) -> None:
    (GUN_BURST if has_target(self) and chance(self, 0.5) else GUN_CLOSE)(self)


@rule
def _crouch_and_lob(self: Entity) -> None:
    if Urge.DUCKED not in self.mind.urges and self.world.skill >= 2 and not chance(self, 0.5):
        LOB(self)
    crouch(self)


SHOT = Shot(Bullets(damage=3), trailing)
LOB = Shot(grenade, ahead)

# fmt: off
FIDGET = animation(30, 69, watch, events={37: IDLE_SOUND}, then=stand)
STAND = animation(0, 29, watch, events={(9, 19, 29): Fidget(0.05, FIDGET)})
WALK = animation(76, 88, patrol, (0, 3, 4, 5, 7, 2, 6, 4, 2, 7, 5, 7, 4))
RUN = animation(94, 101, hunt, (26, 9, 9, 9, 15, 10, 13, 6))
PAIN_SHORT = animation(185, 189, shift, (-3, 1, 1, 0, 1), then=run)
PAIN_MEDIUM = animation(177, 184, shift, (-2, 11, 6, 2, -1, -7, -2, -7), then=run)
PAIN_LONG = animation(
    159, 176, shift, (2, 0, -5, 3, -1, 0, 0, 0, 0, 1, 1, 2, 1, 0, -2, -2), then=run,
)
DUCK = animation(
    201, 208, shift, (1, 1, 1, 0, -1, -1, 0, -1),
    events={201: _crouch_and_lob, 203: hold, 207: uncrouch}, then=run,
)
GUN_BURST = animation(144, 151, face, events={range(144, 152): SHOT}, then=_burst_again)
GUN_OPEN = animation(137, 143, face, events={137: GUN_OPEN_SOUND}, then=GUN_BURST)
GUN_CLOSE = animation(152, 158, face, then=run)
GRENADES = animation(108, 128, face, events={(112, 115, 118, 121): LOB}, then=run)
DIE = animation(190, 200, shift, (0, 0, 0, -7, -3, -5, 8, 6), then=corpse)
MUZZLES = muzzles(
    (112, 53, 5.29, -19.32, 8.395), (115, 54, 5.29, -19.32, 8.395), (118, 55, 5.29, -19.32, 8.395),
    (121, 56, 5.29, -19.32, 8.395), (144, 45, 34.615, 4.485, 22.54),
    (145, 46, 33.465, 2.875, 23.805), (146, 47, 32.43, 2.875, 25.53), (147, 48, 32.43, 4.14, 25.3),
    (148, 49, 30.935, 2.3, 26.91), (149, 50, 30.475, 0.69, 23.92), (150, 51, 30.935, 0.575, 24.725),
    (151, 52, 33.35, 2.76, 22.425), (201, 56, 5.29, -19.32, 8.395),
)
# fmt: on

GUNNER = Species(
    classname="monster_gunner",
    model="models/monsters/gunner/tris.md2",
    health=175,
    mass=200,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    stride=1.15,
    gib_health=-70,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=SEARCH_SOUND,
    sight=SIGHT_SOUND,
    attack=_attack,
    dodge=Dodge(DUCK),
    pain=Pain(
        by_damage({10: PAIN_SHORT, 25: PAIN_MEDIUM}, PAIN_LONG),
        cry=one_of(PAIN_B_SOUND, PAIN_A_SOUND),
    ),
    die=Death(together(DEATH_SOUND, DIE)),
)
add_monster(GUNNER)
