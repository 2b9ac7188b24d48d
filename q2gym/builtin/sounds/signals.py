"""Oscillators, noise, filters and envelopes. Times are in seconds and pitches in Hz.

Noise is seeded by its own arguments, so every function here is pure. Filters work on the spectrum
and so wrap around: filter first and shape the loudness after, and a steady sound has no seam.
"""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Course = float | Sequence[float]  # one value, or several that are passed at even intervals

RATE = 22_050
TURN = 2 * np.pi
OCTAVES = 45 * 2 ** np.arange(0, 8, 2 / 3)  # the centres of the bands that a sweep passes through

# The root mean square of a sound's loudest 100 ms, where 1 is full scale.
LOUD, PLAIN, SOFT, QUIET, FAINT = 0.42, 0.3, 0.17, 0.09, 0.04


@dataclass(frozen=True)
class Recipe:
    loudness: float
    make: Callable[[], Signal]
    repeats: bool = False

    def samples(self) -> NDArray[np.int16]:
        signal = self.make()
        if not self.repeats:
            signal = signal * _ramp(len(signal), 0.0005) * _ramp(len(signal), 0.03)[::-1]
        energy, window = np.cumsum(np.append(0, signal**2)), min(RATE // 10, len(signal))
        loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
        limited: Signal = np.tanh(signal * (self.loudness / loudest))
        return np.rint(32_000 * limited).astype(np.int16)


def loop(loudness: float, make: Callable[[], Signal]) -> Recipe:
    """Each of its tones must have a whole number of cycles."""
    return Recipe(loudness, make, repeats=True)


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def draws(count: int, *key: float) -> Signal:
    """From 0 to 1. The generator's raw stream is the part that numpy promises never to change."""
    seed = zlib.crc32(" ".join(f"{part:.5g}" for part in (count, *key)).encode())
    return (np.random.PCG64(seed).random_raw(count) >> np.uint64(11)) / 2.0**53


def line(seconds: float, course: Course) -> Signal:
    values, time = np.atleast_1d(np.asarray(course, np.float64)), clock(seconds)
    return np.interp(time, np.linspace(0, seconds, len(values)), values)


def glide(seconds: float, pitch: Course) -> Signal:
    """As `line`, but in even musical steps."""
    return np.exp(line(seconds, np.log(pitch).tolist()))


def decay(seconds: float, steepness: float = 6, attack: float = 0.001) -> Signal:
    """From 1 to nothing."""
    share = clock(seconds) / seconds
    return np.exp(-steepness * share) * (1 - share**4) * _ramp(len(share), attack)


def swell(seconds: float, peak: float = 0.5) -> Signal:
    """From nothing up to 1, at that share of its length, and down again."""
    return np.sin(np.interp(clock(seconds) / seconds, (0, peak, 1), (0, TURN / 4, TURN / 2))) ** 2


def pulse(seconds: float, rate: Course, depth: float) -> Signal:
    return 1 - depth * (1 + sine(glide(seconds, rate))) / 2


def sine(pitch: Signal, brightness: float | Signal = 0, ratio: float = 1) -> Signal:
    """With `brightness`, a second sine at `ratio` times the pitch modulates it."""
    phase = TURN * np.cumsum(pitch) / RATE
    return np.sin(phase + brightness * np.sin(ratio * phase) if np.any(brightness) else phase)


def tone(seconds: float, pitch: Course, brightness: Course = 0, ratio: float = 1) -> Signal:
    return sine(glide(seconds, pitch), line(seconds, brightness), ratio)


def saw(pitch: Signal) -> Signal:
    """Its drop is rounded over two samples, which removes most aliases."""
    step = pitch / RATE
    phase = np.cumsum(step) % 1
    after, before = np.maximum(1 - phase / step, 0), np.maximum(1 - (1 - phase) / step, 0)
    wave: Signal = 2 * phase - 1 + after**2 - before**2
    return wave


def filtered(signal: Signal, response: Callable[[Signal], Signal]) -> Signal:
    """`response` gives the gain at each pitch. The result has a root mean square of 1."""
    pitches = np.maximum(np.arange(len(signal) // 2 + 1) * (RATE / len(signal)), 0.01)
    result = np.fft.irfft(np.fft.rfft(signal) * response(pitches), len(signal))
    levelled: Signal = result / np.sqrt(np.mean(result**2))
    return levelled


def band(signal: Signal, low: float, high: float) -> Signal:
    return filtered(signal, lambda pitch: 1 / (1 + (low / pitch) ** 3) / (1 + (pitch / high) ** 3))


def noise(seconds: float, low: float, high: float) -> Signal:
    return band(draws(round(seconds * RATE), low, high) - 0.5, low, high)


def sweep(seconds: float, pitch: Course, width: float = 0.6) -> Signal:
    """Noise around a moving pitch. `width` is in octaves."""
    centre = np.log2(glide(seconds, pitch))
    total = np.zeros(len(centre))
    for each in OCTAVES:
        weight = np.maximum(1 - ((np.log2(each) - centre) / (2 * width)) ** 2, 0) ** 2
        if weight.any():
            total += noise(seconds, each / 1.2, each * 1.2) * weight
    return total / math.sqrt(1 + 2 * width)


def mix(*parts: Signal) -> Signal:
    total = np.zeros(max(map(len, parts)))
    for part in parts:
        total[: len(part)] += part
    return total


def after(seconds: float, signal: Signal) -> Signal:
    return np.append(np.zeros(round(seconds * RATE)), signal)


def scattered(seconds: float, count: int, make: Callable[[float], Signal]) -> Signal:
    """Short sounds at random times, each made from a number from 0 to 1. They wrap around."""
    total = np.zeros(round(seconds * RATE))
    for place, kind, level in draws(3 * count, seconds).reshape(-1, 3).tolist():
        part = make(kind)[: len(total)]
        total[(np.arange(len(part)) + int(place * len(total))) % len(total)] += part * (0.4 + level)
    return total


def repeated(seconds: float, count: int, part: Signal) -> Signal:
    """At even intervals, wrapping around."""
    whole = mix(np.zeros(length := round(seconds * RATE)), part[:length])
    total: Signal = np.sum([np.roll(whole, length * n // count) for n in range(count)], axis=0)
    return total


def driven(signal: Signal, drive: float) -> Signal:
    """Overloaded, which makes it denser and adds overtones."""
    result: Signal = np.tanh(signal * (drive / np.abs(signal).max()))
    return result


def roomy(signal: Signal, seconds: float, wetness: float = 0.3) -> Signal:
    """With the echoes of a hall, for so much longer."""
    echoes = noise(seconds, 120, 2500) * decay(seconds, 5, attack=0.02)
    length = len(signal) + len(echoes)
    size = 1 << length.bit_length()
    wet = np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(echoes, size), size)[:length]
    return mix(signal, wet * (wetness * np.sqrt(np.sum(signal**2) / np.sum(wet**2))))


def _ramp(length: int, seconds: float) -> Signal:
    return np.minimum(np.arange(length) / (seconds * RATE), 1)
