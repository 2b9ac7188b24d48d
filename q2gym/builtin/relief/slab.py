"""A picture in relief. Colours are written 0xRRGGBB, as they look on screen in plain light."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .fields import Field, blurred, clouds, ramp, seed_of, smeared
from .shapes import ONCE, SAMPLES, Grid, Shape

LIGHT = -0.3, -0.7, 0.65  # toward the lamp: above, and a little to the left
HALFWAY = -0.165, -0.385, 0.908  # between the lamp and the eye
AMBIENT = 0.42


@dataclass(frozen=True)
class Material:
    colour: int
    blotches: int  # a second colour, which clouds the first
    gloss: float = 0.3
    roughness: float = 0.05  # the height of its bumps, in texels
    grain: tuple[int, int] = (8, 8)  # the size of its largest bumps, across and down


def rgb(colour: int) -> Field:
    """[3, 1, 1], from 0 to 1."""
    return np.array(list(colour.to_bytes(3)), np.float32)[:, None, None] / 255


def stored(colours: Field) -> Field:
    """[3, rows, columns] as seen, to the bytes [rows, columns, 3] that the renderer brightens."""
    seen = np.clip(colours, 0, 1)
    return np.ascontiguousarray(np.moveaxis(seen * np.sqrt(seen) * 255 + 0.5, 0, -1), np.uint8)


class Slab:
    """Layers are put on from the back to the front. Heights are in texels."""

    def __init__(self, name: str, width: int, height: int, tiles: bool = True) -> None:
        self.grid = Grid(width, height, (width, height) if tiles else (ONCE, ONCE))
        self.seed = seed_of(name)
        self._shape = height * SAMPLES, width * SAMPLES
        self._noises: dict[tuple[float, float, float], Field] = {}
        self.height, self.bumps, self.gloss, self.cover = np.zeros((4, *self._shape), np.float32)
        self.colour, self.glow = np.zeros((2, 3, *self._shape), np.float32)

    def noise(self, across: float, down: float = 0, fade: float = 0.65) -> Field:
        """Clouds whose largest blobs are about so many texels in size."""
        key = across, down or across, fade
        if key not in self._noises:
            cells = max(int(self.grid.height / key[1]), 1), max(int(self.grid.width / across), 1)
            octaves = int(min(key[:2])).bit_length()
            seed = self.seed + seed_of(str(key))
            self._noises[key] = clouds(seed, self._shape, cells, octaves, fade)
        return self._noises[key]

    # Building.

    def fill(self, material: Material) -> None:
        self.coat(self.grid.everywhere(), material)

    def coat(self, shape: Shape, material: Material) -> None:
        mask, grain = shape.mask, self.noise(*material.grain, fade=0.8)
        first, second = rgb(material.colour), rgb(material.blotches)
        self.colour += (first + (second - first) * self._blotches - self.colour) * mask
        self.colour *= 1 + grain * mask * (0.025 + 0.08 * material.roughness)
        self.bumps += (grain * material.roughness - self.bumps) * mask
        self.gloss += (material.gloss - self.gloss) * mask
        self.cover += (1 - self.cover) * mask
        self.glow *= 1 - mask

    def lay(self, shape: Shape, material: Material, height: float, bevel: float = 1) -> None:
        """A plate, or a recess if it lies lower than what surrounds it."""
        self.coat(shape, material)
        self.height += (height - self.height) * ramp(shape.depth, 0, bevel)

    def lift(self, shape: Shape, by: float | Field, bevel: float = 1) -> None:
        self.height += by * ramp(shape.depth, 0, bevel)

    def tube(self, shape: Shape, material: Material, radius: float, base: float = 0) -> None:
        """Rounded from its outline inward: a pipe from a line, a dome from a disc."""
        self.coat(shape, material)
        inside = np.clip(shape.depth, 0, radius)
        self.height += (base + np.sqrt(inside * (2 * radius - inside)) - self.height) * shape.mask
        self.shade(shape, (inside / radius - 0.7) * 0.35)

    def paint(self, shape: Shape, colour: int, chipped: float = 0.3) -> None:
        left = ramp(self.noise(8, fade=0.85), 2.6 - 3 * chipped, 2.1 - 3 * chipped)
        self.tint(shape.mask * left * 0.9, colour)

    def shade(self, shape: Shape, by: float | Field) -> None:
        """Positive lightens."""
        self.colour *= 1 + shape.mask * by

    def tint(self, share: Field, colour: int) -> None:
        self.colour += (rgb(colour) - self.colour) * share

    def light(self, shape: Shape, colour: int, core: float = 2, halo: float = 0.6) -> None:
        """It shines, turns white `core` texels in from its outline, and lights what is near."""
        mask = np.broadcast_to(shape.mask, self._shape)
        self.colour *= 1 - mask
        self.gloss *= 1 - mask
        self.cover += (1 - self.cover) * mask
        self.glow *= 1 - mask
        self.glow += rgb(colour) * (mask * 0.85 + blurred(mask, 4) * halo * (1 - 0.6 * mask))
        self.glow += ramp(shape.depth, 0, core) * 0.25

    # Ageing.

    def scuff(self, colour: int, amount: float) -> None:
        """Edges that stand out are worn to this colour."""
        proud = ramp(self.height - blurred(self.height, 1), 0.03, 0.3)
        self.tint(proud * ramp(self.noise(16), -1, 1.2) * amount, colour)

    def silt(self, colour: int, amount: float) -> None:
        """It gathers in hollows and corners."""
        hollow = ramp(blurred(self.height, 8) - self.height + self.noise(16) * 0.25, -0.1, 1.2)
        self.tint(hollow * amount, colour)

    def drip(self, colour: int, amount: float) -> None:
        """It runs down from ledges, seams and rivets."""
        ledges = ramp(np.roll(self.height, 2, 0) - self.height, 0.3, 1.2)
        self.tint(smeared(ledges, 32) * ramp(self.noise(4, 64), -0.4, 1.8) * amount, colour)

    def stain(self, colour: int, share: float, amount: float = 0.6) -> None:
        """Ragged patches over roughly `share` of it."""
        edge = 1.6 - 3.2 * share
        patches = ramp(self.noise(32, fade=0.78 + share / 50), edge - 0.3, edge + 0.6)
        self.tint(patches * amount, colour)
        self.gloss *= 1 - patches * amount

    def scratch(self, amount: float) -> None:
        lines = ramp(np.abs(self.noise(48, 20, fade=0.25)), 0.035, 0)
        self.colour *= 1 + lines * ramp(self.noise(12), 0.5, 1.2) * amount

    # Finishing.

    def lit(self) -> Field:
        """[3, height, width], as seen."""
        surface = self.height + self.bumps
        x, y = ((np.roll(surface, 1, a) - np.roll(surface, -1, a)) * SAMPLES / 2 for a in (1, 0))
        length = np.sqrt(x * x + y * y + 1)
        facing = np.maximum(x * LIGHT[0] + y * LIGHT[1] + LIGHT[2], 0) / (length * LIGHT[2])
        glint = np.maximum(x * HALFWAY[0] + y * HALFWAY[1] + HALFWAY[2], 0) / length
        for _ in range(5):
            glint *= glint
        sun = 1 - 0.75 * self._shadows()
        open_air = 1 - 0.4 * ramp(blurred(self.height, 4) - self.height, 0, 2)
        light = (AMBIENT + (1 - AMBIENT) * facing * sun) * open_air
        shine = glint * self.gloss * sun * (self.colour * 0.9 + 0.12)
        return texels(self.colour * light + shine + self.glow)

    def _shadows(self) -> Field:
        shadows = np.zeros(self._shape, np.float32)
        for step in (1, 2, 3, 5):
            blocker = np.roll(self.height, (2 * step, step), (0, 1))
            shadows = np.maximum(shadows, ramp(blocker - self.height, 0.8 * step, 0.8 * step + 1))
        return blurred(shadows, 1)

    @cached_property
    def _blotches(self) -> Field:
        return ramp(self.noise(32, fade=0.7), -1.6, 1.6)


def texels(samples: Field) -> Field:
    """The mean of each texel's samples."""
    rows = samples[..., ::2, :] + samples[..., 1::2, :]
    means: Field = (rows[..., ::2] + rows[..., 1::2]) / 4
    return means
