"""The flyer, a small machine with blasters and blades on its wings."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster, spawn_monster
from ..ai.attacks import Bolt, Shot, Side, Swing, toward_eye
from ..ai.dying import Explosion
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Pain, Run, animation, at_melee_range, chance, muzzles, one_of, together
from ..state import Channel, Entity, Falloff, Flag, Look, Sound, Species

SIGHT_SOUND = Sound("flyer/flysght1.wav")
IDLE_SOUND = Sound("flyer/flysrch1.wav", falloff=Falloff.IDLE)
PAIN_A_SOUND = Sound("flyer/flypain1.wav")
PAIN_B_SOUND = Sound("flyer/flypain2.wav")
SLASH_SOUND = Sound("flyer/flyatck2.wav", Channel.WEAPON)
BLADES_SOUND = Sound("flyer/flyatck1.wav")
DEATH_SOUND = Sound("flyer/flydeth1.wav")


@rule
def _set_up(self: Entity) -> None:
    if self.world.map_name == "jail5" and self.origin.z == -104:  # a slip in the retail map
        self.targetname, self.target = self.target, ""
    spawn_monster(self)


@rule
def _slash_again(self: Entity) -> None:
    (SLASH if at_melee_range(self) and chance(self, 0.8) else BLADES_IN)(self)


SHOT = Shot(Bolt(1, 1000, Look.HYPERBLASTER, trail_frames=(82, 85, 88)), toward_eye)
STRIKE_LEFT = together(Swing(Side.LEFT, height=0, least=5, most=5, kick=0), SLASH_SOUND)
STRIKE_RIGHT = together(Swing(Side.RIGHT, height=0, least=5, most=5, kick=0), SLASH_SOUND)

# fmt: off
STAND = animation(13, 57, watch)
WALK = animation(13, 57, patrol, 5)
RUN = animation(13, 57, hunt, 10)
SHOOT = animation(
    79, 95, face, (0, 0, 0, -10, -10, -10, -10, -10, -10, -10, -10), events={range(82, 90): SHOT},
    then=run,
)
SLASH = animation(64, 75, face, events={66: STRIKE_LEFT, 71: STRIKE_RIGHT}, then=_slash_again)
BLADES_OUT = animation(58, 63, face, events={58: BLADES_SOUND}, then=SLASH)
BLADES_IN = animation(76, 78, face, then=run)
PAIN_A = animation(134, 142, shift, then=run)
PAIN_B = animation(143, 146, shift, then=run)
PAIN_C = animation(147, 150, shift, then=run)
MUZZLES = muzzles(
    (82, 58, 12.1, 13.4, -14.5), (83, 59, 12.1, -7.4, -14.5), (84, 58, 12.1, 13.4, -14.5),
    (85, 59, 12.1, -7.4, -14.5), (86, 58, 12.1, 13.4, -14.5), (87, 59, 12.1, -7.4, -14.5),
    (88, 58, 12.1, 13.4, -14.5), (89, 59, 12.1, -7.4, -14.5),
)
# fmt: on

FLYER = Species(
    classname="monster_flyer",
    model="models/monsters/flyer/tris.md2",
    health=50,
    mass=50,
    box=upright_box(16, -24, 32),
    flags=Flag.FLIES,
    yaw_speed=10,
    loop_sound="flyer/flyidle1.wav",
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    idle=IDLE_SOUND,
    sight=SIGHT_SOUND,
    attack=SHOOT,
    melee=BLADES_OUT,
    pain=Pain(
        one_of(
            together(PAIN_A, PAIN_A_SOUND),
            together(PAIN_B, PAIN_B_SOUND),
            together(PAIN_C, PAIN_A_SOUND),
        )
    ),
    die=Explosion(DEATH_SOUND),
)
add_monster(FLYER, _set_up)
