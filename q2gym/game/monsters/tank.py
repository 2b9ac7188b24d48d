"""The tank and its commander, who have a blaster, a machine gun and rockets."""

from dataclasses import replace

from ...engine.geometry import upright_box
from ...jit import rule
from ..ai.arrival import add_monster
from ..ai.attacks import (
    Bolt,
    Bullets,
    Rocket,
    Shot,
    Swept,
    at_eye,
    toward_eye,
)
from ..ai.dying import Death, corpse
from ..ai.reactions import run
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    by_damage,
    by_distance,
    chance,
    has_target,
    muzzles,
    together,
)
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Entity,
    Falloff,
    Sound,
    Species,
    Urge,
)

PAIN_SOUND = Sound("tank/tnkpain2.wav")
THUD_SOUND = Sound("tank/tnkdeth2.wav", Channel.BODY)
IDLE_SOUND = Sound("tank/tnkidle1.wav", falloff=Falloff.IDLE)
DEATH_SOUND = Sound("tank/death.wav")
STEP_SOUND = Sound("tank/step.wav", Channel.BODY)
WIND_UP_SOUND = Sound("tank/tnkatck4.wav", Channel.WEAPON)
STOMP_SOUND = Sound("tank/tnkatck5.wav", Channel.WEAPON)
SIGHT_SOUND = Sound("tank/sight1.wav")


@rule
def _run(self: Entity) -> None:
    self.mind.urges &= ~Urge.MERCILESS
    if self.enemy.player:
        self.mind.urges |= Urge.MERCILESS
    LUMBER(self)


@rule
def _attack(self: Entity) -> None:
    if self.enemy.health < 0:
        STOMP(self)
        self.mind.urges &= ~Urge.MERCILESS
    else:
        SHOOT(self)


@rule
def _brace(self: Entity) -> None:
    self.pain_until = self.world.after(5)


@rule
def _shrugs_off(self: Entity) -> bool:
    damage = self.mind.damage
    is_firing = (
        BLASTER.first <= self.frame <= BLASTER.last
        or ROCKETS_START.first <= self.frame <= ROCKETS.last
    )
    return (
        damage <= 10
        or (damage <= 30 and not chance(self, 0.2))
        or (self.world.skill >= 2 and is_firing)
    )


@rule
def _blaster_again(self: Entity) -> None:
    again = self.world.skill >= 2 and has_target(self) and chance(self, 0.6)
    (BLASTER_MORE if again else BLASTER_END)(self)


@rule
def _rockets_again(self: Entity) -> None:
    again = self.world.skill >= 2 and has_target(self) and chance(self, 0.4)
    (ROCKETS if again else ROCKETS_END)(self)


@rule
def _forget_enemy(self: Entity) -> None:
    self.enemy = self.world.nobody
    _run(self)


BOLT_SHOT = Shot(Bolt(damage=30, speed=800), toward_eye)
ROCKET_SHOT = Shot(Rocket(speed=550), at_eye)
SWEEP_SHOT = Shot(Bullets(damage=20), Swept(173, (*range(40, -40, -8), *range(-24, 48, 8))))

# fmt: off
STAND = animation(0, 29, watch)
WALK = animation(
    34, 49, patrol, (4, 5, 3, 2, 5, 5, 4, 4, 3, 5, 4, 5, 7, 7, 6, 6), events={(41, 49): STEP_SOUND},
)
RUN_START = animation(30, 33, hunt, (0, 6, 6, 11), events={33: STEP_SOUND}, then=run)
RUN = animation(
    34, 49, hunt, (4, 5, 3, 2, 5, 5, 4, 4, 3, 5, 4, 5, 7, 7, 6, 6), events={(41, 49): STEP_SOUND},
)
BLASTER = animation(
    55, 70, face, (0, 0, 0, 0, -1, -2, -1, -1), events={(64, 67, 70): BOLT_SHOT},
    then=_blaster_again,
)
BLASTER_MORE = animation(65, 70, face, events={(67, 70): BOLT_SHOT}, then=_blaster_again)
BLASTER_END = animation(71, 76, shift, (0, 0, 2, 3, 2, -2), events={76: STEP_SOUND}, then=run)
ROCKETS = animation(
    136, 144, face, (-3, 0, 0, 0, 0, 0, 0, 0, -1), events={(138, 141, 144): ROCKET_SHOT},
    then=_rockets_again,
)
ROCKETS_START = animation(
    115, 135, face, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 7, 7, 7, 0, 0, 0, 0, -3),
    events={130: STEP_SOUND}, then=ROCKETS,
)
ROCKETS_END = animation(
    145, 167, face, (0, -1, -1, 0, 2, 3, 4, 2, 0, 0, 0, -9, -8, -7, -1, -1),
    events={160: STEP_SOUND}, then=run,
)
SWEEP = animation(
    168, 196, {168: face, 173: None, 192: face}, events={range(173, 192): SWEEP_SHOT}, then=run,
)
STOMP = animation(
    77, 114, shift,
    (3, 2, 2, 1, 6, 7, 9, 2, 1, 2, 2, 2, 0, 0, 0, 0, -2, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1,
     -1, -1, -3, -10, -10, -2, -3, -2),
    events={(83, 87, 114): STEP_SOUND, 95: WIND_UP_SOUND, 102: STOMP_SOUND}, then=_forget_enemy,
)
PAIN_LIGHT = animation(197, 200, shift, then=run)
PAIN_MEDIUM = animation(201, 205, shift, then=run)
PAIN_HEAVY = animation(
    206, 221, shift, (-7, 0, 0, 0, 2, 0, 0, 3, 0, 2), events={221: STEP_SOUND}, then=run,
)
DIE = animation(
    222, 253, shift,
    (-7, -2, -2, 1, 3, 6, 1, 1, 2, 0, 0, 0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 0, -4, -6, -4, -5, -7, -15,
     -5),
    events={249: THUD_SOUND}, then=corpse,
)
MUZZLES = muzzles(
    (64, 1, 20.7, -18.5, 28.7), (67, 2, 16.6, -21.5, 30.1), (70, 3, 11.8, -23.9, 32.1),
    (138, 23, 6.2, 29.1, 49.1), (141, 24, 6.9, 23.8, 49.1), (144, 25, 8.3, 17.8, 49.5),
    (173, 4, 22.9, -0.7, 25.3), (174, 5, 22.2, 6.2, 22.3), (175, 6, 19.4, 13.1, 18.6),
    (176, 7, 19.4, 18.8, 18.6), (177, 8, 17.9, 25, 18.6), (178, 9, 14.1, 30.5, 20.6),
    (179, 10, 9.3, 35.3, 22.1), (180, 11, 4.7, 38.4, 22.1), (181, 12, -1.1, 40.4, 24.1),
    (182, 13, -6.5, 41.2, 24.1), (183, 14, 3.2, 40.1, 24.7), (184, 15, 11.7, 36.7, 26),
    (185, 16, 18.9, 31.3, 26), (186, 17, 24.4, 24.4, 26.4), (187, 18, 27.1, 17.1, 27.2),
    (188, 19, 28.5, 9.1, 28), (189, 20, 27.1, 2.2, 28), (190, 21, 24.9, -2.8, 28),
    (191, 22, 21.6, -7, 26.4),
)
# fmt: on

LUMBER = Run(STAND, RUN, lead_in=RUN_START, moving=(WALK,))
SHOOT = by_distance(
    {125: by_chance({0.4: SWEEP}, BLASTER), 250: by_chance({0.5: SWEEP}, BLASTER)},
    by_chance({0.33: SWEEP, 0.66: together(ROCKETS_START, _brace)}, BLASTER),
)
TANK = Species(
    classname="monster_tank",
    model="models/monsters/tank/tris.md2",
    health=750,
    mass=500,
    box=upright_box(32, -16, 72),
    corpse_box=upright_box(16, -16, 0),
    gib_health=-200,
    gibs=(gibs(1, "sm_meat"), gibs(4, "sm_metal", metallic=True), gibs(1, "chest")),
    head=gibs(1, "gear", metallic=True),
    muzzles=MUZZLES,
    stand=STAND,
    walk=WALK,
    run=_run,
    idle=IDLE_SOUND,
    sight=SIGHT_SOUND,
    attack=_attack,
    pain=Pain(by_damage({30: PAIN_LIGHT, 60: PAIN_MEDIUM}, PAIN_HEAVY), PAIN_SOUND, _shrugs_off),
    die=Death(together(DEATH_SOUND, DIE)),
)
COMMANDER = replace(TANK, classname="monster_tank_commander", health=1000, gib_health=-225, skin=2)
add_monster(TANK)
add_monster(COMMANDER)
