"""Loads object files into this process and joins them by symbol, as a C linker would."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from . import registry, symbols
from .cache import objects_for
from .fingerprint import Surveyor, Unit
from .machine import new_target_machine
from .records import Record
from .rules import DEFINED, Rule
from .structs import Value

_lock = threading.RLock()
_loaded = {registry.TABLE_SYMBOL}
_kept: list[Record] = []  # compiled code may still read a record that has been replaced

if hasattr(os, "register_at_fork"):  # a child must not inherit a half-finished link
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def link(things: Iterable[Rule | Record]) -> None:
    """Link these and whatever they use. If any of that has an error, nothing is linked."""
    with _lock:
        units, records = _gather(things)
        _load(units)
        rules = [rule for unit in units for rule in unit.rules]
        _mark([*rules, *records], linked=True)
        try:
            for record in records:
                record._lay_out()
        except BaseException:
            _mark([*rules, *records], linked=False)
            raise
        _kept.extend(records)


def unlinked_rules(module: str) -> list[Rule]:
    """The rules that make up a module's unit. One whose name was deleted is left out."""
    return [
        rule
        for rule in DEFINED[module].values()
        if not (rule.inline or rule._linked)
        and rule.function.__qualname__.partition(".")[0] in rule.function.__globals__
    ]


def _gather(things: Iterable[Rule | Record]) -> tuple[list[Unit], list[Record]]:
    surveyor, queue = Surveyor(), list(things)
    units: list[Unit] = []
    records: list[Record] = []
    seen: set[Rule | Record] = set()
    for thing in queue:
        if thing._linked or thing in seen:
            continue
        if isinstance(thing, Record):
            seen.add(thing)
            records.append(thing)
            queue += _linkable([*vars(thing).values(), thing._call_rule()])
            continue
        name, rules = thing.module, unlinked_rules(thing.module)
        if thing not in rules:  # an inline rule that Python calls, or a replaced one
            name, rules = thing.symbol, [thing]
        seen.update(rules)
        units.append(surveyor.unit(name, rules))
        queue += units[-1].needs
    return units, records


def _linkable(value: Any) -> Iterator[Rule | Record]:
    if isinstance(value, Rule | Record):
        yield value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _linkable(item)
    elif isinstance(value, Value):
        yield from _linkable(list(vars(value).values()))


def _load(units: list[Unit]) -> None:
    units = [unit for unit in units if any(rule.symbol not in _loaded for rule in unit.rules)]
    if not units:
        return
    objects, engine = objects_for(units), _engine()
    rules = [rule for unit in units for rule in unit.rules]
    provided = _loaded | {rule.symbol for rule in rules}
    for name, code in objects.items():
        symbols.bind(name, code, provided)
    for code in objects.values():
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _loaded.update(provided)
    for rule in rules:
        rule.address = engine.get_function_address(rule.symbol)
        registry.publish(rule._id | registry.CODE, rule.address)


def _mark(things: list[Rule | Record], linked: bool) -> None:
    for thing in things:
        vars(thing)["_linked"] = linked


@cache
def _engine() -> Any:
    machine = new_target_machine()
    llvm.check_jit_execution()  # raises where the system forbids generated code
    llvm.add_symbol(registry.TABLE_SYMBOL, registry.TABLE.ctypes.data)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
