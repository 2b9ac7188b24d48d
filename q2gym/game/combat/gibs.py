"""Pieces of creatures and of things. None is solid."""

from ...engine.geometry import POINT, Vec3, upright_box
from ...engine.space import Solid
from ...jit import double, inline, rule
from ..report import sound
from ..slots import allot, free
from ..state import Channel, Entity, Flag, Gibs, Hit, Look, MoveType, Priority, World


def gibs(count: int, name: str, metallic: bool = False) -> Gibs:
    return Gibs(count, f"models/objects/gibs/{name}/tris.md2", metallic)


MEAT, HEAD, SKULL = gibs(4, "sm_meat"), gibs(1, "head2"), gibs(1, "skull")
LARGE_DEBRIS = "models/objects/debris1/tris.md2"
SMALL_DEBRIS = "models/objects/debris2/tris.md2"
CORNER_DEBRIS = "models/objects/debris3/tris.md2"
SLOWEST, FASTEST = Vec3(-300, -300, 200), Vec3(300, 300, 500)
PLAYER_HEAD_BOX = upright_box(16, 0, 16)
TUMBLE = 600  # degrees per second


@rule
def throw_gibs(victim: Entity, kind: Gibs, damage: int) -> None:
    world = victim.world
    for _ in range(kind.count):
        gib = allot(world)
        gib.origin = scatter(world, victim.linked_centre(), victim.size * 0.5)
        _become_gib(gib, kind, victim.velocity, damage)
        gib.spin = tumble(world, TUMBLE)
        gib.link()


@rule
def become_head(self: Entity, kind: Gibs, damage: int) -> None:
    """It keeps its class, its health and its mask."""
    self.frame, self.skin, self.box, self.is_monster = 0, 0, POINT, False
    self.second_model = self.loop_sound = ""
    self.look &= ~Look.FLIES
    _become_gib(self, kind, self.velocity, damage)
    self.spin = self.spin.with_y(self.world.signed() * TUMBLE)
    self.link()


@rule
def burst_into_meat(self: Entity, damage: int) -> None:
    sound(self, "misc/udeath.wav", Channel.BODY)
    throw_gibs(self, MEAT, damage)


@rule
def become_player_head(self: Entity, damage: int) -> None:
    self.skin = self.world.roll() & 1
    self.model = HEAD.model if self.skin else SKULL.model
    self.origin, self.box, self.frame = self.origin.raised(32), PLAYER_HEAD_BOX, 0
    self.damageable, self.solid, self.move_type = False, Solid.NONE, MoveType.BOUNCE
    self.look, self.loop_sound = Look.GIB, ""
    self.flags |= Flag.NO_KNOCKBACK
    self.velocity += _fling(self.world, damage)
    if self.player:
        self.player.priority, self.player.last_frame = Priority.DEATH, 0
    self.link()


@rule
def throw_debris(source: Entity, model: str, speed: float, origin: Vec3) -> None:
    world = source.world
    piece = allot(world, "debris")
    fling = Vec3(100 * world.signed(), 100 * world.signed(), 100 + 100 * world.signed())
    piece.model, piece.origin, piece.velocity = model, origin, source.velocity + fling * speed
    piece.move_type, piece.spin = MoveType.BOUNCE, tumble(world, TUMBLE)
    piece.damageable, piece.die = True, vanish
    piece.think, piece.think_time = free, world.time + 5 + world.uniform() * 5
    piece.link()


@rule
def scatter(world: World, centre: Vec3, reach: Vec3) -> Vec3:
    return Vec3(
        centre.x + world.signed() * reach.x,
        centre.y + world.signed() * reach.y,
        centre.z + world.signed() * reach.z,
    )


@rule
def tumble(world: World, fastest: float) -> Vec3:
    return Vec3(world.uniform(), world.uniform(), world.uniform()) * fastest


@rule
def vanish(self: Entity, hit: Hit) -> None:
    free(self)


@rule
def _become_gib(self: Entity, kind: Gibs, velocity: Vec3, damage: int) -> None:
    world = self.world
    self.model, self.solid, self.damageable, self.die = kind.model, Solid.NONE, True, vanish
    self.look |= Look.GIB
    self.flags |= Flag.NO_KNOCKBACK
    self.move_type = MoveType.BOUNCE if kind.metallic else MoveType.TOSS
    velocity += _fling(world, damage) * (1 if kind.metallic else 0.5)
    self.velocity = velocity.clamped(SLOWEST, FASTEST)
    self.think, self.think_time = free, world.time + 10 + world.uniform() * 10


@inline
def _fling(world: World, damage: int) -> Vec3:
    fling = Vec3(100 * world.signed(), 100 * world.signed(), 200 + 100 * double(world.uniform()))
    return fling * (0.7 if damage < 50 else 1.2)
