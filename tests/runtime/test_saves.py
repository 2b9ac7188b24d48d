import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
import saved_formats
from hypothesis import given, settings
from hypothesis import strategies as st

from q2gym import Command, DataNotFoundError, FormatError, Game, Q2GymError
from q2gym.game.classes import CLASSES
from q2gym.mapping import Blueprint
from q2gym.runtime.saves import migrations, parcels
from q2gym.runtime.saves.checksums import checksum
from q2gym.runtime.saves.columns import columns
from q2gym.runtime.saves.migrations import Migration
from q2gym.runtime.snapshots import Snapshot, describe_snapshot
from q2gym.wrappers.replays import Replay

from .archives import JUNK, SAMPLES, damage, edited

SAMPLE = SAMPLES / "format-1.q2save"
FIRE = Command(attack=True, forward=1)


def fields(game):
    return describe_snapshot(game.snapshot(), {})


def assert_same_course(one, other, steps=60, *commands):
    assert fields(one) == fields(other)
    for _ in range(steps):
        one.step(*commands)
        other.step(*commands)
    assert fields(one) == fields(other)
    assert np.array_equal(one.render((64, 48)), other.render((64, 48)))


def hall(exit_to=None):
    plan = Blueprint("hall")
    plan.room((-128, 1024), (-512, 512), height=320)
    plan.start((0, 0))
    plan.exit((-96, 0), to=exit_to)
    return plan


def leave(game):
    game.teleport(game.player, (-96, 0, 25))
    while game.level == "hall" and not game.over:
        game.step(FIRE)


def test_a_fight_with_every_monster_goes_on_from_a_save(tmp_path):
    game = Game(hall(), loadout={"Rocket Launcher": 1, "Rockets": 50}, skill=2)
    game.console("god")
    for way_out in game.entities("target_changelevel"):
        game.remove(way_out)
    monsters = [name for name, each in CLASSES.items() if each.species and "monster_" in name]
    for number, name in enumerate(monsters):
        game.spawn(name, (256 + 160 * (number // 6), 160 * (number % 6) - 400, 64), angle=180)
    for _ in range(4):
        game.save(tmp_path / "fight.q2save")
        assert_same_course(game, Game.load(tmp_path / "fight.q2save"), 60, FIRE)
    assert game.kills.found


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_a_match_goes_on_alike_and_resets_alike(copied):
    game = Game("arena", mode="deathmatch", players=0, bots=[2, 3, 4, 5], teams=2, gravity=600)
    for _ in range(200):
        game.step()
    assert_same_course(game, twin := copied(game), 300)
    game.reset(3)
    twin.reset(3)
    assert_same_course(game, twin)


def test_a_restore_brings_the_bots_along_and_leaves_reset_alone():
    bots = Game("arena", mode="deathmatch", players=0, bots=2)
    people = Game(hall(), mode="deathmatch", players=2)
    people.restore(bots.snapshot())
    assert_same_course(bots, people)
    people.reset()
    assert people.level == "hall"
    with pytest.raises(ValueError, match="has 2 players, and this game 1"):
        Game(hall()).restore(bots.snapshot())


def test_a_save_holds_the_levels_that_were_left_behind(tmp_path):
    game = Game(hall("outpost"))
    game.spawn("monster_tank", (512, 256, 32)).health = 77
    leave(game)
    game.save(tmp_path / "later.q2save")
    loaded = Game.load(tmp_path / "later.q2save")
    assert_same_course(game, loaded)
    loaded.spawn("trigger_always", target="back")
    loaded.spawn("target_changelevel", targetname="back", map="hall")
    while loaded.level != "hall":
        loaded.step(FIRE)
    assert [tank.health for tank in loaded.entities("monster_tank")] == [77]


def test_a_save_keeps_its_map_when_the_built_in_level_of_that_name_changes(tmp_path):
    def call_it_arena(contents, _):
        contents["level"] = contents["setup"]["levels"][0]["name"] = "arena"

    game = Game.load(edited(SAMPLE, tmp_path, call_it_arena))
    assert game.level == "arena"
    assert np.array_equal(game.render((64, 48)), Game.load(SAMPLE).render((64, 48)))


def test_a_save_names_ids_levels_and_refuses_other_data(demo, tmp_path):
    game, path = Game("base1"), tmp_path / "base.q2save"
    for _ in range(50):
        game.step(FIRE)
    game.save(path)
    assert path.stat().st_size < 100_000
    assert_same_course(game, Game.load(path))
    (maps := tmp_path / "other" / "maps").mkdir(parents=True)
    with pytest.raises(DataNotFoundError, match=r"base\.q2save was .* demo1 is not in"):
        Game.load(path, data=maps.parent)
    (maps / "demo1.bsp").write_bytes(demo.read("maps/demo2.bsp")[1])
    with pytest.raises(DataNotFoundError, match=r"base\.q2save was .* demo1 is not the one"):
        Game.load(path, data=maps.parent)


def test_a_pickle_of_another_release_is_refused(monkeypatch):
    pickled = pickle.dumps(Snapshot.load(SAMPLE))
    monkeypatch.setattr(parcels, "_edition", lambda: ("9.0", 0))
    with pytest.raises(FormatError, match="another release"):
        pickle.loads(pickled)


def test_a_mods_monster_needs_its_mod(tmp_path):
    path = tmp_path / "mod.q2save"
    code = f"""
import q2gym, quake1_soldier
from q2gym.game.classes import CLASSES
game = q2gym.Game.load({str(SAMPLE)!r})
name = next(name for name, each in CLASSES.items() if "quake1" in repr(each.species))
game.spawn(name, (160, 0, 32))
game.save({str(path)!r})
assert q2gym.Game.load({str(path)!r}).entities(name)
"""
    examples = SAMPLES.parents[2] / "examples"
    subprocess.run([sys.executable, "-c", code], cwd=examples, check=True)
    load = [sys.executable, "-c", f"import q2gym; q2gym.Game.load({str(path)!r})"]
    errors = subprocess.run(load, cwd=examples, capture_output=True, text=True).stderr
    assert "mod.q2save needs quake1_soldier." in errors


def test_an_exit_cannot_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "next.bsp").write_bytes(next((SAMPLES / "maps").iterdir()).read_bytes())
    leave(game := Game(hall("next.bsp")))
    assert game.over


def test_the_sample_of_format_1_still_loads_and_plays_as_it_did():
    """It was saved 21 steps into the sample replay."""
    replay = Replay(SAMPLES / "format-1.q2replay")
    env = replay.make_env()
    env.restore(Snapshot.load(SAMPLE))
    assert [env.step(action)[1] for action in replay.actions[21:]] == replay.rewards[21:].tolist()
    assert checksum(env.game._world) == replay._checksums[-1]


def test_nothing_that_a_save_can_hold_is_lost_without_a_migration():
    (version, listed), current = saved_formats.listed_entries(), saved_formats.current_entries()
    assert not saved_formats.lost_entries(version, listed, current), "add a migration for these"
    assert listed == current, "run `python scripts/saved_formats.py`"
    assert (SAMPLES / f"format-{migrations.newest_format()}.q2save").exists()
    assert not [name for _, name in current if "#" in name], "give these records global names"


def test_what_is_lost_is_noticed_until_a_migration_accounts_for_it(monkeypatch):
    current, version = saved_formats.current_entries(), migrations.newest_format()
    old = {("field", "entities.hp"): "int32 1024", ("name", "gates._use"): ""}
    old |= {("field", "frame"): "int16", ("enum", "flags.Mode.COOP"): "7"}
    assert len(saved_formats.lost_entries(version, old, current)) == 4
    moves = Migration(
        fields={"entities.hp": "entities.health"},
        names={"gates": "entities.doors"},
        converted=["frame", "flags.Mode"],
    )
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, moves])
    assert not saved_formats.lost_entries(version, old, current)


def test_migrations_rename_drop_and_convert_in_turn(tmp_path, monkeypatch):
    def as_it_once_was(contents, _):
        world = contents["world"]
        for axis in "xyz":
            world[f"entities.place.{axis}"] = world.pop(f"entities.origin.{axis}")
        world["entities.tick"] = [x and f"old.{x}" for x in world.pop("entities.think")]
        world |= {"mood": 3, "tenths": world.pop("frame") * 10}

    def to_frames(world):
        world["frame"] = world.pop("tenths") // 10

    game = Game.load(SAMPLE)
    game.save(tmp_path / "now.q2save")
    path = edited(tmp_path / "now.q2save", tmp_path, as_it_once_was)
    with pytest.raises(FormatError, match="no field"):
        Game.load(path)
    modules = {f"old.{name}": name for name in ("ai", "items", "slots", "combat", "physics")}
    added = [
        Migration(fields={"entities.place": "entities.origin", "mood": None}, names=modules),
        Migration(fields={"entities.tick": "entities.think"}, convert=to_frames),
    ]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *added])
    assert_same_course(game, Game.load(path))


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("slot_count", 2000, "slot_count cannot be 2000"),
        ("entities.enemy", ["entities.900"], "entities.enemy leads past the last"),
        ("entities.enemy", ["players.0"], "there is no Entity at 'players.0'"),
        ("entities.player", ["players.0"], "does not match"),
        ("entities.think", ["players.death.die"], "entities.think: expected a rule"),
        ("entities.species", ["item key_pass"], "expected Species"),
        ("entities.teammate", [0, "entities.2", "entities.1"], "runs in a circle"),
        ("entities.brush_model", [5], "brush_model cannot be 5"),
        ("entities.health", [2**31], "does not fit in int32"),
        ("entities.health", [0] * 1000, "too long"),
        ("entities.origin.x", [0, float("nan")], "origin.x cannot be nan"),
        ("entities.solid", [9], "solid cannot be 9"),
        ("last_event", 10**9, "out of order"),
        ("settings.player_count", 9, "player_count cannot be 9"),
        ("catalogue", 64, "no field 'catalogue'"),
    ],
)
def test_a_world_that_cannot_be_is_refused(tmp_path, name, value, fault):
    path = edited(SAMPLE, tmp_path, lambda contents, _: contents["world"].update({name: value}))
    with pytest.raises(FormatError, match=f"changed.q2save: it is damaged: .*{fault}"):
        Game.load(path)


def test_a_newer_format_a_changed_map_and_a_missing_file_are_refused_by_name(tmp_path):
    path = edited(SAMPLE, tmp_path, lambda contents, _: contents.update(format=99, q2gym="7.0"))
    with pytest.raises(FormatError, match=r"changed.q2save: q2gym 7\.0 .* format 99.*upgrade"):
        Game.load(path)

    def change_the_map(contents, parts):
        contents["setup"]["levels"][0]["name"] = "unseen"
        parts.update({name: data + b"\0" for name, data in parts.items()})

    with pytest.raises(FormatError, match=r"\.bsp has been changed"):
        Game.load(edited(SAMPLE, tmp_path, change_the_map))
    with pytest.raises(DataNotFoundError, match="there is no saved game at"):
        Game.load(tmp_path / "none.q2save")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saves")


@given(st.integers(0, 2**20), st.integers(1, 255), st.booleans())
def test_a_changed_or_cut_file_is_refused_or_is_the_same_game(folder, place, flip, cut):
    data, path = bytearray(SAMPLE.read_bytes()), folder / "hurt.q2save"
    data[place % len(data)] ^= flip
    path.write_bytes(data[: place % len(data)] if cut else data)
    try:
        assert Snapshot.load(path).block == Snapshot.load(SAMPLE).block
    except FormatError as error:
        assert "hurt.q2save" in str(error)


def refused_or_played(path):
    try:
        game = Game.load(path)
    except Q2GymError as error:
        assert path.name in str(error)
        return
    for _ in range(5):
        if not game.over:
            game.step(FIRE)
            game.render((48, 36), overlays=["status_bar", "messages"], camera="chase")


@given(st.randoms(use_true_random=True), JUNK)
def test_any_damage_to_the_contents_is_refused_or_harmless(folder, random, junk):
    refused_or_played(edited(SAMPLE, folder, lambda contents, _: damage(contents, random, junk)))


def filled(folder, name, junk):
    def fill(contents, _):
        shape = np.minimum(columns()[name].shape, contents["world"]["slot_count"]).astype(int)
        contents["world"][name] = junk
        for size in reversed(shape):
            contents["world"][name] = [contents["world"][name]] * size

    return edited(SAMPLE, folder, fill)


@settings(max_examples=150)
@given(st.sampled_from(sorted(columns())), JUNK)
def test_any_value_in_any_field_is_refused_or_harmless(folder, name, junk):
    refused_or_played(filled(folder, name, junk))


@pytest.mark.parametrize("angle", [float("nan"), float("inf"), 1e30])
def test_a_commanded_angle_must_be_an_ordinary_number(folder, angle):
    with pytest.raises(FormatError, match=r"command_angles\.y cannot be"):
        Game.load(filled(folder, "players.command_angles.y", angle))


@pytest.mark.parametrize(
    "field", ["pending_weapon", "carried.weapon", "carried.last_weapon", "on_entry.weapon"]
)
def test_only_a_weapon_can_be_in_hand(folder, field):
    with pytest.raises(FormatError, match=f"{field} cannot be Blue Key"):
        Game.load(filled(folder, f"players.{field}", "item key_blue_key"))
