"""Animated models (MD2) and sprites (SP2)."""

from dataclasses import dataclass

import numpy as np

from .binary import Binary, Table, text_of

MAX_VERTICES = 2048
MAX_TRIANGLES = 4096
MAX_FRAMES = 1024
MAX_SKINS = 32
MAX_SPRITE_FRAMES = 32
MAX_SKIN_SIDE = 4096

MD2_COUNTS = "skins", "vertices", "points", "triangles", "strips", "frames"
MD2_OFFSETS = "skins_at", "points_at", "triangles_at", "frames_at", "strips_at", "end"
MD2_HEADER = np.dtype(
    [("magic", "S4"), ("version", "<i4"), ("skin_size", "<i4", 2), ("frame_size", "<i4")]
    + [(name, "<i4") for name in (*MD2_COUNTS, *MD2_OFFSETS)]
)
SP2_HEADER = np.dtype([("magic", "S4"), ("version", "<i4"), ("frames", "<i4")])
SP2_FRAME = np.dtype([("size", "<i4", 2), ("anchor", "<i4", 2), ("picture", "S64")])


@dataclass(frozen=True)
class Md2:
    """A vertex is `position × scale + shift`, with x forward, y left and z up."""

    skins: list[str]  # paths of pictures
    skin_size: tuple[int, int]  # width, height
    scales: Table  # [frames, 3]
    shifts: Table  # [frames, 3]
    positions: Table  # [frames, vertices, 3] bytes
    triangles: Table  # [triangles, 3] vertices, clockwise from outside
    texels: Table  # [triangles, 3, 2], from the skin's top left


@dataclass(frozen=True)
class SpriteFrame:
    """One texel is one unit."""

    picture: str
    size: tuple[int, int]
    anchor: tuple[int, int]  # from the left and the bottom


def read_md2(name: str, data: bytes) -> Md2:
    file = Binary(name, data)
    header = file.header(MD2_HEADER, (b"IDP2\x08\0\0\0",), "a Quake II model (MD2 version 8)")
    limits = {"vertices": MAX_VERTICES, "triangles": MAX_TRIANGLES, "frames": MAX_FRAMES}
    for what, limit in limits.items():
        file.require(0 < header[what] <= limit, f"a model needs from 1 to {limit} {what}")
    file.require(header["skins"] <= MAX_SKINS, f"a model has at most {MAX_SKINS} skins")
    file.require_indices("its skin size", header["skin_size"], MAX_SKIN_SIDE + 1, lowest=1)
    vertices = ("vertices", "u1", (int(header["vertices"]), 4))
    frame = np.dtype([("scale", "<f4", 3), ("shift", "<f4", 3), ("name", "S16"), vertices])
    file.require(header["frame_size"] == frame.itemsize, "its frames have the wrong size")

    def part(what: str, record: np.dtype | str) -> Table:
        return file.table(what, record, header[f"{what}_at"], header[what])

    frames, points, triangles = (
        part("frames", frame),
        part("points", "2<i2"),
        part("triangles", "(2,3)<u2"),
    )
    file.require_sane("a frame's size", np.stack([frames["scale"], frames["shift"]]), 1e5)
    file.require_indices("a triangle's vertex", triangles[:, 0], header["vertices"])
    file.require_indices("a triangle's texture point", triangles[:, 1], len(points))
    return Md2(
        skins=[text_of(each) for each in part("skins", "S64").tolist()],
        skin_size=tuple(header["skin_size"].tolist()),
        scales=frames["scale"],
        shifts=frames["shift"],
        positions=frames["vertices"][..., :3],
        triangles=triangles[:, 0],
        texels=points[triangles[:, 1]],
    )


def read_sp2(name: str, data: bytes) -> list[SpriteFrame]:
    file = Binary(name, data)
    count = file.header(SP2_HEADER, (b"IDS2\x02\0\0\0",), "a Quake II sprite")["frames"]
    file.require(0 < count <= MAX_SPRITE_FRAMES, f"a sprite has 1 to {MAX_SPRITE_FRAMES} frames")
    frames = file.table("frames", SP2_FRAME, SP2_HEADER.itemsize, count)
    file.require_indices("a frame's size", frames["size"], MAX_SKIN_SIDE + 1, lowest=1)
    return [
        SpriteFrame(text_of(picture), tuple(size.tolist()), tuple(anchor.tolist()))
        for size, anchor, picture in frames.tolist()
    ]
