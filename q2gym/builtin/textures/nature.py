"""Liquids and ground."""

import numpy as np

from ..relief import Field, Grid, Material, Shape, Slab, ramp, rgb, sampled
from . import parts


def _web(slab: Slab, size: float, seed: int = 0) -> Field:
    """The distance to a net of wandering lines."""
    cells, _ = slab.grid.every(size, size).cobbles(slab.seed + seed)
    rows = slab.grid.y * 2 + slab.noise(16, fade=0.3) * 3
    return sampled(cells.depth, rows, slab.grid.x * 2 + slab.noise(20, fade=0.3) * 3)


def water(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x305C70, 0x244860, gloss=0.3, roughness=0))
    slab.height += slab.noise(16, fade=0.3) * 0.6
    for size, strength in ((64 / 3, 0.4), (64 / 5, 0.18)):
        caustics = ramp(_web(slab, size, int(size)), 3, 0)
        slab.tint(caustics * caustics * strength, 0x78B4C0)


def slime(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x4C8020, 0x2C5418, gloss=0.5, roughness=0))
    slab.height += slab.noise(16, fade=0.4) * 0.8
    slab.tint(ramp(np.abs(slab.noise(32, fade=0.4)), 0.45, 0) * 0.6, 0x98C830)
    for x, y, radius in ((12, 14, 4), (44, 26, 3), (26, 48, 5), (55, 55, 2.5), (35, 7, 2)):
        bubble = grid.disc(x, y, radius)
        slab.lift(bubble, radius * 0.6, radius)
        slab.shade(bubble.rim(1), 0.3)


def lava(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x482018, 0x2C1814, gloss=0, roughness=0.3))
    shore = _web(slab, 64 / 3) + slab.noise(32) * 1.2
    slab.lift(Shape(shore - 2), 2, 3)
    heat = ramp(shore, 6.5, -1.5)
    slab.glow += rgb(0xFF4808) * ramp(heat, 0, 0.7) + rgb(0x009828) * ramp(heat, 0.5, 1)


def rock(slab: Slab, grid: Grid) -> None:
    parts.crags(slab, Material(0x70665C, 0x56524E, gloss=0.08, roughness=0.25), 128 / 3, 32, 4.5)
    slab.silt(0x302820, 0.4)
    slab.scuff(0x988C7C, 0.3)


def dirt(slab: Slab, grid: Grid) -> None:
    slab.fill(Material(0x6C5844, 0x58483A, gloss=0, roughness=0.2, grain=(4, 4)))
    slab.height += slab.noise(32, 16, fade=0.45) * 0.7
    slab.stain(0x4C5030, 0.2, 0.5)
    parts.pebbles(slab, Material(0x787064, 0x605850, gloss=0.1), 8, 0.08)
    parts.cracks(slab, 0.5)
