"""`@rule` and its kin: functions that run as native code, called from Python or from each other."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, update_wrapper
from types import CodeType, MethodType
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints

from ..errors import CompileError
from . import calling, kinds, layout, registry
from .kinds import Kind
from .structs import Scratch

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

DEFINED: dict[str, dict[str, Rule]] = {}  # by module, then by qualified name


class Rule:
    """A function with everything that the compiler and the linker need to know of it."""

    def __init__(self, function: Any, *, inline: bool, checked: bool) -> None:
        update_wrapper(self, function)
        self.function, self.inline, self.checked = function, inline, checked
        self.module: str = function.__module__
        self.name = f"{self.module}.{function.__qualname__}"
        code: CodeType = function.__code__
        if code.co_freevars or "<locals>" in self.name:
            raise self.error("a rule must be defined at the top of a module or in a class there")
        if any(isinstance(constant, CodeType) for constant in code.co_consts):
            raise self.error("a rule cannot hold a lambda, an inner function or a comprehension")
        self._id = registry.enter(self.name, self)
        self._linked = False
        self.address = 0
        self.edition = 0
        siblings = DEFINED.setdefault(self.module, {})
        if self.name in siblings:
            self._start_new_edition(list(siblings.values()))
        siblings[self.name] = self

    def __repr__(self) -> str:
        return self.name

    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner = owner

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return calling.bind(self, arguments, keywords)()

    @property
    def symbol(self) -> str:
        return f"{self.name}#{self.edition}" if self.edition else self.name

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def callback(self) -> kinds.Callback:
        """The held kinds of the parameters and the result."""
        try:
            hints = get_type_hints(self.function, include_extras=True)
            code = self.function.__code__
            if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
                raise TypeError("a rule cannot take *arguments or **keywords")
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            parameters = tuple(self._held(hints, name) for name in names)
            result = self._held(hints, "return")
        except (TypeError, NameError) as error:
            raise self.error(str(error)) from None
        if _leads_to_scratch(result):
            raise self.error("a rule cannot return scratch or an array: it may end with the rule")
        return kinds.Callback(parameters, result)

    def native(self, parameters: Sequence[T]) -> list[T]:
        """Parameters or arguments in native order, where the `self` of `__call__` comes last."""
        if self.function.__name__ == "__call__":
            return [*parameters[1:], parameters[0]]
        return list(parameters)

    def _as_callback(self) -> kinds.Callback:
        return self.callback

    def error(self, message: str, line: int = 0) -> CompileError:
        return CompileError(f"{self.place(line)}: {message}")

    def place(self, line: int = 0) -> str:
        """The file and the line that lies `line` below the rule's first."""
        code = self.function.__code__
        return f"{code.co_filename}:{code.co_firstlineno + line}: in {self.function.__qualname__}"

    def _held(self, hints: dict[str, Any], name: str) -> Kind:
        if name in hints:
            return layout.kind_of(hints[name]).held
        class_name, dot, _ = self.function.__qualname__.partition(".")
        if name == "self" and dot:  # a property's getter is never told its owner
            owner = vars(self).get("owner") or self.function.__globals__[class_name]
            return layout.kind_of(owner).held
        what = "the result" if name == "return" else f"the parameter {name!r}"
        raise TypeError(f"{what} needs a type annotation")

    def _start_new_edition(self, siblings: list[Rule]) -> None:
        """A notebook has defined a rule again: link its whole module anew, under fresh symbols."""
        edition = max(each.edition for each in siblings) + 1
        for each in (self, *siblings):
            each.edition, each._linked = edition, False


def rule(function: F) -> F:
    """Compile a fully annotated function. Any rule may call any other, or store it in a field."""
    return cast(F, Rule(function, inline=False, checked=True))


def inline(function: F) -> F:
    """A small rule whose body is copied into its callers. It checks indices if they do."""
    return cast(F, Rule(function, inline=True, checked=True))


def kernel(function: F) -> F:
    """A rule for the innermost loops, which checks indices only when `Q2GYM_CHECKED` is set."""
    return cast(F, Rule(function, inline=False, checked=False))


def prepare(rule: Callable[P, R], *arguments: P.args, **keywords: P.kwargs) -> Callable[[], R]:
    """Check and convert the arguments once, for a call that one thread at a time repeats."""
    return calling.bind(cast(Rule, rule), arguments, keywords)


def link(*things: Any) -> None:
    """Make rules and records, and all that they use, ready to run. The first use does so too."""
    from . import linker  # LLVM is loaded only now

    linker.link(things)


def _leads_to_scratch(kind: Kind) -> bool:
    match kind:
        case kinds.Pointer(cls):
            return issubclass(cls, Scratch)
        case kinds.Tuple(items):
            return any(map(_leads_to_scratch, items))
    return isinstance(kind, kinds.Slice)  # which may be a field of scratch
