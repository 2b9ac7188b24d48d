"""Compiles rules. It is imported only when the cache lacks something.

`frontend` has numba read a rule's bytecode and infer its types, `operations` says what each
operation means for each kind, and `lowering` writes that out as LLVM IR.
"""

from .backend import compile_unit

__all__ = ["compile_unit"]
