"""Blocks of memory that compiled code may be pointed at."""

from __future__ import annotations

import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

WORLD_SPAN = 1 << 21  # bytes; worlds start on multiples of this, so an address reveals its world
CACHE_LINE = 64


class Memory:
    """Bytes that stay alive for as long as a view of them, or a block that points to them, does."""

    def __init__(self, data: NDArray[Any]) -> None:
        self.bytes = data.reshape(-1).view(np.uint8)
        self.address: int = data.ctypes.data
        self.targets: dict[int, Any] = {}  # the offset of each pointer, and a view of its target
        self.kept: dict[int, Any] = {}  # the same, for targets that are only to be kept alive

    @classmethod
    def zeroed(cls, size: int) -> Memory:
        return cls(_aligned(np.zeros(size + CACHE_LINE, np.uint8), size, CACHE_LINE))

    @classmethod
    def for_worlds(cls, count: int) -> Memory:
        """Address space for `count` worlds, of which only the pages that get used are resident."""
        # Private, so that a forked child has its own. Not from numpy, which asks for huge pages.
        pages = mmap.mmap(-1, (count + 1) * WORLD_SPAN, access=mmap.ACCESS_COPY)
        if hasattr(mmap, "MADV_NOHUGEPAGE"):
            pages.madvise(mmap.MADV_NOHUGEPAGE)
        return cls(_aligned(np.frombuffer(pages, np.uint8), count * WORLD_SPAN, WORLD_SPAN))

    def find(self, address: int) -> Memory | None:
        """The block that holds `address`: this one, or one that it leads to."""
        if 0 <= address - self.address < len(self.bytes):
            return self
        found = (view._memory.find(address) for view in self.targets.values())
        return next(filter(None, found), None)


def _aligned(data: NDArray[np.uint8], size: int, alignment: int) -> NDArray[np.uint8]:
    return data[-data.ctypes.data % alignment :][:size]
