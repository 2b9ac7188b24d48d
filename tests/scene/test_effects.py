import numpy as np
import pytest

from q2gym import Command, Label
from q2gym.engine.geometry import UP, Vec3
from q2gym.game.report import effect
from q2gym.game.state import Effect, Look
from q2gym.scene.sprays import MAX_PARTICLES

from ..render.hall import SIZE, difference, fire, new_game, stand, still_monster, wait

LINES = (
    Effect.RAIL_TRAIL, Effect.BUBBLE_TRAIL, Effect.PARASITE_TONGUE, Effect.MEDIC_CABLE,
    Effect.BFG_LASER,
)  # fmt: skip
GUNS = (
    "blaster", "shotgun", "super shotgun", "machinegun", "chaingun", "grenade launcher",
    "rocket launcher", "hyperblaster", "railgun",
)  # fmt: skip


def view(game, **options):
    return game.render(SIZE, weapon=False, **options)


@pytest.mark.parametrize("kind", Effect, ids=lambda kind: kind.name.lower())
def test_every_effect_shows_and_passes(game, kind):
    before = view(game)
    vector = Vec3(260, 160, 46) if kind in LINES else UP
    effect(game._world, kind, Vec3(220, 280, 46), vector, 16, 4)
    assert difference(view(game), before).astype(bool).sum() >= 3
    wait(game, 30)
    assert np.array_equal(view(game), before)


def test_an_effect_behind_a_wall_is_hidden(game):
    stand(game, (128, 400), yaw=90)
    game.step()
    before = view(game)
    effect(game._world, Effect.RAIL_TRAIL, Vec3(64, 700, 46), Vec3(200, 700, 46))
    assert np.array_equal(view(game), before)


@pytest.mark.parametrize("gun", GUNS)
def test_a_muzzle_flash_lights_the_floor(game, gun):
    stand(game, (128, 256), pitch=30)
    game.step()
    before = view(game)[-20:].mean()
    fire(game, gun)
    assert view(game)[-20:].mean() > before + 5


def test_a_restored_game_looks_as_it_did(game):
    fire(game, "rocket launcher")
    wait(game, 3)
    picture, state = game.render(SIZE), game.snapshot()
    other = new_game()
    other.restore(state)
    assert np.array_equal(other.render(SIZE), picture)


@pytest.mark.parametrize(("item", "channel"), [("quad damage", 2), ("invulnerability", 0)])
def test_a_power_up_puts_a_coloured_shell_on_the_body(game, item, channel):
    body = view(game, camera="chase", kind="labels")[..., 0] == Label.PLAYER
    before = view(game, camera="chase")[body].mean(axis=0)
    game.give(item)
    game.console(f"use {item}")
    game.step()
    gain = view(game, camera="chase")[body].mean(axis=0) - before
    assert gain[channel] > 30
    assert (np.delete(gain, channel) < 10).all()


def test_flies_circle_a_corpse(game):
    corpse = still_monster(game, (260, 256))._record
    before = view(game)
    corpse.look, corpse.think_time = Look.FLIES, game.time + 30
    first = difference(view(game), before) > 0
    wait(game, 3)
    second = difference(view(game), before) > 0
    assert min(first.sum(), second.sum()) > 30
    assert (first & second).sum() < first.sum() / 2


def test_a_laser_is_a_line_of_its_colour(game):
    before = view(game).astype(int)
    game.spawn("target_laser", (300, 8, 46), angle=90, spawnflags=1 | 2)  # on, and red
    wait(game, 15)
    gain = view(game) - before
    rows, columns = np.nonzero(gain[..., 0] > 15)
    assert np.ptp(rows) <= 3
    assert np.ptp(columns) > 140


def test_damage_tints_the_player_s_own_view_only(game):
    stand(game, (128, 256), pitch=89)
    game.step()
    fire(game, "rocket launcher")
    game.step(Command())
    assert game._world.players[0].blend_alpha > 0
    tinted, chase = view(game), view(game, camera="chase")
    game._world.players[0].blend_alpha = 0
    assert difference(view(game), tinted).mean() > 5
    assert np.array_equal(view(game, camera="chase"), chase)


def rival_colour(game, player):
    stand(game, (128, 256))
    for other in range(1, len(game.players)):
        stand(game, (200, 256) if other == player else (40, 60 * other), 180, player=other)
    wait(game, 20)
    return view(game)[view(game, kind="labels")[..., 0] == Label.PLAYER].mean(axis=0)


def test_teams_have_their_own_colours():
    game = new_game(mode="deathmatch", players=4, teams=[0, 0, 1, 1])
    friend, foe, other_foe = (rival_colour(game, player) for player in (1, 2, 3))
    assert np.abs(foe - friend).max() > 3 * np.abs(foe - other_foe).max() + 8


def test_a_splash_has_only_so_many_particles(game):
    state, pictures = game.snapshot(), []
    for count in 100, MAX_PARTICLES, 2_000_000_000:
        game.restore(state)
        effect(game._world, Effect.SPLASH, Vec3(200, 256, 46), UP, count)
        pictures.append(view(game))
    assert [np.array_equal(each, pictures[1]) for each in pictures] == [False, True, True]
