"""The Makron. Quirk: a map cannot place it. It only ever leaves Jorg, and has no class name."""

from ...engine.geometry import Vec3, upright_box
from ...jit import rule
from ..ai.arrival import spawn_monster
from ..ai.attacks import Bfg, Bolt, Shot, Swept, at_eye, at_mark, mark_enemy, rail
from ..ai.dying import Death, corpse
from ..ai.fighting import DecideAsBoss
from ..ai.reactions import run
from ..ai.steering import face, hunt, shift, watch
from ..ai.vocabulary import Pain, Run, animation, by_chance, by_damage, chance, muzzles, together
from ..ai.walking import bearing_of
from ..combat.gibs import gibs
from ..entities.scenery import Cycle
from ..slots import allot
from ..state import Channel, Entity, Falloff, Sound, Species

PAIN_A_SOUND = Sound("makron/pain3.wav", falloff=Falloff.NONE)
PAIN_B_SOUND = Sound("makron/pain2.wav", falloff=Falloff.NONE)
PAIN_C_SOUND = Sound("makron/pain1.wav", falloff=Falloff.NONE)
DEATH_SOUND = Sound("makron/death.wav", falloff=Falloff.NONE)
STEP_LEFT_SOUND = Sound("makron/step1.wav", Channel.BODY)
STEP_RIGHT_SOUND = Sound("makron/step2.wav", Channel.BODY)
BFG_SOUND = Sound("makron/bfg_fire.wav")
SPLAT_SOUND = Sound("makron/brain1.wav")
CHARGE_UP_SOUND = Sound("makron/rail_up.wav", Channel.WEAPON)
GET_UP_SOUND = Sound("makron/popup.wav", Channel.BODY, Falloff.NONE)
TAUNT_A_SOUND = Sound("makron/voice4.wav", Channel.AUTO, Falloff.NONE)
TAUNT_B_SOUND = Sound("makron/voice3.wav", Channel.AUTO, Falloff.NONE)
TAUNT_C_SOUND = Sound("makron/voice.wav", Channel.AUTO, Falloff.NONE)
FALL_SOUND = Sound("makron/bhit.wav", Channel.AUTO, Falloff.NONE)

TORSO_BOX, TORSO_OFFSET, TORSO_CYCLE = upright_box(8, 0, 8), Vec3(0, -84, 0), Cycle(346, 364)


@rule
def arrive(self: Entity) -> None:
    """Become the Makron, and leap at a player."""
    self.species = MAKRON
    spawn_monster(self)
    if player := self.world.watched:
        self.angles = self.angles.with_y(bearing_of(self, player.origin))
        self.velocity = ((player.origin - self.origin).unit() * 400).with_z(200)
        self.leave_ground()


@rule
def _shrugs_off(self: Entity) -> bool:
    return self.mind.damage <= 25 and chance(self, 0.2)


@rule
def _shed_torso(self: Entity) -> None:
    torso = allot(self.world)
    torso.model, torso.box, torso.loop_sound = self.model, TORSO_BOX, "makron/spine.wav"
    torso.origin, torso.angles, torso.frame = (
        self.origin + TORSO_OFFSET,
        self.angles,
        TORSO_CYCLE.first,
    )
    torso.schedule(TORSO_CYCLE, 0.2)
    torso.link()


BFG_SHOT = together(BFG_SOUND, Shot(Bfg(radius=300), at_eye))
SWEEP_SHOT = Shot(
    Bolt(damage=15, speed=1000), Swept(213, (*range(80, -10, -10), *range(-70, 10, 10)))
)
RAIL_SHOT = Shot(rail, at_mark)
TAUNT = by_chance({0.3: TAUNT_A_SOUND, 0.6: TAUNT_B_SOUND}, TAUNT_C_SOUND)

# fmt: off
STAND = animation(414, 473, watch)
WALK = animation(
    477, 486, hunt, (3, 12, 8, 8, 8, 6, 12, 9, 6, 12),
    events={477: STEP_LEFT_SOUND, 481: STEP_RIGHT_SOUND},
)
RUN = animation(
    477, 486, hunt, (3, 12, 8, 8, 8, 6, 12, 9, 6, 12),
    events={477: STEP_LEFT_SOUND, 481: STEP_RIGHT_SOUND},
)
RISE = animation(188, 200, shift, then=run)
BFG = animation(201, 208, {201: face, 205: shift}, events={204: BFG_SHOT}, then=run)
SWEEP = animation(209, 234, {209: face, 213: shift}, events={range(213, 230): SWEEP_SHOT}, then=run)
RAIL = animation(
    235, 250, {235: face, 243: shift},
    events={235: CHARGE_UP_SOUND, 242: mark_enemy, 243: RAIL_SHOT}, then=run,
)
PAIN_LIGHT = animation(379, 382, shift, then=run)
PAIN_MEDIUM = animation(383, 386, shift, then=run)
PAIN_HEAVY = animation(387, 413, shift, events={402: GET_UP_SOUND, 410: TAUNT}, then=run)
DIE = animation(
    251, 345, shift,
    (-15, 3, -12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 11, 12, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
     0, 0, 0, 0, 5, 7, 6, 0, 0, -1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -6, -4, -6, -4, -4, 0,
     0, 0, 0, -2, -5, -3, -8, -3, -7, -4, -4, -6, -7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -2, 0,
     0, 2, 0, 27, 26),
    events={(254, 286, 308, 317, 323): STEP_LEFT_SOUND, (268, 306, 315, 320): STEP_RIGHT_SOUND,
     341: FALL_SOUND, 343: SPLAT_SOUND},
    then=corpse,
)
MUZZLES = muzzles(
    (204, 101, 17, -19.5, 62.9), (213, 102, -3.6, -24.1, 59.5), (214, 102, -1.6, -19.3, 59.5),
    (215, 102, -0.1, -14.4, 59.5), (216, 102, 2, -7.6, 59.5), (217, 102, 3.4, 1.3, 59.5),
    (218, 102, 3.7, 11.1, 59.5), (219, 102, -0.3, 22.3, 59.5), (220, 102, -6, 33, 59.5),
    (221, 102, -9.3, 36.4, 59.5), (222, 102, -7, 35, 59.5), (223, 102, -2.1, 29, 59.5),
    (224, 102, 3.9, 17.3, 59.5), (225, 102, 6.1, 5.8, 59.5), (226, 102, 5.9, -4.4, 59.5),
    (227, 102, 4.2, -14.1, 59.5), (228, 102, 2.4, -18.8, 59.5), (229, 102, -1.8, -25.5, 59.5),
    (243, 119, -17.3, 7.8, 72.4),
)
# fmt: on

STAGGER = together(PAIN_HEAVY, PAIN_C_SOUND)
MAKRON = Species(
    classname="monster_makron",
    model="models/monsters/boss3/rider/tris.md2",
    health=3000,
    mass=500,
    box=upright_box(30, 0, 90),
    corpse_box=upright_box(60, 0, 72),
    gib_health=-2000,
    gibs=(gibs(1, "sm_meat"), gibs(4, "sm_metal", metallic=True)),
    head=gibs(1, "gear", metallic=True),
    muzzles=MUZZLES,
    first_pose=RISE,
    stand=STAND,
    walk=WALK,
    run=Run(STAND, RUN),
    sight=RISE,
    decide=DecideAsBoss(near=0.4, mid=0.2),
    attack=by_chance({0.3: BFG, 0.6: SWEEP}, RAIL),
    pain=Pain(
        by_damage(
            {
                40: together(PAIN_LIGHT, PAIN_A_SOUND),
                110: together(PAIN_MEDIUM, PAIN_B_SOUND),
                150: by_chance({0.45: STAGGER}, by_chance({0.35: STAGGER})),
            }  # quirk: a harder hit has no effect
        ),
        shrugs_off=_shrugs_off,
    ),
    die=Death(together(DEATH_SOUND, _shed_torso, DIE)),
)
