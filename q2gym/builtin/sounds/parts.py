"""The noises that sounds are put together from: shots, metal, motors, water and bells."""

from collections.abc import Sequence

import numpy as np

from .signals import (
    Course,
    Signal,
    after,
    band,
    decay,
    draws,
    driven,
    glide,
    line,
    mix,
    noise,
    pulse,
    roomy,
    saw,
    scattered,
    sweep,
    swell,
    tone,
)

PLATE_MODES = 1, 1.59, 2.14, 2.83, 3.9, 5.4  # ratios of a struck plate's pitches
MIDDLE_C = 261.63


# Blows.


def thump(seconds: float, pitch: float) -> Signal:
    drop = 2.2 * pitch, 1.1 * pitch, *np.linspace(pitch, 0.7 * pitch, 4)
    body = tone(seconds, drop, brightness=(0.8, 0.2, 0)) + 0.3 * noise(seconds, pitch, 6 * pitch)
    return body * decay(seconds, attack=0.002)


def click(pitch: float, seconds: float = 0.03) -> Signal:
    return (0.7 * noise(seconds, pitch / 1.5, pitch * 2) + tone(seconds, pitch)) * decay(seconds)


def clank(seconds: float, pitch: float) -> Signal:
    """Struck metal, whose higher modes die first."""
    ratios = PLATE_MODES * (0.97 + 0.06 * draws(len(PLATE_MODES), pitch))
    modes = [
        tone(seconds, pitch * ratio) * decay(seconds, 5 + 2 * ratio) / ratio**0.5
        for ratio in ratios
        if pitch * ratio < 10_000
    ]
    rattle = noise(seconds, 1.5 * pitch, 8 * pitch) * decay(seconds, 7)
    return mix(0.8 * click(min(3 * pitch, 5000)), 0.3 * rattle, *(0.5 * mode for mode in modes))


def latch(pitch: float, *times: float) -> Signal:
    """A mechanism, which snaps at each of these times."""
    pitches = pitch * (0.75 + 0.5 * draws(len(times), pitch))
    snaps = [mix(clank(0.12, each), 0.5 * thump(0.06, each / 5)) for each in pitches]
    return mix(*map(after, times, snaps))


def stomp(seconds: float, pitch: float) -> Signal:
    """Something heavy, of metal."""
    return roomy(driven(mix(thump(seconds, pitch), 0.8 * clank(seconds, 4.3 * pitch)), 3), 0.4, 0.4)


def squelch(seconds: float, pitch: float) -> Signal:
    wet = sweep(seconds, (2 * pitch, pitch, 1.4 * pitch, pitch / 2)) * pulse(seconds, (45, 18), 0.8)
    return mix(wet * decay(seconds, 4), 0.9 * thump(0.16, pitch / 10))


def whoosh(seconds: float, pitch: float) -> Signal:
    return sweep(seconds, (pitch / 2, pitch * 1.5, pitch / 2.5), 0.5) * swell(seconds, 0.45)


# Fire.


def gunshot(seconds: float, pitch: float, crack: float = 1) -> Signal:
    """A crack, a roar that darkens, and a kick at `pitch`."""
    roar = sweep(seconds, [pitch * ratio for ratio in (22, 12, 8, 6, 4)], 1.5) * decay(seconds, 3)
    snap = noise(0.05, 14 * pitch, 8000) * decay(0.05)
    kick = thump(min(1.5 * seconds, 0.45), pitch)
    return roomy(driven(mix(crack * snap, 0.7 * roar, 1.5 * kick), 4), 0.15 + seconds / 2, 0.4)


def blast(seconds: float, pitch: float, brightness: float = 1) -> Signal:
    course = [pitch * brightness * ratio for ratio in (32, 12, 7, 5, 4, 3)]
    roar = sweep(seconds, course, 1.3) * decay(seconds, 3.5) * (1 + 0.25 * noise(seconds, 5, 30))
    rumble = noise(seconds, 0.7 * pitch, 2.5 * pitch) * decay(seconds, 2.5, attack=0.02)
    debris = crackle(seconds, 40) * decay(seconds, 3, attack=0.1) * brightness**2
    return driven(mix(roar, 0.7 * rumble, 2 * thump(0.5, pitch), 0.15 * debris), 3.5)


def launch(seconds: float, pitch: float) -> Signal:
    """A rocket leaves."""
    exhaust = sweep(seconds, (8 * pitch, 22 * pitch, 11 * pitch, 6 * pitch), 1)
    return mix(gunshot(0.35, pitch, crack=0.4), 0.45 * exhaust * decay(seconds, 3, attack=0.06))


def zap(seconds: float, pitch: float) -> Signal:
    """An energy weapon: a bright tone that dives."""
    dive = [pitch * ratio for ratio in (4, 1.6, 1, 0.75, 0.6, 0.5)]
    beam = tone(seconds, dive, (2.2, 1.2, 0.4), ratio=0.5) * decay(seconds, 2.5)
    return roomy(mix(beam, 0.5 * click(3 * pitch), 0.7 * thump(0.1, pitch / 4)), 0.15, 0.2)


def crackle(seconds: float, count: int) -> Signal:
    return scattered(seconds, count, lambda kind: click(1200 + 3500 * kind, 0.004 + 0.012 * kind))


def arc(seconds: float, pitch: float) -> Signal:
    """Electricity that jumps a gap, steadily."""
    buzz = band(saw(glide(seconds, pitch)), 600, 6000) * np.abs(noise(seconds, 6, 40))
    return 0.5 * buzz + crackle(seconds, round(70 * seconds))


def sparks(seconds: float, pitch: float) -> Signal:
    return mix(arc(seconds, pitch) * decay(seconds, 3), click(25 * pitch))


def charge(seconds: float, low: float, high: float) -> Signal:
    """Power builds, or with the pitches the other way round, drains."""
    whine = tone(seconds, (low, high), 1.2, ratio=2) * pulse(seconds, (low / 14, high / 14), 0.5)
    air = sweep(seconds, (3 * low, 3 * high))
    return (whine + 0.25 * air) * swell(seconds, 0.9 if high > low else 0.08)


# Machines. Given a steady pitch, the first three repeat without a seam.


def motor(seconds: float, pitch: Course, brightness: float = 900) -> Signal:
    pitches = glide(seconds, pitch)
    gears = band(saw(pitches) + 0.6 * saw(3 * pitches), brightness / 8, brightness)
    return gears * (1 + 0.12 * noise(seconds, 8, 60)) + 0.25 * noise(seconds, 200, 1.5 * brightness)


def hum(seconds: float, pitch: float, brightness: float = 1, beats: float = 1) -> Signal:
    """Two tones, which beat so many times a second."""
    upper = tone(seconds, 2 * pitch + beats, brightness / 2)
    return tone(seconds, pitch, brightness) + 0.45 * upper + 0.08 * noise(seconds, pitch, 8 * pitch)


def wind(seconds: float, low: float, high: float, gusts: float = 0.25) -> Signal:
    return noise(seconds, low, high) * (1 + gusts * noise(seconds, 0.4, 2))


def servo(seconds: float, *pitch: float) -> Signal:
    return motor(seconds, pitch, 3000) * np.minimum(3 * swell(seconds), 1)


def hiss(seconds: float, pitch: float) -> Signal:
    return sweep(seconds, (1.3 * pitch, 0.8 * pitch), 0.8) * decay(seconds, 3, attack=0.02)


# Water.


def bubble(pitch: float) -> Signal:
    seconds = 0.025 + 30 / pitch
    return tone(seconds, (pitch, 1.7 * pitch)) * decay(seconds, 4, attack=0.003)


def bubbles(seconds: float, count: int, pitch: float) -> Signal:
    return scattered(seconds, count, lambda kind: bubble(pitch * 3 ** (kind - 0.5)))


def splash(seconds: float, pitch: float) -> Signal:
    spray = sweep(seconds, (pitch, 3 * pitch, 2 * pitch), 1) * decay(seconds, 5, attack=0.02)
    drops = bubbles(seconds, round(40 * seconds), pitch) * decay(seconds, 2, attack=0.05)
    return mix(0.6 * spray, 0.6 * drops, bubble(pitch / 4))


# Signals. Notes are semitones above middle C.


def bell(seconds: float, note: float, brightness: float = 1.2) -> Signal:
    pitch = MIDDLE_C * 2 ** (note / 12)
    ring = tone(seconds, pitch, (brightness, brightness / 3, 0, 0), ratio=2)
    return ring * decay(seconds, 4, attack=0.004)


def chime(
    notes: Sequence[float], gap: float, ring: float = 0.35, brightness: float = 1.2
) -> Signal:
    bells = [after(gap * place, bell(ring, note, brightness)) for place, note in enumerate(notes)]
    return roomy(mix(*bells), 0.2, 0.2)


def beeps(notes: Sequence[float], each: float, brightness: float = 0.6) -> Signal:
    shape = line(each, (0, *[1] * 8, 0, 0, 0))
    pitches = [MIDDLE_C * 2 ** (note / 12) for note in notes]
    return np.concatenate([tone(each, pitch, brightness, ratio=2) * shape for pitch in pitches])


def chord(seconds: float, notes: Sequence[float], bend: float = 1, peak: float = 0.2) -> Signal:
    """A broad, shimmering one, whose pitch is multiplied by `bend` as it goes."""
    pitches = [MIDDLE_C * 2 ** (note / 12) * tune for note in notes for tune in (0.996, 1.004)]
    strings = mix(*(saw(glide(seconds, (pitch, pitch * bend))) for pitch in pitches))
    return band(strings, 70, 1800) * swell(seconds, peak)


def shimmer(seconds: float, low: float, high: float) -> Signal:
    """Something appears or vanishes."""
    voices = mix(*(tone(seconds, (low * ratio, high * ratio)) for ratio in (1, 1.5, 2.01, 3.02)))
    air = sweep(seconds, (3 * low, 3 * high))
    return roomy((0.5 * voices * pulse(seconds, 26, 0.6) + 0.5 * air) * swell(seconds, 0.25), 0.3)
