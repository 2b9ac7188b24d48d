"""PettingZoo, imported without its side effect."""

import os

_audio_driver = os.environ.get("SDL_AUDIODRIVER")

from pettingzoo import AECEnv, ParallelEnv, register  # noqa: E402
from pettingzoo.utils import parallel_to_aec  # noqa: E402

__all__ = ["AECEnv", "ParallelEnv", "parallel_to_aec", "register"]

# On Linux, importing it chooses a sound driver that few machines still have.
if _audio_driver is None:
    os.environ.pop("SDL_AUDIODRIVER", None)
else:
    os.environ["SDL_AUDIODRIVER"] = _audio_driver
