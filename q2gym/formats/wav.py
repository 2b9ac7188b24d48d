"""WAV sounds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .binary import Binary

FORMAT = np.dtype(
    [
        ("encoding", "<u2"),
        ("channels", "<u2"),
        ("rate", "<u4"),
        ("byte_rate", "<u4"),
        ("frame_size", "<u2"),
        ("bits", "<u2"),
    ]
)
PCM = 1
MIN_RATE, MAX_RATE = 1000, 192_000
MAX_SECONDS = 600
RIFF_HEADER, CHUNK_HEADER = 12, 8  # bytes
LOOP_START_AT, LOOP_LENGTH_AT, MARK_AT = 24, 16, 20  # bytes into the `cue ` and `LIST` chunks


@dataclass(frozen=True)
class Wave:
    samples: NDArray[np.int16]  # one channel
    rate: int
    loop_start: int | None = None  # after its end it repeats from this sample


def read_wav(name: str, data: bytes) -> Wave:
    """Two channels are mixed into one. A loop cue that lies outside the sound is ignored."""
    file = Binary(name, data)
    file.require(data[:4] == b"RIFF" and data[8:12] == b"WAVE", "this is not a WAV sound")
    chunks: dict[bytes, Binary] = {}
    for label, body in _chunks(data):
        if label != b"LIST" or b"cue " in chunks:  # only the list after the cue matters
            chunks.setdefault(label, Binary(name, body))
    file.require(b"fmt " in chunks, "it has no format chunk: it is truncated or damaged")
    file.require(b"data" in chunks, "it has no samples: it is truncated or damaged")
    encoding, channels, rate, _, _, bits = chunks[b"fmt "].table("format", FORMAT, 0, 1).item()
    file.require(encoding == PCM and bits in (8, 16), "only 8-bit and 16-bit PCM can be played")
    file.require(channels in (1, 2), f"it has {channels} channels, rather than one or two")
    file.require(MIN_RATE <= rate <= MAX_RATE, f"its rate of {rate} Hz is out of range")
    samples = _samples(chunks[b"data"], channels, bits)
    file.require(len(samples) <= MAX_SECONDS * rate, f"it lasts more than {MAX_SECONDS} seconds")
    if b"cue " not in chunks or len(chunks[b"cue "].data) < LOOP_START_AT + 4:
        return Wave(samples, rate)
    start = _number(chunks[b"cue "].data, LOOP_START_AT)
    marks = chunks[b"LIST"].data if b"LIST" in chunks else b""
    if marks.startswith(b"mark", MARK_AT) and (length := _number(marks, LOOP_LENGTH_AT)):
        samples = samples[: start + length]
    return Wave(samples, rate, start if start < len(samples) else None)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The last may be shorter than it claims, as a program that streams its output leaves it."""
    at = RIFF_HEADER
    while at + CHUNK_HEADER <= len(data):
        size, start = _number(data, at + 4), at + CHUNK_HEADER
        if (label := data[at : at + 4]) in (b"fmt ", b"data", b"cue ", b"LIST"):
            yield label, data[start : start + size]
        at = start + size + size % 2


def _samples(chunk: Binary, channels: int, bits: int) -> NDArray[np.int16]:
    count = len(chunk.data) // (channels * bits // 8) * channels
    values = chunk.table("samples", "u1" if bits == 8 else "<i2", 0, count).astype(np.int32)
    if bits == 8:
        values = (values - 128) << 8
    samples: NDArray[np.int16] = (values.reshape(-1, channels).sum(1) // channels).astype(np.int16)
    return samples


def _number(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")
