"""The technician, a floating canister with a blaster, a claw and an electric prod."""

from ...engine.geometry import ZERO, upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bolt, Shot, Side, Swing, muzzle_now, toward_eye
from ..ai.dying import Explosion
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Pain, Run, animation, by_chance, muzzles, one_of, together
from ..combat.damage import hurt
from ..report import effect
from ..state import (
    Cause,
    Channel,
    Effect,
    Entity,
    Falloff,
    Flag,
    Hit,
    Look,
    Quality,
    Sound,
    Species,
    Splash,
)

SHOCK_SOUND = Sound("floater/fltatck2.wav", Channel.WEAPON)
CLAW_SOUND = Sound("floater/fltatck3.wav", Channel.WEAPON)
DEATH_SOUND = Sound("floater/fltdeth1.wav")
IDLE_SOUND = Sound("floater/fltidle1.wav", falloff=Falloff.IDLE)
PAIN_A_SOUND = Sound("floater/fltpain1.wav")
PAIN_B_SOUND = Sound("floater/fltpain2.wav")
SIGHT_SOUND = Sound("floater/fltsght1.wav")


@rule
def _discharge(self: Entity) -> None:
    """Quirk: neither range nor sight is tested, so it cannot miss."""
    enemy, way = self.enemy, self.enemy.origin - self.origin
    SHOCK_SOUND(self)
    effect(self.world, Effect.SPLASH, muzzle_now(self), way.unit(), 32, Splash.SPARKS)
    damage = 5 + self.world.roll() % 6
    hurt(
        enemy, Hit(self, self, Cause.UNKNOWN, damage, enemy.origin, -10, way, ZERO, Quality.ENERGY)
    )


SHOT = Shot(Bolt(1, 1000, Look.HYPERBLASTER, trail_frames=(34, 37)), toward_eye)
STRIKE = together(CLAW_SOUND, Swing(Side.CENTRE, height=0, least=5, most=10, kick=-50))

# fmt: off
STAND = animation(144, 195, watch)
STAND_ALT = animation(196, 247, watch)
WALK = animation(144, 195, patrol, 5)
RUN = animation(144, 195, hunt, 13)
SHOOT = animation(31, 44, face, events={range(34, 41): SHOT}, then=run)
CLAW = animation(45, 69, face, events={56: STRIKE}, then=run)
SHOCK = animation(70, 103, face, events={78: _discharge}, then=run)
PAIN_A = animation(117, 123, shift, then=run)
PAIN_B = animation(124, 131, shift, then=run)
MUZZLES = muzzles(
    (34, 82, 32.5, -0.8, 10), (35, 82, 32.5, -0.8, 10), (36, 82, 32.5, -0.8, 10),
    (37, 82, 32.5, -0.8, 10), (38, 82, 32.5, -0.8, 10), (39, 82, 32.5, -0.8, 10),
    (40, 82, 32.5, -0.8, 10), (78, 0, 18.5, -0.9, 10),
)
# fmt: on

FLINCH_A, FLINCH_B = together(PAIN_A, PAIN_A_SOUND), together(PAIN_B, PAIN_B_SOUND)
FLOATER = Species(
    classname="monster_floater",
    model="models/monsters/float/tris.md2",
    health=200,
    mass=300,
    box=upright_box(24, -24, 32),
    flags=Flag.FLIES,
    yaw_speed=10,
    loop_sound="floater/fltsrch1.wav",
    muzzles=MUZZLES,
    stand=by_chance({0.5: STAND}, STAND_ALT),
    walk=WALK,
    run=Run(STAND, RUN),
    idle=IDLE_SOUND,
    sight=SIGHT_SOUND,
    attack=SHOOT,
    melee=by_chance({0.5: SHOCK}, CLAW),
    pain=Pain(one_of(FLINCH_B, FLINCH_B, FLINCH_A)),
    die=Explosion(DEATH_SOUND),
)
add_monster(FLOATER)
