"""Checks of users' arguments. Each returns the plain value, or raises `ValueError`."""

import numbers
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

Triple = Sequence[float] | np.ndarray[Any, Any]


def whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value!r}")
    return int(value)


def number(name: str, value: object, least: float, most: float) -> float:
    if not isinstance(value, numbers.Real) or not least <= float(value) <= most:
        raise ValueError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, numbers.Integral | np.bool_) or value not in (0, 1):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be a string, not {value!r}")
    return value


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def several(name: str, value: object, count: int, meaning: str) -> tuple[Any, ...]:
    items = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(items, tuple | list) or len(items) != count:
        raise ValueError(f"{name} must be {meaning}, not {value!r}")
    return tuple(items)


def vector(name: str, value: object, limit: float) -> tuple[float, float, float]:
    parts = several(name, value, 3, "three numbers")
    x, y, z = (number(f"each part of {name}", part, -limit, limit) for part in parts)
    return x, y, z
