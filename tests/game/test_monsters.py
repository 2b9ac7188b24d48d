import pytest

from q2gym import Command, Label
from q2gym.game.catalogue import import_game
from q2gym.game.classes import CLASSES

from .course import (
    AHEAD,
    CORNER,
    POOLS,
    START,
    aiming_at,
    arm,
    new_game,
    of_kind,
    play,
    put,
    stand,
    until,
)

HEALTH = {
    "berserk": 240, "boss2": 2000, "brain": 300, "chick": 175, "flipper": 50, "floater": 200,
    "flyer": 50, "gladiator": 400, "gunner": 175, "hover": 240, "infantry": 100, "jorg": 3000,
    "medic": 300, "mutant": 300, "parasite": 175, "soldier": 30, "soldier_light": 20,
    "soldier_ss": 40, "supertank": 1500, "tank": 750, "tank_commander": 1000,
}  # fmt: skip


def meet(game, kind):
    game.player.health = 100_000
    if kind != "flipper":
        return put(game, f"monster_{kind}")
    x, y = POOLS["water"]
    stand(game, (x - 70, y), z=-90)
    return put(game, "monster_flipper", (x + 60, y), z=-90)


def shoot_dead(game, monster):
    events = []
    while not of_kind(events, "kill", victim=monster.slot):
        assert game.time < 100, f"{monster} will not die"
        events += play(game, 1, aiming_at(game, monster))
    return events


def test_every_monster_is_listed_here():
    import_game()
    hostile = (each for each in CLASSES.values() if each.species and not each.species.friendly)
    assert {each.name for each in hostile} == {f"monster_{kind}" for kind in HEALTH}


@pytest.mark.parametrize("kind", HEALTH)
def test_a_monster_sees_attacks_and_dies(game, kind):
    arm(game, "railgun")
    monster = meet(game, kind)
    assert (monster.health, monster.state, game.kills) == (HEALTH[kind], "idle", (0, 1))
    until(game, lambda: monster.enemy == game.player, 20)
    until(game, lambda: of_kind(game.events, "hit", attacker=monster.slot, victim=1), 200)
    (kill,) = of_kind(shoot_dead(game, monster), "kill")
    assert (kill.victim_class, kill.attacker, kill.weapon) == (f"monster_{kind}", 1, "railgun")
    assert game.kills.found == 1


def test_the_makron_leaves_jorgs_wreck(game):
    jorg = meet(game, "jorg")
    jorg.health = 1
    shoot_dead(game, jorg)
    until(game, lambda: game.kills == (1, 2), 80)
    (makron,) = (each for each in game.entities() if each.is_monster and not each.dead)
    assert (makron.classname, makron.health) == ("noclass", 3000)
    game.step(aiming_at(game, makron, attack=False))
    assert Label.MAKRON in game.render((160, 120), kind="labels")
    until(game, lambda: of_kind(game.events, "hit", attacker=makron.slot, victim=1), 200)


@pytest.mark.parametrize(("spawnflags", "wakes"), [(0, True), (1, False)])
def test_a_shot_behind_a_wall_wakes_a_monster_unless_it_lies_in_ambush(game, spawnflags, wakes):
    monster = put(game, "monster_soldier", (448, 1100), angle=90, spawnflags=spawnflags)
    stand(game, (448, 600), yaw=270)
    play(game, 20)
    assert monster.state == "idle"
    play(game, 10, Command(attack=True))
    assert (monster.state != "idle") == wakes


def test_a_monster_does_not_see_behind_itself(game):
    monster = put(game, "monster_soldier", (800, START[1]), angle=0)
    play(game, 50)
    assert monster.enemy is None


def test_a_monster_walks_its_path(game):
    game.console("notarget")
    put(game, "path_corner", (600, 200), targetname="a", target="b")
    put(game, "path_corner", (600, 500), targetname="b", target="a")
    monster = put(game, "monster_infantry", target="a")
    for y in 200, 500, 200:
        until(game, lambda y=y: abs(monster.origin[1] - y) < 40, 150)
    assert monster.state == "patrolling"


def test_monsters_of_different_classes_fight_over_a_stray_shot(game):
    game.player.health = 100_000
    shooter, shield = put(game, "monster_gunner", (600, START[1])), put(game, "monster_berserk")
    until(game, lambda: shield.enemy == shooter, 400)


def test_a_medic_raises_the_dead(game):
    patient = put(game, "monster_gunner")
    patient.health = 1
    shoot_dead(game, patient)
    game.console("notarget")
    play(game, 30)
    put(game, "monster_medic", (700, START[1]))
    until(game, lambda: not patient.dead, 400)
    assert patient.health == HEALTH["gunner"]


def test_a_death_drops_its_item_and_fires_its_target(game):
    sleeper = put(game, "monster_soldier", CORNER, targetname="next", spawnflags=2)
    monster = put(game, "monster_soldier_light", item="key_red_key", deathtarget="next")
    play(game, 3)
    assert sleeper.state == "dormant"
    shoot_dead(game, monster)
    play(game, 3)
    assert sleeper.enemy == game.player
    assert len(game.entities("key_red_key")) == 1


def test_overkill_leaves_gibs_that_go_in_time(game):
    arm(game, "railgun")
    shoot_dead(game, put(game, "monster_soldier"))
    assert sum("/gibs/" in each.model for each in game.entities()) == 5
    play(game, 201)
    assert not any("/gibs/" in each.model for each in game.entities())


def test_higher_skills_hurt_more():
    def harm(skill):
        game = new_game(skill=skill)
        for y in 200, AHEAD[1], 600:
            put(game, "monster_soldier_ss", (AHEAD[0], y))
        game.player.health = 100_000
        return sum(hit.amount for hit in of_kind(play(game, 600), "hit", victim=1))

    assert 0 < harm(0) < harm(1) < harm(3)
