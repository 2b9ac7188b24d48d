import gymnasium as gym
import numpy as np
import pytest

import q2gym
from q2gym.envs import DISCRETE_ACTIONS, STATUS_FIELDS
from q2gym.mapping import Blueprint

from .playing import SMALL, episode, same

WAIT, FORWARD, ATTACK = map(DISCRETE_ACTIONS.index, ("wait", "forward", "attack"))


def hall(**options):
    plan = Blueprint("hall")
    plan.room((-64, 640), (-192, 192))
    plan.start((0, 0))
    plan.exit((576, 0))
    env = gym.make("Quake2-v0", **{"level": plan, "actions": "discrete", **SMALL, **options})
    env.reset(seed=0)
    return env


def add_up(env, action, steps):
    infos = [env.step(action)[4]["events"] for _ in range(steps)]
    return {name: sum(each[name] for each in infos) for name in infos[0]}


def test_the_default_is_a_picture_and_several_choices():
    with gym.make("Quake2-outpost-v0") as env:
        picture, info = env.reset(seed=0)
        assert (picture.shape, picture.dtype) == ((120, 160, 3), np.uint8)
        assert isinstance(env.action_space, gym.spaces.MultiDiscrete)
        assert 50 < picture.mean() < 170
        assert info["level"] == "outpost"


def test_the_exit_ends_the_episode_with_success():
    total, events, (*_, terminated, truncated, info) = episode(hall(), lambda: FORWARD, 0)
    assert (total, terminated, truncated, info["is_success"]) == (10, True, False, True)
    assert events["exit"] == events["success"] == 1
    assert episode(hall(rewards="sparse"), lambda: FORWARD, 0)[0] == 1


def test_progress_adds_up_to_the_length_of_the_way():
    total, events, _ = episode(hall(rewards="shaped"), lambda: FORWARD, 0)
    assert 500 < events["progress"] < 640
    assert total == pytest.approx(10 + 0.002 * events["progress"])


def test_death_ends_it_without_success():
    env = hall()
    env.unwrapped.game.spawn("monster_gunner", (200, 0, 25), angle=180)
    rewards = []
    while not (last := env.step(WAIT))[2]:
        rewards.append(last[1])
    assert (last[4]["events"]["death"], last[4]["is_success"]) == (1, False)
    assert sum(rewards) + last[1] == pytest.approx(-2)  # 100 health, and the death


def test_the_time_limit_truncates_with_the_true_last_frame():
    short, long = hall(max_episode_steps=5), hall()
    for _ in range(5):
        cut, going = short.step(FORWARD), long.step(FORWARD)
    assert cut[2:4] == (False, True)
    assert same(cut[0], going[0])


def test_only_the_health_that_a_living_target_loses_is_credited():
    env = hall(loadout={"Slugs": 10, "Railgun": 1})
    env.unwrapped.game.console("notarget")
    soldier = env.unwrapped.game.spawn("monster_soldier", (200, -8, 25))
    health = soldier.health
    events = add_up(env, ATTACK, 60)
    assert events["shot"] > 2
    assert (events["kill"], events["hit"], events["damage_dealt"]) == (1, 1, health)


def test_what_others_do_is_not_credited():
    env = hall()
    game = env.unwrapped.game
    game.console("notarget")
    game.spawn("monster_soldier", (400, 100, 25))
    game.spawn("target_explosion", (400, 100, 40), dmg=100, targetname="bomb")
    game.spawn("trigger_always", target="bomb")
    events = add_up(env, WAIT, 10)
    assert game.kills.found == 1
    assert events["kill"] == events["damage_dealt"] == 0


def test_a_reward_function_is_given_the_events():
    _, reward, *_, info = hall(rewards=lambda events: 3 * events["step"], frame_skip=2).step(WAIT)
    assert (reward, info["reward_terms"]) == (6, {"function": 6})


def test_frame_skip_repeats_the_action():
    skipping, plain = hall(frame_skip=3), hall()
    assert same(skipping.step(FORWARD)[0], [plain.step(FORWARD) for _ in range(3)][-1][0])


@pytest.mark.parametrize(
    ("actions", "action", "yaw", "pitch"),
    [
        ("multi_discrete", [0, 0, 4, 3, 0, 0, 0, 0], -10, 8),
        ("discrete", DISCRETE_ACTIONS.index("turn_left"), 20, 0),
        ("continuous", [0, 0, 0.2, -0.5, 0, 0, 0, 0], -9, -10),
        ([{}, {"turn": 7, "look": 1}], 1, -7, 1),
        ([[{}, {"turn": 7}], [{}, {"look": 1}]], [1, 1], -7, 1),
    ],
)
def test_actions_aim_by_their_stated_angles(actions, action, yaw, pitch):
    env = hall(actions=actions, observation="status")
    status = dict(zip(STATUS_FIELDS, env.step(action)[0], strict=True))
    assert status["pitch"] == pytest.approx(pitch, abs=0.02)
    assert env.unwrapped.game.player.view_angles[1] == pytest.approx(yaw, abs=0.02)


@pytest.mark.parametrize(
    ("actions", "action"),
    [
        ("discrete", 19),
        ("discrete", -1),
        ("discrete", 1.0),
        ("discrete", None),
        ("multi_discrete", [0] * 7),
        ("multi_discrete", [3, 0, 0, 0, 0, 0, 0, 0]),
        ("continuous", [np.nan] * 8),
        ("continuous", [2] * 8),
        ("continuous", "forward"),
    ],
)
def test_a_wrong_action_leaves_the_game_as_it_was(actions, action):
    env = hall(actions=actions).unwrapped
    before = env.game.snapshot().block
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert env.game.snapshot().block == before
    env.step(env.action_space.sample())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resolution": (0, 10)}, "width"),
        ({"resolutoin": (8, 8)}, "did you mean 'resolution'"),
        ({"observation": "colour"}, "'rgb'"),
        ({"actions": [{"jump": 1}]}, "'up'"),
        ({"actions": [[{"turn": 1}], [{"turn": 2}]]}, "more than one list"),
        ({"skill": 4}, "0 to 3"),
        ({"rewards": {"kills": 1}}, "'kill'"),
        ({"frame_skip": 0}, "frame_skip"),
        ({"loadout": {"Sword": 1}}, "unknown item"),
        ({"num_levels": 5}, "Procedural"),
        ({"bots": 1}, "mode="),
        ({"task": "json:loads"}, "Task"),
    ],
)
def test_a_wrong_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        gym.make("Quake2-outpost-v0", **options)


def test_a_wrong_level_at_reset_leaves_the_game_as_it_was():
    env = hall().unwrapped
    before = env.game.snapshot().block
    with pytest.raises(q2gym.DataNotFoundError, match="outpost"):
        env.reset(options={"level": "outpots"})
    assert env.game.snapshot().block == before


def test_reset_can_pick_a_level_for_one_episode():
    env = hall()
    assert env.reset(options={"level": "outpost"})[1]["level"] == "outpost"
    assert env.reset()[1]["level"] == "hall"


def test_stepping_before_reset_or_after_close_is_an_error():
    env = gym.make("Quake2-TargetPractice-v0").unwrapped
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.close()
    with pytest.raises(q2gym.Q2GymError, match="closed"):
        env.reset()


def test_render_shows_what_is_observed():
    env = hall(render_mode="rgb_array")
    assert same(env.step(FORWARD)[0], env.render())


def test_without_data_the_error_names_the_fix_and_the_built_in_ids(home):
    with pytest.raises(q2gym.DataNotFoundError, match=r"q2gym data fetch.*Quake2-outpost-v0"):
        gym.make("Quake2-base1-v0")


def test_the_built_in_campaign_carries_the_inventory_to_its_end():
    env = gym.make("Quake2-outpost_campaign-v0", actions="discrete", observation="status")
    env.reset(seed=0)
    game, levels = env.unwrapped.game, []
    game.give("Railgun")
    for _ in range(3):
        game.teleport(game.player, game.entities("target_changelevel")[0].origin)
        while not (last := env.step(WAIT))[4]["events"]["exit"]:
            assert game.time < 2
        levels.append((last[4]["level"], last[2], last[4]["is_success"]))
    assert levels == [
        ("refinery", False, False),
        ("citadel", False, False),
        ("citadel", True, True),
    ]
    assert "weapon_railgun" in game.player.inventory
