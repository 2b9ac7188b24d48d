"""What a blueprint describes is what a player finds."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import q2gym
from q2gym.engine.contents import Contents
from q2gym.mapping import Blueprint
from q2gym.mapping.cuboids import Cuboid
from q2gym.runtime.levels import generate_level

from .probes import blocks_of, contents, origin_of

RUN = q2gym.Command(forward=400)


def two_rooms(rise=0, **corridor):
    """The player starts in the western one, and faces the corridor."""
    plan = Blueprint()
    west, east = plan.room((0, 384), (-192, 192)), plan.room((640, 1024), (-192, 192), rise)
    plan.start((64, 0))
    return plan, plan.corridor(west, east, **corridor)


def played(plan, steps, command=RUN):
    game = q2gym.Game(generate_level(plan, 0))
    play(game, steps, command)
    return game


def play(game, steps, command=RUN):
    for _ in range(steps):
        if not game.exit:
            game.step(command)


@pytest.mark.parametrize(("rise", "ramp"), [(96, False), (-96, False), (96, True)])
def test_a_corridor_joins_floors_of_different_heights(rise, ramp):
    x, _, z = played(two_rooms(rise, ramp=ramp)[0], 45).player.origin
    assert x > 900
    assert z == pytest.approx(rise + 24, abs=1)


def test_a_door_is_shut_until_a_player_comes():
    plan, corridor = two_rooms()
    plan.door(corridor)
    game = played(plan, 1)
    for drift in 0, 1e-4, -1e-4:  # along the seam between its leaves
        assert game.trace((200, 0, 24), (900, drift, 24)).entity.classname == "func_door"
    play(game, 45)
    assert game.player.origin[0] > 900


@pytest.mark.parametrize(("key", "opens"), [("red", True), ("blue", False)])
def test_a_locked_door_needs_its_own_key(key, opens):
    plan, corridor = two_rooms()
    plan.door(corridor, key="red")
    plan.key((200, 0), key)
    assert (played(plan, 50).player.origin[0] > 900) == opens


def test_a_button_opens_the_door_of_its_name():
    plan, corridor = two_rooms()
    plan.door(corridor, name="gate")
    plan.button((16, 0), "west", opens="gate")
    game = played(plan, 25)
    assert game.player.origin[0] < 512
    play(game, 25, q2gym.Command(forward=-400))
    play(game, 45)
    assert game.player.origin[0] > 900


def test_a_hidden_door_opens_when_shot_and_its_room_is_a_secret():
    plan, corridor = two_rooms(width=64, height=96)
    plan.door(corridor, hidden=True)
    plan.secret(corridor)
    game = played(plan, 20)
    assert game.secrets == (0, 1)
    play(game, 30, q2gym.Command(forward=400, attack=True))
    assert game.secrets == (1, 1)


def test_a_lift_carries_its_rider_to_the_top():
    plan, _ = two_rooms()
    plan.lift((128, 256), (-64, 64), top=96)
    game = played(plan, 4)
    play(game, 15, q2gym.Command())
    assert game.player.origin[2] == pytest.approx(96 + 24, abs=1)


def test_a_ladder_can_be_climbed():
    plan, _ = two_rooms()
    plan.block((256, 384), (-64, 64), (0, 96))
    plan.ladder((240, 0), top=96, facing="east")
    game = played(plan, 8)
    play(game, 5, q2gym.Command(forward=400, up=400))
    assert game.player.origin[2] > 90


def test_a_teleporter_and_an_exit():
    plan, _ = two_rooms()
    plan.teleporter((200, 0), to=(700, 128))
    plan.exit((900, 128), to="arena")
    assert played(plan, 25).exit == "arena"


@pytest.mark.parametrize(("liquid", "hurts"), [("water", False), ("slime", True), ("lava", True)])
def test_a_pool_holds_its_liquid(liquid, hurts):
    plan, _ = two_rooms()
    plan.pool((128, 320), (-96, 96), depth=48, liquid=liquid)
    player = played(plan, 12).player
    assert player.water_level > 0
    assert (player.health < 100) == hurts


def test_things_stand_on_what_was_built_before_them():
    plan, _ = two_rooms()
    plan.crate((200, 128))
    plan.crate((200, 128), small=True)
    plan.add("item_health", (200, 128))
    assert origin_of(blocks_of(generate_level(plan, 0), "item_health")[0])[2] == 64 + 32 + 25


def test_a_small_blueprint_compiles_in_silence(capsys, tmp_path):
    plan, _ = two_rooms()
    plan.title = tmp_path.parent.name + tmp_path.name  # so that no cache has it
    q2gym.Game(plan)
    assert "the blueprint" not in capsys.readouterr().err


def test_a_grid_is_read_with_north_at_the_top():
    plan = Blueprint.from_grid("#h#\r\n#.E\r\nS.#\r\n", {"h": "item_health"}, cell=96)
    level = generate_level(plan, 0)
    for classname, place in ("item_health", [144, 240]), ("info_player_start", [48, 48]):
        assert origin_of(blocks_of(level, classname)[0])[:2].tolist() == place
    assert contents(level, (48, 144, 64)) == Contents.SOLID
    assert contents(level, (144, 144, 64)) == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda plan: plan.add("item_health", (500, 150)), r"no room at \(500, 150\)"),
        (lambda plan: plan.add("item_health", 200, 0), "a place must be 2 numbers"),
        (lambda plan: plan.add("monster_soldier", (4, 100)), r"\(4, 100, 0\) is in a wall"),
        (lambda plan: plan.block((32, 96), (-32, 32), (0, 64)), "start .* in a wall or a block"),
        (lambda plan: plan.block((0, 8), (0, 8), (0, 8), "crat"), "nearest are q2gym/common/crate"),
        (lambda plan: plan.room((64, 0), (0, 64)), "from low to high"),
        (lambda plan: plan.room((0, 64), (0, 64), theme="moon"), "theme"),
        (lambda plan: plan.stairs((0, 32), (64, 128), (0, 128), "east"), "at least 128 long"),
        (lambda plan: plan.pillar((200, 0), radius=1), "radius"),
        (lambda plan: plan.secret((200, 0)), r"what room\(\)"),
        (lambda plan: plan.exit((200, 0), to='a"b'), "double quote"),
        (lambda plan: Blueprint.from_grid("S.\n.x"), "row 2 .* 'x' in column 2"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    def build():
        plan, _ = two_rooms()
        mistake(plan)
        q2gym.Game(plan)

    with pytest.raises(ValueError, match=message):
        build()


def spans(unit, least=1):
    pairs = st.tuples(st.integers(-4, 4), st.integers(least, 6))
    return pairs.map(lambda pair: (unit * pair[0], unit * sum(pair)))


cuboids = st.builds(Cuboid, spans(1), spans(1), spans(1))


def cells(cuboid):
    corner, size = np.array(cuboid)[:, 0], np.ptp(cuboid, axis=1)
    return [tuple(corner + each) for each in np.ndindex(*size)]


@given(cuboids, st.lists(cuboids, max_size=4))
def test_the_pieces_of_a_cuboid_cover_once_all_that_is_not_a_hole(whole, holes):
    left = set(cells(whole)).difference(*map(cells, holes))
    assert sorted(cell for piece in whole.without(holes) for cell in cells(piece)) == sorted(left)


@settings(max_examples=25)
@given(st.lists(st.tuples(spans(72), spans(72), spans(52), st.booleans()), max_size=5))
def test_no_arrangement_of_rooms_leaks(rooms):
    plan = Blueprint()
    plan.room((-128, 128), (-128, 128))
    plan.start((0, 0))
    for x, y, (floor, ceiling), sky in rooms:
        plan.room(x, y, floor, ceiling - floor, sky=sky)
    level = generate_level(plan, 0)
    assert not contents(level, (0, 0, 24))
    assert contents(level, (0, 0, 600)) == Contents.SOLID
