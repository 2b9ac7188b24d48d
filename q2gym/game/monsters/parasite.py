"""The parasite, which drains its enemy through a long tongue."""

from ...engine.angles import angles_of
from ...engine.contents import Mask
from ...engine.geometry import Vec3, upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import muzzle_now
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand, stands_ground
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import Pain, Run, animation, by_chance, chance, muzzles, together
from ..combat.damage import hurt
from ..combat.gibs import gibs
from ..report import effect
from ..state import Cause, Channel, Effect, Entity, Falloff, Hit, Sound, Species
from ..traces import trace_line

PAIN_A_SOUND = Sound("parasite/parpain1.wav")
PAIN_B_SOUND = Sound("parasite/parpain2.wav")
DEATH_SOUND = Sound("parasite/pardeth1.wav")
LAUNCH_SOUND = Sound("parasite/paratck1.wav", Channel.WEAPON)
IMPACT_SOUND = Sound("parasite/paratck2.wav", Channel.AUTO)
SUCK_SOUND = Sound("parasite/paratck3.wav", Channel.WEAPON)
REEL_IN_SOUND = Sound("parasite/paratck4.wav", Channel.WEAPON)
SIGHT_SOUND = Sound("parasite/parsght1.wav", Channel.WEAPON)
TAP_SOUND = Sound("parasite/paridle1.wav", Channel.WEAPON, Falloff.IDLE)
SCRATCH_SOUND = Sound("parasite/paridle2.wav", Channel.WEAPON, Falloff.IDLE)

REACH, MAX_ELEVATION = 256, 30
BITE_FRAME, SUCK_FRAME = 41, 42


@rule
def can_reach(start: Vec3, end: Vec3, max_elevation: float) -> bool:
    """For a tongue, or a medic's cable."""
    pitch = angles_of(start - end).x
    return (start - end).length() <= REACH and abs(
        pitch + 360 if pitch < -180 else pitch
    ) <= max_elevation


@rule
def _suck(self: Entity) -> None:
    enemy, mouth, in_reach = self.enemy, muzzle_now(self), False
    for height in (0, enemy.box.maxs.z - 8, enemy.box.mins.z + 8):
        in_reach |= can_reach(mouth, enemy.origin.raised(height), MAX_ELEVATION)
    if not in_reach or trace_line(mouth, enemy.origin, Mask.SHOT, self).entity != enemy:
        return
    if self.frame == BITE_FRAME:
        IMPACT_SOUND(enemy)
    elif self.frame == SUCK_FRAME:
        SUCK_SOUND(self)
    effect(self.world, Effect.PARASITE_TONGUE, mouth, enemy.origin).slot = self.slot
    damage = 5 if self.frame == BITE_FRAME else 2
    hurt(enemy, Hit(self, self, Cause.UNKNOWN, damage, enemy.origin))


@rule
def _keep_running(self: Entity) -> None:
    (STAND if stands_ground(self) else RUN)(self)


@rule
def _scratch_again(self: Entity) -> None:
    (SCRATCH if chance(self, 0.8) else SCRATCH_END)(self)


# fmt: off
STAND = animation(83, 99, watch, events={(85, 87, 91, 93, 97, 99): TAP_SOUND}, then=stand)
SCRATCH = animation(104, 109, watch, events={(104, 107): SCRATCH_SOUND}, then=_scratch_again)
SCRATCH_START = animation(100, 103, watch, then=SCRATCH)
SCRATCH_END = animation(110, 117, watch, events={110: SCRATCH_SOUND}, then=stand)
WALK = animation(70, 76, patrol, (30, 30, 22, 19, 24, 28, 25))
WALK_START = animation(68, 69, patrol, (0, 30), events={69: WALK})
RUN_START = animation(68, 69, hunt, (0, 30), then=_keep_running)
RUN = animation(70, 76, hunt, (30, 30, 22, 19, 24, 28, 25))
PAIN = animation(57, 67, shift, (0, 0, 0, 0, 0, 0, 6, 16, -6, -7), then=run)
TONGUE = animation(
    39, 56, face, (0, 0, 15, 0, 0, 0, 0, -2, -2, -3, -2, 0, -1, 0, -2, -2, -3),
    events={39: LAUNCH_SOUND, range(41, 52): _suck, 52: REEL_IN_SOUND}, then=run,
)
DIE = animation(32, 38, shift, then=corpse)
MUZZLES = muzzles(
    (41, 0, 24, 0, 6), (42, 0, 24, 0, 6), (43, 0, 24, 0, 6), (44, 0, 24, 0, 6), (45, 0, 24, 0, 6),
    (46, 0, 24, 0, 6), (47, 0, 24, 0, 6), (48, 0, 24, 0, 6), (49, 0, 24, 0, 6), (50, 0, 24, 0, 6),
    (51, 0, 24, 0, 6),
)
# fmt: on

PARASITE = Species(
    classname="monster_parasite",
    model="models/monsters/parasite/tris.md2",
    health=175,
    mass=250,
    box=upright_box(16, -24, 24),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-50,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK_START,
    run=Run(STAND, RUN_START),
    idle=SCRATCH_START,
    sight=SIGHT_SOUND,
    attack=TONGUE,
    pain=Pain(together(by_chance({0.5: PAIN_A_SOUND}, PAIN_B_SOUND), PAIN)),
    die=Death(together(DEATH_SOUND, DIE)),
)
add_monster(PARASITE)
