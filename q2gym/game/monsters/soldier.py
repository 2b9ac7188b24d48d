"""The three soldiers, who carry a blaster, a shotgun and a machine gun."""

from dataclasses import replace

from ...engine.geometry import Vec3, upright_box
from ...jit import double, rule
from ..ai.arrival import add_monster, spawn_monster
from ..ai.attacks import (
    Bolt,
    Bullets,
    Shot,
    ahead,
    toward_eye,
)
from ..ai.dying import Death, corpse
from ..ai.reactions import run, stand
from ..ai.senses import Range, range_to
from ..ai.steering import face, hunt, patrol, shift, watch
from ..ai.vocabulary import (
    Pain,
    Run,
    animation,
    by_chance,
    chance,
    crouch,
    hold,
    is_airborne,
    is_eager,
    muzzles,
    one_of,
    reacts_to_shot,
    show_wounds,
    together,
    uncrouch,
)
from ..combat.bullets import scattered
from ..combat.gibs import gibs
from ..state import (
    Channel,
    Entity,
    Falloff,
    Hit,
    Sound,
    Species,
    Urge,
)

IDLE_SOUND = Sound("soldier/solidle1.wav", falloff=Falloff.IDLE)
SIGHT_A_SOUND = Sound("soldier/solsght1.wav")
SIGHT_B_SOUND = Sound("soldier/solsrch1.wav")
COCK_QUIET_SOUND = Sound("infantry/infatck3.wav", Channel.WEAPON, Falloff.IDLE)
COCK_SOUND = Sound("infantry/infatck3.wav", Channel.WEAPON)

BLASTER = Bolt(damage=5, speed=600)
SHOTGUN = Bullets(damage=2, knockback=1, pellets=12, spread=1000)
MACHINE_GUN = Bullets(damage=2)
HEADSHOT_MARGIN = 4


@rule
def _set_up(self: Entity) -> None:
    """Quirk: its maximum health is noted before it has any, so it looks wounded only when dead."""
    health = self.health
    spawn_monster(self)
    self.max_health = health


@rule
def _stand(self: Entity) -> None:
    (STAND if self.mind.animation == STAND_CHECK_GUN or chance(self, 0.8) else STAND_CHECK_GUN)(
        self
    )


@rule
def _sight(self: Entity) -> None:
    (SIGHT_A_SOUND if chance(self, 0.5) else SIGHT_B_SOUND)(self)
    if self.world.skill > 0 and range_to(self, self.enemy) >= Range.MID and not chance(self, 0.5):
        SHOOT_RUNNING(self)


@rule
def _dodge(self: Entity, shooter: Entity, seconds: float) -> None:
    world = self.world
    if not reacts_to_shot(self, shooter):
        return
    if world.skill > 0:
        self.mind.pause_until = double(world.time + seconds) + 0.3
    fires_back = world.skill > 0 and chance(self, 0.33 if world.skill == 1 else 0.66)
    (SHOOT_CROUCHED if fires_back else DUCK)(self)


@rule
def _pain(self: Entity, hit: Hit) -> None:
    is_fresh = self.world.time >= self.pain_until
    was_flinching = self.mind.animation in (PAIN_SHORT, PAIN_MEDIUM, PAIN_LONG)
    FLINCH(self, hit)
    if is_airborne(self) and (is_fresh or was_flinching):
        PAIN_AIRBORNE(self)


@rule
def _cry_out(self: Entity) -> None:
    PAIN_SOUNDS[self.species.skin // 2](self)


@rule
def _fall(self: Entity) -> None:
    show_wounds(self)
    DEATH_SOUNDS[self.species.skin // 2](self)
    if abs(self.eye().z - self.mind.hit_height) <= HEADSHOT_MARGIN:
        DIE_HEADSHOT(self)
    else:
        FALLS(self)


@rule
def _fire(self: Entity, muzzle: Vec3, aim: Vec3) -> None:
    if self.species == LIGHT_SOLDIER:
        BLASTER(self, muzzle, aim)
    elif self.species == SHOTGUN_SOLDIER:
        SHOTGUN(self, muzzle, aim)
    else:  # every shot is part of a burst
        if Urge.HOLDING not in self.mind.urges:
            self.mind.pause_until = self.world.after((3 + self.world.roll() % 8) * 0.1)
        MACHINE_GUN(self, muzzle, aim)
        hold(self)


@rule
def _roughly_at_eye(self: Entity, muzzle: Vec3) -> Vec3:
    return (scattered(self.world, muzzle, toward_eye(self, muzzle), 1000, 500) - muzzle).unit()


@rule
def _keep_striding(self: Entity) -> None:
    if not chance(self, 0.1):
        self.mind.jump_to = WALK_WARY.first


@rule
def _blaster_again(self: Entity) -> None:
    """With a blaster it has nothing to reload, so it fires again or skips to the end."""
    if self.species == LIGHT_SOLDIER and self.enemy.health > 0:
        again, done = (1, 9) if self.frame <= SHOOT_QUICK.last else (15, 27)
        self.mind.jump_to = again if is_eager(self) else done


@rule
def _shotgun_again(self: Entity) -> None:
    if self.species != LIGHT_SOLDIER and is_eager(self):
        self.mind.jump_to = 1 if self.frame <= SHOOT_QUICK.last else 15


@rule
def _crouch_again(self: Entity) -> None:
    if double(self.world.time) + 0.4 < self.mind.pause_until:
        self.mind.jump_to = 32


@rule
def _running_again(self: Entity) -> None:
    if self.world.skill == 3 and self.enemy.health > 0 and range_to(self, self.enemy) >= Range.MID:
        self.mind.jump_to = 111


SHOT, DYING_SHOT = Shot(_fire, _roughly_at_eye), Shot(_fire, ahead)

# fmt: off
STAND = animation(146, 175, watch, events={146: by_chance({0.8: None}, IDLE_SOUND)}, then=stand)
STAND_CHECK_GUN = animation(176, 214, watch, events={197: COCK_QUIET_SOUND}, then=stand)
WALK_WARY = animation(
    215, 247, patrol, (3, 6, 2, 2, 2, 1, 6, 5, 3, -1), events={224: _keep_striding},
)
WALK_STEADY = animation(256, 265, patrol, (4, 4, 9, 8, 5, 1, 3, 7, 6, 7))
RUN_START = animation(97, 98, hunt, (7, 5), then=run)
RUN = animation(99, 104, hunt, (10, 11, 11, 16, 10, 15))
PAIN_SHORT = animation(50, 54, shift, (-3, 4, 1, 1), then=run)
PAIN_MEDIUM = animation(55, 61, shift, (-13, -1, 2, 4, 2, 3, 2), then=run)
PAIN_LONG = animation(
    62, 79, shift, (-8, 10, -4, -1, -3, 0, 3, 0, 0, 0, 0, 1, 0, 1, 2, 4, 3, 2), then=run,
)
PAIN_AIRBORNE = animation(
    80, 96, shift, (0, 0, 0, -10, -6, 8, 4, 1, 0, 2, 5, 2, -1, -1, 3, 2), then=run,
)
SHOOT_QUICK = animation(
    0, 11, face, events={2: SHOT, 5: _blaster_again, 7: COCK_SOUND, 8: _shotgun_again}, then=run,
)
SHOOT_SLOW = animation(
    12, 29, face, events={16: SHOT, 19: _blaster_again, 24: COCK_SOUND, 26: _shotgun_again},
    then=run,
)
SHOOT_CROUCHED = animation(
    30, 38, face, events={32: together(crouch, SHOT), 35: _crouch_again, 36: uncrouch}, then=run,
)
SHOOT_BURST = animation(39, 44, face, events={41: SHOT}, then=run)
SHOOT_RUNNING = animation(
    109, 122, face, (10, 4, 12, 11, 13, 18, 15, 14, 11, 8, 11, 12, 12, 17),
    events={112: SHOT, 122: _running_again}, then=run,
)
DUCK = animation(
    45, 49, shift, (5, -1, 1, 0, 5), events={45: crouch, 46: hold, 48: uncrouch}, then=run,
)
DIE_FIRING = animation(
    272, 307, shift, (0, -10, -10, -10, -5), events={(293, 296): DYING_SHOT}, then=corpse,
)
DIE_STAGGER = animation(308, 342, shift, (-5, -5, -5), then=corpse)
DIE_HEADSHOT = animation(343, 387, shift, (-5, -5, -5), then=corpse)
DIE_SLOW = animation(388, 440, shift, then=corpse)
DIE_FALL = animation(441, 464, shift, (-5, -5, -5), then=corpse)
DIE_QUICK = animation(465, 474, shift, then=corpse)
MUZZLES = muzzles(
    (2, 39, 12.72, 9.24, 9.36), (16, 40, 25.32, 4.32, 22.8), (32, 83, 24.96, 12.12, -3.24),
    (41, 86, 9.12, 11.16, 0.96), (112, 98, 37.8, 11.52, 12.12), (293, 92, 33.12, 4.08, -12.48),
    (296, 95, 34.68, 5.52, -9.72),
)
# fmt: on
# fmt: off
SHOTGUN_MUZZLES = muzzles(
    (2, 41, 12.72, 9.24, 9.36), (16, 42, 25.32, 4.32, 22.8), (32, 84, 24.96, 12.12, -3.24),
    (41, 87, 9.12, 11.16, 0.96), (112, 99, 41.4, 11.52, 7.32), (293, 93, 33.12, 4.08, -12.48),
    (296, 96, 34.68, 5.52, -9.72),
)
MACHINE_GUN_MUZZLES = muzzles(
    (2, 43, 12.72, 9.24, 9.36), (16, 44, 25.32, 4.32, 22.8), (32, 85, 24.96, 12.12, -3.24),
    (41, 88, 9.12, 11.16, 0.96), (112, 100, 41.4, 11.52, 7.32), (293, 94, 33.12, 4.08, -12.48),
    (296, 97, 34.68, 5.52, -9.72),
)
# fmt: on

# In the order of their skins.
PAIN_SOUNDS = tuple(Sound(f"soldier/solpain{number}.wav") for number in (2, 1, 3))
DEATH_SOUNDS = tuple(Sound(f"soldier/soldeth{number}.wav") for number in (2, 1, 3))
FLINCH = Pain(by_chance({0.33: PAIN_SHORT, 0.66: PAIN_MEDIUM}, PAIN_LONG), cry=_cry_out)
FALLS = one_of(DIE_FIRING, DIE_STAGGER, DIE_SLOW, DIE_FALL, DIE_QUICK)

LIGHT_SOLDIER = Species(
    classname="monster_soldier_light",
    model="models/monsters/soldier/tris.md2",
    health=20,
    mass=100,
    box=upright_box(16, -24, 32),
    corpse_box=upright_box(16, -24, -8),
    stride=1.2,
    gib_health=-30,
    gibs=(gibs(3, "sm_meat"), gibs(1, "chest")),
    muzzles=MUZZLES,
    stand=_stand,
    walk=by_chance({0.5: WALK_WARY}, WALK_STEADY),
    run=Run(STAND, RUN, lead_in=RUN_START, moving=(WALK_WARY, WALK_STEADY)),
    sight=_sight,
    attack=by_chance({0.5: SHOOT_QUICK}, SHOOT_SLOW),
    dodge=_dodge,
    pain=_pain,
    die=Death(_fall),
)
SHOTGUN_SOLDIER = replace(
    LIGHT_SOLDIER, classname="monster_soldier", health=30, skin=2, muzzles=SHOTGUN_MUZZLES
)
MACHINE_GUN_SOLDIER = replace(
    LIGHT_SOLDIER,
    classname="monster_soldier_ss",
    health=40,
    skin=4,
    muzzles=MACHINE_GUN_MUZZLES,
    attack=SHOOT_BURST,
)
add_monster(LIGHT_SOLDIER, _set_up)
add_monster(SHOTGUN_SOLDIER, _set_up)
add_monster(MACHINE_GUN_SOLDIER, _set_up)
