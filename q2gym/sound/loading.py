"""Fills a bank with the game data's sounds, and with our own for those that it lacks."""

import warnings
from collections.abc import Iterable, Mapping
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
ROOM = 4  # rows of the hash table for each sound, at least; half may come to be used


@lru_cache(maxsize=4)
def load_bank(data: GameData, rate: int) -> Bank:
    paths = data.names(FILES)
    given = prepared("sounds", f"{rate} {data.stamp(paths)}", lambda: _read(data, paths, rate))
    if problems := given["problems"].tolist():
        more = f" ({len(problems) - 1} more cannot be played)" if len(problems) > 1 else ""
        warnings.warn(f"{problems[0]}, so that sound is built-in or silent{more}", stacklevel=1)
    ours = _our_tables(rate)
    clips = np.zeros(ROOM << (len(paths) + len(ours["paths"])).bit_length(), dtype_of(Clip))
    for tables in given, ours:
        for path, row in zip(tables["paths"].tolist(), tables["clips"].tolist(), strict=True):
            for key in _keys(path):
                _enter(clips, key, (*row, tables is ours))
    return Bank(rate=rate, clips=clips, given=given["samples"], ours=ours["samples"])


def learn_spellings(bank: Bank, paths: Iterable[str]) -> None:
    """Rules know a name only by its hash, but a map may spell it in capitals."""
    clips = bank.clips.numpy()
    for path in paths:
        if path != (plain := normalise(path)) and 2 * np.count_nonzero(clips["key"]) < len(clips):
            _enter(clips, id_of(path), clips[_row_of(clips, id_of(plain))].item()[1:])


@lru_cache(maxsize=4)
def _our_tables(rate: int) -> Tables:
    def synthesise() -> Tables:
        return _packed({f"sound/{name}": sounds.synthesise(name) for name in sounds.names()}, rate)

    return prepared("sounds", f"{rate} ours", synthesise)


def _read(data: GameData, paths: Iterable[str], rate: int) -> Tables:
    waves, problems = {}, []
    for path in paths:
        try:
            waves[path] = read_wav(*data.read(path))
        except FormatError as error:
            problems.append(str(error))
    return {**_packed(waves, rate), "problems": np.array(problems, str)}


def _packed(waves: Mapping[str, Wave], rate: int) -> Tables:
    """A row of `clips` is the first sample, the length and the loop's start."""
    parts, clips, first = [np.zeros(0, np.int16)], np.zeros((len(waves), 3), np.int64), 0
    for number, wave in enumerate(waves.values()):
        parts.append(samples := _resampled(wave, rate))
        loop_start = NO_LOOP if wave.loop_start is None else wave.loop_start * rate // wave.rate
        clips[number] = first, len(samples), min(loop_start, len(samples) - 1)
        first += len(samples)
    return {"paths": np.array(list(waves), str), "clips": clips, "samples": np.concatenate(parts)}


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


def _enter(clips: Table, key: int, rest: tuple[int, ...]) -> None:
    """The first entry for a key stays. The key goes in last, as another thread may be reading."""
    if not clips["key"][row := _row_of(clips, key)]:
        clips[row] = 0, *rest
        clips["key"][row] = key


def _resampled(wave: Wave, rate: int) -> NDArray[np.int16]:
    """Through the spectrum, so that a lower rate has no aliases and a higher one no images."""
    count = len(wave.samples) * rate // wave.rate
    if rate == wave.rate or not count:
        return wave.samples[:count]
    spectrum = np.fft.rfft(wave.samples.astype(np.float64), norm="forward")
    samples = np.rint(np.fft.irfft(spectrum, count, norm="forward"))
    return np.clip(samples, -32768, 32767).astype(np.int16)
