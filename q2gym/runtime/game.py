"""`Game`: one world, without an environment around it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..assets.installs import PathLike
from ..bots import Graph, drive_bots
from ..engine.contents import Mask
from ..engine.geometry import Vec3
from ..errors import DataNotFoundError, Q2GymError
from ..formats.binary import Table
from ..game.catalogue import link_game
from ..game.classes import CLASSES
from ..game.placements import placement
from ..game.players.console import give, run_console
from ..game.starting import start_level
from ..game.state import BODY_COUNT, MAX_ENTITIES, World
from ..game.state import Entity as Record
from ..game.stepping import Input, play_step
from ..game.traces import trace_line
from ..jit import allocate_worlds, array_of, dtype_of, prepare
from . import edits
from .art import DEFAULT_BRIGHTNESS, PICTURES, read_lens
from .commands import Commands, raw_commands, read_commands
from .fields import table_of
from .handles import Entity, Player, Vector, entities_matching, entity_in, players_of
from .levels import LevelLike, LoadedLevel
from .lineups import AGENT, read_lineup
from .log import Event, read_events
from .routes import Route, find_route
from .senses import LENS_OPTIONS, OWN_OPTIONS, Senses
from .session import Session
from .setups import MAX_CARRIED, Setup, read_setup
from .snapshots import Episode, Snapshot, check_snapshot, snapshot_of
from .viewing import Camera, Viewfinder, observe_once

MAX_SEED = 2**63 - 1
MAX_PLACE = 4095  # the original's movement code reaches no farther
MAX_REACH = 100_000
OBSTACLES = {"shot": Mask.SHOT, "sight": Mask.OPAQUE, "player": Mask.PLAYER}


@dataclass(frozen=True)
class Trace:
    fraction: float  # of the way that was free
    end: Vector
    normal: Vector  # of the surface that was hit
    entity: Entity | None  # what was hit, which for a wall is the worldspawn
    starts_solid: bool


class Tally(NamedTuple):
    found: int
    total: int


class Game:
    """Quake II itself, stepped by raw commands. `docs/game.md` is the guide.

    `level` is a level's name, the path of a `.bsp` or `.map`, or a `Blueprint`. `entities` replaces
    its entities with a text or a `.ent` file. `mode` is "single", "coop" or "deathmatch". `entry`
    names the start, and `loadout` maps items' names to the counts that players start with.
    `dmflags`, the limits (`time_limit` is in minutes), `air_acceleration`, `gravity` and `cheats`
    are the original's server settings. `download=True` accepts the demo's licence, and fetches
    it if no data is found.

    `players` take the first slots and are given commands. `bots` follow them: a count, or a skill
    from 1 to 5 for each. `teams` is a count, or a team for each slot.
    """

    def __init__(
        self,
        level: LevelLike = "base1",
        *,
        mode: str = "single",
        skill: int = 1,
        players: int = 1,
        bots: int | Sequence[int] = 0,
        teams: int | Sequence[int] = 0,
        seed: int = 0,
        entry: str = "",
        loadout: Mapping[str, int] | None = None,
        entities: PathLike | None = None,
        dmflags: int = 0,
        frag_limit: int = 0,
        time_limit: float = 0,
        air_acceleration: bool = False,
        gravity: float | None = None,
        cheats: bool = False,
        data: PathLike | None = None,
        download: bool = False,
    ) -> None:
        lineup = read_lineup(players, bots, teams=teams)
        setup = read_setup(
            level, mode=mode, skill=skill, lineup=lineup, entry=entry, loadout=loadout,
            entities=entities, dmflags=dmflags, frag_limit=frag_limit, time_limit=time_limit,
            air_acceleration=air_acceleration, gravity=gravity, cheats=cheats, data=data,
            download=download,
        )  # fmt: skip
        link_game(start_level, play_step)
        self._open(Session(allocate_worlds(World, 1)[0]), setup, seed)

    @classmethod
    def _in(cls, world: World, setup: Setup, on_level: Callable[[LoadedLevel], None]) -> Self:
        """A game in one of a batch's worlds."""
        game = object.__new__(cls)
        game._open(Session(world, on_level), setup, seed=0)
        return game

    def _open(self, session: Session, setup: Setup, seed: int) -> None:
        self._open_session: Session | None = session
        self._home = self._setup = setup  # what a reset starts, and what is being played
        self._inputs = np.zeros(setup.settings.player_count, dtype_of(Input))
        self._play_step = prepare(play_step, session.world, array_of(self._inputs))
        self._viewfinder, self._editor = Viewfinder(session.world), edits.Editor(session.world)
        self.reset(seed)

    @classmethod
    def _resume(cls, snapshot: Snapshot, home: Snapshot, seed: int) -> Self:
        """A reset will start the setup of `home`."""
        game = object.__new__(cls)
        game._open(Session(allocate_worlds(World, 1)[0]), home.setup, seed)
        game.restore(snapshot)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        now = self.snapshot()
        home = now if self._home is self._setup else snapshot_of(self._home.start, self._home)
        return self._resume, (now, home, self._seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Playing.

    def reset(self, seed: int = 0) -> None:
        """Start again, on the first level."""
        self._restart_as(self._home, checks.whole("seed", seed, 0, MAX_SEED))

    def step(self, *commands: Commands) -> None:
        """Play 100 ms. Give one argument for each player, or none to let all stand still.

        Each is four `Command`s, or one to hold for all four. The step after a level is left
        enters the next.
        """
        world, given = self._world, [read_commands(each) for each in commands]
        agents = [number for number, role in enumerate(self._setup.lineup.roles) if role == AGENT]
        if len(given) not in (0, len(agents)):
            raise ValueError(
                f"step takes one argument for each of the {len(agents)} players, not {len(given)}"
            )
        if world.left:
            self._travel()
            return
        inputs = self._inputs.view(np.int16).reshape(len(self._inputs), -1)
        for number, own in zip(agents, given or [read_commands(None)] * len(agents), strict=True):
            rows = raw_commands(world.entities[number + 1], own)
            inputs[number] = np.array(rows).astype(np.int16).ravel()
        if self._setup.lineup.has_bots:
            drive_bots(world, self._graph, array_of(self._inputs))
        self._viewfinder.note_moment()
        self._play_step()

    def console(self, line: str, player: int = 0) -> None:
        """Run a console command, such as `god` or `use railgun`, as one of the players."""
        run_console(self._player_record(player), checks.text("line", line))

    def snapshot(self) -> Snapshot:
        """Everything that decides what happens next, for `restore` to return to."""
        return self._snapshot(None)

    def restore(self, snapshot: Snapshot) -> None:
        """It may come from any game with as many players. It does not change what `reset` does."""
        self._session.restore(check_snapshot(snapshot, len(self._inputs)))
        self._setup = snapshot.setup
        self._viewfinder.forget()

    def save(self, path: PathLike) -> None:
        """Write a saved game, which later releases can load."""
        self.snapshot().save(path)

    @classmethod
    def load(cls, path: PathLike, *, data: PathLike | None = None) -> Self:
        """Go on with a saved game. `data` is where id's levels are, as for a new game."""
        snapshot = Snapshot.load(path, data=data)
        return cls._resume(snapshot, snapshot, seed=0)

    def close(self) -> None:
        self._open_session = None
        for name in "_play_step", "_viewfinder", "_editor":
            vars(self).pop(name, None)

    # Reading.

    @property
    def closed(self) -> bool:
        return self._open_session is None

    @property
    def level(self) -> str:
        """The name of the map's file: base1 is "demo1" in the demo."""
        return self._session.level.name

    @property
    def mode(self) -> str:
        return self._world.settings.mode.name.lower()

    @property
    def title(self) -> str:
        return self._world.title

    @property
    def time(self) -> float:
        """The level's clock, in seconds."""
        return self._world.frame / 10

    @property
    def exit(self) -> str | None:
        """Where the exit that has been taken leads, in the map's words, until the next level."""
        world = self._world
        return world.destination if world.ended_at or world.left else None

    @property
    def over(self) -> bool:
        """Whether the last level that the data has was left, so that there is no next step."""
        return self._world.left and self._next_level() is None

    @property
    def kills(self) -> Tally:
        return Tally(self._world.monsters.found, self._world.monsters.total)

    @property
    def secrets(self) -> Tally:
        return Tally(self._world.secrets.found, self._world.secrets.total)

    @property
    def objectives(self) -> Tally:
        return Tally(self._world.goals.found, self._world.goals.total)

    @property
    def events(self) -> list[Event]:
        """What happened in the latest step."""
        return read_events(self._world)

    @property
    def players(self) -> list[Player]:
        return players_of(self)

    @property
    def player(self) -> Player:
        return self.players[0]

    def entity(self, slot: int) -> Entity | None:
        return entity_in(self, checks.whole("slot", slot, 0, MAX_ENTITIES - 1))

    def entities(self, classname: str = "*") -> list[Entity]:
        """Those of a class, in the order of their slots. `*` is a wildcard, as in "monster_*"."""
        return entities_matching(self, checks.text("classname", classname))

    def table(self) -> Table:
        """A copy of every entity's fields, as a structured array. Links are slots, or -1."""
        return table_of(self._session.memory)

    def trace(
        self,
        start: checks.Triple,
        end: checks.Triple,
        ignore: Entity | None = None,
        stops: str = "shot",
    ) -> Trace:
        """Follow a line up to what stops a "shot", "sight" or a "player"."""
        found = trace_line(
            Vec3(*checks.vector("start", start, MAX_REACH)),
            Vec3(*checks.vector("end", end, MAX_REACH)),
            OBSTACLES[checks.choice("stops", stops, OBSTACLES)],
            self._world.nobody if ignore is None else self._record(ignore),
        )
        hit = self.entity(found.slot) if found.fraction < 1 or found.starts_solid else None
        return Trace(
            found.fraction, astuple(found.end), astuple(found.normal), hit, found.starts_solid
        )

    def route(self, start: checks.Triple, end: checks.Triple) -> Route | None:
        """How a player gets from near one point to near another; `None` if it cannot."""
        first = Vec3(*checks.vector("start", start, MAX_PLACE))
        last = Vec3(*checks.vector("end", end, MAX_PLACE))
        return find_route(self._world, self._graph, first, last)

    def render(
        self,
        resolution: tuple[int, int] = (640, 480),
        *,
        kind: str = "rgb",
        player: int = 0,
        fov: float = 90,
        brightness: float = DEFAULT_BRIGHTNESS,
        overlays: Collection[str] = (),
        weapon: bool = True,
        camera: str | Camera = "first_person",
        fraction: float = 1,
    ) -> NDArray[Any]:
        """A picture as (height, width, channels). `docs/rendering.md` describes the options.

        `camera` is "first_person", "chase", "overhead" or a `Camera`. `fraction` runs from 0, the
        frame before the latest step, to 1, the newest.
        """
        lens = read_lens(resolution, fov, brightness, overlays, weapon)
        kind, viewer = checks.choice("kind", kind, PICTURES), self._player_record(player)
        return self._viewfinder.picture(
            self._setup.data, self._session.level, viewer, lens, kind, camera, fraction
        )

    def observe(self, observation: str | Sequence[str], player: int = 0, **options: Any) -> Any:
        """As an environment with these options would: an array for a name, a dict for several."""
        for name in options:
            checks.choice("an option", name, (*LENS_OPTIONS, *OWN_OPTIONS))
        senses, viewer = Senses.read(observation, options), self._player_record(player)
        seen = observe_once(self._setup.data, self._session.level, viewer, senses)
        return seen[observation] if isinstance(observation, str) else seen

    # Changing.

    def spawn(self, classname: str, origin: checks.Triple = (0, 0, 0), **keys: object) -> Entity:
        """Add an entity, with any keys that a map could give it, such as `angle=90`."""
        if checks.text("classname", classname) not in CLASSES or classname == "worldspawn":
            close = ", ".join(get_close_matches(classname, CLASSES.keys() - {"worldspawn"}, 3, 0))
            raise ValueError(f"cannot spawn {classname!r}: the nearest classes are {close}")
        place = checks.vector("origin", origin, MAX_PLACE)
        keys |= {"classname": classname, "origin": place}
        row = placement(keys, len(self._session.level.geometry.models))
        return Entity(self, self._editor.spawn(classname, row))

    def remove(self, entity: Entity) -> None:
        """It vanishes, without dying and without firing its targets."""
        record = self._record(entity)
        if entity.slot <= len(self._inputs) + BODY_COUNT:
            raise ValueError(f"{entity} is a fixed part of the game, and cannot be removed")
        edits.remove(record)

    def teleport(
        self, entity: Entity, origin: checks.Triple, angles: checks.Triple | None = None
    ) -> None:
        """Put it there, at rest. Nothing checks that the place is free."""
        self._record(entity)
        place = checks.vector("origin", origin, MAX_PLACE)
        turned = None if angles is None else checks.vector("angles", angles, 360)
        if entity.slot == 0:
            raise ValueError("the worldspawn cannot be moved")
        self._editor.teleport(entity.slot, place, turned)

    def give(self, item: str, amount: int | None = None, player: int = 0) -> None:
        """As the console's `give`, but in any mode. For ammo and health, `amount` is the total."""
        amount = None if amount is None else checks.whole("amount", amount, 0, MAX_CARRIED)
        give(self._player_record(player), checks.text("item", item), amount)

    def replace_entities(self, entities: PathLike) -> None:
        """Start again, now and at each reset, with an entity text or a `.ent` file."""
        self._restart_as(self._home.with_entities(entities), self._seed)

    # For environments, and for the above.

    @property
    def _session(self) -> Session:
        if self._open_session is None:
            raise Q2GymError("this game has been closed")
        return self._open_session

    @property
    def _world(self) -> World:
        return self._session.world

    @property
    def _graph(self) -> Graph:
        return self._setup.graph(self._session.level)

    def _restart_as(self, setup: Setup, seed: int) -> None:
        """With as many players as before."""
        self._session.launch(setup.start, seed)
        self._home, self._setup, self._seed = setup, setup, seed
        self._viewfinder.forget()

    def _snapshot(self, episode: Episode | None) -> Snapshot:
        return snapshot_of(self._session.snapshot(), self._setup, episode)

    def _next_level(self) -> LoadedLevel | None:
        destination = self._session.destination()
        try:
            return self._setup.find_level(destination.level) if destination else None
        except DataNotFoundError:
            return None

    def _travel(self) -> None:
        """If the next level turns out to be faulty, the game stays where it was."""
        destination, level = self._session.destination(), self._next_level()
        if not (destination and level):
            raise Q2GymError(f"the game is over, since no level follows {self.exit!r}: reset it")
        before = self._session.snapshot()
        try:
            self._session.travel(destination, level)
        except BaseException:
            self._session.restore(before)
            raise

    def _hurry_on(self) -> None:
        """From an exit straight into the next level, without an intermission."""
        if not self._world.left:
            self._world.leaving = True
            self.step()
        self._travel()

    def _record(self, entity: Entity) -> Record:
        if not isinstance(entity, Entity) or entity._game is not self:
            raise ValueError(f"expected an entity of this game, not {entity!r}")
        return entity._record

    def _player_record(self, player: int) -> Record:
        return self._world.entities[checks.whole("player", player, 0, len(self._inputs) - 1) + 1]
