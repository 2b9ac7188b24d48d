"""Most sounds here are one constant sample, so the output is their gain."""

import math

import numpy as np
import pytest

from q2gym import Command, Game
from q2gym.engine.geometry import Vec3
from q2gym.game import report
from q2gym.game.state import Channel, Falloff
from q2gym.jit import id_of
from q2gym.mapping import Blueprint
from q2gym.runtime.hearing import Microphone
from q2gym.runtime.profiles import profile

from .waves import RATE, wav

LEVEL, FRAME = 10_000, RATE // 10
FULL = 0.7 * LEVEL
RAMP = np.arange(3000) * 8
FILES = {
    "sound/flat.wav": wav(np.full(3 * RATE, LEVEL)),
    "sound/half.wav": wav(np.full(3 * RATE, LEVEL // 2)),
    "sound/low.wav": wav(np.full(RATE, 100)),
    "sound/ramp.wav": wav(RAMP),
    "sound/cued.wav": wav(RAMP, cue=1000),
    "sound/slow.wav": wav(LEVEL * np.sin(np.arange(11_025) * math.tau * 441 / 11_025), 11_025),
    "sound/player/male/jump1.wav": wav(np.full(RATE, 1000)),
    "players/female/jump1.wav": wav(np.full(RATE, 2000)),
    "sound/weapons/shotgf1b.wav": wav(np.full(1000, 1000)),
    "sound/weapons/shotgr1b.wav": wav(np.full(1000, 2000)),
    **{f"sound/weapons/machgf{n}b.wav": wav(RAMP) for n in range(1, 6)},
}


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """The player faces east. The room in the west is sealed off."""
    folder = tmp_path_factory.mktemp("data") / "baseq2"
    for name, data in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    (folder / "maps").mkdir()
    plan = Blueprint("hall")
    plan.room((-128, 2560), (-512, 512))
    plan.start((0, 0))
    plan.room((-512, -256), (-128, 128))
    plan.add("info_player_coop", (-384, 0))
    return Game(plan, data=folder)


class Studio:
    def __init__(self, game):
        game.reset()
        self.game, self.microphone = game, Microphone(game)
        for _ in range(20):
            self.frame()
        self.eye, self.listener = np.array(game.player.eye), game.player._record

    def frame(self, *command):
        self.game.step(*command)
        return self.microphone.listen()

    def levels(self):
        return self.frame()[-1].tolist()

    def source(self, ahead=0, right=0, up=0, classname="info_notnull", **keys):
        return self.game.spawn(classname, self.eye + np.array([ahead, -right, up]), **keys)

    def loop(self, noise, ahead=0, right=0):
        return self.source(ahead, right, classname="target_speaker", noise=noise, spawnflags=1)

    def play(self, source, path="flat.wav", channel=Channel.AUTO, falloff=Falloff.NORMAL):
        return report.sound(source._record, path, channel, falloff)


@pytest.fixture
def studio(hall):
    return Studio(hall)


def near(*gains):
    """Gains have 255 steps."""
    return pytest.approx([FULL * gain for gain in gains], abs=FULL / 255 + 1)


def test_a_quiet_room_is_silent(studio):
    samples = studio.frame()
    assert (samples.shape, samples.dtype, samples.any()) == ((FRAME, 2), np.int16, False)


@pytest.mark.parametrize(
    ("place", "falloff", "gains"),
    [
        ((60, 0), Falloff.NORMAL, (0.5, 0.5)),
        ((-60, 0), Falloff.NORMAL, (0.5, 0.5)),
        ((0, 60), Falloff.NORMAL, (0, 1)),
        ((0, -480), Falloff.NORMAL, (0.8, 0)),
        ((40, 30), Falloff.NORMAL, (0.2, 0.8)),
        ((1080, 0), Falloff.NORMAL, (0.25, 0.25)),
        ((2090, 0), Falloff.NORMAL, (0, 0)),
        ((580, 0), Falloff.IDLE, (0.25, 0.25)),
        ((180, 0), Falloff.STATIC, (0.35, 0.35)),
        ((2080, 0), 0.5, (0.25, 0.25)),
        ((2400, 400), Falloff.NONE, (1, 1)),
    ],
)
def test_gains_follow_distance_and_side(studio, place, falloff, gains):
    studio.play(studio.source(*place), falloff=falloff)
    assert studio.levels() == near(*gains)


def test_the_listeners_own_sound_is_whole_on_both_sides_times_its_volume(studio):
    studio.play(studio.game.player).volume = 0.6
    assert studio.levels() == near(0.6, 0.6)


def test_turning_glides_from_one_gain_to_the_next(studio):
    studio.play(studio.source(right=60))
    studio.frame()
    left, right = studio.frame(Command(yaw=180)).T.astype(int)
    assert [left[0], right[0], left[-1], right[-1]] == near(0, 1, 1, 0)
    assert np.abs(np.diff(left)).max() < 5


def test_a_sound_follows_its_entity_but_ends_for_good_once_out_of_range(studio):
    studio.play(source := studio.source(right=60))
    studio.frame()
    for place, gains in [((0, 60, 0), (1, 0)), ((2400, 0, 0), (0, 0)), ((60, 0, 0), (0, 0))]:
        studio.game.teleport(source, studio.eye + place)
        assert studio.levels() == near(*gains)


def test_a_sound_stays_where_its_entity_vanished(studio):
    studio.play(source := studio.source(right=60))
    studio.frame()
    studio.game.remove(source)
    assert studio.levels() == near(0, 1)


@pytest.mark.parametrize(
    ("channel", "falloff", "is_heard"),
    [
        (Channel.VOICE, Falloff.NORMAL, False),
        (Channel.MOVER, Falloff.NORMAL, True),
        (Channel.VOICE, Falloff.NONE, True),
    ],
)
def test_only_some_sounds_leave_a_sealed_room(studio, channel, falloff, is_heard):
    studio.play(studio.source(ahead=-300), channel=channel, falloff=falloff)
    assert studio.frame().any() == is_heard


@pytest.mark.parametrize(
    ("first", "second", "gain"),
    [
        (Channel.VOICE, Channel.VOICE, 0.5),
        (Channel.VOICE, Channel.MOVER, 0.5),
        (Channel.VOICE, Channel.BODY, 1.5),
        (Channel.AUTO, Channel.AUTO, 1.5),
    ],
)
def test_a_channel_holds_one_sound(studio, first, second, gain):
    studio.play(source := studio.source(right=60), "flat.wav", first)
    studio.frame()
    studio.play(source, "half.wav", second)
    assert studio.levels() == near(0, gain)


def test_each_entity_has_its_own_channels(studio):
    for right in -60, 60:
        studio.play(studio.source(right=right), channel=Channel.VOICE)
    assert studio.levels() == near(1, 1)


def test_of_32_voices_the_nearest_to_its_end_gives_way_but_never_the_listeners(studio):
    left, right = studio.source(right=-60), studio.source(right=60)
    studio.play(studio.game.player, "low.wav")
    studio.frame()
    studio.play(left, "flat.wav")
    for _ in range(50):
        studio.play(right, "low.wav")
    assert studio.levels() == pytest.approx([FULL + 70, 31 * 70], abs=35)


def test_the_sum_is_clipped(studio):
    for _ in range(9):
        studio.play(studio.game.player)
    assert studio.levels() == [32767, 32767]


def assert_plays(heard, samples, gain=1):
    np.testing.assert_allclose(heard, 0.7 * gain * np.asarray(samples), atol=1.01)


def test_a_sound_plays_once_across_frames(studio):
    studio.play(studio.game.player, "ramp.wav")
    heard = np.concatenate([studio.frame()[:, 0] for _ in range(3)])
    assert_plays(heard, np.pad(RAMP, (0, 3 * FRAME - len(RAMP))))


def test_a_sound_with_a_cue_repeats_from_there(studio):
    studio.play(studio.game.player, "cued.wav")
    heard = np.concatenate([studio.frame()[:, 0] for _ in range(4)])
    assert_plays(heard, np.concatenate([RAMP, *[RAMP[1000:]] * 3])[: 4 * FRAME])


def test_a_file_of_another_rate_keeps_its_pitch(studio):
    studio.play(studio.game.player, "slow.wav")
    heard = studio.frame()[:, 0]
    np.testing.assert_allclose(heard, FULL * np.sin(np.arange(FRAME) * math.tau / 50), atol=3)


def test_a_missing_file_is_silence_and_cuts_nothing_off(studio):
    for path in "flat.wav", "no/such.wav":
        studio.play(studio.game.player, path, Channel.VOICE)
    assert studio.levels() == near(1, 1)


def test_a_sound_that_the_data_lacks_is_built_in(studio):
    studio.play(studio.game.player, "weapons/railgf1a.wav")
    assert studio.frame().std() > 3000


@pytest.mark.parametrize(
    ("skin", "level"), [("male/grunt", 700), ("female/athena", 1400), ("cyborg/x", 700)]
)
def test_a_model_has_its_own_voice_or_else_the_males(studio, skin, level):
    studio.listener.player.carried.profile = profile(skin=skin)
    assert studio.frame(Command(up=200))[-1].tolist() == pytest.approx([level, level], abs=1)


def test_loops_of_one_file_share_a_voice_whose_gains_are_capped(studio):
    for ahead, right in (60, 0), (0, 60), (0, 70):
        studio.loop("flat", ahead, right)
    assert studio.levels() == near(0.5, 1)


def test_a_loop_keeps_time_with_the_clock_and_ignores_its_cue(studio):
    studio.loop("cued", right=60)
    studio.frame()
    heard, step = studio.frame()[:, 1], studio.game._world.step
    assert_plays(heard, RAMP.take(np.arange(FRAME) + step * FRAME, mode="wrap"))


@pytest.mark.parametrize(("ahead", "gain"), [(180, 0.35), (390, 0.035), (405, 0), (-300, 0)])
def test_a_loop_needs_to_be_near_and_in_view(studio, ahead, gain):
    studio.loop("flat", ahead)
    assert studio.levels() == near(gain, gain)


def test_a_loop_stops_with_its_entity(studio):
    speaker = studio.loop("flat", right=60)
    assert studio.levels() == near(0, 1)
    studio.game.remove(speaker)
    assert studio.levels() == near(0, 0)
    assert not studio.frame().any()


def test_a_shotgun_is_pumped_a_frame_after_its_flash(studio):
    report.flash(studio.listener, 2)
    assert [studio.frame()[500, 0] for _ in range(3)] == pytest.approx([700, 1400, 0], abs=1)


def test_a_silenced_flash_has_a_fifth_of_the_volume(studio):
    report.flash(studio.listener, 2 + 128)
    assert studio.frame()[500, 0] == pytest.approx(140, abs=3)


def test_the_chainguns_three_rounds_cut_each_other_off(studio):
    report.flash(studio.listener, 5)
    heard = np.concatenate([studio.frame()[:, 0] for _ in range(2)])
    starts = np.flatnonzero(np.diff(heard) < -100) + 1
    assert (starts[:2] / RATE).tolist() == pytest.approx([0.033, 0.066], abs=1e-4)
    assert heard.max() == pytest.approx(0.7 * RAMP[2 * FRAME - starts[1]], abs=20)


@pytest.mark.parametrize(
    ("effect", "colour", "is_heard"),
    [(7, 0, True), (1, 0, False), (10, 1, True), (10, 2, False), (200, 0, False)],
)
def test_some_effects_are_heard_from_their_place(studio, effect, colour, is_heard):
    place = Vec3(*(studio.eye + np.array([0, 60, 0])))
    report.effect(studio.game._world, effect, place, colour=colour)
    left, right = np.abs(studio.frame().astype(int)).max(axis=0)
    assert (left > 500, right > 50) == (is_heard, False)


def test_a_rail_is_heard_at_its_far_end(studio):
    start, end = (Vec3(*(studio.eye + np.array([0, y, 0]))) for y in (60, -60))
    report.effect(studio.game._world, 3, start, end)
    left, right = np.abs(studio.frame().astype(int)).max(axis=0)
    assert right > 50 * (left + 1)


def test_one_bullet_in_five_ricochets(studio):
    heard = 0
    for _ in range(300):
        report.effect(studio.game._world, 0, Vec3(*studio.eye))
        studio.frame()
        heard += any(voice.sound and not voice.age for voice in studio.microphone._ear.voices)
    assert heard / 300 == pytest.approx(3 / 16, abs=0.06)


def test_running_makes_footsteps_and_walking_none(studio):
    assert not any(studio.frame(Command(forward=150)).any() for _ in range(15))
    assert any(studio.frame(Command(forward=400)).any() for _ in range(15))


def test_a_monsters_shots_are_heard_from_its_side(studio):
    studio.game.console("god")
    studio.source(100, 300, -20, "monster_soldier_ss", angle=100)
    voices = set()
    for _ in range(40):
        studio.frame()
        voices |= {
            (each.sound, each.right > 5 * each.left) for each in studio.microphone._ear.voices
        }
    assert (id_of("soldier/solatck3.wav"), True) in voices


def test_a_map_may_spell_a_name_in_any_case():
    plan = Blueprint("spelling")
    plan.room((-128, 128), (-128, 128))
    plan.start((0, 0))
    plan.add("target_speaker", (64, 0), noise="World/AMB10", spawnflags=1)
    assert Microphone(Game(plan)).listen().any()
