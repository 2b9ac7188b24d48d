from functools import cache

import gymnasium as gym
import numpy as np
import pytest

from q2gym import Game
from q2gym.bots import building
from q2gym.runtime import routes

from . import courses
from .courses import advised_steps, steps_to_exit

GAITS = {
    "stairs": "walk",
    "cliff": "drop",
    "ledge": "jump",
    "moat": "jump",
    "crawlway": "crouch",
    "sump": "swim",
    "ladder": "climb",
    "lift": "ride",
    "pad": "fly",
    "teleporter": "teleport",
}
DOORS = "two_rooms", "locked_door", "button_door", "guarded_door", "hidden_door"


@cache
def course(name):
    return getattr(courses, name)()


def way_out(game):
    [exit] = game.entities("target_changelevel")
    return game.route(game.player.origin, (*courses.END, exit.origin[2]))


@pytest.mark.parametrize(("name", "gait"), GAITS.items())
def test_a_route_takes_the_only_way_that_there_is(name, gait):
    route = way_out(Game(course(name)))
    assert gait in route.gaits
    assert len(route.points) == len(route.gaits) + 1
    assert np.abs(route.points[[0, -1], :2] - [courses.START, courses.END]).max() < 32


@pytest.mark.parametrize("name", [*GAITS, *DOORS])
def test_a_bot_finds_its_way_out(name):
    game = Game(course(name), players=0, bots=[5])
    assert steps_to_exit(game, limit=250) is not None
    assert game.player.health == 100 or name == "guarded_door"


@pytest.mark.parametrize("actions", ["multi_discrete", "discrete"])
@pytest.mark.parametrize("name", [*GAITS, *DOORS])
def test_the_expert_finds_its_way_out_with_keys_alone(name, actions):
    with gym.make("Quake2-v0", level=course(name), actions=actions, observation="status") as env:
        *_, last = advised_steps(env, limit=400)
    assert last["is_success"]


def test_over_open_floor_the_distance_is_nearly_that_of_a_straight_line():
    route = Game(courses.finished(courses.hall())).route((64, 64, 24), (576, 192, 24))
    assert route.distance == pytest.approx(np.hypot(512, 128), rel=0.1)


def test_there_is_no_route_up_a_cliff():
    game = Game(course("cliff"))
    assert game.route((512, 128, 24), game.player.origin) is None


def test_a_bot_goes_round_lava_rather_than_over_it():
    plan = courses.hall()
    plan.pool((256, 512), (96, 256), liquid="lava")
    game = Game(courses.finished(plan), players=0, bots=[1])
    assert set(way_out(game).gaits) == {"walk"}
    assert steps_to_exit(game) is not None
    assert game.player.health == 100


def test_a_bot_that_waits_for_a_lift_lets_it_come_down():
    game = Game(course("lift"), players=0, bots=[5])
    while game.player.origin[2] < 150:
        game.step()
    game.teleport(game.player, (367, 128, 25))
    assert steps_to_exit(game, limit=120) is not None
    assert game.player.health == 100


def test_progress_is_smooth_and_adds_up_to_the_way_by_the_key():
    with gym.make(
        "Quake2-v0", level=course("locked_door"), rewards="shaped", observation="status"
    ) as env:
        infos = list(advised_steps(env))
    gains = np.array([info["events"]["progress"] for info in infos])
    by_the_key = np.hypot(64, 320) + np.hypot(128, 320) + 448
    assert gains.sum() == pytest.approx(by_the_key, rel=0.15)
    assert np.sort(np.abs(gains))[-2] < 45  # a step is 30 units
    assert gains.max() < 110  # the key is taken from an arm's length, which saves that twice
    assert all(
        each["reward_terms"]["progress"] == 0.002 * each["events"]["progress"] for each in infos
    )


def test_progress_is_given_back_on_the_way_back():
    actions = [{"forward": 1}, {"forward": -1}, {}]
    with gym.make(
        "Quake2-v0", level=course("stairs"), actions=actions, rewards={"progress": 1},
        observation="status",
    ) as env:  # fmt: skip
        env.reset(seed=0)
        for key in 0, 1:
            before = env.unwrapped.game.player.origin[0]
            gain = sum(env.step(each)[1] for each in [key] * 6 + [2] * 6)
            assert gain == pytest.approx(env.unwrapped.game.player.origin[0] - before, rel=0.1)
            assert abs(gain) > 100


def test_a_graph_that_outgrows_its_arrays_comes_out_the_same(monkeypatch):
    graphs = []

    def afresh(label, key, build):
        graphs.append(build())
        return graphs[-1]

    monkeypatch.setattr(routes, "prepared", afresh)
    for capacity in building.FIRST_CAPACITY, 8:
        monkeypatch.setattr(building, "FIRST_CAPACITY", capacity)
        plan = courses.lift()
        plan.title = f"capacity {capacity}"  # or the second would be the first, still loaded
        way_out(Game(plan))
    roomy, grown = graphs
    assert all(np.array_equal(roomy[name], grown[name]) for name in roomy)
