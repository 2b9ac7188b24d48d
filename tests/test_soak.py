import sys

import numpy as np
import pytest
import soak


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_resident_memory_is_measured():
    before = soak.resident_mib()
    ballast = np.ones(64 << 20, np.uint8)
    assert soak.resident_mib() - before == pytest.approx(ballast.nbytes >> 20, abs=8)


@pytest.mark.parametrize("mode", soak.MODES)
def test_a_short_soak_on_a_built_in_level(mode):
    options = {"level": "arena" if mode == "deathmatch" else "outpost", "observation": "status"}
    tally = soak.soak(4800, np.random.default_rng(0), mode=mode, **options, **soak.MODES[mode])
    assert (tally["step"], tally["death"] > 0) == (4800, True)
