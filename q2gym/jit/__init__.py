"""Turns annotated Python into native code. `docs/compiled-core.md` describes the language."""

from .arrays import (
    Array,
    allocate,
    allocate_worlds,
    array_of,
    bytes_of,
    dtype_of,
    offset_of,
    pointer_to,
)
from .intrinsics import double, key_of, lowest_bit, take_ticket
from .kinds import Byte, Double, Embedded, Long, Shared, Short, Unsigned
from .records import Record
from .rules import inline, kernel, link, prepare, rule
from .structs import Resident, Root, Scratch, Search, Struct, Value
from .text import id_of, text_of

__all__ = [
    "Array",
    "Byte",
    "Double",
    "Embedded",
    "Long",
    "Record",
    "Resident",
    "Root",
    "Scratch",
    "Search",
    "Shared",
    "Short",
    "Struct",
    "Unsigned",
    "Value",
    "allocate",
    "allocate_worlds",
    "array_of",
    "bytes_of",
    "double",
    "dtype_of",
    "id_of",
    "inline",
    "kernel",
    "key_of",
    "link",
    "lowest_bit",
    "offset_of",
    "pointer_to",
    "prepare",
    "rule",
    "take_ticket",
    "text_of",
]
