"""A captured marine who has lost his mind. He harms nobody."""

from dataclasses import replace

from ...engine.geometry import Box, Vec3, upright_box
from ...jit import inline, rule
from ..ai.arrival import add_monster, spawn_monster
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand, walk
from ..ai.steering import patrol, shift, watch
from ..ai.vocabulary import (
    animation,
    chance,
    one_of,
)
from ..combat.gibs import gibs
from ..state import (
    Animation,
    Entity,
    Falloff,
    Flag,
    Hit,
    Sound,
    Species,
    Urge,
)

POUND_SOUND = Sound("insane/insane11.wav", falloff=Falloff.IDLE)
SHAKE_SOUND = Sound("insane/insane5.wav", falloff=Falloff.IDLE)
MOAN_SOUND = Sound("insane/insane7.wav", falloff=Falloff.IDLE)

CRAWLS, CRUCIFIED, STANDS_GROUND, STAYS_UP = 4, 8, 16, 32  # spawnflags
CROSS_BOX = Box(Vec3(-16, 0, 0), Vec3(16, 8, 32))


def _voice(name: str) -> Sound:
    return Sound(f"player/male/{name}.wav", falloff=Falloff.IDLE)


PAIN_CRIES = tuple(one_of(_voice(f"pain{n}_1"), _voice(f"pain{n}_2")) for n in (25, 50, 75, 100))
DEATH_CRY = one_of(*(_voice(f"death{number}") for number in (1, 2, 3, 4)))
CRY_OUT = one_of(
    *(Sound(f"insane/insane{n}.wav", falloff=Falloff.IDLE) for n in (1, 2, 3, 4, 6, 8, 9, 10))
)


@rule
def _set_up(self: Entity) -> None:
    if self.has(CRUCIFIED):
        self.species = CRUCIFIED_MARINE
    if self.has(STANDS_GROUND):
        self.mind.urges |= Urge.STANDING_GROUND
    spawn_monster(self)
    if self.has(CRUCIFIED):
        self.box = CROSS_BOX
    elif self.in_use:
        self.skin = self.world.roll() % 3


@inline
def _keeps_down(self: Entity) -> bool:
    return self.has(CRAWLS) and self.has(STANDS_GROUND)


@inline
def _is_low(self: Entity) -> bool:
    return CRAWL.first <= self.frame <= CRAWL.last or 98 <= self.frame <= ON_FLOOR.last


@rule
def _stand(self: Entity) -> None:
    if self.has(CRUCIFIED):
        self.mind.urges |= Urge.STANDING_GROUND
        HANG(self)
    else:
        (ON_FLOOR if _keeps_down(self) else STAND if chance(self, 0.5) else STAND_SHAKING)(self)


@inline
def _move(self: Entity, crawl: Animation, calm: Animation, wild: Animation) -> None:
    if self.has(STANDS_GROUND) and self.frame == PAIN_LOW.last:
        ON_FLOOR(self)
    else:
        (crawl if self.has(CRAWLS) else calm if chance(self, 0.5) else wild)(self)


@rule
def _walk(self: Entity) -> None:
    _move(self, CRAWL, WALK_CALM, WALK_WILD)


@rule
def _run(self: Entity) -> None:
    _move(self, CRAWL_RUN, RUN_CALM, RUN_WILD)


@rule
def _pain(self: Entity, hit: Hit) -> None:
    if self.world.time < self.pain_until:
        return
    self.pain_until = self.world.after(3)
    PAIN_CRIES[min(self.health // 25, 3)](self)
    if self.world.skill < 3:
        (HANG_STRUGGLE if self.has(CRUCIFIED) else PAIN_LOW if _is_low(self) else PAIN_UPRIGHT)(
            self
        )


@rule
def _fall(self: Entity) -> None:
    DEATH_CRY(self)
    if self.has(CRUCIFIED):
        self.flags |= Flag.FLIES  # so that he stays up
        self.is_corpse, self.think_time = True, 0
        self.link()
    else:
        (DIE_LOW if _is_low(self) else DIE_UPRIGHT)(self)


@rule
def _maybe_go_down(self: Entity) -> None:
    if not self.has(STAYS_UP) and chance(self, 0.3):
        (SINK_DOWN if chance(self, 0.5) else DROP_DOWN)(self)


@rule
def _maybe_get_up(self: Entity) -> None:
    if not _keeps_down(self) and chance(self, 0.5):
        GET_UP(self)


@rule
def _keep_hanging(self: Entity) -> None:
    (HANG if chance(self, 0.8) else HANG_STRUGGLE)(self)


# fmt: off
STAND = animation(59, 64, watch, events={64: _maybe_go_down}, then=stand)
STAND_SHAKING = animation(64, 93, watch, events={64: SHAKE_SOUND, 93: _maybe_go_down}, then=stand)
ON_FLOOR = animation(
    99, 159, shift,
    (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1.7, -1.6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
     0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0, -0.2, 0, 0.2, 0.4, 0.6,
     0.8, 0.7),
    events={115: POUND_SOUND, 132: MOAN_SOUND, 152: CRY_OUT, 159: _maybe_get_up},
)
SINK_DOWN = animation(
    0, 39, shift,
    (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2.7, 4.1, 6, 7.6, 3.6),
    events={7: MOAN_SOUND, (27, 33): POUND_SOUND}, then=ON_FLOOR,
)
DROP_DOWN = animation(95, 99, shift, (0.2, 11.5, 5.1, 7.1), then=ON_FLOOR)
GET_UP = animation(
    40, 58, shift, (-0.7, -1.2, -1.5, -4.5, -3.5, -0.2, 0, -1.3, -3, -2, 0, 0, 0, -3.3, -1.6, -0.3),
    then=stand,
)
WALK_CALM = animation(
    160, 172, patrol, (0, 2.5, 3.5, 1.7, 2.3, 2.4, 2.2, 4.2, 5.6, 3.3, 2.4, 0.9),
    events={160: CRY_OUT}, then=walk,
)
WALK_WILD = animation(
    173, 198, patrol,
    (0, 3.4, 3.6, 2.9, 2.2, 2.6, 0, 0.7, 4.8, 5.3, 1.1, 2, 0.5, 0, 0, 4.9, 6.7, 3.8, 2, 0.2, 0, 3.4,
     6.4, 5, 1.8),
    events={173: CRY_OUT}, then=walk,
)
RUN_CALM = animation(
    160, 172, patrol, (0, 2.5, 3.5, 1.7, 2.3, 2.4, 2.2, 4.2, 5.6, 3.3, 2.4, 0.9),
    events={160: CRY_OUT}, then=run,
)
RUN_WILD = animation(
    173, 198, patrol,
    (0, 3.4, 3.6, 2.9, 2.2, 2.6, 0, 0.7, 4.8, 5.3, 1.1, 2, 0.5, 0, 0, 4.9, 6.7, 3.8, 2, 0.2, 0, 3.4,
     6.4, 5, 1.8),
    events={173: CRY_OUT}, then=run,
)
CRAWL = animation(227, 235, patrol, (0, 1.5, 2.1, 3.6, 2, 0.9, 3, 3.4, 2.4), events={227: CRY_OUT})
CRAWL_RUN = animation(
    227, 235, patrol, (0, 1.5, 2.1, 3.6, 2, 0.9, 3, 3.4, 2.4), events={227: CRY_OUT},
)
PAIN_UPRIGHT = animation(199, 209, shift, then=run)
PAIN_LOW = animation(236, 244, shift, then=run)
DIE_UPRIGHT = animation(210, 226, shift, then=corpse)
DIE_LOW = animation(245, 251, shift, then=corpse)
HANG = animation(252, 266, shift, events={252: MOAN_SOUND}, then=_keep_hanging)
HANG_STRUGGLE = animation(267, 281, shift, events={267: CRY_OUT}, then=_keep_hanging)
# fmt: on

MARINE = Species(
    classname="misc_insane",
    model="models/monsters/insane/tris.md2",
    health=100,
    mass=300,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    friendly=True,
    gib_health=-50,
    gibs=(gibs(2, "bone"), gibs(4, "sm_meat")),
    gib_sound=Sound("misc/udeath.wav", falloff=Falloff.IDLE),
    first_pose=STAND,
    stand=_stand,
    walk=_walk,
    run=_run,
    pain=_pain,
    die=Death(_fall),
)
CRUCIFIED_MARINE = replace(MARINE, flags=Flag.FLIES | Flag.NO_KNOCKBACK, yaw_speed=10)
add_monster(MARINE, _set_up)
