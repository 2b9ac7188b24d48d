import os
import signal

import pytest
from hypothesis import settings

from q2gym import DataNotFoundError
from q2gym.assets import find_data

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would its children, but some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def demo():
    """id's demo. Without it the test is skipped, or fails if Q2GYM_REQUIRE_DATA is set."""
    try:
        data = find_data()
    except DataNotFoundError:
        data = None
    if data is None or "maps/demo1.bsp" not in data:
        give_up = pytest.fail if os.environ.get("Q2GYM_REQUIRE_DATA") else pytest.skip
        give_up("needs the Quake II demo: run `q2gym data fetch`, or set Q2GYM_DATA")
    return data
