import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from q2gym import Command, Game
from q2gym.mapping import Blueprint
from scripts.evaluate_bots import paths, stuck_steps

from .courses import steps_to_exit

BEYOND_THE_WALL = (900, 100, 25), (1100, 400, 25)


@cache
def cells():
    """Two rooms with no way between them, and so no sight or sound."""
    plan = Blueprint("cells")
    plan.room((0, 640), (0, 512))
    plan.room((768, 1280), (0, 512))
    plan.deathmatch_start((96, 96))
    plan.deathmatch_start((544, 416))
    return plan


def duel(skill, rival_at, bot_at=(320, 256, 25), facing=0):
    game = Game(cells(), mode="deathmatch", bots=[skill])
    rival, bot = game.players
    game.teleport(rival, rival_at)
    game.teleport(bot, bot_at, (0, facing, 0))
    return game, rival, bot


def course_of(game, bot, command=None, steps=60):
    poses = []
    for _ in range(steps):
        game.step(command)
        poses.append((bot.origin, bot.view_angles))
    return poses


def test_a_bot_knows_nothing_of_a_rival_that_it_can_neither_see_nor_hear():
    one, other = (duel(5, place) for place in BEYOND_THE_WALL)
    still = course_of(one[0], one[2])
    assert still == course_of(other[0], other[2], Command(forward=400, attack=True))
    assert len(set(still)) > 30


def test_a_bot_hears_a_shot_behind_it_but_not_a_rival_who_keeps_still():
    def glances(place, command):
        game, _, bot = duel(5, place, bot_at=(400, 256, 25))
        return course_of(game, bot, command, steps=2)

    def ready(place):
        game, rival, bot = duel(5, BEYOND_THE_WALL[0])
        course_of(game, bot, steps=10)  # until the blaster is raised
        game.teleport(rival, place, (0, 180, 0))
        game.teleport(bot, (400, 256, 25), (0, 0, 0))
        return game, bot

    behind = 60, 256, 25
    assert glances(behind, None) == glances(BEYOND_THE_WALL[0], None)
    (near, listener), (far, other) = ready(behind), ready(BEYOND_THE_WALL[0])
    shot = Command(attack=True)
    assert course_of(near, listener, shot, steps=6) != course_of(far, other, shot, steps=6)


def test_a_better_bot_kills_a_rival_in_view_sooner():
    def steps(skill):
        game, rival, _ = duel(skill, (560, 256, 25), bot_at=(200, 256, 25))
        return next(step for step in range(2000) if game.step() or rival.health <= 0)

    assert steps(5) < steps(1)


def test_a_bot_spares_its_own_team():
    game = Game(cells(), mode="deathmatch", players=0, bots=[5, 5], teams=[0, 0])
    for _ in range(200):
        game.step()
        assert [each.health for each in game.players] == [100, 100]


@pytest.mark.parametrize("level", ["arena", "foundry", "spire"])
def test_in_a_match_every_bot_frags_and_none_is_stuck(level):
    game = Game(level, mode="deathmatch", players=0, bots=4)
    assert max(stuck_steps(each).mean() for each in paths(game, seed=0, minutes=4)) < 0.03
    assert min(each.score for each in game.players) > 4


def test_standing_and_dithering_count_as_stuck_but_running_and_being_dead_do_not():
    steps = np.arange(200)[:, None] * np.array([1.0, 0, 0])
    assert stuck_steps(steps * 0).all()
    assert stuck_steps(100 * np.sin(steps / 3)).all()
    assert not stuck_steps(steps * 30).any()
    assert not stuck_steps(steps * np.nan).any()


@pytest.mark.parametrize("skill", [2, 3, 4, 5])
def test_each_skill_outscores_the_one_below(skill):
    game = Game("arena", mode="deathmatch", players=0, bots=[skill - 1, skill])
    for _ in range(9000):
        game.step()
    worse, better = (each.score for each in game.players)
    assert better > worse


@pytest.mark.parametrize("level", ["outpost", "refinery", "citadel"])
def test_bots_in_coop_reach_the_exit(level):
    assert steps_to_exit(Game(level, mode="coop", players=0, bots=[5, 5]), 3000) is not None


MATCH = """
import q2gym
game = q2gym.Game("arena", mode="deathmatch", players=0, bots=[1, 3, 5], seed=7)
for _ in range(600):
    game.step()
result = repr([(each.origin, each.score) for each in game.players])
"""


def test_a_seed_gives_the_same_match_in_another_process_and_another_seed_does_not():
    same, other = {}, {}
    exec(MATCH, same)
    exec(MATCH.replace("seed=7", "seed=8"), other)
    command = [sys.executable, "-c", MATCH + "print(result)"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.strip() == same["result"] != other["result"]


def test_a_snapshot_holds_what_the_bots_have_in_mind():
    game = Game("arena", mode="deathmatch", players=0, bots=3)
    for _ in range(100):
        game.step()
    snapshot, ends = game.snapshot(), []
    for _ in range(2):
        game.restore(snapshot)
        for _ in range(200):
            game.step()
        ends.append([(each.origin, each.health) for each in game.players])
    assert ends[0] == ends[1]
