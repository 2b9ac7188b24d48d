import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector

from q2gym.envs import STATUS_FIELDS, deathmatch_v0

from .playing import assert_same, random_actions, transcript, vector_transcript

ID = "Quake2-TargetPractice-v0"
MIXED = {"observation": ("rgb", "depth", "status"), "resolution": (37, 21), "max_episode_steps": 30}
ALL = {
    "frame_stack": 3,
    "channels_first": True,
    "sticky_actions": 0.25,
    "randomise": {"gravity": (200, 900), "light": (0.5, 2), "yaw": (-20, 20)},
}


def test_a_stack_equals_gymnasiums():
    ours = gym.make(ID, frame_stack=4, **MIXED)
    theirs = gym.wrappers.FrameStackObservation(gym.make(ID, **MIXED), 4)
    actions = random_actions(ours.action_space, 80)
    assert ours.observation_space == theirs.observation_space
    assert_same(transcript(ours, actions, 0), transcript(theirs, actions, 0))


@pytest.mark.parametrize("name", ["rgb", "gray", "depth", "automap"])
def test_channels_first_has_the_same_pixels_with_the_frames_among_the_channels(name):
    options = {"observation": name, "resolution": (37, 21), "frame_stack": 2}
    first, last = (gym.make(ID, channels_first=each, **options) for each in (True, False))
    for ours, plain in zip(*(transcript(env, [1, 1, 3], 0) for env in (first, last)), strict=True):
        assert ours[0] in first.observation_space
        assert ours[0].flags.c_contiguous
        assert np.array_equal(ours[0], plain[0].transpose(0, 3, 1, 2).reshape(-1, 21, 37))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_batch_with_all_of_them_equals_single_environments(mode):
    plain = gym.make_vec(ID, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **MIXED, **ALL)
    native = gym.make_vec(ID, 3, autoreset_mode=mode, **MIXED, **ALL)
    actions, disabled = random_actions(plain.action_space, 100), mode == AutoresetMode.DISABLED
    assert_same(*(vector_transcript(envs, actions, 0, disabled) for envs in (plain, native)))


def test_each_player_of_a_match_has_its_own_stack():
    match = deathmatch_v0.parallel_env(players=2, frame_stack=2, resolution=(32, 24))
    first = match.reset(seed=0)[0]
    second = match.step({name: np.array([1, 0, 5, 0, 0, 0, 0, 0]) for name in match.agents})[0]
    for name in match.agents:
        assert np.array_equal(second[name][0], first[name][1])
        assert not np.array_equal(second[name][1], first[name][1])


def test_a_copy_keeps_its_variation_and_its_sticky_action():
    env = gym.make(ID, **MIXED, **ALL | {"frame_stack": 1, "sticky_actions": 0.8})
    transcript(env, [1] * 8, 0)
    twin = copy.deepcopy(env)
    assert_same(*([each.step(2) for _ in range(10)] for each in (env, twin)))


def test_an_action_sticks_as_often_as_it_is_asked_to():
    turns = [{"turn": degrees} for degrees in range(1, 41)]
    env = gym.make(ID, actions=turns, sticky_actions=0.25, observation="status").unwrapped
    env.reset(seed=0)
    done = [0]
    for step in range(1000):
        before = env.game.player.view_angles[1]
        env.step(step % 40)
        done.append(round(before - env.game.player.view_angles[1]) % 360)
        assert done[-1] in (step % 40 + 1, done[-2])
    assert np.mean(np.diff(done) == 0) == pytest.approx(0.25, abs=0.04)


def test_gravity_is_drawn_for_each_episode_and_decides_a_jump():
    options = {"actions": [{"up": 1}], "observation": "status"}
    envs = gym.make_vec(ID, 8, randomise={"gravity": (100, 400)}, **options)
    gravity = envs.reset(seed=0)[1]["gravity"]
    assert len(set(gravity)) == 8
    assert ((gravity >= 100) & (gravity <= 400)).all()
    speeds = [envs.step(np.zeros(8, int))[0][:, STATUS_FIELDS.index("up_speed")] for _ in range(5)]
    assert speeds[3] - speeds[4] == pytest.approx(gravity / 10, abs=1)
    assert not np.isin(envs.reset()[1]["gravity"], gravity).any()


def test_light_scales_the_picture():
    def picture(**options):
        return gym.make(ID, brightness=1, **options).reset(seed=0)[0]

    assert picture(randomise={"light": (0.5, 0.5)}) == pytest.approx(picture() / 2, abs=1)


def test_strong_monsters_take_less_and_deal_more():
    def first_hits(**options):
        env = gym.make(
            "Quake2-Skirmish-v0",
            monsters=["monster_gladiator"],
            weapons=["Railgun"],
            observation="status",
            **options,
        )
        env.reset(seed=0)
        env.unwrapped.game.player.health = 900
        fighting = [env.step(env.unwrapped.expert_action())[4]["events"] for _ in range(25)]
        waiting = [env.step(np.zeros(8, int))[4]["events"] for _ in range(150)]
        dealt = [each["damage_dealt"] for each in fighting if each["damage_dealt"]]
        return dealt[0], {each["damage_taken"] for each in fighting + waiting}

    (dealt, taken), (less, more) = first_hits(), first_hits(randomise={"monster_strength": (2, 2)})
    assert less == dealt / 2
    assert (max(taken), max(more)) == (50, 100)


def test_yaw_turns_the_start():
    env = gym.make(ID, randomise={"yaw": (0, 360)}, observation="status")
    for seed in range(3):
        yaw = env.reset(seed=seed)[1]["yaw"]
        assert env.unwrapped.game.player.view_angles[1] % 360 == pytest.approx(yaw, abs=0.02)


@pytest.mark.parametrize(
    "options",
    [
        {"frame_stack": 0},
        {"sticky_actions": 2},
        {"channels_first": "yes"},
        {"randomise": ["gravity"]},
        {"randomise": {"wind": (0, 1)}},
        {"randomise": {"light": 2}},
        {"randomise": {"light": (2, 1)}},
    ],
)
def test_a_wrong_value_is_refused(options):
    with pytest.raises(ValueError, match="must be"):
        gym.make(ID, **options)


@pytest.mark.parametrize(
    "wrap",
    [
        gym.wrappers.RecordEpisodeStatistics,
        gym.wrappers.GrayscaleObservation,
        gym.wrappers.NormalizeObservation,
        gym.wrappers.NormalizeReward,
        gym.wrappers.FlattenObservation,
        gym.wrappers.TimeAwareObservation,
        gym.wrappers.Autoreset,
        gym.wrappers.MaxAndSkipObservation,
        lambda env: gym.wrappers.StickyAction(env, 0.25),
        lambda env: gym.wrappers.ClipReward(env, -1, 1),
        lambda env: gym.wrappers.DelayObservation(env, 2),
        lambda env: gym.wrappers.AddRenderObservation(env, render_only=False),
    ],
)
def test_gymnasiums_wrappers_work(wrap):
    env = wrap(gym.make(ID, resolution=(32, 24), render_mode="rgb_array", max_episode_steps=20))
    steps = transcript(env, random_actions(env.action_space, 50), 0)
    assert all(step[0] in env.observation_space for step in steps)


@pytest.mark.parametrize(
    "wrap",
    [
        vector.GrayscaleObservation,
        vector.NormalizeObservation,
        vector.NormalizeReward,
        vector.FlattenObservation,
        vector.DictInfoToList,
        lambda envs: vector.ClipReward(envs, -1, 1),
        lambda envs: vector.DtypeObservation(envs, np.float32),
    ],
)
def test_gymnasiums_vector_wrappers_do_what_they_do_to_its_own_batch(wrap):
    options = {"resolution": (32, 24), "max_episode_steps": 20}
    native, plain = (wrap(gym.make_vec(ID, 2, each, **options)) for each in (None, "sync"))
    actions = random_actions(native.action_space, 50)
    assert_same(*(vector_transcript(envs, actions, 0) for envs in (native, plain)))


def test_gymnasium_records_a_batchs_episodes():
    envs = vector.RecordEpisodeStatistics(gym.make_vec(ID, 2, observation="status"))
    vector_transcript(envs, np.zeros((130, 2), int), 0)
    assert list(envs.length_queue) == [60] * 4
    assert list(envs.return_queue) == pytest.approx([-0.6] * 4)
