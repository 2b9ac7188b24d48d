"""Raw pictures and samples as a Matroska stream, so that ffmpeg can take both from one pipe."""

import struct
from enum import IntEnum

MICROSECONDS = 1_000_000  # in a second; they are the stream's unit of time
ENDLESS = b"\xff"  # as an element's size


class Track(IntEnum):
    """Each is also the number of its type."""

    PICTURES = 1
    SOUND = 2


class Tag(IntEnum):
    EBML = 0x1A45DFA3
    DOC_TYPE = 0x4282
    SEGMENT = 0x18538067
    INFO = 0x1549A966
    TIMESTAMP_SCALE = 0x2AD7B1
    TRACKS = 0x1654AE6B
    TRACK_ENTRY = 0xAE
    TRACK_NUMBER = 0xD7
    TRACK_TYPE = 0x83
    CODEC = 0x86
    DEFAULT_DURATION = 0x23E383
    VIDEO = 0xE0
    WIDTH = 0xB0
    HEIGHT = 0xBA
    FOURCC = 0x2EB524
    AUDIO = 0xE1
    SAMPLE_RATE = 0xB5
    CHANNELS = 0x9F
    BIT_DEPTH = 0x6264
    CLUSTER = 0x1F43B675
    TIMESTAMP = 0xE7
    SIMPLE_BLOCK = 0xA3


def header(size: tuple[int, int], fps: int, rate: int | None) -> bytes:
    """For 24-bit RGB, and for 16-bit stereo if there is a `rate`."""
    shape = _element(Tag.WIDTH, size[0]), _element(Tag.HEIGHT, size[1])
    video = _element(Tag.VIDEO, *shape, _element(Tag.FOURCC, b"RGB\x18"))
    period = _element(Tag.DEFAULT_DURATION, round(1e9 / fps))  # nanoseconds
    tracks = [_track(Track.PICTURES, b"V_UNCOMPRESSED", period, video)]
    if rate:
        samples = _element(Tag.CHANNELS, 2), _element(Tag.BIT_DEPTH, 16)
        audio = _element(Tag.AUDIO, _element(Tag.SAMPLE_RATE, struct.pack(">d", rate)), *samples)
        tracks.append(_track(Track.SOUND, b"A_PCM/INT/LIT", audio))
    return (
        _element(Tag.EBML, _element(Tag.DOC_TYPE, b"matroska"))
        + (_id(Tag.SEGMENT) + ENDLESS)
        + _element(Tag.INFO, _element(Tag.TIMESTAMP_SCALE, 10**9 // MICROSECONDS))
        + _element(Tag.TRACKS, *tracks)
    )


def packet(track: Track, seconds: float, data: bytes) -> bytes:
    key_frame = struct.pack(">BhB", 0x80 | track, 0, 0x80)  # at the cluster's own time
    time = _element(Tag.TIMESTAMP, round(seconds * MICROSECONDS))
    return _element(Tag.CLUSTER, time, _element(Tag.SIMPLE_BLOCK, key_frame, data))


def _track(track: Track, codec: bytes, *details: bytes) -> bytes:
    numbers = _element(Tag.TRACK_NUMBER, track), _element(Tag.TRACK_TYPE, track)
    return _element(Tag.TRACK_ENTRY, *numbers, _element(Tag.CODEC, codec), *details)


def _element(tag: Tag, *contents: bytes | int) -> bytes:
    parts = [each.to_bytes(8) if isinstance(each, int) else each for each in contents]
    return b"".join([_id(tag), b"\x01", sum(map(len, parts)).to_bytes(7), *parts])


def _id(tag: Tag) -> bytes:
    return tag.to_bytes(4).lstrip(b"\0")
