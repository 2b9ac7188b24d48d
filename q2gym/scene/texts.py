"""Spelling texts out. To a rule a text is only a hash, so a phrasebook holds the letters."""

import threading
from typing import Annotated

import numpy as np

from ..jit import Array, Byte, Scratch, Struct, dtype_of, inline, rule
from ..jit.text import _TEXTS
from ..render.prepare.names import enter
from ..render.scenery import MISSING, Entry, number_of

MAX_PHRASES, MAX_LETTERS = 1 << 17, 1 << 23  # texts that come after so many are left blank
MAX_LINE = 512
NEWLINE, SPACE, MINUS, DIGITS = b"\n -0"
OPEN, CLOSE, SUBJECT, OBJECT = b"{}so"


class Phrasebook(Struct):
    places: Array[Entry]
    letters: Array[Byte]  # in Latin-1, with a zero after each text


class Line(Scratch):
    """A text that is being put together. What does not fit is dropped."""

    length: int
    letters: Annotated[Array[Byte], MAX_LINE]

    @inline
    def put(self, letter: int) -> None:
        if self.length < MAX_LINE:
            self.letters[self.length] = letter
            self.length += 1

    @rule
    def add(self, book: Phrasebook, text: str) -> None:
        at = _place_of(book, text)
        while letter := book.letters[at]:
            self.put(letter)
            at += 1

    @rule
    def add_number(self, number: int, width: int = 0) -> None:
        """With spaces before it, if it is narrower than `width`."""
        size, power, length = abs(number), 1, 1 + (number < 0)
        while power * 10 <= size:
            power, length = power * 10, length + 1
        for _ in range(width - length):
            self.put(SPACE)
        if number < 0:
            self.put(MINUS)
        while power:
            self.put(DIGITS + size // power % 10)
            power //= 10

    @rule
    def add_format(
        self, book: Phrasebook, text: str, subject: str, object: str, number: int
    ) -> None:
        """The text may hold `{subject}`, `{object}` and `{number}`."""
        at = _place_of(book, text)
        while letter := book.letters[at]:
            at += 1
            following = book.letters[at]
            if letter not in (OPEN, CLOSE) or following == letter:
                self.put(letter)
                at += letter in (OPEN, CLOSE)
                continue
            if following in (SUBJECT, OBJECT):
                self.add(book, subject if following == SUBJECT else object)
            else:
                self.add_number(number)
            while book.letters[at] and book.letters[at - 1] != CLOSE:
                at += 1


@inline
def _place_of(book: Phrasebook, text: str) -> int:
    place = number_of(book.places, text) if text else MISSING
    return 0 if place == MISSING else place


class _Scribe:
    """Only ever adds to its book, so other threads can read that meanwhile."""

    def __init__(self) -> None:
        self._places = np.zeros(2 * MAX_PHRASES, dtype_of(Entry))
        self._letters = np.zeros(MAX_LETTERS, np.uint8)
        self.book = Phrasebook(places=self._places, letters=self._letters)
        self._count, self._end, self._lock = 1, 1, threading.Lock()  # the empty text comes first

    def catch_up(self) -> None:
        if self._count == len(_TEXTS):
            return
        with self._lock:
            texts = list(_TEXTS.items())
            for key, text in texts[self._count : MAX_PHRASES]:
                spelling = text.replace("\0", "").encode("latin-1", "replace")[:MAX_LINE]
                if (end := self._end + len(spelling)) < MAX_LETTERS:
                    self._letters[self._end : end] = np.frombuffer(spelling, np.uint8)
                    enter(self._places, key, self._end)
                    self._end = end + 1
            self._count = len(texts)


_SCRIBE = _Scribe()


def phrasebook() -> Phrasebook:
    """The process's one book, with every text so far. Call this again before each use of it."""
    _SCRIBE.catch_up()
    return _SCRIBE.book
