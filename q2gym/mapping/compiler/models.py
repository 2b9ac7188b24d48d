"""Builds one model: its tree, its faces, and what is in its leaves."""

from collections.abc import Callable
from dataclasses import dataclass

from ...formats.binary import Table
from ...jit import array_of
from .brushes import Brushwork
from .cells import fill_from_brushes, fill_like, find_exposed, list_brushes, survey
from .faces import make_faces
from .partition import grow
from .tree import Tree, new_tree

ROUGH_EFFORT = 6
NODES_PER_SIDE = 24  # room to spare: maps need 1 or 2
LEAST_ROOM = 1024


@dataclass(frozen=True)
class Model:
    brushes: range
    tree: Tree
    contacts: Table
    faces: Table
    corners: Table  # [n, 3], face by face
    leaf_faces: Table  # listings
    leaf_brushes: Table


def build_model(
    work: Brushwork,
    brushes: range,
    effort: int,
    fill_outside: Callable[[Tree, Table], None] | None = None,
) -> Model:
    """A rough tree of all sides shows which of them matter. The real one is made of those."""
    shapes, run = work.shapes, (brushes.start, brushes.stop)
    solids = shapes.solids.numpy()
    room = LEAST_ROOM + NODES_PER_SIDE * int(solids["side_count"][brushes].sum())
    exposed = solids["bounds"][shapes.facets.numpy()["solid"]]

    rough = new_tree(room)
    grow(rough, shapes, *run, array_of(exposed), ROUGH_EFFORT)
    contacts = survey(rough)
    fill_from_brushes(rough, shapes, *run)
    if fill_outside:
        fill_outside(rough, contacts)
    find_exposed(rough, shapes, *run, array_of(exposed))

    tree = new_tree(room)
    grow(tree, shapes, *run, array_of(exposed), effort)
    contacts = survey(tree)
    fill_like(tree, rough)
    faces, corners, leaf_faces = make_faces(tree, shapes, brushes, exposed, work.textures["axes"])
    leaf_brushes = list_brushes(tree, shapes, *run)
    return Model(brushes, tree, contacts, faces, corners, leaf_faces, leaf_brushes)
