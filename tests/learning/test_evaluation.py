import json

import gymnasium as gym
import numpy as np
import pytest
from click.testing import CliRunner

from q2gym.cli import main
from q2gym.learning import evaluate
from tests.envs.playing import episode

ID, BLIND = "Quake2-TargetPractice-v0", {"observation": "status"}


def strafe_and_shoot(status):
    return 3 if status[5] < -100 else 1


class Batched:
    def act(self, statuses, starts):
        return np.array(list(map(strafe_and_shoot, statuses)))


def test_episode_i_is_the_single_environments_on_seed_a_million_plus_i():
    scores, env = evaluate(ID, "expert", episodes=30, **BLIND), gym.make(ID, **BLIND)
    for number in 0, 7, 29:
        total, events, last = episode(env, env.unwrapped.expert_action, 1_000_000 + number)
        assert scores.returns[number] == pytest.approx(total)
        assert scores.successes[number] == last[4]["is_success"]
        assert {name: counts[number] for name, counts in scores.events.items()} == events


def test_a_function_scores_as_its_batched_form_does():
    alone, together = (evaluate(ID, p, episodes=30, **BLIND) for p in (strafe_and_shoot, Batched()))
    assert alone.as_dict() == together.as_dict()
    assert len(set(alone.returns)) > 2


def test_a_policy_is_reset_before_each_episode():
    calls = []

    def policy(status):
        calls.append("step")
        return 0

    policy.reset = lambda: calls.append("reset")
    evaluate(ID, policy, episodes=2, max_episode_steps=2, **BLIND)
    assert calls == ["reset", "step", "step"] * 2


def test_the_fingerprint_follows_the_settings_and_not_the_policy_or_the_threads():
    def fingerprint(policy="random", episodes=1, **options):
        return evaluate(ID, policy, episodes=episodes, **BLIND, **options).fingerprint

    assert fingerprint() == fingerprint("expert", threads=1, skill=1)
    others = [{"skill": 2}, {"max_episode_steps": 5}, {"episodes": 2}, {"rewards": "sparse"}]
    assert len({fingerprint(), *(fingerprint(**each) for each in others)}) == 5


def test_the_command_prints_and_stores_the_scores(tmp_path):
    arguments = ["eval", "expert", ID, "--episodes", "3", "--set", "observation=status"]
    result = CliRunner().invoke(main, [*arguments, "--json", str(tmp_path / "scores.json")])
    assert "success 100%" in result.output
    assert json.loads((tmp_path / "scores.json").read_text())["successes"] == [True] * 3


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["random"], "name an environment"), (["lost.safetensors"], "checkpoint that exists")],
)
def test_the_command_says_what_is_missing(arguments, advice):
    result = CliRunner().invoke(main, ["eval", *arguments])
    assert result.exit_code != 0
    assert advice in result.output
