"""Films the episodes of one environment, whatever its form and its wrappers."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from pathlib import Path
from typing import Any

from .. import checks
from ..envs.actions import Controls
from ..envs.episodes import Episodes, Outcome
from ..envs.referees import Mask
from ..envs.watchers import Watcher, episodes_of, frames_played
from ..media.captions import lay_centred
from ..media.films import MAX_FPS, Film, Frame, check_film, draft_of, save_still
from ..media.framing import MOST_WORLDS, OVERLAYS, CameraLike, Framing, View
from ..media.takes import Take
from ..runtime.art import DEFAULT_BRIGHTNESS
from .insets import Inset

OTHER_VIDEOS = ".avi", ".mkv", ".mov", ".webm", ".webp"  # which nobody means as a folder
CAPTION_LEVEL = 0.84  # just above the status bar


@dataclass(frozen=True, kw_only=True)
class VideoOptions:
    """`docs/video.md` describes each."""

    trigger: int | Callable[[int], bool] = 1
    format: str = "mp4"
    size: tuple[int, int] = (640, 360)
    fps: int = 30
    seconds: float | None = None
    camera: CameraLike | Sequence[CameraLike] = "first_person"
    players: int | Sequence[int] | None = None
    worlds: int | Sequence[int] | None = None
    overlays: Collection[str] = OVERLAYS
    fov: float = 90
    brightness: float = DEFAULT_BRIGHTNESS
    inset: bool = False
    caption: str = ""
    sound: bool = True
    music: bool = True

    def __post_init__(self) -> None:
        if not callable(self.trigger):
            checks.whole("trigger, unless a function,", self.trigger, 1, 2**62)
        if self.seconds is not None:
            checks.number("seconds", self.seconds, 0.1, 1e9)
        checks.choice("format", self.format, ("mp4", "gif"))
        checks.text("caption", self.caption)
        for name in "inset", "sound", "music":
            checks.flag(name, getattr(self, name))

    def picks(self, episode: int) -> bool:
        return bool(self.trigger(episode) if callable(self.trigger) else not episode % self.trigger)


class Studio(Watcher):
    """Videos follow the episodes of the lead world, which is the first that is shown."""

    def __init__(self, env: Any, path: str | os.PathLike[str], options: VideoOptions) -> None:
        self._env, self._episodes, self._options = env.unwrapped, episodes_of(env), options
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"path must be a folder, or a name ending in .mp4 or .gif: {path!r}")
        self._path = Path(path).expanduser().absolute()
        self._is_one_file = self._path.suffix.lower() in MAX_FPS
        check_film(self._path if self._is_one_file else self._free_name(0), options.fps)
        if not self._is_one_file and (self._path.is_file() or self._path.suffix in OTHER_VIDEOS):
            raise ValueError(f"{path} is a file: give a folder, or a name ending in .mp4 or .gif")
        self._cast, self._framing = _frame(self._episodes, options)
        self.lead = self._cast[0][0]
        self._insets = {
            number: Inset(view.game, view.player, self._episodes.senses, self._framing.cell)
            for number, view in enumerate(self._framing.views)
            if options.inset
            and view.player < self._episodes._batch.views
            and self._cast[number] not in self._cast[:number]
        }
        self.videos: list[Path] = []
        self._take: Take | None = None
        self._episode_count, self._is_fresh = 0, self._episodes.has_begun
        self._is_rolling = self._is_resting = False
        self._episodes.watchers.append(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy films from its own next reset on."""
        return _copied, (self._env, self._path, self._options)

    def restarted(self, index: int) -> None:
        if index == self.lead:
            self.cut()
            self._is_fresh = True
        for number, inset in self._insets.items():
            if self._cast[number][0] == index:
                inset.total = 0

    def before_step(self, controls: Controls, resting: Mask | None) -> None:
        self._is_resting = resting is not None and bool(resting[self.lead])
        if self._is_fresh and not self._is_resting:  # so an episode without a step does not count
            self._is_fresh, self._is_rolling = False, self._options.picks(self._episode_count)
            self._episode_count += 1
        if self._is_rolling:
            self._framing.remember()
            rows = controls.reshape(len(self._episodes.games), self._episodes._batch.views, -1)
            for number, inset in self._insets.items():
                inset.note_choice(rows[self._cast[number]])

    def after_step(self, outcome: Outcome) -> None:
        worlds = len(self._episodes.games)
        for number, inset in self._insets.items():
            inset.note_reward(outcome.rewards.reshape(worlds, -1)[self._cast[number]])
        if self._is_rolling and (frames := frames_played(self._episodes, self.lead)):
            self._take = take = self._take or self._new_take()
            take.add_step(frames, self._touch_up)
            if self._options.seconds is not None and take.seconds >= self._options.seconds:
                self._wrap_up()

    def cut(self) -> None:
        """The lead world's episode is over."""
        self._is_rolling = False
        if not self._is_one_file:
            self._wrap_up()

    def still(self, path: str | os.PathLike[str] | None) -> Frame:
        self._episodes.check_begun()
        frame = self._framing.draw(seconds=self._take.seconds if self._take else 0)
        self._touch_up(frame)
        if path is not None:
            save_still(frame, Path(path).expanduser())
        return frame

    def close(self) -> None:
        self._wrap_up()

    def _new_take(self) -> Take:
        options = self._options
        path = self._path if self._is_one_file else self._free_name(self._episode_count - 1)
        film = Film(path, self._framing.size, options.fps, options.sound)
        return Take(film, self._framing, options.music)

    def _wrap_up(self) -> None:
        take, self._take, self._is_rolling = self._take, None, False
        if take:
            take.film.close()
            if take.film.frame_count:
                self.videos.append(take.film.path)
            if self._is_one_file:
                self._options = replace(self._options, trigger=_never)

    def _free_name(self, episode: int) -> Path:
        """Videos of an earlier run, or of another process, are kept."""
        endings = (f"-{attempt}" if attempt > 1 else "" for attempt in count(1))
        stem, suffix = f"episode-{episode:06}", self._options.format
        paths = (self._path / f"{stem}{ending}.{suffix}" for ending in endings)
        return next(path for path in paths if not (path.exists() or draft_of(path).exists()))

    def _touch_up(self, frame: Frame) -> None:
        for number, inset in self._insets.items():
            inset.lay_on(self._framing.cell_of(frame, number))
        if self._options.caption.strip():
            lay_centred(self._options.caption, frame, CAPTION_LEVEL)


def _copied(env: Any, path: Path, options: VideoOptions) -> Studio:
    studio = Studio(env, path, options)
    studio._is_fresh = False
    return studio


def _never(episode: int) -> bool:
    return False


def _frame(episodes: Episodes, options: VideoOptions) -> tuple[list[tuple[int, int]], Framing]:
    """With the world and the player of each view."""
    games, batch = episodes.games, episodes._batch
    worlds = _numbers("worlds", options.worlds, len(games), min(len(games), MOST_WORLDS))
    slots, agents = len(games[0]._inputs), batch.views if len(worlds) == 1 else 1
    players = _numbers("players", options.players, slots, agents)
    cameras = options.camera if isinstance(options.camera, list | tuple) else [options.camera]
    if not cameras:
        raise ValueError("camera must not be an empty list")
    shots = list(product(worlds, players, cameras))
    views = [View(games[world], player, camera) for world, player, camera in shots]
    framing = Framing(views, options.size, options.overlays, options.fov, options.brightness)
    return [(world, player) for world, player, _ in shots], framing


def _numbers(name: str, given: object, limit: int, default: int) -> list[int]:
    """One, or a list, or else the first `default`."""
    if given is None:
        return list(range(default))
    numbers = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not numbers:
        raise ValueError(f"{name} must not be an empty list")
    return [checks.whole(f"each of {name}", number, 0, limit - 1) for number in numbers]
