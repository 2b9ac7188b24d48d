"""Lays the models out as the tables of a compiled map."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...formats.binary import Table
from ...formats.lightmaps import NO_STYLE
from ...formats.map_flags import Fill
from .brushes import Brushwork
from .geometry import unpacked
from .models import Model
from .seams import stitch
from .tree import ROOT, nodes_of

Lumps = dict[str, Any]  # as `write_bsp` takes them
EMPTY_IN_LEAF_0 = "area", "first_face", "face_count", "first_brush", "brush_count"


class _Ledger:
    """Tables that grow a model at a time."""

    def __init__(self) -> None:
        self.parts: dict[str, list[dict[str, Table]]] = defaultdict(list)
        self.sizes: dict[str, int] = defaultdict(int)

    def add(self, what: str, **columns: Any) -> None:
        self.parts[what].append(columns)
        self.sizes[what] += len(next(iter(columns.values())))

    def tables(self) -> Lumps:
        return {
            what: {field: np.concatenate([part[field] for part in parts]) for field in parts[0]}
            for what, parts in self.parts.items()
        }


def geometry_lumps(work: Brushwork, models: Sequence[Model]) -> Lumps:
    """All but the entities, areas, visibility and light."""
    ledger, solids, facets = _Ledger(), work.shapes.solids.numpy(), work.shapes.facets.numpy()
    nothing = {field: [0] for field in EMPTY_IN_LEAF_0}
    ledger.add("leaves", contents=[Fill.SOLID], cluster=[-1], bounds=[[0] * 6], **nothing)
    for model in models:
        bounds = unpacked(solids["bounds"][model.brushes][solids["contents"][model.brushes] != 0])
        ledger.add(
            "models",
            mins=[bounds[:, :3].min(0)],
            maxs=[bounds[:, 3:].max(0)],
            root=[ledger.sizes["nodes"]],
            first_face=[ledger.sizes["faces"]],
            face_count=[len(model.faces)],
        )
        _add_tree(ledger, model)
    lumps = ledger.tables()
    for listing in ("leaf faces", "leaf brushes"):
        lumps[listing] = lumps[listing]["item"]
    normals = np.abs(work.planes[:, :3])
    return {
        **lumps,
        **_outlines(lumps["faces"], np.concatenate([model.corners for model in models])),
        "planes": {
            "normal": work.planes[:, :3],
            "distance": work.planes[:, 3],
            "axis": normals.argmax(1) + 3 * (np.count_nonzero(normals, axis=1) > 1),
        },
        "textures": work.textures,
        "brushes": {field: solids[field] for field in ("first_side", "side_count", "contents")},
        "sides": {"plane": facets["number"], "texture": facets["texture"]},
    }


def _add_tree(ledger: _Ledger, model: Model) -> None:
    cells, faces, sizes = nodes_of(model.tree), model.faces, ledger.sizes
    inner = np.arange(ROOT, len(cells))
    forks, leaves = inner[cells["front"][inner] != 0], inner[cells["front"][inner] == 0]
    children = np.zeros(len(cells), int)
    children[forks] = sizes["nodes"] + np.arange(len(forks))
    children[leaves] = -1 - sizes["leaves"] - np.arange(len(leaves))
    bounds = unpacked(cells["bounds"])
    bounds[bounds[:, 0] > bounds[:, 3]] = 0
    bounds = np.hstack([np.floor(bounds[:, :3]), np.ceil(bounds[:, 3:])])

    def runs(owners: Table, wanted: Table, what: str) -> tuple[Table, Table]:
        """Where the rows of each wanted owner will start in a table, and how many they are."""
        counts = np.bincount(owners, minlength=len(cells))[wanted]
        return sizes[what] + np.cumsum(counts) - counts, counts

    first, count = runs(faces["node"], forks, "faces")
    ledger.add(
        "nodes",
        plane=cells["number"][forks],
        children=children[np.column_stack([cells["front"], cells["back"]])[forks]],
        bounds=bounds[forks],
        first_face=first,
        face_count=count,
    )
    first_face, face_count = runs(model.leaf_faces["leaf"], leaves, "leaf faces")
    first_brush, brush_count = runs(model.leaf_brushes["leaf"], leaves, "leaf brushes")
    ledger.add(
        "leaves",
        **{field: cells[field][leaves] for field in ("contents", "cluster", "area")},
        bounds=bounds[leaves],
        first_face=first_face,
        face_count=face_count,
        first_brush=first_brush,
        brush_count=brush_count,
    )
    ledger.add("leaf faces", item=sizes["faces"] + _by_leaf(model.leaf_faces))
    ledger.add("leaf brushes", item=_by_leaf(model.leaf_brushes))
    ledger.add(
        "faces",
        plane=cells["number"][faces["node"]],
        reversed=faces["is_reversed"],
        count=faces["polygon"]["count"],
        texture=faces["texture"],
        styles=np.full((len(faces), 4), NO_STYLE),
        light=np.full(len(faces), -1),
    )


def _by_leaf(listings: Table) -> Table:
    items: Table = listings["item"][np.argsort(listings["leaf"], kind="stable")]
    return items


def _outlines(faces: dict[str, Table], corners: Table) -> Lumps:
    """Every face has edges of its own. Edge 0 is unused, because its number has no sign."""
    vertices, counts, starts = stitch(faces["count"], corners)
    firsts = np.cumsum(counts) - counts
    following = np.arange(1, len(starts) + 1)
    following[firsts + counts - 1] = firsts
    return {
        "faces": {**faces, "first": firsts, "count": counts},
        "vertices": vertices,
        "edges": np.vstack([[0, 0], np.column_stack([starts, starts[following]])]),
        "face edges": np.arange(1, len(starts) + 1),
    }
