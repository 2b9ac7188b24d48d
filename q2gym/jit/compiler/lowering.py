"""Writes a typed rule as LLVM IR."""

from __future__ import annotations

from typing import Any

from .. import kinds
from ..kinds import Kind
from ..rules import Rule
from .builder import I1, I32, Builder, llvm_type
from .frontend import TypedRule, ir, line_of, meaning
from .typesystem import Refusal


def lower(rule: Rule, typed: TypedRule, symbol: str, checked: bool) -> Builder:
    builder = Builder(rule, symbol, checked)
    try:
        _Lowering(builder, typed).run()
    except Refusal as refusal:
        raise rule.error(str(refusal), builder.line) from None
    return builder


class _Lowering:
    def __init__(self, builder: Builder, typed: TypedRule) -> None:
        self.builder, self.blocks, self.kinds = builder, typed.blocks, typed.kinds
        self.starts = {label: builder.append_basic_block() for label in typed.blocks}
        self.ends: dict[int, Any] = {}  # checks split a block, so it ends elsewhere than it starts
        self.values: dict[str, Any] = {}
        self.phis: list[Any] = []

    def run(self) -> None:
        builder = self.builder
        if not builder.rule.inline:
            builder.guard_stack()
        builder.branch(next(iter(self.starts.values())))
        for label, block in self.blocks.items():
            builder.position_at_end(self.starts[label])
            for statement in block.body:
                builder.line = line_of(builder.rule, statement)
                self.statement(statement)
            self.ends[label] = builder.block
        for assignment in self.phis:
            self.complete_phi(assignment.target.name, assignment.value)

    def statement(self, node: Any) -> None:
        builder = self.builder
        if isinstance(node, ir.Assign):
            if isinstance(node.value, ir.Expr) and node.value.op == "phi":
                self.phis.append(node)
            self.values[node.target.name] = self.expression(
                node.value, self.kinds[node.target.name]
            )
        elif isinstance(node, ir.Branch):
            condition = self.get(node.cond, kinds.BOOL)
            builder.cbranch(condition, self.starts[node.truebr], self.starts[node.falsebr])
        elif isinstance(node, ir.Jump):
            builder.branch(self.starts[node.target])
        elif isinstance(node, ir.Return):
            if builder.rule.callback.result != kinds.NOTHING:
                builder.store(self.values[node.value.name], builder.function.args[1], align=4)
            builder.ret(I1(0))
        elif isinstance(node, ir.StaticRaise):
            builder.raise_(node.exc_class, " ".join(node.exc_args) or node.exc_class.__name__)
        else:
            self.operate(node, kinds.NOTHING)

    def expression(self, node: Any, kind: Kind) -> Any:
        builder = self.builder
        if isinstance(node, ir.Const):
            return builder.constant(node.value, kind)
        if isinstance(node, ir.Var):
            return self.get(node, kind)
        if isinstance(node, ir.Arg):
            declared = builder.rule.callback.parameters[node.index]
            position = builder.rule.native(range(len(builder.function.args) - 2)).index(node.index)
            return builder.convert(builder.function.args[2 + position], declared, kind)
        match node.op:
            case "phi":
                return builder.phi(llvm_type(kind))
            case "cast" | "exhaust_iter":
                return self.get(node.value, kind)
            case "build_tuple":
                assert isinstance(kind, kinds.Tuple)
                return builder.pack(list(map(self.get, node.items, kind.items)))
            case "pair_first" | "pair_second" | "static_getitem":
                index = node.index if node.op == "static_getitem" else int(node.op == "pair_second")
                whole = self.kinds[node.value.name]
                assert isinstance(whole, kinds.Tuple)
                part = builder.extract_value(self.values[node.value.name], index)
                return builder.convert(part, whole.items[index], kind)
        return self.operate(node, kind)

    def operate(self, node: Any, kind: Kind) -> Any:
        operation, operands = meaning(node, self.kinds)
        result = operation.emit(self.builder, *map(self.get, operands, operation.operands))
        if operation.result == kinds.NOTHING:
            return I32(0)
        return self.builder.convert(result, operation.result, kind)

    def complete_phi(self, name: str, phi: Any) -> None:
        for label, variable in zip(phi.incoming_blocks, phi.incoming_values, strict=True):
            end = self.ends[label]
            self.builder.position_before(end.terminator)
            self.values[name].add_incoming(self.get(variable, self.kinds[name]), end)

    def get(self, variable: Any, kind: Kind) -> Any:
        return self.builder.convert(self.values[variable.name], self.kinds[variable.name], kind)
