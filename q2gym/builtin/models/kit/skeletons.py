"""Skeletons, posed for all frames at once.

A joint called `head` has the channels `head` (pitch, yaw and roll), `head_move` and `head_grow`.
A limb called `arm` is three bones, `arm_upper`, `arm_lower` and `arm_end`. Its channels are in
the root's axes: `arm` (where its end is, in lengths of the limb), `arm_bend` (added to the way that
its middle points), `arm_turn` (the angles of its end), `arm_grip` (1 to take hold), `arm_grow`.
`grounded` (0 to 1) lays the whole model on its floor.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....formats.binary import Table
from .poses import Pose
from .shapes import Solid
from .space import ORIGIN, Point, cross, dot, length, placed, placement, rotation, unit

Body = dict[str, Solid]  # what each bone carries
Bones = dict[str, Table]  # [frames, 4, 4] for each


class Channels:
    """Each channel of some poses, as [frames, 3]. It notes those that nothing has read."""

    def __init__(self, poses: Sequence[Pose]) -> None:
        self.poses = poses
        self.unread = {name for pose in poses for name in pose.channels}
        self.named = frozenset(self.unread)

    def __getitem__(self, name: str) -> Table:
        self.unread.discard(name)
        if name not in self.named:
            return np.zeros((len(self.poses), 3))
        return np.array([pose[name] for pose in self.poses], float)


@dataclass(frozen=True)
class Joint:
    name: str
    parent: str = "root"
    at: Point = ORIGIN
    size: float = 1  # 0 for what is hidden until it grows

    def pose(self, bones: Bones, channels: Channels) -> Bones:
        size = self.size + channels[f"{self.name}_grow"][:, :1, None]
        origin = channels[f"{self.name}_move"] + self.at
        own = placement(rotation(channels[self.name]) * size, origin)
        return {self.name: bones[self.parent] @ own if self.parent else own}


@dataclass(frozen=True)
class Limb:
    """Its bones hang down their own z axes, and it bends at the middle to reach its goal."""

    name: str
    parent: str
    at: Point
    length: float
    bend: Point  # the way that the knee or the elbow points
    home: Point | None = None  # of a foot; a hand's goal is measured from the shoulder
    grip: tuple[str, Point] | None = None  # a bone, and where on it

    def pose(self, bones: Bones, channels: Channels) -> Bones:
        root, half = bones["root"], self.length / 2
        inverse = np.linalg.inv(root)
        start = placed(np.array([self.at]), inverse @ bones[self.parent])[:, 0]
        goal = channels[self.name] * self.length + (start if self.home is None else self.home)
        share = channels[f"{self.name}_grip"][:, :1]
        if self.grip:
            held = placed(np.array([self.grip[1]]), inverse @ bones[self.grip[0]])[:, 0]
            goal += (held - goal) * share
        way, span = unit(goal - start), np.minimum(length(goal - start), 0.995 * self.length)
        bend = channels[f"{self.name}_bend"] + self.bend
        out = unit(bend - way * dot(bend, way)[:, None])
        end = start + way * span[:, None]
        middle = (start + end) / 2 + out * np.sqrt(half**2 - span**2 / 4)[:, None]
        size = 1 + channels[f"{self.name}_grow"][:, :1]
        middle, end = start + (middle - start) * size, start + (end - start) * size
        turn = rotation(channels[f"{self.name}_turn"]) * size[..., None]
        hinge = cross(out, way) * (1 if self.bend[0] > 0 else -1)

        def bone(top: Table, bottom: Table) -> Table:
            up = unit(top - bottom)
            return placement(np.stack([cross(hinge, up), hinge, up], axis=2) * size[..., None], top)

        return {
            f"{self.name}_upper": root @ bone(start, middle),
            f"{self.name}_lower": root @ bone(middle, end),
            f"{self.name}_end": root @ placement(turn, end),
        }


Skeleton = Sequence[Joint | Limb]  # parents first
ROOT = Joint("root", "")


def posed(skeleton: Skeleton, channels: Channels) -> Bones:
    bones: Bones = {}
    for member in skeleton:
        bones |= member.pose(bones, channels)
    return bones


def limb(name: str, *solids: Solid) -> Body:
    """What a limb's bones carry, from the top."""
    return {f"{name}_{bone}": s for bone, s in zip(("upper", "lower", "end"), solids, strict=False)}


def limbs(name: str, *solids: Solid) -> Body:
    """The left one, and its mirror image."""
    return limb(f"left_{name}", *solids) | limb(f"right_{name}", *(s.mirrored() for s in solids))
