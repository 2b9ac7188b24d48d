"""Video files, streamed to the ffmpeg that imageio-ffmpeg brings."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .. import checks
from ..errors import Q2GymError
from ..storage import atomic_file
from . import matroska
from .matroska import Track

Frame = NDArray[np.uint8]  # (height, width, 3)
Samples = NDArray[np.int16]  # (count, 2)

MAX_FPS = {".mp4": 120, ".gif": 50}  # browsers slow a faster GIF down
STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
SAMPLE_RATE = 22050
H264 = "-c:v libx264 -preset veryfast -crf 20 -threads 2 -vf scale=out_color_matrix=bt709"
COLOURS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
FRAGMENTS = "-movflags empty_moov+default_base_moof+delay_moov -frag_duration 1000000"
# A palette for each frame, since one for all could be chosen only at the end.
GIF = "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"

_pipes: weakref.WeakSet[IO[bytes]] = weakref.WeakSet()


class Film:
    """An MP4 or a GIF.

    It grows as `NAME.partial.mp4`, which can be played even if the process is killed, and takes
    its own name when it is closed, at the latest as Python exits.
    """

    def __init__(self, path: Path, size: tuple[int, int], fps: int, sound: bool = True) -> None:
        check_film(path, fps)
        self.path, self.fps, self.frame_count, self._sample_count = path, fps, 0, 0
        self.has_sound = sound and path.suffix.lower() == ".mp4"
        self._encoder = _Encoder(path, _settings(path, size, fps))
        self._finish = weakref.finalize(self, self._encoder.finish)
        self._encoder.write(matroska.header(size, fps, SAMPLE_RATE if self.has_sound else None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def add(self, frame: Frame) -> None:
        seconds, self._encoder.is_empty = self.frame_count / self.fps, False
        self._encoder.write(matroska.packet(Track.PICTURES, seconds, frame.tobytes()))
        self.frame_count += 1

    def add_sound(self, samples: Samples) -> None:
        seconds, data = self._sample_count / SAMPLE_RATE, samples.astype("<i2").tobytes()
        self._encoder.write(matroska.packet(Track.SOUND, seconds, data))
        self._sample_count += len(samples)

    def close(self) -> None:
        """A film without a frame leaves no file."""
        self._finish()


def check_film(path: Path, fps: object) -> None:
    if (suffix := path.suffix.lower()) not in MAX_FPS:
        raise ValueError(f"a video's name must end in .mp4 or .gif, unlike {path}")
    checks.whole(f"fps for {suffix}", fps, 1, MAX_FPS[suffix])
    if path.is_dir():
        raise ValueError(f"{path} is a folder: give the video another name")


def save_still(frame: Frame, path: Path) -> None:
    if (suffix := path.suffix.lower()) not in STILLS:
        raise ValueError(f"a still's name must end in one of {', '.join(STILLS)}, unlike {path}")
    with atomic_file(path) as file:
        Image.fromarray(frame).save(file, STILLS[suffix], quality=95)


def draft_of(path: Path, attempt: int = 0) -> Path:
    return path.with_name(f"{path.stem}.partial{attempt or ''}{path.suffix}")


class _Encoder:
    def __init__(self, path: Path, settings: list[str]) -> None:
        self._path, self._owner, self.is_empty = path.absolute(), os.getpid(), True
        program, self._draft = _ffmpeg(), _claim_draft(self._path)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        source = ["-probesize", "32", "-f", "matroska", "-i", "pipe:"]
        try:
            # In a group of its own, Ctrl-C does not reach it: it ends when its input does.
            self._process = subprocess.Popen(
                [*program, *source, *settings, "-flush_packets", "1", f"file:{self._draft}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self._log.close()
            self._draft.unlink()
            raise Q2GymError(
                f"ffmpeg could not start from {program[0]} ({error.strerror}): "
                "set IMAGEIO_FFMPEG_EXE to one that runs here"
            ) from None
        assert self._process.stdin
        self._pipe = self._process.stdin
        _pipes.add(self._pipe)

    def write(self, data: bytes) -> None:
        try:
            self._pipe.write(data)
            self._pipe.flush()
        except OSError:
            raise self._failure() from None

    def finish(self) -> None:
        if os.getpid() != self._owner:
            return
        with suppress(OSError):
            self._pipe.close()
        with self._log:
            has_failed = self._process.wait() != 0
            if self.is_empty:
                self._draft.unlink(missing_ok=True)
            elif has_failed:
                raise self._failure()
            elif self._path.suffix.lower() == ".gif" or not self._defragment():
                self._draft.replace(self._path)

    def _defragment(self) -> bool:
        """Some players cannot seek in fragments. If the disk has no room for this, they stay."""
        whole = self._path.with_name(f".{os.urandom(6).hex()}.part")
        copy = ["-c", "copy", "-movflags", "faststart", "-f", "mp4"]
        command = [*_ffmpeg(), "-i", f"file:{self._draft}", *copy, f"file:{whole}"]
        try:
            if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
                return False
            whole.replace(self._path)
        finally:
            whole.unlink(missing_ok=True)
        self._draft.unlink()
        return True

    def _failure(self) -> Q2GymError:
        status = self._process.wait()
        self._log.seek(0)
        said = self._log.read(1000).decode(errors="replace").strip() or f"its status was {status}"
        return Q2GymError(f"ffmpeg could not write {self._draft}: {said}")


def _settings(path: Path, size: tuple[int, int], fps: int) -> list[str]:
    if path.suffix.lower() == ".gif":
        return f"{GIF} -gifflags 0 -f gif".split()
    pixels = "yuv444p" if size[0] % 2 or size[1] % 2 else "yuv420p"  # which needs even sides
    video = f"{H264} {COLOURS} -pix_fmt {pixels} -r {fps} -g {2 * fps}"
    return f"{video} -c:a aac -b:a 96k {FRAGMENTS} -f mp4".split()


def _claim_draft(path: Path) -> Path:
    """Another's draft is left alone, since it may be all that remains of a run."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for attempt in count():
        with suppress(FileExistsError):
            (draft := draft_of(path, attempt)).touch(exist_ok=False)
            break
    return draft


def _ffmpeg() -> list[str]:
    from imageio_ffmpeg import get_ffmpeg_exe

    try:
        return [get_ffmpeg_exe(), "-loglevel", "error", "-y"]
    except RuntimeError:
        raise Q2GymError("video needs ffmpeg: install it, or set IMAGEIO_FFMPEG_EXE") from None


def _let_go_of_pipes() -> None:
    """ffmpeg would wait for a forked child to close its copy of the pipe too."""
    for pipe in _pipes:
        if not pipe.closed:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), pipe.fileno())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go_of_pipes)
