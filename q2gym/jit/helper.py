"""A process that compiles the named modules into the cache, beside the one that needs them."""

import sys
from importlib import import_module

from .cache import build
from .fingerprint import Surveyor
from .linker import unlinked_rules


def main(modules: list[str]) -> None:
    surveyor = Surveyor()
    for module in sorted(modules):
        import_module(module)
    for module in modules:
        build(surveyor.unit(module, unlinked_rules(module)), patience=0)


if __name__ == "__main__":
    main(sys.argv[1:])
