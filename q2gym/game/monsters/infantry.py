"""The enforcer, who fires bursts from a machine gun and may spray one as he dies."""

from ...engine.angles import basis_of
from ...engine.geometry import Vec3, upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bullets, Shot, Side, Swing, trailing
from ..ai.dying import Death, corpse_with_flies
from ..ai.reactions import run, stand
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Dodge,
    Pain,
    Run,
    animation,
    at_melee_range,
    crouch,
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

PAIN_A_SOUND = Sound("infantry/infpain1.wav")
PAIN_B_SOUND = Sound("infantry/infpain2.wav")
DEATH_A_SOUND = Sound("infantry/infdeth1.wav")
DEATH_B_SOUND = Sound("infantry/infdeth2.wav")
COCK_SOUND = Sound("infantry/infatck3.wav", Channel.WEAPON)
SWING_SOUND = Sound("infantry/infatck2.wav", Channel.WEAPON)
HIT_SOUND = Sound("infantry/melee2.wav", Channel.WEAPON)
SIGHT_SOUND = Sound("infantry/infsght1.wav", Channel.BODY)
IDLE_SOUND = Sound("infantry/infidle1.wav", falloff=Falloff.IDLE)

GUN = Bullets(damage=3)
# The pitch and yaw of each dying shot.
SPRAY = (
    (0, 5), (10, 15), (20, 25), (25, 35), (30, 40), (30, 45),
    (25, 50), (20, 40), (15, 35), (40, 35), (70, 35), (90, 35),
)  # fmt: skip
FIRST_SPRAY_FRAME = 155


@rule
def _attack(self: Entity) -> None:
    (PUNCH if at_melee_range(self) else SHOOT)(self)


@rule
def _ready_burst(self: Entity) -> None:
    COCK_SOUND(self)
    self.mind.pause_until = self.world.after((10 + (self.world.roll() & 15)) * 0.1)


@rule
def _wildly(self: Entity, muzzle: Vec3) -> Vec3:
    pitch, yaw = SPRAY[self.frame - FIRST_SPRAY_FRAME]
    return basis_of(self.angles - Vec3(pitch, yaw, 0)).forward


BURST_SHOT = together(Shot(GUN, trailing), hold)
DYING_SHOT = Shot(GUN, _wildly)
STRIKE = Swing(Side.CENTRE, height=0, least=5, most=9, kick=50, on_hit=HIT_SOUND)

# fmt: off
STAND = animation(50, 71, watch)
FIDGET = animation(
    1, 49, watch,
    (1, 0, 1, 3, 6, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, -2, 1, 1, 1, -1, 0, 0, -1,
     0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, -1, -1, 0, -3, -2, -3, -3, -2),
    then=stand,
)
WALK = animation(74, 85, patrol, (5, 4, 4, 5, 4, 5, 6, 4, 4, 4, 4, 5))
RUN = animation(92, 99, hunt, (10, 20, 5, 7, 30, 35, 2, 6))
PAIN_A = animation(100, 109, shift, (-3, -2, -1, -2, -1, 1, -1, 1, 6, 2), then=run)
PAIN_B = animation(110, 119, shift, (-3, -3, 0, -1, -2, 0, 0, 2, 5, 2), then=run)
DUCK = animation(
    120, 124, shift, (-2, -5, 3, 4), events={120: crouch, 121: hold, 123: uncrouch}, then=run,
)
SHOOT = animation(
    184, 198, face, (4, -1, -1, 0, -1, 1, 1, 2, -2, -3, 1, 5, -1, -2, -3),
    events={187: _ready_burst, 194: BURST_SHOT}, then=run,
)
PUNCH = animation(
    199, 206, face, (3, 6, 0, 8, 5, 8, 6, 3), events={201: SWING_SOUND, 204: STRIKE}, then=run,
)
DIE_STAGGER = animation(
    125, 144, shift, (-4, 0, 0, -1, -4, 0, 0, 0, -1, 3, 1, 1, -2, 2, 2, 9, 9, 5, -3, -3),
    then=corpse_with_flies,
)
DIE_FIRING = animation(
    145, 169, shift,
    (0, 1, 5, -1, 0, 1, 1, 4, 3, 0, -2, -2, -3, -1, -2, 0, 2, 2, 3, -10, -7, -8, -6, 4),
    events={range(155, 167): DYING_SHOT}, then=corpse_with_flies,
)
DIE_QUICK = animation(170, 178, shift, (0, 0, 0, -6, -11, -3, -11), then=corpse_with_flies)
MUZZLES = muzzles(
    (155, 27, 18.2, 7.5, 15.4), (156, 28, 17.2, 10.3, 17.9), (157, 29, 17, 12.8, 20.1),
    (158, 30, 15.1, 14.1, 21.8), (159, 31, 11.8, 17.2, 23.1), (160, 32, 11.4, 20.2, 21),
    (161, 33, 9, 23, 18.9), (162, 34, 13.9, 18.6, 17.7), (163, 35, 15.4, 15.6, 15.8),
    (164, 36, 10.2, 15.2, 25.1), (165, 37, -1.9, 15.1, 28.2), (166, 38, -12.4, 13, 20.2),
    (194, 26, 26.6, 7.1, 13.1),
)
# fmt: on

INFANTRY = Species(
    classname="monster_infantry",
    model="models/monsters/infantry/tris.md2",
    health=100,
    mass=200,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-40,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    idle=together(FIDGET, IDLE_SOUND),
    sight=SIGHT_SOUND,
    attack=_attack,
    dodge=Dodge(DUCK),
    pain=Pain(one_of(together(PAIN_A, PAIN_A_SOUND), together(PAIN_B, PAIN_B_SOUND))),
    die=Death(
        one_of(
            together(DIE_STAGGER, DEATH_B_SOUND),
            together(DIE_FIRING, DEATH_A_SOUND),
            together(DIE_QUICK, DEATH_B_SOUND),
        )
    ),
)
add_monster(INFANTRY)
