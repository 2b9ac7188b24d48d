"""Operators and functions on numbers. Vectors share the operators."""

from __future__ import annotations

import math
import operator as op
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from llvmlite import ir

from .. import intrinsics, kinds
from ..kinds import BOOL, BOOLS, DOUBLE, FLOAT, FLOATS, INT, INTS, Kind
from .builder import I1, I64, Builder
from .typesystem import LITERAL, NUMBERS, REALS, Operation, common

COMPARISONS = {op.lt: "<", op.le: "<=", op.gt: ">", op.ge: ">=", op.eq: "==", op.ne: "!="}
ON_REALS = {op.add: "fadd", op.sub: "fsub", op.mul: "fmul", op.truediv: "fdiv"}
ON_BITS = {op.and_: "and_", op.or_: "or_", op.xor: "xor"}
ON_INTEGERS = {op.add: "add", op.sub: "sub", op.mul: "mul", **ON_BITS}
SHIFTS = {op.lshift: "shl", op.rshift: "ashr"}
# As in C, these take and give doubles. Rounding the result to a float hides the last bit, in
# which platforms disagree.
C_FUNCTIONS: dict[Any, tuple[str, int]] = {
    math.sqrt: ("llvm.sqrt.f64", 1),
    math.sin: ("sin", 1),
    math.cos: ("cos", 1),
    math.tan: ("tan", 1),
    math.atan2: ("atan2", 2),
    math.pow: ("pow", 2),
    math.fmod: ("fmod", 2),
}


def resolve(function: Any, operands: tuple[Kind, ...]) -> Operation | None:
    """The meaning of `function` on numbers or vectors, if it has one."""
    kind = common(*operands) if operands else None
    if kind is None or not (kind in NUMBERS or isinstance(kind, kinds.Lanes)):
        return None
    if function in C_FUNCTIONS and kind in NUMBERS:
        name, arity = C_FUNCTIONS[function]
        return Operation((DOUBLE,) * arity, DOUBLE, partial(_c_function, name))
    if function in (min, max) and kind in NUMBERS and len(operands) > 1:
        return Operation((kind,) * len(operands), kind, partial(_extreme, function is min))
    if len(operands) == 1:
        return _unary(function, kind)
    return _binary(function, kind) if len(operands) == 2 else None


def is_real(value: Any) -> bool:
    element = getattr(value.type, "element", value.type)
    return isinstance(element, ir.FloatType | ir.DoubleType)


def compare(builder: Builder, symbol: str, first: Any, second: Any) -> Any:
    if is_real(first):
        test = builder.fcmp_unordered if symbol == "!=" else builder.fcmp_ordered
        return test(symbol, first, second)
    return builder.icmp_signed(symbol, first, second)


def intrinsic(builder: Builder, name: str, value: Any) -> Any:
    """One of LLVM's functions from a real, or a vector of them, to the same."""
    suffix = "v8f32" if isinstance(value.type, ir.VectorType) else value.type.intrinsic_name
    return builder.c_call(f"llvm.{name}.{suffix}", value.type, value)


def _binary(function: Any, kind: Kind) -> Operation | None:
    if function in ON_BITS and kind in (BOOL, BOOLS):
        return Operation((kind, kind), kind, _instruction(ON_BITS[function]))
    kind = INT if kind == BOOL else kind
    kind = LITERAL if kind == INT and function is op.truediv else kind
    both = (kind, kind)
    if function in COMPARISONS and kind != BOOLS:
        result = BOOLS if isinstance(kind, kinds.Lanes) else BOOL
        return Operation(both, result, lambda b, x, y: compare(b, COMPARISONS[function], x, y))
    if function in ON_REALS and kind in (*REALS, FLOATS):
        flags = ["contract"] if kind == FLOATS else []
        return Operation(both, kind, _instruction(ON_REALS[function], flags=flags))
    if function in ON_INTEGERS and kind in (INT, INTS):
        return Operation(both, kind, _instruction(ON_INTEGERS[function]))
    if function in SHIFTS and kind == INTS:
        return Operation(both, kind, _instruction(SHIFTS[function]))
    if function in SHIFTS and kind == INT:
        shift = _instruction(SHIFTS[function])
        return Operation(both, INT, lambda b, x, y: shift(b, x, b.and_(y, I64(63))))
    if function in (op.floordiv, op.mod) and kind == INT:
        return Operation(both, INT, lambda b, x, y: _divide(b, x, y)[function is op.mod])
    if function is op.contains and kind == INT:  # `flag in flags`
        return Operation(both, BOOL, lambda b, x, y: b.icmp_signed("==", b.and_(x, y), y))
    return None


def _unary(function: Any, kind: Kind) -> Operation | None:
    if function is op.invert and kind in (INT, INTS, BOOLS):
        return Operation((kind,), kind, lambda b, x: b.xor(x, _all_ones(x.type)))
    kind = INT if kind == BOOL else kind
    real = kind in (*REALS, FLOATS)
    if function is op.neg and kind != BOOLS:
        return Operation((kind,), kind, _instruction("fneg" if real else "neg"))
    if function is abs and real:
        return Operation((kind,), kind, lambda b, x: intrinsic(b, "fabs", x))
    if kind not in NUMBERS:
        return None
    if function in (float, intrinsics.double):
        target = FLOAT if function is float else DOUBLE
        return Operation((target,), target, lambda b, x: x)
    if function in (int, math.floor, math.ceil):
        return Operation((kind,), INT, partial(_to_integer, function.__name__))
    if function is abs:
        return Operation((INT,), INT, lambda b, x: b.c_call("llvm.abs.i64", I64, x, I1(0)))
    if function is intrinsics.lowest_bit:
        return Operation((INT,), INT, lambda b, x: b.cttz(x, I1(0)))
    if function is int.bit_count:
        return Operation((INT,), INT, lambda b, x: b.ctpop(x))
    return None


def _instruction(name: str, **options: Any) -> Callable[..., Any]:
    return lambda builder, *operands: getattr(builder, name)(*operands, **options)


def _all_ones(type_: Any) -> Any:
    return type_([-1] * type_.count if isinstance(type_, ir.VectorType) else -1)


def _c_function(name: str, builder: Builder, *arguments: Any) -> Any:
    return builder.c_call(name, ir.DoubleType(), *arguments)


def _extreme(least: bool, builder: Builder, *values: Any) -> Any:
    """As in Python, the first of equals wins."""

    def better(best: Any, other: Any) -> Any:
        return builder.select(compare(builder, "<" if least else ">", other, best), other, best)

    return reduce(better, values)


def _to_integer(rounding: str, builder: Builder, value: Any) -> Any:
    """NaN gives 0 and the infinities saturate, on every processor."""
    if not is_real(value):
        return value
    if rounding != "int":
        value = intrinsic(builder, rounding, value)
    return builder.c_call(f"llvm.fptosi.sat.i64.{value.type.intrinsic_name}", I64, value)


def _divide(builder: Builder, top: Any, bottom: Any) -> tuple[Any, Any]:
    """The quotient and remainder, rounding down as Python does."""
    zero = I64(0)
    builder.raise_if(builder.icmp_signed("==", bottom, zero), ZeroDivisionError, "division by zero")
    quotient, rest = builder.sdiv(top, bottom), builder.srem(top, bottom)
    opposite = builder.icmp_signed("<", builder.xor(rest, bottom), zero)
    rounded_up = builder.and_(opposite, builder.icmp_signed("!=", rest, zero))
    return (
        builder.sub(quotient, builder.zext(rounded_up, I64)),
        builder.add(rest, builder.select(rounded_up, bottom, zero)),
    )
