"""Makes a map's faces fit to be drawn by their edges: flat, convex, of at most eight corners."""

import numpy as np

from ...formats.binary import Table, run_indices
from ...formats.bsp import Bsp

MAX_CORNERS = 8
LEAST_BULGE = 0.002  # units by which a corner must stand out from its neighbours


def planes_of(bsp: Bsp) -> Table:
    """[faces, 4]: each face's normal and offset, positive in front."""
    planes = bsp.planes[bsp.faces["plane"]]
    forms: Table = np.column_stack([planes["normal"], -planes["distance"]]).astype(np.float64)
    return forms * np.where(bsp.faces["reversed"] != 0, -1, 1)[:, None]


def polygons_of(bsp: Bsp, wanted: Table) -> tuple[Table, Table, Table]:
    """Each polygon's face, in ascending order; its corners as [8, 3]; and how many it has."""
    planes = planes_of(bsp)
    owners = np.repeat(np.arange(len(bsp.faces)), bsp.faces["count"])
    kept = (wanted & (bsp.faces["count"] >= 3))[owners]
    owners, points = owners[kept], bsp.corners[kept].astype(np.float64)
    points = _flattened(owners, points, planes)
    owners, points = _convex(owners, points, planes)
    faces, firsts, counts = np.unique(owners, return_index=True, return_counts=True)
    fans = -(-(counts - 2) // (MAX_CORNERS - 2))  # each has the first corner and up to seven more
    starts = 1 + (MAX_CORNERS - 2) * run_indices(np.zeros_like(fans), fans)
    firsts, counts = np.repeat(firsts, fans), np.repeat(counts, fans)
    corners = starts[:, None] + np.arange(-1, MAX_CORNERS - 1)
    corners[:, 0] = 0
    corners[corners >= counts[:, None]] = 0
    sizes = np.minimum(counts - starts + 1, MAX_CORNERS)
    return np.repeat(faces, fans), points[firsts[:, None] + corners], sizes


def _flattened(owners: Table, points: Table, planes: Table) -> Table:
    """Welded corners lie up to half a unit off their plane. Such a face grows, to leave no gap."""
    normals, count = planes[owners, :3], len(planes)

    def heights(points: Table) -> Table:
        found: Table = (points * normals).sum(1) + planes[owners, 3]
        return found

    sums, error, reach = np.zeros((count, 3)), np.zeros(count), np.zeros((count, 3))
    np.add.at(sums, owners, points)
    outward = points - sums[owners] / np.bincount(owners, minlength=count)[owners, None]
    np.maximum.at(error, owners, np.abs(heights(points)))
    np.maximum.at(reach, owners, np.abs(outward))
    points = points + 3 * np.minimum(error[owners, None], 1) * outward / (reach[owners] + 1)
    flat: Table = points - heights(points)[:, None] * normals
    return flat


def _convex(owners: Table, points: Table, planes: Table) -> tuple[Table, Table]:
    """Drop corners that are in line with their neighbours or turn inward, one a face at a time."""
    while True:
        _, firsts, counts = np.unique(owners, return_index=True, return_counts=True)
        first, count = np.repeat(firsts, counts), np.repeat(counts, counts)
        place: Table = np.arange(len(owners)) - first
        before, after = points[first + (place - 1) % count], points[first + (place + 1) % count]
        chord = after - before
        bulge = (np.cross(chord, points - before) * planes[owners, :3]).sum(1)
        faulty = np.flatnonzero((bulge < LEAST_BULGE * np.linalg.norm(chord, axis=1)) & (count > 3))
        if not len(faulty):
            return owners, points
        dropped = faulty[np.unique(owners[faulty], return_index=True)[1]]
        owners, points = np.delete(owners, dropped), np.delete(points, dropped, axis=0)
