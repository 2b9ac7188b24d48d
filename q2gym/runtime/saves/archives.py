"""The files of saves and replays: a zip of `contents.json` and some binary parts."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ... import __version__
from ...errors import DataNotFoundError, FormatError
from ...storage import atomic_file

Plain = dict[str, Any]  # as JSON has it

CONTENTS = "contents.json"
MAX_UNPACKED = 512 << 20  # bytes


def write_archive(path: Path, contents: Plain, parts: Mapping[str, bytes]) -> None:
    text = json.dumps(contents, separators=(",", ":")).encode()
    with atomic_file(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in {CONTENTS: text, **parts}.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def read_archive(path: Path, kind: str) -> tuple[Plain, dict[str, bytes]]:
    if not path.is_file():
        raise DataNotFoundError(f"there is no {kind} at {path}")
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
                    raise ValueError(f"it holds more than {MAX_UNPACKED >> 20} MiB")
                parts = {name: archive.read(name) for name in archive.namelist()}
            return json.loads(parts.pop(CONTENTS)), parts
        except Exception as error:  # each method of compression has its own
            raise FormatError(f"{path}: it is damaged, or is not a {kind} ({error!r})") from None


def heading(kind: str, version: int) -> Plain:
    return {"kind": kind, "format": version, "q2gym": __version__}


def read_heading(source: str, contents: Plain, kind: str, newest: int) -> int:
    """Returns the version of its format."""
    if contents["kind"] != kind:
        raise FormatError(f"{source}: it is a {contents['kind']}, not a {kind}")
    version = contents["format"]
    require(type(version) is int and version >= 1, "it has no format number")
    if version > newest:
        raise FormatError(
            f"{source}: q2gym {contents['q2gym']} wrote this {kind} in format {version}, and q2gym "
            f"{__version__} reads up to format {newest}: upgrade q2gym"
        )
    return int(version)


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Whatever is missing, or of the wrong type or size, is damage."""
    try:
        yield
    except KeyError as error:
        raise FormatError(f"{source}: it is damaged: it lacks {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError, OverflowError) as error:
        raise FormatError(f"{source}: it is damaged: {error}") from None


def require(condition: object, fault: str) -> None:
    """For use while `reading`."""
    if not condition:
        raise ValueError(fault)
