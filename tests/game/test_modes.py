import pytest

from q2gym import Command
from q2gym.game.state import MatchFlag

from .course import AHEAD, CORNER, EXIT, START, arm, new_game, of_kind, play, put, stand, until

FIRE = Command(attack=True)


def duel(mode="deathmatch", **options):
    """The first player has a railgun, and the second stands in front of it."""
    game = new_game(mode=mode, players=2, **options)
    stand(game, START)
    stand(game, AHEAD, player=1)
    arm(game, "railgun")
    return game


def scores(game):
    return [player.score for player in game.players]


def test_a_frag_scores_and_its_victim_comes_back_with_a_blaster():
    game = duel()
    victim = game.players[1]
    game.give("shotgun", player=1)
    play(game, 20)
    (obituary,) = of_kind(play(game, 2, FIRE, None), "obituary")
    assert obituary.name == "player_1 was railed by player_0"
    assert (scores(game), victim.dead, len(game.entities("weapon_shotgun"))) == ([1, 0], True, 1)
    play(game, 15)
    until(game, lambda: not victim.dead, 2, None, FIRE)
    assert (victim.health, victim.inventory) == (100, {"weapon_blaster": 1})


def test_a_suicide_costs_a_frag():
    game = duel()
    game.console("kill", 1)
    assert scores(game) == [0, -1]


@pytest.mark.parametrize(
    ("teams", "flags", "expected"),
    [([0, 1], MatchFlag.NO_FRIENDLY_FIRE, [1, 0]), ([0, 0], MatchFlag.NO_FRIENDLY_FIRE, [0, 0]),
     ([0, 0], 0, [-1, 0])],
)  # fmt: skip
def test_shooting_a_teammate(teams, flags, expected):
    game = duel(teams=teams, dmflags=flags | MatchFlag.TEAMS_BY_SKIN)
    play(game, 2, FIRE, None)
    assert (scores(game), game.players[1].dead) == (expected, expected != [0, 0])


@pytest.mark.parametrize(("flags", "is_back"), [(0, False), (MatchFlag.FORCE_RESPAWN, True)])
def test_the_dead_wait_unless_they_are_forced_back(flags, is_back):
    game = duel(dmflags=flags)
    game.console("kill", 1)
    play(game, 30)
    assert game.players[1].dead != is_back


def test_the_frag_limit_ends_a_match():
    game = duel(frag_limit=1)
    assert game.exit is None
    until(game, lambda: game.exit, 3, FIRE, None)


def test_the_time_limit_ends_a_match():
    game = duel(time_limit=0.25)
    until(game, lambda: game.exit, 200)
    assert game.time == pytest.approx(15, abs=0.11)


@pytest.mark.parametrize(
    ("item", "seconds"), [("ammo_slugs", 30), ("item_armor_body", 20), ("item_quad", 60)]
)
def test_items_come_back_in_deathmatch(item, seconds):
    game = duel()
    entity = put(game, item, AHEAD)
    until(game, lambda: entity.hidden, 5)
    taken_at = game.time
    stand(game, CORNER, player=1)
    until(game, lambda: not entity.hidden, 700)
    assert game.time - taken_at == pytest.approx(seconds, abs=0.21)


@pytest.mark.parametrize(
    ("classname", "flags"),
    [("monster_soldier", 0), ("item_health", MatchFlag.NO_HEALTH),
     ("item_quad", MatchFlag.NO_POWERUPS), ("item_armor_body", MatchFlag.NO_ARMOR),
     ("ammo_cells", MatchFlag.INFINITE_AMMO)],
)  # fmt: skip
def test_what_a_match_bans_cannot_be_placed(classname, flags):
    assert put(new_game(), classname).exists
    with pytest.raises(ValueError, match="removes itself"):
        put(new_game(mode="deathmatch", dmflags=flags), classname)


@pytest.mark.parametrize(("flags", "is_barred"), [(0, True), (MatchFlag.ALLOW_EXIT, False)])
def test_the_exit_is_barred_in_deathmatch_unless_it_is_allowed(flags, is_barred):
    game = duel(dmflags=flags)
    stand(game, EXIT, z=30)
    play(game, 2)
    assert (game.exit is None) == is_barred


def test_in_coop_a_weapon_stays_for_everybody_once():
    game = new_game(mode="coop", players=2)
    put(game, "weapon_shotgun", AHEAD)
    for player in 0, 1, 0:
        stand(game, AHEAD, player=player)
        play(game, 5)
        stand(game, (START[0], 100 + 100 * player), player=player)
    assert [player.inventory["ammo_shells"] for player in game.players] == [10, 10]


def test_in_coop_the_dead_come_back_with_their_keys_and_the_level_goes_on():
    game = duel("coop")
    monster = put(game, "monster_soldier", CORNER, angle=0)
    for item in "red key", "shotgun":
        game.give(item, player=1)
    game.console("kill", 1)
    play(game, 15)
    until(game, lambda: not game.players[1].dead, 2, None, FIRE)
    assert game.players[1].inventory == {"weapon_blaster": 1, "key_red_key": 1}
    assert monster.exists


def test_gravity_sets_the_height_of_a_jump():
    def peak(gravity):
        game = new_game(gravity=gravity)
        game.step(Command(up=400))
        return max((game.step(), game.player.origin[2])[1] for _ in range(20)) - 24

    assert peak(200) == pytest.approx(4 * peak(800), rel=0.08)
