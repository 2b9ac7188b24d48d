"""The files of a game folder by name, wherever they lie: in archives, or loose."""

from __future__ import annotations

import os
import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import DataNotFoundError, FormatError
from ..formats import pak

ZIP_SUFFIXES = ".pkz", ".pk3", ".pk2", ".zip"
ARCHIVE_SUFFIXES = ".pak", *ZIP_SUFFIXES
MAX_FILE_SIZE = 512 << 20  # bytes


@dataclass(frozen=True)
class Member:
    """Where one game file is."""

    path: Path
    inner_name: str = ""  # within an archive
    offset: int = 0  # within a PAK
    size: int = 0

    def __str__(self) -> str:
        return f"{self.inner_name} in {self.path}" if self.inner_name else str(self.path)

    def stamp(self) -> str:
        """Text that changes when the file does, found without reading it."""
        with _reading(self.path):
            status = self.path.stat()
        return f"{self} {self.offset} {status.st_size} {status.st_mtime_ns}"

    def read(self) -> bytes:
        with _reading(self.path):
            return self._read()

    def _read(self) -> bytes:
        if not self.path.is_file():  # a pipe or a device might never end
            raise DataNotFoundError(f"{self.path} is gone, or is a broken link or a special file")
        if (self.size if self.inner_name else self.path.stat().st_size) > MAX_FILE_SIZE:
            raise FormatError(f"{self}: a game file has at most {MAX_FILE_SIZE >> 20} MiB")
        if not self.inner_name:
            return self.path.read_bytes()
        if self.path.suffix.lower() in ZIP_SUFFIXES:
            with _open_zip(self.path) as archive:
                try:
                    return archive.read(self.inner_name)
                except Exception as error:  # each method of compression has its own
                    raise FormatError(f"{self}: it cannot be unpacked ({error})") from error
        with self.path.open("rb") as file:
            file.seek(self.offset)
            if len(data := file.read(self.size)) < self.size:
                raise FormatError(f"{self}: the archive has been truncated since it was opened")
            return data


class GameData:
    """Game folders and archives, of which earlier ones hide later ones. Names ignore case."""

    def __init__(self, sources: Sequence[Path]) -> None:
        self.sources = tuple(sources)
        self._members: dict[str, Member] = {}
        for source in sources:
            with _reading(source):
                for name, member in (_list_folder if source.is_dir() else _list_archive)(source):
                    self._members.setdefault(normalise(name), member)

    def __str__(self) -> str:
        return " and ".join(map(str, self.sources)) or "no game data"

    def __contains__(self, name: str) -> bool:
        return normalise(name) in self._members

    def member(self, name: str) -> Member:
        if name not in self:
            raise DataNotFoundError(f"{name} is not in {self}")
        return self._members[normalise(name)]

    def read(self, name: str) -> tuple[str, bytes]:
        """A description of the file for messages, and its bytes: what a format's reader takes."""
        member = self.member(name)
        return str(member), member.read()

    def names(self, pattern: str) -> list[str]:
        """The names that a regular expression matches whole, sorted."""
        return sorted(filter(re.compile(pattern).fullmatch, self._members))

    def levels(self) -> list[str]:
        return [name[len("maps/") : -len(".bsp")] for name in self.names(r"maps/.*\.bsp")]

    def stamp(self, names: Sequence[str]) -> str:
        return "\n".join(self.member(name).stamp() if name in self else name for name in names)


def normalise(name: str) -> str:
    """A name is only ever a key, never a path, so no `..` in one can lead out of the data."""
    return posixpath.normpath(name.replace("\\", "/").lower())


def is_archive(path: Path) -> bool:
    """macOS leaves a `._pak0.pak` of its own beside `pak0.pak` on foreign disks."""
    named_so = path.suffix.lower() in ARCHIVE_SUFFIXES and not path.name.startswith(".")
    return named_so and path.is_file()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = error.filename or path
        raise DataNotFoundError(f"{where} cannot be read: {error.strerror}") from error


def _list_folder(folder: Path) -> Iterator[tuple[str, Member]]:
    """Archives beat loose files, higher `pakN` beat lower, and other names beat those."""
    for archive in sorted(filter(is_archive, folder.iterdir()), key=_priority, reverse=True):
        yield from _list_archive(archive)
    visited = set()
    for parent, children, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:  # a link that leads back up
            children.clear()
            continue
        visited.add(real)
        children.sort()
        directory = Path(parent)
        prefix = directory.relative_to(folder).as_posix()
        yield from ((f"{prefix}/{name}", Member(directory / name)) for name in sorted(names))


def _priority(archive: Path) -> tuple[int, int, str]:
    numbered = re.fullmatch(r"pak(\d+)", archive.stem.lower())
    return (0, int(numbered[1]), archive.name) if numbered else (1, 0, archive.name.lower())


def _list_archive(path: Path) -> Iterator[tuple[str, Member]]:
    if path.suffix.lower() in ZIP_SUFFIXES:
        with _open_zip(path) as archive:
            entries = [(each.filename, 0, each.file_size) for each in archive.infolist()]
    else:
        entries = pak.read_directory(path)
    return ((name, Member(path, name, offset, size)) for name, offset, size in entries if name)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise FormatError(f"{path}: this is not a zip archive, or is truncated") from error
