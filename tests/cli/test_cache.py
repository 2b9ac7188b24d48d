import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from q2gym import storage
from q2gym.cli import main
from q2gym.jit.machine import own_families

TASK = "Quake2-TargetPractice-v0"
USE = f"""
import sys, gymnasium, q2gym
envs = gymnasium.make_vec({TASK!r}, 2, observation=("rgb", "status", "audio"))
envs.reset(seed=0)
for _ in range(30):
    envs.step(envs.expert_actions())
envs.restore(envs.snapshot())
envs.games[0].render(overlays=("status_bar",))
assert "numba" not in sys.modules
"""


def fill(folder, *names, age=0):
    for number, name in enumerate(names):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(1 << 20))
        os.utime(path, (path.stat().st_mtime - age - 60 * number,) * 2)


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("Q2GYM_CACHE", str(tmp_path / "my café"))
    return tmp_path / "my café"


def test_clearing_keeps_the_demo(cache):
    fill(cache, "code/cpu/a.o", "tables/b.bin", "tables/c.bin", "demo/pak0.pak")
    assert "tables: 2 MiB" in CliRunner().invoke(main, ["cache"]).output
    assert "Freed 3 MiB" in CliRunner().invoke(main, ["cache", "clear"]).output
    assert names_in(cache) == ["pak0.pak"]
    assert "Freed 0 MiB" in CliRunner().invoke(main, ["cache", "clear"]).output


def test_the_least_recently_used_and_what_dead_processes_left_go_first(cache, monkeypatch):
    monkeypatch.setitem(storage.CACHE_BOUNDS, "code", 2 << 20)
    fill(cache / "code", "new/a.o", "new/being_written.part", "new/b.o", "old/c.o", "old/d.lock")
    fill(cache / "code", "old/killed.part", age=2 * storage.ABANDONED)
    storage.trim_cache("code")
    assert names_in(cache) == ["a.o", "b.o", "being_written.part", "d.lock"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["Quake2-nowhere-v0"], "doesn't exist"), (["--cpu", "z80"], "generic"), ([], "Q2GYM_CACHE")],
)
def test_prepare_names_a_fault_at_once(cache, arguments, complaint):
    cache.touch()
    result = CliRunner().invoke(main, ["prepare", *arguments])
    assert result.exit_code and complaint in result.output


def test_a_prepared_cache_serves_another_processor_without_a_write(tmp_path):
    cache, family = tmp_path / "cache", own_families()[0]

    def run(*arguments):
        settings = os.environ | {"Q2GYM_CACHE": str(cache)}
        settings.pop("Q2GYM_CPU", None)  # the choice of processor is what is tested
        subprocess.run([sys.executable, *arguments], env=settings, check=True)

    if (usual := storage.cache_folder() / "code").exists():  # which saves one of two compiles
        shutil.copytree(usual, cache / "code", ignore=shutil.ignore_patterns("*.part", "*.lock"))
    run("-m", "q2gym", "prepare", TASK)
    for folder in (cache / "code").iterdir():
        if not folder.name.startswith(family):
            shutil.rmtree(folder)
    before = names_in(cache)
    run("-c", "import os; os.access = lambda *_: False" + USE)  # root may write anywhere
    assert names_in(cache) == before
