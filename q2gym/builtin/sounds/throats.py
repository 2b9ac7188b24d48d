"""Voices: a buzz and breath, shaped by the resonances of vowels. They speak no language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .signals import (
    RATE,
    Signal,
    after,
    clock,
    draws,
    driven,
    filtered,
    glide,
    line,
    mix,
    noise,
    pulse,
    roomy,
    saw,
    sine,
    tone,
)

FORMANTS = {  # in Hz, for a man
    "a": (730, 1100, 2450, 3400),
    "e": (530, 1840, 2500, 3500),
    "i": (300, 2250, 3000, 3600),
    "o": (520, 850, 2400, 3300),
    "u": (320, 850, 2250, 3300),
    "r": (480, 1300, 1700, 3200),
}
FORMANT_LEVELS = 1, 1.5, 1.3, 1


@dataclass(frozen=True)
class Throat:
    """What makes one species sound like itself. `take` picks one of many ways to say a thing."""

    pitch: float
    size: float = 1  # a larger one has lower resonances
    rasp: float = 0.2  # from 0 to 1, as are the next two
    breath: float = 0.15
    metal: float = 0
    metal_pitch: float = 80
    trill: float = 0  # beats a second
    echo: float = 0.15  # seconds
    call: tuple[float, ...] = (0.4,)  # the rhythm in which it calls out, in seconds

    def alert(self, take: int = 0) -> Signal:
        """Its call, whose last note is the highest."""
        *barks, held = self.call
        parts = [
            self._syllable(seconds, (1.1, 1.3, 1.2), _vowels("eoa", take + n)[:2], _BARKED)
            for n, seconds in enumerate(barks)
        ]
        parts.append(self._syllable(held, (1.3, 1.65, 1.6, 1.2), _vowels("aer", take), _HELD))
        return self._voiced(np.concatenate(parts))

    def pain(self, take: int = 0, seconds: float = 0.4) -> Signal:
        top = 1.55 + 0.45 * draws(1, take, self.pitch)[0]
        course = 1.3, top, 0.93 * top, 0.8 * top, 1.05
        return self._voiced(self._syllable(seconds, course, _vowels("aeor", take)[:2], _STRUCK))

    def death(self, take: int = 0, seconds: float = 1.3) -> Signal:
        """A cry that sinks into a rattle."""
        top = 1.7 + 0.4 * draws(1, take, self.pitch)[0]
        course = 1.4, top, 0.95 * top, 0.8 * top, 1.15, 0.85, 0.6
        cry = self._syllable(seconds, course, _vowels("ae", take) + "aou", _FADING)
        rattle = 1 - line(seconds, (0, 0, 0.4, 0.9)) * (1 - pulse(seconds, (34, 14), 1))
        return self._voiced(cry * rattle)

    def mutter(self, take: int = 0, syllables: int = 4, ending: float = 0.8) -> Signal:
        """The last syllable is longer, and ends at `ending` times the usual pitch."""
        parts, time = [], 0.0
        for number, (length, height) in enumerate(draws(2 * syllables, take).reshape(-1, 2)):
            is_last, start = number == syllables - 1, 0.9 + 0.25 * height
            seconds = 0.36 if is_last else round(0.12 + 0.12 * length, 2)
            course = start, 1.06 * start, ending if is_last else 0.95 * start
            vowels = _vowels("aeiour", 10 * take + number)[:2]
            parts.append(after(time, self._syllable(seconds, course, vowels, (0, 1, 0.9, 0.7, 0))))
            time += seconds + 0.015
        return self._voiced(mix(*parts))

    def question(self, take: int = 0) -> Signal:
        return self.mutter(50 + take, syllables=3, ending=1.5)

    def grunt(self, take: int = 0, seconds: float = 0.2) -> Signal:
        course = 1.15, 1.3 + 0.05 * take, 1
        return self._voiced(self._syllable(seconds, course, _vowels("uro", take)[:2], _STRUCK))

    def moan(self, take: int = 0, seconds: float = 1.4) -> Signal:
        course = (0.95 + 0.45 * draws(5, take)).tolist()
        loudness = 0, 0.7, 1, 0.8, 0.9, 0.4, 0
        return self._voiced(self._syllable(seconds, course, _vowels("ouar", take), loudness))

    def _syllable(
        self, seconds: float, course: Sequence[float], vowels: str, loudness: Sequence[float]
    ) -> Signal:
        wobble = 0.015 * noise(seconds, 4, 12) + 0.07 * self.rasp * noise(seconds, 30, 150)
        pitch = self.pitch * glide(seconds, course) * (1 + wobble)
        buzz = saw(pitch) * (1 + self.rasp * sine(pitch / 2))  # a growl is an octave below
        source = (1 - self.breath) * buzz + 0.6 * self.breath * noise(seconds, 300, 5000)
        place = clock(seconds) / seconds * (len(vowels) - 1)
        mouths = [
            filtered(source, partial(self._resonance, vowel)) * np.maximum(1 - abs(place - at), 0)
            for at, vowel in enumerate(vowels)
        ]
        return driven(mix(*mouths), 1 + 3 * self.rasp) * line(seconds, loudness)

    def _resonance(self, vowel: str, pitches: Signal) -> Signal:
        gain = 0.04 / (1 + (pitches * self.size / 400) ** 2)
        for formant, level in zip(FORMANTS[vowel], FORMANT_LEVELS, strict=True):
            gain += level / (1 + ((pitches * self.size - formant) / (70 + 0.05 * formant)) ** 2)
        return gain / (1 + (40 / pitches) ** 4)

    def _voiced(self, signal: Signal) -> Signal:
        seconds = len(signal) / RATE
        signal = signal * (1 - self.metal + self.metal * tone(seconds, self.metal_pitch))
        return roomy(signal * pulse(seconds, self.trill, 0.8) if self.trill else signal, self.echo)


_BARKED = 0, 1, 1, 0.8, 0.4, 0, 0
_HELD = 0, 1, 1, 0.95, 0.85, 0.6, 0.25, 0
_STRUCK = 0, 1, 1, 0.9, 0.8, 0.65, 0.5, 0.3, 0.12, 0
_FADING = 0, *np.linspace(1, 0.7, 10), *np.linspace(0.65, 0, 10)


def _vowels(choices: str, take: int) -> str:
    """In an order that depends on the take."""
    return "".join(choices[index] for index in np.argsort(draws(len(choices), take)))
