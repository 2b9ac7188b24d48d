import ast
import os
import subprocess
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Each may import only those before it. `engine.contents` is the flags that map files hold.
LAYERS = (
    "errors", "lazy", "checks", "storage", "cores", "jit", "engine.contents", "formats", "mapping",
    "builtin", "assets", "engine", "game", "bots", "render", "sound", "scene", "runtime",
    "modding", "media", "envs", "wrappers", "learning", "cli", "__main__",
)  # fmt: skip
FILES = {
    ".".join(("q2gym", *path.relative_to(base).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): path
    for base, folder in [(ROOT / "q2gym", "."), (ROOT, "envs"), (ROOT, "wrappers")]
    for path in (base / folder).rglob("*.py")
}
IMPORT_EACH_FIRST = """
import importlib, os, sys
import q2gym.jit
for module in sys.argv[1:]:
    if not os.fork():
        importlib.import_module(module)
        os._exit(0)
    assert not os.wait()[1], module
"""


@cache
def imports_of(module):
    """All of q2gym's modules that it names, in functions and for types too."""
    path, names = FILES[module], set()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            names.update([source], (f"{source}.{alias.name}" for alias in node.names))
    return names & FILES.keys() - {"q2gym"}


def lies_on_a_cycle(module):
    reached, pending = set(), [module]
    while pending:
        named = imports_of(pending.pop())
        new = (named | {name.rpartition(".")[0] for name in named}) - reached - {"q2gym"}
        reached |= new
        pending += new
    return module in reached


def run(code, *arguments, **variables):
    command, environment = [sys.executable, "-W", "error", "-c", code], os.environ | variables
    child = subprocess.run(
        [*command, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    return child.stdout


def test_imports_point_one_way():
    names = {module: module.removeprefix("q2gym.") for module in FILES.keys() - {"q2gym"}}
    layer = {each: name if name in LAYERS else name.split(".")[0] for each, name in names.items()}
    assert set(layer.values()) <= set(LAYERS), "give the new layer its place in LAYERS"
    wrong = [
        f"{module} imports {other}"
        for module in layer
        for other in imports_of(module)
        if LAYERS.index(layer[other]) > LAYERS.index(layer[module])
    ]
    assert not wrong


def test_importing_q2gym_registers_ids_and_compiles_nothing(tmp_path):
    code = "import sys, gymnasium, q2gym; print(*sys.modules, *gymnasium.registry)"
    words = set(run(code, Q2GYM_CACHE=str(tmp_path), Q2GYM_DATA="nowhere").split())
    assert "Quake2-base1-v0" in words
    assert not words & {"numba", "llvmlite", "q2gym.jit", "q2gym.game", "PIL"}
    assert not list(tmp_path.iterdir())


def test_importing_the_public_names_compiles_nothing(tmp_path):
    code = "import sys; from q2gym import *; print(*sys.modules)"
    assert "numba" not in run(code, Q2GYM_CACHE=str(tmp_path)).split()
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="forks after importing numpy")
def test_any_module_of_the_game_can_be_imported_first():
    """Where an import starts matters only in where it enters a cycle, so only those are tried."""
    modules = [name for name in FILES if name.startswith("q2gym.game") and lies_on_a_cycle(name)]
    run(IMPORT_EACH_FIRST, "q2gym.game", *modules, OPENBLAS_NUM_THREADS="1")
