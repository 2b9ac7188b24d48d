"""The `audio` observation, and the task that needs it."""

import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest

from q2gym.envs import deathmatch_v0
from q2gym.envs.tasks import Listen
from q2gym.envs.tasks.listen import SPOTS
from q2gym.runtime.hearing import Microphone
from q2gym.runtime.senses import OBSERVATIONS

from ..envs.playing import assert_same, random_actions, transcript, vector_transcript

FIGHT, FRAME = "Quake2-DefendCenter-v0", 2205


def sounds_of(results):
    return np.concatenate([result[0] for result in results])


@pytest.mark.parametrize(
    ("options", "length"), [({}, FRAME), ({"frame_skip": 3, "audio_rate": 44_100}, 13_230)]
)
def test_its_space(options, length):
    env = gym.make(FIGHT, observation=("audio", "status"), **options)
    space = env.observation_space["audio"]
    assert (space.shape, space.dtype) == ((length, 2), np.int16)
    for result in transcript(env, random_actions(env.action_space, 10), seed=0):
        assert result[0] in env.observation_space


def test_a_bad_rate_is_named():
    with pytest.raises(ValueError, match="audio_rate must be a multiple of 10"):
        gym.make(FIGHT, observation="audio", audio_rate=11_025)


def test_it_equals_a_microphone_and_game_observe_however_often_that_is_called():
    env = gym.make(FIGHT, observation="audio")
    env.reset(seed=0)
    game, loudest = env.unwrapped.game, 0
    microphone = Microphone(game)
    microphone.listen()
    for action in random_actions(env.action_space, 60):
        samples = env.step(action)[0]
        for again in microphone.listen(), game.observe("audio"), game.observe("audio"):
            assert np.array_equal(again, samples)
        loudest = max(loudest, samples.max())
    assert loudest > 5000


def test_hearing_does_not_change_the_game():
    deaf, hearing = (gym.make(FIGHT, observation=["rays", *more]) for more in ([], ["audio"]))
    actions = random_actions(deaf.action_space, 80)
    runs = [transcript(env, actions, seed=3) for env in (deaf, hearing)]
    assert_same(*([(seen["rays"], *rest) for seen, *rest in run] for run in runs))


def test_a_step_of_several_frames_has_them_all_and_silence_after_an_ending():
    options = {"observation": "audio", "actions": [{"forward": 1, "attack": 1}], "level": "outpost"}
    one, three = (gym.make("Quake2-v0", frame_skip=skip, **options) for skip in (1, 3))
    expected = sounds_of(transcript(one, [0] * 30, seed=0))
    heard = sounds_of(transcript(three, [0] * 10, seed=0))
    assert expected.any()
    assert np.array_equal(heard, np.pad(expected, ((2 * FRAME, 0), (0, 0))))
    game = three.unwrapped.game
    game.player.health = 1
    game.spawn("target_explosion", game.player.origin, dmg=30, targetname="mine")
    game.spawn("trigger_always", target="mine")
    samples, _, terminated, _, info = three.step(0)
    played = info["events"]["step"] * FRAME
    assert terminated
    assert played < len(samples)
    assert samples[played - FRAME : played].any()
    assert not samples[played:].any()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_vector_equals_single(mode):
    options = {"observation": "audio", "frame_skip": 2, "max_episode_steps": 15}
    plain = gym.make_vec(FIGHT, 3, "sync", {"autoreset_mode": mode}, **options)
    actions = random_actions(plain.action_space, 40)
    expected = vector_transcript(plain, actions, seed=5)
    assert sounds_of(expected).any()
    envs = gym.make_vec(FIGHT, 3, threads=2, autoreset_mode=mode, **options)
    assert_same(expected, vector_transcript(envs, actions, seed=5))


def test_each_agent_of_a_match_hears_for_itself():
    match = deathmatch_v0.parallel_env(players=2, bots=2, observation="audio")
    match.reset(seed=0)
    microphones = {agent: Microphone(match.game, seat) for seat, agent in enumerate(match.agents)}
    for microphone in microphones.values():
        microphone.listen()
    differences = 0
    for action in random_actions(match.action_space("player_0"), 50):
        heard = match.step(dict.fromkeys(match.agents, action))[0]
        for agent, microphone in microphones.items():
            assert np.array_equal(heard[agent], microphone.listen())
        differences += not np.array_equal(*heard.values())
    assert differences > 25


def test_a_restore_brings_back_what_was_playing():
    env, other = (gym.make(FIGHT, observation="audio").unwrapped for _ in range(2))
    actions = random_actions(env.action_space, 80)
    last = transcript(env, actions[:40], seed=1)[-1][0]
    snapshot = env.snapshot()
    expected = [env.step(action) for action in actions[40:]]
    transcript(other, actions[:25], seed=2)
    assert last.any()
    for each in env, other:
        assert np.array_equal(each.restore(snapshot), last)
        assert np.array_equal(sounds_of(map(each.step, actions[40:])), sounds_of(expected))


def test_also_in_another_process():
    env = gym.make(FIGHT, observation="audio").unwrapped
    transcript(env, random_actions(env.action_space, 40), seed=1)
    code = (
        "import pickle, sys; env = pickle.load(sys.stdin.buffer);"
        "pickle.dump([env.step([0, 0])[0] for _ in range(30)], sys.stdout.buffer)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(env))
    expected = np.array([env.step([0, 0])[0] for _ in range(30)])
    assert expected[0].any()
    assert np.array_equal(pickle.loads(output), expected)


def test_without_it_the_mixer_is_neither_compiled_nor_loaded():
    code = (
        "import gymnasium, q2gym; from q2gym.sound import loading, mixer;"
        f"env = gymnasium.make({FIGHT!r}, observation='status'); env.reset(); env.step([0, 1]);"
        "print(mixer.record._linked, loading.load_bank.cache_info().misses)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "False",
        "0",
    ]


def by_ear(samples):
    """Turn toward the louder side, and walk when both are about as loud."""
    left, right = samples[-300:].std(axis=0) + 1e-9
    side = (right - left) / (right + left)
    turns = 1, 2, 0, 3, 4  # the actions from hard left to hard right
    return [abs(side) < 0.15, turns[np.searchsorted([-0.5, -0.06, 0.06, 0.5], side)]]


@pytest.mark.parametrize(("ears", "least", "most"), [([0, 1], 0.85, 1), ([0, 0], 0, 0.35)])
def test_listen_is_solved_by_two_ears_and_not_by_one(ears, least, most):
    env, wins, episodes = gym.make("Quake2-Listen-v0"), 0, 40
    for seed in range(episodes):
        samples, ended = env.reset(seed=seed)[0], False
        while not ended:
            samples, _, terminated, truncated, info = env.step(np.int64(by_ear(samples[:, ears])))
            ended = terminated or truncated
        wins += info["is_success"]
    assert least <= wins / episodes <= most


class Rigged(Listen):
    answer: int = 0

    def _answer(self, random):
        return SPOTS[self.answer]


def test_nothing_but_audio_gives_the_answer_away():
    def run(answer):
        env = gym.make("Quake2-v0", task=Rigged(answer=answer), observation=OBSERVATIONS)
        results = transcript(env, [[0, 4]] * 12 + [[1, 0]] * 3, seed=0)
        return [result[0].pop("audio").tobytes() for result in results], results

    runs = [run(answer) for answer in range(len(SPOTS))]
    assert len({tuple(audio) for audio, _ in runs}) == len(SPOTS)
    for _, rest in runs[1:]:
        assert_same(rest, runs[0][1])
