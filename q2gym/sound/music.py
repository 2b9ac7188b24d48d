"""The levels' music, from the user's copies of the CD's tracks."""

import subprocess
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from numpy.typing import NDArray

from ..assets import GameData
from ..assets.files import Member
from ..errors import Q2GymError

# ffmpeg is told the format, so that it never takes a file for a list of others to open.
DEMUXERS = {"ogg": "ogg", "opus": "ogg", "flac": "flac", "mp3": "mp3", "wav": "wav"}
MAX_SECONDS = 1200
PATIENCE = 120  # seconds


def find_track(data: GameData, number: int, folder: Path | None = None) -> Member | None:
    """In `folder` if there is one; else in the data's `music`, and then in the one beside it."""
    names = [f"{stem}{number:02}.{suffix}" for stem in ("", "track") for suffix in DEMUXERS]
    for name in names if folder is None else []:
        if f"music/{name}" in data:
            return data.member(f"music/{name}")
    for place in _folders_beside(data) if folder is None else [folder]:
        files = {path.name.lower(): path for path in _contents(place)}
        if found := [files[name] for name in names if name in files]:
            return Member(found[0])
    return None


@lru_cache(maxsize=2)
def decode_track(track: Member, rate: int) -> NDArray[np.int16]:
    """[samples, 2]. A track that cannot be played has none, and gives a warning."""
    suffix = (track.inner_name or track.path.name).lower().rpartition(".")[2]
    try:
        command = [
            imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-f", DEMUXERS[suffix], "-i", "pipe:0",
            "-t", str(MAX_SECONDS), "-f", "s16le", "-ac", "2", "-ar", str(rate), "pipe:1",
        ]  # fmt: skip
        done = subprocess.run(command, input=track.read(), capture_output=True, timeout=PATIENCE)
    except (OSError, RuntimeError, subprocess.TimeoutExpired, Q2GymError) as error:
        problem = str(error)
    else:
        if len(done.stdout) >= 4:
            return np.frombuffer(done.stdout, "<i2", len(done.stdout) // 4 * 2).reshape(-1, 2)
        problem = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it is empty"
    warnings.warn(f"{track} cannot be played, so there is no music: {problem}", stacklevel=1)
    return np.zeros((0, 2), np.int16)


def _folders_beside(data: GameData) -> Iterator[Path]:
    for source in data.sources:
        yield from (path for path in _contents(source.parent) if path.name.lower() == "music")


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
