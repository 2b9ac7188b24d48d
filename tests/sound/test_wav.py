import io
import wave
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from q2gym import FormatError
from q2gym.formats.wav import read_wav

from ..formats.samples import mutated
from .waves import chunk, wav

SAMPLES = st.lists(st.integers(-32768, 32767), max_size=60)
RAMP = np.arange(100) * 256


@given(SAMPLES, st.integers(1000, 192_000))
def test_reads_what_pythons_own_module_writes(samples, rate):
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(np.array(samples, "<i2").tobytes())
    sound = read_wav("a.wav", file.getvalue())
    assert (sound.samples.tolist(), sound.rate, sound.loop_start) == (samples, rate, None)


@given(SAMPLES, st.binary(max_size=9))
def test_eight_bits_are_widened_and_unknown_chunks_of_any_length_skipped(samples, junk):
    sound = read_wav("a.wav", wav(samples, bits=8, cue=0, extra=chunk(b"junk", junk)))
    assert sound.samples.tolist() == [sample // 256 * 256 for sample in samples]
    assert sound.loop_start == (0 if samples else None)


def test_two_channels_are_mixed():
    sound = read_wav("a.wav", wav([100, 300, 32767, 32767], channels=2))
    assert sound.samples.tolist() == [200, 32767]


@pytest.mark.parametrize(
    ("marks", "length", "loop_start"),
    [
        ({"cue": 30}, 100, 30),
        ({"cue": 30, "length": 50}, 80, 30),
        ({"cue": 30, "length": 500}, 100, 30),
        ({"cue": 30, "length": 50, "extra": chunk(b"LIST", b"INFO" + bytes(40))}, 80, 30),
        ({"length": 50}, 100, None),
        ({"cue": 100}, 100, None),
    ],
)
def test_a_cue_starts_a_loop_and_a_mark_ends_it(marks, length, loop_start):
    sound = read_wav("a.wav", wav(RAMP, **marks))
    assert (len(sound.samples), sound.loop_start) == (length, loop_start)


def test_samples_that_stop_short_are_kept():
    assert read_wav("a.wav", wav(RAMP)[:-21]).samples.tolist() == RAMP[:89].tolist()


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "not a WAV"),
        (b"OggS" + bytes(100), "not a WAV"),
        (wav(RAMP)[:14], "no format"),
        (wav(RAMP)[:38], "no samples"),
        (wav(RAMP, encoding=2), "only 8-bit and 16-bit PCM"),
        (wav(RAMP, bits=24), "only 8-bit and 16-bit PCM"),
        (wav(RAMP, channels=0), "0 channels"),
        (wav(RAMP, rate=0), "rate of 0 Hz"),
        (wav(np.zeros(600_001), rate=1000), "more than 600 seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(data, problem):
    with pytest.raises(FormatError, match=f"^a.wav: .*{problem}"):
        read_wav("a.wav", data)


def test_a_mutated_file_is_playable_or_refused():
    data, random, refused, tries = wav(RAMP[:8], cue=2, length=4), Random(0), 0, 2000
    for _ in range(tries):
        try:
            sound = read_wav("a.wav", mutated(data, random)[: random.randrange(400)])
        except FormatError:
            refused += 1
        else:
            assert sound.loop_start is None or 0 <= sound.loop_start < len(sound.samples)
    assert 0 < refused < tries


def test_the_demo_has_375_sounds_of_which_14_loop(demo):
    sounds = [read_wav(*demo.read(name)) for name in demo.names(r"sound/.*\.wav")]
    assert [sound.rate for sound in sounds] == [22_050] * 375
    assert sum(sound.loop_start is not None for sound in sounds) == 14
