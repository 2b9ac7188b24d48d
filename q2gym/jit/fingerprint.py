"""What a unit of compilation can see, which is its cache key and what it must be linked with.

A unit sees its own code, the bodies of inline rules, constants and layouts. Of other rules it sees
only the signatures, and of records only the names.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from . import kinds, layout
from .records import Record
from .rules import Rule
from .simd import Shuffle, Vector
from .structs import Struct, Value
from .text import id_of


@dataclass(frozen=True)
class Unit:
    """The rules that become one object file."""

    name: str
    rules: tuple[Rule, ...]
    key: str
    needs: tuple[Rule | Record, ...]


@dataclass(frozen=True)
class _Body:
    """Stands for a rule's code, as opposed to its signature."""

    rule: Rule


class Surveyor:
    """Describes units. It remembers what it has seen, so make a new one when globals may change."""

    def __init__(self) -> None:
        self._known: dict[Any, tuple[bytes, list[Any]]] = {}

    def unit(self, name: str, rules: Sequence[Rule]) -> Unit:
        queue: list[Any] = [_Body(each) for each in rules]
        seen, digests = set(queue), []
        for thing in queue:
            digest, leads = self._known.get(thing) or self._survey(thing)
            digests.append(digest)
            fresh = [lead for lead in leads if lead not in seen]
            seen.update(fresh)
            queue += fresh
        exports = " ".join(each.symbol for each in rules).encode()
        key = hashlib.sha256(exports + b"".join(sorted(digests))).hexdigest()[:24]
        needs = [x for x in queue if isinstance(x, Record) or (type(x) is Rule and not x.inline)]
        return Unit(name, tuple(rules), key, tuple(needs))

    def _survey(self, thing: Any) -> tuple[bytes, list[Any]]:
        leads: list[Any] = []
        text = _describe(list(_facts(thing)), leads)
        digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
        self._known[thing] = digest, list(dict.fromkeys(leads))
        return self._known[thing]


def _facts(thing: Any) -> Iterator[Any]:
    match thing:
        case _Body(rule):
            code = rule.function.__code__
            lines = [line and line - code.co_firstlineno for *_, line in code.co_lines()]
            yield rule, rule.checked, code.co_code, code.co_names, code.co_varnames, str(lines)
            yield [each for each in code.co_consts if each is not rule.function.__doc__ or not each]
            yield from _globals_named(rule)
        case Rule():
            code = thing.function.__code__
            yield thing.symbol, thing.callback, code.co_argcount
            yield code.co_varnames[: len(thing.callback.parameters)]
            yield thing.function.__defaults__, list((thing.function.__kwdefaults__ or {}).items())
            if thing.inline:
                yield _Body(thing)
        case Record():
            yield repr(thing), type(thing)
        case EnumType():
            members: Any = thing.__members__
            yield thing.__qualname__, repr([(name, each.value) for name, each in members.items()])
        case type():
            yield from _class_facts(thing)


def _class_facts(cls: type) -> Iterator[Any]:
    yield [f"{base.__module__}.{base.__qualname__}" for base in cls.__mro__]
    yield [(name, each.kind) for name, each in layout.fields(cls).items()]
    for base in cls.__mro__:
        if base is not object and not base.__module__.startswith(__package__ or ""):
            for name, member in vars(base).items():
                member = member.fget if isinstance(member, property) else member
                if isinstance(member, Rule) or not name.startswith("_"):
                    yield name, member  # methods, defaults and constants


def _globals_named(rule: Rule) -> Iterator[Any]:
    """Whatever the rule's names could mean, in its module or in one that it names."""
    scopes = [rule.function.__globals__]
    for scope in scopes:
        for name in rule.function.__code__.co_names:
            if name in scope:
                value = scope[name]
                yield name, value
                if isinstance(value, ModuleType) and not any(vars(value) is s for s in scopes):
                    scopes.append(vars(value))


def _describe(value: Any, leads: list[Any]) -> str:
    """Text that changes whenever `value` does. What has facts of its own is added to `leads`."""
    match value:
        case str():
            id_of(value)  # so that a warm start, which compiles nothing, can read the text back
            return repr(value)
        case None | int() | float() | bytes() | np.generic() | Vector() | Shuffle():
            return repr(value)
        case tuple() | list():
            return f"({','.join([_describe(each, leads) for each in value])})"
        case Rule() | Record():
            leads.append(value)
            return repr(value)
        case _Body():
            leads.append(value)
            return "inline"
        case kinds.Number() | kinds.Lanes():
            return str(value)
        case kinds.Kind() | Value():
            return _describe((type(value), *vars(value).values()), leads)
        case np.ndarray():
            return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
        case type() if issubclass(value, Struct | Value | Record) or isinstance(value, EnumType):
            leads.append(value)
            return value.__qualname__
        case type() | FunctionType() | ModuleType():
            return value.__name__
    return getattr(value, "__name__", type(value).__name__)  # a built-in, or refused if it is used
