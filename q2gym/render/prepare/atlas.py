"""Gives every face its block of the atlas, and fills that."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...engine.contents import Surface
from ...engine.loader import table_of
from ...errors import FormatError
from ...formats.binary import Table, run_indices
from ...formats.bsp import Bsp
from ...formats.lightmaps import NO_STYLE, face_ranges, texture_coordinates
from ...jit import array_of
from ..scenery import Finish
from .baking import NEUTRAL_LIGHT, NO_SAMPLES, TONE_STEPS, Bake, bake
from .colours import CELL, Paints, mips, packed, resized

CELL_AREA = CELL * CELL
MAX_CELLS = 6 << 20  # so that an address fits in 31 bits
MAX_ATLAS = 128 << 20  # texels; a larger level loses its finest mips
MAX_FRAMES = 32


@dataclass(frozen=True)
class Blocks:
    """One row for each face of the map, with the meanings of `Face`."""

    finish: Table
    axes: Table  # [faces, 2, 4], for s and t within the block
    base: Table
    size: Table  # [faces, 2]
    frames: Table
    layers: Table
    styles: Table


class AtlasBuilder:
    def __init__(self, bsp: Bsp, planes: Table, drawn: Table, paints: Paints) -> None:
        self.bsp, self.planes, self.paints = bsp, planes, paints
        self.chains = [self._chain(number) for number in range(len(bsp.textures))]
        names = sorted(
            {
                name
                for number in np.unique(bsp.faces["texture"][drawn])
                for name in self.chains[number]
            }
        )
        self.pictures = {name: paints.texture(name) for name in names}
        self.finish = self._finishes()
        self.is_baked = drawn & (self.finish & (Finish.SKY | Finish.TILED) == 0)
        self.is_tiled = drawn & (self.finish & Finish.TILED != 0)

    def build(self, sky: str, gamma: float, finest: int) -> tuple[Blocks, Table, int, int]:
        """Returns the blocks, the atlas, the sky's address, and the finest mip that fitted."""
        bsp, textures = self.bsp, self.bsp.faces["texture"]
        low, high = face_ranges(
            bsp.faces, texture_coordinates(bsp.faces, bsp.corners, bsp.textures, np.float64)
        )
        corner = np.where(self.is_baked[:, None], np.floor(low / CELL) * CELL, 0).astype(np.int64)
        size = np.maximum(np.ceil(high / CELL).astype(np.int64) * CELL - corner, CELL)
        frames = np.array([len(chain) for chain in self.chains], int)[textures]
        styles, layer_samples, constant = self._layers()
        layers = (styles != NO_STYLE).sum(1) * self.is_baked
        cells = np.where(
            self.is_baked, size.clip(max=1 << 24).prod(1) / CELL_AREA * frames * (1 + layers), 0
        )

        tiles = {
            number: self._tile(number) for number in np.unique(textures[self.is_tiled]).tolist()
        }
        plain = [self.paints.sky(sky), *tiles.values()]
        plain_cells = [picture.shape[0] * picture.shape[1] // CELL_AREA for picture in plain]
        total = int(cells.sum()) + sum(plain_cells)
        if total > MAX_CELLS:
            raise FormatError(
                f"{bsp.name}: its faces have more than {MAX_CELLS * CELL_AREA} texels"
            )
        lead = total // 3 + 1  # keeps the mips, which lie at a quarter of the address, apart
        while (lead + total) * CELL_AREA >> 2 * finest > MAX_ATLAS:
            finest += 1
        addresses = (lead + np.cumsum([0, *plain_cells, *cells.astype(np.int64)])) * CELL_AREA
        base = addresses[len(plain) : -1].copy()
        atlas = np.zeros(addresses[-1] >> 2 * finest, np.int32)
        for picture, address in zip(plain, addresses, strict=False):
            for mip, level in list(enumerate(mips(picture)))[finest:]:
                atlas[address >> 2 * mip :][: level[..., 0].size] = packed(level, gamma)
        for (number, tile), address in zip(tiles.items(), addresses[1:], strict=False):
            users = self.is_tiled & (textures == number)
            base[users], size[users] = (
                address,
                (tile.shape[1], len(tile) // len(self.chains[number])),
            )

        axes = bsp.textures["axes"][textures].astype(np.float64)
        axes[..., 3] -= corner
        finish = self.finish | np.where(layers > 0, Finish.STYLED, 0)
        blocks = Blocks(finish, axes, base, size, frames, layers, styles)
        self._bake(
            blocks,
            corner,
            np.column_stack([np.full(len(base), NO_SAMPLES), layer_samples]),
            constant,
            atlas,
            gamma,
            finest,
        )
        return blocks, atlas, int(addresses[0]), finest

    def _chain(self, number: int) -> list[str]:
        """The pictures of an animated texture, in order."""
        chain, following = [number], self.bsp.textures["next"]
        while (
            following[chain[-1]] > 0
            and following[chain[-1]] not in chain
            and len(chain) < MAX_FRAMES
        ):
            chain.append(int(following[chain[-1]]))
        return [self.bsp.texture_names[link] for link in chain]

    def _finishes(self) -> Table:
        flags = self.bsp.textures["flags"][self.bsp.faces["texture"]]
        is_glass = flags & (Surface.THIN_GLASS | Surface.THICK_GLASS) != 0
        is_unlit = (flags & (Surface.WARP | Surface.FLOWING) != 0) | (not len(self.bsp.light))
        is_unlit |= is_glass & (self.bsp.lightmaps["styles"][:, 0] == NO_STYLE)
        finish = (
            is_unlit * Finish.TILED
            | (flags & Surface.WARP != 0) * Finish.WARPS
            | (flags & Surface.FLOWING != 0) * Finish.FLOWS
            | is_glass * Finish.TRANSLUCENT
        )
        return np.where(flags & Surface.SKY != 0, Finish.SKY, finish)

    def _tile(self, number: int) -> Table:
        """An unlit texture's frames, one above the other. A map without light is at full bright."""
        pictures = [self.pictures[name] for name in self.chains[number]]
        tile = np.concatenate([resized(each, *pictures[0].shape[:2]) for each in pictures]).astype(
            float
        )
        is_liquid = self.bsp.textures["flags"][number] & Surface.WARP
        return (
            tile
            if len(self.bsp.light) or is_liquid
            else np.minimum(tile * 255 / NEUTRAL_LIGHT, 255)
        )

    def _layers(self) -> tuple[Table, Table, Table]:
        """Each face's styles other than 0 and their first samples, and the first of style 0."""
        lightmaps = self.bsp.lightmaps
        styles = lightmaps["styles"]
        area = lightmaps["width"] * lightmaps["height"]
        samples = lightmaps["first"][:, None] + area[:, None] * np.arange(styles.shape[1])
        constant = np.where(styles == 0, samples, NO_SAMPLES).max(1)
        changing = np.where(styles == 0, NO_STYLE, styles)
        order = np.argsort(changing == NO_STYLE, axis=1, kind="stable")
        return (
            np.take_along_axis(changing, order, 1),
            np.take_along_axis(samples, order, 1),
            constant,
        )

    def _bake(
        self,
        blocks: Blocks,
        corner: Table,
        extras: Table,
        constant: Table,
        atlas: Table,
        gamma: float,
        finest: int,
    ) -> None:
        counts = np.where(self.is_baked, blocks.frames * (1 + blocks.layers), 0)
        faces, place = (
            np.repeat(np.arange(len(counts)), counts),
            run_indices(np.zeros_like(counts), counts),
        )
        frame, layer = np.divmod(place, 1 + blocks.layers[faces])
        texels = [
            np.concatenate([packed(level) for level in mips(each)])
            for each in self.pictures.values()
        ]
        firsts = np.cumsum([0, *map(len, texels)])
        where = {
            name: (first, *picture.shape[1::-1])
            for (name, picture), first in zip(self.pictures.items(), firsts, strict=False)
        }
        used = zip(self.bsp.faces["texture"][faces].tolist(), frame.tolist(), strict=True)
        texture = np.array(
            [where[self.chains[number][link]] for number, link in used], int
        ).reshape(-1, 3)
        to_samples, lightmaps = self._to_samples(blocks.axes)[faces], self.bsp.lightmaps[faces]
        jobs = table_of(
            Bake,
            address=blocks.base[faces] + place * blocks.size[faces].prod(1),
            width=blocks.size[faces, 0],
            height=blocks.size[faces, 1],
            left=corner[faces, 0] % texture[:, 1],
            top=corner[faces, 1] % texture[:, 2],
            texture=texture[:, 0],
            texture_width=texture[:, 1],
            texture_height=texture[:, 2],
            across=to_samples[:, 0],
            down=to_samples[:, 1],
            samples_across=lightmaps["width"],
            samples_down=lightmaps["height"],
            constant=constant[faces],
            extra=extras[faces, layer],
        )
        levels = np.minimum((np.arange(512 * TONE_STEPS) + 0.5) / TONE_STEPS / 255, 1)
        tones = (255 * levels**gamma + 0.5).astype(np.uint8)
        sources = array_of(np.concatenate([np.zeros(0, np.int32), *texels]))
        light = array_of(self.bsp.light)
        bake(array_of(jobs), sources, light, array_of(tones), array_of(atlas), finest)

    def _to_samples(self, axes: Table) -> Table:
        """[faces, 2, 3]: from (s, t, 1) in a face's block to its lightmap, by way of the point."""
        forms = np.concatenate(
            [axes, self.planes[:, None]], axis=1
        )  # s, t, and the height, which is 0
        light = self.bsp.lightmaps["axes"].astype(np.float64)
        through = light[..., :3] @ np.linalg.pinv(forms[..., :3])
        offsets = light[..., 3:] - through @ forms[..., 3:]
        return np.concatenate([through[..., :2], offsets], axis=2).clip(-1e6, 1e6)
