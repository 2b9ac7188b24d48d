"""Poses, and the frames that are made of them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from .space import ORIGIN, Point


class Pose:
    """A triple for each channel of a skeleton. Poses add and scale, and `|` overrides.

    A lone number is the triple's first. `skeletons.py` says what the channels mean.
    """

    def __init__(self, **channels: Point | float) -> None:
        self.channels: dict[str, Point] = {
            name: value if isinstance(value, tuple) else (value, 0, 0)
            for name, value in channels.items()
        }

    def __getitem__(self, name: str) -> Point:
        return self.channels.get(name, ORIGIN)

    def __add__(self, other: Pose) -> Pose:
        sums = dict(self.channels)
        for name, (x, y, z) in other.channels.items():
            a, b, c = self[name]
            sums[name] = a + x, b + y, c + z
        return Pose(**sums)

    def __mul__(self, by: float) -> Pose:
        return Pose(**{name: (x * by, y * by, z * by) for name, (x, y, z) in self.channels.items()})

    def __or__(self, other: Pose) -> Pose:
        return Pose(**self.channels | other.channels)


Frames = dict[int, Pose]
Motion = Callable[[float], Pose]  # of a phase from 0 to 1


def keys(poses: Mapping[int, Pose]) -> Frames:
    """Every frame from the first key to the last, easing from each to the next."""
    frames = dict(poses)
    for (first, start), (last, end) in pairwise(sorted(poses.items())):
        for frame in range(first + 1, last):
            share = ease((frame - first) / (last - first))
            frames[frame] = start * (1 - share) + end * share
    return frames


def spread(first: int, last: int, poses: Mapping[float, Pose]) -> Frames:
    """Keys at shares of the way from `first` to `last`. Of two on one frame, the later wins."""
    return keys({first + round(share * (last - first)): pose for share, pose in poses.items()})


def loop(first: int, last: int, motion: Motion) -> Frames:
    return {at: motion((at - first) / (last + 1 - first)) for at in range(first, last + 1)}


def holding(rest: Pose, pose: Pose, first: int, start: int, end: int, last: int) -> Frames:
    """From rest into a pose, which lasts from `start` to `end`, and back."""
    return keys({first: rest * 0.8 + pose * 0.2, last: rest} | {start: pose, end: pose})


def firing(frames: Frames, shot: Pose, numbers: Sequence[int]) -> Frames:
    """With a shot added at some frames. Every other one of a burst is weaker, so it flickers."""
    weights = {at: 0.6 if at % 2 and at - 1 in numbers else 1 for at in numbers}
    return frames | {at: frames[at] + shot * weight for at, weight in weights.items()}


def adding(frames: Frames, extra: Pose, *numbers: int) -> Frames:
    return frames | {number: frames[number] + extra for number in numbers}


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def wave(phase: float) -> float:
    return math.sin(math.tau * phase)


def tread(phase: float, reach: float, lift: float, planted: float = 0.55) -> Point:
    """Where a foot is. It starts ahead, slides back for the share `planted`, and swings forward."""
    phase %= 1
    if phase < planted:
        return reach * (1 - 2 * phase / planted), 0, 0
    swing = (phase - planted) / (1 - planted)
    return reach * (2 * ease(swing) - 1), 0, lift * math.sin(math.pi * swing**0.8)
