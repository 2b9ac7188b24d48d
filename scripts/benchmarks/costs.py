"""Memory, start-up and Python's share, each measured in a new process."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time

from .contestants import EPISODE_STEPS, LEVEL

FIRST_OBSERVATION = "import gymnasium, q2gym; gymnasium.make({!r}).reset()"
PLAY = f"""
import gymnasium, psutil, q2gym, sys
envs = gymnasium.make_vec({LEVEL!r}, int(sys.argv[1]), max_episode_steps={EPISODE_STEPS})
envs.reset(seed=0)
for _ in range(200):
    pictures = envs.step(envs.action_space.sample())
memory = psutil.Process().memory_info()
print(memory.rss - memory.shared, memory.shared)
"""
SERIAL = f"""
import gymnasium, q2gym, sys, time
from q2gym.runtime.crew import Crew
run, native = Crew.run, []
def timed(crew):
    start = time.process_time()
    run(crew)
    native.append(time.process_time() - start)
Crew.run = timed
envs = gymnasium.make_vec({LEVEL!r}, int(sys.argv[1]), threads=1, max_episode_steps={EPISODE_STEPS})
envs.reset(seed=0)
actions = [envs.action_space.sample() for _ in range({EPISODE_STEPS} + 1)]
native.clear()
start = time.process_time()
for action in actions:
    envs.step(action)
print(1 - sum(native) / (time.process_time() - start))
"""
MIB = 1 << 20


def warm_start(id: str) -> float:
    """Wall seconds from starting Python to the first observation, and to its exit."""
    start = time.perf_counter()
    _run(FIRST_OBSERVATION.format(id))
    return time.perf_counter() - start


def cold_start(id: str) -> float:
    """The same with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        _run(FIRST_OBSERVATION.format(id), Q2GYM_CACHE=cache)
        return time.perf_counter() - start


def memory() -> tuple[float, float, float]:
    """In MiB: a process's own with one world, what it shares, and its own for each further one."""
    (own, shared), (with_many, _) = (map(int, _run(PLAY, worlds).split()) for worlds in (1, 257))
    return own / MIB, shared / MIB, (with_many - own) / 256 / MIB


def serial_share(worlds: int) -> float:
    """Of a batch's CPU time over an episode and its reset: what is outside the native call."""
    return float(_run(SERIAL, worlds))


def _run(code: str, *arguments: int, **settings: str) -> str:
    command = [sys.executable, "-c", code, *map(str, arguments)]
    settings["PYTHONDONTWRITEBYTECODE"] = ""  # an install has its bytecode
    return subprocess.check_output(command, env=os.environ | settings, text=True)
