import numpy as np
import pytest
from click.testing import CliRunner

from q2gym.wrappers import Replay
from tests.runtime.archives import SAMPLES

minari = pytest.importorskip("minari")


def test_replays_become_a_dataset_with_new_observations(tmp_path, monkeypatch):
    import minari_dataset

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    arguments = [str(SAMPLES), "quake2/sample-v0", "--width", "40", "--height", "36"]
    result = CliRunner().invoke(minari_dataset.main, arguments)
    assert result.exit_code == 0, result.output
    [episode], replay = (
        minari.load_dataset("quake2/sample-v0"),
        Replay(SAMPLES / "format-1.q2replay"),
    )
    assert episode.observations.shape == (41, 36, 40, 3)
    assert np.array_equal(episode.actions, replay.actions)
    assert np.array_equal(episode.rewards, replay.rewards)
    assert episode.truncations.tolist() == [False] * 39 + [True]
