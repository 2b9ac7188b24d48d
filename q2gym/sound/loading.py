"""Fills a bank with the game data's sounds, and with our own for those that it lacks."""

import warnings
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..assets import GameData
from ..assets.files import normalise
from ..assets.prepared import Tables, prepared
from ..builtin import sounds
from ..errors import FormatError
from ..formats.binary import Table
from ..formats.wav import Wave, read_wav
from ..jit import dtype_of, id_of
from .bank import NO_LOOP, Bank, Clip

FILES = r"sound/.*\.wav|players/[^/]*/[^/]*\.wav"
DEFAULT_VOICE = "player/male/"  # where `*NAME` is, for a model that has none of its own
ROOM = 8  # rows of the hash table for each sound, at least; half may come to be used


@lru_cache(maxsize=4)
def load_bank(data: GameData, rate: int) -> Bank:
    key = f"{rate} {data.stamp(data.names(FILES))}"
    tables = prepared("sounds", key, lambda: _bank_tables(data, rate))
    if problems := tables["problems"].tolist():
        more = f" and {len(problems) - 1} more" if len(problems) > 1 else ""
        warnings.warn(f"a sound{more} cannot be played: {problems[0]}", stacklevel=1)
    return Bank(rate=rate, clips=tables["clips"].copy(), samples=tables["samples"])


def learn_spellings(bank: Bank, paths: Iterable[str]) -> None:
    """Rules know a name only by its hash, but a map may spell it in capitals or with `\\`."""
    clips = bank.clips.numpy()
    for path in paths:
        if path != (plain := normalise(path)) and 2 * np.count_nonzero(clips["key"]) < len(clips):
            _, *clip = clips[_row_of(clips, id_of(plain))].item()
            _enter(clips, id_of(path), *clip)


def _bank_tables(data: GameData, rate: int) -> Tables:
    waves, problems = {}, []
    for path in data.names(FILES):
        try:
            waves[path] = read_wav(*data.read(path))
        except FormatError as error:
            problems.append(str(error))
    for name in sounds.names():
        if f"sound/{name}" not in waves:
            waves[f"sound/{name}"] = sounds.synthesise(name)
    clips = np.zeros(ROOM << len(waves).bit_length(), dtype_of(Clip))
    parts, first = [np.zeros(0, np.int16)], 0
    for path, wave in waves.items():
        parts.append(samples := _resampled(wave, rate))
        loop_start = NO_LOOP if wave.loop_start is None else wave.loop_start * rate // wave.rate
        for key in _keys(path):
            _enter(clips, key, first, len(samples), min(loop_start, len(samples) - 1))
        first += len(samples)
    return {"clips": clips, "samples": np.concatenate(parts), "problems": np.array(problems, str)}


def _keys(path: str) -> list[int]:
    folder, _, name = path.partition("/")
    if folder == "players":
        model, _, name = name.partition("/")
        return [id_of(f"*{name}") ^ id_of(model)]
    if name.startswith(DEFAULT_VOICE):
        return [id_of(name), id_of(f"*{name.removeprefix(DEFAULT_VOICE)}")]
    return [id_of(name)]


def _row_of(clips: Table, key: int) -> int:
    place, keys = key, clips["key"]
    while keys[place % len(clips)] not in (0, key):
        place += 1
    return place % len(clips)


def _enter(clips: Table, key: int, first: int, length: int, loop_start: int) -> None:
    """The key goes in last, so that another thread may read the table meanwhile."""
    if length and not (clip := clips[_row_of(clips, key)])["key"]:
        clip["first"], clip["loop_start"], clip["length"] = first, loop_start, length
        clip["key"] = key


def _resampled(wave: Wave, rate: int) -> NDArray[np.int16]:
    """Through the spectrum, so that a lower rate has no aliases and a higher one no images."""
    count = len(wave.samples) * rate // wave.rate
    if rate == wave.rate or not count:
        return wave.samples[:count]
    spectrum = np.fft.rfft(wave.samples.astype(np.float64), norm="forward")
    samples = np.rint(np.fft.irfft(spectrum, count, norm="forward"))
    return np.clip(samples, -32768, 32767).astype(np.int16)
