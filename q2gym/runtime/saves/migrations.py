"""What has changed in the fields and names of saved games since their first format.

A new field or rule needs no migration, if zero is right for old saves. Anything else does:
append one, which raises the format by 1, and run `python scripts/saved_formats.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...jit import kinds
from .archives import Plain
from .columns import columns


@dataclass(frozen=True)
class Migration:
    """From one format to the next. An old name also stands for all that continue it after a dot,
    so one entry moves a whole struct or module. What becomes `None` is dropped.
    """

    fields: Mapping[str, str | None] = field(default_factory=dict)
    names: Mapping[str, str | None] = field(default_factory=dict)  # of rules and records
    convert: Callable[[Plain], None] = lambda fields: None  # changes values, after the renaming
    converted: Sequence[str] = ()  # the fields and enums whose type or numbers that changes


MIGRATIONS: list[Migration] = []


def newest_format() -> int:
    return 1 + len(MIGRATIONS)


def migrated(fields: Plain, version: int) -> Plain:
    """A world's fields, or a stored level's, in the newest format."""
    for number, migration in enumerate(MIGRATIONS[version - 1 :], start=version):
        moved = {}
        for name, values in fields.items():
            if new := renamed(name, migration.fields):
                moved[new] = _with_names(values, migration) if _names_rules(new, number) else values
        migration.convert(fields := moved)
    return fields


def renamed(name: str, changes: Mapping[str, str | None]) -> str | None:
    """The longest entry that fits decides."""
    stem = name
    while stem and stem not in changes:
        stem = stem.rpartition(".")[0]
    if not stem:
        return name
    new = changes[stem]
    return None if new is None else new + name.removeprefix(stem)


def _names_rules(name: str, version: int) -> bool:
    """Whether the field of this name in the format after `version` holds rules or records."""
    for migration in MIGRATIONS[version:]:
        name = renamed(name, migration.fields) or ""
    return name in columns() and isinstance(columns()[name].kind, kinds.Callback | kinds.Constant)


def _with_names(values: Any, migration: Migration) -> Any:
    if isinstance(values, list):
        return [_with_names(each, migration) for each in values]
    return renamed(values, migration.names) or 0 if isinstance(values, str) else values
