import pytest

from q2gym.envs import human
from q2gym.media import window
from q2gym.wrappers import cockpit

from .desk import Desk


@pytest.fixture
def desk(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    desk = Desk()
    for module in window, cockpit, human:
        monkeypatch.setattr(module, "time", desk)
    return desk
