"""The window in which a person plays: its clock, its events and its pictures."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import gymnasium as gym
from gymnasium.wrappers import TimeLimit

from .. import checks
from ..envs.actions import Controls
from ..envs.episodes import Outcome
from ..envs.referees import Mask
from ..envs.watchers import Watcher, episodes_of, frames_played
from ..errors import Q2GymError
from ..game.state import Screen
from ..media.captions import lay_centred
from ..media.films import Frame, save_still
from ..media.speaker import Speaker
from ..media.window import DEFAULT_SIZE, Window, require_display
from ..runtime.albums import OVERLAYS
from ..runtime.art import DEFAULT_BRIGHTNESS, read_lens
from ..runtime.snapshots import Snapshot
from ..runtime.viewing import Camera
from .bindings import TWINS, USES, read_bindings
from .drivers import Driver, RawDriver
from .hands import Hands
from .screens import Screens

PathLike = str | os.PathLike[str]

NOTICE_SECONDS = 2.5
GRACE = 0.5  # seconds after an ending in which the trigger does not start anew
LEFT_BUTTON = 1


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    """`docs/playing.md` describes each."""

    player: int = 0
    size: tuple[int, int] = DEFAULT_SIZE
    fps: int | None = None
    fullscreen: bool = False
    brightness: float = DEFAULT_BRIGHTNESS
    bindings: PathLike | None = None
    sound: bool = True
    save: PathLike | None = None

    def __post_init__(self) -> None:
        read_lens(checks.several("size", self.size, 2, "(width, height)"), 90, self.brightness)
        if self.fps is not None:
            checks.whole("fps", self.fps, 10, 1000)
        checks.flag("fullscreen", self.fullscreen)
        checks.flag("sound", self.sound)


class Choice(Enum):
    """Of a person, which ends a wait."""

    RESTART = auto()
    LOADED = auto()
    QUIT = auto()


class Cockpit(Watcher):
    def __init__(self, env: Any, options: PlayOptions) -> None:
        self._env, self._options = env, options
        self._episodes = episodes = episodes_of(env)
        self._game = game = episodes.games[0]
        self._player = player = checks.whole("player", options.player, 0, episodes._batch.views - 1)
        self._bindings = read_bindings(options.bindings)
        require_display()
        self._hands, self._screens = Hands(self._bindings), Screens(game, player)
        actions, frame_skip = episodes.actions, int(episodes.options.frame_skip)
        self.driver = (
            RawDriver(game, player, self._hands, actions)
            if actions.parts > 1 and frame_skip == 1
            else Driver(game, player, self._hands, actions, frame_skip)
        )
        self.window: Window | None = None
        self._saved: Snapshot | None = None
        self._choice: Choice | None = None
        self._is_paused, self._notice, self._notice_until = False, "", 0.0
        self._elapsed = self._then = 0.0  # seconds into the step, and the clock's at that time
        self._requests: dict[str, Callable[[], None]] = {
            "pause": lambda: self._pause(not self._is_paused),
            "save quick": self._save,
            "load quick": self._load,
            "screenshot": self._take_screenshot,
            "quit": self._quit,
            "centerview": self._level_view,
            "help": partial(self._screens.toggle, Screen.HELP),
            "score": partial(self._screens.toggle, Screen.SCORES),
            "inven": partial(self._screens.toggle, Screen.INVENTORY),
            "invnext": partial(self._screens.select_next, 1),
            "invprev": partial(self._screens.select_next, -1),
            "invuse": self._use_selected,
        }
        episodes.watchers.append(self)

    def next_action(self) -> Any:
        """Shows the game for as long as a step lasts. None means that the person has quit."""
        self._episodes.check_begun()
        period = self.driver.period
        if self._choice != Choice.QUIT:
            self._choice, window = None, self.window or self._open()
            self._tick(longest=period / 2 - self._elapsed)  # so that every step gets a picture
        while self._choice != Choice.QUIT:
            self._handle_events(window)
            if self._elapsed >= period:
                action, self._elapsed = self.driver.action(), (self._elapsed - period) % period
                return action
            self._show(window, self._offer("Paused", "go on") if self._is_paused else "")
            self._tick(longest=period)
        return None

    def after_ending(self, verdict: str) -> Choice:
        """Shows the last picture until the person has chosen what comes next."""
        window, began = self.window or self._open(), time.perf_counter()
        self._choice = self._choice if self._choice == Choice.QUIT else None
        while not self._choice:
            self._handle_events(window, may_restart=time.perf_counter() > began + GRACE)
            self._hands.forget()
            self._elapsed = self.driver.period * min((time.perf_counter() - began) * 10, 1)
            self._show(window, self._offer(verdict, "play again"), is_over=True)
        self._elapsed = 0
        return self._choice

    def restarted(self, index: int) -> None:
        self.driver.cut()
        self._elapsed, self._then = 0, time.perf_counter()

    def before_step(self, controls: Controls, resting: Mask | None) -> None:
        self._game._viewfinder.note_moment()

    def after_step(self, outcome: Outcome) -> None:
        self.driver.after_step()
        if self.window:
            self._speaker.play_step(frames_played(self._episodes, 0))

    def close(self) -> None:
        if self.window:
            self._speaker.close()
            self.window.close()
        self.window, self._choice, self._is_paused = None, None, False
        self._hands.let_go()

    def _open(self) -> Window:
        """The first picture and sounds take a while, so they come before the mouse is taken."""
        options, self._frame = self._options, self._draw("first_person")
        volume = self._bindings.settings["volume"] * options.sound
        self._speaker = Speaker(self._game, self._player, volume)
        self.window = window = Window(options.size, options.fps, options.fullscreen)
        window.hold_mouse(True)
        self._then = time.perf_counter()
        return window

    def _tick(self, longest: float) -> None:
        """Time that the machine has lost is not made up for beyond `longest`."""
        now = time.perf_counter()
        passed, self._then = max(min(now - self._then, longest), 0), now
        if not self._is_paused:
            self._elapsed += passed
            self._hands.pass_time(passed)

    def _show(self, window: Window, message: str, is_over: bool = False) -> None:
        viewer, camera = self._game._player_record(self._player), None
        if not (is_over or viewer.dead):
            (x, y, z), (pitch, yaw) = self.driver.follow(self._elapsed)
            camera = Camera((x, y, z + viewer.view_height), (pitch, yaw, 0), first_person=True)
        self._frame = frame = self._draw(camera or "first_person")
        if message or time.perf_counter() < self._notice_until:
            frame = frame.copy()
            if message:
                lay_centred(message, frame, 0.7)
            if time.perf_counter() < self._notice_until:
                lay_centred(self._notice, frame, 0.12, lines=32)
        self._speaker.feed()
        window.show(frame)

    def _draw(self, camera: str | Camera) -> Frame:
        with self._screens.shown():
            return self._game.render(
                self._options.size,
                player=self._player,
                camera=camera,
                fraction=min(self._elapsed / self.driver.period, 1),
                fov=self._bindings.settings["fov"],
                brightness=self._options.brightness,
                overlays=OVERLAYS,
            )

    def _offer(self, heading: str, click: str) -> str:
        keys = {what: self._bindings.key_for(what) for what in ("load quick", "quit")}
        others = (f"{key.upper()}: {what.split()[0]}" for what, key in keys.items() if key)
        return f"{heading}\n" + "     ".join([f"Click: {click}", *others])

    def _handle_events(self, window: Window, may_restart: bool = False) -> None:
        pygame = window.pygame
        for event in window.events():
            if event.type == pygame.QUIT:
                self._quit()
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._pause(True)
            elif event.type == pygame.MOUSEMOTION and not self._is_paused:
                self._hands.move_mouse(*event.rel)
            elif event.type == pygame.KEYDOWN:
                self._press(TWINS.get(event.scancode, event.scancode), may_restart)
            elif event.type == pygame.KEYUP:
                self._hands.release(TWINS.get(event.scancode, event.scancode))
            elif event.type == pygame.MOUSEBUTTONDOWN:
                self._press(-event.button, may_restart)
            elif event.type == pygame.MOUSEBUTTONUP:
                self._hands.release(-event.button)

    def _press(self, key: int, may_restart: bool) -> None:
        command = self._hands.command_of(key)
        if (may_restart or self._is_paused) and (key == -LEFT_BUTTON or command == "+attack"):
            self._choice = self._choice or (Choice.RESTART if may_restart else None)
            self._pause(False)
        elif command in self._requests:
            try:
                self._requests[command]()
            except (Q2GymError, ValueError, OSError) as error:  # not worth the game in progress
                self._tell(f"Cannot {command}: {error}", 4 * NOTICE_SECONDS)
        elif not self._is_paused:
            self._hands.press(key)

    def _pause(self, pauses: bool) -> None:
        self._is_paused = pauses
        self._hands.let_go()
        if self.window:
            self.window.hold_mouse(not pauses)

    def _quit(self) -> None:
        self._choice = Choice.QUIT

    def _tell(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        self._notice, self._notice_until = notice, time.perf_counter() + seconds

    def _save(self) -> None:
        if self._game._player_record(self._player).dead:
            raise ValueError("you are dead")
        self._saved = self._env.unwrapped.snapshot()
        if self._options.save is not None:
            self._saved.save(Path(self._options.save).expanduser())
        self._tell("Saved")

    def _load(self) -> None:
        if not self._saved:
            if self._options.save is None or not Path(self._options.save).expanduser().exists():
                raise ValueError("nothing has been saved")
            self._saved = Snapshot.load(self._options.save, data=self._episodes.options.data)
        self._env.unwrapped.restore(self._saved)
        layer: Any = self._env
        while isinstance(layer, gym.Wrapper):
            if isinstance(layer, TimeLimit):  # which has no public way to be wound back
                vars(layer)["_elapsed_steps"] = self._episodes.steps.item()
            layer = layer.env
        self.restarted(0)
        self._choice = self._choice or Choice.LOADED
        self._tell("Loaded")

    def _take_screenshot(self) -> None:
        paths = (Path(f"q2gym-{number:03}.png") for number in count())
        save_still(self._frame, path := next(path for path in paths if not path.exists()))
        self._tell(f"Wrote {path}")

    def _level_view(self) -> None:
        self._hands.look = self._game._player_record(self._player).player.aim.x

    def _use_selected(self) -> None:
        self._screens.shut()
        if self._screens.selected in USES.values():
            self._hands.use(self._screens.selected)
