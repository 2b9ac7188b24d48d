"""The medic, who brings dead monsters back to life. While it does, its patient is its enemy."""

from ...engine.contents import Mask
from ...engine.geometry import Vec3, upright_box
from ...jit import inline, rule
from ..ai.arrival import add_monster
from ..ai.attacks import Bolt, Shot, muzzle_now, toward_eye
from ..ai.dying import Death, corpse
from ..ai.fighting import decide_as_usual
from ..ai.reactions import idle, run, stands_ground
from ..ai.senses import engage
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Dodge,
    Pain,
    animation,
    by_chance,
    chance,
    crouch,
    hold,
    muzzles,
    together,
    uncrouch,
)
from ..classes import set_up
from ..combat.gibs import gibs
from ..report import effect
from ..slots import Near
from ..state import Channel, Effect, Entity, Falloff, Hit, Look, Sound, Species, Urge
from ..traces import sees, trace_line
from .parasite import can_reach

IDLE_SOUND = Sound("medic/idle.wav", falloff=Falloff.IDLE)
PAIN_A_SOUND = Sound("medic/medpain1.wav")
PAIN_B_SOUND = Sound("medic/medpain2.wav")
DEATH_SOUND = Sound("medic/meddeth1.wav")
SIGHT_SOUND = Sound("medic/medsght1.wav")
SEARCH_SOUND = Sound("medic/medsrch1.wav", falloff=Falloff.IDLE)
CABLE_OUT_SOUND = Sound("medic/medatck2.wav", Channel.WEAPON)
CABLE_HIT_SOUND = Sound("medic/medatck3.wav", Channel.AUTO)
CABLE_HEAL_SOUND = Sound("medic/medatck4.wav", Channel.WEAPON)
CABLE_IN_SOUND = Sound("medic/medatck5.wav", Channel.WEAPON)

SEARCH_RADIUS, MAX_ELEVATION = 1024, 45
ATTACH_FRAME, HEAL_FRAME, REVIVE_FRAME = 219, 220, 226


@rule
def _find_patient(self: Entity) -> Entity:
    """The strongest corpse in sight that nobody has claimed."""
    best = self.world.nobody
    for other in Near(self.world, self.origin, SEARCH_RADIUS):
        is_at_rest = other.is_monster and other.health <= 0 and not other.think_time
        is_free = other != self and not other.owner and Urge.FRIENDLY not in other.mind.urges
        is_better = not best or other.max_health > best.max_health
        if is_at_rest and is_free and is_better and sees(self, other):
            best = other
    return best


@rule
def _take_patient(self: Entity, remembers_enemy: bool) -> bool:
    patient = _find_patient(self)
    if patient:
        if remembers_enemy:
            self.mind.previous_enemy = self.enemy
        self.enemy, patient.owner = patient, self
        self.mind.urges |= Urge.HEALING
        engage(self)
    return bool(patient)


@inline
def _is_healing(self: Entity) -> bool:
    return Urge.HEALING in self.mind.urges


@rule
def _idle(self: Entity) -> None:
    IDLE_SOUND(self)
    _take_patient(self, remembers_enemy=False)


@rule
def _search(self: Entity) -> None:
    SEARCH_SOUND(self)
    if not self.mind.previous_enemy:
        _take_patient(self, remembers_enemy=True)


@rule
def _run(self: Entity) -> None:
    if _is_healing(self) or not _take_patient(self, remembers_enemy=True):
        (STAND if stands_ground(self) else RUN)(self)


@rule
def _decide(self: Entity) -> bool:
    if _is_healing(self):
        HEAL(self)
    return _is_healing(self) or decide_as_usual(self)


@rule
def _attack(self: Entity) -> None:
    (HEAL if _is_healing(self) else SHOOT)(self)


@rule
def _die(self: Entity, hit: Hit) -> None:
    """Quirk: by now its enemy is its killer, so its patient stays claimed."""
    if self.enemy.owner == self:
        self.enemy.owner = self.world.nobody
    DEATH(self, hit)


@rule
def _maybe_rapid(self: Entity) -> None:
    if sees(self, self.enemy) and chance(self, 0.95):
        SHOOT_RAPID(self)


@rule
def _cable(self: Entity) -> None:
    patient, start = self.enemy, muzzle_now(self)
    if not patient.in_use or not can_reach(start, patient.origin, MAX_ELEVATION):
        return
    trace = trace_line(start, patient.origin, Mask.SHOT, self)
    if trace.fraction < 1 and trace.entity != patient:
        return
    if self.frame == ATTACH_FRAME:
        CABLE_HIT_SOUND(patient)
        patient.mind.urges |= Urge.GLOWING
    elif self.frame == HEAL_FRAME:
        CABLE_HEAL_SOUND(self)
    elif self.frame == REVIVE_FRAME and patient.species:
        _revive(patient, self.mind.previous_enemy)
    end = patient.origin.with_z(patient.linked_centre().z)
    effect(self.world, Effect.MEDIC_CABLE, start + self.basis().forward * 8, end).slot = self.slot


@inline
def _revive(patient: Entity, foe: Entity) -> None:
    """Quirk: it keeps all that is not named here, such as its killer as its enemy."""
    patient.spawnflags, patient.mind.urges = 0, Urge(0)
    patient.target = patient.targetname = patient.combattarget = patient.deathtarget = ""
    set_up(patient)
    patient.owner = patient.world.nobody
    if patient.think:
        patient.think(patient)
    patient.mind.urges |= Urge.GLOWING
    if foe.player:
        patient.enemy = foe
        engage(patient)


@rule
def _cable_back(self: Entity) -> None:
    CABLE_IN_SOUND(self)
    self.enemy.mind.urges &= ~Urge.GLOWING


@rule
def _fire(self: Entity, muzzle: Vec3, aim: Vec3) -> None:
    (SLOW_BOLT if self.frame <= SHOOT.last else RAPID_BOLT)(self, muzzle, aim)


SLOW_BOLT = Bolt(2, 1000, Look.BLASTER)
RAPID_BOLT = Bolt(2, 1000, Look.HYPERBLASTER, trail_frames=(195, 198, 201, 204))
SHOT = Shot(_fire, toward_eye)

# fmt: off
STAND = animation(12, 101, watch, events={12: idle})
WALK = animation(0, 11, patrol, (6.2, 18.1, 1, 9, 10, 9, 11, 11.6, 2, 9.9, 14, 9.3))
RUN = animation(102, 107, hunt, (18, 22.5, 25.4, 23.4, 24, 35.6))
SHOOT = animation(
    177, 190, face, (0, 5, 5, 3, 2), events={(185, 188): SHOT, 190: _maybe_rapid}, then=run,
)
SHOOT_RAPID = animation(191, 206, face, events={range(195, 207): SHOT}, then=run)
HEAL = animation(
    209, 236, {209: shift, 213: face, 218: shift},
    (2, 3, 5, 4.4, 4.7, 5, 6, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -15, -1.5, -1.2, -3, -2, 0.3, 0.7,
     1.2, 1.3),
    events={218: CABLE_OUT_SOUND, range(219, 228): _cable, 228: _cable_back}, then=run,
)
DUCK = animation(131, 146, shift, -1, events={133: crouch, 134: hold, 137: uncrouch}, then=run)
PAIN_SHORT = animation(108, 115, shift, then=run)
PAIN_LONG = animation(116, 130, shift, then=run)
DIE = animation(147, 176, shift, then=corpse)
MUZZLES = muzzles(
    (185, 60, 12.1, 5.4, 16.5), (188, 60, 12.1, 5.4, 16.5), (195, 60, 12.1, 5.4, 16.5),
    (196, 60, 12.1, 5.4, 16.5), (197, 60, 12.1, 5.4, 16.5), (198, 60, 12.1, 5.4, 16.5),
    (199, 60, 12.1, 5.4, 16.5), (200, 60, 12.1, 5.4, 16.5), (201, 60, 12.1, 5.4, 16.5),
    (202, 60, 12.1, 5.4, 16.5), (203, 60, 12.1, 5.4, 16.5), (204, 60, 12.1, 5.4, 16.5),
    (205, 60, 12.1, 5.4, 16.5), (206, 60, 12.1, 5.4, 16.5), (219, 0, 48.4, -9.7, 15.2),
    (220, 0, 47.8, -9.8, 15.8), (221, 0, 47.3, -9.3, 14.3), (222, 0, 45.4, -10.1, 13.1),
    (223, 0, 41.9, -12.7, 12), (224, 0, 37.8, -15.8, 11.2), (225, 0, 34.3, -18.4, 10.7),
    (226, 0, 32.7, -19.7, 10.4), (227, 0, 32.7, -19.7, 10.4),
)
# fmt: on

DEATH = Death(together(DEATH_SOUND, DIE))
MEDIC = Species(
    classname="monster_medic",
    model="models/monsters/medic/tris.md2",
    health=300,
    mass=400,
    box=upright_box(24, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-130,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=_run,
    idle=_idle,
    search=_search,
    sight=SIGHT_SOUND,
    decide=_decide,
    attack=_attack,
    dodge=Dodge(DUCK),
    pain=Pain(
        by_chance({0.5: together(PAIN_SHORT, PAIN_A_SOUND)}, together(PAIN_LONG, PAIN_B_SOUND))
    ),
    die=_die,
)
add_monster(MEDIC)
