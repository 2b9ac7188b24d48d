import shutil

import pytest
from click.testing import CliRunner

from q2gym.cli import main
from tests.runtime.archives import SAMPLES, edited
from tests.wrappers.footage import pictures_of

SAMPLE = SAMPLES / "format-1.q2replay"


def run(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


def test_a_folder_is_verified_to_its_end_and_each_failure_is_named(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    assert run(tmp_path).exit_code == 0
    edited(SAMPLE, tmp_path, lambda contents, _: contents.update(seed=1))
    (tmp_path / "cut.q2replay").write_bytes(SAMPLE.read_bytes()[:99])
    result = run(tmp_path)
    assert result.exit_code == 1
    for line in "changed.q2replay: the game first", "cut.q2replay: it is damaged", "2 of 3":
        assert line in result.output
    assert "format-1.q2replay: 40 steps verified" in result.output


def test_a_video_has_any_size_and_cameras(tmp_path):
    cameras = "--camera", "chase", "--camera", "-40,0,80,20,0"
    result = run(SAMPLE, "--video", tmp_path / "it.mp4", "--size", "200x50", "--fps", 10, *cameras)
    assert result.exit_code == 0, result.output
    frames, _ = pictures_of(tmp_path / "it.mp4")
    assert frames.shape == (40, 50, 200, 3)
    assert frames[..., :100, :].std() > 5 < frames[..., 100:, :].std()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([SAMPLE, "--video", "it.mp4"], "take one replay, not 2"),
        (["--video", "it.mp4", "--camera", "1,2"], "X,Y,Z,PITCH,YAW, not '1,2'"),
        (["--import", "no_such_mod"], "no_such_mod cannot be imported"),
        (["."], "there is no .q2replay file in"),
    ],
)
def test_a_mistake_is_explained(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = run(SAMPLE, *options)
    assert result.exit_code == 2
    assert message in result.output
