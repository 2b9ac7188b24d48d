"""Points and placements, with x forward, y left and z up. All work on leading axes too."""

import numpy as np
from numpy.typing import ArrayLike

from ....formats.binary import Table

Point = tuple[float, float, float]
ORIGIN: Point = (0, 0, 0)


def dot(first: Table, second: Table) -> Table:
    product: Table = np.einsum("...i,...i->...", first, second)
    return product


def length(vectors: Table) -> Table:
    lengths: Table = np.sqrt(dot(vectors, vectors))
    return lengths


def unit(vectors: Table) -> Table:
    units: Table = vectors / (length(vectors)[..., None] + 1e-9)
    return units


def cross(first: Table, second: Table) -> Table:
    ahead, behind = [1, 2, 0], [2, 0, 1]
    product: Table = (
        first[..., ahead] * second[..., behind] - first[..., behind] * second[..., ahead]
    )
    return product


def placement(axes: Table, origin: ArrayLike = ORIGIN) -> Table:
    """[..., 4, 4], from a matrix whose columns are the axes."""
    matrix = np.zeros((*axes.shape[:-2], 4, 4))
    matrix[..., :3, :3], matrix[..., :3, 3], matrix[..., 3, 3] = axes, origin, 1
    return matrix


def rotation(angles: ArrayLike) -> Table:
    """[..., 3, 3], from degrees of pitch (nose down), yaw (to the left) and roll (left side up)."""
    radians = np.moveaxis(np.radians(angles), -1, 0)
    (sp, sy, sr), (cp, cy, cr) = np.sin(radians), np.cos(radians)
    rows = [
        [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr],
        [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr],
        [-sp, cp * sr, cp * cr],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def placed(points: Table, matrix: Table) -> Table:
    moved: Table = points @ np.swapaxes(matrix[..., :3, :3], -1, -2) + matrix[..., None, :3, 3]
    return moved


def scale_of(matrix: Table) -> float:
    return float(abs(np.linalg.det(matrix[:3, :3])) ** (1 / 3))
