"""Every rule and record by its id, and the table in which compiled code looks ids up.

An id is a hash of a qualified name, so a world that holds one means the same in every process.
"""

import zlib
from typing import Any

import numpy as np

from ..errors import CompileError
from .memory import Memory

EMPTY = -1
CODE = 1 << 31  # an id with this bit leads to code, and without it to a record's fields
MAX_RECORD_SIZE = 4096  # bytes
BLANK = Memory.zeroed(MAX_RECORD_SIZE)  # the fields of every unset record
TABLE = np.full((1 << 14, 2), EMPTY, np.int64)  # rows of (id, address), open-addressed
TABLE[0] = 0, BLANK.address
TABLE_SYMBOL = "q2gym.table"

_NAMED: dict[int, tuple[str, Any]] = {}


def enter(name: str, thing: Any) -> int:
    """Give a rule or a record its id. A later one of the same name replaces it."""
    number = zlib.crc32(name.encode()) >> 1
    holder, _ = _NAMED.get(number, (name, None))
    if holder != name or not number:
        raise CompileError(f"rename {name}: its id is that of {holder}")
    _NAMED[number] = name, thing
    return number


def find(number: int) -> Any:
    if number not in _NAMED:
        raise LookupError(f"no imported rule or record has the id {number}")
    return _NAMED[number][1]


def use(thing: Any) -> int:
    """The id of a rule or a record that is about to be handed to compiled code."""
    if not thing._linked:
        from .linker import link  # which imports everything that imports this module

        link([thing])
    return int(thing._id)


def publish(number: int, address: int) -> None:
    row = number % len(TABLE)
    while TABLE[row, 0] not in (EMPTY, number):
        row = (row + 1) % len(TABLE)
    TABLE[row, 1] = address  # first, because other threads may be reading
    TABLE[row, 0] = number
