"""Mazes from text."""

import textwrap
from collections.abc import Mapping

from .. import checks
from .layout import Layout
from .themes import THEMES

WALL = "#"
FLOOR = ""
SIGNS = {".": FLOOR, " ": FLOOR, "S": "start", "E": "exit"}

Cell = tuple[int, int]  # east and north of the bottom left


def carve_grid(
    layout: Layout, grid: str, legend: Mapping[str, str], size: int, height: int
) -> list[tuple[str, tuple[float, float]]]:
    """Make the rooms, and return what is to be put in them, and where."""
    size = checks.whole("cell", size, 64, 1024)
    meanings = _read(checks.text("grid", grid), SIGNS | dict(legend))
    themes = {cell: each if each in THEMES else None for cell, each in meanings.items()}
    while themes:
        (west, south), (east, north), theme = _take_rectangle(themes)
        x, y = (west * size, east * size), (south * size, north * size)
        layout.room(x, y, height=height, theme=theme, plain=True)
    return [
        (meaning, ((column + 0.5) * size, (row + 0.5) * size))
        for (column, row), meaning in meanings.items()
        if meaning != FLOOR and meaning not in THEMES
    ]


def _read(grid: str, signs: Mapping[str, str]) -> dict[Cell, str]:
    lines = textwrap.dedent("\n".join(grid.removeprefix("\ufeff").splitlines())).strip("\n")
    rows, meanings = [line.rstrip() for line in lines.split("\n")], {}
    for number, row in enumerate(rows):
        for column, sign in enumerate(row):
            if sign in signs:
                meanings[column, len(rows) - 1 - number] = signs[sign]
            elif sign != WALL:
                raise ValueError(
                    f"row {number + 1} of the grid has {sign!r} in column {column + 1}: "
                    "use # . S or E, or add it to the legend"
                )
    if not meanings:
        raise ValueError("the grid has no floor: draw that with dots")
    return meanings


def _take_rectangle(cells: dict[Cell, str | None]) -> tuple[Cell, Cell, str | None]:
    """Remove a block of cells that look alike. Returns its corners, the far one exclusive."""
    west, south = min(cells)
    theme, east, north = cells[west, south], west + 1, south + 1
    while cells.get((west, north), WALL) == theme:
        north += 1
    while all(cells.get((east, row), WALL) == theme for row in range(south, north)):
        east += 1
    for column in range(west, east):
        for row in range(south, north):
            del cells[column, row]
    return (west, south), (east, north), theme
