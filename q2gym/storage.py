"""Where caches go, and how files are written so that no reader ever sees half of one."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs


def cache_folder() -> Path:
    """`Q2GYM_CACHE`, or the platform's folder for a user's caches. It may not exist yet."""
    chosen = os.environ.get("Q2GYM_CACHE")
    return Path(os.path.expanduser(chosen) if chosen else platformdirs.user_cache_dir("q2gym"))


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A file that appears under `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def claim(path: Path, patience: float) -> Iterator[bool]:
    """Hold a lock if it can be had within `patience` seconds. Use it only to save work."""
    from filelock import FileLock

    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path, timeout=patience))
            claimed = True
        except (OSError, NotImplementedError):  # held by another, or a folder without locks
            claimed = False
        yield claimed
