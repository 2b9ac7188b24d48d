"""Has numba turn a rule's bytecode into typed SSA form. All use of numba's internals is here."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from numba.core import bytecode, errors, interpreter, ir, ssa, typeinfer, types, typing
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.ir_utils import build_definitions

from .. import kinds
from ..kinds import Kind
from ..rules import Rule
from ..structs import Scratch
from . import access, operations, typesystem
from .typesystem import Cursor, Operation, Refusal

__all__ = ["TypedRule", "analyse", "ir", "line_of", "meaning"]

EXPRESSIONS = {"binop", "unary", "call", "getattr", "getitem", "static_getitem", "build_tuple"}
EXPRESSIONS |= {"getiter", "iternext", "pair_first", "pair_second", "exhaust_iter", "cast", "phi"}
STATEMENTS = ir.Assign, ir.SetAttr, ir.SetItem, ir.Branch, ir.Jump, ir.Return, ir.StaticRaise


@dataclass(frozen=True)
class TypedRule:
    blocks: dict[int, Any]  # each after all that dominate it
    kinds: dict[str, Kind]  # of each variable


def analyse(rule: Rule) -> TypedRule:
    """Raises `CompileError`, with the file and line, for anything that a rule cannot do."""
    try:
        with warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
            identity = bytecode.FunctionIdentity.from_function(rule.function)
            function = _Interpreter(identity).interpret(bytecode.ByteCode(identity))
            _simplify(rule, function)
            ssa.reconstruct_ssa(function)
            graph = compute_cfg_from_blocks(function.blocks)
            blocks = {label: function.blocks[label] for label in graph.topo_order()}
            _vet(rule, blocks, graph)
            return TypedRule(blocks, _infer(rule, function))
    except (errors.NumbaError, errors.UnsupportedBytecodeError) as error:
        raise rule.error(_explain(error), line_of(rule, error)) from None


def meaning(node: Any, kind_of: dict[str, Kind]) -> tuple[Operation, list[Any]]:
    """What a typed statement or expression does, and the variables that are its operands."""
    if isinstance(node, ir.SetAttr):
        return access.set_attribute(kind_of[node.target.name], node.attr), [node.target, node.value]
    if isinstance(node, ir.SetItem):
        return access.set_item(kind_of[node.target.name]), [node.target, node.index, node.value]
    if node.op == "getattr":
        return access.get_attribute(kind_of[node.value.name], node.attr), [node.value]
    if node.op == "call":
        operands = [node.func, *node.args, *(value for _, value in node.kws)]
        callee, *given = (kind_of[each.name] for each in operands)
        return operations.call(callee, tuple(given), tuple(name for name, _ in node.kws)), operands
    if node.op == "binop":
        function, operands = node.fn, [node.lhs, node.rhs]
    elif node.op == "getitem":
        function, operands = operator.getitem, [node.value, node.index]
    else:
        function, operands = node.fn if node.op == "unary" else node.op, [node.value]
    return _operator(function, tuple(kind_of[each.name] for each in operands)), operands


def line_of(rule: Rule, thing: Any) -> int:
    """How far below the rule's first line a statement or an error is."""
    line = getattr(getattr(thing, "loc", None), "line", None)
    return max(int(line - rule.function.__code__.co_firstlineno), 0) if line else 0


def _operator(function: Any, operands: tuple[Kind, ...]) -> Operation:
    match function, operands:
        case "getiter", (source,):
            return access.start_loop(source)
        case "iternext", (Cursor() as cursor,):
            return access.advance_loop(cursor)
    return operations.apply(function, operands)


def _simplify(rule: Rule, function: Any) -> None:
    """Make globals and members of modules and classes constants, and `x += y` a plain sum."""
    definitions = build_definitions(function.blocks)
    known: dict[str, Any] = {}
    for _, block in sorted(function.blocks.items()):
        block.body = [each for each in block.body if not isinstance(each, ir.Del | ir.PopBlock)]
        for assignment in block.find_insts(ir.Assign):
            try:
                assignment.value = value = _simplified(assignment.value, known)
            except Refusal as refusal:
                raise rule.error(str(refusal), line_of(rule, assignment)) from None
            if isinstance(value, ir.Const) and len(definitions[assignment.target.name]) == 1:
                known[assignment.target.name] = value.value
        if isinstance(block.terminator, ir.Raise):
            _simplify_raise(rule, block, known)


def _simplified(value: Any, known: dict[str, Any]) -> Any:
    if isinstance(value, ir.Global | ir.Const):
        if value.value is ir.UNDEFINED:
            raise Refusal(f"the name {value.name!r} is not defined")
        return ir.Const(value.value, value.loc, use_literal_type=False)
    if not isinstance(value, ir.Expr):
        return value
    if value.op == "inplace_binop":
        return ir.Expr.binop(value.immutable_fn, value.lhs, value.rhs, value.loc)
    if value.op == "getattr" and isinstance(
        owner := known.get(value.value.name), type | ModuleType
    ):
        if not hasattr(owner, value.attr):
            raise Refusal(f"{owner.__name__} has no {value.attr!r}")
        return ir.Const(getattr(owner, value.attr), value.loc, use_literal_type=False)
    return value


def _simplify_raise(rule: Rule, block: Any, known: dict[str, Any]) -> None:
    statement = block.terminator
    name = statement.exception.name if statement.exception else ""
    error, messages = known.get(name), []
    maker = block.find_variable_assignment(name)
    if maker and isinstance(maker.value, ir.Expr) and maker.value.op == "call":
        block.body.remove(maker)
        error = known.get(maker.value.func.name)
        messages = [known.get(each.name) for each in maker.value.args]
    if not isinstance(error, type) or not all(isinstance(each, str) for each in messages):
        raise rule.error("a rule can raise only with a constant message", line_of(rule, statement))
    block.body[-1] = ir.StaticRaise(error, tuple(messages), statement.loc)


def _vet(rule: Rule, blocks: dict[int, Any], graph: Any) -> None:
    for label, block in blocks.items():
        for statement in block.body:
            if problem := _problem_with(statement, repeats=bool(graph.in_loops(label))):
                raise rule.error(problem, line_of(rule, statement))


def _problem_with(statement: Any, repeats: bool) -> str | None:
    value = statement.value if isinstance(statement, ir.Assign) else None
    if not isinstance(statement, STATEMENTS) or isinstance(value, ir.Yield):
        return f"a rule cannot use {type(value or statement).__name__.lower()}"
    if isinstance(value, ir.Const) and isinstance(value.value, type):
        if repeats and issubclass(value.value, Scratch):
            return "scratch has one place on the stack, so it cannot be made in a loop"
    elif isinstance(value, ir.Expr):
        if value.op not in EXPRESSIONS:
            return f"a rule cannot use {value.op.removeprefix('build_')}"
        if value.op == "call" and (value.vararg or value.varkwarg):
            return "a rule cannot pass *arguments or **keywords"
        if value.op == "phi" and any(each is ir.UNDEFINED for each in value.incoming_values):
            return f"{statement.target.unversioned_name!r} may be used before it is set"
    return None


def _infer(rule: Rule, function: Any) -> dict[str, Kind]:
    inferer = typeinfer.TypeInferer(_CONTEXT, function, errors.WarningsFixer(errors.NumbaWarning))
    for index, pair in enumerate(zip(function.arg_names, rule.callback.parameters, strict=True)):
        inferer.seed_argument(pair[0], index, _wrap(pair[1]))
    inferer.seed_return(_wrap(rule.callback.result))
    inferer.build_constraint()
    inferer.propagate()
    return {name: _unwrap(each.getone()) for name, each in inferer.typevars.items() if each.defined}


def _explain(error: BaseException) -> str:
    """Our own words if they caused this, or else the first line of numba's."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, Refusal):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return str(cause)
    text = str(error).strip().splitlines()[0]
    return text.replace("\x1b[1m", "").replace("\x1b[0m", "").partition(", defined at")[0]


class _Interpreter(interpreter.Interpreter):  # type: ignore[misc]
    def _remove_unused_temporaries(self) -> None:
        """Keep them all: numba's own version drops one that `if name := value:` still needs."""


class _Type(types.Type):  # type: ignore[misc]
    """A kind, as numba's type inference sees it."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        super().__init__(str(kind))

    @property
    def key(self) -> Kind:
        return self.kind


def _wrap(kind: Kind) -> Any:
    if isinstance(kind, kinds.Tuple):
        return types.BaseTuple.from_types([_wrap(item) for item in kind.items])
    return _Type(kind)


def _unwrap(type_: Any) -> Kind:
    if isinstance(type_, types.BaseTuple):
        return kinds.Tuple(tuple(map(_unwrap, type_)))
    if isinstance(type_, types.Pair):
        return kinds.Tuple((_unwrap(type_.first_type), _unwrap(type_.second_type)))
    kind: Kind = type_.kind
    return kind


@contextmanager
def _as_typing_error() -> Iterator[None]:
    """Inference tries again after a `TypingError`, in case a type was not yet final."""
    try:
        yield
    except Refusal as refusal:
        raise errors.TypingError(str(refusal)) from refusal


class _Context(typing.BaseContext):  # type: ignore[misc]
    """Answers the questions of numba's type inference."""

    def resolve_value_type(self, value: Any) -> Any:
        return _wrap(typesystem.kind_of_constant(value))

    @_as_typing_error()
    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        given = tuple(map(_unwrap, (*arguments, *keywords.values())))
        if isinstance(function, _Type):
            result = operations.call(function.kind, given, tuple(keywords)).result
        else:
            result = _operator(function, given).result
        if function == "iternext" and isinstance(result, kinds.Tuple):
            return typing.signature(types.Pair(*map(_wrap, result.items)), *arguments)
        return typing.signature(_wrap(result), *arguments)

    @_as_typing_error()
    def resolve_getattr(self, owner: Any, name: str) -> Any:
        return _wrap(access.get_attribute(_unwrap(owner), name).result)

    @_as_typing_error()
    def resolve_setattr(self, owner: Any, name: str, value: Any) -> Any:
        wanted = access.set_attribute(_unwrap(owner), name).operands[1]
        typesystem.require(_unwrap(value), wanted, f"the field {name!r}")
        return typing.signature(_wrap(kinds.NOTHING), owner, value)

    @_as_typing_error()
    def resolve_setitem(self, owner: Any, index: Any, value: Any) -> Any:
        _, position, item = access.set_item(_unwrap(owner)).operands
        typesystem.require(_unwrap(index), position, "an index")
        typesystem.require(_unwrap(value), item, "an item")
        return typing.signature(_wrap(kinds.NOTHING), owner, index, value)

    def resolve_static_getitem(self, value: Any, index: int) -> Any:
        return typing.signature(value[index], value)  # only ever from unpacking a tuple

    @_as_typing_error()
    def can_convert(self, source: Any, target: Any) -> bool:
        typesystem.require(_unwrap(source), _unwrap(target), "the result")
        return True

    @_as_typing_error()
    def unify_pairs(self, first: Any, second: Any) -> Any:
        if first == second:
            return first
        kind = typesystem.common(_unwrap(first), _unwrap(second))
        if kind is None:
            raise Refusal(f"a variable or an expression cannot be both {first} and {second}")
        return types.Pair(*map(_wrap, kind.items)) if type(first) is types.Pair else _wrap(kind)  # type: ignore[attr-defined]


_CONTEXT = _Context()
