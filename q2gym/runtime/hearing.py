"""`Microphone`: a game's sound, for playing and recording."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..assets.installs import PathLike
from ..errors import DataNotFoundError
from ..game.state import Ear
from ..jit import array_of, link
from ..sound.listening import is_in_step
from ..sound.mixer import LOUDEST, record
from ..sound.music import decode_track, find_track
from .banks import DEFAULT_RATE, bank_for, read_rate
from .game import Game

MAX_FRAMES = 1000
MUSIC_VOLUME = 0.35


class Microphone:
    """What one player of a game hears. It never changes the game. `docs/sound.md` is the guide.

    `rate` is in samples per second, a multiple of 10. `music=True` adds the level's track if the
    game data has it, and the path of a folder takes the tracks from there.
    """

    def __init__(
        self, game: Game, player: int = 0, rate: int = DEFAULT_RATE, music: bool | PathLike = False
    ) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"expected a Game, such as env.unwrapped.game, not {game!r}")
        game._player_record(player)
        self._game, self._player, self._rate = game, player, read_rate("rate", rate)
        self._folder = Path(music).expanduser() if isinstance(music, str | os.PathLike) else None
        if self._folder and not self._folder.is_dir():
            raise DataNotFoundError(f"there is no folder of music at {self._folder}")
        self._has_music = bool(self._folder) or checks.flag("music", music)
        self._ear = Ear()
        self._track_number, self._track_position = 0, 0
        self._track: NDArray[np.int16] = np.zeros((0, 2), np.int16)
        link(record)
        bank_for(game._setup.data, game._session.level, self._rate)  # so that no frame waits

    @property
    def rate(self) -> int:
        return self._rate

    def listen(self, frames: int = 1) -> NDArray[np.int16]:
        """The latest frames of 100 ms, as (frames × rate // 10, 2): left and right.

        If fewer have been played since the last call, silence follows them. If none has, the
        latest comes again.
        """
        game, size = self._game, self._rate // 10
        samples = np.zeros((checks.whole("frames", frames, 1, MAX_FRAMES) * size, 2), np.int16)
        world, listener = game._world, game._player_record(self._player)
        bank = bank_for(game._setup.data, game._session.level, self._rate)
        unheard = min(self._ear.next_step, world.step) if is_in_step(self._ear, world) else 0
        steps = range(max(world.step - frames + 1, unheard), world.step + 1)
        for number, step in enumerate(steps):
            record(self._ear, bank, listener, step, array_of(samples.ravel()), 2 * size * number)
        return self._with_music(samples, world.music) if self._has_music else samples

    def _with_music(self, samples: NDArray[np.int16], number: int) -> NDArray[np.int16]:
        """A track plays on through resets, for as long as the level asks for the same."""
        if number != self._track_number:
            found = find_track(self._game._setup.data, number, self._folder) if number else None
            self._track = decode_track(found, self._rate) if found else samples[:0]
            self._track_number, self._track_position = number, 0
        if not len(self._track):
            return samples
        places = np.arange(len(samples)) + self._track_position
        self._track_position = (self._track_position + len(samples)) % len(self._track)
        music = self._track.take(places, axis=0, mode="wrap") * MUSIC_VOLUME
        return np.clip(samples + music, -LOUDEST, LOUDEST).astype(np.int16)
