"""The one record that every entity of every class is."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated

from ...engine import space
from ...engine.angles import Basis, basis_of
from ...engine.geometry import Vec3
from ...jit import Array, Byte, Double, Struct, Unsigned, inline
from .events import Signal
from .flags import Drawing, Flag, Look, MoveType
from .keys import SPELLING_LENGTH
from .mind import Mind
from .values import Contact, Hit

if TYPE_CHECKING:
    from .player import Player
    from .tables import Item, MoverSounds, Species
    from .world import World

BUSY_LINE = 128  # bytes into an entity, where the fields start that every turn reads


class Travel(IntEnum):
    """Where a mover is. For a lift, far is the top."""

    HOME = 0
    LEAVING = 1
    FAR = 2
    RETURNING = 3


class Mover(Struct):
    """The trip of a door, a lift, a button or a train."""

    state: Travel
    home: Vec3  # for a rotating door, this and the next two are angles
    far: Vec3
    goal: Vec3
    span: float  # from home to far
    speed: float
    accel: float
    decel: float
    wait: float
    sounds: MoverSounds
    arrive: Callable[[Entity], None] | None
    heading: Vec3
    remaining: float
    # A ramped trip, in units per frame.
    step: float
    peak_step: float
    queued_step: float
    braking_distance: float


class Entity(space.Body):
    """A reference to an entity is to its slot: it is not cleared when that is freed or reused."""

    owner: Entity  # as in `Body`, where its place is

    # What every turn and every view reads, in one cache line.
    _fills_lines = True
    move_type: MoveType
    think_time: float  # 0 for never
    ground: Entity
    ground_link_count: int  # it loses its ground when that is linked anew
    flags: Flag
    player: Player  # set in every player's slot, in use or not
    model: str

    # Motion.
    world: World
    velocity: Vec3
    spin: Vec3  # degrees per second
    before_physics: Callable[[Entity], None] | None  # for a tossed thing
    mask: int  # the contents that stop it; 0 for solid ones
    gravity: float  # a multiplier
    mass: int
    water_level: int
    water_contents: int

    # Appearance.
    classname: str
    second_model: str
    loop_sound: str
    frame: int
    skin: Unsigned
    look: Look
    drawing: Drawing
    hidden: bool
    signal: Signal  # valid while `signal_step` is the world's step
    signal_step: int

    # Reactions.
    think: Callable[[Entity], None] | None
    touch: Callable[[Entity, Entity, Contact], None] | None  # (self, toucher, contact)
    use: Callable[[Entity, Entity, Entity], None] | None  # (self, user, activator)
    blocked: Callable[[Entity, Entity], None] | None  # (self, blocker)
    pain: Callable[[Entity, Hit], None] | None  # the hit's damage is the health that was lost
    die: Callable[[Entity, Hit], None] | None

    # Combat.
    is_monster: bool
    damageable: bool
    dead: bool
    health: int
    max_health: int
    view_height: int
    light_level: int
    enemy: Entity
    activator: Entity
    pain_until: float  # no more cries before this time
    air_until: float
    power_armor_until: float  # it glows until then

    # Keys from the map, which classes also reuse.
    target: str
    targetname: str
    pathtarget: str
    deathtarget: str
    killtarget: str
    combattarget: str
    message: str
    team: str
    map: str
    noise: str  # the sound that it plays, or that goes with its message
    model_key: str  # the map's `model`, which set-up may or may not give it
    spelling: Annotated[Array[Byte], SPELLING_LENGTH]
    starts_unit: bool
    spawnflags: Unsigned
    style: int
    count: int
    sounds: int
    dmg: int
    speed: float
    accel: float
    decel: float
    wait: float
    delay: float
    random: float
    volume: float
    attenuation: float

    # Each class gives these its own meaning.
    timer: float
    direction: Vec3
    partner: Entity
    splash_damage: int
    splash_radius: float

    item: Item  # what it is, or what a monster drops
    species: Species
    leader: Entity  # of its team
    teammate: Entity  # the next that moves with it
    alternative: Entity  # the next item that may respawn in its stead
    body_noise: Entity  # a player's markers, which monsters hear
    impact_noise: Entity
    sounded_at: float  # when such a marker was last moved
    freed_at: float
    serial: int  # tells it from earlier holders of its slot
    mover: Mover
    mind: Mind

    @inline
    def link(self) -> None:
        space.link(self.world.space, self)

    @inline
    def unlink(self) -> None:
        space.unlink(self.world.space, self)

    @inline
    def schedule(self, think: Callable[[Entity], None], delay: Double = 0.1) -> None:
        """An entity has one think, so this replaces what was pending."""
        self.think, self.think_time = think, self.world.after(delay)

    @inline
    def stand_on(self, ground: Entity) -> None:
        self.ground, self.ground_link_count = ground, ground.link_count

    @inline
    def leave_ground(self) -> None:
        self.ground = self.world.nobody

    @inline
    def has(self, spawnflags: int) -> bool:
        """Whether the map gave it any of these."""
        return self.spawnflags & spawnflags != 0

    @inline
    def basis(self) -> Basis:
        return basis_of(self.angles)

    @inline
    def eye(self) -> Vec3:
        return self.origin.raised(self.view_height)

    @inline
    def centre(self) -> Vec3:
        """Of its box, where it is now."""
        return self.origin + self.box.centre()

    @inline
    def linked_centre(self) -> Vec3:
        """Quirk: this is 1 too low on each axis, because the bounds are grown and the size not."""
        return self.bounds.mins + self.size * 0.5

    @inline
    def is_creature(self) -> bool:
        return self.is_monster or bool(self.player)

    @inline
    def current_signal(self) -> Signal:
        return self.signal if self.signal_step == self.world.step else Signal.NONE
