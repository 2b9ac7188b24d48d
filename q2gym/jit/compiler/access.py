"""Fields, items and `for` loops."""

from __future__ import annotations

import difflib
import inspect
from functools import cache, partial
from typing import Any

from llvmlite import ir

from .. import kinds, layout
from ..kinds import BOOL, FLOAT, INT, NOTHING, Kind
from ..rules import Rule
from .builder import I64, Builder, llvm_type
from .typesystem import RANGE, Cursor, Method, Operation, Refusal, Static, common, kind_of_constant


@cache
def get_attribute(owner: Kind, name: str) -> Operation:
    if isinstance(owner, kinds.OfClass) and name in layout.fields(owner.cls):
        field = layout.fields(owner.cls)[name]
        return Operation((owner,), field.kind.held, partial(_read_field, owner, name))
    member = member_of(owner, name)
    if isinstance(member, property) and isinstance(getter := member.fget, Rule):
        this, result = getter.callback.parameters, getter.callback.result
        return Operation(this, result, lambda b, x: b.call_rule(getter, [x]))
    if isinstance(member, Rule) or (name, type(owner)) in BUILT_IN_METHODS:
        return Operation((owner,), Method(name, owner), lambda b, x: x)
    if member is None or isinstance(kind := kind_of_constant(member), Static):
        raise _no_attribute(owner, name)
    return Operation((owner,), kind, lambda b, x: b.constant(member, kind))


BUILT_IN_METHODS = {("clear", kinds.Pointer), ("clear", kinds.Slice), ("bit_count", kinds.Number)}


def member_of(owner: Kind, name: str) -> Any:
    """A method, property or constant of the owner's class, or None."""
    if not isinstance(owner, kinds.OfClass):
        return None
    return inspect.getattr_static(owner.cls, name, None)


def set_attribute(owner: Kind, name: str) -> Operation:
    if isinstance(owner, kinds.Compound):
        raise Refusal(f"a {owner} is a value and cannot be changed: assign a whole new one")
    if isinstance(owner, kinds.Constant):
        raise Refusal(f"a {owner} is a record and cannot be changed")
    if not isinstance(owner, kinds.Pointer) or name not in layout.fields(owner.cls):
        raise _no_attribute(owner, name)
    kind, offset = layout.fields(owner.cls)[name]
    _require_assignable(kind)
    return Operation(
        (owner, kind.held), NOTHING, lambda b, at, x: b.write(kind, b.offset(at, offset), x)
    )


def get_item(owner: Kind) -> Operation | None:
    match owner:
        case kinds.Slice(item):
            return Operation(
                (owner, INT), item.held, lambda b, x, i: b.read(item, b.item_address(item, x, i))
            )
        case kinds.Tuple(items):
            item = _item_of_tuple(owner)
            return Operation((kinds.Tuple((item,) * len(items)), INT), item, _index_tuple)
        case kinds.FLOATS:
            return Operation((owner, INT), FLOAT, Builder.extract_element)
        case kinds.INTS:
            return Operation(
                (owner, INT), INT, lambda b, x, i: b.sext(b.extract_element(x, i), I64)
            )
    return None


def set_item(owner: Kind) -> Operation:
    if not isinstance(owner, kinds.Slice):
        raise Refusal(f"the items of a {owner} cannot be assigned")
    item = owner.item
    _require_assignable(item)
    return Operation(
        (owner, INT, item.held),
        NOTHING,
        lambda b, array, i, x: b.write(item, b.item_address(item, array, i), x),
    )


def clear(owner: Kind) -> Operation:
    """Zero a struct or an array."""
    if isinstance(owner, kinds.Pointer):
        _require_assignable(kinds.Inlaid(owner.cls))
        size = I64(layout.dtype_of(kinds.Inlaid(owner.cls)).itemsize)
        return Operation((owner,), NOTHING, lambda b, at: b.zero(at, size))
    assert isinstance(owner, kinds.Slice)
    _require_assignable(owner.item)
    stride = I64(layout.stride_of(owner.item))

    def emit(builder: Builder, array: Any) -> None:
        start, length = builder.unpack(array)
        builder.zero(start, builder.mul(length, stride))

    return Operation((owner,), NOTHING, emit)


def start_loop(source: Kind) -> Operation:
    """The cursor holds the source, and points to an index or to the latest item of a search."""
    if isinstance(source, kinds.Tuple):
        source = kinds.Tuple((_item_of_tuple(source),) * len(source.items))
    first = member_of(source, "first")
    if isinstance(first, Rule) and isinstance(member_of(source, "after"), Rule):
        item = first.callback.result
    elif source == RANGE:
        item = INT
    elif isinstance(source, kinds.Slice | kinds.Tuple) and (indexing := get_item(source)):
        item = indexing.result
    else:
        raise Refusal(f"a loop can run over a range, an array, a tuple or a search, not a {source}")

    def emit(builder: Builder, value: Any) -> Any:
        if isinstance(source, kinds.Compound):
            start = builder.call_rule(first, [value])
        else:
            start = builder.extract_value(value, 0) if source == RANGE else I64(0)
        place = builder.allocate(start.type)
        builder.store(start, place)
        return builder.pack([value, place])

    return Operation((source,), Cursor(source, item), emit)


def advance_loop(cursor: Cursor) -> Operation:
    """Gives the next item, and whether there was one."""
    step = _next_found if isinstance(cursor.source, kinds.Compound) else _next_counted
    return Operation((cursor,), kinds.Tuple((cursor.item, BOOL)), partial(step, cursor))


def _next_found(cursor: Cursor, builder: Builder, value: Any) -> Any:
    search, place = builder.unpack(value)
    previous = builder.load(place, typ=llvm_type(cursor.item))
    found = builder.call_rule(member_of(cursor.source, "after"), [search, previous])
    builder.store(found, place)
    return builder.pack([found, builder.icmp_unsigned("!=", builder.place_in_world(found), I64(0))])


def _next_counted(cursor: Cursor, builder: Builder, value: Any) -> Any:
    source, place = builder.unpack(value)
    index = builder.load(place, typ=I64)
    if cursor.source == RANGE:
        _, stop, step = builder.unpack(source)
        builder.store(builder.add(index, step, flags=["nsw"]), place)
        below, above = (builder.icmp_signed(test, index, stop) for test in "<>")
        more = builder.select(builder.icmp_signed(">", step, I64(0)), below, above)
        return builder.pack([index, more])
    builder.store(builder.add(index, I64(1)), place)
    indexing = get_item(cursor.source)
    assert indexing
    more = builder.icmp_signed("<", index, length_of(cursor.source, builder, source))
    before = builder.block
    with builder.if_then(more):
        item, after = indexing.emit(builder, source, index), builder.block
    merged = builder.phi(item.type)
    merged.add_incoming(item, after)
    merged.add_incoming(item.type(ir.Undefined), before)
    return builder.pack([merged, more])


def length_of(kind: Kind, builder: Builder, value: Any) -> Any:
    return (
        I64(len(kind.items)) if isinstance(kind, kinds.Tuple) else builder.extract_value(value, 1)
    )


def _read_field(owner: kinds.OfClass, name: str, builder: Builder, value: Any) -> Any:
    members = layout.fields(owner.cls)
    if isinstance(owner, kinds.Compound):
        return builder.extract_value(value, list(members).index(name))
    start = builder.look_up(value) if isinstance(owner, kinds.Constant) else value
    return builder.read(members[name].kind, builder.offset(start, members[name].offset))


def _item_of_tuple(owner: kinds.Tuple) -> Kind:
    item = common(*owner.items) if owner.items else None
    if item is None:
        raise Refusal(f"the items of a {owner} have no common type: unpack it")
    return item


def _index_tuple(builder: Builder, items: Any, index: Any) -> Any:
    count = len(items.type.elements)
    outside = builder.icmp_unsigned(">=", index, I64(count))
    builder.raise_if(outside, IndexError, "an index is out of range")
    chosen, *others = builder.unpack(items)
    for position, other in enumerate(others, start=1):
        chosen = builder.select(builder.icmp_signed("==", index, I64(position)), other, chosen)
    return chosen


def _require_assignable(kind: Kind) -> None:
    if isinstance(kind, kinds.Row):
        raise Refusal("assign an array's items, not the array")
    if layout.holds(kind, kinds.Slice, kinds.SharedStruct):
        raise Refusal(f"{kind} is or has shared data, which only Python can assign")


def _no_attribute(owner: Kind, name: str) -> Refusal:
    known = list(layout.fields(owner.cls)) if isinstance(owner, kinds.OfClass) else []
    hint = "".join(
        f": did you mean {each!r}?" for each in difflib.get_close_matches(name, known, 1)
    )
    return Refusal(f"{owner} has no field or rule {name!r}{hint}")
