"""Video files, written a frame at a time."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import imageio.v2 as imageio
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]


class Film:
    """An MP4 or a GIF, which appears under its name once it is closed."""

    def __init__(self, path: Path, fps: int) -> None:
        if path.suffix.lower() not in (".mp4", ".gif"):
            raise ValueError(f"a video's name must end in .mp4 or .gif, unlike {path}")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._draft = path.absolute().with_name(f".{os.urandom(6).hex()}{path.suffix.lower()}")
        settings: dict[str, Any] = {"duration": 1000 / fps, "loop": 0}
        if path.suffix.lower() == ".mp4":
            settings = {"format": "FFMPEG", "fps": fps, "macro_block_size": 2}
        self._writer = imageio.get_writer(self._draft, **settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._writer.close()
        if self._draft.exists():
            self._draft.replace(self._path)

    def add(self, frame: Frame) -> None:
        self._writer.append_data(frame)


def tiled(frames: Sequence[Frame]) -> Frame:
    """In rows, on black."""
    columns = math.ceil(math.sqrt(len(frames)))
    cells = [*frames, *[np.zeros_like(frames[0])] * (-len(frames) % columns)]
    return np.vstack([np.hstack(cells[at : at + columns]) for at in range(0, len(cells), columns)])
