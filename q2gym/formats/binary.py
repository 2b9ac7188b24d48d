"""Checked access to the bytes of one file."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..errors import FormatError

Table = NDArray[Any]


@dataclass(frozen=True)
class Binary:
    name: str  # for messages
    data: bytes

    def error(self, problem: str) -> FormatError:
        return FormatError(f"{self.name}: {problem}")

    def require(self, condition: Any, problem: str) -> None:
        """An array must be true throughout."""
        if not np.all(condition):
            raise self.error(problem)

    def table(self, what: str, dtype: DTypeLike, offset: int, count: int) -> Table:
        """`count` records, as a read-only view."""
        record, offset, count = np.dtype(dtype), int(offset), int(count)
        if offset < 0 or count < 0 or offset + count * record.itemsize > len(self.data):
            raise self.error(f"the file ends before its {what}: it is truncated or damaged")
        return np.frombuffer(self.data, record, count, offset)

    def header(self, dtype: DTypeLike, magics: tuple[bytes, ...], format_name: str) -> Any:
        self.require(self.data.startswith(magics), f"this is not {format_name}")
        return self.table("header", dtype, 0, 1)[0]

    def require_indices(self, what: str, indices: Table, limit: int, lowest: int = 0) -> None:
        self.require((indices >= lowest) & (indices < limit), f"{what} is out of range")

    def require_runs(self, what: str, firsts: Table, counts: Table, limit: int) -> None:
        """Each run of indices must lie below `limit`. An empty one may start anywhere."""
        inside = (firsts >= 0) & (counts > 0) & (firsts.astype(np.int64) + counts <= limit)
        self.require(inside | (counts == 0), f"{what} are out of range")

    def require_own_runs(self, what: str, firsts: Table, counts: Table, limit: int) -> None:
        """For runs that get expanded, where much overlap would let a small file fill the memory."""
        self.require_runs(what, firsts, counts, limit)
        self.require(counts.sum(dtype=np.int64) <= 2 * limit, f"{what} overlap too many others")

    def require_sane(self, what: str, numbers: Table, limit: float = 1e7) -> None:
        with np.errstate(invalid="ignore"):
            self.require(np.abs(numbers) <= limit, f"{what} is too large, or not a number")


def text_of(field: bytes) -> str:
    """A fixed-size text field, which may have junk after its first zero."""
    return field.partition(b"\0")[0].decode("latin-1")


def run_indices(firsts: Table, counts: Table) -> Table:
    """The indices of all the given runs, one run after another."""
    counts = counts.astype(np.int64)
    starts = np.cumsum(counts) - counts
    indices: Table = np.arange(counts.sum()) + np.repeat(firsts - starts, counts)
    return indices
