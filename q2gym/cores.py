"""How many cores this process may really use."""

import math
import os
from pathlib import Path

# How launchers tell each of their processes how many of them share the machine.
TORCHRUN_RANKS = "LOCAL_WORLD_SIZE"
MPI_RANKS = "OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"


def usable_cores() -> int:
    """This process's share of the cores that its affinity and its cgroups' quotas allow."""
    machine = os.cpu_count() or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else machine
    # MPI pins its ranks, and so has divided the cores already. Those of torchrun share an affinity.
    mpi_ranks = _count_in(*MPI_RANKS)
    ranks = mpi_ranks or _count_in(TORCHRUN_RANKS) or 1
    shared = min(machine if mpi_ranks else allowed, cgroup_quota())
    return max(1, int(min(allowed, shared / ranks)))


def cgroup_quota(
    root: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> float:
    """The tightest CPU quota, in cores, on this process's cgroups and their ancestors."""
    quota = math.inf
    for line in _read(membership).splitlines():
        controllers, _, path = line.partition(":")[2].partition(":")
        if controllers and "cpu" not in controllers.split(","):
            continue
        group = Path(path.lstrip("/"))
        for ancestor in (group, *group.parents):
            quota = min(quota, _quota_of(root / controllers / ancestor))
    return quota


def _quota_of(folder: Path) -> float:
    words = _read(folder / "cpu.max").split() or [  # version 2, or else version 1
        _read(folder / "cpu.cfs_quota_us"),
        _read(folder / "cpu.cfs_period_us"),
    ]
    limited = len(words) == 2 and all(word.isdecimal() and int(word) for word in words)
    return int(words[0]) / int(words[1]) if limited else math.inf


def _count_in(*variables: str) -> int:
    counts = (os.environ.get(name, "").strip() for name in variables)
    return next((int(count) for count in counts if count.isdecimal() and int(count)), 0)


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
