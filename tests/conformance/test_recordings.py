"""Recordings of id's 3.19 engine in staged scenes. docs/fidelity.md says what is judged."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import compare_recordings
import replay_reference
from compare_recordings import compare_recording, load, read_meta
from conformance import replay

FOLDER = Path(__file__).with_name("recordings")
RECORDINGS = {path.stem: path for path in sorted(FOLDER.glob("*/*.npz"))}
FIGHT, WALK = "monster_soldier_killed_skill0", "walk_25ms_0"
MONSTERS = (
    "berserk", "boss2", "brain", "chick", "flipper", "floater", "flyer", "gladiator", "gunner",
    "hover", "infantry", "jorg", "makron", "medic", "mutant", "parasite", "soldier",
    "soldier_light", "soldier_ss", "supertank", "tank", "tank_commander",
)  # fmt: skip
WEAPONS = range(7, 18)  # item indices, from the blaster to the BFG


def inputs_of(recording):
    return {key: array for key, array in recording.items() if not key.startswith("out_")}


@pytest.mark.parametrize("name", RECORDINGS)
def test_the_engine_repeats_the_original(demo, name):
    recording = load(RECORDINGS[name])
    mismatch = compare_recording(recording, replay(inputs_of(recording), demo))
    assert mismatch is None, str(mismatch)


def test_the_recordings_cover_every_monster_weapon_and_mode():
    classes, weapons, modes, skills = set(), set(), set(), set()
    for path in FOLDER.glob("game/*.npz"):
        with np.load(path) as recording:
            cvars, used = read_meta(recording)["cvars"], np.unique(recording["out_ent_class"])
            classes.update(recording["out_names"][used[used >= 0]].tolist())
            weapons.update(recording["out_player_weapon"].ravel().tolist())
        modes.add((cvars["deathmatch"], cvars["coop"]))
        skills.add(cvars["skill"])
    assert classes >= {f"monster_{name}" for name in MONSTERS}
    assert classes >= {"misc_actor", "misc_insane", "turret_driver"}
    assert weapons >= set(WEAPONS)
    assert modes >= {(0, 0), (0, 1), (1, 0)}
    assert skills >= {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("name", "key", "harmless", "harmful"),
    [
        (WALK, "out_origin", 0, 1),
        (WALK, "out_view_angles", 360, 0.002),
        (FIGHT, "out_player_origin", 0.25, 0.27),
        (FIGHT, "out_player_health", 0, 1),
        (FIGHT, "out_player_inventory", 0, 1),
        (FIGHT, "out_level", 0, 1),
        (FIGHT, "out_ent_origin", 0.25, 0.27),
        (FIGHT, "out_ent_velocity", 0.9, 1.1),
        (FIGHT, "out_ent_frame", 0, 1),
        (FIGHT, "out_ent_health", 0, np.nan),
    ],
)
def test_the_comparer_catches_a_changed_value(name, key, harmless, harmful):
    recording = load(RECORDINGS[name])

    def verdict(change):
        changed = recording[key].astype(float)
        changed[20] += change
        return compare_recording(recording, recording | {key: changed})

    assert verdict(harmless) is None
    assert verdict(harmful).frame == 20
    assert verdict(harmful).field.startswith(key)


def test_the_comparer_catches_a_missing_event_entity_or_array():
    recording = load(RECORDINGS[FIGHT])
    events, classes = recording["out_event"], recording["out_ent_class"].copy()
    first_sound = np.flatnonzero(events[:, 1] == 0)[0]
    silent = recording | {"out_event": np.delete(events, first_sound, axis=0)}
    assert "number of sound events" in compare_recording(recording, silent).field
    classes[20, classes[20] == recording["out_names"].tolist().index("monster_soldier")] = -1
    absent = recording | {"out_ent_class": classes}
    assert compare_recording(recording, absent).field == "number of monster_soldier"
    assert compare_recording(recording, inputs_of(recording)).frame == -1


def test_a_changed_input_changes_the_replay(demo):
    recording = load(RECORDINGS[FIGHT])
    commands = recording["in_usercmd"].copy()
    commands[20:, ..., 7] = 200  # jump
    outputs = replay(inputs_of(recording) | {"in_usercmd": commands}, demo)
    assert compare_recording(recording, outputs).frame == 20


def test_the_script_reports_what_it_cannot_play_and_goes_on(demo, tmp_path, monkeypatch, capsys):
    given, played = tmp_path / "given", tmp_path / "played"
    (given / "movement").mkdir(parents=True)
    shutil.copy(RECORDINGS[WALK], given / "movement")
    (given / "broken.npz").write_bytes(b"no recording")
    monkeypatch.setattr(sys, "argv", ["replay_reference.py", str(given), str(played)])
    assert replay_reference.main() == 1
    assert "cannot play broken.npz" in capsys.readouterr().err
    assert compare_recordings.main([str(given), str(played)]) == 0
    assert compare_recordings.main([str(FOLDER), str(played), "--only", "movement/*"]) == 1
