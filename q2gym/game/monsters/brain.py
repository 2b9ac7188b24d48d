"""The brains, which hides behind a power screen and drops it to lash out with its tentacles."""

from dataclasses import replace

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import (
    Side,
    Swing,
)
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    crouch_untimed,
    hold,
    reacts_to_shot,
    together,
    uncrouch,
)
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Entity,
    Falloff,
    Hit,
    Look,
    PowerArmor,
    Sound,
    Species,
)

CHEST_SOUND = Sound("brain/brnatck1.wav", Channel.BODY)
TENTACLES_SOUND = Sound("brain/brnatck3.wav", Channel.WEAPON)
DEATH_SOUND = Sound("brain/brndeth1.wav")
IDLE_SOUND = Sound("brain/brnlens1.wav", Channel.AUTO, Falloff.IDLE)
PAIN_A_SOUND = Sound("brain/brnpain1.wav")
PAIN_B_SOUND = Sound("brain/brnpain2.wav")
SIGHT_SOUND = Sound("brain/brnsght1.wav")
SEARCH_SOUND = Sound("brain/brnsrch1.wav")
SWING_RIGHT_SOUND = Sound("brain/melee1.wav", Channel.BODY)
SWING_LEFT_SOUND = Sound("brain/melee2.wav", Channel.BODY)
HIT_SOUND = Sound("brain/melee3.wav", Channel.WEAPON)


@rule
def _dodge(self: Entity, shooter: Entity, seconds: float) -> None:
    if reacts_to_shot(self, shooter):
        self.mind.pause_until = self.world.time + seconds + 0.5
        DUCK(self)


@rule
def _die(self: Entity, hit: Hit) -> None:
    self.look, self.mind.power_armor = Look(0), PowerArmor.NONE
    DEATH(self, hit)


@rule
def _screen_on(self: Entity) -> None:
    self.mind.power_armor = PowerArmor.SCREEN


@rule
def _lower_screen(self: Entity) -> None:
    self.mind.caught, self.mind.power_armor = False, PowerArmor.NONE
    CHEST_SOUND(self)


@rule
def _catch(self: Entity) -> None:
    self.mind.caught |= self.world.skill > 0


@rule
def _raise_screen(self: Entity) -> None:
    _screen_on(self)
    if self.mind.caught:
        self.mind.caught = False
        CLAWS(self)


STRIKE_LEFT = Swing(Side.LEFT, height=8, least=15, most=19, kick=40, on_hit=HIT_SOUND)
STRIKE_RIGHT = replace(STRIKE_LEFT, side=Side.RIGHT)
GRAB = together(
    Swing(Side.CENTRE, height=8, least=10, most=14, kick=-600, on_hit=_catch), TENTACLES_SOUND
)

# fmt: off
STAND = animation(162, 191, watch)
FIDGET = animation(192, 221, watch, then=stand)
WALK = animation(0, 10, patrol, (7, 2, 3, 3, 1, 0, 0, 9, -4, -1, 2))
RUN = animation(0, 10, hunt, (9, 2, 3, 3, 1, 0, 0, 10, -4, -1, 2))
CLAWS = animation(
    53, 70, face, (8, 3, 5, 0, -3, 0, -5, -7, 0, 6, 1, 2, -3, 6, -1, -3, 2, -11),
    events={57: SWING_RIGHT_SOUND, 60: STRIKE_RIGHT, 62: SWING_LEFT_SOUND, 64: STRIKE_LEFT},
    then=run,
)
TENTACLES = animation(
    71, 87, face, (5, -4, -4, -3, 0, 0, 13, 0, 2, 0, -9, 0, 4, 3, 2, -3, -6),
    events={75: _lower_screen, 77: GRAB, 81: _raise_screen}, then=run,
)
DUCK = animation(
    146, 153, shift, (0, -2, 17, -3, -1, -5, -6, -6),
    events={147: crouch_untimed, 148: hold, 150: uncrouch}, then=run,
)
PAIN_LONG = animation(
    88, 108, shift, (-6, -2, -6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 1, 7, 0, 3, -1), then=run,
)
PAIN_MEDIUM = animation(109, 116, shift, (-2, 0, 0, 0, 0, 3, 1, -2), then=run)
PAIN_SHORT = animation(117, 122, shift, (-2, 2, 1, 3, 0, -4), then=run)
DIE_LONG = animation(123, 140, shift, (0, 0, -2, 9), then=corpse)
DIE_SHORT = animation(141, 145, shift, (0, 0, 0, 9), then=corpse)
# fmt: on

DEATH = Death(together(DEATH_SOUND, by_chance({0.5: DIE_LONG}, DIE_SHORT)))
BRAIN = Species(
    classname="monster_brain",
    model="models/monsters/brain/tris.md2",
    health=300,
    mass=400,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    power_armor=PowerArmor.SCREEN,
    cells=100,
    gib_health=-150,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    stand=STAND,
    walk=WALK,
    run=together(_screen_on, Run(STAND, RUN)),
    idle=together(IDLE_SOUND, FIDGET),
    search=SEARCH_SOUND,
    sight=SIGHT_SOUND,
    melee=by_chance({0.5: CLAWS}, TENTACLES),
    dodge=_dodge,
    pain=Pain(
        by_chance(
            {0.33: together(PAIN_LONG, PAIN_A_SOUND), 0.66: together(PAIN_MEDIUM, PAIN_B_SOUND)},
            together(PAIN_SHORT, PAIN_A_SOUND),
        )
    ),
    die=_die,
)
add_monster(BRAIN)
