import gymnasium as gym
import numpy as np
import pytest

from q2gym.envs import Task, register_task
from q2gym.envs.tasks import SUITE
from q2gym.learning import evaluate
from q2gym.mapping import Blueprint

from .playing import episode

IDS = [f"Quake2-{task.__name__}-v0" for task in SUITE]


class Dash(Task):
    distance: float = 200

    time_limit = 3
    actions = [{}, {"forward": 1}]
    rewards = {"progress": 0.01, "success": 1}
    update_period = 1

    def level(self):
        plan = Blueprint("track")
        plan.room((-64, 1024), (-128, 128))
        plan.start((0, 0))
        return plan

    def update(self, game, random):
        game.spawn("item_armor_shard", (random.uniform(900, 1000), 0, 24))

    def progress(self, now):
        return now.origin[:, 0] - now.start[:, 0]

    def succeeded(self, now):
        return self.progress(now) > self.distance


@pytest.fixture
def dash():
    register_task("Dash-v0", Dash, observation="status")
    yield "Dash-v0"
    del gym.registry["Dash-v0"]


@pytest.mark.parametrize("id", IDS)
def test_the_script_succeeds_and_random_play_scores_far_lower(id):
    scripted = evaluate(id, "expert", episodes=12, observation="status")
    random = evaluate(id, "random", episodes=12, observation="status")
    assert scripted.successes.mean() >= 0.75
    assert scripted.successes.mean() - random.successes.mean() >= 0.5
    assert scripted.returns.mean() > random.returns.mean()


@pytest.mark.parametrize("id", IDS)
def test_starts_differ_between_seeds(id):
    envs = gym.make_vec(id, 4, resolution=(32, 24))
    assert len({picture.tobytes() for picture in envs.reset(seed=0)[0]}) == 4


def test_a_users_task_pays_and_ends_as_it_says(dash):
    total, events, (*_, terminated, _, info) = episode(gym.make(dash), lambda: 1, seed=0)
    assert terminated
    assert info["is_success"]
    assert 200 < events["progress"] <= 230
    assert total == pytest.approx(1 + 0.01 * events["progress"])
    assert episode(gym.make(dash, rewards="sparse"), lambda: 1, seed=0)[0] == 1


def test_its_fields_are_arguments(dash):
    assert episode(gym.make(dash, distance=500), lambda: 1, seed=0)[1]["progress"] > 500
    with pytest.raises(ValueError, match="did you mean 'distance'"):
        gym.make(dash, distanse=500)


@pytest.mark.parametrize(("frame_skip", "updates"), [(1, 2), (3, 8)])
def test_it_is_updated_once_in_each_period_of_game_time(dash, frame_skip, updates):
    env = gym.make(dash, frame_skip=frame_skip)
    assert episode(env, lambda: 0, seed=0)[2][3]
    assert len(env.unwrapped.game.entities("item_*")) == updates


def test_it_runs_batched(dash):
    envs = gym.make_vec(dash, 2)
    envs.reset(seed=0)
    wins = sum(envs.step(np.array([0, 1]))[4]["is_success"] for _ in range(20))
    assert wins.tolist() == [0, 2]


def test_skirmish_has_the_chosen_monsters_and_weapons():
    env = gym.make("Quake2-Skirmish-v0", monsters=["monster_tank"] * 2, weapons=["Railgun"])
    env.reset(seed=0)
    game = env.unwrapped.game
    assert [each.classname for each in game.entities("monster_*")] == ["monster_tank"] * 2
    assert game.player.weapon == "weapon_railgun"
    with pytest.raises(ValueError, match="monster"):
        gym.make("Quake2-Skirmish-v0", monsters=["tank"])
