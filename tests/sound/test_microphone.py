import math
import subprocess

import imageio_ffmpeg
import numpy as np
import pytest

from q2gym import Command, DataNotFoundError, Game
from q2gym.formats.wav import read_wav
from q2gym.mapping import Blueprint
from q2gym.runtime.hearing import Microphone

from .waves import RATE, wav

FIRE, FRAME = Command(attack=True), RATE // 10


@pytest.fixture(scope="module")
def plan():
    plan = Blueprint("range")
    plan.room((-256, 512), (-256, 256))
    plan.start((0, 0))
    plan.exit((384, 128), to="outpost")
    return plan


@pytest.fixture
def game(plan):
    return Game(plan)


@pytest.fixture
def hunter(plan):
    """A shotgun is heard only by way of the player, so its sound does not depend on any place."""
    return Game(plan, loadout={"Shells": 50, "Shotgun": 1})


def play(game, frames, command=FIRE):
    for _ in range(frames):
        game.step(command)


def record(game, microphone, frames, command=FIRE):
    return np.concatenate([(game.step(command), microphone.listen())[1] for _ in range(frames)])


def test_it_changes_nothing_and_repeats_a_frame_if_asked_twice(game):
    microphone = Microphone(game)
    play(game, 7)
    before = game.snapshot().block
    samples = microphone.listen()
    assert samples.any()
    assert np.array_equal(microphone.listen(), samples)
    assert game.snapshot().block == before


def test_several_frames_at_once_equal_one_at_a_time(hunter):
    play(hunter, 3)
    each, batched = Microphone(hunter), Microphone(hunter)
    pairs = [(record(hunter, each, 4), batched.listen(frames=4)) for _ in range(10)]
    expected, heard = np.stack(pairs, axis=1)
    assert expected.any()
    assert np.array_equal(heard, expected)


def test_silence_follows_when_fewer_frames_were_played(hunter):
    each, batched = Microphone(hunter), Microphone(hunter)
    play(hunter, 10)
    batched.listen()
    expected = record(hunter, each, 2)
    assert expected.any()
    assert np.array_equal(batched.listen(3), np.pad(expected, ((0, FRAME), (0, 0))))


def test_a_reset_forgets_what_was_playing(game):
    microphone = Microphone(game)
    first = record(game, microphone, 8)
    game.reset()
    assert np.array_equal(record(game, microphone, 8), first)


def test_after_a_restore_it_hears_what_was_playing_then(hunter):
    game, microphone = hunter, Microphone(hunter)
    record(game, microphone, 10)
    earlier = game.snapshot()
    expected = record(game, microphone, 8, Command())
    assert expected[:FRAME].any()
    record(game, microphone, 30)
    game.restore(earlier)
    assert np.array_equal(record(game, microphone, 8, Command()), expected)


def test_no_sound_follows_into_the_next_level(game):
    microphone, frames = Microphone(game), []
    game.spawn("target_speaker", noise="misc/bigtele", attenuation=-1, targetname="bell")
    game.spawn("trigger_always", target="bell")
    record(game, microphone, 8)
    game.teleport(game.player, (384, 128, 32))
    while game.level != "outpost":
        frames.append(record(game, microphone, 1))
        assert len(frames) < 200
    assert frames[-2].std() > 1000
    assert np.array_equal(frames[-1], Microphone(game).listen())
    assert record(game, microphone, 10).any()


def test_each_player_hears_for_itself(plan):
    game = Game(plan, mode="coop", players=2)
    ears = Microphone(game, 0), Microphone(game, 1)
    game.teleport(game.players[1], (0, -200, 25), (0, 0, 0))
    for _ in range(40):
        game.step(Command(), Command())
    game.step(Command(up=200), Command())
    own, other = (np.abs(ear.listen()).max(axis=0) for ear in ears)
    assert own[0] == own[1] > other[0] > 20 * other[1]


def test_another_rate_has_the_same_sound(game):
    usual, fine = Microphone(game), Microphone(game, rate=2 * RATE)
    play(game, 6)
    expected = usual.listen()
    assert expected.any()
    np.testing.assert_allclose(fine.listen()[::2], expected, atol=8)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"rate": 11_025}, "multiple of 10"),
        ({"rate": 96_000}, "rate must be from 1000 to 48000"),
        ({"player": 1}, "player must be from 0 to 0"),
        ({"music": 3}, "music must be True or False"),
    ],
)
def test_bad_arguments_are_named(game, arguments, problem):
    with pytest.raises(ValueError, match=problem):
        Microphone(game, **arguments)


def test_a_damaged_sound_gives_one_warning_and_is_replaced(plan, game, tmp_path):
    (folder := tmp_path / "baseq2/sound/weapons").mkdir(parents=True)
    (tmp_path / "baseq2/maps").mkdir()
    (folder / "blastf1a.wav").write_bytes(b"RIFF")
    other = Game(plan, data=tmp_path)
    with pytest.warns(UserWarning, match=r"blastf1a\.wav: this is not a WAV") as caught:
        heard = record(other, Microphone(other), 8)
    assert len(caught) == 1
    assert np.array_equal(heard, record(game, Microphone(game), 8))


def test_the_demo_is_heard_with_its_own_sounds(demo):
    with Game("base1") as base:
        heard = record(base, Microphone(base), 10, Command())
    assert heard.std() > 3000


def test_a_built_in_level_has_built_in_sounds_unless_it_is_given_data(demo, plan, game):
    theirs = Game(plan, data=demo.sources[0])
    shot = read_wav(*demo.read("sound/weapons/blastf1a.wav")).samples[:FRAME]
    likeness = []
    for each in game, theirs:
        play(each, 10, Command())
        likeness.append(np.corrcoef(record(each, Microphone(each), 1)[:, 0], shot)[0, 1])
    assert abs(likeness[0]) < 0.3 < 0.9 < likeness[1]


# Music.

SECOND = np.arange(RATE) * math.tau / RATE
CHORD = np.stack([np.sin(440 * SECOND), np.sin(660 * SECOND)], axis=1) * 20_000


def on_track(plan, number, **options):
    game = Game(plan, **options)
    game._world.music = number
    return game


def pitches(samples):
    return (np.abs(np.fft.rfft(samples, axis=0)).argmax(axis=0) * RATE / len(samples)).tolist()


@pytest.mark.parametrize(
    "path",
    [
        "baseq2/music/07.ogg",
        "baseq2/music/track07.mp3",
        "Music/Track07.ogg",
        "music/07.flac",
        "music/07.opus",
    ],
)
def test_the_levels_track_is_found_and_repeats_in_stereo(plan, tmp_path, path):
    for folder in "baseq2/maps", path.rpartition("/")[0]:
        (tmp_path / folder).mkdir(parents=True)
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", "pipe:0", tmp_path / path]
    subprocess.run(command, input=wav(CHORD.ravel(), channels=2), check=True)
    game = on_track(plan, 7, data=tmp_path)
    heard = record(game, Microphone(game, music=True), 25, Command())
    assert pitches(heard[-3 * FRAME :]) == [440, 660]
    assert not Microphone(game).listen().any()
    assert not game.observe("audio").any()


def test_music_may_come_from_any_folder_and_stops_when_the_level_says(plan, tmp_path):
    (tmp_path / "02.wav").write_bytes(wav(CHORD.ravel(), channels=2))
    game = on_track(plan, 2)
    microphone = Microphone(game, music=tmp_path)
    assert pitches(record(game, microphone, 20, Command())) == [440, 660]
    for missing in 0, 3:
        game._world.music = missing
        assert not record(game, microphone, 1, Command()).any()
    with pytest.raises(DataNotFoundError, match="no folder of music"):
        Microphone(game, music=tmp_path / "nowhere")


def test_a_damaged_track_gives_one_warning(plan, tmp_path):
    (tmp_path / "02.ogg").write_bytes(b"OggS" + bytes(500))
    game = on_track(plan, 2)
    with pytest.warns(UserWarning, match=r"02\.ogg cannot be played") as caught:
        assert record(game, Microphone(game, music=tmp_path), 8).any()
    assert len(caught) == 1
