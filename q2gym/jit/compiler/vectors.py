"""The functions of `simd`."""

from __future__ import annotations

from functools import partial
from typing import Any

from llvmlite import ir

from .. import kinds, layout, simd
from ..kinds import BOOLS, FLOAT, FLOATS, INT, INTS, LANE_COUNT, NOTHING, Kind
from .arithmetic import compare, intrinsic
from .builder import I8, I32, I64, Builder, llvm_type, number_type
from .typesystem import NUMBERS, REALS, Operation, common

HALF = LANE_COUNT // 2
BYTES = ir.VectorType(I8, 4 * LANE_COUNT)
RGB_BYTES = [index for index in range(BYTES.count) if index % 4 < 3]


def resolve(function: Any, operands: tuple[Kind, ...]) -> Operation | None:
    if function in (simd.Floats, simd.Ints, simd.Bools):
        return _construct(layout.kind_of(function), operands)
    if operands and isinstance(operands[0], kinds.Slice):
        return _access(function, operands[0])
    if isinstance(function, simd.Shuffle):
        kind = _lanes_for(operands)
        return Operation((kind, kind), kind, lambda b, x, y: b.pick(x, y, function.lanes))
    if function in (simd.minimum, simd.maximum):
        kind, symbol = _lanes_for(operands), "<" if function is simd.minimum else ">"
        return Operation(
            (kind, kind), kind, lambda b, x, y: b.select(compare(b, symbol, x, y), x, y)
        )
    if function is simd.where:
        kind = _lanes_for(operands[1:])
        return Operation((BOOLS, kind, kind), kind, Builder.select)
    if function in (simd.floor, simd.ceil, simd.sqrt):
        return Operation((FLOATS,), FLOATS, lambda b, x: intrinsic(b, function.__name__, x))
    return SIMPLE.get(function)


def _lanes_for(operands: tuple[Kind, ...]) -> Kind:
    return FLOATS if common(*operands) in (FLOATS, *REALS) else INTS


def _construct(kind: Kind, operands: tuple[Kind, ...]) -> Operation | None:
    wanted = llvm_type(kind)
    if kind == BOOLS:
        return Operation((INT,), kind, lambda b, x: b.bitcast(b.trunc(x, I8), wanted))
    if len(operands) == LANE_COUNT:
        lane = FLOAT if kind == FLOATS else INT
        return Operation((lane,) * LANE_COUNT, kind, partial(_assemble, wanted))
    if operands == (INTS,) and kind == FLOATS:
        return Operation(operands, kind, lambda b, x: b.sitofp(x, wanted))
    if operands == (FLOATS,) and kind == INTS:
        return Operation(operands, kind, lambda b, x: b.fptosi(x, wanted))
    is_scalar = len(operands) == 1 and operands[0] in NUMBERS
    return Operation((kind,), kind, lambda b, x: x) if is_scalar else None


def _assemble(wanted: Any, builder: Builder, *lanes: Any) -> Any:
    vector = wanted(ir.Undefined)
    for index, lane in enumerate(lanes):
        narrow = builder.trunc(lane, I32) if lane.type == I64 else lane
        vector = builder.insert_element(vector, narrow, I32(index))
    return vector


def _access(function: Any, array: kinds.Slice) -> Operation | None:
    item = array.item
    if function is simd.prefetch:
        return Operation((array, INT, INT), NOTHING, partial(_prefetch, item))
    if not isinstance(item, kinds.Number) or item.dtype.itemsize > 4:
        return None
    kind = FLOATS if item == FLOAT else INTS
    table: dict[Any, tuple[tuple[Kind, ...], Kind, Any]] = {
        simd.store: ((INT, kind), NOTHING, _store),
        simd.store_halves: ((INT, INT, kind), NOTHING, _store_halves),
    }
    if item.dtype.itemsize == 1:
        table[simd.store_rgb] = (INT, INTS), NOTHING, _store_rgb
    if item.dtype.itemsize == 4:
        table[simd.load] = (INT,), kind, _load
        table[simd.load_halves] = (INT, INT), kind, _load_halves
        table[simd.gather] = (INTS,), kind, _gather
        table[simd.store_where] = (INT, BOOLS, kind), NOTHING, _store_where
    if function not in table:
        return None
    parameters, result, emit = table[function]
    return Operation((array, *parameters), result, partial(emit, item))


def _load(item: kinds.Number, builder: Builder, array: Any, index: Any, count: int = 8) -> Any:
    address = builder.item_address(item, array, index, count)
    return builder.load(address, typ=ir.VectorType(number_type(item.dtype), count), align=4)


def _load_halves(item: kinds.Number, builder: Builder, array: Any, low: Any, high: Any) -> Any:
    halves = [_load(item, builder, array, index, HALF) for index in (low, high)]
    return builder.pick(halves[0], halves[1], range(LANE_COUNT))


def _gather(item: kinds.Number, builder: Builder, array: Any, indices: Any) -> Any:
    """Eight plain loads, which are no slower than a gather instruction where there is one."""
    element, lanes = number_type(item.dtype), []
    for lane in range(LANE_COUNT):
        index = builder.zext(builder.extract_element(indices, I32(lane)), I64)
        lanes.append(builder.load(builder.item_address(item, array, index), typ=element))
    return _assemble(ir.VectorType(element, LANE_COUNT), builder, *lanes)


def _store(item: kinds.Number, builder: Builder, array: Any, index: Any, vector: Any) -> None:
    count = vector.type.count
    if item.dtype.itemsize < 4:
        vector = builder.trunc(vector, ir.VectorType(number_type(item.dtype), count))
    builder.store(vector, builder.item_address(item, array, index, count), align=1)


def _store_halves(
    item: kinds.Number, builder: Builder, array: Any, low: Any, high: Any, vector: Any
) -> None:
    _store(item, builder, array, low, builder.pick(vector, vector, range(HALF)))
    _store(item, builder, array, high, builder.pick(vector, vector, range(HALF, LANE_COUNT)))


def _store_where(
    item: kinds.Number, builder: Builder, array: Any, index: Any, condition: Any, vector: Any
) -> None:
    mixed = builder.select(condition, vector, _load(item, builder, array, index))
    # The fence stops LLVM from making this a masked store, which is very slow on AMD's Zen 3.
    fenced = intrinsic(builder, "arithmetic.fence", builder.bitcast(mixed, llvm_type(FLOATS)))
    _store(item, builder, array, index, fenced)


def _store_rgb(item: kinds.Number, builder: Builder, array: Any, index: Any, colours: Any) -> None:
    octets = builder.bitcast(colours, BYTES)
    _store(item, builder, array, index, builder.pick(octets, octets, RGB_BYTES))


def _prefetch(item: Kind, builder: Builder, array: Any, index: Any, offset: Any) -> None:
    distance = builder.add(builder.mul(index, I64(layout.stride_of(item))), offset)
    address = builder.gep(builder.extract_value(array, 0), [distance], source_etype=I8)
    for_reading, keep, is_data = I32(0), I32(3), I32(1)
    builder.c_call("llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep, is_data)


def _bits(builder: Builder, condition: Any) -> Any:
    return builder.zext(builder.bitcast(condition, ir.IntType(condition.type.count)), I64)


def _nonzero_bytes(builder: Builder, vector: Any) -> Any:
    return _bits(builder, builder.icmp_signed("!=", builder.bitcast(vector, BYTES), BYTES(None)))


SIMPLE: dict[Any, Operation] = {
    simd.bits: Operation((BOOLS,), INT, _bits),
    simd.nonzero_bytes: Operation((INTS,), INT, _nonzero_bytes),
    simd.as_ints: Operation((FLOATS,), INTS, lambda b, x: b.bitcast(x, llvm_type(INTS))),
    simd.as_floats: Operation((INTS,), FLOATS, lambda b, x: b.bitcast(x, llvm_type(FLOATS))),
}
