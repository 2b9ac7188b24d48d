"""LLVM's instruction builder, taught our constants, conversions, memory, calls and errors."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir

from .. import kinds, layout
from ..calling import describe_error
from ..kinds import BOOL, FLOAT, INT, LANE_COUNT, Kind
from ..memory import WORLD_SPAN
from ..records import Record
from ..registry import CODE
from ..rules import Rule
from ..text import id_of
from . import typesystem
from .typesystem import REALS, Refusal

I1, I8, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 32, 64))
POINTER = ir.PointerType()
LOOK_UP, DEEPEN = "q2gym.look_up", "q2gym.deepen"  # defined in `backend`


@cache
def llvm_type(kind: Kind) -> Any:
    """How a held kind lies in registers."""
    match kind:
        case kinds.Number(dtype):
            return I1 if kind == BOOL else number_type(dtype)
        case kinds.Lanes(dtype):
            return ir.VectorType(I1 if kind == kinds.BOOLS else number_type(dtype), LANE_COUNT)
        case typesystem.Literal():
            return ir.DoubleType()
        case kinds.Text():
            return I64
        case kinds.Pointer():
            return POINTER
        case kinds.Slice():
            return ir.LiteralStructType([POINTER, I64])
        case kinds.Compound() | kinds.Tuple() | typesystem.Range():
            return ir.LiteralStructType([llvm_type(part) for part in parts_of(kind)])
        case typesystem.Method(_, receiver):
            return llvm_type(receiver)
        case typesystem.Cursor(source):
            return ir.LiteralStructType([llvm_type(source), POINTER])
    return I32  # an id, or nothing


def number_type(dtype: np.dtype[Any]) -> Any:
    if dtype.kind == "f":
        return ir.FloatType() if dtype.itemsize == 4 else ir.DoubleType()
    return ir.IntType(8 * dtype.itemsize)


def parts_of(kind: Kind) -> list[Kind]:
    match kind:
        case kinds.Compound(cls):
            return [each.kind.held for each in layout.fields(cls).values()]
        case kinds.Tuple(items):
            return list(items)
    return [INT, INT, INT]  # a range


def function_type(parameters: Sequence[Kind]) -> Any:
    return ir.FunctionType(I1, [POINTER, POINTER, *map(llvm_type, parameters)])


def symbol_of(rule: Rule, checked: bool) -> str:
    """An inline rule has a private copy for checked callers, and another for kernels."""
    return f"{rule.symbol}/{'checked' if checked else 'unchecked'}" if rule.inline else rule.symbol


class Builder(ir.IRBuilder):  # type: ignore[misc]
    """Writes one rule into a module of its own."""

    def __init__(self, rule: Rule, symbol: str, checked: bool) -> None:
        module = ir.Module()
        self.invariant = module.add_metadata([])
        self.unlikely = module.add_metadata(["branch_weights", I32(1), I32(2000)])
        function = ir.Function(module, function_type(rule.native(rule.callback.parameters)), symbol)
        self.allocations = ir.IRBuilder(function.append_basic_block())
        self.raised = function.append_basic_block()
        ir.IRBuilder(self.raised).ret(I1(1))
        super().__init__(function.append_basic_block())
        self.allocations.position_before(self.allocations.branch(self.block))
        self.rule, self.checked = rule, checked
        self.line = 0  # below the rule's first
        self.inlines: dict[Rule, None] = {}  # those that it calls, in order

    # Values.

    def constant(self, value: Any, kind: Kind) -> Any:
        """A Python object as the given held kind."""
        typesystem.require(typesystem.kind_of_constant(value), kind, "a constant")
        match kind:
            case kinds.Compound(cls):
                items = [getattr(value, name) for name in layout.fields(cls)]
                return llvm_type(kind)(list(map(self.constant, items, parts_of(kind))))
            case kinds.Tuple(parts):
                return llvm_type(kind)(list(map(self.constant, value, parts)))
            case kinds.Lanes(dtype):
                lanes = getattr(value, "lanes", [value] * LANE_COUNT)
                return llvm_type(kind)(np.array(lanes).astype(dtype).tolist())
            case kinds.Slice():
                return llvm_type(kind)([self.data(value.tobytes()), I64(value.size)])
            case kinds.Text():
                return I64(id_of(value))
            case kinds.Number() | typesystem.Literal():
                return llvm_type(kind)(float(value) if kind in REALS else _signed(int(value)))
        return I32(value._id if isinstance(value, Rule | Record) else 0)

    def data(self, content: bytes) -> Any:
        """The address of constant bytes."""
        name = f"data.{hashlib.sha256(content).hexdigest()[:16]}"
        if name not in self.module.globals:
            array = ir.ArrayType(I8, len(content))
            variable = ir.GlobalVariable(self.module, array, name)
            variable.initializer, variable.type = array(bytearray(content)), POINTER
            variable.global_constant, variable.linkage = True, "private"
        return self.module.globals[name]

    def pack(self, values: Sequence[Any]) -> Any:
        packed = ir.LiteralStructType([value.type for value in values])(ir.Undefined)
        for index, value in enumerate(values):
            packed = self.insert_value(packed, value, index)
        return packed

    def unpack(self, value: Any) -> list[Any]:
        return [self.extract_value(value, index) for index in range(len(value.type.elements))]

    def convert(self, value: Any, source: Kind, target: Kind) -> Any:
        wanted = llvm_type(target)
        if isinstance(source, kinds.Tuple) and source != target:
            pairs = zip(self.unpack(value), source.items, parts_of(target), strict=True)
            return self.pack([self.convert(*each) for each in pairs])
        if value.type == wanted:
            return value
        if isinstance(target, kinds.Compound):  # a base class, whose fields come first
            return self.pack(self.unpack(value)[: len(wanted.elements)])
        if isinstance(target, kinds.Lanes):
            lane = self.convert(value, source, FLOAT if target == kinds.FLOATS else INT)
            return self.broadcast(lane if target == kinds.FLOATS else self.trunc(lane, I32))
        if source == BOOL:
            return self.uitofp(value, wanted) if target in REALS else self.zext(value, wanted)
        if source == INT:
            return self.sitofp(value, wanted)
        assert source in REALS and target in REALS, (source, target)
        return self.fpext(value, wanted) if source == FLOAT else self.fptrunc(value, wanted)

    def broadcast(self, lane: Any) -> Any:
        vector = ir.VectorType(lane.type, LANE_COUNT)(ir.Undefined)
        return self.pick(self.insert_element(vector, lane, I32(0)), vector, [0] * LANE_COUNT)

    def pick(self, first: Any, second: Any, lanes: Sequence[int]) -> Any:
        return self.shuffle_vector(first, second, ir.VectorType(I32, len(lanes))(list(lanes)))

    # Memory.

    def allocate(self, type_: Any) -> Any:
        """Room on the stack, for the whole call."""
        room = self.allocations.alloca(type_)
        room.type = POINTER
        return room

    def offset(self, address: Any, distance: Any) -> Any:
        if isinstance(distance, int):
            if not distance:
                return address
            distance = I64(distance)
        return self.gep(address, [distance], inbounds=True, source_etype=I8)

    def read(self, kind: Kind, address: Any) -> Any:
        """Load a stored kind as its held kind."""
        match kind:
            case kinds.Inlaid():
                return address
            case kinds.Row(_, length):
                return self.pack([address, I64(length)])
            case kinds.Slice():
                length = self._read_invariant(self.offset(address, 8), I64)
                return self.pack([self._read_invariant(address, POINTER), length])
            case kinds.SharedStruct():
                target = self._read_invariant(address, POINTER)
                if self.checked:
                    unset = self.icmp_unsigned("==", target, POINTER(None))
                    self.raise_if(unset, LookupError, f"the shared {kind} has not been set")
                return target
            case kinds.Compound(cls):
                members = layout.fields(cls).values()
                return self.pack([self.read(k, self.offset(address, at)) for k, at in members])
            case kinds.Reference(cls):
                world = self.c_call("llvm.ptrmask.p0.i64", POINTER, address, I64(-WORLD_SPAN))
                if cls._is_root:
                    return world
                place = self.zext(self.load(address, typ=I32), I64)
                return self.offset(world, self.and_(place, I64(WORLD_SPAN - 1)))
            case kinds.Number(dtype):
                return self._widen(self.load(address, typ=number_type(dtype)), dtype)
        return self.load(address, typ=llvm_type(kind), align=1)

    def write(self, kind: Kind, address: Any, value: Any) -> None:
        """Store a held kind as the given stored kind."""
        match kind:
            case kinds.Inlaid():
                size = I64(layout.dtype_of(kind).itemsize)
                self.c_call("llvm.memmove.p0.p0.i64", ir.VoidType(), address, value, size, I1(0))
            case kinds.Compound(cls):
                members = layout.fields(cls).values()
                for (member, at), part in zip(members, self.unpack(value), strict=True):
                    self.write(member, self.offset(address, at), part)
            case kinds.Reference():
                self.store(self.trunc(self.place_in_world(value), I32), address)
            case kinds.Number(dtype) if dtype.kind != "f":
                resize = self.zext if kind == BOOL else self.trunc
                self.store(resize(value, number_type(dtype)), address)
            case _:
                self.store(value, address, align=1)

    def zero(self, address: Any, size: Any) -> None:
        self.c_call("llvm.memset.p0.i64", ir.VoidType(), address, I8(0), size, I1(0))

    def place_in_world(self, address: Any) -> Any:
        return self.and_(self.ptrtoint(address, I64), I64(WORLD_SPAN - 1))

    def item_address(self, item: Kind, array: Any, index: Any, count: int = 1) -> Any:
        """Where `count` items start, having checked that they are all inside the array."""
        start, length = self.unpack(array)
        if self.checked:
            outside = self.icmp_unsigned(">=", index, length)
            if count > 1:
                last = self.add(index, I64(count - 1))
                outside = self.or_(outside, self.icmp_unsigned(">=", last, length))
            self.raise_if(outside, IndexError, "an index is out of range")
        return self.offset(start, self.mul(index, I64(layout.stride_of(item))))

    def look_up(self, number: Any) -> Any:
        """The address of the rule or the record that has this id."""
        address = self.c_call(LOOK_UP, POINTER, number)
        unknown = self.icmp_unsigned("==", address, POINTER(None))
        self.raise_if(unknown, LookupError, "a stored rule or record has not been imported")
        return address

    def _read_invariant(self, address: Any, type_: Any) -> Any:
        """Only Python assigns pointers, so LLVM may keep one in a register across any store."""
        value = self.load(address, typ=type_)
        value.set_metadata("invariant.load", self.invariant)
        return value

    def _widen(self, value: Any, dtype: np.dtype[Any]) -> Any:
        match dtype.kind:
            case "b":
                return self.icmp_unsigned("!=", value, I8(0))
            case "u":
                return self.zext(value, I64)
            case "i":
                return self.sext(value, I64)
        return value

    # Calls and errors.

    def c_call(self, name: str, result: Any, *arguments: Any) -> Any:
        """Call one of LLVM's intrinsics or a function of the C library."""
        signature = ir.FunctionType(result, [each.type for each in arguments])
        return self.call(self._declare(name, signature), arguments)

    def call_rule(self, rule: Rule, arguments: Sequence[Any]) -> Any:
        if rule.inline:
            self.inlines[rule] = None
        signature = function_type(rule.native(rule.callback.parameters))
        callee = self._declare(symbol_of(rule, self.checked), signature)
        return self._call(callee, rule.callback, rule.native(arguments))

    def call_back(self, callback: kinds.Callback, number: Any, arguments: Sequence[Any]) -> Any:
        self.raise_if(self.icmp_unsigned("==", number, I32(0)), LookupError, "the callback is None")
        callee = self.look_up(self.or_(number, I32(-CODE)))
        signature = function_type((*callback.parameters, callback))
        callee.type = signature.as_pointer()  # where llvmlite looks for it
        # The id goes last. A callable record takes it as `self`, and a plain rule never looks.
        return self._call(callee, callback, [*arguments, number])

    def guard_stack(self) -> None:
        """Turn runaway recursion into an error."""
        call, here = self.function.args[0], self.ptrtoint(self.allocate(I8), I64)
        with self.if_then(self.icmp_unsigned("<", here, self.load(call, typ=I64))):
            self.raise_if(self.c_call(DEEPEN, I1, call, here), RecursionError, "calls go too deep")

    def raise_if(self, condition: Any, error: type[BaseException], message: str) -> None:
        failed, passed = self.append_basic_block(), self.append_basic_block()
        self.cbranch(condition, failed, passed).set_metadata("prof", self.unlikely)
        self.position_at_end(failed)
        self.raise_(error, message)
        self.position_at_end(passed)

    def raise_(self, error: type[BaseException], message: str) -> None:
        if error.__module__ != "builtins":
            raise Refusal("a rule can raise only Python's built-in errors")
        text = describe_error(error, message, self.rule, self.line)
        self.store(self.data(text.encode() + b"\0"), self.offset(self.function.args[0], 8))
        self.branch(self.raised)

    def _call(self, callee: Any, callback: kinds.Callback, arguments: Sequence[Any]) -> Any:
        silent, result_type = callback.result == kinds.NOTHING, llvm_type(callback.result)
        result = POINTER(None) if silent else self.allocate(result_type)
        raised = self.call(callee, [self.function.args[0], result, *arguments])
        passed = self.append_basic_block()
        self.cbranch(raised, self.raised, passed).set_metadata("prof", self.unlikely)
        self.position_at_end(passed)
        return I32(0) if silent else self.load(result, typ=result_type)

    def _declare(self, name: str, signature: Any) -> Any:
        return self.module.globals.get(name) or ir.Function(self.module, signature, name)


def _signed(number: int) -> int:
    if not -(1 << 63) <= number < 1 << 64:
        raise Refusal(f"{number} does not fit in 64 bits")
    return number - (1 << 64) if number >> 63 == 1 else number
