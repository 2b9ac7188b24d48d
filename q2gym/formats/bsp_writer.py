"""Writes a compiled map: IBSP version 38, or QBSP if it has too much for 16-bit indices."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .binary import Table
from .bsp import HEADER, lump_records
from .entity_text import Block

__all__ = ["Lump", "entity_lump", "visibility_lump", "write_bsp"]

Lump = Table | Mapping[str, Any]  # plain numbers, or a column for each field that is not zero
LEAF_FACES = 9
ZEROS = re.compile(rb"\0{1,255}")


def write_bsp(lumps: Mapping[str, Lump]) -> bytes:
    """`lumps` has the names and fields of `lump_records`, and "leaf faces"."""
    try:
        return _write(lumps, wide=False)
    except OverflowError:
        return _write(lumps, wide=True)


def entity_lump(blocks: Iterable[Block]) -> Table:
    def quoted(text: str) -> str:
        return '"' + text.replace('"', "'").replace("\n", "\\n").replace("\0", "") + '"'

    lines = []
    for block in blocks:
        lines += ["{", *(f"{quoted(key)} {quoted(value)}" for key, value in block.items()), "}"]
    return np.frombuffer("\n".join([*lines, "\0"]).encode("latin-1", "replace"), np.uint8)


def visibility_lump(visible: Table, audible: Table) -> Table:
    """Each is [clusters, bytes], with a bit for each cluster."""
    rows = [row.tobytes() for pair in zip(visible, audible, strict=True) for row in pair]
    offsets, body = {}, bytearray()
    for row in dict.fromkeys(rows):  # equal rows are stored once
        offsets[row] = 4 + 4 * len(rows) + len(body)
        body += ZEROS.sub(lambda run: bytes((0, len(run[0]))), row)
    head = np.array([len(visible), *(offsets[row] for row in rows)], "<i4")
    return np.frombuffer(head.tobytes() + body, np.uint8)


def _write(lumps: Mapping[str, Lump], wide: bool) -> bytes:
    records = lump_records(wide)
    records[LEAF_FACES] = "leaf faces", "<u4" if wide else "<u2"
    header, body = np.zeros((), HEADER), bytearray()
    header["magic"], header["version"] = b"QBSP" if wide else b"IBSP", 38
    header["lumps"][:, 0] = HEADER.itemsize
    for number, (what, record) in sorted(records.items()):
        data = _table(lumps[what], record).tobytes()
        header["lumps"][number] = HEADER.itemsize + len(body), len(data)
        body += data + bytes(-len(data) % 4)
    return header.tobytes() + body


def _table(lump: Lump, record: Any) -> Table:
    if not isinstance(lump, Mapping):
        return _narrowed(lump, np.dtype(record).base)
    table = np.zeros(len(next(iter(lump.values()))), record)
    for field, column in lump.items():
        table[field] = _narrowed(np.asarray(column), table[field].dtype)
    return table


def _narrowed(numbers: Table, dtype: np.dtype[Any]) -> Table:
    narrow = numbers.astype(dtype)
    if dtype.kind in "iu" and dtype.itemsize == 2 and not np.array_equal(narrow, numbers):
        raise OverflowError
    return narrow
