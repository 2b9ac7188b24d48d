"""Compiled maps: IBSP version 38, and QBSP, which is the same with wider indices."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from .binary import Binary, Table, run_indices, text_of
from .lightmaps import lay_out_lightmaps

MAX_TREE_DEPTH = 1024  # compiled code recurses, and keeps a stack of this size
MAX_AREAS = 256
MAX_PORTALS = 1024
MAX_CLUSTERS = 1 << 15  # the expanded visibility of this many takes 256 MiB

HEADER = np.dtype([("magic", "S4"), ("version", "<i4"), ("lumps", "<u4", (19, 2))])
VECTOR = ("<f4", 3)


@dataclass(frozen=True)
class Bsp:
    """A map. `lump_records` gives the fields of its tables. Every index in them is in range."""

    name: str
    data: bytes  # the whole file
    entities: str
    planes: Table
    nodes: Table  # a negative child c is leaf -1 - c
    leaves: Table
    leaf_brushes: Table
    brushes: Table
    sides: Table  # texture -1 is none
    models: Table  # the first is the world
    areas: Table
    portals: Table
    textures: Table  # how a picture lies on faces
    texture_names: list[str]
    faces: Table  # `first` and `count` are a run of `corners`, clockwise from the front
    corners: Table  # [n, 3]
    lightmaps: Table  # one for each face: see `lightmaps.LIGHTMAP`
    light: Table  # [n, 3] samples; empty in an unlit map
    visible: Table  # [clusters, bytes], a bit for each cluster that may be seen
    audible: Table  # the same for hearing


def read_bsp(name: str, data: bytes) -> Bsp:
    file = Binary(name, data)
    header = file.header(HEADER, (b"IBSP", b"QBSP"), "a Quake II map")
    version = int(header["version"])
    file.require(version == 38, f"this map has version {version}, and Quake II's have 38")
    lumps = {}
    for number, (what, record) in lump_records(wide=header["magic"] == b"QBSP").items():
        offset, size = header["lumps"][number].tolist()
        itemsize = np.dtype(record).itemsize
        file.require(size % itemsize == 0, f"its {what} are cut short")
        lumps[what] = file.table(what, record, offset if size else 0, size // itemsize).copy()
    _check_geometry(file, lumps)
    _check_trees(file, lumps)
    _check_areas(file, lumps)
    faces, corners = _polygons(file, lumps)
    visible, audible = _visibility(file, lumps["visibility"].tobytes(), lumps["leaves"]["cluster"])
    light = lumps["light"][: len(lumps["light"]) // 3 * 3].reshape(-1, 3)
    plain = "planes", "nodes", "leaves", "brushes", "sides", "models", "areas", "portals"
    return Bsp(
        name=name,
        data=data,
        entities=text_of(lumps["entities"].tobytes()),
        leaf_brushes=lumps["leaf brushes"],
        textures=lumps["textures"],
        texture_names=[text_of(each) for each in lumps["textures"]["name"].tolist()],
        faces=faces,
        corners=corners,
        lightmaps=lay_out_lightmaps(
            file, header["lumps"], faces, corners, lumps["textures"], light
        ),
        light=light,
        visible=visible,
        audible=audible,
        **{what: lumps[what] for what in plain},
    )


def lump_records(wide: bool) -> dict[int, tuple[str, Any]]:
    """The name and the record of each lump that is used, by its number."""
    index, signed, bound = ("<u4", "<i4", "<f4") if wide else ("<u2", "<i2", "<i2")
    return {
        0: ("entities", "u1"),
        1: ("planes", [("normal", *VECTOR), ("distance", "<f4"), ("axis", "<i4")]),
        2: ("vertices", VECTOR),
        3: ("visibility", "u1"),
        4: ("nodes", [("plane", "<i4"), ("children", "<i4", 2), ("bounds", bound, 6),
                      ("first_face", index), ("face_count", index)]),
        5: ("textures", [("axes", "<f4", (2, 4)), ("flags", "<u4"), ("value", "<i4"),
                         ("name", "S32"), ("next", "<i4")]),
        6: ("faces", [("plane", index), ("reversed", signed), ("first", "<i4"), ("count", signed),
                      ("texture", signed), ("styles", "u1", 4), ("light", "<i4")]),
        7: ("light", "u1"),
        8: ("leaves", [("contents", "<i4"), ("cluster", signed), ("area", signed),
                       ("bounds", bound, 6), ("first_face", index), ("face_count", index),
                       ("first_brush", index), ("brush_count", index)]),
        10: ("leaf brushes", index),
        11: ("edges", (index, 2)),
        12: ("face edges", "<i4"),
        13: ("models", [("mins", *VECTOR), ("maxs", *VECTOR), ("origin", *VECTOR), ("root", "<i4"),
                        ("first_face", "<i4"), ("face_count", "<i4")]),
        14: ("brushes", [("first_side", "<i4"), ("side_count", "<i4"), ("contents", "<i4")]),
        15: ("sides", [("plane", index), ("texture", signed)]),
        17: ("areas", [("portal_count", "<i4"), ("first_portal", "<i4")]),
        18: ("portals", [("number", "<i4"), ("other_area", "<i4")]),
    }  # fmt: skip


def _check_geometry(file: Binary, lumps: dict[str, Table]) -> None:
    planes, textures, brushes = lumps["planes"], lumps["textures"], lumps["brushes"]
    file.require(len(lumps["models"]) and len(lumps["nodes"]), "the map has no geometry")
    file.require_sane("a plane's normal", planes["normal"], 1.001)
    file.require_sane("a plane's distance", planes["distance"])
    file.require_indices("a plane's type", planes["axis"], 6)
    file.require_sane("a vertex", lumps["vertices"])
    file.require_sane("a texture's axis", textures["axes"])
    file.require_sane("a model's size", np.stack([lumps["models"][k] for k in ("mins", "maxs")]))
    file.require(textures["next"] < len(textures), "a texture's next frame is out of range")
    for what in ("nodes", "faces", "sides"):
        file.require_indices(f"a plane of its {what}", lumps[what]["plane"], len(planes))
    file.require_indices("a side's texture", lumps["sides"]["texture"], len(textures), lowest=-1)
    sides = len(lumps["sides"])
    file.require_own_runs("a brush's sides", brushes["first_side"], brushes["side_count"], sides)


def _check_trees(file: Binary, lumps: dict[str, Table]) -> None:
    nodes, leaves, models = lumps["nodes"], lumps["leaves"], lumps["models"]
    file.require_indices("a node's child", nodes["children"], len(nodes), lowest=-len(leaves))
    file.require_indices("a model's tree", models["root"], len(nodes), lowest=-len(leaves))
    for what, table in (("a node's faces", nodes), ("a model's faces", models)):
        file.require_own_runs(what, table["first_face"], table["face_count"], len(lumps["faces"]))
    listed = lumps["leaf brushes"]
    file.require_runs("a leaf's brushes", leaves["first_brush"], leaves["brush_count"], len(listed))
    file.require_indices("a leaf's brush", listed, len(lumps["brushes"]))
    layer, unvisited = np.unique(models["root"]), len(nodes)
    for _ in range(MAX_TREE_DEPTH):
        layer = layer[layer >= 0]
        unvisited -= len(layer)
        file.require(unvisited >= 0, "its nodes do not form a tree")
        if not len(layer):
            return
        layer = nodes["children"][layer].ravel()
    raise file.error(f"its tree has a cycle, or is more than {MAX_TREE_DEPTH} deep")


def _check_areas(file: Binary, lumps: dict[str, Table]) -> None:
    areas, portals = lumps["areas"], lumps["portals"]
    file.require(len(areas) <= MAX_AREAS, f"it has more than {MAX_AREAS} areas")
    file.require_indices("a leaf's area", lumps["leaves"]["area"], MAX_AREAS)
    file.require_runs("portals", areas["first_portal"], areas["portal_count"], len(portals))
    file.require_indices("a portal's number", portals["number"], MAX_PORTALS)
    file.require_indices("a portal's area", portals["other_area"], len(areas))


def _polygons(file: Binary, lumps: dict[str, Table]) -> tuple[Table, Table]:
    """Give each face its own run of corners, in the order of the faces."""
    faces, edges, loops = lumps["faces"], lumps["edges"], lumps["face edges"].astype(np.int64)
    file.require_indices("a face's texture", faces["texture"], len(lumps["textures"]))
    file.require_own_runs("a face's edges", faces["first"], faces["count"], len(loops))
    loops = loops[run_indices(faces["first"], faces["count"])]
    file.require_indices("an edge", np.abs(loops), len(edges))
    vertices = edges[np.abs(loops), (loops < 0).astype(int)]
    file.require_indices("an edge's vertex", vertices, len(lumps["vertices"]))
    faces["first"] = np.cumsum(faces["count"]) - faces["count"]
    return faces, lumps["vertices"][vertices]


def _visibility(file: Binary, data: bytes, leaf_clusters: Table) -> tuple[Table, Table]:
    lump = Binary(file.name, data)
    count = int(lump.table("visibility", "<i4", 0, 1)[0]) if data else 0
    if not count:  # everything is visible
        np.minimum(leaf_clusters, 0, out=leaf_clusters)
        count, data = 1, b""
    file.require(0 < count <= MAX_CLUSTERS, f"it must have from 0 to {MAX_CLUSTERS} clusters")
    file.require_indices("a leaf's cluster", leaf_clusters, count, lowest=-1)
    rows = np.full((count, 2, (count + 7) // 8), 0xFF, np.uint8)
    if data:
        offsets = lump.table("visibility", "<u4", 4, 2 * count).tolist()
        expanded = b"".join(_expand_row(lump, offset, rows.shape[2]) for offset in offsets)
        rows = np.frombuffer(expanded, np.uint8).reshape(rows.shape)
    return rows[:, 0].copy(), rows[:, 1].copy()


def _expand_row(lump: Binary, offset: int, size: int) -> bytes:
    """A zero byte is followed by a count of zeros, and any other byte stands for itself."""
    row = bytearray()
    for match in RUN.finditer(lump.data, offset, offset + 2 * size):
        row += match[1] or bytes(match[2][0])
        if len(row) >= size:
            return bytes(row[:size])
    raise lump.error("its visibility is cut short")


RUN = re.compile(rb"([^\0]+)|\0(.)", re.DOTALL)
