"""Shows how far the compiler has come."""

from collections.abc import Iterator
from dataclasses import dataclass

from tqdm import tqdm

BATCH_SIZE = 256  # small enough for Ctrl-C to be felt


@dataclass(frozen=True)
class Progress:
    is_shown: bool

    def batches(self, stage: str, count: int) -> Iterator[tuple[int, int]]:
        """The starts and ends of runs that cover `count` items."""
        runs = [(first, min(first + BATCH_SIZE, count)) for first in range(0, count, BATCH_SIZE)]
        if not self.is_shown:
            yield from runs
            return
        with tqdm(desc=f"{stage:<12}", total=count, unit="") as bar:
            for first, end in runs:
                yield first, end
                bar.update(end - first)
