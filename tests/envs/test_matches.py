import gymnasium as gym
import numpy as np
import pettingzoo
import pytest
from pettingzoo import test as zoo

from q2gym.envs import DISCRETE_ACTIONS, STATE_FIELDS, coop_v0, deathmatch_v0
from q2gym.mapping import Blueprint

from .playing import SMALL, episode, random_actions, same

WAIT, FORWARD, ATTACK = map(DISCRETE_ACTIONS.index, ("wait", "forward", "attack"))
DEATHMATCH = "Quake2-Deathmatch-v0"
GAMES = pytest.mark.parametrize("game", [deathmatch_v0, coop_v0], ids=["deathmatch", "coop"])


def yard():
    plan = Blueprint("yard")
    plan.room((-320, 640), (-320, 320))
    plan.start((0, 0))
    plan.exit((576, 0))
    return plan


def firing_line(game=deathmatch_v0, **options):
    """player_0 has a railgun, and faces player_1. Any others stand aside."""
    env = game.parallel_env(level=yard(), actions="discrete", observation="status", **options)
    env.reset(seed=0)
    for player, place in zip(
        env.game.players, [(0, 0), (200, -8), (0, 200), (0, -200)], strict=False
    ):
        env.game.teleport(player, (*place, 25), (0, 0, 0))
    env.game.give("Railgun")
    env.game.console("use railgun")
    for _ in range(20):
        env.step(dict.fromkeys(env.agents, WAIT))
    return env


def shoot(env):
    return env.step(dict.fromkeys(env.agents, WAIT) | {"player_0": ATTACK})


@GAMES
@pytest.mark.filterwarnings("ignore:Action space for each agent probably should be")
def test_pettingzoos_own_tests_pass(game):
    options = {"players": 3, "bots": 1, "max_cycles": 30, "render_mode": "rgb_array", **SMALL}
    zoo.parallel_api_test(game.parallel_env(**options), num_cycles=50)
    zoo.api_test(game.env(**options), num_cycles=50)
    zoo.parallel_seed_test(lambda: game.parallel_env(**options))
    zoo.seed_test(lambda: game.env(**options))
    zoo.state_test(game.env(**options), game.parallel_env(**options))


@pytest.mark.parametrize("name", ["deathmatch", "coop"])
def test_they_are_in_pettingzoos_registry(name):
    assert pettingzoo.make("parallel", f"q2gym/{name}-v0", players=3).max_num_agents == 3
    assert isinstance(pettingzoo.make("aec", f"q2gym/{name}-v0"), pettingzoo.AECEnv)


@GAMES
@pytest.mark.parametrize("threads", [1, 3])
def test_the_vector_form_equals_separate_matches(game, threads):
    options = {"players": 2, "bots": [5, 5], "max_cycles": 150, "shared_reward": True, **SMALL}
    options |= {"teams": 2} if game is deathmatch_v0 else {}
    envs = game.vector_env(3, threads=threads, **options)
    matches = [game.parallel_env(**options) for _ in range(3)]
    pictures, paid = envs.reset(seed=7)[0], 0
    for world, match in enumerate(matches):
        assert same(pictures[world], np.array([*match.reset(seed=7 + world)[0].values()]))
    for actions in random_actions(envs.action_space, 200):
        *arrays, info = envs.step(actions)
        for world, match in enumerate(matches):
            if not match.agents:
                assert same(arrays[0][world], np.array([*match.reset()[0].values()]))
                continue
            *dicts, infos = match.step(dict(zip(match.agents, actions[world], strict=True)))
            for array, by_agent in zip(arrays, dicts, strict=True):
                assert same(array[world], np.array([*by_agent.values()]))
            assert same(envs.state()[world], match.state())
            assert info["obituaries"][world] == infos["player_0"]["obituaries"]
            assert info.get("scoreboard", [None] * 3)[world] == match.scoreboard
        paid += np.abs(arrays[1]).sum()
    assert paid > 0


def test_a_frag_is_reported_and_the_victim_comes_back():
    env = firing_line()
    _, rewards, terminated, _, infos = shoot(env)
    assert rewards == {"player_0": pytest.approx(2), "player_1": pytest.approx(-2)}
    assert (infos["player_0"]["frags"], infos["player_1"]["deaths"]) == (1, 1)
    assert infos["player_1"]["obituaries"] == ("player_1 was railed by player_0",)
    assert not any(terminated.values())
    for _ in range(13):
        infos = env.step(dict.fromkeys(env.agents, WAIT))[4]
    assert env.game.players[1].health == 100
    assert infos["player_1"]["obituaries"] == ()


def test_the_frag_limit_ends_the_match_for_all_with_a_scoreboard():
    env = firing_line(frag_limit=1)
    *_, terminated, truncated, infos = shoot(env)
    assert all(terminated.values())
    assert not any(truncated.values())
    assert env.agents == []
    assert [info["is_success"] for info in infos.values()] == [True, False]
    assert infos["player_1"]["scoreboard"][0] == {
        "name": "player_0", "slot": 0, "skill": None, "team": None, "frags": 1, "kills": 1,
        "deaths": 0, "damage": 100, "shots": 1, "hits": 1,
    }  # fmt: skip
    with pytest.raises(gym.error.ResetNeeded):
        env.step({})


def test_the_time_limit_truncates_and_a_draw_has_no_winner():
    env = deathmatch_v0.parallel_env(time_limit=0.01, frame_skip=2, actions="discrete", **SMALL)
    env.reset(seed=0)
    steps = [env.step(dict.fromkeys(env.agents, WAIT)) for _ in range(3)]
    assert [step[3]["player_0"] for step in steps] == [False, False, True]
    assert not any(info["is_success"] for info in steps[-1][4].values())


@pytest.mark.parametrize(("game", "teams"), [(deathmatch_v0, [0, 0, 1]), (coop_v0, 0)])
def test_friendly_fire_is_off_unless_asked_for(game, teams):
    safe = firing_line(game, players=3, teams=teams)
    shoot(safe)
    assert safe.game.players[1].health == 100
    rough = firing_line(game, players=3, teams=teams, friendly_fire=True)
    assert shoot(rough)[1]["player_0"] == 0
    assert rough.game.players[1].dead


def test_a_shared_reward_is_the_teams_mean():
    rewards = shoot(firing_line(players=4, teams=2, shared_reward=True, rewards={"frag": 1}))[1]
    assert list(rewards.values()) == [0.5, 0, 0.5, 0]


def test_one_players_exit_wins_coop_for_all():
    env = firing_line(coop_v0)
    while env.agents:
        _, rewards, terminated, _, infos = env.step({"player_0": WAIT, "player_1": FORWARD})
    assert all(terminated.values())
    assert all(info["is_success"] for info in infos.values())
    assert rewards == {"player_0": 10, "player_1": 10}


@GAMES
def test_sixteen_players_all_start_alive(game):
    envs = game.vector_env(8, players=16, observation="status")
    envs.reset(seed=0)
    health = envs.state().reshape(8, 16, -1)[..., STATE_FIELDS.index("health")]
    assert (health == 100).all()


def test_each_world_takes_its_level_and_slots_and_keeps_them():
    envs = deathmatch_v0.vector_env(2, players=2, bots=1, max_cycles=2, **SMALL)
    slots = [["agent", 5, "empty"], ["empty", "agent", 1]]
    envs.reset(seed=0, options={"level": ["arena", "spire"], "slots": slots})
    for action in random_actions(envs.action_space, 5):
        pictures, *_, info = envs.step(action)
    assert info["level"].tolist() == ["arena", "spire"]
    assert info["is_agent"].tolist() == [[True, False], [False, True]]
    assert same(pictures.any(axis=(2, 3, 4)), info["is_agent"])
    names = [sorted(row["name"] for row in board) for board in info["scoreboard"]]
    assert names == [["bot_1", "player_0"], ["bot_2", "player_1"]]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"player_0": 1}, "no action for player_1"),
        ({"player_0": 1, "player_1": 1, "player_2": 1}, "unknown agent 'player_2'"),
        ({"player_0": 1, "player_1": 99}, "player_1: the action"),
        ([1, 1], "dict"),
    ],
)
def test_a_wrong_step_leaves_the_match_as_it_was(actions, message):
    env = firing_line()
    before = env.game.snapshot().block
    with pytest.raises(ValueError, match=message):
        env.step(actions)
    assert env.game.snapshot().block == before


@pytest.mark.parametrize("slots", [["agent"] * 3, ["agent"], ["empty"] * 3, ["agent", 6, 1]])
def test_wrong_slots_leave_the_match_as_it_was(slots):
    env = firing_line(bots=1)
    before = env.game.snapshot().block
    with pytest.raises(ValueError, match=r"slots|skill"):
        env.reset(options={"slots": slots})
    assert env.game.snapshot().block == before


@pytest.mark.parametrize("options", [{"players": 17}, {"players": 10, "bots": 7}])
def test_too_many_players_are_refused(options):
    with pytest.raises(ValueError, match="16"):
        deathmatch_v0.parallel_env(**options)


def test_one_agent_against_bots_outlives_its_deaths():
    env = gym.make(DEATHMATCH, observation="status", actions="discrete", bot_skill=5)
    _, events, (*_, terminated, truncated, _) = episode(env, lambda: WAIT, seed=0)
    assert events["death"] > 1
    assert (terminated, truncated) == (False, True)


def test_one_agent_succeeds_while_it_alone_leads_the_bots():
    options = {"observation": "status", "bots": [1, 1], "max_episode_steps": 600}
    env, envs = gym.make(DEATHMATCH, **options), gym.make_vec(DEATHMATCH, 1, **options)
    env.reset(seed=0), envs.reset(seed=0)
    leads = set()
    for _ in range(600):
        action = env.unwrapped.expert_action()
        info, infos = env.step(action)[-1], envs.step(action[None])[-1]
        own, *others = (player.score for player in env.unwrapped.game.players)
        assert info["is_success"] == infos["is_success"][0] == (own > max(others))
        leads.add(info["is_success"])
    assert leads == {False, True}


def test_an_agent_with_no_rival_wins_nothing():
    env = gym.make(DEATHMATCH, observation="status", bots=0)
    env.reset(seed=0)
    assert not env.step(env.action_space.sample())[-1]["is_success"]
