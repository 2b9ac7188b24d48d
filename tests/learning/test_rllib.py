"""RLlib's runners sample our environments. Ray itself is never started: it probes the network."""

import os

import pytest

os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"
pytestmark = pytest.mark.filterwarnings("ignore:::ray", "ignore::DeprecationWarning")


@pytest.fixture
def example(monkeypatch):
    ray = pytest.importorskip("ray", reason="it needs the rllib extra")
    monkeypatch.setattr(ray, "init", lambda *_, **__: pytest.fail("Ray was about to start"))
    yield __import__("train_rllib")
    assert not ray.is_initialized()


def test_the_single_agent_runner_samples_the_native_batch(example):
    from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner

    runner = SingleAgentEnvRunner(config=example.single_agent().env_runners(num_env_runners=0))
    episodes = runner.sample(num_timesteps=1200)
    assert type(runner.env.unwrapped).__name__ == "Quake2VectorEnv"
    assert sum(map(len, episodes)) >= 1200
    assert {each.is_truncated for each in episodes if each.is_done} == {True, False}
    assert episodes[0].get_observations(0).shape == (64, 64, 3)
    assert all(0.1 < seen.max() <= 1 for each in episodes for seen in each.get_observations())


def test_the_multi_agent_runner_samples_a_match_to_its_end(example):
    from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner

    config = example.deathmatch().env_runners(num_env_runners=0)
    config.env_config["max_cycles"] = 30
    first = MultiAgentEnvRunner(config=config).sample(num_timesteps=80)[0]
    assert first.is_done
    assert {name: len(each) for name, each in first.agent_episodes.items()} == {
        "player_0": 30,
        "player_1": 30,
    }
    for each in first.agent_episodes.values():
        assert all(0.1 < seen.max() <= 1 for seen in each.get_observations())
