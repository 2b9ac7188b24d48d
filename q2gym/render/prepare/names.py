"""Tables in which a rule can look up a text."""

from collections.abc import Sequence

import numpy as np

from ...formats.binary import Table
from ...jit import dtype_of, id_of
from ..scenery import Entry


def name_table(names: Sequence[str], first: int = 0) -> Table:
    """For `number_of`. The names are numbered in order, from `first`."""
    table = np.zeros(2 << len(names).bit_length(), dtype_of(Entry))
    for number, name in enumerate(names, first):
        enter(table, id_of(name), number)
    return table


def enter(table: Table, key: int, number: int) -> None:
    """The key goes in last, so that another thread may read the table meanwhile."""
    keys, place = table["key"], key
    while keys[place % len(table)]:
        place += 1
    table["number"][place % len(table)] = number
    keys[place % len(table)] = key
