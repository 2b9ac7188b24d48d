"""Finds the meaning of an operator or a call, given the kinds of its operands."""

from __future__ import annotations

import inspect
import operator as op
from collections.abc import Callable, Sequence
from enum import EnumType
from functools import cache, partial, reduce
from typing import Any

from llvmlite import ir

from .. import intrinsics, kinds, layout
from ..kinds import BOOL, INT, TEXT, Kind
from ..rules import Rule
from ..structs import Resident, Scratch, Struct, Value
from . import access, arithmetic, vectors
from .builder import I1, I32, I64, Builder, parts_of
from .typesystem import NUMBERS, RANGE, Method, Operation, Refusal, Static, common, require

SYMBOLS: dict[Any, str] = {
    **arithmetic.COMPARISONS,
    op.add: "+", op.sub: "-", op.mul: "*", op.truediv: "/", op.floordiv: "//", op.mod: "%",
    op.pow: "**", op.and_: "&", op.or_: "|", op.xor: "^", op.lshift: "<<", op.rshift: ">>",
    op.neg: "-", op.invert: "~", op.contains: "in", op.getitem: "[]", op.not_: "not",
    op.is_: "is", op.is_not: "is not",
}  # fmt: skip
TICKETS = kinds.Slice(layout.kind_of(int))


@cache
def apply(function: Any, operands: tuple[Kind, ...]) -> Operation:
    """An operator, or a function that the compiler knows."""
    for resolve in (_overloaded, arithmetic.resolve, _general, vectors.resolve):
        if operation := resolve(function, operands):
            name = getattr(function, "__name__", "it")
            if len(operands) != len(operation.operands):
                raise Refusal(f"{name} takes {len(operation.operands)} arguments")
            for given, wanted in zip(operands, operation.operands, strict=True):
                require(given, wanted, f"an operand of {SYMBOLS.get(function, name)}")
            return operation
    name = f"`{SYMBOLS[function]}`" if function in SYMBOLS else f"{Static(function)}()"
    raise Refusal(f"a rule cannot use {name} on {', '.join(map(str, operands)) or 'nothing'}")


@cache
def call(callee: Kind, given: tuple[Kind, ...], keywords: tuple[str, ...]) -> Operation:
    """A call. The callee is its first operand, and the last of `given` are the keywords' kinds."""
    match callee:
        case Static(Rule() as rule):
            return _skip_callee(callee, _call_rule(rule, given, keywords))
        case Method(name, receiver) if isinstance(rule := access.member_of(receiver, name), Rule):
            return _on_receiver(callee, _call_rule(rule, (receiver, *given), keywords))
        case kinds.Constant(cls) if callback := cls._as_callback():
            inner = call(callback, given, keywords)
            return Operation((callee, *inner.operands[1:]), inner.result, inner.emit)
        case Static(type() as cls) if issubclass(cls, Value):
            kind = kinds.Compound(cls)
            made = kinds.Callback(tuple(parts_of(kind)), kind)
            operation = _bind(cls, inspect.signature(cls), made, given, keywords, Builder.pack)
            return _skip_callee(callee, operation)
    if keywords:
        raise Refusal(f"{callee} takes no keyword arguments")
    match callee:
        case kinds.Callback(parameters, result):
            if len(given) != len(parameters):
                raise Refusal(f"a callback {callee} takes {len(parameters)} arguments")
            for number, pair in enumerate(zip(given, parameters, strict=True), start=1):
                require(*pair, f"argument {number}")
            return Operation(
                (callee, *parameters), result, lambda b, f, *rest: b.call_back(callee, f, rest)
            )
        case Method(name, receiver) if not given:
            inner = access.clear(receiver) if name == "clear" else apply(int.bit_count, (receiver,))
            return _on_receiver(callee, inner)
        case Static(function) if callable(function):
            return _skip_callee(callee, apply(function, given))
    raise Refusal(f"{callee} cannot be called like that")


def _skip_callee(callee: Kind, inner: Operation) -> Operation:
    return Operation(
        (callee, *inner.operands), inner.result, lambda b, _, *rest: inner.emit(b, *rest)
    )


def _on_receiver(callee: Method, inner: Operation) -> Operation:
    def emit(builder: Builder, receiver: Any, *rest: Any) -> Any:
        this = builder.convert(receiver, callee.receiver, inner.operands[0])
        return inner.emit(builder, this, *rest)

    return Operation((callee, *inner.operands[1:]), inner.result, emit)


def _call_rule(rule: Rule, given: tuple[Kind, ...], keywords: tuple[str, ...] = ()) -> Operation:
    def finish(builder: Builder, arguments: Sequence[Any]) -> Any:
        return builder.call_rule(rule, arguments)

    return _bind(rule.function, rule.signature, rule.callback, given, keywords, finish)


def _bind(
    callee: Any,
    signature: inspect.Signature,
    callback: kinds.Callback,
    given: tuple[Kind, ...],
    keywords: tuple[str, ...],
    finish: Callable[[Builder, Sequence[Any]], Any],
) -> Operation:
    """Match the given arguments to parameters by position and by name, and fill in defaults."""
    split = len(given) - len(keywords)
    try:
        named = dict(zip(keywords, range(split, len(given)), strict=True))
        positions = signature.bind(*range(split), **named).arguments
    except TypeError as error:
        raise Refusal(f"{callee.__qualname__}(): {error}") from None
    wanted = dict(zip(signature.parameters, callback.parameters, strict=True))
    names = sorted(positions, key=positions.__getitem__)
    for name, kind in zip(names, given, strict=True):
        require(kind, wanted[name], f"the argument {name!r} of {callee.__qualname__}()")

    def emit(builder: Builder, *values: Any) -> Any:
        arguments = [
            values[positions[name]]
            if name in positions
            else builder.constant(parameter.default, wanted[name])
            for name, parameter in signature.parameters.items()
        ]
        return finish(builder, arguments)

    return Operation(tuple(wanted[name] for name in names), callback.result, emit)


def _overloaded(function: Any, operands: tuple[Kind, ...]) -> Operation | None:
    """An operator that a class defines with a rule, such as `__add__` or `__rmul__`."""
    if not (function in SYMBOLS or function is abs) or not operands:
        return None
    name = function.__name__.strip("_")
    if isinstance(rule := access.member_of(operands[0], f"__{name}__"), Rule):
        return _call_rule(rule, operands)
    if isinstance(rule := access.member_of(operands[-1], f"__r{name}__"), Rule):
        inner = _call_rule(rule, operands[::-1])
        return Operation(inner.operands[::-1], inner.result, lambda b, x, y: inner.emit(b, y, x))
    return None


def _general(function: Any, operands: tuple[Kind, ...]) -> Operation | None:
    match operands:
        case () if isinstance(function, type) and issubclass(function, Struct):
            if not issubclass(function, Scratch):
                raise Refusal(f"a rule can make only scratch, and {function.__name__} is not")
            return Operation((), kinds.Pointer(function), partial(_make_scratch, function))
        case (kind,) if function in (bool, op.not_) and _has_truth(kind):
            test = "!=" if function is bool else "=="
            return Operation(operands, BOOL, partial(_compare_with_zero, kind, test))
        case (kinds.Slice() | kinds.Tuple() as kind,) if function is len:
            return Operation(operands, INT, partial(access.length_of, kind))
        case (_,) if isinstance(function, EnumType):
            return Operation((INT,), INT, lambda b, x: x)
        case (_,) if function is intrinsics.key_of:
            return Operation((TEXT,), INT, lambda b, x: x)
        case (_,) if function is intrinsics.take_ticket:
            return Operation((TICKETS,), INT, _take_ticket)
        case (owner, _) if function is op.getitem:
            return access.get_item(owner)
        case (first, second) if function in (op.eq, op.ne, op.is_, op.is_not):
            return _equality(first, second, negated=function in (op.ne, op.is_not))
        case (kinds.Tuple(items), wanted) if function is op.contains:
            if item := _comparable(*items, wanted):
                choices = kinds.Tuple((item,) * len(items))
                return Operation((choices, item), BOOL, partial(_among, item))
        case _ if function is range and 1 <= len(operands) <= 3:
            return Operation((INT,) * len(operands), RANGE, _make_range)
    return None


def _has_truth(kind: Kind) -> bool:
    if isinstance(kind, kinds.Pointer):
        return issubclass(kind.cls, Resident)
    return kind in NUMBERS or isinstance(kind, kinds.Text | kinds.Callback | kinds.Constant)


def _compare_with_zero(kind: Kind, test: str, builder: Builder, value: Any) -> Any:
    if isinstance(kind, kinds.Pointer):
        value = builder.place_in_world(value)
    return arithmetic.compare(builder, test, value, value.type(0))


def _equality(first: Kind, second: Kind, negated: bool) -> Operation | None:
    kind = _comparable(first, second)
    if kind is None:
        if kinds.NOTHING in (first, second):
            raise Refusal("only a callback can be None: test a reference or a record with `if`")
        return None

    def emit(builder: Builder, one: Any, other: Any) -> Any:
        same = _equal(kind, builder, one, other)
        return builder.not_(same) if negated else same

    return Operation((kind, kind), BOOL, emit)


def _comparable(*given: Kind) -> Kind | None:
    kind = common(*given)
    return None if isinstance(kind, kinds.Slice | kinds.Lanes | Method) else kind


def _equal(kind: Kind, builder: Builder, one: Any, other: Any) -> Any:
    if not isinstance(kind, kinds.Compound | kinds.Tuple):
        return arithmetic.compare(builder, "==", one, other)
    parts = zip(parts_of(kind), builder.unpack(one), builder.unpack(other), strict=True)
    return reduce(builder.and_, [_equal(part, builder, x, y) for part, x, y in parts], I1(1))


def _among(kind: Kind, builder: Builder, choices: Any, wanted: Any) -> Any:
    matches = [_equal(kind, builder, each, wanted) for each in builder.unpack(choices)]
    return reduce(builder.or_, matches, I1(0))


def _make_range(builder: Builder, *bounds: Any) -> Any:
    if len(bounds) == 3:
        stuck = builder.icmp_signed("==", bounds[2], I64(0))
        builder.raise_if(stuck, ValueError, "a range's step cannot be zero")
    start, stop = bounds[:2] if len(bounds) > 1 else (I64(0), bounds[0])
    return builder.pack([start, stop, bounds[2] if len(bounds) == 3 else I64(1)])


def _make_scratch(cls: type, builder: Builder) -> Any:
    size = layout.dtype_of(kinds.Inlaid(cls)).itemsize
    room = builder.allocate(ir.ArrayType(I64, -(-size // 8)))
    builder.zero(room, I64(size))
    return room


def _take_ticket(builder: Builder, counter: Any) -> Any:
    address = builder.item_address(TICKETS.item, counter, I64(0))
    return builder.sext(builder.atomic_rmw("add", address, I32(1), "monotonic"), I64)
