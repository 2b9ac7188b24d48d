"""PAK archives."""

from pathlib import Path

import numpy as np

from .binary import Binary, text_of

HEADER = np.dtype([("magic", "S4"), ("offset", "<u4"), ("size", "<u4")])
ENTRY = np.dtype([("name", "S56"), ("offset", "<u4"), ("size", "<u4")])


def read_directory(path: Path) -> list[tuple[str, int, int]]:
    """The name, offset and size of each member, in the archive's order."""
    length = path.stat().st_size
    with path.open("rb") as file:
        start = Binary(str(path), file.read(HEADER.itemsize))
        header = start.header(HEADER, (b"PACK",), "a Quake II PAK archive")
        offset, size = int(header["offset"]), int(header["size"])
        start.require(offset + size <= length, "the archive is truncated: its directory is missing")
        start.require(size % ENTRY.itemsize == 0, "the archive's directory is damaged")
        file.seek(offset)
        entries = np.frombuffer(file.read(size), ENTRY)
    start.require_runs("the archive's members", entries["offset"], entries["size"], length)
    return [(text_of(name), offset, size) for name, offset, size in entries.tolist()]
