"""Calls a compiled rule from Python.

Natively every rule is `bool rule(Call *call, Result *result, arguments...)`, and returns true if it
raised. Values are passed field by field.
"""

from __future__ import annotations

import builtins
import ctypes
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from . import kinds, layout, registry, transfer
from .kinds import Kind
from .memory import Memory

if TYPE_CHECKING:
    from .rules import Rule

NO_STACK_LIMIT_YET = (1 << 64) - 1  # above every address, so the first rule sets the real one
# No argument types: with only some given, the rest are variadic, which breaks on Apple's ARM.
NativeRule = ctypes.CFUNCTYPE(ctypes.c_bool)


class Call(ctypes.Structure):
    """What the rules under one call from Python share."""

    _fields_ = (
        ("stack_limit", ctypes.c_uint64),
        ("error", ctypes.c_char_p),  # see `describe_error`
    )


def describe_error(error: type[BaseException], message: str, rule: Rule, line: int) -> str:
    """The text that compiled code points to when it raises. `line` counts from the rule's first."""
    return f"{error.__name__} {rule._id} {line} {message}"


def bind(rule: Rule, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Callable[[], Any]:
    """A function that calls `rule` with these arguments, and keeps their memory alive."""
    registry.use(rule)
    bound = rule.signature.bind(*arguments, **keywords)
    bound.apply_defaults()
    words: list[Any] = []
    memories: list[Memory] = []
    given = zip(bound.arguments.items(), rule.callback.parameters, strict=True)
    for (name, value), kind in rule.native(list(given)):
        try:
            words += _flatten(kind, value, memories)
        except TypeError as error:
            raise TypeError(f"{rule}: {name}: {error}") from None
    kind, call = rule.callback.result, Call()
    result = _ctype(kinds.Tuple((kind,)))()
    native, words = NativeRule(rule.address), [ctypes.byref(call), ctypes.byref(result), *words]

    def run() -> Any:
        call.stack_limit = NO_STACK_LIMIT_YET
        if native(*words):  # ctypes releases the GIL meanwhile
            raise _rebuild_error(call.error.decode())
        return None if kind is kinds.NOTHING else _unpack(kind, result.item0, memories)

    return run


def _rebuild_error(description: str) -> BaseException:
    name, rule_id, line, message = description.split(" ", 3)
    place = registry.find(int(rule_id)).place(int(line))
    error: BaseException = getattr(builtins, name)(f"{place}: {message}")
    return error


def _flatten(kind: Kind, value: Any, memories: list[Memory]) -> Iterator[Any]:
    match kind:
        case kinds.Compound(cls):
            transfer.expect(cls, value)
            for name, each in layout.fields(cls).items():
                yield from _flatten(each.kind.held, getattr(value, name), memories)
        case kinds.Pointer(cls):
            memories.append(transfer.expect(cls, value)._memory)
            yield ctypes.c_void_p(value._address)
        case kinds.Slice(item):
            array = transfer.as_array(item, value)
            memories.append(array._memory)
            yield ctypes.c_void_p(array._address)
            yield ctypes.c_int64(len(array))
        case kinds.Tuple() | kinds.Lanes():
            raise TypeError(f"Python cannot pass a {kind}")
        case _:
            yield _ctype(kind)(transfer.to_number(kind, value))


def _unpack(kind: Kind, raw: Any, memories: list[Memory]) -> Any:
    match kind:
        case kinds.Compound() | kinds.Tuple():
            items = [
                _unpack(item, getattr(raw, f"item{index}"), memories)
                for index, item in enumerate(_items(kind))
            ]
            return kind.cls(*items) if isinstance(kind, kinds.Compound) else tuple(items)
        case kinds.Pointer(cls):
            memory = next(filter(None, (each.find(raw) for each in memories)))
            return cls._view(memory, raw - memory.address)
    return transfer.from_number(kind, raw)


def _items(kind: kinds.Compound | kinds.Tuple) -> list[Kind]:
    if isinstance(kind, kinds.Tuple):
        return list(kind.items)
    return [each.kind.held for each in layout.fields(kind.cls).values()]


@cache
def _ctype(kind: Kind) -> Any:
    """The C type of a held kind."""
    match kind:
        case kinds.Compound() | kinds.Tuple():
            members = [(f"item{index}", _ctype(item)) for index, item in enumerate(_items(kind))]
            return type("Items", (ctypes.Structure,), {"_fields_": members})
        case kinds.Lanes():
            raise TypeError(f"Python cannot receive {kind}")
        case kinds.Callback() | kinds.Constant():
            return ctypes.c_int32
    exceptions = {
        kinds.BOOL: ctypes.c_bool,
        kinds.FLOAT: ctypes.c_float,
        kinds.DOUBLE: ctypes.c_double,
    }
    return exceptions.get(kind, ctypes.c_int64)  # type: ignore[call-overload]
