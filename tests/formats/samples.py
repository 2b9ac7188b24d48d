"""Small files of every format, packed here without the help of the code under test."""

import io
import itertools
import struct
import zipfile

import numpy as np

SOLID, WATER = 1, 32
AXES = np.eye(3)
ENTITIES = """
{ "classname" "worldspawn" }
{ "classname" "info_player_start" "origin" "-96 0 25" }
{ "classname" "monster_soldier" "origin" "32 64 25" "angle" "200" }
{ "classname" "func_door" "model" "*1" "angle" "-1" }
"""
# The number of each lump, and how a row of it is packed. U, I and B are wider in QBSP.
LUMPS = {
    "entities": (0, "c"),
    "planes": (1, "4fi"),
    "vertices": (2, "3f"),
    "visibility": (3, "c"),
    "nodes": (4, "3i6B2U"),
    "textures": (5, "8f2i32si"),
    "faces": (6, "UIiII4si"),
    "light": (7, "c"),
    "leaves": (8, "i2I6B4U"),
    "leaf_brushes": (10, "U"),
    "edges": (11, "2U"),
    "face_edges": (12, "i"),
    "models": (13, "9f3i"),
    "brushes": (14, "3i"),
    "sides": (15, "UI"),
    "areas": (17, "2i"),
    "portals": (18, "2i"),
}


def pack_bsp(lumps, wide=False, extensions=None):
    widths = str.maketrans("UIB", "Iif" if wide else "Hhh")
    places, body = [(0, 0)] * 19, b""
    for name, (number, layout) in LUMPS.items():
        data = lumps.get(name, b"")
        if not isinstance(data, bytes):
            data = b"".join(struct.pack("<" + layout.translate(widths), *row) for row in data)
        places[number] = 160 + len(body), len(data)
        body += data + bytes(-len(data) % 4)
    for name, data in (extensions or {}).items():
        body += struct.pack("<4si24sii", b"BSPX", 1, name, 160 + len(body) + 40, len(data)) + data
    magic = b"QBSP" if wide else b"IBSP"
    return struct.pack("<4si38i", magic, 38, *itertools.chain(*places)) + body


def box_planes(low, high):
    """Each is a normal and a distance."""
    return [(*-AXES[k], -low[k]) for k in range(3)] + [(*AXES[k], high[k]) for k in range(3)]


def add_plane(lumps, plane):
    axis = int(np.argmax(np.abs(plane[:3])))
    lumps["planes"].append([*plane, axis if abs(plane[axis]) == 1 else 3 + axis])
    return len(lumps["planes"]) - 1


def add_brush(lumps, planes, contents=SOLID):
    lumps["brushes"].append([len(lumps["sides"]), len(planes), contents])
    lumps["sides"] += [[add_plane(lumps, plane), 0] for plane in planes]
    return len(lumps["brushes"]) - 1


def add_leaf(lumps, contents, brushes=(), cluster=-1, area=0):
    """Returns it as a node's child."""
    first = len(lumps["leaf_brushes"])
    lumps["leaves"].append([contents, cluster, area, *[0] * 8, first, len(brushes)])
    lumps["leaf_brushes"] += [[brush] for brush in brushes]
    return -len(lumps["leaves"])


def add_node(lumps, plane, front, back, faces=(0, 0)):
    lumps["nodes"].append([add_plane(lumps, plane), front, back, *[0] * 6, *faces])
    return len(lumps["nodes"]) - 1


def add_square(lumps, plane, low, high):
    """A lit face on an axial plane. Returns it as a run of faces."""
    axis = int(np.argmax(np.abs(plane[:3])))
    s, t = (axis + 1) % 3, (axis + 2) % 3
    corners = [(low[s], low[t]), (low[s], high[t]), (high[s], high[t]), (high[s], low[t])]
    vertex, first = len(lumps["vertices"]), len(lumps["face_edges"])
    for k, (u, v) in enumerate(corners[:: int(plane[axis])]):
        lumps["vertices"].append(list(np.multiply(plane[:3], plane[3]) + u * AXES[s] + v * AXES[t]))
        lumps["face_edges"].append([len(lumps["edges"])])
        lumps["edges"].append([vertex + k, vertex + (k + 1) % 4])
    styles = bytes([0, 255, 255, 255])
    lumps["faces"].append([add_plane(lumps, plane), 0, first, 4, axis, styles, len(lumps["light"])])
    lumps["light"] += b"\x80" * 3 * ((high[s] - low[s]) // 64 + 1) * ((high[t] - low[t]) // 64 + 1)
    return len(lumps["faces"]) - 1, 1


def empty_lumps():
    lumps = {name: b"" if layout == "c" else [] for name, (_, layout) in LUMPS.items()}
    for k in range(3):
        s, t = AXES[(k + 1) % 3] / 4, AXES[(k + 2) % 3] / 4
        lumps["textures"].append([*s, 0, *t, 0, 0, 0, b"e1u1/floor1_3", -1])
    lumps["edges"].append([0, 0])
    return lumps


def room():
    """The lumps of a lit room of two clusters and two areas, with a door as model 1."""
    lumps, low, high = empty_lumps(), (-128, -128, 0), (128, 128, 128)
    lumps["entities"] = ENTITIES.encode() + b"\0"
    add_leaf(lumps, SOLID)
    halves = [add_leaf(lumps, 0, cluster=k, area=k + 1) for k in range(2)]
    world = add_node(lumps, (1, 0, 0, 0), *halves)
    for k, outward in enumerate(box_planes(low, high)):
        inward, slab = tuple(-np.array(outward)), box_planes((-192,) * 3, (192,) * 3)
        slab[(k + 3) % 6] = inward
        wall = add_leaf(lumps, SOLID, [add_brush(lumps, slab)])
        world = add_node(lumps, inward, world, wall, add_square(lumps, inward, low, high))
    lumps["models"].append([*low, *high, 0, 0, 0, world, 0, 6])
    low, high = (0, -128, 0), (64, 0, 64)
    door = add_leaf(lumps, SOLID, [add_brush(lumps, box_planes(low, high))])
    for plane in box_planes(low, high):
        door = add_node(lumps, plane, halves[0], door, add_square(lumps, plane, low, high))
    lumps["models"].append([*low, *high, 0, 0, 0, door, 6, 6])
    lumps["areas"], lumps["portals"] = [[0, 0], [1, 0], [1, 1]], [[1, 2], [1, 1]]
    lumps["visibility"] = struct.pack("<5i", 2, 20, 21, 22, 21) + bytes([0b01, 0b11, 0b10])
    return lumps


def pak(files):
    entries, body = b"", b""
    for name, data in files.items():
        entries += struct.pack("<56sii", name.encode(), 12 + len(body), len(data))
        body += data
    return struct.pack("<4sii", b"PACK", 12 + len(body), len(entries)) + body + entries


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def wal(pixels):
    mips = [pixels[:: 1 << k, :: 1 << k].tobytes() for k in range(4)]
    offsets = itertools.accumulate(map(len, mips[:3]), initial=100)
    return struct.pack("<32s6I44x", b"wall", *pixels.shape[::-1], *offsets) + b"".join(mips)


def pcx(pixels, palette=bytes(768), padding=0):
    height, width = pixels.shape
    corners = 0, 0, width - 1, height - 1
    data = struct.pack("<4B4H53xBH60x", 10, 5, 1, 8, *corners, 1, width + padding)
    for row in np.pad(pixels, ((0, 0), (0, padding))).tolist():
        for value, run in itertools.groupby(row):
            count = len(list(run))
            data += bytes([value] if count == 1 and value < 192 else [192 + count, value])
    return data + b"\x0c" + palette


def tga(colours, packed=False, top_first=False):
    """Packed, it has runs that go on from one row into the next."""
    height, width, channels = colours.shape
    rows = colours[:: 1 if top_first else -1, :, [2, 1, 0, 3][:channels]]
    body = rows.tobytes()
    if packed:
        runs = itertools.groupby(rows.reshape(-1, channels).tolist())
        body = b"".join(bytes([127 + len(list(run)), *pixel]) for pixel, run in runs)
    kind, flags = 10 if packed else 2, 0x20 * top_first
    return struct.pack("<3B9x2H2B", 2, 0, kind, width, height, 8 * channels, flags) + b"hi" + body


def md2(triangle=(0, 1, 2, 2, 1, 0)):
    """One triangle, in two frames."""
    vertices = bytes([0, 0, 0, 9, 10, 0, 0, 9, 0, 20, 0, 9])
    parts = [
        struct.pack("<64s", b"models/toy/skin.pcx\0junk"),
        struct.pack("<6h", 0, 0, 15, 0, 0, 7),
        struct.pack("<6h", *triangle),
        b"".join(struct.pack("<6f16s", 1, 2, 3, k, 0, 0, b"run") + vertices for k in range(2)),
    ]
    offsets = list(itertools.accumulate(map(len, parts), initial=68))
    counts = 1, 3, 3, 1, 0, 2
    header = struct.pack("<4s16i", b"IDP2", 8, 16, 8, 52, *counts, *offsets, offsets[-1])
    return header + b"".join(parts)


def sp2():
    frames = (struct.pack("<4i64s", 32, 16, 4, k, b"sprites/ball_%d.pcx" % k) for k in range(2))
    return struct.pack("<4sii", b"IDS2", 2, 2) + b"".join(frames)


EDGE_WORDS = [struct.pack("<i", n) for n in (0, 1, 2, -1, -2, 255, 65535, 2**31 - 1, -(2**31))]
EDGE_WORDS += [struct.pack("<f", x) for x in (1, -1, 1e-30, 9e6, -9e6, 1e30, np.inf, np.nan)]


def mutated(data, random, start=0, end=None):
    """With a few bytes, numbers or indices between `start` and `end` changed."""
    data, end = bytearray(data), end or len(data)
    for _ in range(random.randint(1, 4)):
        at, donor = random.randrange(start, end), random.randrange(start, end) & ~3
        at, new = random.choice(
            [
                (at, random.randbytes(1)),
                (at & ~1, struct.pack("<h", random.randint(-3, 40))),
                (at & ~3, random.choice(EDGE_WORDS)),
                (at & ~3, data[donor : donor + 4]),
            ]
        )
        data[at : at + len(new)] = new
    return bytes(data)


def mutated_bsp(data, random):
    """Every lump is as likely to be hit as any other, however small it is."""
    places = [(8, 152), *struct.iter_unpack("<2i", data[8:160])]
    start, size = random.choice([place for place in places if place[1]])
    return mutated(data, random, start, start + size)
