"""Binds the C functions that an object file needs, or refuses it.

LLVM's loader reports no missing symbol: the call hangs or crashes later. Left to itself it also
takes a function from any loaded library, so on Windows `sin` would depend on what was imported.
"""

import ctypes
import sys
from functools import cache
from struct import iter_unpack, unpack_from

import llvmlite.binding as llvm

from ..errors import CompileError

C_LIBRARIES = {
    "win32": ["ucrtbase.dll", "ntdll.dll"],  # ntdll has the stack probe, __chkstk
    "darwin": ["/usr/lib/libSystem.B.dylib"],
}.get(sys.platform, ["libm.so.6"])  # which brings libc with it
SYMBOL_TABLE = 2  # both ELF's SHT_SYMTAB and Mach-O's LC_SYMTAB


def bind(unit: str, code: bytes, provided: set[str]) -> None:
    for name in sorted(undefined(code) - provided):
        address = _c_function(name)
        if address is None:
            raise CompileError(f"{unit} needs {name}, which is not a rule or in the C library")
        llvm.add_symbol(name, address)


def undefined(code: bytes) -> set[str]:
    """Read from the object, because code generation adds calls that the IR does not show."""
    if code.startswith(b"\x7fELF"):  # Linux, and LLVM's loader on Windows
        starts = _undefined_in_elf(code)
    elif code.startswith(b"\xcf\xfa\xed\xfe"):
        starts = _undefined_in_mach_o(code)
    else:
        raise CompileError("compiled rules must be ELF or Mach-O objects")
    return {code[start : code.index(0, start)].decode() for start in starts}


@cache
def _c_function(name: str) -> int | None:
    for library in map(ctypes.CDLL, C_LIBRARIES):
        if hasattr(library, name):
            return ctypes.cast(library[name], ctypes.c_void_p).value
    return None


def _undefined_in_elf(code: bytes) -> list[int]:
    at, count = unpack_from("<40xQ12xH", code)
    sections = list(iter_unpack("<4xI16xQQI20x", code[at : at + 64 * count]))
    [(at, size, link)] = [place for kind, *place in sections if kind == SYMBOL_TABLE]
    names = sections[link][1]
    symbols = iter_unpack("<I2xH16x", code[at : at + size])
    return [names + name for name, section in symbols if name and not section]


def _undefined_in_mach_o(code: bytes) -> list[int]:
    at = 32
    while (command := unpack_from("<5I", code, at))[0] != SYMBOL_TABLE:
        at += command[1]
    at, count, names = command[2:]
    symbols = iter_unpack("<IxB10x", code[at : at + 16 * count])
    return [names + name + 1 for name, section in symbols if not section]  # past an underscore
