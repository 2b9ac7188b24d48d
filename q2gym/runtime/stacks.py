"""Frame stacking. Observations are drawn straight into a ring, and copied out of it once."""

import numpy as np
from numpy.typing import NDArray

from .senses import Observations


class FrameRing:
    def __init__(self, blank: Observations, depth: int, shape: tuple[int, ...]) -> None:
        """`blank` is one frame of a batch, whose `shape` starts with its worlds."""
        self._rings = {name: np.zeros((depth, *x.shape), x.dtype) for name, x in blank.items()}
        self._depth, self._shape, self._newest = depth, shape, 0
        self.is_fresh = np.ones(shape[0], bool)  # the worlds that have no past

    def advance(self) -> None:
        self._newest = (self._newest + 1) % self._depth

    def newest(self) -> Observations:
        return {name: ring[self._newest] for name, ring in self._rings.items()}

    def recall(self, index: int) -> Observations | None:
        """A copy of one world's frames, oldest first, if it has any."""
        if self.is_fresh[index]:
            return None
        return {name: ring[self._order(), index] for name, ring in self._rings.items()}

    def resume(self, index: int, frames: Observations) -> None:
        for name, ring in self._rings.items():
            ring[self._order(), index] = frames[name]
        self.is_fresh[index] = False

    def copy_to(self, stacks: Observations, drawn: NDArray[np.bool_]) -> None:
        """For the worlds that were just drawn, oldest first. A first frame fills its stack."""
        fresh, worlds = np.flatnonzero(self.is_fresh & drawn), ... if drawn.all() else drawn
        self.is_fresh[fresh] = False
        for name, ring in self._rings.items():
            ring[:, fresh] = ring[self._newest, fresh]
            stack = stacks[name].reshape(
                *self._shape, self._depth, *ring.shape[1 + len(self._shape) :]
            )
            for age, frames in enumerate(np.moveaxis(stack, len(self._shape), 0)[::-1]):
                frames[worlds] = ring[self._newest - age][worlds]

    def _order(self) -> NDArray[np.intp]:
        return (np.arange(self._depth) + self._newest + 1) % self._depth
