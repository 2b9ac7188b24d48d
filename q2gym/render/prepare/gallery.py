"""The `Gallery`: every model, sprite and skin in the data, and ours for those that it lacks."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...assets import GameData
from ...assets.files import normalise
from ...assets.prepared import Tables
from ...builtin import models as builtin
from ...formats.binary import Table
from ...formats.models import Md2, SpriteFrame, read_md2, read_sp2
from ...jit import dtype_of
from ..scenery import Gallery, Mesh, Pose, Skin, Triangles
from .colours import CELL, PALETTE, Paints, mips, packed
from .names import name_table

MODELS = r"(models|players)/.*\.md2"
SPRITES = r"sprites/.*\.sp2"
PLAYER_SKINS = r"players/.*(?<!_i)\.pcx"


def gallery_inputs(data: GameData) -> list[str]:
    return [PALETTE, *data.names(r"(models|players|sprites)/.*\.(md2|sp2|pcx)")]


def stand_ins(data: GameData) -> list[str]:
    """The paths that get our models. A player's body from the data holds none of our weapons."""

    def is_provided(name: str) -> bool:
        body = f"{posixpath.dirname(name)}/tris.md2"
        return name in data or (name.startswith("players/") and body in data)

    return [name for name in builtin.MODELS if not is_provided(name)]


def gallery_from(tables: Tables, gamma: float) -> Gallery:
    return Gallery(**tables, gamma=gamma)


def gallery_tables(data: GameData, gamma: float) -> Tables:
    builder = _GalleryBuilder(Paints(data), gamma)
    first_names: dict[object, str] = {}
    for name in stand_ins(data):  # first, so that our meshes wear only our skins
        make = builtin.MODELS[name]
        if (first := first_names.setdefault(make, name)) == name:
            builder.add_builtin(name, make())
        else:
            builder.add_alias(name, first)
    for name in data.names(MODELS):
        model = read_md2(*data.read(name))
        builder.add_model(name, model, [builder.skin(path) for path in model.skins] or [0])
    for name in data.names(SPRITES):
        frames = read_sp2(*data.read(name))
        builder.add_sprite(name, frames, [builder.skin(each.picture, each) for each in frames])
    for name in data.names(PLAYER_SKINS):
        builder.skin(name)
    return builder.tables()


class _GalleryBuilder:
    def __init__(self, paints: Paints, gamma: float) -> None:
        self.paints, self.gamma = paints, gamma
        self.meshes: dict[str, tuple[Any, ...]] = {}
        self.skins: dict[str, tuple[Any, ...]] = {}
        self.parts: dict[str, list[Table]] = defaultdict(list)
        self.lengths: dict[str, int] = defaultdict(int)
        self.skin("")  # the stand-in is number 0

    def add_builtin(self, name: str, model: builtin.Model | builtin.Sprite) -> None:
        if isinstance(model, builtin.Sprite):
            sizes = [(each.shape[1], each.shape[0]) for each in model.pictures]
            frames = [SpriteFrame("", (w, h), (w // 2, h // 2)) for w, h in sizes]
            skins = [
                self._add_skin(f"{name}:{number}", picture, frames[number])
                for number, picture in enumerate(model.pictures)
            ]
            self.add_sprite(name, frames, skins)
            return
        skins = [
            self._add_skin(
                f"{posixpath.dirname(name)}/{skin}.pcx" if _is_body(name) else f"{name}:{skin}",
                np.pad(picture, ((0, 0), (0, 0), (0, 1)), constant_values=255),
            )
            for skin, picture in zip(model.skins, model.pictures, strict=True)
        ]
        self.add_model(name, model, skins)

    def add_alias(self, name: str, first: str) -> None:
        self.meshes[name] = self.meshes[first]
        for path in list(self.skins) if _is_body(name) else ():
            if posixpath.dirname(path) == posixpath.dirname(first) and path.endswith(".pcx"):
                alias = posixpath.join(posixpath.dirname(name), posixpath.basename(path))
                self.skins[alias] = self.skins[path]

    def add_model(self, name: str, model: Md2, skins: Sequence[int]) -> None:
        frames, count = model.positions.shape[:2]
        spare_vertices = ((0, 0), (0, -count % 8), (0, 0))
        triangles = np.pad(model.triangles, ((0, -len(model.triangles) % 8), (0, 0))).astype(
            np.int32
        )
        points = (model.texels + 0.5) / model.skin_size
        points = np.pad(
            np.insert(points, [0, 2], 1, axis=2),
            ((0, len(triangles) - len(points)), (0, 0), (0, 0)),
        )
        places = model.positions * model.scales[:, None] + model.shifts[:, None]
        self._append("normals", packed(np.pad(_normals(places, triangles), spare_vertices)))
        self._append("texture_points", points.astype(np.float32).ravel())
        groups = np.ascontiguousarray(4 * triangles.reshape(-1, 8, 3).swapaxes(1, 2))
        self.meshes[name] = (
            frames,
            self._append(
                "poses", np.hstack([model.scales, model.shifts]).view(dtype_of(Pose)).ravel()
            ),
            count + -count % 8,
            self._append("points", packed(np.pad(model.positions, spare_vertices))),
            len(groups),
            self._append("triangles", groups.ravel().view(dtype_of(Triangles))),
            len(skins),
            self._append("skin_lists", np.array(skins, np.int32)),
            np.linalg.norm(places, axis=2).max(),
        )

    def add_sprite(self, name: str, frames: Sequence[SpriteFrame], skins: Sequence[int]) -> None:
        radius = max(np.hypot(*(np.abs(frame.anchor) + frame.size)) for frame in frames)
        first_skin = self._append("skin_lists", np.array(skins, np.int32))
        self.meshes[name] = len(frames), 0, 0, 0, 0, 0, len(skins), first_skin, radius

    def skin(self, path: str, sprite: SpriteFrame | None = None) -> int:
        name = normalise(path)
        if name not in self.skins:
            self._add_skin(name, self.paints.skin(name, cut_out=sprite is not None), sprite)
        return list(self.skins).index(name)

    def _add_skin(self, name: str, picture: Table, sprite: SpriteFrame | None = None) -> int:
        height, width = picture.shape[:2]
        picture = np.pad(picture, ((0, -height % CELL), (0, -width % CELL), (0, 0)), "edge")
        texels = np.concatenate([packed(level, self.gamma) for level in mips(picture)])
        anchor = (sprite.anchor[0], height - sprite.anchor[1]) if sprite else (0, 0)
        first = self._append("texels", texels)
        self.skins[name] = first, *picture.shape[1::-1], width, height, *anchor
        return list(self.skins).index(name)

    def tables(self) -> Tables:
        empty: dict[str, Any] = {
            "poses": dtype_of(Pose),
            "triangles": dtype_of(Triangles),
            "texture_points": np.float32,
        }
        names = "poses", "points", "normals", "triangles", "texture_points", "skin_lists", "texels"
        return {
            **{
                name: np.concatenate([np.zeros(0, empty.get(name, np.int32)), *self.parts[name]])
                for name in names
            },
            "mesh_names": name_table(list(self.meshes)),
            "skin_names": name_table(list(self.skins)),
            "meshes": np.array(list(self.meshes.values()), dtype_of(Mesh)),
            "skins": np.array(list(self.skins.values()), dtype_of(Skin)),
            "palette": packed(self.paints.palette, self.gamma),
        }

    def _append(self, table: str, rows: Table) -> int:
        """Returns where the rows start."""
        self.parts[table].append(rows)
        self.lengths[table] += len(rows)
        return self.lengths[table] - len(rows)


def _is_body(name: str) -> bool:
    """A player's, whose skins are chosen by their paths."""
    return name.startswith("players/") and name.endswith("/tris.md2")


def _normals(places: Table, triangles: Table) -> Table:
    """[frames, vertices, 3] about 128: the mean direction of the triangles at each vertex."""
    first, second, third = np.moveaxis(places[:, triangles], 2, 0)
    faces = np.cross(third - first, second - first)
    faces /= np.linalg.norm(faces, axis=2, keepdims=True) + 1e-9
    uses = np.zeros((places.shape[1], len(triangles)), np.float32)
    uses[triangles, np.arange(len(triangles))[:, None]] = 1
    normals: Table = uses @ faces
    normals *= 127 / (np.linalg.norm(normals, axis=2, keepdims=True) + 1e-9)
    return normals + 128
