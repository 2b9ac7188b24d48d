"""From solids, a skeleton and poses to a model that the renderer takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ....formats.binary import Table
from ....formats.models import Md2
from .charts import Chart, charts_of, pack
from .painting import Coat
from .paints import SPARKS, Livery
from .poses import Frames, Pose
from .shapes import Shape, Solid
from .skeletons import ROOT, Body, Bones, Channels, Skeleton, posed
from .space import placed, scale_of
from .surfaces import Piece, blockers_of, surface_of

PLAIN = (Livery(),)
WOUNDABLE = Livery(), Livery("pain", wounds=SPARKS)
SUNKEN_SHARE = 0.07  # of a fallen model's vertices lie below the floor, so that it does not perch


@dataclass(frozen=True)
class Model(Md2):
    """Its `skins` are bare names, such as "red"."""

    pictures: list[Table]  # [height, width, 3] bytes for each skin
    animated: frozenset[int]  # the other frames, which the game never shows, are at rest
    portrait: int  # the frame that shows it best


@dataclass(frozen=True)
class Sprite:
    pictures: list[Table]  # [height, width, 4] bytes for each frame, centred, a unit to a texel


@dataclass(frozen=True)
class Rig:
    """A skeleton, and the pose in which its model is painted."""

    skeleton: Skeleton = (ROOT,)
    rest: Pose = field(default_factory=Pose)
    floor: float = 0


def still(solid: Solid, density: float = 3.5, liveries: Sequence[Livery] = PLAIN) -> Model:
    return assemble({"root": solid}, Rig(), {0: Pose()}, liveries, density)


def assemble(
    body: Body,
    rig: Rig,
    frames: Frames,
    liveries: Sequence[Livery] = WOUNDABLE,
    density: float = 3.5,
    portrait: int = 0,
) -> Model:
    """`density` is in texels to a unit."""
    poses = [frames.get(at, rig.rest) for at in range(max(frames) + 1)]
    channels = Channels([*poses, rig.rest])  # the last is only for painting
    bones, grounded = posed(rig.skeleton, channels), channels["grounded"][:, 0]
    if channels.unread:
        raise ValueError(f"the skeleton has no channel {min(channels.unread)}")

    pieces, blockers = _pieces(body, bones, density)
    charts = [chart for piece in pieces.values() for chart in piece.charts]
    corners, size = pack(charts)
    triangles, texels = _triangles(body, pieces, dict(zip(charts, corners, strict=True)))
    coat, layout = (
        Coat(surface_of(list(pieces.values()), blockers, density)),
        _layout(charts, corners, size),
    )

    points = _points(body, bones)
    lowest = np.quantile(points[..., 2], SUNKEN_SHARE, axis=1)
    points[..., 2] += ((rig.floor - lowest) * grounded[:-1])[:, None]
    used, renumbered = np.unique(triangles, return_inverse=True)
    points = points[:, used]
    shifts, scales = points.min(1), np.maximum(np.ptp(points, axis=1), 1e-3) / 255
    return Model(
        skins=[livery.name for livery in liveries],
        skin_size=size,
        scales=scales,
        shifts=shifts,
        positions=((points - shifts[:, None]) / scales[:, None] + 0.5).astype(np.uint8),
        triangles=renumbered.reshape(-1, 3),
        texels=texels,
        pictures=[coat.colours(livery).take(layout, axis=0) for livery in liveries],
        animated=frozenset(frames),
        portrait=portrait,
    )


def _pieces(body: Body, bones: Bones, density: float) -> tuple[dict[Shape, Piece], Table]:
    """Each shape where it first stands in the pose of rest, and the balls that cast shadows."""
    pieces, blockers = {}, [np.zeros((0, 4), np.float32)]
    for bone, solid in body.items():
        is_hidden = scale_of(bones[bone][-1]) < 1e-3
        for shape, place in solid.parts:
            at_rest = place if is_hidden else bones[bone][-1] @ place
            if shape not in pieces:
                pieces[shape] = Piece(shape, at_rest, charts_of(shape, density * scale_of(at_rest)))
            if not is_hidden:
                blockers.append(blockers_of(shape, at_rest))
    return pieces, np.concatenate(blockers)


def _triangles(
    body: Body, pieces: dict[Shape, Piece], corners: dict[Chart, tuple[int, int]]
) -> tuple[Table, Table]:
    """Their vertices and their texels, clockwise from outside."""
    triangles, texels, first = [], [], 0
    for shape, place in (part for solid in body.values() for part in solid.parts):
        is_mirrored = np.linalg.det(place) < 0
        order = [0, 1, 2] if is_mirrored else [2, 1, 0]
        for chart in pieces[shape].charts:
            triangles.append(first + chart.triangles[:, order])
            texels.append(chart.corners[:, order] + corners[chart] - 0.5)
        first += shape.rings[..., 0].size
    return np.concatenate(triangles), np.concatenate(texels)


def _points(body: Body, bones: Bones) -> Table:
    """[frames, vertices, 3]."""
    parts = [
        placed(placed(shape.rings.reshape(-1, 3), place), bones[bone][:-1])
        for bone, solid in body.items()
        for shape, place in solid.parts
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _layout(charts: list[Chart], corners: list[tuple[int, int]], size: tuple[int, int]) -> Table:
    """For each texel of the skin, its row in the surface."""
    layout, first = np.zeros(size[::-1], np.intp), 0
    for chart, (column, row) in zip(charts, corners, strict=True):
        height, width = chart.room.shape
        rows = first + np.arange(height * width)
        layout[row : row + height, column : column + width] = rows.reshape(height, width)
        first += height * width
    return layout
