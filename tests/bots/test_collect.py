import json

import gymnasium as gym
import numpy as np
import pytest
from click.testing import CliRunner

from q2gym.cli import main

ID = "Quake2-outpost-v0"


def collect(folder, *arguments, id=ID):
    return CliRunner().invoke(main, ["collect", id, str(folder), "--episodes=1", *arguments])


def test_an_episode_plays_again_as_it_was_written(tmp_path):
    result = collect(tmp_path / "new", "--seed=3", "--noise=0.1", "--set=observation=status")
    assert "1 of 1 episodes succeeded" in result.output
    with np.load(tmp_path / "new" / "episode-000003.npz") as file:
        episode = dict(file)
    about = json.loads(str(episode["about"]))
    assert about["format"] == 1
    assert 0.03 < (episode["actions"] != episode["expert_actions"]).any(axis=1).mean() < 0.2
    with gym.make(about["id"], **about["settings"]) as env:
        first, _ = env.reset(seed=about["seed"])
        seen, rewards, ends, *_ = zip(*map(env.step, episode["actions"]), strict=True)
    assert np.array_equal(episode["observations"], [first, *seen])
    assert np.array_equal(episode["rewards"], rewards)
    assert np.array_equal(episode["terminations"], ends)


def test_each_of_several_observations_has_its_own_array(tmp_path):
    settings = "observation=('rgb','status')", "resolution=(16,12)", "max_episode_steps=5"
    assert collect(tmp_path, *(f"--set={each}" for each in settings)).exit_code == 0
    with np.load(tmp_path / "episode-000000.npz") as episode:
        assert episode["observations_rgb"].shape == (6, 12, 16, 3)
        assert len(episode["observations_status"]) == 6
        assert episode["truncations"].tolist() == [False] * 4 + [True]


def test_it_overwrites_nothing(tmp_path):
    (path := tmp_path / "episode-000000.npz").write_text("mine")
    result = collect(tmp_path)
    assert result.exit_code != 0 and "exists" in result.output
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("id", "argument", "complaint"),
    [
        ("Quake2-outpots-v0", "--seed=0", "outpost"),
        ("CartPole-v1", "--seed=0", "has no expert"),
        (ID, "--set=skil=2", "did you mean 'skill'"),
        (ID, "--set=overlays={'hud'}", "as a list"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, id, argument, complaint):
    result = collect(tmp_path / "new", argument, id=id)
    assert result.exit_code != 0 and complaint in result.output
    assert not (tmp_path / "new").exists()
