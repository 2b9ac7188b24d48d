"""A mod that adds `monster_army`, the soldier of Quake 1. `docs/modding.md` walks through it.

Import it before making a game or an environment.
"""

from q2gym.modding import (
    Animation,
    Bullets,
    Channel,
    Death,
    Entity,
    Falloff,
    Hit,
    ItemId,
    Shot,
    Solid,
    Sound,
    Species,
    Vec3,
    add_monster,
    animation,
    borrowed_poses,
    by_chance,
    corpse,
    face,
    gibs,
    has_target,
    hunt,
    muzzles,
    patrol,
    rule,
    run,
    shift,
    throw_item,
    together,
    upright_box,
    watch,
)

# It borrows the sounds and the model of Quake II's soldier.
IDLE_SOUND = Sound("soldier/solidle1.wav", falloff=Falloff.IDLE)
SIGHT_SOUND = Sound("soldier/solsght1.wav")
SHOT_SOUND = Sound("soldier/solatck1.wav", Channel.WEAPON)
SHORT_CRY, LONG_CRY = Sound("soldier/solpain1.wav"), Sound("soldier/solpain2.wav")
DEATH_SOUND = Sound("soldier/soldeth1.wav")

SHOTGUN = Bullets(damage=4, pellets=4, spread=819, vertical_spread=819)  # a tenth of the range
SHELLS_DROPPED = 5


@rule
def stumble(self: Entity, distance: float) -> None:
    if distance:
        shift(self, distance)


@rule
def turn_again(self: Entity) -> None:
    face(self, 0)


@rule
def behind_enemy(self: Entity, muzzle: Vec3) -> Vec3:
    """Where the enemy was a moment ago, so that a moving target is missed."""
    return (self.enemy.origin - self.enemy.velocity * 0.2 - self.origin).unit()


@rule
def shoot_again(self: Entity) -> None:
    """Only on the highest skill, and only now and then."""
    if self.world.skill == 3 and has_target(self) and self.world.uniform() < 0.5:
        self.mind.jump_to = SHOOT.first


@rule
def show_at_once(self: Entity, chosen: Animation) -> None:
    """Merely selecting an animation would show it only at the next think."""
    chosen(self)
    self.frame = chosen.first


@rule
def flinch(self: Entity, hit: Hit) -> None:
    world, draw = self.world, self.world.uniform()
    if world.time < self.pain_until:
        return
    if draw < 0.2:
        show_at_once(self, PAIN_SHORT)
        SHORT_CRY(self)
        self.pain_until = world.after(0.6)
    else:
        show_at_once(self, PAIN_LURCH if draw < 0.6 else PAIN_STUMBLE)
        LONG_CRY(self)
        self.pain_until = world.after(1.1)


@rule
def fall(self: Entity) -> None:
    DEATH_SOUND(self)
    show_at_once(self, DIE_IN_PLACE if self.world.uniform() < 0.5 else DIE_BACKWARD)


@rule
def drop_shells(self: Entity) -> None:
    """From now on nothing can hit it."""
    self.solid, self.damageable = Solid.NONE, False
    self.link()
    throw_item(self, self.world.item(ItemId.SHELLS)).count = SHELLS_DROPPED


GRUMBLE = by_chance({0.2: IDLE_SOUND})
FIRE = together(turn_again, SHOT_SOUND, Shot(SHOTGUN, behind_enemy))

# fmt: off
STAND = animation(0, 7, watch)
WALK = animation(
    90, 113, patrol, (1, 1, 1, 1, 2, 3, 4, 4, 2, 2, 2, 1, 0, 1, 1, 1, 3, 3, 3, 3, 2, 1, 1, 1),
    events={90: GRUMBLE},
)
RUN = animation(73, 80, hunt, (11, 15, 10, 10, 8, 15, 10, 8), events={73: GRUMBLE})
SHOOT = animation(81, 89, face, events={85: FIRE, 87: shoot_again}, then=run)
PAIN_SHORT = animation(40, 45, stumble, (0, 0, 0, 0, 0, -1), then=run)
PAIN_LURCH = animation(46, 59, stumble, (0, 13, 9, 0, 0, 0, 0, 0, 0, 0, 0, -2), then=run)
PAIN_STUMBLE = animation(60, 72, stumble, (0, -1, 0, 0, 1, 1, 0, -1, 4, 3, 6, 8), then=run)
DIE_IN_PLACE = animation(8, 17, None, events={10: drop_shells}, then=corpse)
DIE_BACKWARD = animation(
    18, 28, stumble, (0, -5, -4, -13, -3, -4), events={20: drop_shells}, then=corpse,
)
POSES = borrowed_poses({
    STAND: (146, 153), WALK: (256, 265), RUN: (99, 104), SHOOT: (12, 20),
    PAIN_SHORT: (50, 54), PAIN_LURCH: (55, 61), PAIN_STUMBLE: (62, 79),
    DIE_IN_PLACE: (465, 474), DIE_BACKWARD: (441, 464),
})
# fmt: on

ARMY = Species(
    classname="monster_army",
    model="models/monsters/soldier/tris.md2",
    poses=POSES,
    skin=2,
    health=30,
    mass=100,
    box=upright_box(16, -24, 40),
    corpse_box=upright_box(16, -24, -8),
    gib_health=-36,
    gibs=(gibs(3, "sm_meat"),),
    muzzles=muzzles((85, 42, 25, 4, 22)),  # the frame, the flash, and ahead, right and up
    stand=STAND,
    walk=WALK,
    run=RUN,
    sight=SIGHT_SOUND,
    attack=SHOOT,
    pain=flinch,
    die=Death(fall),
)
add_monster(ARMY)
