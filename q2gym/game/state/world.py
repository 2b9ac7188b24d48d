"""A world: one flat block that holds everything that changes."""

from __future__ import annotations

from typing import Annotated

from ...engine.geometry import Vec3
from ...engine.lighting import STYLE_COUNT
from ...engine.space import MAX_BODIES, Solid, Space
from ...jit import Array, Byte, Double, Embedded, Long, Root, Shared, Struct, double, inline, rule
from .ear import Ear
from .entity import Entity
from .events import Cause, Event, EventKind
from .flags import MatchFlag, Mode
from .keys import Keys
from .player import Player
from .tables import Catalogue, Item

MAX_ENTITIES = MAX_BODIES
MAX_PLAYERS = 16
MAX_EVENTS = 1024
MAX_SHOVES = 2 * MAX_ENTITIES
BODY_COUNT = 8  # of dead players
TRAIL_LENGTH = 8
EXPLORED_WORDS = 2048
CONTROL_FLOATS = 32  # in one player's step, at most


class Settings(Struct):
    mode: Mode
    skill: int
    player_count: int  # slots 1 up to this are for players
    flags: MatchFlag
    frag_limit: float
    time_limit: float  # minutes
    air_control: bool  # `sv_airaccelerate`
    cheats: bool
    overrides_gravity: bool
    gravity: float  # `sv_gravity`, if so


class Variation(Struct):
    """Departures from the original, for training. 0 leaves a thing as it is."""

    gravity: float
    light: float  # a multiplier, of the picture alone
    monster_strength: float  # multiplies the damage that they deal, and divides what they take


class Campaign(Struct):
    """What outlasts a level, besides the players."""

    triggers: int  # bits that one level sets for another
    help_count: int
    first_help: str
    second_help: str
    undroppable: Long  # a bit for each item
    # Quirk: the original keeps one of each of these, for all players and monsters.
    pain_cycle: int
    death_cycle: int
    bob_rate: float
    quad_noted: bool  # at the latest step of anyone's weapon
    last_cause: Cause
    last_hit_friendly: bool
    enemy_visible: bool  # at the latest combat check
    enemy_yaw: float


class Tally(Struct):
    found: int
    total: int


class Alert(Struct):
    """Something that monsters can notice in its frame and the next."""

    source: Entity
    frame: int


class Shove(Struct):
    """Where something was before a pusher moved it."""

    entity: Entity
    origin: Vec3
    angles: Vec3


class World(Root):
    nobody: Embedded[Entity]  # where every unset reference leads
    nobody_padding: Annotated[Array[Byte], 1024]  # so that it is as large as a player
    catalogue: Shared[Catalogue]

    # The game, which goes on from level to level.
    settings: Settings
    variation: Variation
    random_state: Long
    pinned_roll: int  # if not 0, every roll is 1 less than this
    campaign: Campaign
    step: int  # counts the frames that players have been shown
    serial_count: int
    event_count: Long  # ever; `events` is a ring of the latest
    first_event: Long  # those of the latest step run from here
    last_event: Long  # up to here
    first_level_event: Long
    players: Annotated[Array[Embedded[Player]], MAX_PLAYERS]
    events: Annotated[Array[Event], MAX_EVENTS]
    ears: Annotated[Array[Ear], MAX_PLAYERS]  # for the `audio` observation alone
    latest_controls: Annotated[Array[float], MAX_PLAYERS * CONTROL_FLOATS]  # for sticky actions

    # The level, which a campaign stores when it leaves: from here to the last slot in use.
    space: Space
    frame: int
    time: float  # seconds
    gravity: float
    map_name: str
    entry_name: str
    title: str
    next_map: str  # in deathmatch
    sky: str
    sky_axis: Vec3
    sky_speed: float  # degrees per second
    music: int
    light_letters: Annotated[Array[Byte], STYLE_COUNT]  # from "a"; 0 for a style's own pattern
    keys: Keys  # of the block that is being set up
    monsters: Tally
    secrets: Tally
    goals: Tally
    cube_count: int
    next_body: int
    acting: Entity  # whose turn it is
    watched: Entity  # the one player that monsters can spot in this frame
    alarm: Alert
    body_noise: Alert
    impact_noise: Alert
    trail: Annotated[Array[Entity], TRAIL_LENGTH]
    trail_head: int  # the next to be written
    ended_at: float  # 0 while the level goes on
    destination: str
    intermission_spot: Entity
    leaving: bool  # the next frame leaves the level
    left: bool
    overflows: int  # entities for which there was no room
    explored: Annotated[Array[int], EXPLORED_WORDS]  # for the automap alone
    slot_count: int  # none beyond has ever been used
    spare: Embedded[Entity]  # stands in for an entity for which there is no room
    entities: Annotated[Array[Embedded[Entity]], MAX_ENTITIES]

    # Scratch, which means nothing between frames.
    shoves: Annotated[Array[Shove], MAX_SHOVES]
    shove_count: int
    firing_depth: int
    assigned_start: Entity  # overrides the choice of one

    @property
    @inline
    def worldspawn(self) -> Entity:
        """The level itself, as an entity."""
        return self.entities[0]

    @property
    @inline
    def deathmatch(self) -> bool:
        return self.settings.mode == Mode.DEATHMATCH

    @property
    @inline
    def coop(self) -> bool:
        return self.settings.mode == Mode.COOP

    @property
    @inline
    def skill(self) -> int:
        return self.settings.skill

    @inline
    def has(self, flags: MatchFlag) -> bool:
        return self.settings.flags & flags != 0

    @inline
    def item(self, index: int) -> Item:
        return self.catalogue.items[index]

    @inline
    def after(self, seconds: Double) -> float:
        """A deadline. Its rounding decides on which frame it falls, so never count frames."""
        return self.time + seconds

    @rule
    def roll(self) -> int:
        """A random integer from 0 to 32767, by SplitMix64."""
        if self.pinned_roll:
            return self.pinned_roll - 1
        self.random_state = mixed = self.random_state + 0x9E3779B97F4A7C15
        mixed = (mixed ^ (mixed >> 30) & ((1 << 34) - 1)) * 0xBF58476D1CE4E5B9
        mixed = (mixed ^ (mixed >> 27) & ((1 << 37) - 1)) * 0x94D049BB133111EB
        return (mixed >> 49) & 32767

    @inline
    def uniform(self) -> float:
        """From 0 to 1, both included."""
        return float(self.roll()) / 32767

    @inline
    def signed(self) -> Double:
        """From -1 to 1."""
        return 2 * (double(self.uniform()) - 0.5)

    @rule
    def report(self, kind: EventKind, entity: Entity) -> Event:
        """A new event at the entity, for the caller to complete."""
        event = self.events[self.event_count % MAX_EVENTS]
        self.event_count += 1
        event.clear()
        event.kind, event.step, event.slot = kind, self.step, entity.slot
        event.origin = entity.centre() if entity.solid == Solid.BRUSH else entity.origin
        return event
