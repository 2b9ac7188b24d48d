import math
import os

import pytest

from q2gym import cores
from q2gym.cores import cgroup_quota, usable_cores

V1 = {"cpu,cpuacct/job/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("allowed", "quota", "variables", "expected"),
    [
        (64, math.inf, {}, 64),
        (8, math.inf, {}, 8),
        (64, 2.5, {}, 2),
        (64, 0.2, {}, 1),
        (64, math.inf, {"LOCAL_WORLD_SIZE": "4"}, 16),
        (8, math.inf, {"LOCAL_WORLD_SIZE": "4"}, 2),  # in a container of eight cores
        (64, 8, {"LOCAL_WORLD_SIZE": "4"}, 2),
        (2, math.inf, {"LOCAL_WORLD_SIZE": "4"}, 1),
        (64, math.inf, {"MPI_LOCALNRANKS": "4"}, 16),
        (16, math.inf, {"OMPI_COMM_WORLD_LOCAL_SIZE": "4"}, 16),  # pinned by the launcher
        (16, math.inf, {"OMPI_COMM_WORLD_LOCAL_SIZE": "4", "LOCAL_WORLD_SIZE": "4"}, 16),
        *[(8, math.inf, {"LOCAL_WORLD_SIZE": junk}, 8) for junk in ("", "0", "-2", "two", "²")],
    ],
)
def test_a_process_gets_its_share_of_64_cores(monkeypatch, allowed, quota, variables, expected):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(allowed)), raising=False)
    monkeypatch.setattr(cores, "cgroup_quota", lambda: quota)
    for name in (cores.TORCHRUN_RANKS, *cores.MPI_RANKS):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert usable_cores() == expected


def test_a_system_that_tells_nothing_has_one_core(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: None)
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    assert usable_cores() == 1


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"cpu.max": "150000 100000\n"}, 1.5),
        ("0::/", {"cpu.max": "max 100000\n"}, math.inf),
        ("0::/pod/job", {"pod/cpu.max": "200 100", "pod/job/cpu.max": "400 100"}, 2),
        ("0::/pod/job", {"other/cpu.max": "100 100"}, math.inf),
        ("0::/seen/from/the/host", {"cpu.max": "300 100"}, 3),
        ("4:cpu,cpuacct:/job", V1 | {"cpu,cpuacct/job/cpu.cfs_quota_us": "50000\n"}, 0.5),
        ("4:cpu,cpuacct:/job", V1 | {"cpu,cpuacct/job/cpu.cfs_quota_us": "-1\n"}, math.inf),
        ("3:cpuset:/job", {"cpuset/job/cpu.max": "100 100"}, math.inf),
        ("junk\n\n0::/", {"cpu.max": "100 0"}, math.inf),
        ("", {}, math.inf),
    ],
)
def test_the_tightest_cgroup_quota_counts(tmp_path, membership, files, expected):
    for name, text in {"membership": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cgroup_quota(tmp_path, tmp_path / "membership") == expected
