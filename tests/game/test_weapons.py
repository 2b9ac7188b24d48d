import pytest

from q2gym import Command

from .course import AHEAD, START, aiming_at, arm, new_game, of_kind, play, put, stand, until

FIRE = Command(attack=True)
SURPRISE = 2  # multiplies the damage to a monster that has no enemy
# The ammo, how much one pull of the trigger takes, and the damage of one hit.
WEAPONS = {
    "blaster": (None, 0, {10}),
    "shotgun": ("shells", 1, {4}),
    "super shotgun": ("shells", 2, {6}),
    "machinegun": ("bullets", 1, {8}),
    "chaingun": ("bullets", 9, {8}),
    "grenade launcher": ("grenades", 1, range(100, 121)),  # only by its blast
    "rocket launcher": ("rockets", 1, range(100, 121)),
    "hyperblaster": ("cells", 1, {20}),
    "railgun": ("slugs", 1, {150}),
    "bfg10k": ("cells", 50, {10}),  # its lasers come first
}


def target(game, place=(320, START[1])):
    """It ignores the player, and so the first direct hit surprises it."""
    game.console("notarget")
    monster = put(game, "monster_tank", place)
    monster.health = 100_000
    return monster


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon_spends_its_ammo_and_does_its_damage(game, weapon):
    ammo, spent, damages = WEAPONS[weapon]
    monster = target(game)
    arm(game, weapon)
    before, trigger = game.player.inventory, aiming_at(game, monster)
    events = play(game, 9 if weapon == "bfg10k" else 1, trigger) + play(game, 30)
    hits = of_kind(events, "hit", victim=monster.slot, attacker=game.player.slot)
    assert hits[0].amount / (1 if weapon == "grenade launcher" else SURPRISE) in damages
    assert monster.health == 100_000 - sum(hit.amount for hit in hits)
    after = game.player.inventory
    used = {name: before[name] - after[name] for name in before if before[name] != after[name]}
    assert used == ({f"ammo_{ammo}": spent} if ammo else {})


@pytest.mark.parametrize(
    ("weapon", "shots"),
    [("shotgun", 9), ("super shotgun", 9), ("machinegun", 100), ("rocket launcher", 12),
     ("hyperblaster", 100), ("railgun", 7)],
)  # fmt: skip
def test_rates_of_fire_over_ten_seconds(game, weapon, shots):
    ammo, spent, _ = WEAPONS[weapon]
    arm(game, weapon)
    before = game.player.inventory[f"ammo_{ammo}"]
    play(game, 100, FIRE)
    assert (before - game.player.inventory[f"ammo_{ammo}"]) / spent == shots


def test_a_grenade_that_is_held_too_long_goes_off_in_the_hand(game):
    arm(game, "grenades")
    events = until(game, lambda: game.player.health < 100, 50, FIRE)
    assert of_kind(events, "hit")[0].weapon == "held_grenade"


def test_an_empty_weapon_gives_way_to_another():
    game = new_game(loadout={"Railgun": 1, "Slugs": 1})
    until(game, lambda: game.player.weapon == "weapon_blaster", 40, FIRE)
    assert "ammo_slugs" not in game.player.inventory


def test_a_slug_goes_through_bodies(game):
    near, far = target(game), put(game, "monster_tank", AHEAD)
    arm(game, "railgun")
    assert [hit.victim for hit in of_kind(play(game, 2, FIRE), "hit")] == [near.slot, far.slot]


def test_quad_damage_lasts_thirty_seconds(game):
    target(game)
    arm(game, "railgun")
    game.give("quad damage")
    game.console("use quad damage")
    for wait, damage in (280, 4 * 150 * SURPRISE), (20, 150):
        play(game, wait)
        assert of_kind(play(game, 2, FIRE), "hit")[0].amount == damage


def test_a_rocket_jump_hurts_and_goes_far_higher_than_a_jump(game):
    arm(game, "rocket launcher")
    peaks = []
    for attack in False, True:
        stand(game, AHEAD)
        play(game, 5, Command(pitch=89))
        game.step(Command(up=400, attack=attack))
        peaks.append(max((game.step(), game.player.origin[2])[1] for _ in range(20)) - 24)
    assert peaks[0] == pytest.approx(45, abs=3)
    assert peaks[1] > 200
    assert game.player.health < 60


@pytest.mark.parametrize(
    ("armor", "lost"), [(None, 100), ("jacket armor", 75), ("combat armor", 50), ("body armor", 20)]
)
def test_armor_takes_its_share_until_it_is_used_up(armor, lost):
    game = new_game(mode="deathmatch", players=2)
    stand(game, START)
    stand(game, AHEAD, player=1)
    arm(game, "railgun")
    game.players[1].health = 500
    if armor:
        game.give(armor, player=1)
    play(game, 2, FIRE, None)
    assert game.players[1].health == 500 - lost
