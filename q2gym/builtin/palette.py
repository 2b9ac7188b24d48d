"""Our 256 colours. Particles and beams name theirs by index, which fixes the hue of some runs."""

from functools import cache

import numpy as np

from ..formats.binary import Table

__all__ = ["palette"]

# Each run fades evenly through its colours, and ends where the next one starts.
_RUNS: dict[int, tuple[int, ...]] = {
    0: (0x000000, 0x707274, 0xF0F2F4),  # dust, smoke, bubbles, the core of a rail trail
    16: (0x8C7048, 0x141008),
    32: (0xA8B4C4, 0x10141C),
    48: (0xD09858, 0x281808),
    64: (0xC83424, 0x280806),  # a player leaving
    80: (0x8C6840, 0x241A10),  # muddy water
    96: (0xFFD8A0, 0xC85C28, 0x301008),  # a boss leaving
    112: (0xB0E4FF, 0x3890F0, 0x2058C0, 0x0C1C50),  # the spiral of a rail trail
    128: (0xB890E0, 0x1C1030),
    144: (0xE0B898, 0x302018),
    160: (0x70D8C8, 0x0C2824),
    176: (0xA0C4E0, 0x4070A0, 0x0C1828),  # water, a power shield
    192: (0x98A468, 0x14180C),
    208: (0x50FF38, 0x38C828, 0x248418),  # slime, the BFG, green lasers
    216: (0xFFFFFF, 0xFFFFA0),  # a teleporter
    220: (0xFFF060, 0xFFC828),  # a rocket's flame, yellow lasers
    224: (0xFFB020, 0xF06810, 0xA02808),  # sparks, blaster bolts, blasts, lava
    232: (0xA8140C, 0x400404),  # blood
    240: (0xF01010,),  # red and blue lasers, each of which flickers between two
    241: (0x3048FF,),
    242: (0xFF3828,),
    243: (0x1020F0,),
    244: (0xF078C0, 0x301028),
}


@cache
def palette() -> Table:
    """[256, 3], read-only."""
    colours = np.zeros((256, 3), np.uint8)
    for (start, stops), end in zip(_RUNS.items(), [*list(_RUNS)[1:], 256], strict=True):
        channels = np.array([list(stop.to_bytes(3)) for stop in stops])
        span = max(end - start - 1, 1)
        for step in range(end - start):
            stop, rest = divmod(step * (len(stops) - 1), span)
            low, high = channels[stop], channels[min(stop + 1, len(stops) - 1)]
            colours[start + step] = low + (high - low) * rest // span
    colours.flags.writeable = False
    return colours
