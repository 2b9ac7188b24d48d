"""Joins the IR of a unit's rules, and has LLVM optimise it into one object file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import llvmlite.binding as llvm

from .. import registry
from ..calling import NO_STACK_LIMIT_YET
from ..machine import ALWAYS_CHECKED, new_target_machine
from ..rules import Rule
from .builder import DEEPEN, LOOK_UP, symbol_of
from .frontend import analyse
from .lowering import lower

STACK_BUDGET = 384 * 1024  # bytes under one call from Python; the smallest thread has 512 KiB

RUNTIME = f"""
@"{registry.TABLE_SYMBOL}" = external global i64

; The address that goes with an id, or null. It counts as pure, so repeated look-ups merge.
define internal ptr @"{LOOK_UP}"(i32 %id) noinline nounwind willreturn memory(none) {{
start:
  %wanted = zext i32 %id to i64
  br label %probe
probe:
  %try = phi i64 [%wanted, %start], [%next, %missed]
  %row = and i64 %try, {len(registry.TABLE) - 1}
  %entry = getelementptr [2 x i64], ptr @"{registry.TABLE_SYMBOL}", i64 %row
  %key = load i64, ptr %entry
  %matches = icmp eq i64 %key, %wanted
  br i1 %matches, label %found, label %missed
missed:
  %next = add i64 %try, 1
  %empty = icmp eq i64 %key, {registry.EMPTY}
  br i1 %empty, label %unknown, label %probe
found:
  %cell = getelementptr i64, ptr %entry, i64 1
  %address = load ptr, ptr %cell
  ret ptr %address
unknown:
  ret ptr null
}}

; Called below the stack's limit. It sets the limit if there is none yet, and else reports overflow.
define internal i1 @"{DEEPEN}"(ptr %call, i64 %here) noinline cold nounwind {{
  %limit = load i64, ptr %call
  %overflow = icmp ne i64 %limit, {NO_STACK_LIMIT_YET - (1 << 64)}
  %new = sub i64 %here, {STACK_BUDGET}
  store i64 %new, ptr %call
  ret i1 %overflow
}}
"""


@dataclass(frozen=True)
class Piece:
    """One rule's IR."""

    definition: str
    declarations: dict[str, str]  # by symbol
    metadata: str  # the same for all
    inlines: tuple[Rule, ...]


def compile_unit(rules: Sequence[Rule]) -> bytes:
    """The object file depends on nothing but these rules and what their unit can see."""
    pieces: dict[str, Piece] = {}
    queue = [(rule, rule.checked or ALWAYS_CHECKED, rule.symbol) for rule in rules]
    for rule, checked, symbol in queue:
        if symbol not in pieces:
            pieces[symbol] = piece = _piece(rule, checked, symbol)
            queue += [(each, checked, symbol_of(each, checked)) for each in piece.inlines]
    declarations = {
        symbol: text
        for piece in pieces.values()
        for symbol, text in piece.declarations.items()
        if symbol not in (LOOK_UP, DEEPEN) and symbol not in pieces
    }
    definitions = [piece.definition for piece in pieces.values()]
    metadata = next(iter(pieces.values())).metadata
    return _optimise("\n".join([RUNTIME, *declarations.values(), *definitions, metadata]))


def _piece(rule: Rule, checked: bool, symbol: str) -> Piece:
    # A notebook may change what a user's inline rule sees, but q2gym's own stay as they are.
    reusable = rule.inline and rule.module.startswith("q2gym.")
    return (_lower_once if reusable else _lower)(rule, checked, symbol)


def _lower(rule: Rule, checked: bool, symbol: str) -> Piece:
    builder = lower(rule, analyse(rule), symbol, checked)
    function, module = builder.function, builder.module
    function.attributes.add("nounwind")
    if symbol == rule.symbol:
        function.return_value.add_attribute("zeroext")  # Python reads it as a C bool
    else:
        function.linkage = "internal"
        function.attributes.add("alwaysinline")
    declarations = {name: str(each) for name, each in module.globals.items() if name != symbol}
    metadata = "\n".join(map(str, module.metadata))
    return Piece(str(function), declarations, metadata, tuple(builder.inlines))


_lower_once = cache(_lower)


def _optimise(text: str) -> bytes:
    machine = new_target_machine()
    module = llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code
