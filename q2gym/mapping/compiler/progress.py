"""Shows how far the compiler has come, on one line."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

BATCH_SIZE = 256  # small enough for Ctrl-C to be felt
STAGES = "geometry", "visibility", "direct light", "bounce 1", "bounce 2"


@dataclass(frozen=True)
class Progress:
    bar: Any = None

    def batches(self, stage: str, count: int) -> Iterator[tuple[int, int]]:
        """The starts and ends of runs that cover `count` items."""
        for first in range(0, count, BATCH_SIZE):
            if self.bar is not None:
                self.bar.set_postfix_str(stage, refresh=False)
                self.bar.update(STAGES.index(stage) + first / count - self.bar.n)
            yield first, min(first + BATCH_SIZE, count)


@contextmanager
def progress_line(name: str, is_shown: bool) -> Iterator[Progress]:
    """A terminal gets a bar, and a log one plain line."""
    label = f"q2gym: compiling {name}"
    if not (is_shown and sys.stderr and sys.stderr.isatty()):
        if is_shown and sys.stderr:
            print(label, file=sys.stderr, flush=True)
        yield Progress()
        return
    layout = "{l_bar}{bar:20}| {elapsed}{postfix}"
    with tqdm(desc=label, total=len(STAGES), bar_format=layout, miniters=0) as bar:
        yield Progress(bar)
        bar.set_postfix_str("", refresh=False)
        bar.n = len(STAGES)
