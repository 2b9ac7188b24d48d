"""The ways in which monsters die."""

from collections.abc import Callable

from ...engine.geometry import Vec3
from ...jit import Record, rule
from ..combat.gibs import become_head, throw_gibs
from ..report import effect, explosion
from ..slots import free
from ..state import Effect, Entity, Hit, Look, MoveType, Species
from .reactions import perform

FLY_SECONDS = 60
BOSS_BLASTS = (
    Vec3(-24, -24, 24), Vec3(24, 24, 24), Vec3(24, -24, 24), Vec3(-24, 24, 24),
    Vec3(-48, -48, 24), Vec3(48, 48, 24), Vec3(-48, 48, 24), Vec3(48, -48, 24),
)  # fmt: skip
BOSS_GIB_DAMAGE = 500


class Death(Record):
    """It bursts at its gib health, and else `fall` runs once."""

    fall: Callable[[Entity], None]

    @rule
    def __call__(self, monster: Entity, hit: Hit) -> None:
        if monster.health <= monster.species.gib_health:
            burst(monster, monster.species, hit.damage)
        elif not monster.dead:
            monster.dead = True
            self.fall(monster)


class Explosion(Record):
    """The death of a small machine."""

    sound: Callable[[Entity], None]

    @rule
    def __call__(self, monster: Entity, hit: Hit) -> None:
        self.sound(monster)
        explosion(monster)
        free(monster)


class BossDeath(Record):
    """Its animation ends with `blow_up`."""

    fall: Callable[[Entity], None]

    @rule
    def __call__(self, boss: Entity, hit: Hit) -> None:
        boss.dead, boss.damageable, boss.count = True, False, 0
        self.fall(boss)


@rule
def burst(self: Entity, species: Species, damage: int) -> None:
    perform(self, species.gib_sound)
    for kind in species.gibs:
        throw_gibs(self, kind, damage)
    become_head(self, species.head, damage)
    self.dead = True


@rule
def corpse(self: Entity) -> None:
    """It stops shots but not movement, and thinks no more."""
    _lie_down(self)
    self.think_time = 0


@rule
def corpse_with_flies(self: Entity) -> None:
    """Quirk: until the flies come, its think goes on and ends here again in every frame."""
    world = self.world
    _lie_down(self)
    if not self.water_level and world.uniform() < 0.5:
        self.think, self.think_time = _draw_flies, world.time + 5 + 10 * world.uniform()


@rule
def blow_up(boss: Entity) -> None:
    """It takes over as the think. The explosions are harmless."""
    if boss.count < len(BOSS_BLASTS):
        place = boss.origin + BOSS_BLASTS[boss.count].raised(boss.world.roll() & 15)
        effect(boss.world, Effect.EXPLOSION_1, place)
        boss.count += 1
        boss.schedule(blow_up)
    else:
        burst(boss, boss.species, BOSS_GIB_DAMAGE)


@rule
def _lie_down(self: Entity) -> None:
    self.box, self.move_type, self.is_corpse = self.species.corpse_box, MoveType.TOSS, True
    self.link()


@rule
def _draw_flies(self: Entity) -> None:
    if not self.water_level:
        self.look |= Look.FLIES
        self.loop_sound = "infantry/inflies1.wav"
        self.schedule(_lose_flies, FLY_SECONDS)


@rule
def _lose_flies(self: Entity) -> None:
    self.look &= ~Look.FLIES
    self.loop_sound = ""
