import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from q2gym import FormatError, learning
from q2gym.runtime.senses import OBSERVATIONS

torch = pytest.importorskip("torch", reason="it needs the train extra")
safetensors = pytest.importorskip("safetensors.torch", reason="it needs the train extra")

ID = "Quake2-TargetPractice-v0"
SAMPLE = Path(__file__).with_name("checkpoint-1.safetensors")


def new_agent(envs, **design):
    spaces = envs.single_observation_space, envs.single_action_space
    return learning.Agent.for_spaces(*spaces, width=16, **design)


@pytest.mark.parametrize("actions", ["discrete", "multi_discrete", "continuous", "raw"])
@pytest.mark.parametrize("observation", ["rgb", "status", OBSERVATIONS])
def test_it_plays_any_observation_with_any_action_set(observation, actions):
    envs = gym.make_vec(ID, 3, observation=observation, actions=actions, resolution=(33, 21))
    agent, observations = new_agent(envs, recurrent=True), envs.reset(seed=0)[0]
    assert learning.AgentPolicy(agent).act(observations) in envs.action_space
    advice = envs.expert_actions()
    assert agent.to_actions(agent.to_samples(advice)) == pytest.approx(advice, abs=1e-4)


def test_a_sequence_gives_what_its_steps_do_and_a_start_wipes_the_memory():
    envs = gym.make_vec(ID, 2, observation="status")
    agent, steps = new_agent(envs, recurrent=True), 100 * torch.rand(3, 2, 33)
    starts, memory = torch.tensor([[1, 1], [0, 0], [0, 1]]).bool(), agent.blank_memory(2)
    at_once = agent(agent.tensors(steps.flatten(0, 1)), starts.flatten(), memory)[1]
    for step, start in zip(steps, starts, strict=True):
        _, values, memory = agent(agent.tensors(step), start, memory)
    afresh = agent(agent.tensors(steps[-1]), starts[0], memory)[1]
    assert torch.allclose(at_once[-2:], values, atol=1e-6)
    assert torch.isclose(afresh, values, atol=1e-6).tolist() == [False, True]


def test_the_sample_checkpoint_still_wins():
    checkpoint = learning.Checkpoint.load(SAMPLE)
    policy = learning.AgentPolicy(checkpoint.agent)
    scores = learning.evaluate(checkpoint.id, policy, episodes=20, **checkpoint.options)
    assert scores.successes.mean() >= 0.9


def test_other_observations_than_it_knows_are_refused():
    policy = learning.AgentPolicy(learning.Checkpoint.load(SAMPLE).agent)
    with pytest.raises(ValueError, match="entities"):
        policy(np.zeros((120, 160, 3), np.uint8))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"id": "os:Env-v0"}, "code"),
        ({"options": {"task": "os:system"}}, "code"),
        ({"options": 3}, "not a whole"),
        ({"design": {"width": 10**6}}, "not a whole"),
    ],
)
def test_a_faulty_header_is_refused_by_name(tmp_path, change, message):
    with safetensors.safe_open(SAMPLE, "pt") as file:
        header = json.loads(file.metadata()["q2gym"])
    header |= change | {"design": header["design"] | change.get("design", {})}
    path = tmp_path / "faulty.safetensors"
    safetensors.save_file(safetensors.load_file(SAMPLE), path, {"q2gym": json.dumps(header)})
    with pytest.raises(FormatError, match=f"faulty.safetensors: .*{message}"):
        learning.Checkpoint.load(path)


@pytest.mark.parametrize("length", [0, 5, 100, -1])
def test_a_cut_file_is_refused_by_name(tmp_path, length):
    (path := tmp_path / "cut.safetensors").write_bytes(SAMPLE.read_bytes()[:length])
    with pytest.raises(FormatError, match=r"cut\.safetensors"):
        learning.Checkpoint.load(path)
