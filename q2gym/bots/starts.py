"""Safe places for the starts that a level lacks."""

from __future__ import annotations

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from ..engine.collision.queries import trace_world
from ..engine.contents import Mask
from ..engine.geometry import Vec3, upright_box
from ..engine.level import Level
from .graph import ENDLESS, Graph
from .search import BARRED, Router
from .staging import Floats

ARRIVAL_BOX = upright_box(16, -14, 42)  # a player appears 10 above its start
ELBOW_ROOM = 48  # on either axis, from anything else that the map places


def spread_out(graph: Graph, level: Level, starts: Floats, taken: Floats, count: int) -> Floats:
    """Over the largest region, each as far as can be from the starts so far.

    `starts`, `taken` and the result are shaped (n, 3). There may be too few in a tiny level.
    """
    origins = _origins(graph)
    gaps = np.linalg.norm(origins[:, None] - starts, axis=2).min(axis=1, initial=ENDLESS)
    is_open = _open_nodes(graph, taken) & (graph.nodes.numpy()["region"] == 0)
    chosen: list[int] = []
    while len(chosen) < count and is_open.any():
        node = int(np.where(is_open, gaps, -1).argmax())
        if _claim(level, origins, node, is_open):
            chosen.append(node)
            gaps = np.minimum(gaps, np.linalg.norm(origins - origins[node], axis=1))
    return origins[chosen]


def gather_round(graph: Graph, level: Level, start: Floats, taken: Floats, count: int) -> Floats:
    """As near the start as can be, by a route that passes nothing locked."""
    nodes, origins = graph.nodes.numpy(), _origins(graph)
    if not len(nodes):
        return origins
    poses, first = graph.poses.numpy(), np.linalg.norm(origins - start, axis=1).argmin()
    router = Router(nodes, graph.edges.numpy(), poses)
    costs = router.costs + poses["is_locked"][router.poses].any(axis=0) * BARRED
    reach = router.outward_from([first], costs).costs
    is_open = _open_nodes(graph, taken) & (reach < BARRED)
    chosen: list[int] = []
    for node in np.argsort(reach, kind="stable"):
        if len(chosen) < count and is_open[node] and _claim(level, origins, node, is_open):
            chosen.append(node)
    return origins[chosen]


def _origins(graph: Graph) -> Floats:
    origins: Floats = structured_to_unstructured(graph.nodes.numpy()["origin"])
    return origins


def _open_nodes(graph: Graph, taken: Floats) -> np.ndarray:
    """On plain, dry floor that does not move, away from walls, brinks and things."""
    nodes, origins = graph.nodes.numpy(), _origins(graph)
    is_open: np.ndarray = (nodes["footing"] == 0) & (nodes["pose"] == 0)
    for point in taken:
        is_open &= np.abs(origins - point).max(axis=1) >= ELBOW_ROOM
    return is_open


def _claim(level: Level, origins: Floats, node: int, is_open: np.ndarray) -> bool:
    """If there is headroom, close the node and those round it."""
    point, is_open[node] = Vec3(*origins[node].tolist()), False
    if trace_world(level, point, point, ARRIVAL_BOX, Mask.PLAYER).starts_solid:
        return False
    is_open &= np.abs(origins - origins[node]).max(axis=1) >= ELBOW_ROOM
    return True
