"""Props."""

from collections.abc import Callable

from ...engine.geometry import POINT, Box, Vec3, upright_box
from ...engine.space import Solid
from ...jit import Double, Record, rule
from ..classes import entity_class, register
from ..combat.gibs import HEAD, become_head, burst_into_meat, tumble, vanish
from ..report import explosion, sound
from ..slots import free
from ..state import Channel, Drawing, Effect, Entity, EntityClass, Flag, Hit, Look, MoveType, Urge

DEAD_SOLDIER_BOX = upright_box(16, 0, 16)
DEAD_SOLDIER_GIB_HEALTH = -80
DISH_FRAMES, COMMANDER_THUD, COMMANDER_FRAMES = 38, 22, 24


class Cycle(Record):
    """A think that shows the next frame, from `first` to `last` and round again."""

    first: int
    last: int

    @rule
    def __call__(self, prop: Entity) -> None:
        prop.frame = prop.frame + 1 if prop.frame < self.last else self.first
        prop.schedule(self)


class Prop(Record):
    """A set-up."""

    model: str
    box: Box = POINT
    solid: Solid = Solid.BOX
    cycle: Cycle = Cycle.blank()
    delay: Double = 0.2  # before the cycle starts
    use: Callable[[Entity, Entity, Entity], None] | None = None
    then: Callable[[Entity], None] | None = None  # the rest of the set-up

    @rule
    def __call__(self, prop: Entity) -> None:
        prop.model, prop.box, prop.solid, prop.use = self.model, self.box, self.solid, self.use
        if self.cycle:
            prop.frame = self.cycle.first
            prop.schedule(self.cycle, self.delay)
        prop.link()
        if self.then:
            self.then(prop)


@rule
def _start_anywhere(banner: Entity) -> None:
    banner.frame = banner.world.roll() % 16


@rule
def _make_translucent(self: Entity) -> None:
    self.drawing = Drawing.TRANSLUCENT


@rule
def _remove(self: Entity, user: Entity, activator: Entity) -> None:
    free(self)


@rule
def _start_dish(dish: Entity, user: Entity, activator: Entity) -> None:
    dish.frame = 0
    dish.schedule(_turn_dish)


@rule
def _turn_dish(dish: Entity) -> None:
    dish.frame += 1
    if dish.frame < DISH_FRAMES:
        dish.schedule(_turn_dish)


@rule
def _prop_up(body: Entity) -> None:
    body.damageable, body.flags = True, Flag.GOD
    body.schedule(_let_go, 0.5)


@rule
def _let_go(body: Entity) -> None:
    body.origin, body.move_type = body.origin.raised(2), MoveType.TOSS


@rule
def _topple(body: Entity, user: Entity, activator: Entity) -> None:
    sound(body, "tank/pain.wav", Channel.BODY)
    body.schedule(_keep_toppling)


@rule
def _keep_toppling(body: Entity) -> None:
    body.frame += 1
    if body.frame < COMMANDER_FRAMES:
        body.schedule(_keep_toppling)
    if body.frame == COMMANDER_THUD:
        sound(body, "tank/thud.wav", Channel.BODY)


@rule
def _stand_about(boss: Entity) -> None:
    boss.move_type = MoveType.STEP
    if boss.world.deathmatch:
        free(boss)


@rule
def _beam_away(boss: Entity, user: Entity, activator: Entity) -> None:
    explosion(boss, Effect.BOSS_TELEPORT)
    free(boss)


@rule
def _become_loose_gib(self: Entity) -> None:
    self.look, self.move_type, self.spin = Look.GIB, MoveType.TOSS, tumble(self.world, 200)
    self.is_monster, self.dead, self.damageable, self.die = True, True, True, vanish
    self.schedule(free, 30)


def _model(folder: str) -> str:
    return f"models/{folder}/tris.md2"


# fmt: off
PROPS = {
    "misc_banner": Prop(
        _model("objects/banner"), POINT, Solid.NONE, Cycle(0, 15), 0.1, then=_start_anywhere),
    "misc_blackhole": Prop(
        _model("objects/black"), upright_box(64, 0, 8), Solid.NONE, Cycle(0, 18),
        use=_remove, then=_make_translucent),
    "misc_eastertank": Prop(
        _model("monsters/tank"), upright_box(32, -16, 32), cycle=Cycle(254, 292)),
    "misc_easterchick": Prop(
        _model("monsters/bitch"), upright_box(32, 0, 32), cycle=Cycle(208, 246)),
    "misc_easterchick2": Prop(
        _model("monsters/bitch"), upright_box(32, 0, 32), cycle=Cycle(248, 286)),
    "misc_satellite_dish": Prop(
        _model("objects/satellite"), upright_box(64, 0, 128), use=_start_dish),
    "misc_bigviper": Prop(_model("ships/bigviper"), Box(Vec3(-176, -120, -24), Vec3(176, 120, 72))),
    "light_mine1": Prop(_model("objects/minelite/light1")),
    "light_mine2": Prop(_model("objects/minelite/light2")),
    "viewthing": Prop(
        _model("objects/banner"), upright_box(16, -24, 32), cycle=Cycle(0, 6), delay=0.5),
    "monster_commander_body": Prop(
        _model("monsters/commandr"), upright_box(32, 0, 48), use=_topple, then=_prop_up),
    "monster_boss3_stand": Prop(
        _model("monsters/boss3/rider"), upright_box(32, 0, 90), cycle=Cycle(414, 473), delay=0.1,
        use=_beam_away, then=_stand_about),
    **{
        f"misc_gib_{part}": Prop(
            _model(f"objects/gibs/{part}"), solid=Solid.NONE, then=_become_loose_gib)
        for part in ("arm", "leg", "head")
    },
}
# fmt: on
for name, prop in PROPS.items():
    register(EntityClass(name, prop))


@entity_class("misc_deadsoldier")
def dead_soldier(self: Entity) -> None:
    """Spawnflags 2 to 32 choose its pose."""
    if self.world.deathmatch:
        free(self)
        return
    for pose in range(5, 0, -1):
        self.frame = pose if self.has(1 << pose) else self.frame
    self.model, self.box, self.solid = "models/deadbods/dude/tris.md2", DEAD_SOLDIER_BOX, Solid.BOX
    self.is_monster, self.is_corpse, self.dead, self.damageable = True, True, True, True
    self.mind.urges, self.die = Urge.FRIENDLY, _mangle
    self.link()


@rule
def _mangle(self: Entity, hit: Hit) -> None:
    if self.health <= DEAD_SOLDIER_GIB_HEALTH:
        burst_into_meat(self, hit.damage)
        become_head(self, HEAD, hit.damage)
