"""The words in which a species is written.

An *action* is anything that can be called with the monster: a `Sound`, an `Animation` (which
selects itself), a `Shot`, a `Swing`, one of the records here, or a rule of the species' own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...engine.geometry import Vec3
from ...jit import Record, Value, inline, rule
from ..state import Animation, Entity, Frame, Hit, Muzzle, Urge
from ..traces import sees
from .reactions import perform, stands_ground
from .senses import Range, range_to

Action = Callable[[Entity], None]
Steer = Callable[[Entity, float], None]

DUCK_HEIGHT = 32
PAIN_SECONDS = 3


def animation(
    first: int,
    last: int,
    steer: Steer | Mapping[int, Steer | None] | None,
    distances: float | Sequence[float] = 0,
    events: Mapping[int | Iterable[int], Action] | None = None,
    then: Action | None = None,
) -> Animation:
    """The model's frames from `first` to `last`, at ten a second.

    `steer` is one kind of steering, or a mapping from each frame at which it changes. `distances`
    is one for all frames, or a sequence that is padded with zeros. `events` maps a frame, or
    several, to an action. Without `then`, the animation loops.
    """
    numbers = range(first, last + 1)
    changes = steer if isinstance(steer, Mapping) else {first: steer}
    steps = list(distances) if isinstance(distances, Sequence) else [distances] * len(numbers)
    actions = {
        number: action
        for key, action in (events or {}).items()
        for number in (key if isinstance(key, Iterable) else [key])
    }
    if not numbers or len(steps) > len(numbers) or not {*changes, *actions} <= {*numbers}:
        raise ValueError(f"an animation of frames {first} to {last} names a frame outside them")
    steps += [0] * (len(numbers) - len(steps))
    frames, current = [], None
    for number, distance in zip(numbers, steps, strict=True):
        current = changes.get(number, current)
        frames.append(Frame(current, distance, actions.get(number)))
    return Animation(first, last, tuple(frames), then)


def muzzles(*rows: tuple[int, int, float, float, float]) -> tuple[Muzzle, ...]:
    """Each row is a frame, a flash number, and an offset ahead, to the right and up."""
    return tuple(Muzzle(frame, flash, Vec3(*offset)) for frame, flash, *offset in rows)


def borrowed_poses(ranges: Mapping[Animation, tuple[int, int]]) -> tuple[int, ...]:
    """For `Species.poses`: stretch each animation over a first and last frame of another model."""
    poses = [0] * (max(each.last for each in ranges) + 1)
    for each, (first, last) in ranges.items():
        steps = max(each.last - each.first, 1)
        for step in range(len(each.frames)):
            poses[each.first + step] = first + round((last - first) * step / steps)
    return tuple(poses)


class Together(Record):
    actions: tuple[Callable[[Entity], None], ...]

    @rule
    def __call__(self, monster: Entity) -> None:
        for action in self.actions:
            action(monster)


def together(*actions: Action) -> Action:
    return Together(actions)


class OneOf(Record):
    actions: tuple[Callable[[Entity], None], ...]

    @rule
    def __call__(self, monster: Entity) -> None:
        self.actions[monster.world.roll() % len(self.actions)](monster)


def one_of(*actions: Action) -> Action:
    """Each is equally likely."""
    return OneOf(actions)


class Band(Value):
    top: float
    action: Callable[[Entity], None] | None


class Bands(Record):
    """The action of the first band whose top is not below a measure."""

    measure: Callable[[Entity], float]
    bands: tuple[Band, ...]
    otherwise: Callable[[Entity], None] | None

    @rule
    def __call__(self, monster: Entity) -> None:
        value = self.measure(monster)
        for band in self.bands:
            if value <= band.top:
                perform(monster, band.action)
                return
        perform(monster, self.otherwise)


def by_chance(bands: Mapping[float, Action | None], otherwise: Action | None = None) -> Action:
    """By one draw from 0 to 1: `{0.33: a, 0.66: b}` gives each of a, b and `otherwise` a third."""
    return Bands(_draw, tuple(Band(*each) for each in bands.items()), otherwise)


def by_damage(bands: Mapping[float, Action | None], otherwise: Action | None = None) -> Action:
    """By the health that the latest hit took: `{10: a}` is for up to 10."""
    return Bands(_damage, tuple(Band(*each) for each in bands.items()), otherwise)


def by_distance(bands: Mapping[float, Action | None], otherwise: Action | None = None) -> Action:
    """By how far away the enemy is."""
    return Bands(_distance, tuple(Band(*each) for each in bands.items()), otherwise)


@rule
def _draw(monster: Entity) -> float:
    return monster.world.uniform()


@rule
def _damage(monster: Entity) -> float:
    return monster.mind.damage


@rule
def _distance(monster: Entity) -> float:
    return (monster.origin - monster.enemy.origin).length()


class Run(Record):
    """The usual run reaction. With a `lead_in`, that comes first unless it is already `moving`."""

    stand: Animation
    run: Animation
    lead_in: Animation = Animation.blank()
    moving: tuple[Animation, ...] = ()

    @rule
    def __call__(self, monster: Entity) -> None:
        is_under_way = not self.lead_in or monster.mind.animation == self.lead_in
        for each in self.moving:
            is_under_way |= monster.mind.animation == each
        chosen = (
            self.stand if stands_ground(monster) else self.run if is_under_way else self.lead_in
        )
        chosen(monster)


class Fidget(Record):
    chance: float
    action: Callable[[Entity], None]

    @rule
    def __call__(self, monster: Entity) -> None:
        if not stands_ground(monster) and monster.world.uniform() < self.chance:
            self.action(monster)


class Dodge(Record):
    """One time in four it ducks, whatever it was doing."""

    duck: Animation

    @rule
    def __call__(self, monster: Entity, shooter: Entity, seconds: float) -> None:
        if reacts_to_shot(monster, shooter):
            self.duck(monster)


@rule
def reacts_to_shot(monster: Entity, shooter: Entity) -> bool:
    if monster.world.uniform() > 0.25:
        return False
    monster.enemy = monster.enemy or shooter
    return True


class Pain(Record):
    """At most once in three seconds it cries, and on all skills but the highest it flinches."""

    flinch: Callable[[Entity], None] | None
    cry: Callable[[Entity], None] | None = None
    shrugs_off: Callable[[Entity], bool] | None = None

    @rule
    def __call__(self, monster: Entity, hit: Hit) -> None:
        world = monster.world
        if monster.health < int(monster.max_health / 2):
            show_wounds(monster)
        if world.time < monster.pain_until or (self.shrugs_off and self.shrugs_off(monster)):
            return
        monster.pain_until = world.after(PAIN_SECONDS)
        perform(monster, self.cry)
        if world.skill < 3:
            perform(monster, self.flinch)


@rule
def show_wounds(monster: Entity) -> None:
    monster.skin = monster.species.skin + 1


@rule
def hold(monster: Entity) -> None:
    """Stay on this frame until the pause is over."""
    monster.mind.urges &= ~Urge.HOLDING
    if monster.world.time < monster.mind.pause_until:
        monster.mind.urges |= Urge.HOLDING


@rule
def crouch(monster: Entity) -> None:
    if Urge.DUCKED not in monster.mind.urges:
        monster.mind.pause_until = monster.world.after(1)
        crouch_untimed(monster)


@rule
def crouch_untimed(monster: Entity) -> None:
    if Urge.DUCKED not in monster.mind.urges:
        monster.mind.urges |= Urge.DUCKED
        monster.box = monster.box.with_top(monster.box.maxs.z - DUCK_HEIGHT)
        monster.link()


@rule
def uncrouch(monster: Entity) -> None:
    monster.mind.urges &= ~Urge.DUCKED
    monster.box = monster.box.with_top(monster.box.maxs.z + DUCK_HEIGHT)
    monster.link()


@inline
def chance(monster: Entity, probability: float) -> bool:
    return monster.world.uniform() < probability


@inline
def at_melee_range(monster: Entity) -> bool:
    return range_to(monster, monster.enemy) == Range.MELEE


@inline
def has_target(monster: Entity) -> bool:
    """Its enemy is alive and in sight."""
    return monster.enemy.health > 0 and sees(monster, monster.enemy)


@rule
def is_eager(monster: Entity) -> bool:
    """Whether it attacks again at once."""
    keen = monster.world.skill == 3 and chance(monster, 0.5)
    return monster.enemy.health > 0 and (keen or at_melee_range(monster))


@inline
def is_airborne(monster: Entity) -> bool:
    """A blast has thrown it."""
    return monster.velocity.z > 100
