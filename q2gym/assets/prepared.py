"""Keeps prepared tables on disk, and maps them into memory, so that processes share one copy."""

from __future__ import annotations

import hashlib
import json
import mmap
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

from ..storage import atomic_file, cache_folder, claim, trim_cache

Tables = Mapping[str, NDArray[Any]]

ALIGNMENT = 64  # bytes
PATIENCE = 60  # seconds to wait for another process that is preparing the same tables
# A change to any of these folders may change what the tables mean.
PREPARING_CODE = (
    "formats", "assets", "builtin", "mapping", "engine", "game", "bots", "render", "sound",
)  # fmt: skip


def prepared(label: str, key: str, prepare: Callable[[], Tables]) -> Tables:
    """The read-only result of `prepare`. `key` must change whenever its inputs do."""
    digest = hashlib.sha256(f"{_code_digest()} {key}".encode(errors="replace")).hexdigest()
    path = cache_folder() / "tables" / f"{label}-{digest[:24]}.bin"
    if (tables := _map(path)) is None:
        with claim(path.with_suffix(".lock"), PATIENCE):
            if (tables := _map(path)) is None:
                tables = prepare()
                with suppress(OSError):  # the compiler has warned of an unusable cache
                    _write(path, tables)
                    trim_cache("tables")
                tables = _map(path) or tables
    return tables


def _write(path: Path, tables: Tables) -> None:
    """The tables, a JSON index of them, the index's length, and a CRC of all that."""
    index, checksum, offset = {}, 0, 0
    with atomic_file(path) as file:

        def put(data: Any) -> None:
            nonlocal checksum, offset
            checksum, offset = zlib.crc32(data, checksum), offset + file.write(data)

        for name, table in tables.items():
            index[name] = dtype_to_descr(table.dtype), table.shape, offset
            put(np.ascontiguousarray(table).reshape(-1).view(np.uint8))
            put(bytes(-offset % ALIGNMENT))
        text = json.dumps(index).encode()
        put(text + len(text).to_bytes(4, "little"))
        file.write(checksum.to_bytes(4, "little"))


def _map(path: Path) -> Tables | None:
    try:
        with path.open("rb") as file:
            pages = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # missing, or empty
        return None
    with suppress(AttributeError, OSError):  # texels are read from all over the file
        pages.madvise(mmap.MADV_HUGEPAGE)
    data = memoryview(pages)
    if len(data) < 8 or zlib.crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
        return None
    index = json.loads(bytes(data[-8 - int.from_bytes(data[-8:-4], "little") : -8]))
    return {
        name: np.ndarray(shape, descr_to_dtype(description), data, offset)
        for name, (description, shape, offset) in index.items()
    }


@cache
def _code_digest() -> str:
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for path in sorted(path for name in PREPARING_CODE for path in (package / name).rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
