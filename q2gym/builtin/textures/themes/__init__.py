"""One module to a theme. Each has a function for every role, and `age`, which weathers them all."""

from types import ModuleType

from . import base, bunker, citadel, frost, lab, mine, reactor, rust

MODULES: dict[str, ModuleType] = {
    "base": base,
    "rust": rust,
    "lab": lab,
    "mine": mine,
    "reactor": reactor,
    "bunker": bunker,
    "frost": frost,
    "citadel": citadel,
}
