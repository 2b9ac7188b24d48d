"""An atlas: one array of texels, in which mip m of the texel at address a is at a >> 2m."""

import numpy as np

from ...formats.binary import Table
from .colours import CELL, mips, packed

CELL_AREA = CELL * CELL  # every address and every size is a multiple of this
MAX_TEXELS = (6 << 20) * CELL_AREA  # so that an address fits in 31 bits


class Atlas:
    """Has room for `capacity` texels at full size, but holds only the mips from `finest` on.

    Memory that is never written to costs nothing.
    """

    def __init__(self, capacity: int, gamma: float, finest: int) -> None:
        self.gamma, self.finest = gamma, finest
        self._next = first_address(capacity)
        self._end = self._next + capacity
        self.texels = np.zeros(self._end >> 2 * finest, np.int32)

    @property
    def room(self) -> int:
        return self._end - self._next

    def reserve(self, sizes: Table) -> Table:
        """Set blocks of so many texels aside, and return their addresses."""
        addresses: Table = self._next + np.cumsum(sizes) - sizes
        self._next += int(sizes.sum())
        return addresses

    def add(self, picture: Table) -> int:
        """Store a picture row by row, and return its address."""
        address = int(self.reserve(np.array([area_of(picture)]))[0])
        for mip, level in enumerate(mips(picture)):
            if mip >= self.finest:
                start = address >> 2 * mip
                self.texels[start : start + area_of(level)] = packed(level, self.gamma)
        return address


def first_address(capacity: int) -> int:
    """The last address is under four times this, so that no mip runs into the next finer one."""
    return (capacity // CELL_AREA // 3 + 1) * CELL_AREA


def area_of(picture: Table) -> int:
    return int(picture.shape[0] * picture.shape[1])
