import gymnasium as gym
import numpy as np
import pytest

from q2gym import Command, Label
from q2gym.envs import deathmatch_v0
from q2gym.game.report import centre_print
from q2gym.runtime.senses import BOX_FIELDS, ENTITY_FIELDS, OBSERVATIONS

from ..render.hall import DOOR, POOL, YARD, blueprint, new_game, stand, still_monster, wait


def sightings(game, **options):
    rows = game.observe("entities", **options)
    return [dict(zip(ENTITY_FIELDS, row.tolist(), strict=True)) for row in rows if row[0]]


def text_of(letters):
    return bytes(letters).rstrip(b"\0").decode("latin-1")


def test_rays_measure_the_walls_from_left_to_right(game):
    stand(game, (128, 128), yaw=45)
    game.step()
    rays = game.observe("rays", ray_count=4, ray_fov=360)
    np.testing.assert_allclose(rays[:, 0], [128, 384, 640, 128], atol=0.2)  # west, north, east…
    assert (rays[:, 1] == Label.WALL).all()


def test_rays_agree_with_traces(game):
    game.step(Command(yaw=33))
    start, rays = np.array(game.player.origin), game.observe("rays", ray_count=30)
    for ray, yaw in zip(rays, np.radians(33 + 43.5 - 3 * np.arange(30)), strict=True):
        end = start + 2048 * np.array([np.cos(yaw), np.sin(yaw), 0])
        assert ray[0] == pytest.approx(2048 * game.trace(start, end, game.player).fraction, abs=0.5)


@pytest.mark.parametrize(
    ("classname", "label", "radius"),
    [("monster_soldier", Label.SOLDIER, 16), ("item_health", Label.HEALTH, 15)],
)
def test_a_ray_meets_a_thing_and_knows_the_wall_behind(game, classname, label, radius):
    still_monster(game, (328, 256), classname)
    assert game.observe("rays", ray_count=1)[0] == pytest.approx((200 - radius, label, 640), abs=1)


def test_a_ray_tells_a_door_from_a_wall(game):
    stand(game, (DOOR[0], 256), yaw=90)
    game.step()
    assert game.observe("rays", ray_count=1)[0, 1] == Label.MOVER


def test_entities_are_listed_nearest_first_relative_to_the_player(game):
    far = still_monster(game, (528, 156), yaw=90)
    near = still_monster(game, (228, 306), "item_health")
    first, second = sightings(game, fov=60)
    assert (first["slot"], first["label"], first["is_foe"]) == (near.slot, Label.HEALTH, 0)
    assert (second["slot"], second["label"], second["is_foe"]) == (far.slot, Label.SOLDIER, 1)
    assert (first["forward"], first["right"], first["up"]) == pytest.approx((100, -50, -31), abs=1)
    assert (second["turn"], second["facing"]) == pytest.approx((-14, -76), abs=0.5)
    assert sightings(game, fov=60, entity_count=1) == [first]


def test_turning_by_turn_and_tilt_aims_at_it(game):
    monster = still_monster(game, (300, 150))
    [row] = sightings(game, fov=80)
    game.step(Command(yaw=row["turn"], pitch=row["tilt"]))
    assert game.render((41, 41), kind="instances", weapon=False)[20, 20] == monster.slot


def test_what_is_behind_the_player_or_a_wall_is_not_listed(game):
    stand(game, (128, 400), yaw=90)
    still_monster(game, (128, 800))
    still_monster(game, (128, 200))
    assert sightings(game, fov=60) == []


def test_a_teammate_is_no_foe():
    game = new_game(mode="deathmatch", players=3, teams=[0, 0, 1])
    for player, place in enumerate([(128, 100), (300, 80), (400, 140)]):
        stand(game, place, player=player)
    game.step()
    players = [row for row in sightings(game) if row["label"] == Label.PLAYER]
    assert [row["is_foe"] for row in players] == [0, 1]


def test_boxes_bound_each_instance(game):
    things = [still_monster(game, place) for place in ((250, 200), (400, 330))]
    seen = game.observe(("boxes", "instances"), resolution=(83, 61), fov=70)
    for thing, box in zip(things, seen["boxes"], strict=False):
        rows, columns = np.nonzero(seen["instances"][..., 0] == thing.slot)
        assert dict(zip(BOX_FIELDS, box, strict=True)) == {
            "label": Label.SOLDIER, "slot": thing.slot, "pixels": len(rows),
            "left": columns.min(), "right": columns.max() + 1,
            "top": rows.min(), "bottom": rows.max() + 1,
        }  # fmt: skip
    assert not seen["boxes"][2:].any()
    assert np.array_equal(game.observe("boxes", resolution=(83, 61), fov=70), seen["boxes"])


def test_the_camera_turns_depth_into_points_of_the_map(game):
    for _ in range(3):
        game.step(Command(forward=400, right=200, yaw=-30, pitch=50))
    seen = game.observe(("camera", "depth"), weapon=False)
    rows, columns = np.mgrid[80:120, 40:120]
    depth = seen["depth"][rows, columns, 0]
    points = np.stack([columns * depth, rows * depth, depth, np.ones_like(depth)], -1)
    np.testing.assert_allclose((points @ seen["camera"].T)[..., 2], 0, atol=0.05)  # the floor


def test_messages_are_those_on_the_player_s_own_screen():
    game = new_game(mode="coop", players=2)
    wait(game, 30)
    game.console("say {braces} stay", player=1)
    centre_print(game.player._record, "{number} more, {{ {subject}", "café", -12)
    assert text_of(game.observe("messages")) == "-12 more, { café\nplayer_1: {braces} stay"
    assert text_of(game.observe("messages", player=1)) == "player_1: {braces} stay"
    wait(game, 30)
    assert not game.observe("messages").any()


def map_pixel(game, place, **options):
    """The player must face east. A pixel is 16 units."""
    east, north = np.subtract(place, game.player.origin[:2]) / 16
    return game.observe("automap", resolution=(128, 128), **options)[
        int(64 - east), int(64 - north)
    ]


def test_the_whole_automap_has_floors_doors_water_and_the_player(game):
    def colour(place):
        return map_pixel(game, place, automap="all").astype(int)

    assert colour(YARD).min() == colour(YARD).max() == colour((600, 256)).max() > 100
    assert not colour((128, 576)).any()  # inside the wall
    assert colour(POOL).argmax() == 2
    assert colour(game.player.origin[:2]).argmax() == 1
    assert max(np.ptp(colour((DOOR[0], y))) for y in range(520, 640, 16)) > 100


def test_the_automap_grows_with_what_is_seen_and_a_snapshot_holds_it(game):
    assert map_pixel(game, (600, 256)).any()
    assert not map_pixel(game, (500, 800)).any()
    early = game.snapshot()
    stand(game, YARD)
    game.step()
    assert map_pixel(game, (500, 800)).any()
    other = new_game()
    other.restore(game.snapshot())
    assert map_pixel(other, (600, 256)).any()
    other.restore(early)
    assert not map_pixel(other, (500, 800)).any()


def test_each_player_explores_alone():
    game = new_game(mode="coop", players=2)
    stand(game, YARD, player=1)
    game.step()
    game.observe("automap", player=1)
    assert not map_pixel(game, (500, 800)).any()


@pytest.mark.parametrize(
    "options",
    [{"ray_count": 0}, {"ray_fov": 400}, {"entity_count": 1.5}, {"automap": "some"}, {"rays": 3}],
)
def test_a_bad_option_is_named(game, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        game.observe("rays", **options)


def test_a_batch_observes_what_its_games_do():
    options = {"resolution": (40, 30), "ray_count": 5, "entity_count": 3, "overlays": ("messages",)}
    envs = gym.make_vec(
        "Quake2-v0", 3, level=blueprint(), observation=OBSERVATIONS, threads=2, **options
    )
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for game in envs.unwrapped.games:
        game.spawn("monster_soldier", (400, 256, 25))
        game.console("say hello")
    for _ in range(10):
        seen, *_ = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
    for index, game in enumerate(envs.unwrapped.games):
        for name, own in game.observe(OBSERVATIONS, **options).items():
            assert np.array_equal(seen[name][index], own), name
    envs.close()


def test_each_agent_of_a_match_has_its_own_senses():
    names = "rays", "entities", "automap", "messages"
    match = deathmatch_v0.parallel_env(level=blueprint(), players=2, bots=0, observation=names)
    seen, _ = match.reset(seed=0)
    assert all(seen[agent] in match.observation_space(agent) for agent in match.agents)
    first, second = seen.values()
    assert not np.array_equal(first["rays"], second["rays"])
    assert not np.array_equal(first["automap"], second["automap"])
    match.close()
