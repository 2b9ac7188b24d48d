"""The commands that make videos."""

import os
import re
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from click import UsageError
from click.testing import CliRunner
from PIL import Image

from q2gym.cli import main
from q2gym.cli._opponents import RawPolicy, shared_senses
from q2gym.runtime.batch import CONTROLS
from tests.wrappers.footage import loudness, pictures_of, sound_of

POLICY = """
calls = []
def spin(observation):
    calls.append("step")
    return [0, 0, 3, 0, 0, 0, 0, 0]
spin.reset = lambda: calls.append("reset")
"""


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("Q2GYM_DATA", "nowhere")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_the_demo_needs_no_data_and_no_screen(monkeypatch):
    monkeypatch.setattr("q2gym.cli.demo.STEPS", 5)
    output = run("demo --seconds 1")
    assert "steps a second" in output and "Wrote q2gym-demo.mp4: 1 s" in output
    assert pictures_of("q2gym-demo.mp4")[0].shape == (30, 480, 854, 3)
    assert loudness(sound_of("q2gym-demo.mp4")) > 30


def test_record_films_the_expert():
    output = run(
        "record Quake2-TargetPractice-v0 a.mp4 --seconds 2 --episodes 9 --size 84x84 --inset"
    )
    assert "2.0 s of play" in output
    assert pictures_of("a.mp4")[0].shape == (60, 84, 84, 3)
    assert loudness(sound_of("a.mp4")) > 300


def test_record_resets_a_policy_for_each_episode():
    Path("mine.py").write_text(POLICY)
    run(
        "record Quake2-arena-v0 a.gif --policy mine:spin --episodes 2 --size 64x32 --fps 10 "
        "--camera chase --camera overhead --set max_episode_steps=2 --set frame_skip=2"
    )
    assert sys.modules["mine"].calls == ["reset", "step", "step"] * 2
    assert pictures_of("a.gif")[0].shape == (8, 32, 64, 3)


def test_record_takes_a_still():
    run("record Quake2-arena-v0 a.png --policy random --seconds 0.5 --size 101x75")
    assert os.listdir() == ["a.png"]
    with Image.open("a.png") as still:
        assert still.size == (101, 75) and len(still.getcolors(10_000)) > 100


def test_a_match_is_seeded_ranked_and_its_first_is_filmed():
    Path("mine.py").write_text(POLICY)
    line = "match bot5 mine:spin --matches 2 --minutes 0.5 --set observation=status"
    table = run(line)
    assert run(f"{line} --video m.mp4 --size 64x32") == table
    assert re.search(r"\nbot5 +1\d{3} +[1-9].*\nmine:spin +\d{3} +0 ", table)
    assert sys.modules["mine"].calls.count("reset") == 4
    assert pictures_of("m.mp4")[0].shape == (900, 32, 64, 3)
    assert loudness(sound_of("m.mp4")) > 100


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("demo --video a.avi", 1, ".mp4 or .gif"),
        ("match --video clips", 1, ".mp4 or .gif"),
        ("match bot3", 2, "at least two"),
        ("match bot3 bot9", 1, "from 1 to 5"),
        ("record a.mp4", 2, "name one environment"),
        ("record Quake2-arena-v0 a.avi", 2, ".gif, .png"),
        ("record Quake2-arena-v0 a.gif --fps 60", 1, "from 1 to 50"),
        ("record Quake2-arena-v0 a.mp4 --policy nowhere:f", 2, "cannot be imported"),
        ("record Quake2-Arena-v0 a.mp4", 1, "Did you mean"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(line, status, complaint):
    assert complaint in run(line, status)
    assert not os.listdir()


def trained(action, **options):
    """A stand-in for a checkpoint."""
    return Mock(spec=["options", "reset"], options=options, return_value=action)


def test_checkpoints_in_a_match_must_observe_alike():
    small = trained(0, resolution=(84, 84), skill=2)
    assert shared_senses([small, trained(0, resolution=[84, 84]), print]) == {
        "resolution": (84, 84)
    }
    with pytest.raises(UsageError, match=r"agree on resolution.*84.*160"):
        shared_senses([small, trained(0)])


def test_a_checkpoint_keeps_its_actions_and_its_frame_skip_against_a_person():
    policy = trained(1, actions=[{}, {"turn": 20, "weapon": -1}], frame_skip=2)
    opponent = RawPolicy(policy, {"actions": "continuous"})
    totals = [dict(zip(CONTROLS, opponent(None).sum(axis=0), strict=True)) for _ in range(3)]
    assert [(each["turn"], each["weapon"]) for each in totals] == [(20, -1), (20, 0), (20, -1)]
    assert policy.call_count == 2
