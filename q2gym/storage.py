"""Where caches go, and how files are written so that no reader ever sees half of one."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

CACHE_BOUNDS = {"code": 1 << 30, "tables": 4 << 30}  # bytes, for each folder of derived files
ABANDONED = 24 * 3600  # seconds after which a draft or a lock is a dead process's


def cache_folder() -> Path:
    """`Q2GYM_CACHE`, or the platform's folder for a user's caches. It may not exist yet."""
    chosen = os.environ.get("Q2GYM_CACHE")
    return Path(os.path.expanduser(chosen) if chosen else platformdirs.user_cache_dir("q2gym"))


def is_cache_read_only() -> bool:
    return cache_folder().is_dir() and not os.access(cache_folder(), os.W_OK)


def cached_files(kind: str) -> list[tuple[Path, os.stat_result]]:
    """Those in one of `CACHE_BOUNDS`, the most recently used first."""
    files = []
    for parent, _, names in os.walk(cache_folder() / kind):
        for path in (Path(parent, name) for name in names):
            with suppress(OSError):  # another process has just removed it
                files.append((path, path.stat()))
    return sorted(files, key=lambda each: -max(each[1].st_atime, each[1].st_mtime))


def trim_cache(kind: str) -> None:
    """Delete what was used longest ago. A process that has a file mapped keeps its copy."""
    size, long_ago = 0, time.time() - ABANDONED
    for path, status in cached_files(kind):
        is_scrap = path.suffix in (".part", ".lock")
        if status.st_mtime < long_ago if is_scrap else size > CACHE_BOUNDS[kind]:
            with suppress(OSError):
                path.unlink()
        size += status.st_size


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
