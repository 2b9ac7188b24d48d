"""The drawing tree: the map's own, with tight boxes and small subtrees merged into one node."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...formats.binary import Table
from ...formats.bsp import Bsp
from ...jit import dtype_of
from ..scenery import NO_NODE, Branch

MERGE_LIMIT = 32  # polygons
ON_PLANE = 0.05  # units
EMPTY_SLOT = -1


@dataclass
class _Node:
    plane: tuple[float, ...]
    own: list[int]
    children: list[_Node | None]
    count: int
    low: Table
    high: Table

    def polygons(self) -> list[int]:
        return self.own + [each for child in self.children if child for each in child.polygons()]


class TreeBuilder:
    """`slots` lists the polygons in the order in which nodes use them, in groups of eight."""

    def __init__(self, bsp: Bsp, faces: Table, corners: Table, planes: Table, glass: Table) -> None:
        self.bsp, self.corners, self.planes, self.glass = bsp, corners, planes, glass
        self.starts = np.searchsorted(faces, np.arange(len(bsp.faces) + 1)).tolist()
        self.lows, self.highs = corners.min(1), corners.max(1)
        self.slots: list[int] = []

    def world(self) -> Table:
        nodes, order = self.bsp.nodes, [int(self.bsp.models["root"][0])]
        for number in order:
            order += nodes["children"][number].tolist() if number >= 0 else []
        built: dict[int, _Node | None] = {}
        for number in reversed(order):  # children first
            if number >= 0:
                plane, children, _, first, count = nodes[number].tolist()
                normal, distance, _ = self.bsp.planes[plane].tolist()
                below = [built.get(child) for child in children]
                built[number] = self._node((*normal, -distance), self._own(first, count), below)
        return self._lay_out(built.get(order[0]))

    def parts(self) -> Table:
        """A node for each model. The world's is empty."""
        runs = self.bsp.models[["first_face", "face_count"]].tolist()[1:]
        nodes = [self._node((0,) * 4, self._own(*run), [None, None]) for run in runs]
        return np.concatenate([self._lay_out(node) for node in (None, *nodes)])

    def _own(self, first: int, count: int) -> list[int]:
        return list(range(self.starts[first], self.starts[first + count])) if count else []

    def _node(
        self, plane: tuple[float, ...], own: list[int], children: list[_Node | None]
    ) -> _Node | None:
        present = [child for child in children if child]
        if not own and len(present) < 2:
            return present[0] if present else None
        low = np.vstack([self.lows[own], *(child.low for child in present)]).min(0)
        high = np.vstack([self.highs[own], *(child.high for child in present)]).max(0)
        node = _Node(
            plane, own, children, len(own) + sum(child.count for child in present), low, high
        )
        if present and node.count <= MERGE_LIMIT and (order := self._fixed_order(node.polygons())):
            node.own, node.children = order, [None, None]
        return node

    def _fixed_order(self, polygons: list[int]) -> list[int] | None:
        """An order that is front to back from every eye, once back faces are culled, if any is."""
        planes = self.planes[polygons]
        heights = (
            self.corners[polygons] @ planes[:, :3].T + planes[:, 3]
        )  # [polygon, corner, plane]
        may_hide = (heights.min(1) < -ON_PLANE).T & (heights.max(1) > ON_PLANE)
        reaches = (may_hide | np.eye(len(polygons), dtype=bool)).astype(np.float32)
        for _ in range(MERGE_LIMIT.bit_length() - 1):
            reaches = np.minimum(reaches @ reaches, 1)
        if (reaches * reaches.T).sum() > len(polygons):  # a cycle
            return None
        return [polygons[index] for index in np.argsort(reaches.sum(0), kind="stable")]

    def _lay_out(self, root: _Node | None) -> Table:
        root = root or _Node((0,) * 4, [], [None, None], 0, np.zeros(3), np.zeros(3))
        rows: list[tuple[object, ...]] = []
        links: list[list[int]] = []
        pending = [(root, [0], 0)]
        while pending:
            node, parent_links, side = pending.pop()
            parent_links[side], first = len(rows), len(self.slots) // 8
            self.slots += node.own + [EMPTY_SLOT] * (-len(node.own) % 8)
            links.append([NO_NODE, NO_NODE])
            plane, box = (node.plane[:3], node.plane[3]), (tuple(node.low), tuple(node.high))
            has_glass = self.glass[node.own].any()
            rows.append((plane, box, 0, first, len(self.slots) // 8, node.count, has_glass))
            pending += [(child, links[-1], k) for k, child in enumerate(node.children) if child][
                ::-1
            ]
        branches = np.array(rows, dtype_of(Branch))
        branches["children"] = links
        return branches
