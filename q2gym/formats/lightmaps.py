"""Where each face's light samples are, and how they lie on it."""

import numpy as np

from .binary import Binary, Table

TEXELS_PER_SAMPLE = 16
NO_STYLE = 255
SKY_OR_WARP = 0xC  # surface flags of faces that have no usable samples
MAX_SIDE = 4096  # samples

# A point p lies at sample (p · axes[0, :3] + axes[0, 3], p · axes[1, :3] + axes[1, 3]). From
# `first` on there are width × height samples for each style. A face without light has no style.
LIGHTMAP = np.dtype(
    [
        ("axes", "f4", (2, 4)),
        ("width", "i4"),
        ("height", "i4"),
        ("first", "i4"),
        ("styles", "u1", 4),
    ]
)
EXTENSION = np.dtype([("name", "S24"), ("offset", "<u4"), ("size", "<u4")])
DECOUPLED = np.dtype([("size", "<u2", 2), ("light", "<i4"), ("axes", "<f4", (2, 4))])


def lay_out_lightmaps(
    file: Binary, lumps: Table, faces: Table, corners: Table, textures: Table, light: Table
) -> Table:
    styles = faces["styles"].copy()
    styles[np.logical_or.accumulate(styles == NO_STYLE, axis=1)] = NO_STYLE
    if (stated := _decoupled(file, lumps, len(faces))) is not None:
        axes, sizes, offsets = stated["axes"], stated["size"].astype(np.int64), stated["light"]
    else:
        offsets = faces["light"]
        axes, sizes = _classic(faces, corners, textures, (styles != NO_STYLE).sum(1), light.size)
    samples = sizes.prod(1) * (styles != NO_STYLE).sum(1)
    usable = (offsets >= 0) & (offsets % 3 == 0) & (offsets // 3 + samples <= len(light))
    usable &= (samples > 0) & (sizes <= MAX_SIDE).all(1)
    usable &= textures["flags"][faces["texture"]] & SKY_OR_WARP == 0
    lightmaps = np.zeros(len(faces), LIGHTMAP)
    lightmaps["axes"] = axes
    lightmaps["width"], lightmaps["height"] = sizes.clip(0, MAX_SIDE).T
    lightmaps["first"] = np.where(usable, offsets // 3, 0)
    lightmaps["styles"] = np.where(usable[:, None], styles, NO_STYLE)
    return lightmaps


def face_ranges(faces: Table, values: Table) -> tuple[Table, Table]:
    """The least and the greatest, over each face's corners, of values given for every corner."""
    padded = np.concatenate([values, values[-1:] if len(values) else np.zeros((1, 2))])
    return np.minimum.reduceat(padded, faces["first"]), np.maximum.reduceat(padded, faces["first"])


def texture_coordinates(faces: Table, corners: Table, textures: Table, precision: type) -> Table:
    """[corners, 2], in texels, computed with the given precision and rounded to float32."""
    axes: Table = np.repeat(textures["axes"][faces["texture"]], faces["count"], axis=0).astype(
        precision
    )
    terms: Table = corners[:, None, :].astype(precision) * axes[..., :3]
    total: Table = terms[..., 0] + terms[..., 1] + terms[..., 2] + axes[..., 3]
    return total.astype(np.float32)


def _classic(
    faces: Table, corners: Table, textures: Table, layers: Table, light_size: int
) -> tuple[Table, Table]:
    """A lightmap spans its face's texture coordinates, rounded outward to whole samples.

    Compilers round those differently, and a width that is off by one shears the light. So take the
    arithmetic whose sizes best fill the gaps between the faces' offsets.
    """
    starts = np.unique(np.append(faces["light"], light_size))
    following = starts[np.searchsorted(starts, faces["light"], "right").clip(max=len(starts) - 1)]
    room = following.astype(np.int64) - faces["light"]
    candidates = []
    for precision in (np.float32, np.float64):
        low, high = face_ranges(faces, texture_coordinates(faces, corners, textures, precision))
        low, high = np.floor(low / TEXELS_PER_SAMPLE), np.ceil(high / TEXELS_PER_SAMPLE)
        sizes = (high - low + 1).clip(1, MAX_SIDE + 1).astype(np.int64)
        spare = room - 3 * sizes.prod(1) * layers
        candidates.append((np.count_nonzero((spare >= 0) & (spare < 4)), low, sizes))
    _, low, sizes = max(candidates, key=lambda candidate: candidate[0])
    axes = textures["axes"][faces["texture"]] / TEXELS_PER_SAMPLE
    axes[..., 3] -= low
    return axes, sizes


def _decoupled(file: Binary, lumps: Table, face_count: int) -> Table | None:
    """The layout that newer maps state in a BSPX lump after the last ordinary one."""
    end = int(lumps.astype(np.int64).sum(1).max())
    end += -end % 4
    if file.data[end : end + 4] != b"BSPX":
        return None
    count = file.table("extensions", "<u4", end + 4, 1)[0]
    for name, offset, size in file.table("extensions", EXTENSION, end + 8, count).tolist():
        if name == b"DECOUPLED_LM" and size == face_count * DECOUPLED.itemsize:
            stated = file.table("lightmap layout", DECOUPLED, offset, face_count)
            file.require_sane("a lightmap's axis", stated["axes"])
            return stated
    return None
