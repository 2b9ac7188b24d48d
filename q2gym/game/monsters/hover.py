"""The Icarus, who flies on a jet pack, and whose wreck explodes when it lands."""

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bolt, Shot, toward_eye
from ..ai.dying import Death
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    by_damage,
    chance,
    has_target,
    muzzles,
    together,
)
from ..combat.gibs import gibs
from ..report import explosion
from ..slots import free
from ..state import Entity, Flag, Look, MoveType, Sound, Species

PAIN_A_SOUND = Sound("hover/hovpain1.wav")
PAIN_B_SOUND = Sound("hover/hovpain2.wav")
DEATH_A_SOUND = Sound("hover/hovdeth1.wav")
DEATH_B_SOUND = Sound("hover/hovdeth2.wav")
SIGHT_SOUND = Sound("hover/hovsght1.wav")
SEARCH_A_SOUND = Sound("hover/hovsrch1.wav")
SEARCH_B_SOUND = Sound("hover/hovsrch2.wav")

WRECK_SECONDS = 15


@rule
def _shoot_again(self: Entity) -> None:
    (SHOOT if has_target(self) and chance(self, 0.6) else SHOOT_END)(self)


@rule
def _wreck(self: Entity) -> None:
    """Quirk: it is not marked as a corpse, so it blocks movement and its animation wraps once."""
    self.box, self.move_type = self.species.corpse_box, MoveType.TOSS
    self.timer = self.world.after(WRECK_SECONDS)
    self.schedule(_await_crash)
    self.link()


@rule
def _await_crash(self: Entity) -> None:
    if self.ground or self.world.time >= self.timer:
        explosion(self)
        free(self)
    else:
        self.schedule(_await_crash)


SHOT = Shot(Bolt(1, 1000, Look.HYPERBLASTER, trail_frames=(200,)), toward_eye)

# fmt: off
STAND = animation(0, 29, watch)
WALK = animation(30, 64, patrol, 4)
RUN = animation(30, 64, hunt, 10)
SHOOT = animation(200, 202, face, (-10, -10), events={(200, 201): SHOT, 202: _shoot_again})
SHOOT_START = animation(197, 199, face, 1, then=SHOOT)
SHOOT_END = animation(203, 204, face, 1, then=run)
PAIN_SHORT = animation(153, 161, shift, then=run)
PAIN_MEDIUM = animation(141, 152, shift, then=run)
PAIN_LONG = animation(
    113, 140, shift,
    (0, 0, 2, -8, -4, -6, -4, -3, 1, 0, 0, 0, 3, 1, 0, 2, 3, 2, 7, 1, 0, 0, 2, 0, 0, 5, 3, 4),
    then=run,
)
DIE = animation(162, 172, shift, (0, 0, 0, 0, 0, 0, -10, 3, 5, 4, 7), then=_wreck)
MUZZLES = muzzles((200, 62, 32.5, -0.8, 10), (201, 62, 32.5, -0.8, 10))
# fmt: on

SLIGHT_PAIN = by_chance(
    {0.5: together(PAIN_SHORT, PAIN_A_SOUND)}, together(PAIN_MEDIUM, PAIN_B_SOUND)
)
HOVER = Species(
    classname="monster_hover",
    model="models/monsters/hover/tris.md2",
    health=240,
    mass=150,
    box=upright_box(24, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    flags=Flag.FLIES,
    yaw_speed=10,
    loop_sound="hover/hovidle1.wav",
    gib_health=-100,
    gibs=(gibs(2, "bone"), gibs(2, "sm_meat")),
    head=gibs(1, "sm_meat"),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    search=by_chance({0.5: SEARCH_A_SOUND}, SEARCH_B_SOUND),
    sight=SIGHT_SOUND,
    attack=SHOOT_START,
    pain=Pain(by_damage({25: SLIGHT_PAIN}, together(PAIN_LONG, PAIN_A_SOUND))),
    die=Death(together(by_chance({0.5: DEATH_A_SOUND}, DEATH_B_SOUND), DIE)),
)
add_monster(HOVER)
