"""Sums an ear's voices into one frame of samples."""

from typing import Annotated

from ..game.state import Anchor, Ear, Entity, Voice
from ..jit import Array, Long, Scratch, Short, inline, kernel, rule
from .bank import FRAME, NO_LOOP, Bank
from .listening import listen
from .voices import FULL

MAX_RATE = 48_000
MASTER_VOLUME = 0.7
LOUDEST = 32767


class Sums(Scratch):
    count: int
    left: Annotated[Array[float], MAX_RATE // 10]
    right: Annotated[Array[float], MAX_RATE // 10]


@rule
def record(ear: Ear, bank: Bank, listener: Entity, step: int, out: Array[Short], at: Long) -> None:
    """Write that step's samples, left and right by turns, from `out[at]` on."""
    listen(ear, bank, listener, step)
    sums = Sums()
    sums.count = bank.samples_in(FRAME)
    assert sums.count <= len(sums.left) and 0 <= at <= len(out) - 2 * sums.count
    for voice in ear.voices:
        if voice.sound:
            _add_voice(sums, bank, voice, step)
    _write(sums, out, at)


@inline
def _add_voice(sums: Sums, bank: Bank, voice: Voice, step: int) -> None:
    """A loop repeats its whole file, in time with the game's clock."""
    clip, is_loop = bank.clip(voice.sound), voice.anchor == Anchor.LOOPS
    position = bank.samples_in(step * FRAME if is_loop else voice.age)
    loop_start = 0 if is_loop else clip.loop_start
    done, end = max(-position, 0), bank.samples_in(min(voice.cut_at or FRAME, FRAME))
    position += done
    samples = bank.ours if clip.is_ours else bank.given
    while done < end and clip.length:
        if position >= clip.length:
            if loop_start == NO_LOOP:
                return
            position = loop_start + (position - loop_start) % (clip.length - loop_start)
        count = min(end - done, clip.length - position)
        _add_run(sums, voice, samples, clip.first + position - done, done, done + count)
        done, position = done + count, position + count


@kernel
def _add_run(
    sums: Sums, voice: Voice, samples: Array[Short], shift: Long, start: int, end: int
) -> None:
    """The frame's sample n is `samples[n + shift]`."""
    lefts, rights, count = sums.left, sums.right, sums.count
    left, right = float(voice.old_left), float(voice.old_right)
    left_slope, right_slope = (voice.left - left) / count, (voice.right - right) / count
    for index in range(start, end):
        sample, time = float(samples[index + shift]), float(index)
        lefts[index] += sample * (left + left_slope * time)
        rights[index] += sample * (right + right_slope * time)


@kernel
def _write(sums: Sums, out: Array[Short], at: Long) -> None:
    lefts, rights = sums.left, sums.right
    for index in range(sums.count):
        out[at + 2 * index] = _clipped(lefts[index])
        out[at + 2 * index + 1] = _clipped(rights[index])


@inline
def _clipped(total: float) -> int:
    return int(min(max(total * (MASTER_VOLUME / FULL), -LOUDEST), LOUDEST))
